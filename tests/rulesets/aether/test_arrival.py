"""Where a ley-line leaves the ship, on course and off it."""

import pytest

from tests.rulesets.aether.voyages import MAP, PASS, along, changed, fly, kinds, plan, trip, with_back_way
from tests.support import DAY, codes, place, rolled

AREAS = [
    {"id": "inner"},
    {"id": "near", "name": "Near Roads", "arrivalArea": True},
    {"id": "far", "arrivalArea": True},
]
WATCHED = changed("c", regions=AREAS)


def drift(leg, star, **fields):
    return fly([leg], {"0.check": 2, "0.mishap": 10, "0.star": star}, **{"map": MAP, **fields})


@pytest.mark.parametrize(
    ("goal", "legs", "end"),
    [
        ("c", "leyLine", "c/near"),
        ({"region": "far"}, "leyLine", "c/far"),
        ({"region": "inner"}, "leyLine betweenRegions", "c/inner"),
        ("d", "leyLine", "d"),
    ],
)
def test_the_destinations_own_arrival_area_or_else_the_first(goal, legs, end):
    request = trip("b", goal, map=WATCHED)
    assert (kinds(plan(**request)), place(fly(None, PASS, **request)["location"])) == (legs, end)


@pytest.mark.parametrize(("avoid", "named"), [(False, True), (True, False)])
def test_the_timeline_names_the_area_at_a_change_of_line(avoid, named):
    result = fly(None, PASS, **trip("b", "south", map=WATCHED, avoidDropZones=avoid))
    assert any("Near Roads" in step["text"] for step in result["timeline"] if step["leg"] == 0) == named


@pytest.mark.parametrize(
    ("totals", "end"),
    [
        ({"0.check": 11}, "e"),
        ({"0.check": 10, "0.mishap": 13, "0.check.2": 11}, "e"),
        ({"0.check": 10, "0.mishap": 16}, "e/roads"),
        ({"0.check": 10, "0.mishap": 18}, "e/roads"),
    ],
)
def test_the_drop_zones_are_avoided_only_if_the_check_passes(totals, end):
    result = fly(None, totals, **trip("d", "e", avoidDropZones=True))
    assert (result["status"], place(result["location"])) == ("arrived", end)


def test_a_recovery_is_no_pass():
    totals = {"0.check": 2, "0.mishap": 7, "0.recovery": 12}
    result = fly(None, totals, **trip("d", "e", avoidDropZones=True, navigator={"skill": 1}))
    assert (result["status"], place(result["location"])) == ("arrived", "e/roads")


def test_a_displaced_ship_is_in_no_arrival_area():
    assert place(drift(along("main", "b", "d"), 1, map=WATCHED)["location"]) == "c"


@pytest.mark.parametrize(("face", "star", "days"), [(1, "b", 3), (2, "c", 9), (3, "north", 9 + 4), (4, "south", 9 + 2)])
@pytest.mark.parametrize("trim", [False, True])
def test_off_course_takes_the_untrimmed_time_of_the_way_sailed(face, star, days, trim):
    result = drift(along("main", "a", "d", trim=trim), face)
    assert (place(result["location"]), result["minutes"]) == (star, 30 + days * DAY)


def test_off_course_takes_the_quickest_branch_at_the_ships_own_speed():
    cut = {"id": "cut", "rank": 1, "stops": ["b", "north"], "hopHexes": [5]}
    fields = {"map": {**MAP, "leyLines": [*MAP["leyLines"], cut]}, "ship": {"speedReduction": 0.25}}
    result = drift(along("main", "a", "d"), 3, **fields)
    assert (place(result["location"]), result["minutes"]) == ("north", 30 + 6 * DAY)


@pytest.mark.parametrize(("origin", "star", "days"), [("a", "b", 3), ("b", "b", 6), ("e", "d", 9)])
def test_a_line_that_meets_the_stretch_only_at_its_destination_is_no_branch(origin, star, days):
    result = fly([along("main", origin, "c")], {"0.check": 2, "0.mishap": 10}, map=MAP)
    assert (place(result["location"]), result["minutes"]) == (star, 30 + days * DAY)
    assert rolled(result) == ["0.check", "0.mishap", "0.bleedOff"]


def test_a_drift_never_turns_off_at_its_destination():
    # By way of b, lone would be 3 + 1 days from a. Along the back way it is 10.
    result = drift(along("main", "a", "b"), 1, map=with_back_way("a", "lone", "b", hexes=[10, 1]))
    assert (result["systems"], result["minutes"]) == (["a", "lone"], 30 + 10 * DAY)


@pytest.mark.parametrize(("face", "star"), [(1, "b"), (3, "north")])
def test_by_a_house_rule_a_drift_takes_the_untrimmed_time_of_its_leg(face, star):
    fields = {"houseRules": {"driftTime": "legTime"}, "ship": {"speedReduction": 0.25}}
    result = drift(along("main", "a", "d", trim=True), face, **fields)
    assert (place(result["location"]), result["minutes"]) == (star, 30 + 9 * DAY)


def test_with_nowhere_to_drift_the_ship_is_back_after_the_ordinary_time():
    result = fly([along("main", "d", "e")], {"0.check": 2, "0.mishap": 10}, map=MAP)
    assert (result["status"], place(result["location"]), result["minutes"]) == ("displaced", "d", 30 + 9 * DAY)


@pytest.mark.parametrize(("face", "star", "notices"), [(1, "north", []), (2, "south", ["strayedToDestination"])])
def test_a_drift_to_the_destination_is_told_but_is_no_arrival(face, star, notices):
    chart = with_back_way("b", "north", "south", hexes=[9, 9])
    result = fly(None, {"0.check": 2, "0.mishap": 10, "0.star": face}, **trip("b", "south", map=chart))
    assert (result["status"], place(result["location"]), codes(result)) == ("displaced", star, notices)
    assert plan(**trip("b", "south"))["odds"]["arrival"] == plan(**trip("a", "b"))["odds"]["arrival"]
