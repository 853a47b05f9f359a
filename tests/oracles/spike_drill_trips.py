"""Generated spike drill crews, legs and small maps. Few distinct values, so that ties are common."""

import itertools

from tests.oracles import hexes, visible
from tests.oracles.aether_rules import POOLS
from tests.oracles.cases import some
from tests.oracles.maps import OBJECTIVES, fuel_terms
from tests.oracles.spike_drill_rules import has, rating

AGES = [0, 0.08, 0.09, 0.5, 0.99, 1, 5, 5.01]
SYSTEMS = [
    [{"name": "Spike drive"}],
    [{"name": "Spike drive", "state": "damaged"}, {"name": "Gun"}],
    [{"name": "Gun"}, {"name": "Drive"}, {"name": "Hold"}],
    [{"name": "Spike drive"}, {"name": "Gun", "state": "disabled"}, {"name": "Hold", "state": "damaged"}],
    [{"name": "Spike drive"}, {"name": "Reactor", "essential": True}, {"name": "Gun"}],
    [{"name": "Gun"}, {"name": "Hold"}],
    [{"name": "Spike drive", "essential": False}, {"name": "Hold"}],
    [{"name": "Fuel scoops"}, {"name": "Advanced nav computer", "state": "destroyed"}],
    [{"name": "Drive"}, {"name": "Fuel scoops", "state": "disabled"}, {"name": "Drill course regulator"}],
]


def crew(rng, ratings):
    navigator = some(rng, 0.5, skill=[-1, 1, 2, 3], attribute=[-1, 1]) | some(rng, 0.2, modifier=[-2, 1])
    navigator |= some(rng, 0.25, pool=list(POOLS), starfarer=[1, 2])
    tank = rng.randint(1, 3)
    ship = {"driveRating": rng.choice(ratings), "fuelCapacity": tank} | some(rng, 0.5, systems=SYSTEMS)
    ship |= some(rng, 0.35, fuel=range(tank + 1), fuelScoops=[True])
    ship |= some(rng, 0.15, advancedNavComputer=[True], courseRegulator=[True])
    house_rules = some(rng, 0.12, noRollBelow=[0, 9], fuelPriceCredits=[0, 100])
    return {"navigator": navigator, "ship": ship, "houseRules": house_rules}


def _drill(rng, reach):
    leg = {"kind": "drill", "hexes": rng.randint(1, reach)} | some(rng, 0.25, trim=[True], rushed=[True])
    leg |= some(rng, 0.15, difficultyModifier=[-3, 1])
    if rng.random() < 0.15:
        return leg | {"uncharted": True}
    return leg | some(rng, 0.7, rutter=[{"ageYears": rng.choice(AGES), "feeCredits": rng.choice([0, 0, 70])}])


def bare_trip(rng):
    trip = crew(rng, [1, 2, 3, 4, 6, 7])
    reach = rating(trip)
    others = [
        {"kind": "betweenRegions"} | some(rng, 0.5, trim=[True]),
        {"kind": "withinRegion"} | some(rng, 0.5, trim=[True]),
        {"kind": "refuel", "units": 1},
        {"kind": "wait", "minutes": 77},
    ]
    if has(trip, "fuelScoops"):
        others.append({"kind": "scoop"})
    legs = [_drill(rng, reach) for _ in range(rng.choice([1, 1, 2, 2, 3]))] + rng.sample(others, rng.randint(0, 2))
    trip["ship"] |= some(rng, 0.2, credits=[0, 500, 600])
    return trip | {"legs": rng.sample(legs, len(legs))}


def sector(rng, count, columns, rows):
    spots = rng.sample(list(itertools.product(range(columns), range(rows))), count)
    if rng.random() < 0.15:
        spots[-1] = spots[0]
    colonies, systems = rng.choice([0.3, 0.6, 1]), []
    # Shuffled, so that map order is not the order of the ids.
    for number, (col, row) in zip(rng.sample(range(count), count), spots, strict=True):
        system = {"id": f"s{number}", "hex": {"col": col, "row": row}}
        systems.append(system | some(rng, colonies, colonized=[True]) | fuel_terms(rng, [0, 300, 800]))
    for system in rng.sample(systems, count - 2):
        system |= some(rng, 0.1, hidden=[True])
    return {"systems": systems} | some(rng, 0.5, hexLayout=hexes.LAYOUTS)


def courses(rng, chart, fees):
    found, share = [], rng.choice([0.1, 0.5, 0.9])
    for pair in itertools.combinations([system["id"] for system in chart["systems"]], 2):
        if rng.random() < share:
            course = {"between": rng.sample(pair, 2)} | some(rng, 0.7, ageYears=AGES) | some(rng, 0.4, feeCredits=fees)
            found.append(course | some(rng, 0.15, hidden=[True]))
    return {"courses": found} | some(rng, 0.3, unlistedCourses=["charted", "uncharted"])


def place_in(rng, system):
    place = {"system": system} | some(rng, 0.3, region=["inner", "outer"])
    if "region" in place:
        place |= some(rng, 0.3, site=["moon"])
    return place


def request(rng):
    chart = sector(rng, rng.randint(3, 6), *rng.choice([(2, 4), (2, 7), (3, 3), (7, 1)]))
    trip = crew(rng, [1, 2, 2, 3]) | {"map": chart} | some(rng, 0.1, includeHidden=[True])
    if rng.random() < 0.6:
        chart |= courses(rng, chart, [100, 100, 500])
    for thing in [*chart["systems"], *chart.get("courses", [])]:
        if thing.get("hidden") and rng.random() < 0.3:
            trip.setdefault("discovered", []).append(visible.name_of(thing))
    names = list(visible.systems(trip))
    if rng.random() < 0.25:
        trip["ship"]["rutters"] = [{"between": rng.sample(names, 2), "ageYears": rng.choice(AGES)}]
    ends = rng.sample(names, 2) if rng.random() < 0.95 else [names[0], names[0]]
    trip |= {"origin": place_in(rng, ends[0]), "destination": place_in(rng, ends[1])}
    trip |= {"objective": rng.choice(OBJECTIVES), "maxRoutes": rng.choice([1, 1, 3, 10])}
    trip |= some(rng, 0.15, trim=[True], rushed=[True], allowUncharted=[True])
    trip |= some(rng, 0.2, reserveFuel=[0, 1, 2])
    trip |= some(rng, 0.2, via=[[rng.choice(names)]])
    avoidable = [name for name in names if name not in (ends[1], *trip.get("via", []))]
    if avoidable:
        trip |= some(rng, 0.2, avoid=[[rng.choice(avoidable)]])
    return trip
