"""The strongest form of the promise: every answer is the same as if the hidden things were not there."""

import pytest

from leygate.refusals import Refusal
from tests.support import call

ASH = {"id": "ash", "regions": [{"id": "one", "sites": [{"id": "moon"}]}, {"id": "two"}]}
VEILED_ASH = {
    "id": "ash",
    "regions": [
        {"id": "den", "name": "one", "hidden": True, "sites": [{"id": "vault"}]},
        {"id": "one", "sites": [{"id": "cache", "hidden": True}, {"id": "moon"}]},
        {"id": "two"},
    ],
}
GHOST = {"id": "ghost", "name": "Birch", "hidden": True, "regions": [{"id": "lair"}]}
OTHERS = [{"id": "birch"}, {"id": "cedar"}, {"id": "isle", "district": "far"}]
GATE = {"time": 4, "unit": "weeks"}
MAPS = {
    "aether": (
        {
            "systems": [ASH, *OTHERS[:2], {"id": "isle"}],
            "leyLines": [{"id": "l", "rank": 4, "stops": ["ash", "birch", "cedar"], "hopHexes": [5, 1]}],
        },
        {
            "systems": [GHOST, VEILED_ASH, *OTHERS[:2], {"id": "isle"}],
            "leyLines": [
                {"id": "spur", "rank": 1, "stops": ["ash", "ghost"], "hopHexes": [1], "rutter": {"source": "survey"}},
                {"id": "secret", "rank": 1, "stops": ["ash", "cedar", "isle"], "hopHexes": [1, 1], "hidden": True},
                {"id": "l", "rank": 4, "stops": ["ash", "ghost", "BIRCH", "cedar"], "hopHexes": [2, 3, 1]},
            ],
        },
    ),
    "voidGate": (
        {"systems": [ASH, *OTHERS], "gates": [{"between": ["ash", "birch"], **GATE}]},
        {
            "systems": [GHOST, VEILED_ASH, *OTHERS],
            "gates": [
                {"between": ["cedar", "ghost"], **GATE},
                {"between": ["ash", "isle"], "hidden": True, **GATE},
                {"between": ["ash", "birch"], **GATE},
            ],
        },
    ),
}
PLACES = [{"system": name} for name in ("Birch", "cedar", "isle", "ghost", "ghst")]
PLACES += [{"region": name} for name in ("ONE", "two", "den", "lair", "lar")] + [{"site": "cache"}, {"site": "vault"}]


def answer(operation, ruleset, **body):
    try:
        return call(operation, ruleset, **body)
    except Refusal as refusal:
        return refusal.code, refusal.faults


@pytest.mark.parametrize("destination", PLACES, ids=str)
@pytest.mark.parametrize("ruleset", MAPS)
def test_plans_rolls_and_errors_do_not_change(ruleset, destination):
    crew = {"ship": {"driveRating": 1}, "navigator": {"skill": 50}} if ruleset == "voidGate" else {}
    trip = {"origin": {"system": "ash"}, "destination": destination, "maxRoutes": 3, **crew}
    calls = [("planRoute", trip), *[("resolveCrossing", {**trip, "seed": str(seed)}) for seed in range(40)]]
    for operation, body in calls:
        plain, veiled = (answer(operation, ruleset, map=each, **body) for each in MAPS[ruleset])
        assert veiled == plain


@pytest.mark.parametrize("ruleset", MAPS)
def test_the_drawing_does_not_change_unless_the_gm_asks(ruleset):
    plain, veiled = MAPS[ruleset]
    assert call("drawMap", ruleset, map=veiled) == call("drawMap", ruleset, map=plain)


def test_the_gm_can_use_what_is_hidden():
    veiled = {**MAPS["aether"][1], "systems": [{**GHOST, "name": "Ghost"}, *MAPS["aether"][1]["systems"][1:]]}
    trip = {"map": veiled, "includeHidden": True, "origin": {"site": "vault"}, "destination": {"system": "isle"}}
    assert call("planRoute", "aether", **trip)["routes"][0]["legs"][0]["line"] == "secret"
    assert "Ghost (hidden)" in call("drawMap", "aether", map=veiled, includeHidden=True)["svg"]
