"""The stated odds, against what many seeded crossings do."""

import math
from collections import Counter

import pytest

from tests.oracles import aether_rules, trips, void_gate_rules
from tests.oracles.cases import Reached, seeded, showing
from tests.support import call

RUNS = 200


def assert_frequency(hits, chance):
    """Fails a fair count less than once in 10^8, by the Chernoff bound, and any count of what cannot happen."""
    surprise = 0
    for seen, due in ((hits, RUNS * chance), (RUNS - hits, RUNS * (1 - chance))):
        if seen:
            surprise += seen * math.log(seen / due) if due > 0 else math.inf
    assert surprise < 20, f"{hits} in {RUNS}, at a chance of {chance}"


def first_throw(crossing, check):
    """How a check first went, or None if the voyage ended before it."""
    leg = int(check["rollId"].split(".")[1])
    rows = [mishap["row"] for mishap in crossing.get("mishaps", []) if mishap["leg"] == leg]
    made = [each["outcome"] for each in crossing["checks"] if each["rollId"] == check["rollId"]]
    return next(iter(rows + made), None)


def assert_runs_fit(route, crossings, times, deadline):
    arrived = [crossing for crossing in crossings if crossing["status"] == "arrived"]
    minutes = [crossing["minutes"] for crossing in arrived]
    assert set(minutes) <= set(times)
    assert {crossing["costCredits"] for crossing in arrived} <= {route["costCredits"]}
    assert_frequency(len(arrived), route["odds"]["arrival"]["value"])
    assert_frequency(sum(not crossing["damage"] for crossing in arrived), route["odds"]["safeArrival"]["value"])
    assert_frequency(sum(spent <= deadline for spent in minutes), route["odds"]["byDeadline"]["value"])
    for point in route["arrivalBy"]:
        assert_frequency(sum(spent <= point["minutes"] for spent in minutes), point["chance"])
    for check in route["checks"]:
        throws = Counter(first_throw(crossing, check) for crossing in crossings)
        if check["dice"] and None not in throws:
            for each in check["outcomes"]:
                assert_frequency(throws[each["outcome"]], each["chance"]["value"])


@pytest.mark.parametrize(
    ("ruleset", "rules", "generate"),
    [("aether", aether_rules, trips.aether_trip), ("voidGate", void_gate_rules, trips.void_gate_trip)],
    ids=["aether", "voidGate"],
)
def test_crossings_come_out_as_often_as_planned(ruleset, rules, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} frequencies", 8):
        trip = generate(rng)
        while not (rules.bill(trip).feasible and rules.checks(trip) and len(trip["legs"]) > 2):
            trip = generate(rng)
        # Enough systems that every damage result has one to show on.
        trip["ship"]["systems"] = trip["ship"].get("systems", []) + [{"name": f"Part {number}"} for number in range(5)]
        times = rules.arrival_times(trip)
        deadline = rng.choice(sorted(times))
        with showing(trip):
            (route,) = call("planRoute", ruleset, **trip, deadlineMinutes=deadline)["routes"]
            crossings = [call("resolveCrossing", ruleset, **trip, seed=str(rng.random())) for _ in range(RUNS)]
            assert_runs_fit(route, crossings, times, deadline)
        reached.note(damaged=any(each["damage"] and each["status"] == "arrived" for each in crossings))
        reached.update({mishap["row"] for each in crossings for mishap in each.get("mishaps", [])})
    reached.check(*(aether_rules.ROW_TOPS if ruleset == "aether" else []), at_least=1)
