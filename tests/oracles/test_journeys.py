"""The figures of whole journeys, against a chain whose later attempts are those that the service rolls."""

import contextlib
import itertools

import pytest

from benchmarks import bodies
from tests.oracles import brute_force, journey_trips, later_attempts, maps, void_gate_rules
from tests.oracles.aether_attempts import AetherAttempts
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.journey_figures import assert_journey, is_end
from tests.oracles.journeys import Journey, Undecided
from tests.oracles.planners import every_route
from tests.oracles.spike_drill_attempts import SpikeDrillAttempts
from tests.oracles.test_discovered import answer
from tests.oracles.test_rankings import time_for_each_arrival
from tests.support import call

HALF_A_POINT = 0.005
# Policy iteration lists every route from every landing, so it is kept to trips with few.
MOST_ROUTES = 12
SMALL_TRIPS = [
    (AetherAttempts, journey_trips.request),
    (AetherAttempts, journey_trips.request_short_of_stores),
    (AetherAttempts, journey_trips.request_with_a_choice),
    (SpikeDrillAttempts, journey_trips.drill_request),
]


def stated(thing):
    """Without the fields that say nothing."""
    return {name: stated(own) if isinstance(own, dict) else own for name, own in thing.items() if own is not None}


def rolled_journey(attempts, route):
    prices = [figures["costCredits"] for figures in route["legFigures"]]
    legs = [stated(leg) | {"price": price} for leg, price in zip(route["legs"], prices, strict=True)]
    return Journey(attempts, legs, later_attempts.as_rolled(attempts, route["legs"]))


def flyable(name, count, kinds=SMALL_TRIPS, minds_the_purse=True):
    """The generator, the attempts and the first route of each trip that can be flown."""
    for kind, generate in kinds:
        for rng in seeded(f"{name}/{generate.__name__}", count):
            trip = generate(rng)
            if not minds_the_purse:
                trip["ship"].pop("credits", None)
            planned = answer("planRoute", kind.ruleset, trip)
            if isinstance(planned, dict) and planned["routes"][0]["feasible"] and planned["routes"][0]["legs"]:
                yield rng, kind(trip), planned["routes"][0]


def test_journeys_on_small_maps_are_what_gets_rolled():
    reached = Reached()
    for rng, attempts, route in flyable("journeys", 4):
        trip = attempts.trip
        # Arrivals cluster just after the first attempt's time and its multiples, where a coarse grid is furthest out.
        trip["deadlineMinutes"] = int(route["minutes"]["median"] * rng.choice([1, 1.5, 2, 3])) + rng.choice(
            [0, 30, 200]
        )
        with showing(trip), contextlib.suppress(Undecided):
            route = rng.choice(
                [each for each in call("planRoute", attempts.ruleset, **trip)["routes"] if each["feasible"]]
            )
            journey = rolled_journey(attempts, route)
            due = assert_journey(route, journey)
            spots = [spot for spot in journey.options if spot]
            reached.update([attempts.ruleset, *trip])
            reached.note(
                stranded=due["stranded"] > 0.002,
                loses_its_sails=due["crippled"] > due["wrecked"] + 0.01,
                many_attempts=due["attempts"] > 5,
                has_a_stop_to_make=any(spot.via for spot in spots),
                refuels_later=any(leg.get("units") for spot in spots for leg in journey.options[spot][0].legs),
            )
    reached.check("aether", "spikeDrill", "via", "avoid", "trim", "rushed", "allowUncharted", at_least=1)


def test_journeys_on_a_tight_purse_are_what_gets_rolled():
    reached = Reached()
    kinds = [(AetherAttempts, journey_trips.request_with_fees), (SpikeDrillAttempts, journey_trips.drills_for_money)]
    for rng, attempts, rich in flyable("tight purses", 8, kinds, minds_the_purse=False):
        trip = attempts.trip
        trip["ship"]["credits"] = rich["costCredits"] + rng.choice([0, 100, 300])
        with showing(trip), contextlib.suppress(Undecided):
            route = call("planRoute", attempts.ruleset, **trip)["routes"][0]
            due = assert_journey(route, rolled_journey(attempts, route))
            reached.note(
                runs_out=due["stranded"] > rich["journey"]["stranded"] + 0.01,
                spends_more=route["journey"]["meanCostCredits"] > 1.02 * route["costCredits"],
            )
            reached[attempts.ruleset] += 1
    reached.check("aether", "spikeDrill", at_least=2)


