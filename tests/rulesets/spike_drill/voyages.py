"""A sector in one column, so that distances are differences of rows, and scripted dice.

row   0      1      2      3      5      13
      a*     b      c*     d      e      far        (* sells fuel)
"""

from tests.support import call, refusal


def star(name, row, **fields):
    return {"id": name, "hex": {"col": 0, "row": row}, **fields}


REGIONS = [{"id": "home", "sites": [{"id": "moon"}]}, {"id": "belt"}]
MAP = {
    "systems": [
        star("a", 0, colonized=True, regions=REGIONS),
        star("b", 1),
        star("c", 2, colonized=True),
        star("d", 3),
        star("e", 5),
        star("far", 13),
    ]
}
SYSTEMS = [{"name": "Gun"}, {"id": "spikeDrive", "name": "Spike drive"}, {"name": "Hold"}]
PASS = {"0.check": 12}


def drill(hexes=1, **fields):
    return {"kind": "drill", "hexes": hexes, **fields}


def hop(origin, destination, **fields):
    return {"kind": "drill", "origin": {"system": origin}, "destination": {"system": destination}, **fields}


def table_dice(totals):
    """`totals` maps a roll's id, less "legs.", to its total."""
    return [{"id": f"legs.{name}", "total": total} for name, total in dict(totals).items()]


def roll(totals=(), **fields):
    return call("resolveCrossing", "spikeDrill", **{"seed": "s", "rolls": table_dice(totals), **fields})


def fly(legs, totals=(), **fields):
    return roll(totals, legs=legs, **fields)


def plan(**fields):
    return call("planRoute", "spikeDrill", **fields)["routes"][0]


def refused(**fields):
    return refusal("planRoute", "spikeDrill", **fields)


def trip(origin, destination, **fields):
    """A request to plan on the map. Text stands for a system."""
    ends = [{"system": end} if isinstance(end, str) else end for end in (origin, destination)]
    return {"map": MAP, "origin": ends[0], "destination": ends[1], **fields}


def kinds(route):
    return " ".join(leg["kind"] for leg in route["legs"])


def targets(route):
    return [check["target"] for check in route["checks"]]
