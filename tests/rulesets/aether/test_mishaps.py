import pytest

from tests.rulesets.aether.voyages import MAP, SYSTEMS, along, fly, line, plan
from tests.support import DAY, HOUR, codes, place, rolled

ROWS = (
    ["energySpike"]
    + ["shearSurge"] * 2
    + ["powerSpike"] * 3
    + ["offCourse"] * 4
    + ["caughtEarly"] * 3
    + ["twiceAsLong"] * 2
    + ["blindLuck"]
)


def mishap(leg, total, totals=(), **fields):
    return fly([leg], {"0.check": 2, "0.mishap": total, **dict(totals)}, **{"map": MAP, **fields})


def options(result, purpose):
    return next((roll["options"] for roll in result["rolls"] if roll["id"] == f"legs.0.{purpose}"), None)


def states(result):
    return [system["state"] for system in result["ship"]["systems"]]


def to_region(system, region):
    return {"kind": "betweenRegions", "destination": {"system": system, "region": region}}


@pytest.mark.parametrize(("total", "row"), list(enumerate(ROWS, 3)))
def test_every_total_has_its_row(total, row):
    assert mishap(line(), total)["mishaps"][0] == {"leg": 0, "row": row}


def test_16_is_a_house_rule_in_rolls_and_odds():
    rules = {"mishap16": "caughtEarly"}
    rows = [mishap(line(), total, houseRules=rules)["mishaps"][0]["row"] for total in (16, 17)]
    assert rows == ["caughtEarly", "twiceAsLong"]
    # 52 of 216 now repeat, and 4 arrive.
    assert plan(legs=[line(rutter={"source": "none"})], houseRules=rules)["odds"]["arrival"]["fraction"] == "1/41"


def test_an_energy_spike_destroys_all_and_lands_near_the_destination():
    result = mishap(along("main", "a", "d"), 3, {"0.star": 1}, ship={"systems": SYSTEMS})
    assert options(result, "star") == ["b", "c", "e"]
    assert (result["status"], place(result["location"]), result["minutes"]) == ("displaced", "b", 30 + 12 * DAY)
    assert [(each["system"], each["state"]) for each in result["damage"]] == [
        ("Sails", "destroyed"),
        ("Gun", "destroyed"),
        ("h", "destroyed"),
    ]
    assert codes(result) == ["shipCrippled"]


def test_a_shear_surge_tosses_for_each_working_system_and_lands_near_the_origin():
    totals = {"0.system.0": 2, "0.system.2": 1, "0.star": 2}
    result = mishap(along("main", "c", "d"), 4, totals, ship={"systems": SYSTEMS})
    assert options(result, "star") == ["b", "north", "south"]
    assert (place(result["location"]), states(result)) == ("north", ["working", "damaged", "disabled"])


@pytest.mark.parametrize(
    ("recovery", "direction", "status", "star"),
    [
        (11, 1, "arrived", "c"),
        (10, 1, "displaced", "b"),
        (10, 2, "displaced", "d"),
        (9, 2, "displaced", "e"),
        (2, 1, "displaced", "a"),
    ],
)
def test_a_power_spike_throws_the_ship_as_many_stars_as_the_recovery_misses_by(recovery, direction, status, star):
    totals = {"0.recovery": recovery, "0.direction": direction, "0.system": 2}
    result = mishap(along("main", "b", "c"), 7, totals, ship={"systems": SYSTEMS})
    assert (result["status"], place(result["location"])) == (status, star)
    assert (result["checks"][1]["target"], states(result)) == (11, ["working", "damaged", "disabled"])


def test_a_choice_of_one_is_not_rolled():
    result = mishap(along("main", "d", "e"), 7, {"0.recovery": 9}, ship={"systems": SYSTEMS[:2]})
    assert rolled(result) == ["0.check", "0.mishap", "0.recovery", "0.bleedOff"]
    assert (place(result["location"]), states(result)) == ("c", ["disabled", "damaged"])


@pytest.mark.parametrize(
    ("origin", "destination", "stars"), [("c", "a", ["b", "north", "south"]), ("e", "b", ["c", "d", "north", "south"])]
)
def test_off_course_lands_on_the_stretch_or_a_branch(origin, destination, stars):
    assert options(mishap(along("main", origin, destination), 10), "star") == stars


def test_with_no_star_to_land_at_the_ship_is_at_its_origin():
    result = mishap(along("main", "a", "b"), 10)
    assert (result["status"], place(result["location"])) == ("displaced", "a")


def test_caught_early_repeats_and_loses_no_time():
    result = mishap(line(), 13, {"0.check.2": 8, "0.mishap.2": 15, "0.check.3": 9})
    assert [check["outcome"] for check in result["checks"]] == ["failure", "failure", "success"]
    assert (result["status"], result["minutes"]) == ("arrived", 30 + 2 * DAY)


def test_twice_as_long_doubles_only_travel_under_that_check():
    legs = [line(), {"kind": "betweenRegions"}, line(rollSeparately=True)]
    totals = {"0.check": 2, "0.mishap": 16, "0.bleedOff": 1, "1.time": 1, "1.bleedOff": 1, "2.check": 12}
    assert fly(legs, totals)["minutes"] == 3 * 30 + 2 * 30 + 4 * DAY + 24 * HOUR + 2 * DAY


@pytest.mark.parametrize("total", [4, 7, 10])
def test_between_regions_the_ship_comes_out_in_another_region(total):
    result = mishap(to_region("c", "c2"), total, {"0.recovery": 2, "0.region": 2})
    assert (options(result, "region"), place(result["location"])) == (["c1", "c3"], "c/c3")


def test_an_energy_spike_between_regions_uses_the_first_line_or_else_a_region():
    assert options(mishap(to_region("c", "c2"), 3), "star") == ["a", "b", "d"]
    assert place(mishap(to_region("lone", "l1"), 3)["location"]) == "lone/l2"


@pytest.mark.parametrize(
    ("leg", "total", "fields", "location"),
    [
        (line(), 10, {}, None),
        (along("main", "a", "c", rank=1, hexes=1), 10, {"map": None}, None),
        (to_region("d", "only"), 10, {}, "d"),
        (to_region("b", "anywhere"), 10, {}, "b"),
        (along("main", "a", "b"), 7, {}, "b"),
    ],
)
def test_the_gm_picks_what_the_request_cannot(leg, total, fields, location):
    result = mishap(leg, total, {"0.recovery": 12} if total == 7 else {}, **fields)
    assert (codes(result), place(result["location"])) == (["gmDecides"], location)
