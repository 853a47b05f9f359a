"""Rankings agree with the figures that the same answer shows."""

import random
from itertools import accumulate, combinations

import pytest

from tests.rulesets.jump_space.voyages import world
from tests.rulesets.spike_drill.voyages import star
from tests.support import DAY, call, codes, example_map

OBJECTIVES = ["best", "fastest", "cheapest", "safest", "onTime"]
SAILS = [{"name": "Sails"}, {"name": "Hold"}, {"name": "Galley"}]
CREWS = {
    "aether": ("lantern-reach", {"navigator": {"skill": 1}, "ship": {"systems": SAILS}}),
    "spikeDrill": ("kiln-verge", {"navigator": {"skill": 1}, "ship": {"driveRating": 2, "fuelCapacity": 2}}),
}


def merit(route, objective):
    journey = route["journey"]
    mean, arrives = journey["minutes"]["mean"], journey["arrives"]
    return {
        "best": (mean + 90 * DAY * (1 - arrives)) / arrives,
        "fastest": mean,
        "cheapest": (route["costCredits"], mean),
        "safest": -journey["undamaged"],
        "onTime": -(journey["byDeadline"] or 0),
    }[objective]


def tier(route, allows_uncharted=False):
    shortfall = route["shortfall"] or {"fuel": 0, "credits": 0}
    misses_reserve = route["feasible"] and "cannotLeave" in codes(route)
    return "uncharted" in codes(route) and not allows_uncharted, shortfall["fuel"], shortfall["credits"], misses_reserve


def trips(ruleset):
    """Between every two stars that a ship can get to from the first."""
    name, crew = CREWS[ruleset]
    chart = example_map(name)
    first = chart["systems"][0]["id"]
    reach = call("findReach", ruleset, map=chart, origin={"system": first}, **crew)["systems"]
    for ends in combinations([first, *[each["system"] for each in reach]], 2):
        yield {"map": chart, "origin": {"system": ends[0]}, "destination": {"system": ends[1]}, "carryOn": True, **crew}


def assert_wins_are_true(routes, objectives):
    assert routes[0]["wins"][0] == "best"
    assert sorted([each for route in routes for each in route["wins"]], key=OBJECTIVES.index) == objectives
    assert len({str(route["legs"]) for route in routes}) == len(routes)
    for route in routes:
        assert route["wins"] == sorted(route["wins"], key=OBJECTIVES.index)
        for objective in route["wins"]:
            assert (tier(route), merit(route, objective)) == min(
                (tier(each), merit(each, objective)) for each in routes
            )


@pytest.mark.parametrize(("ruleset", "one_in"), [("spikeDrill", 1), ("aether", 11)])
def test_no_route_beats_the_winner_between_any_two_stars_of_the_example(ruleset, one_in):
    rivals = 0
    for trip in list(trips(ruleset))[::one_in]:
        routes = call("planRoute", ruleset, **trip, compare=True, maxRoutes=3)["routes"]
        assert_wins_are_true(routes, OBJECTIVES[:-1])
        rivals += bool(routes[1:] and routes[1]["wins"])
    assert rivals > 2


