"""Generated trips with `carryOn`, on maps small enough to list every route from every landing."""

from tests.oracles import maps, spike_drill_rules, spike_drill_trips, visible
from tests.oracles.cases import some

SAILS = [
    [{"name": "Sails"}],
    [{"name": "Galley"}, {"name": "Sails"}, {"name": "Keel"}],
    [{"name": "Sails", "state": "damaged"}, {"name": "Keel"}],
    [
        {"name": "main sail"},
        {"name": "Helm", "essential": True},
        {"name": "Gun", "state": "disabled"},
        {"name": "Keel"},
    ],
    [{"name": "Galley"}, {"name": "Keel"}],
]


def request(rng):
    trip = maps.aether_request(rng) | {"carryOn": True, "maxRoutes": rng.choice([1, 1, 3])}
    trip |= some(rng, 0.6, objective=["best"])
    trip["ship"] |= some(rng, 0.25, credits=[0, 100, 300])
    trip["ship"] |= some(rng, 0.5, systems=SAILS)
    trip["ship"].pop("navCrew", None)
    return trip


def steady_request(rng):
    """A crew that needs few attempts, on whole days, so that few different times are possible."""
    trip = request(rng) | {"navigator": {"skill": rng.randint(1, 3)}, "houseRules": {}}
    trip["ship"].pop("speedReduction", None)
    return trip


def request_with_a_choice(rng):
    """The quicker a line is, the worse its rutter, so that several routes are sensible."""
    trip = {"map": maps.aether_map(rng, rng.randint(4, 6), 4), "includeHidden": True, "carryOn": True, "maxRoutes": 3}
    for line in trip["map"]["leyLines"]:
        rank, source = rng.choice([(1, "none"), (2, "atlas"), (2, "atlas"), (3, "readings"), (4, "survey")])
        line |= {"rank": rank, "rutter": {"source": source}, "stops": line["stops"][:3]}
        line["hopHexes"] = rng.choices([1, 2], k=len(line["stops"]) - 1)
    start, end, other = rng.sample([system["id"] for system in trip["map"]["systems"]], 3)
    trip |= {"origin": {"system": start}, "destination": {"system": end}, "navigator": {"skill": rng.randint(0, 2)}}
    stop = rng.choice([{}, {"avoid": [other]}, {"via": [other]}])
    return trip | {"ship": some(rng, 0.3, systems=SAILS)} | some(rng, 0.3, allowUncharted=[True]) | stop


def request_with_fees(rng):
    """Most rutters are for sale, and some lines cannot be sailed without."""
    trip = request_with_a_choice(rng) | {"allowUncharted": False}
    for line in trip["map"]["leyLines"]:
        if rng.random() < 0.8:
            line["rutter"] = {"source": "survey", "feeCredits": rng.choice([100, 200, 300])}
            line["inAtlas"] = rng.random() < 0.3
    goal = visible.systems(trip)[trip["destination"]["system"]]
    trip["destination"] |= some(rng, 0.5, region=[goal["regions"][0]["id"]])
    return trip


def request_short_of_stores(rng):
    """The last leg is the hardest, and its mishap may leave the ship adrift."""
    trip = request(rng) | {"trim": True, "via": []}
    system = visible.systems(trip)[trip["destination"]["system"]]
    goal, *others = system["regions"]
    for region in others:
        region["zone"] = rng.choice(["adrift", "outer"])
    goal["arrivalArea"] = False
    trip["destination"] = {"system": system["id"], "region": goal["id"], "surface": True}
    trip["ship"] |= {"kickBombs": rng.randint(0, 2), "fuel": rng.choice([0, 1, 1])}
    return trip


def drill_request(rng):
    chart = spike_drill_trips.sector(rng, rng.randint(3, 5), *rng.choice([(2, 3), (5, 1)]))
    if rng.random() < 0.3:
        chart |= spike_drill_trips.courses(rng, chart, [0, 100])
    trip = spike_drill_trips.crew(rng, [2, 2, 3]) | {"map": chart, "carryOn": True, "maxRoutes": 3}
    names = list(visible.systems(trip))
    # The first and the last by hex lie far apart, so that there is a choice of routes.
    at = spike_drill_rules.stars(trip)
    origin, *_, destination = sorted(at, key=at.get)
    trip["origin"] = {"system": origin} | some(rng, 0.2, region=["inner"])
    trip["destination"] = {"system": destination} | some(rng, 0.2, region=["inner"])
    if rng.random() < 0.3:
        trip["ship"] |= {"fuel": 0, "fuelScoops": True}
    trip |= some(rng, 0.25, via=[[rng.choice(names)]])
    return trip | some(rng, 0.15, trim=[True], rushed=[True], objective=["fastest"])


def drills_for_money(rng):
    """Every load of fuel must be bought, and the navigator is often thrown off course."""
    trip = drill_request(rng) | {"navigator": {"skill": 0}}
    for system in trip["map"]["systems"]:
        system |= {"sellsFuel": True, "fuelPriceCredits": rng.choice([100, 200, 500])}
    trip["ship"] |= {"fuel": 0, "fuelScoops": False, "systems": [{"name": "Spike drive", "essential": False}]}
    return trip
