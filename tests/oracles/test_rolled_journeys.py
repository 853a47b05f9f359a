"""The figures of whole journeys, against what many seeded journeys do."""

import math
from collections import Counter

from tests.oracles.aether_attempts import DAMAGING
from tests.oracles.cases import seeded
from tests.oracles.journey_trips import steady_request
from tests.oracles.test_discovered import answer
from tests.support import call


class Tally:
    """Adds up, over many trips, how far rolled journeys fall from what each trip's plan says."""

    def __init__(self):
        self.excess, self.variance = Counter(), Counter()

    def event(self, name, happened, chance):
        self.excess[name] += happened - chance
        self.variance[name] += chance * (1 - chance)

    def amount(self, name, seen, mean):
        self.excess[name] += seen / mean - 1
        self.variance[name] += (seen / mean - 1) ** 2

    def deviations(self, name):
        return self.excess[name] / math.sqrt(self.variance[name] + 1)


def tally_roll(tally, journey, voyage):
    arrived = voyage["status"] == "arrived"
    rows = {mishap["row"] for mishap in voyage["mishaps"]}
    tally.event("arrives", arrived, journey["arrives"])
    tally.event("stranded", voyage["status"] == "displaced", journey["stranded"])
    tally.event("crippled", voyage["status"] == "halted", journey["crippled"])
    tally.event("byDeadline", voyage["deadlineMet"], journey["byDeadline"])
    tally.event("undamaged", arrived and not rows & set(DAMAGING), journey["undamaged"])
    tally.event("wrecked", "energySpike" in rows, journey["wrecked"])
    tally.amount("attempts", voyage["attempts"], journey["attempts"])
    curve = journey["arrivalBy"]
    for quarter in (1, 2, 3):
        point = curve[len(curve) * quarter // 4]
        tally.event(f"curve {quarter}", arrived and voyage["minutes"] <= point["minutes"], point["chance"])
    if arrived:
        tally.amount("mean", voyage["minutes"], journey["minutes"]["mean"])
        for name, share in (("median", 0.5), ("p90", 0.9)):
            tally.event(f"by {name}", voyage["minutes"] <= journey["minutes"][name] * 1.01, share)
            tally.event(f"before {name}", voyage["minutes"] < journey["minutes"][name] * 0.99, share)


def test_rolled_journeys_come_out_as_planned():
    tally, rolled = Tally(), 0
    for rng in seeded("rolled journeys", 16):
        trip = steady_request(rng) | {"navigator": {"skill": rng.randint(0, 1)}, "maxRoutes": 1}
        # The figures count on past a halt for money, and a roll does not.
        trip["ship"].pop("credits", None)
        planned = answer("planRoute", "aether", trip)
        if not isinstance(planned, dict) or not planned["routes"][0]["feasible"]:
            continue
        journey = planned["routes"][0]["journey"]
        if not 1 < journey["attempts"] < 6:
            continue
        trip["deadlineMinutes"] = round(journey["minutes"]["mean"])
        (route,) = call("planRoute", "aether", **trip)["routes"]
        journey, trip["legs"] = route["journey"], route["legs"]
        for _ in range(12):
            tally_roll(tally, journey, call("resolveCrossing", "aether", **trip, seed=str(rng.random())))
            rolled += 1
    assert rolled > 80
    for name in tally.excess:
        # Many journeys take the very time of a quantile, so the share by it may be higher, and before it lower.
        if not name.startswith("by "):
            assert tally.deviations(name) < 4, name
        if not name.startswith("before "):
            assert tally.deviations(name) > -4, name
