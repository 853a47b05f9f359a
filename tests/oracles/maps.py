"""Generated small maps, and requests to plan on them. Few distinct values, so that ties are common."""

import itertools

from tests.oracles import aether_rules, hexes, trips, visible, void_gate_rules
from tests.oracles.aether_rules import ENTRY_MINUTES
from tests.oracles.cases import some
from tests.oracles.void_gate_rules import GRADES

OBJECTIVES = ["best", "fastest", "cheapest", "safest"]


def _systems(rng, count):
    # Shuffled, so that map order is not the order of the ids.
    found = [{"id": f"s{number}"} | some(rng, 0.1, hidden=[True]) for number in rng.sample(range(count), count)]
    for system in rng.sample(found, 2):
        system.pop("hidden", None)
    for system in found:
        regions = [{"id": f"{system['id']}r{number}"} for number in rng.sample(range(4), rng.randint(1, 4))]
        for region in regions:
            region["sites"] = [{"id": f"{region['id']}{site}"} for site in "ab"]
        for region in regions[1:]:
            region |= some(rng, 0.2, hidden=[True])
        system["regions"] = regions
    return found


def fuel_terms(rng, prices):
    return some(rng, 0.2, sellsFuel=[True, True, False]) | some(rng, 0.3, fuelPriceCredits=prices)


def aether_map(rng, count, line_count):
    systems = _systems(rng, count)
    for system, (col, row) in zip(systems, rng.sample(list(itertools.product(range(4), repeat=2)), count), strict=True):
        system |= {"hex": {"col": col, "row": row}} | some(rng, 0.3, colonized=[True])
        system |= fuel_terms(rng, [0, 20, 90])
        for region in system["regions"]:
            region |= some(rng, 0.4, zone=list(ENTRY_MINUTES), arrivalArea=[True])
    ranks, lengths = rng.choice([([2], [1]), ([1, 2], [1, 2]), ([1, 2, 3, 5], [1, 2, 3, 7])])
    fees = rng.choice([[0], [0, 50, 100, 300], [0, 100, 100]])
    rutters = [trips.rutter(rng) | {"feeCredits": rng.choice(fees)} for _ in range(rng.choice([1, 2, 6, 6]))]
    lines = []
    for number in rng.sample(range(line_count), line_count):
        stops = [system["id"] for system in rng.sample(systems, rng.randint(2, min(count, 5)))]
        if lines and rng.random() < 0.2:
            stops = rng.choice(lines)["stops"][:: rng.choice([1, -1])]
        line = {"id": f"line{number}", "rank": rng.choice(ranks), "stops": stops}
        line |= some(rng, 0.85, rutter=rutters, hopHexes=[rng.choices(lengths, k=len(stops) - 1)])
        lines.append(line | some(rng, 0.08, hidden=[True]) | some(rng, 0.2, inAtlas=[False]))
    return {"systems": systems, "leyLines": lines} | some(rng, 0.7, hexLayout=hexes.LAYOUTS)


def _void_gate_map(rng):
    systems = _systems(rng, rng.randint(3, 7))
    ids = [system["id"] for system in systems]
    districts = rng.choice([[None], ["north"], ["north", "north", "south"], ["north", None]])
    gated, gates = rng.sample(ids, max(2, len(ids) - rng.choice([0, 0, 1, 2, 3]))), []
    # A big drive makes one long gate quicker than two short ones, and dearer.
    times = rng.choice([[1], [1, 2], [1, 1, 4], [1, 1, 6], [1, 2, 3, 4, 6, 9]])
    for _ in range(rng.randint(len(gated) - 1, 2 * len(gated) + 3)):
        gate = {"between": rng.sample(gated, 2)} | trips.gate_terms(rng, times)
        gates.append(gate | some(rng, 0.2, oneWay=[True]) | some(rng, 0.08, hidden=[True]))
    for system in systems:
        system |= {"district": rng.choice(districts)} | some(rng, 0.3, mapped=[False], grade=GRADES)
        if system["id"] not in gated and rng.random() < 0.4:
            system["reachableFrom"] = rng.sample([other for other in ids if other != system["id"]], rng.randint(1, 2))
    return {"systems": systems, "gates": gates}


def place_in(rng, trip, system):
    place = {"system": system["id"]}
    if rng.random() < 0.6:
        region = rng.choice(visible.shown(trip, system["regions"])[:2])
        place |= {"region": region["id"]} | some(rng, 0.4, site=[site["id"] for site in region["sites"]])
    return place


def secrets(chart):
    """The hidden things of a map, less any gate that shares its ends, and so its name, with another."""
    things = [*chart["systems"], *chart.get("leyLines", [])]
    things += [region for system in chart["systems"] for region in system["regions"]]
    ends = [set(gate["between"]) for gate in chart.get("gates", [])]
    things += [gate for gate in chart.get("gates", []) if ends.count(set(gate["between"])) == 1]
    return [thing for thing in things if thing.get("hidden")]


