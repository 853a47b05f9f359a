"""A small sky with round numbers, and scripted dice.

        north
          | 2      (cross, rank 2)
a -1- b -2- c -1- d -3- e      (main, rank 3)
          | 1
        south          lone
"""

from tests.support import call, refusal

MAP = {
    "systems": [
        {"id": "a", "regions": [{"id": "home", "zone": "habitable", "sites": [{"id": "moon"}]}, {"id": "belt"}]},
        {"id": "b"},
        {"id": "c", "regions": [{"id": "c1"}, {"id": "c2"}, {"id": "c3"}]},
        {"id": "d", "regions": [{"id": "only"}]},
        {
            "id": "e",
            "colonized": True,
            "regions": [{"id": "roads", "arrivalArea": True}, {"id": "port", "name": "Port"}],
        },
        {"id": "north"},
        {"id": "south"},
        {"id": "lone", "regions": [{"id": "l1"}, {"id": "l2", "zone": "adrift"}]},
    ],
    "leyLines": [
        {"id": "main", "rank": 3, "stops": ["a", "b", "c", "d", "e"], "hopHexes": [1, 2, 1, 3]},
        {
            "id": "cross",
            "rank": 2,
            "stops": ["north", "c", "south"],
            "hopHexes": [2, 1],
            "rutter": {"source": "readings", "feeCredits": 70},
        },
    ],
}
SYSTEMS = [{"name": "Sails"}, {"name": "Gun", "state": "damaged"}, {"name": "Hold", "id": "h"}]
PASS = {"0.check": 12}


def line(rank=2, hexes=1, **fields):
    return {"kind": "leyLine", "rank": rank, "hexes": hexes, **fields}


def along(name, origin, destination, **fields):
    ends = {"origin": {"system": origin}, "destination": {"system": destination}}
    return {"kind": "leyLine", "line": name, **ends, **fields}


def fly(legs, totals=(), **fields):
    """`totals` maps a roll's id, less "legs.", to its total."""
    rolls = [{"id": f"legs.{name}", "total": total} for name, total in dict(totals).items()]
    return call("resolveCrossing", "aether", **{"seed": "s", "legs": legs, "rolls": rolls, **fields})


def plan(**fields):
    return call("planRoute", "aether", **fields)["routes"][0]


def refused(legs, **fields):
    error = refusal("resolveCrossing", "aether", legs=legs, **fields)
    return error.code, error.faults[0].pointer


def changed(name, **fields):
    """The map with other fields on one system or line."""
    chart = {}
    for kind, things in MAP.items():
        chart[kind] = [{**thing, **fields} if thing["id"] == name else thing for thing in things]
    return chart


def with_back_way(*stops, hexes):
    """The map with one more line, of rank 1. It is uncharted, so only a drift takes it."""
    back_way = {"id": "back", "rank": 1, "stops": list(stops), "hopHexes": hexes, "inAtlas": False}
    return {**MAP, "leyLines": [*MAP["leyLines"], back_way]}


def trip(origin, destination, **fields):
    """A request to plan on the map. Text stands for a system."""
    ends = [{"system": end} if isinstance(end, str) else end for end in (origin, destination)]
    return {"map": MAP, "origin": ends[0], "destination": ends[1], **fields}


def between(origin, toward, hexes, line="main"):
    return {"between": {"line": line, "origin": origin, "toward": toward, "hexes": hexes}}


def kinds(route):
    return " ".join(leg["kind"] for leg in route["legs"])