@pytest.mark.parametrize("ruleset", CREWS)
def test_each_objective_alone_ranks_by_the_journey_and_picks_what_compare_does(ruleset):
    every = list(trips(ruleset))
    for trip in every[:: len(every) // 2]:
        trip["deadlineMinutes"] = 20 * DAY
        compared = call("planRoute", ruleset, **trip, compare=True)["routes"]
        assert_wins_are_true(compared, OBJECTIVES)
        assert all(route["wins"] for route in compared)
        for objective in OBJECTIVES:
            routes = call("planRoute", ruleset, **trip, objective=objective, maxRoutes=3)["routes"]
            merits = [(tier(route, objective == "fastest"), merit(route, objective)) for route in routes]
            assert (merits, [route["wins"] for route in routes]) == (sorted(merits), [[]] * len(routes))
            (winner,) = [route for route in compared if objective in route["wins"]]
            # Alone, `fastest` may go uncharted.
            assert routes[0]["legs"] == winner["legs"] or objective == "fastest"


def three_ways(ship=(), **fields):
    """A gate costs 1,000 credits a week."""
    gates = [{"between": ["a", "b"], "time": weeks, "unit": "weeks"} for weeks in (5, 3, 4)]
    request = {"map": {"systems": [{"id": "a"}, {"id": "b"}], "gates": gates}, "ship": {"driveRating": 1, **dict(ship)}}
    plan = call("planRoute", "voidGate", **request, origin={"system": "a"}, destination={"system": "b"}, **fields)
    return [(route["legs"][0]["time"], route["wins"]) for route in plan["routes"]]


@pytest.mark.parametrize("carry_on", [False, True])
def test_runners_up_follow_while_there_are_fewer_than_max_routes(carry_on):
    assert three_ways(compare=True, carryOn=carry_on) == [(3, OBJECTIVES[:-1])]
    assert three_ways(compare=True, carryOn=carry_on, maxRoutes=2) == [(3, OBJECTIVES[:-1]), (4, [])]
    assert three_ways(compare=True, carryOn=carry_on, maxRoutes=9, objective="onTime")[1:] == [(4, []), (5, [])]


@pytest.mark.parametrize("carry_on", [False, True])
def test_compare_keeps_to_the_tiers_of_best(carry_on):
    chart = {
        "systems": [star("a", 0), star("b", 1), star("c", 2)],
        "courses": [{"between": list(ends)} for ends in ("ab", "bc")],
    }
    request = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}, "carryOn": carry_on}
    request |= {"ship": {"driveRating": 2, "fuelCapacity": 2}, "navigator": {"skill": 20}, "objective": "fastest"}
    assert call("planRoute", "spikeDrill", **request)["routes"][0]["systems"] == ["a", "c"]
    (route,) = call("planRoute", "spikeDrill", **request, compare=True)["routes"]
    assert (route["systems"], route["wins"]) == (["a", "b", "c"], OBJECTIVES[:-1])


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_route_that_lacks_less_ranks_first(objective):
    chart = {"systems": [star("a", 0), star("b", 1), star("c", 2)]}
    request = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}, "deadlineMinutes": 9 * DAY}
    request |= {"ship": {"driveRating": 2, "fuel": 0}, "carryOn": True, "objective": objective, "maxRoutes": 3}
    routes = call("planRoute", "spikeDrill", **request)["routes"]
    assert [route["shortfall"]["fuel"] for route in routes] == [1, 2]


@pytest.mark.parametrize("carry_on", [False, True])
def test_a_route_that_cannot_be_flown_wins_nothing(carry_on):
    assert three_ways(compare=True, carryOn=carry_on, maxRoutes=2, ship={"credits": 2999}) == [(3, []), (4, [])]
    assert three_ways(compare=True, carryOn=carry_on, ship={"credits": 3000}) == [(3, OBJECTIVES[:-1])]


@pytest.mark.parametrize("carry_on", [False, True])
def test_no_route_wins_on_time_that_never_is(carry_on):
    assert three_ways(compare=True, carryOn=carry_on, deadlineMinutes=DAY) == [(3, OBJECTIVES[:-1])]
    assert three_ways(compare=True, carryOn=carry_on, deadlineMinutes=90 * DAY) == [(3, OBJECTIVES)]


def test_the_cheapest_of_a_comparison_may_pass_the_same_stars_as_the_best():
    """At b the ship pays 100 for a berth and 500 each for 20 tons, or skims for nothing."""
    chart = {"systems": [world("a", 0, "A"), world("b", 1, "A", gasGiant=True), world("c", 2, "A")]}
    request = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}, "carryOn": True}
    request["ship"] = {"tons": 200, "jumpRating": 1, "fuelScoops": True, "processorTons": 1}
    routes = call("planRoute", "jumpSpace", **request, compare=True)["routes"]
    assert [(route["systems"], route["costCredits"], "cheapest" in route["wins"]) for route in routes] == [
        (["a", "b", "c"], 10_100, False),
        (["a", "b", "c"], 0, True),
    ]


