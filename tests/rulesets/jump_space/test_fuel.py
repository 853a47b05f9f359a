import pytest

from tests.rulesets.jump_space.voyages import (
    JUMP,
    MAP,
    NEITHER,
    SHORTEST_JUMP,
    TO_A_GAS_GIANT,
    TRANSIT,
    at,
    fly,
    kinds,
    leg,
    misjump,
    plan,
    refused,
    roll,
    trip,
    world,
)
from tests.support import DAY, HOUR, codes, refusal, rolled

DRY = {"fuel": 0}
SKIMMER = {"fuel": 0, "fuelCapacity": 100, "fuelScoops": True}


@pytest.mark.parametrize(
    ("size", "thrust", "minutes"), [(0, 1, 11), (0, 6, 4), (1, 1, 133), (1, 4, 67), (5, 2, 211), (10, 1, 422)]
)
def test_a_transit_takes_the_time_of_the_sources_table(size, thrust, minutes):
    assert roll(legs=[{"kind": "transit", "size": size}], ship={"thrust": thrust})["minutes"] == minutes


def test_a_berth_is_paid_on_arrival_except_at_class_x():
    costs = [fly([leg("transit", start)])["costCredits"] for start in ("a", "bare", "giant", "a/port")]
    assert costs == [100, 100, 0, 0]


def test_without_places_a_transit_after_a_jump_goes_in_to_port():
    transit = {"kind": "transit"}
    voyage = roll(legs=[transit, JUMP, transit, {"kind": "refuel"}, transit, JUMP])
    assert (voyage["costCredits"], rolled(voyage), codes(voyage)) == (10_100, ["1.time", "5.time"], [])


@pytest.mark.parametrize(
    ("place", "fields", "price", "unrefined", "notices"),
    [
        ("a/port", {}, 500, False, []),
        ("c/port", {"unrefined": True}, 100, True, []),
        ("b/port", {}, 100, True, []),
        ("ocean/port", {}, 100, True, []),
        ("bare/port", {}, 500, False, ["gmDecides"]),
        ("a", {}, 500, False, ["gmDecides"]),
    ],
)
def test_a_port_sells_by_its_class_in_no_time(place, fields, price, unrefined, notices):
    voyage = fly([leg("refuel", place, **fields)], ship={"fuel": 5})
    assert (voyage["costCredits"], voyage["minutes"], codes(voyage)) == (15 * price, 0, notices)
    assert (voyage["ship"]["fuel"], voyage["ship"]["unrefined"]) == (20, unrefined)


def test_a_systems_own_price_is_for_refined_fuel():
    chart = {"systems": [world("a", 0, "A", fuelPriceCredits=802)]}
    bills = [fly([leg("refuel", "a/port", units=2, unrefined=each)], map=chart, ship=DRY) for each in (False, True)]
    assert [bill["costCredits"] for bill in bills] == [1604, 322]


@pytest.mark.parametrize(
    ("place", "fields", "minutes"),
    [
        ("ocean", {"units": 40}, 2 * TRANSIT + 5 * HOUR),
        ("ocean", {"units": 41}, 2 * TRANSIT + 10 * HOUR),
        ("ocean/port", {}, 15 * HOUR),
        ("ocean", {"source": "gasGiant"}, 2 * TO_A_GAS_GIANT + 15 * HOUR),
        ("giant", {}, 2 * TO_A_GAS_GIANT + 15 * HOUR),
    ],
)
def test_a_skim_counts_started_40_tons_and_the_flight(place, fields, minutes):
    voyage = fly([leg("skim", place, **fields)], {"0.time": 5}, ship=SKIMMER)
    assert (voyage["minutes"], voyage["costCredits"], codes(voyage)) == (minutes, 0, [])
    assert (voyage["ship"]["fuel"], voyage["ship"]["unrefined"]) == (fields.get("units", 100), True)


def test_a_skim_where_the_map_shows_no_fuel_is_the_gms_word():
    assert codes(fly([leg("skim", "bare")], ship=SKIMMER)) == ["gmDecides"]


def test_refining_counts_the_whole_tank_to_the_hour_above():
    ship = {"fuel": 50, "fuelCapacity": 60, "processorTons": 3}
    voyage = fly([leg("refuel", "b/port", units=1), {"kind": "refine"}], ship=ship)
    # 51 tons at 60 a day are 20.4 hours.
    assert (voyage["minutes"], voyage["ship"]["unrefined"]) == (21 * HOUR, False)


