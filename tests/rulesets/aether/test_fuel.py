"""From the ground at a to the ground of a site at d or e burns 3 units: 1 up, 1 across the region and 1 down.

None is sold at d, so a plan that ends there keeps 1 more, to get off the ground again.
"""

import pytest

from tests.rulesets.aether.voyages import changed, fly, kinds, plan, trip

GROUND = {"region": "home", "surface": True}
DOCK = {"system": "d", "region": "only", "site": "dock", "surface": True}
COLONY = {name: changed(name, colonized=True) for name in ("a", "b", "north")}


def purchases(route):
    return [leg["units"] for leg in route["legs"] if leg["kind"] == "refuel"]


@pytest.mark.parametrize(("fuel", "missing"), [(0, 3), (2, 1)])
def test_the_shortfall_is_all_the_fuel_that_is_missing(fuel, missing):
    route = plan(**trip(GROUND, DOCK, ship={"fuel": fuel}))
    assert (route["feasible"], route["shortfall"]) == (False, {"fuel": missing, "credits": 0})


def test_the_shortfall_counts_credits_past_the_leg_that_halts():
    legs = [{"kind": "refuel", "units": 1}, *[{"kind": "combat"}] * 3, {"kind": "refuel", "units": 2}]
    assert plan(legs=legs, ship={"fuel": 0, "credits": 20})["shortfall"] == {"fuel": 2, "credits": 130}


def test_a_ship_with_enough_buys_none():
    route = plan(**trip(GROUND, DOCK, map=COLONY["a"], ship={"fuel": 4}))
    assert (purchases(route), route["shortfall"], route["costCredits"]) == ([], None, 0)


@pytest.mark.parametrize(("fuel", "units"), [(0, 4), (3, 1)])
def test_a_colony_sells_just_what_is_missing_and_the_reserve(fuel, units):
    request = trip(GROUND, DOCK, map=COLONY["a"], ship={"fuel": fuel}, navigator={"autoSuccessUpTo": 10})
    route, result = plan(**request), fly(None, **request)
    assert (route["legs"][0]["kind"], purchases(route), route["costCredits"]) == ("refuel", [units], 50 * units)
    assert (result["status"], result["ship"]["fuel"]) == ("arrived", 1)


def test_a_small_tank_is_filled_as_it_has_room():
    route = plan(**trip(GROUND, DOCK, map=COLONY["a"], ship={"fuel": 0, "fuelCapacity": 2}))
    assert (kinds(route).startswith("refuel ascent refuel leyLine"), purchases(route)) == (True, [2, 1])


def test_a_run_is_broken_to_stop_at_a_colony():
    route = plan(**trip(GROUND, DOCK, map=COLONY["b"], ship={"fuel": 1}))
    assert kinds(route) == "ascent leyLine refuel leyLine betweenRegions withinRegion descent"
    assert (route["systems"], purchases(route), route["feasible"]) == (["a", "b", "c", "d"], [3], True)


def test_no_run_is_broken_if_the_destination_sells_fuel_in_time():
    route = plan(**trip("a", {"region": "roads", "surface": True}, map=COLONY["b"], ship={"fuel": 0}))
    assert kinds(route) == "leyLine refuel descent"


def test_a_ship_that_drops_back_from_the_aether_buys_fuel_before_it_lands():
    route = plan(**trip({"region": "port"}, {"region": "port", "surface": True}, ship={"inAether": True, "fuel": 0}))
    assert (kinds(route), route["feasible"]) == ("refuel descent", True)


def test_a_ship_doubles_back_from_a_colony_off_its_way():
    route = plan(**trip(GROUND, DOCK, map=COLONY["north"], ship={"fuel": 1}))
    assert (route["systems"], route["feasible"]) == (["a", "b", "c", "north", "c", "d"], True)


def test_a_colony_past_the_need_is_no_help():
    assert plan(**trip(GROUND, "e", ship={"fuel": 0}))["shortfall"] == {"fuel": 1, "credits": 0}


def test_fuel_that_the_purse_does_not_cover_is_a_shortfall_of_credits():
    route = plan(**trip(GROUND, DOCK, map=COLONY["a"], ship={"fuel": 0, "credits": 40}))
    assert (route["feasible"], route["shortfall"]) == (False, {"fuel": 0, "credits": 110})


@pytest.mark.parametrize(("credits", "fuel", "left"), [(49, 4, 49), (170, 7, 20), (1000, 10, 700)])
def test_a_refuel_with_no_units_buys_what_the_purse_allows(credits, fuel, left):
    result = fly([{"kind": "refuel"}], ship={"fuel": 4, "credits": credits})
    assert (result["status"], result["ship"]["fuel"], result["ship"]["credits"]) == ("arrived", fuel, left)


def test_a_refuel_with_units_is_all_or_nothing():
    result = fly([{"kind": "refuel", "units": 3}], ship={"fuel": 4, "credits": 149})
    assert (result["status"], result["ship"]["fuel"]) == ("halted", 4)
