"""What a crew has discovered counts as on the map: every answer is that for a map where it was never hidden."""

import copy

import pytest

from leygate.refusals import Refusal
from tests.oracles import maps, visible
from tests.oracles.cases import Reached, seeded, showing
from tests.support import call


def answer(operation, ruleset, body):
    try:
        return call(operation, ruleset, **body)
    except Refusal as refusal:
        return refusal.code, refusal.faults


def hide_more(rng, trip):
    """Hides things that the request uses too, so that a discovery often decides the answer."""
    chart = trip["map"]
    for thing in [*chart["systems"], *chart.get("leyLines", []), *chart.get("gates", [])]:
        if rng.random() < 0.3:
            thing["hidden"] = True


@pytest.mark.parametrize(
    ("ruleset", "generate"), [("aether", maps.aether_request), ("voidGate", maps.void_gate_request)]
)
def test_a_discovery_is_as_good_as_never_hidden(ruleset, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} discoveries", 60):
        trip = generate(rng) | {"includeHidden": False, "discovered": [], "seed": "found"}
        hide_more(rng, trip)
        shown = copy.deepcopy(trip)
        found = [thing for thing in maps.secrets(shown["map"]) if rng.random() < 0.8]
        for thing in found:
            del thing["hidden"]
        knowing = trip | {"discovered": [visible.name_of(thing) for thing in found]}
        with showing(knowing):
            for operation in ("planRoute", "resolveCrossing"):
                expected = answer(operation, ruleset, shown)
                assert answer(operation, ruleset, knowing) == expected
        reached.note(
            changes_the_answer=answer("resolveCrossing", ruleset, trip) != expected,
            flies=isinstance(expected, dict),
            refused=isinstance(expected, tuple),
            some_stay_hidden=maps.secrets(shown["map"]),
        )
    reached.check()