@pytest.mark.parametrize(("fuel", "systems", "lacks"), [(0, "abdef", 4), (2, "abcbdef", 0)])
def test_a_ship_doubles_back_for_fuel_only_if_it_then_has_enough(fuel, systems, lacks):
    """Only c sells fuel, and it lies off the way. Turning aside to it, an empty ship would still lack two loads."""
    chart = {"systems": [star("a", 0), star("b", 1), star("c", 2, colonized=True)]}
    chart["systems"] += [star(name, 1, hex={"col": col, "row": 1}) for col, name in enumerate("def", 1)]
    chart["courses"] = [{"between": list(ends)} for ends in ("ab", "bc", "bd", "de", "ef")]
    request = {"map": chart, "origin": {"system": "a"}, "ship": {"fuel": fuel, "fuelCapacity": 6}}
    route = call("planRoute", "spikeDrill", **request, destination={"system": "f"})["routes"][0]
    assert (route["systems"], (route["shortfall"] or {"fuel": 0})["fuel"]) == (list(systems), lacks)
    reached = call("findReach", "spikeDrill", **request)["systems"][-1]
    assert (reached["system"], reached["minutes"], reached["feasible"]) == ("f", route["minutes"], not lacks)


def test_a_reach_does_not_pass_a_system_to_come_back_with_the_reserve():
    """A plan to b ends there, though c beyond it sells the fuel that the reserve wants."""
    chart = {"systems": [star("a", 0), star("b", 1), star("c", 2, colonized=True)]}
    chart["leyLines"] = [{"id": ends, "rank": 3, "stops": list(ends)} for ends in ("ab", "bc")]
    request = {"map": chart, "origin": {"system": "a"}, "ship": {"fuel": 1}, "reserveFuel": 3}
    (route,) = call("planRoute", "aether", **request, destination={"system": "b"})["routes"]
    reached = call("findReach", "aether", **request)["systems"][0]
    assert (route["systems"], reached["minutes"], reached["costCredits"]) == (["a", "b"], route["minutes"], 0)


def test_after_an_uncharted_leg_the_way_on_need_not_be_charted():
    """The one load that is left covers the uncharted drill from b to d, but not the two courses by c."""
    chart = {"systems": [star(name, row) for row, name in enumerate("abcd")]}
    chart["courses"] = [{"between": list(ends)} for ends in ("bc", "cd")]
    legs = [{"kind": "drill", "origin": {"system": "a"}, "destination": {"system": "b"}}]
    ship = {"driveRating": 2, "fuelCapacity": 2}
    (route,) = call("planRoute", "spikeDrill", map=chart, legs=legs, destination={"system": "d"}, ship=ship)["routes"]
    assert (route["systems"], route["feasible"]) == (list("abd"), True)


@pytest.mark.parametrize("days", [1, 100])
def test_a_route_that_a_deadline_trims_wins_whatever_it_is_best_at(days):
    """This pilot cannot fail, so trimming halves the drill for nothing."""
    request = {"map": {"systems": [star("a", 0), star("b", 1)]}, "navigator": {"skill": 20}, "compare": True}
    request |= {"origin": {"system": "a"}, "destination": {"system": "b"}, "deadlineMinutes": days * DAY}
    (route,) = call("planRoute", "spikeDrill", **request)["routes"]
    assert (route["legs"][0]["trim"], route["wins"]) == (True, OBJECTIVES if days > 3 else OBJECTIVES[:-1])