def assert_is_rolled(kind, trip):
    with showing(trip):
        route = call("planRoute", kind.ruleset, **trip)["routes"][0]
        journey = rolled_journey(kind(trip), route)
        return assert_journey(route, journey), len(journey.options)


def test_many_thin_branches_that_arrive_together():
    # Three Aether legs split each attempt finely, and the arrivals bunch at steps of 12 hours.
    systems = [{"id": star, "regions": [{"id": "x"}, {"id": "y"}, {"id": "z"}, {"id": "w"}]} for star in "abcd"]
    first = {"id": "l", "rank": 1, "stops": ["c", "b", "a"], "hopHexes": [1, 3], "rutter": {"source": "readings"}}
    chart = {"systems": systems, "leyLines": [first, first | {"id": "m", "stops": ["c", "d"], "hopHexes": [1]}]}
    trip = {"map": chart, "origin": {"system": "a"}, "via": ["b"], "destination": {"system": "d", "region": "x"}}
    trip |= {"navigator": {"skill": 1}, "ship": {}, "trim": True, "carryOn": True, "deadlineMinutes": 12_840}
    assert_is_rolled(AetherAttempts, trip)


def on_a_grid(cols, rows, even):
    trip = bodies.sector("aether", cols, rows, even) | {"ship": {}, "navigator": {"skill": 0}, "carryOn": True}
    del trip["ruleset"]
    for line in trip["map"]["leyLines"]:
        line["hopHexes"] = [1] * (len(line["stops"]) - 1)
    return trip


def test_an_even_grid_of_400_stars():
    # The deadline falls in the thick of the arrivals, which every way across the grid brings in together.
    _, spots = assert_is_rolled(AetherAttempts, on_a_grid(20, 20, even=True) | {"deadlineMinutes": 164_340})
    assert spots > 350


def test_sails_and_spares_across_200_stars():
    for rng in seeded("long voyages", 1):
        trip = on_a_grid(20, 10, even=False) | {"deadlineMinutes": rng.randrange(100_000, 200_000)}
        trip["ship"]["systems"] = [
            {"name": "Sails"},
            *({"name": f"Part {number}"} for number in range(rng.randint(2, 3))),
        ]
        due, spots = assert_is_rolled(AetherAttempts, trip | some(rng, 0.3, trim=[True]))
        assert (due["attempts"] > 2, due["crippled"] > 3 * due["wrecked"], spots > 50) == (True, True, True)


@pytest.mark.parametrize("purse", [{}, {"credits": 1000}])
def test_rutters_for_sale_across_80_stars(purse):
    trip = on_a_grid(10, 8, even=False) | {"ship": purse, "navigator": {"skill": 1}}
    for line in trip["map"]["leyLines"][::3]:
        line |= {"rutter": {"source": "survey", "feeCredits": 200}, "inAtlas": False}
    due, spots = assert_is_rolled(AetherAttempts, trip)
    assert (due["attempts"] > 1.2, spots > 100) == (True, True)


