import pytest

from tests.rulesets.spike_drill.voyages import MAP, PASS, drill, fly, kinds, plan, refused, roll, trip
from tests.support import DAY, codes, place

REFUEL = {"kind": "refuel"}


def test_the_tank_holds_one_load_and_a_drill_burns_it():
    voyage = fly([drill(), drill()], PASS)
    assert (voyage["status"], voyage["ship"]["fuel"], voyage["minutes"]) == ("halted", 0, 30 + 6 * DAY)
    assert "cannotPay" in codes(voyage)


def test_a_long_drill_burns_no_more_than_a_short_one():
    assert fly([drill(3)], PASS, ship={"driveRating": 3, "fuelCapacity": 3})["ship"]["fuel"] == 2


@pytest.mark.parametrize(
    ("leg", "purse", "house_rules", "loads", "cost"),
    [
        (REFUEL, None, {}, 3, 1500),
        (REFUEL, 1499, {}, 2, 1000),
        (REFUEL | {"units": 1}, None, {}, 1, 500),
        (REFUEL, None, {"fuelPriceCredits": 20}, 3, 60),
    ],
)
def test_a_refuel_buys_what_the_tank_and_the_purse_allow(leg, purse, house_rules, loads, cost):
    voyage = fly([leg], ship={"fuelCapacity": 3, "fuel": 0, "credits": purse}, houseRules=house_rules)
    assert (voyage["ship"]["fuel"], voyage["costCredits"]) == (loads, cost)


@pytest.mark.parametrize(
    ("where", "name", "days"),
    [({"system": "a"}, "a", 2), ({"system": "a", "region": "belt"}, "a/belt", 0), ({"system": "b"}, "b", 2)],
)
def test_a_written_refuel_works_anywhere_and_takes_two_crossings_from_the_rim(where, name, days):
    voyage = fly([REFUEL | {"origin": where}], map=MAP, ship={"fuel": 0, "driveRating": 2})
    assert (place(voyage["location"]), voyage["minutes"], voyage["ship"]["fuel"]) == (name, days * DAY, 1)


def test_scoops_fill_the_tank_in_4_days_for_nothing():
    voyage = fly([{"kind": "scoop"}], ship={"fuelScoops": True, "fuelCapacity": 3, "fuel": 0, "driveRating": 2})
    assert (voyage["ship"]["fuel"], voyage["minutes"], voyage["costCredits"]) == (3, 4 * DAY, 0)
    assert refused(legs=[{"kind": "scoop"}], ship={"fuel": 0}).code == "fuelScoopsRequired"


def test_the_planner_buys_only_at_colonies():
    assert kinds(plan(**trip("b", "d"))) == "drill refuel drill"
    dry = plan(**trip("a", "c"))
    assert (kinds(dry), dry["feasible"], dry["shortfall"]) == ("drill drill", False, {"fuel": 1, "credits": 0})


def test_the_planner_buys_before_it_leaves_a_region():
    route = plan(**trip({"system": "a", "region": "home"}, "c", ship={"fuel": 0, "fuelCapacity": 2}))
    assert (kinds(route), route["costCredits"]) == ("refuel betweenRegions drill drill", 1000)
    assert route["minutes"]["min"] == 60 + 14 * DAY


@pytest.mark.parametrize(
    ("options", "purse", "stop"),
    [({}, 500, "refuel"), ({}, 499, "scoop"), ({"objective": "cheapest"}, 500, "scoop")],
)
def test_the_planner_weighs_2_days_and_500_credits_against_4_days_of_scooping(options, purse, stop):
    ship = {"driveRating": 2, "fuelScoops": True, "fuel": 0, "credits": purse}
    assert kinds(plan(**trip("a", "b", ship=ship, **options))) == f"{stop} drill"


def test_a_plan_and_a_voyage_say_when_the_ship_cannot_leave():
    route = plan(**trip("a", "b"))
    assert (codes(route), route["feasible"]) == (["cannotLeave"], True)
    assert "cannot leave b" in route["summary"]
    assert codes(roll(PASS, **trip("a", "b"))) == ["cannotLeave"]


@pytest.mark.parametrize(("ends", "ship"), [("ab", {"fuelCapacity": 2}), ("ab", {"fuelScoops": True}), ("ba", {})])
def test_spare_fuel_or_scoops_or_a_colony_is_a_way_out(ends, ship):
    assert codes(plan(**trip(*ends, ship=ship))) == []


@pytest.mark.parametrize(("purse", "notices"), [(499, ["cannotLeave"]), (500, [])])
def test_a_colony_is_no_way_out_without_the_price_of_a_load(purse, notices):
    request = trip("b", "a", ship={"credits": purse})
    assert codes(plan(**request)) == codes(roll(PASS, **request)) == notices


@pytest.mark.parametrize("ship", [{}, {"fuel": 0, "credits": 499}])
def test_a_refuel_that_buys_nothing_takes_no_time(ship):
    assert fly([REFUEL], ship=ship)["minutes"] == 0


@pytest.mark.parametrize(("reserve", "cost", "notices"), [(None, 1000, []), (0, 500, ["cannotLeave"]), (2, 1500, [])])
def test_the_planner_buys_only_what_the_route_burns_and_the_reserve(reserve, cost, notices):
    route = plan(**trip("a", "b", ship={"fuel": 0, "fuelCapacity": 3}, reserveFuel=reserve))
    assert (route["costCredits"], codes(route)) == (cost, notices)
