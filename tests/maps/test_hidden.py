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


def spike_drill_maps():
    """The hidden star is a short cut, the nearest fuel, a place to be thrown to, and has a tag to avoid."""

    def star(name, row, **fields):
        return {"id": name, "hex": {"col": 0, "row": row}, **fields}

    plain = [star("ash", 0, colonized=True), star("birch", 2), star("cedar", 4, tags=["amber"]), star("isle", 6)]
    ghosts = [star(f"ghost{row}", row, hidden=True, colonized=True, tags=["red"]) for row in (1, 3, 5)]
    return {"systems": plain}, {"systems": ghosts + plain}


def fuelled(chart):
    """Only the hidden star sells fuel, and has a tag."""
    systems = [each | {"colonized": True, "tags": ["red"]} if each.get("hidden") else each for each in chart["systems"]]
    return chart | {"systems": systems}


RUNS = {
    "aether": (list(map(fuelled, MAPS["aether"])), {"ship": {"fuel": 1}, "origin": {"region": "two", "surface": True}}),
    "spikeDrill": (spike_drill_maps(), {"ship": {"driveRating": 2, "fuel": 1, "fuelCapacity": 2, "credits": 700}}),
}


@pytest.mark.parametrize(
    "fields",
    [
        {"destination": {"system": "cedar"}, "compare": True, "deadlineMinutes": 20_000},
        {"destination": {"system": "isle"}, "reserveFuel": 2},
        {"destination": {"system": "cedar"}, "avoidTags": ["red"]},
        {"destination": {"system": "isle"}, "avoidTags": ["amber", "red"]},
        {"calls": [{"place": {"system": "cedar"}}, {"place": {"system": "birch"}}], "callOrder": "best"},
        {"calls": [{"place": {"system": "ghost"}}]},
        {"calls": [{"place": {"region": "lair"}}]},
        {"destination": {"system": "birch"}, "legs": [{"kind": "refuel"}]},
    ],
    ids=str,
)
@pytest.mark.parametrize("ruleset", RUNS)
def test_nor_do_runs_reserves_tags_and_the_path_flown(ruleset, fields):
    maps, crew = RUNS[ruleset]
    for carry_on in (False, True):
        trip = {"origin": {"system": "ash"}, **crew, **fields, "carryOn": carry_on}
        calls = [("planRoute", trip), *[("resolveCrossing", {**trip, "seed": str(seed)}) for seed in range(6)]]
        for operation, body in calls:
            plain, veiled = (answer(operation, ruleset, map=each, **body) for each in maps)
            assert veiled == plain


@pytest.mark.parametrize("ruleset", RUNS)
def test_those_hidden_stars_would_change_the_answer(ruleset):
    (_, veiled), crew = RUNS[ruleset]
    veiled = veiled | {"systems": [{**each, "name": None} for each in veiled["systems"]]}
    trip = {"map": veiled, "origin": {"system": "ash"}, "destination": {"system": "birch"}, "reserveFuel": 2, **crew}
    assert "ghost" in str(call("planRoute", ruleset, **trip, includeHidden=True, maxRoutes=3))
    assert "ghost" not in str(call("planRoute", ruleset, **trip, maxRoutes=3))


def test_the_gm_can_use_what_is_hidden():
    veiled = {**MAPS["aether"][1], "systems": [{**GHOST, "name": "Ghost"}, *MAPS["aether"][1]["systems"][1:]]}
    trip = {"map": veiled, "includeHidden": True, "origin": {"site": "vault"}, "destination": {"system": "isle"}}
    assert call("planRoute", "aether", **trip)["routes"][0]["legs"][0]["line"] == "secret"
    assert "Ghost (hidden)" in call("drawMap", "aether", map=veiled, includeHidden=True)["svg"]
