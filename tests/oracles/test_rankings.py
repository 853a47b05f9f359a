"""Rankings by whole figures. They weigh a bounded pool, so they are held to their own figures and to their rivals."""

import contextlib
import itertools

import pytest

from tests.oracles import brute_force, journey_trips
from tests.oracles.aether_rules import arrival_times
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.maps import OBJECTIVES
from tests.oracles.planners import ESSENCES, every_route, sensible, top_tier
from tests.support import DAY, call

TRIPS = [
    ("aether", journey_trips.request),
    ("aether", journey_trips.request_with_a_choice),
    ("spikeDrill", journey_trips.drill_request),
]
MOST_ROUTES = 20


def time_for_each_arrival(mean, arrives):
    """A lost ship counts as 90 days."""
    return (mean + 90 * DAY * (1 - arrives)) / arrives


def merit(route, objective):
    """By the figures shown. Less is better."""
    journey, cost = route["journey"], route["costCredits"]
    mean, arrives, undamaged = journey["minutes"]["mean"], journey["arrives"], journey["undamaged"]
    best = time_for_each_arrival(mean, arrives)
    return {
        "best": (best,),
        "fastest": (mean,),
        "cheapest": (cost, mean),
        "safest": (-undamaged,),
        "onTime": (-(journey["byDeadline"] or 0), best),
    }[objective]


def restated(ruleset, route, routes):
    """The brute-force route that has the legs of a planned one."""
    essence = ESSENCES[ruleset]
    legs = list(map(essence, route["legs"]))
    found = [variant for variants in routes for variant in variants if list(map(essence, variant.legs)) == legs]
    assert found, "No route has these legs."
    return found[0]


def check_rankings(ruleset, trip, routes, reached):
    def planned(**changes):
        return call("planRoute", ruleset, **trip | changes)["routes"]

    def standing(route, objective):
        tier = brute_force.tier(trip | {"objective": objective}, restated(ruleset, route, routes))
        return tier, merit(route, objective)

    lists = {objective: planned(objective=objective) for objective in OBJECTIVES}
    for objective, own in lists.items():
        standings = [standing(route, objective) for route in own]
        assert standings == sorted(standings), objective
        top = brute_force.tier(trip | {"objective": objective}, top_tier(trip | {"objective": objective}, routes)[0])
        assert standings[0][0] == top, objective
        for other in lists.values():
            assert standings[0] <= standing(other[0], objective), objective
        one_attempt = planned(objective=objective, carryOn=False, maxRoutes=1)[0]
        rival = planned(objective=objective, legs=one_attempt["legs"], maxRoutes=1)[0]
        assert standings[0] <= standing(rival, objective), objective
        reached.note(journey_changes_the_route=one_attempt["legs"] != own[0]["legs"], several_routes=len(own) > 1)
    compared = planned(compare=True)
    wins = [objective for route in compared for objective in route["wins"]]
    assert sorted(wins) == sorted(OBJECTIVES) * compared[0]["feasible"]
    assert compared[0]["legs"] == lists["best"][0]["legs"]
    for winner, other in itertools.permutations(compared, 2):
        for objective in winner["wins"]:
            assert (standing(winner, "best")[0], merit(winner, objective)) <= (
                standing(other, "best")[0],
                merit(other, objective),
            )
    reached.note(several_winners=len(compared[0]["wins"]) < len(OBJECTIVES))


def with_few_routes(name, count, ruleset, generate):
    for rng in seeded(f"{name}/{generate.__name__}", count):
        trip = {field: value for field, value in generate(rng).items() if field != "objective"} | {"maxRoutes": 3}
        with contextlib.suppress(brute_force.TooManyRoutes):
            routes = every_route(ruleset, trip)
            if 1 < len(routes) <= MOST_ROUTES:
                yield rng, trip, routes


def test_no_journey_beats_an_earlier_one():
    reached = Reached()
    for ruleset, generate in TRIPS:
        for _, trip, routes in with_few_routes("rankings", 2, ruleset, generate):
            with showing(trip):
                check_rankings(ruleset, trip, routes, reached)
    reached.check(at_least=1)


def chance_in_time(trip, route):
    times = arrival_times(trip | {"legs": route.legs})
    return sum(chance for minutes, chance in times.items() if minutes <= trip["deadlineMinutes"])


def check_on_time(rng, trip, reached):
    routes, weighed = [], []
    for trim in (False, True):
        plain = trip | {"trim": trim}
        own = every_route("aether", plain)
        weighed += [*sensible(plain, own), brute_force.ranked(plain, own)[0][0]]
        routes += own
    weighed = top_tier(trip, [weighed])
    deadline = int(rng.choice(weighed).minutes * rng.choice([1, 1, 1.2, 2])) + rng.choice([0, 200])
    trip |= {"objective": "onTime", "deadlineMinutes": deadline}
    first, *others = call("planRoute", "aether", **trip)["routes"]
    chosen = restated("aether", first, routes)
    assert chosen in top_tier(trip, routes)
    if trip["carryOn"]:
        best = call("planRoute", "aether", **trip | {"objective": "best"})["routes"][0]
        for other in [best, *others]:
            if restated("aether", other, routes) in top_tier(trip, routes):
                assert merit(first, "onTime") <= merit(other, "onTime")
    else:
        assert first["odds"]["byDeadline"]["value"] == pytest.approx(chance_in_time(trip, chosen))
        assert chance_in_time(trip, chosen) >= max(chance_in_time(trip, route) for route in weighed)
    trims = any(leg.get("trim") for leg in chosen.legs)
    reached.note(
        trims_unasked=trims and not trip.get("trim"),
        drops_trim=trip.get("trim") and not trims,
        carries_on=trip["carryOn"],
    )


def test_on_time_has_the_best_chance_of_the_routes_that_it_weighs():
    reached = Reached()
    for rng, trip, _ in with_few_routes("on time", 25, "aether", journey_trips.steady_request):
        trip["carryOn"] = rng.random() < 0.25
        with showing(trip):
            check_on_time(rng, trip, reached)
    reached.check(at_least=1)
