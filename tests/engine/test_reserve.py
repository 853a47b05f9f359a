"""The fuel that a plan keeps, and what it says when fuel or money is short. Only a and c sell fuel."""

import pytest

from tests.rulesets.aether import voyages as aether
from tests.rulesets.jump_space import voyages as jumps
from tests.rulesets.spike_drill.voyages import MAP, fly, kinds, plan, roll, star, trip
from tests.support import codes, example_map, refusal

SURE = {"skill": 9}


def sure(origin, destination, ship, **fields):
    return trip(origin, destination, ship=ship, navigator=SURE, **fields)


def bought(route):
    return [(leg["origin"]["system"], leg["units"]) for leg in route["legs"] if leg["kind"] == "refuel"]


def notice(result, code):
    (text,) = [each["text"] for each in result["notices"] if each["code"] == code]
    return text


@pytest.mark.parametrize(
    ("ends", "ship", "purchases", "left"),
    [
        ("ab", {"fuel": 1}, [("a", 1)], 1),
        ("ab", {"fuel": 2}, [], 1),
        ("ab", {"fuel": 1, "fuelScoops": True}, [], 0),
        ("ba", {"fuel": 1}, [], 0),
        # From e back to c is two drills at this rating, and so is the way there.
        ("ce", {"fuel": 0, "driveRating": 2}, [("c", 4)], 2),
        ("ce", {"fuel": 0, "driveRating": 3}, [("c", 2)], 1),
    ],
)
def test_the_reserve_is_what_it_takes_to_get_to_more(ends, ship, purchases, left):
    request = sure(*ends, ship | {"fuelCapacity": 5})
    route, voyage = plan(**request), roll(**request)
    assert (bought(route), voyage["ship"]["fuel"], codes(route), codes(voyage)) == (purchases, left, [], [])


@pytest.mark.parametrize(
    ("origin", "words"), [("a", "including 4 days and 500 credits"), ({"region": "home"}, "including 500 credits")]
)
def test_the_summary_gives_what_the_reserve_adds(origin, words):
    route = plan(**sure(origin, "b", {"fuel": 1, "fuelCapacity": 2}))
    assert f"500 credits, {words} to keep 1 load of fuel in reserve." in route["summary"]


def test_what_the_reserve_adds_does_not_count_a_rutter():
    chart = MAP | {"courses": [{"between": ["a", "b"], "feeCredits": 30}]}
    route = plan(**sure({"region": "home"}, "b", {"fuel": 1, "fuelCapacity": 2}, map=chart, objective="cheapest"))
    assert "530 credits, including 500 credits to keep" in route["summary"]


def test_a_reserve_that_costs_nothing_is_not_spoken_of():
    assert "reserve" not in plan(**sure("a", "b", {"fuelCapacity": 2}))["summary"]


@pytest.mark.parametrize(("reserve", "systems"), [(None, ["o", "shop", "end"]), (0, ["o", "end"])])
def test_routes_rank_with_the_reserve_included(reserve, systems):
    chart = {"systems": [star("o", 0), star("shop", 1, colonized=True), star("end", 2)]}
    ship = {"driveRating": 2, "fuel": 1, "fuelCapacity": 2}
    assert plan(**sure("o", "end", ship, map=chart, reserveFuel=reserve))["systems"] == systems


@pytest.mark.parametrize("ship", [{"fuelCapacity": 1}, {"fuel": 1, "fuelCapacity": 2, "credits": 499}])
def test_a_reserve_that_cannot_be_kept_is_done_without(ship):
    route = plan(**sure("a", "b", ship))
    assert (kinds(route), route["feasible"], route["shortfall"]) == ("drill", True, None)
    assert "cannot leave b: it has 0 loads of fuel left, and the way to more takes 1" in notice(route, "cannotLeave")


def test_no_route_of_a_lower_tier_is_taken_for_the_sake_of_the_reserve():
    chart = {"systems": [star("o", 0), star("shop", 1, colonized=True), star("end", 2)]}
    chart["courses"] = [{"between": ["o", "end"]}]
    request = sure("o", "end", {"driveRating": 2, "fuel": 1, "fuelCapacity": 2}, map=chart)
    assert (plan(**request)["systems"], codes(plan(**request))) == (["o", "end"], ["cannotLeave"])
    assert plan(**request, allowUncharted=True)["systems"] == ["o", "shop", "end"]


def test_a_route_that_cannot_be_flown_gains_no_reserve_when_it_is_sent_back():
    request = sure("b", "c", {"fuel": 0}, reserveFuel=1)
    route = plan(**request)
    assert (kinds(route), plan(**request, legs=route["legs"])) == ("drill", route)


def test_there_is_no_reserve_where_no_way_leads_to_fuel():
    chart = {"systems": [star("o", 0), star("end", 1), star("shop", 9, colonized=True)]}
    assert codes(plan(**sure("o", "end", {"fuelCapacity": 2}, map=chart))) == []


@pytest.mark.parametrize(
    ("reserve", "purchases", "notices"), [(2, [], []), (3, [("c", 1)], []), (4, [], ["cannotLeave"])]
)
def test_a_stated_reserve_is_bought_at_the_destination_if_need_be(reserve, purchases, notices):
    route = plan(**sure("a", "c", {"driveRating": 2, "fuelCapacity": 3}, reserveFuel=reserve))
    assert (bought(route), codes(route)) == (purchases, notices)


