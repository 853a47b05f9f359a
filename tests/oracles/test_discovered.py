"""What a crew has discovered counts as on the map: every answer is that for a map where it was never hidden."""

import copy
import itertools

import pytest

from leygate.refusals import Refusal
from tests.oracles import maps, visible
from tests.oracles.cases import Reached, seeded, showing
from tests.support import call

GENERATORS = [("aether", maps.aether_request), ("voidGate", maps.void_gate_request)]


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


@pytest.mark.parametrize(("ruleset", "generate"), GENERATORS)
def test_a_discovery_is_as_good_as_never_hidden(ruleset, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} discoveries", 25):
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


def without_secrets(trip):
    """The map as it would be written if what this crew cannot see had never been there."""
    chart, stars = trip["map"], visible.systems(trip)
    systems = [
        {**system, "regions": [{**region, "hidden": False} for region in visible.shown(trip, system["regions"])]}
        for system in stars.values()
    ]
    for system in systems:
        system["hidden"] = False
        if "reachableFrom" in system:
            system["reachableFrom"] = [star for star in system["reachableFrom"] if star in stars]
    if "gates" in chart:
        return {"systems": systems, "gates": [{**gate, "hidden": False} for gate in visible.gates(trip)]}
    lines = []
    for line in visible.lines(trip):
        hops = [far - near for near, far in itertools.pairwise(line.marks.values())]
        terms = {"id": line.id, "rank": line.rank, "rutter": line.rutter, "inAtlas": line.in_atlas}
        lines.append({**terms, "stops": list(line.marks), "hopHexes": hops})
    return {"systems": systems, "leyLines": lines}


@pytest.mark.parametrize(("ruleset", "generate"), GENERATORS)
def test_what_stays_hidden_changes_no_answer(ruleset, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} secrets", 25):
        trip = generate(rng) | {"includeHidden": False, "seed": "lost"}
        hide_more(rng, trip)
        trip["discovered"] = [visible.name_of(thing) for thing in maps.secrets(trip["map"]) if rng.random() < 0.6]
        plain = trip | {"map": without_secrets(trip), "discovered": []}
        if not plain["map"]["systems"]:
            continue
        with showing(trip):
            for operation in ("planRoute", "resolveCrossing"):
                expected = answer(operation, ruleset, plain)
                assert answer(operation, ruleset, trip) == expected
        reached.note(flies=isinstance(expected, dict), refused=isinstance(expected, tuple))
    reached.check()
