"""Jump space: generated sectors, and the trips that tables make on them."""

import random
from collections.abc import Iterator
from statistics import median

from benchmarks.bodies import Body, Row
from benchmarks.in_process import timed
from leygate.web.server import tune_runtime

COLUMNS, ROWS = 32, 40
# A 2d6 table: about two ports in five are of class A or B, and one in three sells nothing.
_STARPORTS = "AAABBCCDEEX"
_FITTINGS = ["Cargo bay", "Laser", "Sensors", "Galley", "Armour", "Lab", "Boat"]


def _2d6(rng: random.Random) -> int:
    return rng.randint(1, 6) + rng.randint(1, 6)


def sector(rng: random.Random, worlds: int = 439, across: int = 1, down: int = 1) -> Body:
    """So many worlds in each of some sectors side by side."""
    hexes = [(col, row) for col in range(1, across * COLUMNS + 1) for row in range(1, down * ROWS + 1)]
    systems = []
    for col, row in sorted(rng.sample(hexes, worlds * across * down)):
        size = _2d6(rng) - 2
        world = {"id": f"w{col}-{row}", "hex": {"col": col, "row": row}, "starport": _STARPORTS[_2d6(rng) - 2]}
        systems.append(world | {"size": size, "water": size > 1 and _2d6(rng) + size > 7, "gasGiant": _2d6(rng) < 10})
    return {"hexLayout": "evenQ", "systems": systems}


def parsecs(first: Body, second: Body) -> int:
    """Between two worlds of such a sector."""
    (q, r), (s, t) = ((at["col"], at["row"] - (at["col"] + 1) // 2) for at in (first["hex"], second["hex"]))
    return max(abs(q - s), abs(r - t), abs(q + r - s - t))


def across(chart: Body, rating: int, **ship: object) -> Body:
    """The cheapest way from port to port, between the class A ports nearest two opposite corners."""
    ports = [world for world in chart["systems"] if world["starport"] == "A"]
    ports.sort(key=lambda world: world["hex"]["col"] + world["hex"]["row"])
    origin, destination = ({"system": world["id"], "inPort": True} for world in (ports[0], ports[-1]))
    trip = {"ruleset": "jumpSpace", "map": chart, "origin": origin, "destination": destination}
    return trip | {"ship": {"jumpRating": rating, **ship}, "objective": "cheapest"}


def _ship(rng: random.Random) -> Body:
    tons, rating = rng.choice([100, 200, 200, 400, 800]), rng.choice([1, 2, 2, 2, 3, 3, 4, 5, 6])
    ship = {"tons": tons, "jumpRating": rating, "thrust": rng.randint(1, 4), "fuelScoops": rng.random() < 0.7}
    ship |= {"fuelCapacity": tons // 10 * (rating + rng.choice([0, 0, 1, 2])), "processorTons": rng.choice([0, 1, 2])}
    if rng.random() < 0.5:
        ship["credits"] = rng.choice([20_000, 100_000, 500_000])
    if rng.random() < 0.5:
        ship["systems"] = [{"name": name} for name in ["Jump drive", *_FITTINGS[: rng.randint(2, 7)]]]
    return ship


def ordinary_trip(rng: random.Random, chart: Body) -> tuple[str, Body]:
    """An operation and its request, at a table that rolls every jump. It may have no route."""
    origin, within = rng.choice(chart["systems"]), rng.choice([6, 12, 20])
    near = [world for world in chart["systems"] if 0 < parsecs(origin, world) <= within]
    destination, *others = rng.sample(near, min(5, len(near)))
    ship = _ship(rng)

    def place(world: Body) -> Body:
        return {"system": world["id"], "inPort": rng.random() < 0.7}

    trip = {"ruleset": "jumpSpace", "map": chart, "origin": place(origin), "ship": ship}
    trip["navigator"] = {"skill": rng.randint(0, 3), "attribute": rng.choice([0, 1])}
    trip["houseRules"] = {"jumpRoll": "always"}
    trip["objective"] = rng.choice(["best", "best", "fastest", "cheapest", "safest"])
    if rng.random() < 0.15:
        trip["allowUnrefined"] = True
    if rng.random() < 0.15:
        return "findReach", trip | rng.choice([{}, {"withinMinutes": 30 * 1440}])
    trip |= {"destination": place(destination), "carryOn": True}
    if rng.random() < 0.25:
        trip["via"] = [world["id"] for world in others[: rng.randint(1, 2)]]
    if rng.random() < 0.25:
        trip["avoid"] = [world["id"] for world in others[2:]]
    if rng.random() < 0.3:
        jumps = -(-parsecs(origin, destination) // ship["jumpRating"]) * (1 + len(trip.get("via", [])))
        trip["deadlineMinutes"] = 1440 * round(10 * jumps * rng.uniform(1, 1.8))
        trip["objective"] = rng.choice([trip["objective"], "onTime"])
    if rng.random() < 0.15:
        return "resolveCrossing", trip | {"seed": "ordinary"}
    return "planRoute", trip | {"maxRoutes": rng.randint(1, 3)}


def measure() -> Iterator[Row]:
    tune_runtime()
    rng = random.Random("jumps")
    chart = sector(rng)
    ships = [{"fuelScoops": False, "processorTons": 0}, {"processorTons": 0}, {"processorTons": 2}]
    for rating in (4, 5, 6):
        ours = max(timed(across(chart, rating, **ship), 7)[0] for ship in ships)
        yield f"`cheapest` across 439 worlds at jump {rating}", f"{ours:.0f} ms"
    wide = sector(rng, across=5, down=2)
    ours = median(timed(across(wide, rating, **ships[-1]), 1)[0] for rating in (3, 4, 6))
    yield "`cheapest` across ten sectors", f"{ours:,.0f} ms"
    three = sector(rng, across=3, down=1)
    rifts = [across(three, rating, fuelCapacity=40 * rating) | {"allowEmptyHexes": True} for rating in (2, 3, 4)]
    ours = max(timed(trip, 1)[0] for trip in rifts)
    yield "Across three sectors with `allowEmptyHexes`, on twice the tank, at jump 2 to 4", f"{ours:,.0f} ms at most"
    times = [timed(_rolled_journey(rng, three), 1)[0] for _ in range(20)]
    work = "The same, for 20 whole journeys between any two worlds, with every jump rolled"
    yield work, f"median {median(times):,.0f} ms, slowest {max(times):,.0f}"


def _rolled_journey(rng: random.Random, chart: Body) -> Body:
    origin, destination = ({"system": world["id"]} for world in rng.sample(chart["systems"], 2))
    rating = rng.randint(2, 4)
    trip = {"ruleset": "jumpSpace", "map": chart, "origin": origin, "destination": destination, "carryOn": True}
    trip |= {"allowEmptyHexes": True, "houseRules": {"jumpRoll": "always"}}
    return trip | {"ship": {"jumpRating": rating, "fuelCapacity": 40 * rating}}
