import pytest

from tests.rulesets.aether.voyages import MAP, PASS, along, fly, line, plan, refused
from tests.support import DAY, HOUR, codes, place, rolled


@pytest.mark.parametrize(("rank", "hexes", "days"), [(1, 1, 1), (6, 1, 6), (4, 5, 20)])
def test_rank_is_days_for_each_hex(rank, hexes, days):
    result = fly([line(rank, hexes)], PASS)
    assert (result["minutes"], result["ship"]["fuel"]) == (30 + days * DAY, 10)


# 1440 x 0.996875 is 1435.5 exactly, which binary fractions would put just under the half.
@pytest.mark.parametrize(("reduction", "minutes"), [(0.25, 1080), (0.003125, 1436), (0.003126, 1435), (0.99999, 1)])
def test_a_fast_ship_rounds_half_up_to_at_least_a_minute(reduction, minutes):
    assert fly([line(1, 1)], PASS, ship={"speedReduction": reduction})["minutes"] == 30 + minutes


@pytest.mark.parametrize(("entry", "minutes"), [("habitable", 10), ("outer", 30), ("deep", 60), ("adrift", 60)])
def test_entry(entry, minutes):
    result = fly([line(entry=entry)], PASS, ship={"kickBombs": 2})
    assert result["minutes"] == minutes + 2 * DAY
    assert result["ship"]["kickBombs"] == (1 if entry == "adrift" else 2)


def test_adrift_without_a_kick_bomb_halts_before_any_wait_or_roll():
    result = fly([line(entry="adrift")], ship={"chargeMinutes": 60})
    assert (result["status"], result["minutes"], result["rolls"]) == ("halted", 0, [])
    assert "a kick bomb" in result["summary"]


def test_an_early_exit_ends_between_stars_and_the_next_entry_is_deep():
    exit_leg = {"kind": "leyLine", "line": "cross", "hexes": 1, "origin": {"system": "north"}}
    stranded = fly([exit_leg], PASS, map=MAP)
    assert stranded["location"]["between"] == {"line": "cross", "origin": "north", "toward": "c", "hexes": 1}
    assert (stranded["minutes"], stranded["costCredits"]) == (30 + 2 * DAY, 70)
    legs = plan(legs=[exit_leg, {"kind": "combat"}, line(), line()], map=MAP)["legs"]
    assert [leg["entry"] for leg in legs] == ["outer", None, "deep", "outer"]


@pytest.mark.parametrize(
    ("kind", "die", "minutes", "fuel"),
    [
        ("betweenRegions", 1, 30 + 12 * HOUR, 10),
        ("betweenRegions", 6, 30 + 72 * HOUR, 10),
        ("withinRegion", 1, 6 * HOUR, 9),
        ("withinRegion", 6, 36 * HOUR, 9),
        ("surface", 1, HOUR, 10),
        ("surface", 4, 4 * HOUR, 10),
    ],
)
def test_rolled_times(kind, die, minutes, fuel):
    result = fly([{"kind": kind}], {**PASS, "0.time": die})
    assert (result["minutes"], result["ship"]["fuel"]) == (minutes, fuel)
    assert ("0.check" in rolled(result)) == (kind == "betweenRegions")


@pytest.mark.parametrize(("die", "charge"), [(1, 30), (4, 120)])
def test_bleed_off_is_waited_out_between_jumps_and_the_last_stays_in_the_ship(die, charge):
    result = fly([line(), line()], {**PASS, "0.bleedOff": die, "1.bleedOff": 3})
    assert (result["minutes"], result["ship"]["chargeMinutes"]) == (2 * (30 + 2 * DAY) + charge, 90)


@pytest.mark.parametrize(("wait", "before_entry"), [(89, 90), (90, 90), (91, 91)])
def test_realspace_time_bleeds_the_charge(wait, before_entry):
    result = fly([{"kind": "wait", "minutes": wait}, line()], {"1.check": 12}, ship={"chargeMinutes": 90})
    assert result["minutes"] == before_entry + 30 + 2 * DAY


def test_a_rushed_jump_does_not_wait():
    assert fly([line(rushed=True)], PASS, ship={"chargeMinutes": 120})["minutes"] == 30 + 2 * DAY


