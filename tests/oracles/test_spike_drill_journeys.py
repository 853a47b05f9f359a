"""Whole spike drill journeys on tiny maps, against a Markov solver.

The rules leave some ties among stops for fuel open, so each later attempt is the one that the service plans from
there. That it is the right one is checked apart: no sensible route may do better as a first attempt.
"""

import pytest

from tests.oracles import brute_force, spike_drill_journeys, spike_drill_planner, spike_drill_trips, visible
from tests.oracles import spike_drill_rules as rules
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.spike_drill_journeys import attempt, outlook
from tests.oracles.spike_drill_planner import essence
from tests.support import call


def tiny_trip(rng):
    chart = spike_drill_trips.sector(rng, rng.randint(3, 4), *rng.choice([(2, 3), (5, 1)]))
    if rng.random() < 0.3:
        chart |= spike_drill_trips.courses(rng, chart, [0])
    trip = spike_drill_trips.crew(rng, [2, 2, 3]) | {"map": chart, "carryOn": True}
    names = list(visible.systems(trip))
    # The first and the last by hex lie far apart, so that there is a choice of routes.
    at = rules.stars(trip)
    origin, *_, destination = sorted(at, key=at.get)
    trip["origin"] = {"system": origin} | some(rng, 0.2, region=["inner"])
    trip["destination"] = {"system": destination} | some(rng, 0.2, region=["inner"])
    if rng.random() < 0.3:
        trip["ship"] |= {"fuel": 0, "fuelScoops": True}
    trip |= some(rng, 0.25, via=[[rng.choice(names)]])
    return trip | some(rng, 0.15, trim=[True], rushed=[True], objective=["fastest"])


def fuelled_routes(trip):
    found = []
    for variants in spike_drill_planner.routes(trip):
        fuelled = [variant for variant in variants if variant.bill.has_stores]
        if fuelled:
            found.append(fuelled)
    return found


def planned(trip, routes):
    """The service's first route, and the same legs as ours."""
    route = call("planRoute", "spikeDrill", **trip)["routes"][0]
    stated = list(map(essence, route["legs"]))
    for variants in routes:
        for variant in variants:
            if list(map(essence, variant.legs)) == stated:
                return route, variant.legs
    raise AssertionError(f"{stated} cannot be flown from {trip['origin']}")


def legs_from(trip):
    routes = fuelled_routes(trip)
    if not routes:
        return None
    # A crew that is astray goes uncharted sooner than by a charted route on which it would run dry.
    must_go_uncharted = all(variant.uncharted for variants in routes for variant in variants)
    return planned(trip | {"allowUncharted": must_go_uncharted}, routes)[1]


def beats(one, other):
    as_good = one.minutes <= other.minutes and one.arrival >= other.arrival
    return as_good and (one.minutes, one.arrival) != (other.minutes, other.arrival)


def sensible(trip, routes):
    """The variants of each sensible route. Of routes that are equal in time and chance, only the first counts."""
    ranked = brute_force.ranked(trip, routes)
    tier = [variants for variants in ranked if variants[0].uncharted == ranked[0][0].uncharted]
    found = {}
    for variants in tier:
        if not any(beats(other[0], variants[0]) for other in tier):
            found.setdefault((variants[0].minutes, variants[0].arrival), variants)
    return list(found.values())


def time_for_each_arrival(trip, legs, outlooks):
    whole = outlook(attempt(trip, legs), outlooks)
    return whole.mean / whole.arrives


def check_journey(trip, routes, reached):
    route, legs = planned(trip, routes)
    rivals = sensible(trip, routes) if "objective" not in trip else []
    starts = [end.start for end in attempt(trip, legs)]
    for variants in rivals:
        starts += [end.start for variant in variants for end in attempt(trip, variant.legs)]
    outlooks = spike_drill_journeys.solve(trip, starts, legs_from)
    due, stated = outlook(attempt(trip, legs), outlooks), route["journey"]
    assert stated["minutes"]["mean"] == pytest.approx(due.mean, rel=1e-3)
    assert stated["attempts"] == pytest.approx(due.attempts, rel=1e-3)
    assert stated["stranded"] == pytest.approx(1 - due.arrives, abs=1e-3)
    assert stated["wrecked"] == pytest.approx(due.wrecked, abs=1e-3)
    # Every mishap that displaces a ship also damages it.
    assert stated["undamaged"] == pytest.approx(route["odds"]["safeArrival"]["value"], abs=1e-3)
    for variants in rivals:
        rival = max(time_for_each_arrival(trip, variant.legs, outlooks) for variant in variants)
        assert due.mean / due.arrives <= rival * 1.002, variants[0].systems
    reached.update(leg["kind"] for leg in legs)
    reached.note(via="via" in trip)
    reached.note(stranded=due.arrives < 0.98, many_attempts=due.attempts > 1.2, a_choice=len(rivals) > 1)


def test_journeys_match_a_markov_solver():
    reached = Reached()
    for rng in seeded("spike drill journeys", 30):
        trip = tiny_trip(rng)
        try:
            with showing(trip):
                routes = spike_drill_planner.routes(trip)
                if routes and brute_force.ranked(trip, routes)[0][0].bill.has_stores:
                    check_journey(trip, fuelled_routes(trip), reached)
        except brute_force.TooManyRoutes:
            continue
    reached.check("refuel", "scoop")