@pytest.mark.parametrize("reserve", [2_000_000, 2**31 - 1])
@pytest.mark.parametrize("carry_on", [False, True])
def test_a_reserve_that_no_tank_holds_is_done_without(reserve, carry_on):
    fields = {"reserveFuel": reserve, "carryOn": carry_on}
    ends = {"origin": {"system": "Tallow"}, "destination": {"system": "Rushlight"}}
    routes = [
        plan(**sure("a", "c", {"driveRating": 2}, **fields)),
        jumps.plan(**jumps.trip("a", "b", **fields)),
        aether.plan(map=example_map("lantern-reach"), **ends, **fields),
    ]
    assert [(route["feasible"], "cannotLeave" in codes(route)) for route in routes] == [(True, True)] * 3


@pytest.mark.parametrize(
    ("ruleset", "value"), [("spikeDrill", -1), ("spikeDrill", 1.5), ("aether", "2"), ("aether", 2**31), ("voidGate", 1)]
)
def test_a_reserve_is_an_amount_for_a_ship_with_a_tank(ruleset, value):
    error = refusal("planRoute", ruleset, legs=[], reserveFuel=value)
    assert (error.code, error.faults[0].pointer) == ("invalidRequest", "/reserveFuel")


def test_fuel_is_bought_at_the_systems_own_price_and_only_where_it_is_sold():
    chart = {
        "systems": [star("o", 0, colonized=True, sellsFuel=False), star("depot", 1, sellsFuel=True, fuelPriceCredits=7)]
    }
    assert plan(**sure("o", "depot", {"fuel": 0}, map=chart))["shortfall"] == {"fuel": 1, "credits": 0}
    assert plan(**sure("depot", "o", {"fuel": 0, "fuelCapacity": 2}, map=chart))["costCredits"] == 14


@pytest.mark.parametrize(("where", "notices"), [("a", []), ("b", ["gmDecides"])])
def test_a_written_refuel_where_none_is_sold_is_for_the_gm_to_decide(where, notices):
    legs, fields = [{"kind": "refuel"}], {"map": MAP, "origin": {"system": where}, "ship": {"fuel": 0}}
    assert codes(plan(legs=legs, **fields)) == codes(fly(legs, **fields)) == notices
    fields["map"] = aether.changed("a", colonized=True)
    assert codes(aether.plan(legs=legs, **fields)) == codes(aether.fly(legs, **fields)) == notices


def detour(hexes, **ship):
    """Landing at b takes 1 unit. The direct line takes 3 days, and the way by the shop `hexes` days and 1 more."""
    systems = [
        {"id": "a"},
        {"id": "shop", "colonized": True},
        {"id": "b", "regions": [{"id": "port", "arrivalArea": True}]},
    ]
    lines = [{"id": "direct", "rank": 1, "stops": ["a", "b"], "hopHexes": [3]}]
    lines.append({"id": "round", "rank": 1, "stops": ["a", "shop", "b"], "hopHexes": [hexes, 1]})
    destination, chart = {"region": "port", "surface": True}, {"systems": systems, "leyLines": lines}
    return aether.plan(**aether.trip("a", destination, map=chart, ship=ship, navigator=SURE, reserveFuel=0))


def test_a_far_quicker_route_that_fuel_keeps_out_is_told_with_what_it_lacks():
    route = detour(9, fuel=0)
    assert (route["systems"], route["feasible"]) == (["a", "shop", "b"], True)
    text = notice(route, "betterRoute")
    assert (text.startswith("The direct way takes 3 days"), text.endswith("short of 1 unit of fuel for it.")) == (
        True,
        True,
    )


@pytest.mark.parametrize(("hexes", "ship"), [(9, {"fuel": 1}), (2, {"fuel": 0})])
def test_no_better_route_is_told_where_none_is_kept_out_or_it_saves_little(hexes, ship):
    assert "betterRoute" not in codes(detour(hexes, **ship))


@pytest.mark.parametrize(("credits", "is_told"), [(99, True), (100, False)])
def test_a_far_quicker_route_that_money_keeps_out_is_told_too(credits, is_told):
    systems = [star("o", 0), star("end", 1), star("far", 3)]
    courses = [{"between": ["o", "end"], "feeCredits": 100}, {"between": ["o", "far"]}, {"between": ["far", "end"]}]
    ship = {"driveRating": 3, "fuelCapacity": 3, "credits": credits}
    route = plan(**sure("o", "end", ship, map={"systems": systems, "courses": courses}))
    told = "The direct way takes 2 days, not 10 days 1 hour, but the ship is short of 1 credit for it."
    assert [each["text"] for each in route["notices"]] == [told] * is_told


def test_a_far_quicker_route_that_only_the_reserve_keeps_out_says_so():
    systems = [star("o", 0), star("shop", 2) | {"colonized": True}, star("end", 1)]
    route = plan(**sure("o", "end", {"driveRating": 2, "fuelCapacity": 2, "fuel": 1}, map={"systems": systems}))
    assert route["systems"] == ["o", "shop", "end"]
    assert notice(route, "betterRoute").endswith("short of 1 load of fuel to keep its reserve that way.")