def test_a_tank_is_unrefined_until_it_is_empty():
    for fuel, unrefined in ((21, True), (20, False)):
        ship = {"fuel": fuel, "fuelCapacity": 40, "unrefined": True}
        assert roll(legs=[JUMP], ship=ship)["ship"]["unrefined"] == unrefined
    assert not fly([leg("refuel", "a/port")], ship={"fuel": 0, "unrefined": True})["ship"]["unrefined"]


def test_the_planner_refines_what_it_must():
    route = plan(**trip("a", "c", ship={"processorTons": 1}))
    assert (kinds(route), route["costCredits"]) == ("jump transit refuel transit refine jump", 2100)
    assert route["minutes"]["min"] == 2 * SHORTEST_JUMP + 2 * TRANSIT + DAY


@pytest.mark.parametrize("objective", ["best", "fastest", "cheapest", "safest"])
def test_unrefined_fuel_ranks_last_unless_it_is_allowed(objective):
    chart = {"systems": [*MAP["systems"][:3], world("d", 0, "A", col=1), world("e", 1, "A", col=1)]}
    request = trip("a", "c", map=chart, objective=objective, navigator={"skill": 3}, ship=NEITHER)
    assert plan(**request)["systems"] == ["a", "d", "e", "c"]
    assert ("b" in plan(**request, allowUnrefined=True)["systems"]) == (objective != "safest")
    # The way round costs 20,200.
    assert "b" in plan(**request | {"ship": NEITHER | {"credits": 20_000}})["systems"]


def test_cheapest_buys_where_fuel_is_cheap_for_later():
    chart = {"systems": [world("a", 0, "A", fuelPriceCredits=100), *(world(str(row), row, "A") for row in (1, 2, 3))]}
    route = plan(**trip("a/port", "3", map=chart, objective="cheapest", ship=NEITHER | {"fuel": 0, "fuelCapacity": 50}))
    assert [each["units"] for each in route["legs"] if each["kind"] == "refuel"] == [50, 10]
    assert route["costCredits"] == 50 * 100 + 100 + 10 * 500


def test_a_plan_keeps_the_fuel_to_leave_a_dry_system():
    request = trip("c/port", "giant", ship=NEITHER | {"fuel": 0, "fuelCapacity": 60})
    left = [roll(**request, **reserve)["ship"]["fuel"] for reserve in ({}, {"reserveFuel": 0}, {"reserveFuel": 25})]
    assert left == [20, 0, 25]
    assert "cannotLeave" in codes(plan(**trip("c", "giant", ship=NEITHER)))


def test_a_reserve_is_bought_at_the_destination_if_need_be():
    voyage = roll(**trip("b", "c", reserveFuel=20))
    assert (voyage["ship"]["fuel"], voyage["costCredits"], voyage["location"]["inPort"]) == (20, 10_100, False)


def test_a_call_in_port_buys_fuel_with_no_extra_transit():
    route = plan(**trip("b", "giant", calls=[{"place": at("c/port"), "stayMinutes": DAY}], reserveFuel=0))
    assert (kinds(route), route["costCredits"]) == ("jump transit wait refuel transit jump", 10_100)


def test_texts_tell_a_port_from_its_jump_limit():
    assert roll(**trip("b", "c/port"))["summary"].startswith("Arrives at c port after")
    assert roll(**trip("b", "c"))["summary"].startswith("Arrives at c after")


def test_a_transit_is_timed_by_its_own_world_at_each_call():
    chart = {"systems": [world("a", 0), world("b", 1, size=1), world("c", 2, size=10), world("d", 3)]}
    calls = [{"place": at(place)} for place in ("b/port", "c/port")]
    route = plan(**trip("a/port", "d", map=chart, calls=calls, ship={"fuelCapacity": 60}))
    assert route["minutes"]["min"] == 3 * SHORTEST_JUMP + TRANSIT + 2 * 133 + 2 * 422


