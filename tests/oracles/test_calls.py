"""Runs with ports of call: the route and its fuel against brute force, and the figures against a chain."""

import contextlib
import itertools

import pytest

from tests.oracles import (
    aether_rules,
    brute_force,
    fuel,
    journey_trips,
    maps,
    spike_drill_rules,
    spike_drill_trips,
    test_jump_space,
    visible,
    void_gate_rules,
)
from tests.oracles.aether_attempts import AetherAttempts
from tests.oracles.bills import assert_bill
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.figures import assert_chance, assert_figures
from tests.oracles.journey_figures import assert_calls, assert_journey, is_end
from tests.oracles.journeys import Journey, Undecided
from tests.oracles.planners import ESSENCES, every_route
from tests.oracles.promises import Promises
from tests.oracles.spike_drill_attempts import SpikeDrillAttempts
from tests.oracles.test_discovered import answer
from tests.oracles.test_journeys import rolled_journey, stated
from tests.oracles.test_objectives import split_by_purse
from tests.support import DAY, call, codes


def as_a_run(rng, trip, count, place):
    """The trip with so many calls in place of its stops, and perhaps of its destination."""
    trip = {field: value for field, value in trip.items() if field not in ("via", "avoid")} | {"maxRoutes": 1}
    systems = list(visible.systems(trip).values())
    trip["calls"] = [
        {"place": place(rng, trip, rng.choice(systems))} | some(rng, 0.6, stayMinutes=[45, 3 * DAY])
        for _ in range(count)
    ]
    if rng.random() < 0.4:
        del trip["destination"]
    return trip


def aether_place(rng, trip, system):
    place = maps.place_in(rng, trip, system)
    return place | some(rng, 0.6, surface=[True]) if "region" in place else place


def aether_run(rng, count):
    trip = maps.aether_request(rng)
    trip["ship"] = {
        field: own for field, own in trip["ship"].items() if field not in ("navCrew", "systems", "chargeMinutes")
    }
    trip["ship"] |= some(rng, 0.4, fuel=[0, 1])
    return as_a_run(rng, trip, count, aether_place)


def drill_run(rng, count):
    trip = spike_drill_trips.request(rng)
    trip["ship"] |= some(rng, 0.3, fuel=[0])
    return as_a_run(rng, trip, count, lambda rng, _, system: spike_drill_trips.place_in(rng, system["id"]))


def void_gate_run(rng, count):
    return as_a_run(rng, maps.void_gate_request(rng), count, maps.place_in)


def jump_run(rng, count):
    trip = test_jump_space.random_trip(rng, 100, 10, worlds=8, side=3) | some(rng, 0.5, objective=["cheapest"])
    # The best order is exact only where fuel does not bind, and a tank that must be refined does.
    trip["ship"]["unrefined"] = False
    return as_a_run(rng, trip, count, lambda rng, _, system: {"system": system["id"], "inPort": rng.random() < 0.5})


RUNS = {"aether": aether_run, "spikeDrill": drill_run, "voidGate": void_gate_run, "jumpSpace": jump_run}
RULES = {"aether": aether_rules, "spikeDrill": spike_drill_rules, "voidGate": void_gate_rules}


def loosely(trip, leg):
    """An Aether leg less what only a tie decides: which rutter gives its odds, and how much free fuel it takes."""
    is_free = leg["kind"] == "refuel" and not fuel.price(trip, leg, 50)
    return leg | {"rutter": None} | ({"units": None} if is_free else {})


