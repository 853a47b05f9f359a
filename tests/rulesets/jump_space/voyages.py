"""A sector in one column, so that parsecs are differences of rows, and scripted dice.

row        0    1    2    3         4        6
           a    b    c    giant     ocean    bare
starport   A    C    B    X         D        E
"""

from tests.support import call, refusal

# A world of size 8 is 1,280,000 km from its limit: 2 x sqrt(1.28e9 / 10) = 22,627 seconds. A gas giant is 44,721.
TRANSIT, TO_A_GAS_GIANT = 377, 745
SHORTEST_JUMP = (148 + 6) * 60


def world(name, row, starport="X", col=0, **fields):
    return {"id": name, "hex": {"col": col, "row": row}, "starport": starport, "size": 8, **fields}


MAP = {
    "systems": [
        world("a", 0, "A", regions=[{"id": "home"}]),
        world("b", 1, "C"),
        world("c", 2, "B"),
        world("giant", 3, gasGiant=True),
        world("ocean", 4, "D", water=True, gasGiant=True),
        world("bare", 6, "E"),
    ]
}
NEITHER = {"fuelScoops": False, "processorTons": 0}
JUMP = {"kind": "jump", "parsecs": 1}


def at(place):
    """`a` is a jump limit, `a/port` its port, and a pair of numbers a hex."""
    if isinstance(place, tuple):
        return {"hex": {"col": place[0], "row": place[1]}}
    return {"system": place.removesuffix("/port"), "inPort": place.endswith("/port")}


def leg(kind, origin, destination=None, **fields):
    return {"kind": kind, "origin": at(origin), "destination": destination and at(destination), **fields}


def trip(origin, destination, **fields):
    return {"map": MAP, "origin": at(origin), "destination": at(destination), **fields}


def misjump(first, second, direction, number=0):
    totals = {"check": 2, "jump": 2, "time": 6, "distance": first, "distance.2": second, "direction": direction}
    return {f"{number}.{name}": total for name, total in totals.items()}


def roll(totals=(), **fields):
    """`totals` maps a roll's id, less "legs.", to its total."""
    rolls = [{"id": f"legs.{name}", "total": total} for name, total in dict(totals).items()]
    return call("resolveCrossing", "jumpSpace", **{"seed": "s", "rolls": rolls, **fields})


def fly(legs, totals=(), **fields):
    return roll(totals, **{"legs": legs, "map": MAP, **fields})


def plan(**fields):
    return call("planRoute", "jumpSpace", **fields)["routes"][0]


def refused(**fields):
    found = refusal("planRoute", "jumpSpace", **fields)
    return found.code, found.faults[0].pointer


def kinds(route):
    return " ".join(each["kind"] for each in route["legs"])