def test_broken_scoops_and_processors_do_not_work():
    ship = {"fuel": 0, "processorTons": 1, "systems": [{"name": "Fuel scoops"}, {"name": "Fuel processor"}]}
    assert kinds(plan(**trip("giant", "c", ship=ship))) == "skim refine jump"
    ship["systems"][1]["state"] = "destroyed"
    assert kinds(plan(**trip("giant", "c", ship=ship))) == "skim jump"
    assert refused(legs=[{"kind": "refine"}], ship=ship) == ("fuelProcessorRequired", "/ship/systems/1/state")
    ship["systems"][0]["state"] = "disabled"
    assert not plan(**trip("giant", "c", ship=ship))["feasible"]


def test_a_tank_holds_a_hundred_parsecs_at_most():
    assert plan(legs=[JUMP], ship={"fuelCapacity": 2000})["feasible"]
    assert refused(legs=[JUMP], ship={"fuelCapacity": 2001}) == ("limitExceeded", "/ship/fuelCapacity")


@pytest.mark.parametrize(("tons", "rating", "processor"), [(100, 1, 1), (200, 2, 2), (300, 1, 2), (1000, 6, 30)])
def test_the_stock_ship_has_scoops_and_refines_a_longest_jump_in_a_day(tons, rating, processor):
    ship = roll(legs=[], ship={"tons": tons, "jumpRating": rating})["ship"]
    assert (ship["fuelScoops"], ship["processorTons"]) == (True, processor)
    assert {field: roll(legs=[], ship=NEITHER)["ship"][field] for field in NEITHER} == NEITHER


def test_a_faulty_hull_is_the_only_fault():
    assert [fault.pointer for fault in refusal("planRoute", "jumpSpace", legs=[], ship={"tons": 5}).faults] == [
        "/ship/tons"
    ]


@pytest.mark.parametrize(
    ("destination", "ship", "would_help"),
    [
        ("ocean", NEITHER, True),
        # It could buy fuel at b, if it had the money. Scoops find none there.
        ("c", NEITHER | {"credits": 0}, False),
        ("ocean", {"systems": [{"name": "Fuel scoops", "state": "disabled"}]}, False),
    ],
)
def test_a_ship_with_no_scoops_is_told_if_they_would_help(destination, ship, would_help):
    route = plan(**trip("a", destination, ship=ship))
    (text,) = [notice["text"] for notice in route["notices"] if notice["code"] == "cannotPay"]
    assert ("`ship.fuelScoops` to true, and `ship.processorTons` to 1" in text) == would_help


@pytest.mark.parametrize(
    ("place", "minutes", "credits"),
    [
        ("a/port", 6 * DAY, 0),
        ("a/port", 6 * DAY + 1, 100),
        ("bare/port", 14 * DAY, 800),
        ("giant/port", 14 * DAY, 0),
        ("a", 14 * DAY, 0),
    ],
)
def test_a_wait_in_port_pays_for_each_day_begun_after_six(place, minutes, credits):
    wait = leg("wait", place, minutes=minutes)
    assert fly([wait, wait])["costCredits"] == 2 * credits


def test_a_stay_counts_in_the_purse_of_the_plan_and_of_every_attempt():
    """The way to c burns all the fuel, and a misjump of two hexes down the column leaves the ship there too."""
    calls = [{"place": at("c/port"), "stayMinutes": 10 * DAY}]
    run = {"map": MAP, "origin": at("a"), "calls": calls, "houseRules": {"jumpRoll": "always"}, "carryOn": True}
    route = plan(**run, ship={"jumpRating": 2, "credits": 500})
    assert (route["feasible"], route["costCredits"]) == (True, 500)
    assert plan(**run, ship={"jumpRating": 2, "credits": 499})["shortfall"]["credits"] == 1
    assert roll(misjump(1, 2, 4), **run, ship={"jumpRating": 2, "credits": 500})["costCredits"] == 500
    assert route["journey"]["meanCostCredits"] == pytest.approx(500 * route["journey"]["arrives"], abs=0.1)


def test_a_reserve_is_of_unrefined_fuel_if_the_way_there_leaves_no_money_for_refined():
    """At `b`, 20 tons and the berth cost 2,100. That leaves 8,900: too little for 20 refined tons at 500 each."""
    request = trip("b", "c", ship={**NEITHER, "fuel": 0, "credits": 11_000}, reserveFuel=20)
    route = plan(**request)
    assert (route["costCredits"], codes(route).count("cannotLeave")) == (2 * 2_100, 0)
    assert plan(**request, legs=route["legs"])["legs"] == route["legs"]
