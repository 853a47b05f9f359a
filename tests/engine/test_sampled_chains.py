"""On a large map a journey's chain follows only a sample of the rare mishaps. Its figures must hardly show that."""

import random
from itertools import combinations

import pytest

from benchmarks import jumps
from leygate.engine import tuning
from tests.support import call

SECTOR = jumps.sector(random.Random("samples"))
PORTS = [{"system": world["id"], "inPort": True} for world in SECTOR["systems"] if world["starport"] == "A"]
ROLLED = {"map": SECTOR, "houseRules": {"jumpRoll": "always"}, "carryOn": True}


def sampled_and_finer(trip, monkeypatch, **finer):
    route = call("planRoute", "jumpSpace", **trip)["routes"][0]
    for name, value in finer.items():
        monkeypatch.setattr(tuning, name, value)
    return route, call("planRoute", "jumpSpace", **trip, legs=route["legs"])["routes"][0]["journey"]


def test_a_mean_cost_that_comes_from_rare_misjumps_is_that_of_the_whole_chain(monkeypatch):
    origin = SECTOR["systems"][200]
    near = next(world for world in SECTOR["systems"] if jumps.parsecs(origin, world) == 2)
    trip = ROLLED | {"origin": {"system": origin["id"]}, "destination": {"system": near["id"]}, "reserveFuel": 0}
    trip |= {"ship": {"jumpRating": 3, "tons": 800}, "navigator": {"skill": 2, "attribute": 1}}
    route, whole = sampled_and_finer(trip, monkeypatch, SMALL_CHAIN=10**6, MANY_LANDINGS=10**6)
    assert (route["costCredits"], route["odds"]["arrival"]["value"] > 0.995) == (0, True)
    assert route["journey"]["meanCostCredits"] == pytest.approx(whole["meanCostCredits"], rel=0.03)


def test_a_journey_is_answered_whose_short_jumps_and_large_tank_lead_back_from_almost_anywhere():
    origin, near = next(
        (first, second)
        for first, second in combinations(SECTOR["systems"][200:240], 2)
        if jumps.parsecs(first, second) == 1
    )
    trip = ROLLED | {"origin": {"system": origin["id"]}, "destination": {"system": near["id"]}}
    route = call("planRoute", "jumpSpace", **trip, ship={"jumpRating": 1, "fuelCapacity": 400})["routes"][0]
    misjumps = 1 - route["odds"]["arrival"]["value"]
    assert 0 < route["journey"]["stranded"] < misjumps


def test_a_long_run_on_a_tight_purse_is_answered_and_more_samples_agree(monkeypatch):
    calls = [{"place": port} for port in PORTS[10:14]]
    trip = ROLLED | {"origin": PORTS[9], "calls": calls, "ship": {"jumpRating": 2, "credits": 60_000}}
    route, finer = sampled_and_finer(trip, monkeypatch, LEEWAY=0.001, MOST_GROUPS=4000, FIRST_GROUP=0.0003)
    journey = route["journey"]
    assert journey["attempts"] > 1.1
    assert journey["arrives"] == pytest.approx(finer["arrives"], abs=0.005)
    assert journey["minutes"]["mean"] == pytest.approx(finer["minutes"]["mean"], rel=0.005)
    assert journey["meanCostCredits"] == pytest.approx(finer["meanCostCredits"], rel=0.02)
