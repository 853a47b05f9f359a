"""Seeded trips on small skies, with calls, tags, reserves, written legs, small purses and dry tanks."""

from itertools import pairwise
from random import Random

from tests.support import DAY

RULESETS = ("aether", "jumpSpace", "spikeDrill", "voidGate")
DRIVES = {"aether": "Sails", "jumpSpace": "Jump drive", "spikeDrill": "Spike drive", "voidGate": "Void Drive"}
STARS = "abcdef"


def drawn_trip(ruleset, seed):
    """It always has a route: every star is joined to the next, and only one that has a way round is tagged."""
    rng = Random(f"{ruleset} {seed}")
    chart = _map(ruleset, rng)

    def place():
        system = rng.choice(chart["systems"])
        if system.get("regions") and rng.random() < 0.5:
            return {"system": system["id"], "region": "port"}
        return {"system": system["id"]}

    trip = {"map": chart, "origin": place(), **_crew(ruleset, rng), "carryOn": rng.random() < 0.8}
    trip["objective"] = rng.choice(["best", "best", "fastest", "cheapest", "safest"])
    if rng.random() < 0.5:
        trip["calls"] = [
            {"place": place(), "stayMinutes": rng.choice([0, DAY]), "deadlineMinutes": rng.choice([None, 20 * DAY])}
            for _ in range(rng.randint(1, 3))
        ]
        trip |= {"callOrder": rng.choice(["given", "best"]), "destination": rng.choice([None, trip["origin"]])}
    else:
        trip |= {"destination": place(), "via": rng.sample(STARS, rng.choice([0, 0, 1]))}
    options = {"avoidTags": ["red"], "deadlineMinutes": 25 * DAY, "maxRoutes": 3, "compare": True}
    options["legs"] = [{"kind": "repair", "minutes": 60, "credits": 50}]
    if ruleset != "voidGate":
        options["reserveFuel"] = rng.randint(0, 3)
    return trip | {field: value for field, value in options.items() if rng.random() < 0.3}


def _map(ruleset, rng):
    systems = [{"id": name, "hex": {"col": number % 2, "row": number // 2}} for number, name in enumerate(STARS)]
    systems[2]["tags"] = ["Red"]
    for system in systems:
        if ruleset == "jumpSpace":
            system |= {"starport": rng.choice("ABCX"), "gasGiant": rng.random() < 0.5}
            continue
        system["regions"] = [{"id": "port"}] * rng.randint(0, 1)
        if ruleset != "voidGate":
            system |= {"colonized": rng.random() < 0.5, "fuelPriceCredits": rng.choice([20, 300])}
    runs = ["abdf", "ace", "ef", "cd"]
    if ruleset == "aether":
        rutters = [{"source": "atlas"}, {"source": "survey"}, {"source": "survey", "feeCredits": 200}]
        lines = [
            {"id": run, "stops": list(run), "rank": rng.randint(1, 4), "rutter": rng.choice(rutters)} for run in runs
        ]
        return {"systems": systems, "leyLines": lines}
    if ruleset == "voidGate":
        pairs = [pair for run in runs for pair in pairwise(run)]
        return {
            "systems": systems,
            "gates": [{"between": list(pair), "time": rng.randint(2, 6), "unit": "weeks"} for pair in pairs],
        }
    return {"systems": systems}


def _crew(ruleset, rng):
    ship = {"credits": rng.choice([None, None, 400, 30_000])}
    if rng.random() < 0.6:
        ship["systems"] = [{"name": name} for name in [DRIVES[ruleset], "Hold", "Galley"][: rng.randint(1, 3)]]
    crew = {"ship": ship, "navigator": {"skill": rng.randint(0, 2)}}
    if ruleset == "aether":
        ship["fuel"] = rng.randint(0, 4)
    elif ruleset == "spikeDrill":
        ship |= {"driveRating": 2, "fuelCapacity": 3, "fuel": rng.randint(0, 3), "fuelScoops": rng.random() < 0.3}
    elif ruleset == "jumpSpace":
        ship |= {"jumpRating": 2, "fuelScoops": True, "processorTons": 2}
        crew["houseRules"] = rng.choice([{}, {"jumpRoll": "always"}])
    else:
        ship["driveRating"], crew["navigator"] = rng.randint(1, 3), {"skill": 60}
    return crew