@pytest.mark.parametrize(("kind", "minutes", "fuel"), [("withinRegion", 18 * HOUR, 8), ("surface", 3 * HOUR, 9)])
@pytest.mark.parametrize(("total", "divisor"), [(7, 1), (8, 2)])
def test_realspace_trim_halves_on_8_and_burns_fuel_either_way(kind, minutes, fuel, total, divisor):
    result = fly([{"kind": kind, "trim": True}], {"0.check": total, "0.time": 3}, navigator={"autoSuccessUpTo": 10})
    assert (result["minutes"], result["ship"]["fuel"]) == (minutes // divisor, fuel)
    assert (rolled(result), result["mishaps"]) == (["0.check", "0.time"], [])


@pytest.mark.parametrize(
    ("leg", "left"),
    [
        ({"kind": "ascent"}, 9),
        ({"kind": "descent"}, 9),
        ({"kind": "combat"}, 9),
        ({"kind": "ascent", "lowGravity": True}, 10),
        ({"kind": "descent", "destination": {"system": "x", "surface": True, "lowGravity": True}}, 10),
    ],
)
def test_fuel_burnt_in_no_time(leg, left):
    result = fly([leg])
    assert (result["ship"]["fuel"], result["minutes"]) == (left, 0)


@pytest.mark.parametrize(("fuel", "status", "left"), [(2, "arrived", 0), (1, "halted", 1)])
def test_a_leg_without_all_its_fuel_is_not_begun(fuel, status, left):
    result = fly([{"kind": "withinRegion", "trim": True}], ship={"fuel": fuel})
    assert (result["status"], result["ship"]["fuel"]) == (status, left)


@pytest.mark.parametrize(("units", "bought"), [(None, 8), (3, 3), (9, 8), (0, 0)])
def test_refuelling_stops_at_a_full_tank(units, bought):
    result = fly([{"kind": "refuel", "units": units}], ship={"fuel": 4, "fuelCapacity": 12})
    assert (result["ship"]["fuel"], result["costCredits"], result["ship"]["credits"]) == (4 + bought, 50 * bought, None)


@pytest.mark.parametrize(("credits", "status", "left"), [(70, "arrived", 0), (69, "halted", 69)])
def test_a_rutter_is_paid_for_once(credits, status, left):
    legs = [along("cross", "north", "c"), along("cross", "c", "south")]
    result = fly(legs, PASS, map=MAP, ship={"credits": credits})
    assert (result["status"], result["ship"]["credits"]) == (status, left)
    assert place(result["location"]) == ("south" if status == "arrived" else "north")


@pytest.mark.parametrize(
    "legs",
    [
        [{"kind": "descent"}, {"kind": "refuel"}, line()],
        [{"kind": "surface"}, {"kind": "betweenRegions"}],
        [line(origin={"system": "x", "surface": True})],
        [{"kind": "wait", "minutes": 5, "origin": {"system": "x", "surface": True}}, line()],
    ],
)
def test_no_jump_from_the_ground(legs):
    assert refused(legs) == ("mustAscend", f"/legs/{len(legs) - 1}")
    in_orbit = [*legs[:-1], {"kind": "ascent"}, {**legs[-1], "origin": None}]
    assert fly(in_orbit, navigator={"autoSuccessUpTo": 10})["status"] == "arrived"


def test_a_pilot_is_needed_only_in_the_aether():
    assert refused([line()], ship={"navCrew": 0}) == ("noPilot", "/ship/navCrew")
    assert fly([{"kind": "withinRegion"}], ship={"navCrew": 0})["status"] == "arrived"


@pytest.mark.parametrize(("crew", "notices"), [(1, ["shortCrew"]), (2, ["shortCrew"]), (3, [])])
def test_a_short_crew_is_told_how_long_but_has_no_penalty(crew, notices):
    result, route = fly([line()], PASS, ship={"navCrew": crew}), plan(legs=[line()], ship={"navCrew": crew})
    assert codes(result) == codes(route) == notices
    assert all("2 days" in notice["text"] for notice in result["notices"] + route["notices"])
    assert result["checks"][0]["target"] == 9


@pytest.mark.parametrize(
    ("leg", "expected"),
    [
        ({"kind": "leyLine", "hexes": 1}, ("invalidTrip", "/legs/0/rank")),
        ({"kind": "leyLine", "line": "main"}, ("invalidTrip", "/legs/0/hexes")),
        ({"kind": "wait"}, ("invalidTrip", "/legs/0/minutes")),
        ({"kind": "ascent", "difficultyModifier": 0}, ("invalidTrip", "/legs/0/difficultyModifier")),
        ({"kind": "betweenRegions", "avoidDropZones": True}, ("invalidTrip", "/legs/0/avoidDropZones")),
        (along("main", "a", "north"), ("invalidTrip", "/legs/0/destination")),
        (along("main", "a", "a"), ("invalidTrip", "/legs/0/destination")),
        (along("mane", "a", "b"), ("unknownPlace", "/legs/0/line")),
    ],
)
def test_a_leg_that_does_not_fit_its_kind_or_the_map(leg, expected):
    assert refused([leg], map=MAP) == expected


def test_unused_fields_may_be_null_or_false():
    assert fly([{"kind": "combat", "trim": False, "rank": None, "lowGravity": False}])["status"] == "arrived"


def test_more_fuel_than_the_tank_holds_is_refused():
    assert refused([], ship={"fuel": 11}) == ("invalidTrip", "/ship/fuel")


def test_the_fuel_price_is_a_house_rule_in_plans_and_rolls():
    trip = {"legs": [{"kind": "refuel"}], "ship": {"fuel": 7}, "houseRules": {"fuelPriceCredits": 20}}
    assert fly(**trip)["costCredits"] == plan(**trip)["costCredits"] == 60