def check_run(rng, ruleset, trip, reached, promises):
    routes = every_route(ruleset, trip)
    if not routes:
        assert not isinstance(answer("planRoute", ruleset, trip), dict)
        return
    split_by_purse(rng, trip, routes)
    (route,) = call("planRoute", ruleset, **trip)["routes"]

    def essence(leg):
        return ESSENCES[ruleset](loosely(trip, leg) if ruleset == "aether" else leg), leg.get("call")

    (due,) = promises.check(essence, trip, routes, [route])
    if due is None:
        return
    flown = trip | {"legs": due.legs}
    assert_bill(route, RULES[ruleset].bill(flown))
    arrival, safe = spike_drill_rules.odds(flown) if ruleset == "spikeDrill" else RULES[ruleset].arrival(flown)
    assert_chance(route["odds"]["arrival"], arrival)
    assert_chance(route["odds"]["safeArrival"], safe)
    if ruleset != "spikeDrill" and len(due.legs) < 5:
        assert_figures(route, RULES[ruleset], flown)
    if ruleset != "voidGate":
        at_a_call = [leg["kind"] for before, leg in itertools.pairwise(due.legs) if "call" in before]
        reached.note(buys_at_a_call="refuel" in at_a_call, short_of_fuel=due.bill.missing_fuel)
    reached.note(ends_at_a_call="destination" not in trip, passes_a_star_again=len(set(due.systems)) < len(due.systems))


@pytest.mark.parametrize("ruleset", RULES)
def test_a_run_and_its_fuel_match_brute_force(ruleset):
    reached, promises = Reached(), Promises()
    for rng in seeded(f"{ruleset} runs", 30):
        trip = RUNS[ruleset](rng, rng.choice([1, 2, 2]))
        with showing(trip), contextlib.suppress(brute_force.TooManyRoutes):
            check_run(rng, ruleset, trip, reached, promises)
    promises.hold()
    reached.check(at_least=1)


def with_deadlines(rng, ruleset, trip):
    """The first route once each call has a deadline near its usual time. None if there is none that can be flown."""
    planned = answer("planRoute", ruleset, trip)
    if not isinstance(planned, dict) or not planned["routes"][0]["feasible"]:
        return None
    for each, figures in zip(trip["calls"], planned["routes"][0]["calls"], strict=True):
        each |= some(rng, 0.8, deadlineMinutes=[figures["minutes"]["median"], figures["minutes"]["p90"] - 1])
    return call("planRoute", ruleset, **trip)["routes"][0]


@pytest.mark.parametrize("kind", [AetherAttempts, SpikeDrillAttempts], ids=lambda kind: kind.ruleset)
def test_the_figures_of_each_call_match_a_chain(kind):
    reached = Reached()
    for rng in seeded(f"{kind.ruleset} calls", 14):
        trip = RUNS[kind.ruleset](rng, rng.randint(1, 3)) | {"carryOn": rng.random() < 0.5}
        if kind is AetherAttempts:
            trip |= {"navigator": {"skill": rng.randint(1, 3)}, "houseRules": {}}
            trip["ship"] |= {"fuel": 10, "fuelCapacity": 10, "systems": rng.choice(journey_trips.SAILS)}
        with showing(trip), contextlib.suppress(Undecided):
            if not (route := with_deadlines(rng, kind.ruleset, trip)):
                continue
            journey = Journey(kind(trip), list(map(stated, route["legs"])))
            chain = journey.chain()
            start = chain.number[journey.start]
            assert route["odds"]["arrival"]["value"] == pytest.approx(chain.visits(is_end("arrived"))[start])
            if trip["carryOn"]:
                journey = rolled_journey(kind(trip), route)
                assert_journey(route, journey)
            assert_calls(route, journey)
            reached.update([("carries on", trip["carryOn"])])
            if kind is AetherAttempts:
                reached.note(halts_at_a_call=chain.visits(is_end("crippled"))[start])
    reached.check(("carries on", True), ("carries on", False), at_least=1)


def until_each_call(route):
    """By the call's index, the legs that get the ship there."""
    legs = list(map(stated, route["legs"]))
    return {leg["call"]: legs[: number + (leg["kind"] != "wait")] for number, leg in enumerate(legs) if "call" in leg}