def test_drills_across_300_stars():
    for rng in seeded("long drills", 1):
        hexes = sorted(rng.sample(list(itertools.product(range(30), repeat=2)), 300))
        stars = [{"id": f"s{col}-{row}", "hex": {"col": col, "row": row}} for col, row in hexes]
        trip = {"map": {"systems": [star | some(rng, 0.5, colonized=[True]) for star in stars]}, "carryOn": True}
        trip |= {"origin": {"system": stars[0]["id"]}, "destination": {"system": stars[120]["id"]}}
        systems = [{"name": "Spike drive"}, *({"name": f"Part {number}"} for number in range(rng.randint(3, 7)))]
        trip["ship"] = {"driveRating": 4, "fuelCapacity": 2, "systems": systems} | some(rng, 0.5, fuelScoops=[True])
        trip["deadlineMinutes"] = rng.randrange(40_000, 80_000)
        due, spots = assert_is_rolled(SpikeDrillAttempts, trip)
        assert (due["attempts"] > 1.02, due["wrecked"] > 0.1, spots > 3) == (True, True, True)


def by_the_best_sensible(attempts, route):
    """The journey's figures if each later attempt were the best sensible route, and whether there is ever a choice."""
    journey = Journey(attempts, list(map(stated, route["legs"])), later_attempts.every_sensible(attempts))
    chain = later_attempts.best_choices(journey)
    arrives, mean = (figure[chain.number[journey.start]] for figure in chain.chance_and_mean(is_end("arrived")))
    return mean, arrives, any(len(options) > 1 for options in journey.options.values())


def test_later_attempts_are_nearly_the_best_sensible_ones():
    reached = Reached()
    for _, attempts, route in flyable("later attempts", 8, minds_the_purse=False):
        with showing(attempts.trip), contextlib.suppress(brute_force.TooManyRoutes, Undecided):
            if len(every_route(attempts.ruleset, attempts.trip)) <= MOST_ROUTES:
                mean, arrives, has_a_choice = by_the_best_sensible(attempts, route)
                own = route["journey"]["minutes"]["mean"], route["journey"]["arrives"]
                # A crew that doubles back for fuel arrives late where the other is stranded, which is no loss.
                saves_ships = own[1] > arrives and time_for_each_arrival(*own) < time_for_each_arrival(mean, arrives)
                assert own[0] <= 1.05 * mean + 0.05 or saves_ships
                assert own[1] > arrives - 0.01 or time_for_each_arrival(*own) < time_for_each_arrival(mean, arrives)
                reached.note(has_a_choice=has_a_choice)
                reached[attempts.ruleset] += 1
    reached.check(at_least=1)


def chance_by(arrived, minutes):
    return sum(chance for minute, chance in arrived.items() if minute <= minutes)


def test_a_void_gate_journey_is_its_one_attempt():
    reached = Reached()
    for rng in seeded("void gate journeys", 40):
        trip = maps.void_gate_request(rng) | {"maxRoutes": 1}
        planned = answer("planRoute", "voidGate", trip)
        if not isinstance(planned, dict) or not planned["routes"][0]["legs"]:
            continue
        (alone,) = planned["routes"]
        trip |= {"carryOn": True, "deadlineMinutes": alone["minutes"]["median"]}
        with showing(trip):
            (route,) = call("planRoute", "voidGate", **trip)["routes"]
            assert route["legs"] == alone["legs"]
            legs = [{field: value for field, value in leg.items() if value is not None} for leg in route["legs"]]
            flown, journey = trip | {"legs": legs}, route["journey"]
            times, safe = void_gate_rules.arrival_times(flown), void_gate_rules.arrival(flown)[1]
            assert (journey["attempts"], journey["wrecked"], journey["stranded"]) == (1, 0, 0)
            assert journey["undamaged"] == pytest.approx(safe, abs=0.0005)
            assert journey["byDeadline"] == pytest.approx(chance_by(times, trip["deadlineMinutes"]), abs=HALF_A_POINT)
            assert journey["minutes"]["mean"] == pytest.approx(void_gate_rules.planning_minutes(flown), rel=0.001)
            for name, share in (("median", 0.5), ("p90", 0.9)):
                quantile = journey["minutes"][name]
                assert chance_by(times, quantile * 0.99) - HALF_A_POINT <= share
                assert chance_by(times, quantile * 1.01) + HALF_A_POINT >= share
        reached.note(may_be_damaged=safe < 1, varies=len(times) > 10)
    reached.check()