def test_fastest_takes_the_safer_of_two_equal_ways_after_a_call_where_it_took_the_quicker_before():
    """To b, the atlas's line is quicker than the surveyed one. From b, a survey is for sale and costs no time."""
    survey = {"source": "survey"}
    lines = [{"id": "quick", "rank": 5, "stops": ["a", "b"]}]
    lines += [{"id": "slow", "rank": 6, "stops": ["a", "b"], "rutter": survey}]
    lines += [{"id": "onward", "rank": 2, "stops": ["b", "c"], "rutter": survey | {"feeCredits": 300}}]
    request = {"map": {"systems": [star("a", 0), star("b", 1), star("c", 2)], "leyLines": lines}}
    request |= {"origin": {"system": "a"}, "calls": [{"place": {"system": name}} for name in "bc"]}
    (route,) = call("planRoute", "aether", **request, objective="fastest")["routes"]
    assert ([leg["line"] for leg in route["legs"] if leg["line"]], route["costCredits"]) == (["quick", "onward"], 300)


@pytest.mark.parametrize("purse", [1000, 3000, 6000])
def test_on_a_long_way_a_tight_purse_goes_on_the_cheapest_rutters(purse):
    """Each of the 60 fresh rutters helps as much as the next, so the safest route buys as many as it can."""
    fees = random.Random(1).sample(range(20, 400), 60)
    chart = {"systems": [star(str(row), row) for row in range(61)], "courses": []}
    for row, fee in enumerate(fees):
        ends = {"between": [str(row), str(row + 1)]}
        chart["courses"] += [ends | {"ageYears": 6}, ends | {"feeCredits": fee}]
    request = {"map": chart, "origin": {"system": "0"}, "destination": {"system": "60"}, "objective": "safest"}
    ship = {"fuelScoops": True, "credits": purse}
    (route,) = call("planRoute", "spikeDrill", **request, ship=ship, navigator={"skill": 1})["routes"]
    bought = sum(leg["costCredits"] > 0 for leg in route["legFigures"])
    most = sum(total <= purse for total in accumulate(sorted(fees)))
    assert route["feasible"]
    assert most - 1 <= bought <= most


def test_a_route_of_too_many_legs_does_not_keep_out_the_others():
    """The 260 short gates cost 1,000 each, and the two by the hub 5 x 1,000 x 29 each."""
    systems = [{"id": str(number), "district": "near"} for number in range(261)] + [{"id": "hub", "district": "far"}]
    gates = [{"between": [str(number), str(number + 1)], "time": 1, "unit": "weeks"} for number in range(260)]
    gates += [{"between": [end, "hub"], "time": 29, "unit": "weeks"} for end in ("0", "260")]
    request = {"map": {"systems": systems, "gates": gates}, "origin": {"system": "0"}, "destination": {"system": "260"}}
    routes = call("planRoute", "voidGate", **request, ship={"driveRating": 1}, compare=True)["routes"]
    assert [route["systems"] for route in routes] == [["0", "hub", "260"]]


def for_sale(name, stops, fee, hexes=2, **rutter):
    """A line of rank 2 that is in no atlas."""
    rutter = {"source": "survey", "feeCredits": fee} | rutter
    line = {"id": name, "rank": 2, "stops": list(stops), "hopHexes": [hexes] * (len(stops) - 1)}
    return line | {"inAtlas": False, "rutter": rutter}


def first_from_a_to_c(lines, **fields):
    chart = {"systems": [{"id": name} for name in "abcxy"], "leyLines": lines}
    return call("planRoute", "aether", map=chart, origin={"system": "a"}, destination={"system": "c"}, **fields)[
        "routes"
    ][0]


@pytest.mark.parametrize("fields", [{"objective": "cheapest"}, {"ship": {"credits": 100}}])
def test_a_line_that_is_ridden_twice_for_one_fee_beats_two_cheaper_lines(fields):
    lines = [for_sale("long", "abc", 100), for_sale("ab", "ab", 60), for_sale("bc", "bc", 60)]
    route = first_from_a_to_c(lines, calls=[{"place": {"system": "b"}}], **fields)
    assert (route["costCredits"], route["feasible"]) == (100, True)