def point_on(rng, line):
    """A place between stars, given by any two stops, or None if the line has no room for one."""
    origin, toward = rng.sample(list(line.marks), 2)
    length = abs(line.marks[toward] - line.marks[origin])
    points = [{"line": line.id, "origin": origin, "toward": toward, "hexes": hexes} for hexes in range(1, length)]
    points = [point for point in points if visible.mark_of(line, point) not in line.marks.values()]
    return {"between": rng.choice(points)} if points else None


def _add_planning(rng, trip):
    trip |= some(rng, 0.1, includeHidden=[True])
    if rng.random() < 0.3:
        trip["discovered"] = [visible.name_of(thing) for thing in secrets(trip["map"]) if rng.random() < 0.6]
    stars = visible.systems(trip)
    start, end = rng.sample(list(stars), 2) if rng.random() < 0.9 else [rng.choice(list(stars))] * 2
    trip |= {"origin": place_in(rng, trip, stars[start]), "destination": place_in(rng, trip, stars[end])}
    trip |= some(rng, 0.9, objective=OBJECTIVES, maxRoutes=[1, 2, 3, 5, 10, 10])
    trip |= some(rng, 0.3, via=[rng.choices(list(stars), k=rng.choice([1, 1, 2]))])
    others = [star for star in stars if star not in (start, end) or rng.random() < 0.1]
    if others and rng.random() < 0.25:
        trip["avoid"] = rng.sample(others, min(len(others), rng.randint(1, 2)))
    elif rng.random() < 0.05:
        trip["avoid"] = [start]


def _add_aether_state(rng, trip):
    """Where earlier voyages have left the ship, and with what."""
    ship, lines = trip["ship"], visible.lines(trip)
    ship |= some(rng, 0.7, kickBombs=[1]) | some(rng, 0.05, navCrew=[0, 1])
    if rng.random() < 0.35:
        ship |= {"fuel": rng.choice([0, 0, 1])} | some(rng, 0.3, fuelCapacity=[1, 2])
    if rng.random() < 0.3:
        ship["rutters"] = [trips.held_rutter(rng, line["id"]) for line in trip["map"]["leyLines"] if rng.random() < 0.4]
    if rng.random() < 0.06:
        ship["systems"] = trips.fittings(rng, aether_rules.DRIVE_NAMES)
    if lines and rng.random() < 0.25:
        trip["origin"] = point_on(rng, rng.choice(lines)) or trip["origin"]
    if not trip["origin"].get("surface") and rng.random() < 0.12:
        ship |= trips.escaped(rng)


def _open_a_market(rng, trip):
    """Short lines with rutters for sale, and a navigator whose odds every step of difficulty moves."""
    trip["navigator"] = {"skill": rng.randint(0, 4)}
    for line in trip["map"]["leyLines"]:
        line["stops"] = line["stops"][: rng.choice([2, 2, 3])]
        line["hopHexes"] = rng.choices([1, 2, 3], k=len(line["stops"]) - 1)
        line["rutter"] = {"source": rng.choice(["readings", "survey"]), "feeCredits": rng.choice([50, 100, 300])}
        line["rutter"] |= some(rng, 0.3, ageYears=[3])
        line["inAtlas"] = rng.random() < 0.6
        if rng.random() < 0.15:
            line["rutter"] = {"source": "none"}


def aether_request(rng):
    trip = trips.aether_crew(rng) | {"map": aether_map(rng, rng.randint(3, 7), rng.randint(2, 7))}
    market = rng.random() < 0.35
    if market:
        _open_a_market(rng, trip)
    _add_planning(rng, trip)
    for place in (trip["origin"], trip["destination"]):
        if "region" in place and rng.random() < 0.5:
            place |= {"surface": True} | some(rng, 0.3, lowGravity=[True])
    if rng.random() < (0.35 if market else 0.03):
        trip |= {"via": [trip["destination"]["system"]], "destination": dict(trip["origin"])}
    trip |= some(rng, 0.25, trim=[True], rushed=[True], avoidDropZones=[True], allowUncharted=[True])
    trip |= some(rng, 0.12, reserveFuel=[0, 1, 2])
    _add_aether_state(rng, trip)
    return trip


def void_gate_request(rng):
    trip = trips.void_gate_crew(rng) | {"map": _void_gate_map(rng)}
    _add_planning(rng, trip)
    trip["ship"] |= some(rng, 0.2, cryoTubes=[False]) | some(rng, 0.04, driveRating=[0])
    for end in ("origin", "destination"):
        if "region" not in trip[end]:
            trip[end] |= some(rng, 0.3, atDistrictGate=[True])
    if rng.random() < 0.06:
        trip["ship"]["systems"] = trips.fittings(rng, void_gate_rules.DRIVE_NAMES)
    if rng.random() < 0.15:
        del trip["navigator"]
    return trip