def test_the_figures_of_each_void_gate_call_are_exact():
    checked = 0
    for rng in seeded("void gate calls", 20):
        trip = void_gate_run(rng, 2)
        with showing(trip):
            route = with_deadlines(rng, "voidGate", trip)
            for figures in route["calls"] if route else ():
                times = void_gate_rules.arrival_times(trip | {"legs": until_each_call(route)[figures["index"]]})
                by = dict(zip(sorted(times), itertools.accumulate(map(times.get, sorted(times))), strict=True))
                assert figures["arrives"] == 1
                assert figures["minutes"] == {
                    "median": next(minutes for minutes in by if 2 * by[minutes] >= 1),
                    "mean": pytest.approx(sum(minutes * chance for minutes, chance in times.items()), abs=0.051),
                    "p90": next(minutes for minutes in by if 10 * by[minutes] >= 9),
                }
                if (deadline := trip["calls"][figures["index"]].get("deadlineMinutes")) is not None:
                    in_time = sum(chance for minutes, chance in times.items() if minutes <= deadline)
                    assert figures["byDeadline"] == pytest.approx(in_time, abs=1e-5)
                    checked += 0 < in_time < 1
    assert checked > 2


def smooth_minutes(ruleset, trip, route, figures):
    """Until a call, with no mishap and at mean times."""
    legs = until_each_call(route)[figures["index"]]
    if ruleset == "jumpSpace":
        if route["checks"]:
            raise Undecided
        return figures["minutes"]["mean"]
    if ruleset != "spikeDrill":
        return RULES[ruleset].planning_minutes(trip | {"legs": legs})
    drills = spike_drill_rules.drills(trip | {"legs": legs})
    others = [spike_drill_rules.plain_mean(trip, leg) for leg in legs if leg["kind"] != "drill"]
    return sum(drill.entry + drill.passed for drill in drills) + sum(others)


def merit_of_an_order(ruleset, trip, route):
    missed = 0
    for figures in route["calls"]:
        if (deadline := trip["calls"][figures["index"]].get("deadlineMinutes")) is not None:
            missed += smooth_minutes(ruleset, trip, route, figures) > deadline
    objective = trip.get("objective")
    shunned = "uncharted" in codes(route) and objective != "fastest" and not trip.get("allowUncharted")
    credits = route["costCredits"] if objective == "cheapest" else 0
    return shunned, route["shortfall"] is not None, missed, credits, route["minutes"]["mean"]


def all_orders(ruleset, trip):
    """The merit and the route of each that has one. The order given is the first."""
    found = []
    for calls in itertools.permutations(trip["calls"]):
        given = trip | {"calls": list(calls)}
        if isinstance(planned := answer("planRoute", ruleset, given), dict):
            found.append((merit_of_an_order(ruleset, given, planned["routes"][0]), planned["routes"][0]))
    return found


def stands_against(given, other):
    """The order given wins if it lacks less, or if it lacks the same and its calls are in time more often."""

    def lacking(route):
        return route["shortfall"] is not None, *(route["shortfall"] or {}).values()

    def in_time(route):
        return sum(figures["byDeadline"] or 0 for figures in route["calls"])

    return lacking(given) < lacking(other) or (
        lacking(given) == lacking(other) and in_time(given) > in_time(other) + 0.02
    )


@pytest.mark.parametrize("ruleset", RUNS)
def test_no_order_beats_the_best(ruleset):
    reached = Reached()
    for rng in seeded(f"{ruleset} orders", 3):
        trip = RUNS[ruleset](rng, rng.choice([3] * 9 + [4]))
        with showing(trip), contextlib.suppress(Undecided):
            if rng.random() < 0.6:
                with_deadlines(rng, ruleset, trip)
                rng.shuffle(trip["calls"])
            orders = all_orders(ruleset, trip)
            merits = [merit for merit, _ in orders]
            planned = answer("planRoute", ruleset, trip | {"callOrder": "best"})
            assert isinstance(planned, dict) == bool(merits)
            if merits:
                route = planned["routes"][0]
                assert sorted(figures["index"] for figures in route["calls"]) == list(range(len(trip["calls"])))
                _, best = min(orders, key=lambda order: order[0])
                due = merits[0] if stands_against(orders[0][1], best) else min(merits)
                assert merit_of_an_order(ruleset, trip, route) == pytest.approx(due, rel=1e-4)
                reached.note(beats_the_given=min(merits) < merits[0], deadlines_differ=len({m[2] for m in merits}) > 1)
    reached.check(at_least=1)