def test_a_safer_route_is_weighed_where_the_best_is_too_dear():
    """The atlas's 32 days at difficulty 9 seldom arrive, so the survey's 36 days at difficulty 6 are better."""
    lines = [for_sale(ends, ends, 40, source="readings", ageYears=9) for ends in ("ax", "xc")]
    lines.append(for_sale("survey", "ac", 20, hexes=18))
    lines.append({"id": "atlas", "rank": 2, "stops": list("ac"), "hopHexes": [16]})
    assert first_from_a_to_c(lines, ship={"credits": 50})["legs"][0]["line"] == "survey"


def test_a_run_does_not_stake_its_long_first_stretch_to_save_days_on_a_short_last_one():
    """By itself, 2 days at difficulty 9 is better than 10 at difficulty 6. After 100 days, it is not."""
    lines = [for_sale("long", "ab", 0, hexes=50), for_sale("survey", "bc", 0, hexes=5)]
    lines.append({"id": "atlas", "rank": 2, "stops": list("bc"), "hopHexes": [1]})
    route = first_from_a_to_c(lines, calls=[{"place": {"system": "b"}}])
    assert [check["target"] for check in route["checks"]] == [6, 6]


def test_the_safest_route_that_the_purse_covers_wins_where_the_quickest_safe_one_is_too_dear():
    """A survey makes the difficulty 6, and an atlas 9. The purse covers one survey, and the way by b needs two."""
    survey = {"rutter": {"source": "survey", "feeCredits": 100}, "inAtlas": False}
    lines = [{"id": "atlas", "rank": 1, "stops": list("ac")}, {"id": "slow", "rank": 6, "stops": list("ac"), **survey}]
    lines += [{"id": ends, "rank": 2, "stops": list(ends), **survey} for ends in ("ab", "bc")]
    chart = {"systems": [star(name, row) for row, name in enumerate("abc")], "leyLines": lines}
    request = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}, "objective": "safest"}
    (route,) = call("planRoute", "aether", **request, ship={"credits": 100})["routes"]
    assert ([leg["line"] for leg in route["legs"]], route["checks"][0]["target"]) == (["slow"], 6)


def test_a_reach_takes_on_the_reserve_at_its_end_as_a_plan_does():
    """The drill burns the one load aboard, and the reserve is one more, at 500 credits."""
    chart = {"systems": [star("a", 0), star("b", 1, colonized=True)]}
    request = {"map": chart, "origin": {"system": "a"}, "reserveFuel": 1}
    (reached,) = call("findReach", "spikeDrill", **request)["systems"]
    (route,) = call("planRoute", "spikeDrill", **request, destination={"system": "b"})["routes"]
    assert (reached["costCredits"], reached["minutes"]) == (500, route["minutes"])


def test_a_crew_that_cannot_pay_for_the_safest_rutter_takes_the_next_safest_line():
    # The landing takes fuel for 20, so 110 covers the survey alone. Without that, `quick` has only the atlas.
    systems = [{"id": "a"}, {"id": "b", "colonized": True, "fuelPriceCredits": 20, "regions": [{"id": "world"}]}]
    quick = {"id": "quick", "rank": 1, "rutter": {"source": "survey", "feeCredits": 100}}
    slow = {"id": "slow", "rank": 2, "rutter": {"ageYears": 5}}
    chart = {"systems": systems, "leyLines": [line | {"stops": ["a", "b"], "hopHexes": [2]} for line in (quick, slow)]}
    trip = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "b", "region": "world", "surface": True}}
    trip |= {"navigator": {"skill": 2}, "objective": "safest", "reserveFuel": 0}

    def line_and_cost(credits):
        route = call("planRoute", "aether", **trip, ship={"fuel": 0, "credits": credits})["routes"][0]
        return route["legs"][0]["line"], route["costCredits"]

    assert [line_and_cost(credits) for credits in (120, 110, 20)] == [("quick", 120), ("slow", 20), ("slow", 20)]
