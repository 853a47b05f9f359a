"""Jump space's odds, fuel plans and journeys on random maps, against the rules restated."""

import math
import random

import networkx
import numpy
import pytest
from icepool import Die

from leygate.refusals import Refusal
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.figures import assert_chance
from tests.oracles.jump_space_rules import JUMP_MINUTES, Rules, Spot, mean
from tests.support import call


def random_trip(rng, tons, grain, worlds=12, side=5):
    systems = []
    for col, row in rng.sample([(col, row) for col in range(-1, side - 1) for row in range(side)], worlds):
        world = {"id": f"w{col}.{row}", "hex": {"col": col, "row": row}, "starport": rng.choice("AABBCCDEX")}
        world |= {"size": rng.randint(0, 10), "water": rng.random() < 0.3, "gasGiant": rng.random() < 0.3}
        systems.append(world | rng.choice([{}, {"fuelPriceCredits": rng.choice([50, 200, 900])}]))
    rating = rng.randint(1, 2)
    capacity = rating * tons // 10 + grain * rng.randint(0, 4)
    ship = {"tons": tons, "jumpRating": rating, "thrust": rng.randint(1, 3), "fuelCapacity": capacity}
    ship |= {"fuel": grain * rng.randint(0, capacity // grain), "unrefined": rng.random() < 0.2}
    ship |= {"fuelScoops": rng.random() < 0.4, "processorTons": rng.choice([0, 1, 3]), "driveHits": 0}
    first, *_, last = sorted(systems, key=lambda world: world["hex"]["col"] + world["hex"]["row"])
    return {
        "map": {"hexLayout": rng.choice(["oddQ", "evenQ"]), "systems": systems},
        "ship": ship,
        "navigator": {"skill": rng.randint(0, 3), "attribute": rng.randint(0, 1)},
        "houseRules": {"jumpRoll": rng.choice(["whenRisky", "always"])},
        "origin": {"system": first["id"], "inPort": rng.random() < 0.5},
        "destination": {"system": last["id"], "inPort": rng.random() < 0.5},
        "allowUnrefined": rng.random() < 0.3,
        "reserveFuel": 0,
    }


def feasible_route(trip):
    try:
        route = call("planRoute", "jumpSpace", **trip)["routes"][0]
    except Refusal as refusal:
        if refusal.code != "noRoute":
            raise
        return None
    return route if route["feasible"] else None


def assert_least(trip, weight, grain):
    """The first route is flyable, of the best tier, and has the least weight of that tier. True if there is one."""
    rules, route = Rules(trip), feasible_route(trip)
    least = rules.least(weight, grain, trip["allowUnrefined"])
    last_resort = least is None
    if last_resort:
        least = rules.least(weight, grain, True)
    assert (route is None) == (least is None)
    if route is None:
        return False
    steps = list(rules.follow(rules.start(), route["legs"]))
    assert rules.is_goal(steps[-1][1].to)
    assert last_resort or trip["allowUnrefined"] or not any(at.unrefined for at, step in steps if step.kind == "jump")
    assert route["costCredits"] == sum(step.credits for _, step in steps)
    assert {"credits": route["costCredits"], "minutes": route["minutes"]["mean"]}[weight] == pytest.approx(
        least, rel=1e-6
    )
    return True


@pytest.mark.parametrize(
    ("objective", "weight", "hulls", "grain"),
    # Small hulls, so that the oracle can try every number of tons; and large ones, which take a while to skim for.
    [("cheapest", "credits", [10, 20, 30], 1), ("fastest", "minutes", [200, 400], 20)],
)
def test_no_fuel_plan_beats_the_first_route(objective, weight, hulls, grain):
    compared = 0
    for rng in seeded(f"jump {objective}", 40):
        with showing(trip := random_trip(rng, rng.choice(hulls), grain) | {"objective": objective}):
            compared += assert_least(trip, weight, grain)
    assert compared > 12


@pytest.mark.parametrize(("objective", "weight"), [("cheapest", "credits"), ("fastest", "minutes")])
def test_nor_does_any_way_through_empty_hexes(objective, weight):
    reached = Reached()
    for rng in seeded(f"rifts {objective}", 40):
        trip = random_trip(rng, 200, 20, worlds=7, side=6) | {"objective": objective}
        trip["allowEmptyHexes"] = rng.random() < 0.6
        others = [world["id"] for world in trip["map"]["systems"] if world["id"] != trip["destination"]["system"]]
        trip["avoid"] = rng.sample(others, rng.choice([0, 0, 3, 6]))
        lost = {"col": rng.randint(-3, 6), "row": rng.randint(-2, 7)}
        if rng.random() < 0.6 and all(world["hex"] != lost for world in trip["map"]["systems"]):
            trip["origin"], trip["ship"]["fuel"] = {"hex": lost}, trip["ship"]["fuelCapacity"]
        with showing(trip):
            if assert_least(trip, weight, 20):
                stops = any(leg["destination"]["hex"] for leg in feasible_route(trip)["legs"] if leg["kind"] == "jump")
                reached.note(by_the_flag=stops and trip["allowEmptyHexes"], lost=stops and not trip["allowEmptyHexes"])
    reached.check(at_least=1)


def test_a_routes_odds_and_times_are_those_of_its_dice():
    compared = 0
    for rng in seeded("jump odds", 30):
        trip = random_trip(rng, 400, 20, worlds=8, side=4) | {"deadlineMinutes": 32_000}
        trip["ship"]["driveHits"] = rng.choice([0, 0, 0, 1, 1, 2])
        rules, route = Rules(trip), feasible_route(trip)
        if route is None:
            continue
        compared += 1
        steps = list(rules.follow(rules.start(), route["legs"]))
        results = [rules.results(spot) for spot, step in steps if step.kind == "jump"]
        arrival = math.prod(1 - misjump for _, _, misjump in results)
        assert_chance(route["odds"]["arrival"], arrival)
        assert_chance(route["odds"]["safeArrival"], math.prod(accurate for accurate, _, _ in results))
        minutes = sum((rules.arriving_minutes(spot, step) for spot, step in steps), Die([0]))
        assert (route["minutes"]["min"], route["minutes"]["max"]) == (minutes.min_outcome(), minutes.max_outcome())
        assert route["minutes"]["mean"] == pytest.approx(float(minutes.mean()), rel=1e-6)
        assert route["minutes"]["median"] == pytest.approx(minutes.median_low(), rel=0.01)
        in_time = float(arrival * minutes.probability("<=", 32_000))
        # The rarer times of a rolled jump are rounded, and chances are promised to a point.
        assert route["odds"]["byDeadline"]["value"] == pytest.approx(in_time, abs=0.01)
    assert compared > 12


def quickest_steps(rules):
    """For every spot that has a way on without unrefined fuel, the first step of the quickest."""
    cells = [(col, row) for col in range(-5, 10) for row in range(-4, 11)]
    places = [rules.stars.get(cell, cell) for cell in cells]
    starts = [Spot(at, False, fuel, False) for at in places for fuel in range(0, rules.ship["fuelCapacity"] + 1, 20)]
    graph = rules.graph(20, False, [rules.start(), *starts])
    for *_, edge in graph.edges(data=True):
        # Money settles ties, as in the service.
        edge["weight"] = edge["minutes"] + edge["credits"] / 1e6
    left = networkx.multi_source_dijkstra_path_length(graph.reverse(copy=False), set(filter(rules.is_goal, graph)))
    steps = {}
    for spot in filter(left.get, left):
        edges = [edge for _, to, edge in graph.edges(spot, data=True) if to in left]
        steps[spot] = min(edges, key=lambda edge: edge["weight"] + left[edge["step"].to])["step"]
    return steps


def solve_journey(trip, first_legs):
    """The chance of arriving, and the mean time of those that do, from the chain of all attempts.

    The first attempt is the service's. After a misjump the crew takes the quickest way, which is the oracle's own.
    """
    rules = Rules(trip)
    steps = quickest_steps(rules)

    def attempt(spot):
        while spot in steps:
            yield spot, steps[spot]
            spot = steps[spot].to

    spots, numbers, moves, finishes = [None], {}, [], []
    for number, spot in enumerate(spots):
        chance, minutes = float(spot is None or spot in steps or rules.is_goal(spot)), 0
        for before, step in attempt(spot) if spot else rules.follow(rules.start(), first_legs):
            misjump = float(rules.results(before)[2]) if step.kind == "jump" else 0
            for landing, share in rules.misjumps(before, step) if misjump else ():
                if landing in steps or rules.is_goal(landing):
                    if numbers.setdefault(landing, len(spots)) == len(spots):
                        spots.append(landing)
                    moves.append((number, numbers[landing], chance * misjump * share, minutes + mean(JUMP_MINUTES)))
            chance, minutes = chance * (1 - misjump), minutes + mean(rules.arriving_minutes(before, step))
        finishes.append((chance, chance * minutes))
    onward, timed = numpy.zeros((2, len(spots), len(spots)))
    for start, end, chance, minutes in moves:
        onward[start, end] += chance
        timed[start, end] += chance * float(minutes)
    stay, (at_once, minutes_at_once) = numpy.eye(len(spots)) - onward, numpy.array(finishes).T
    arrives = numpy.linalg.solve(stay, at_once)
    return arrives[0], numpy.linalg.solve(stay, minutes_at_once + timed @ arrives)[0] / arrives[0]


@pytest.mark.parametrize(("seed", "spare_parsecs"), [(1, 0), (2, 1), (3, 2), (4, 2)])
def test_a_journey_with_misjumps_is_its_markov_chain(seed, spare_parsecs):
    trip = random_trip(random.Random(seed), 200, 20, worlds=20, side=6)
    tank = 20 * (2 + spare_parsecs)
    trip["ship"] |= {"jumpRating": 2, "fuelCapacity": tank, "fuel": tank, "fuelScoops": True, "processorTons": 1}
    trip |= {"navigator": {"skill": 0, "attribute": 0}, "houseRules": {"jumpRoll": "always"}}
    route = feasible_route(trip | {"carryOn": True})
    arrives, minutes = solve_journey(trip, route["legs"])
    # Or else the test could not tell a journey from its first attempt.
    assert arrives > route["odds"]["arrival"]["value"] + 0.005
    assert route["journey"]["arrives"] == pytest.approx(arrives, abs=0.001)
    assert route["journey"]["stranded"] == pytest.approx(1 - arrives, abs=0.001)
    assert route["journey"]["minutes"]["mean"] == pytest.approx(minutes, rel=0.001)
