"""The notice `betterRoute`, for crews that are short of fuel or money, against brute force."""

import contextlib

import pytest

from tests.oracles import brute_force, maps, spike_drill_trips
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.planners import every_route
from tests.oracles.test_objectives import check_better_route
from tests.support import call

ENDS = {"origin": {"system": "s0"}, "destination": {"system": "s1"}, "includeHidden": True}


def aether_trip(rng):
    """The landing takes fuel that the ship has not got."""
    trip = ENDS | {"map": maps.aether_map(rng, 4, 3), "navigator": {"skill": 2}, "ship": {"fuel": 0}}
    region = next(system for system in trip["map"]["systems"] if system["id"] == "s1")["regions"][0]
    return trip | {"destination": {"system": "s1", "region": region["id"], "surface": True}}


def drill_trip(rng):
    chart = spike_drill_trips.sector(rng, 4, 2, 3)
    chart |= spike_drill_trips.courses(rng, chart, [100, 500])
    ship = {"driveRating": 2, "fuelCapacity": 2, "fuel": rng.randint(0, 1)} | some(rng, 0.5, fuelScoops=[True])
    return ENDS | {"map": chart, "ship": ship, "navigator": {"skill": 2}, "allowUncharted": True}


def void_gate_trip(rng):
    """A drive shortens each gate, so a chain of them may be quicker than one, and dearer."""
    pairs = [["s0", "s1"], ["s0", "s2"], ["s2", "s1"], ["s0", "s3"], ["s3", "s1"]]
    gates = [{"between": pair, "time": rng.randint(4, 8), "unit": "weeks"} for pair in pairs]
    gates[0]["time"] += 3
    return ENDS | {"map": {"systems": [{"id": f"s{n}"} for n in range(4)], "gates": gates}, "ship": {"driveRating": 5}}


@pytest.mark.parametrize(
    ("ruleset", "generate"), [("aether", aether_trip), ("spikeDrill", drill_trip), ("voidGate", void_gate_trip)]
)
def test_a_crew_is_told_of_each_far_quicker_route(ruleset, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} better routes", 30):
        trip = generate(rng) | {"objective": rng.choice(maps.OBJECTIVES)}
        with showing(trip), contextlib.suppress(brute_force.TooManyRoutes):
            if routes := every_route(ruleset, trip):
                trip["ship"]["credits"] = min(variant.bill.credits for variants in routes for variant in variants)
                trip["ship"]["credits"] += rng.choice([0, 0, 100])
                reached[check_better_route(trip, routes, call("planRoute", ruleset, **trip)["routes"][0])] += 1
    reached.check(True, False, at_least=1)
