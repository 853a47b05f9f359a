"""Seeded maps and the requests that are measured."""

import json
import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

Body = dict[str, Any]
Row = tuple[str, str]
"""The work, and the measurement beside any baseline."""

QUOTE = {"ship": {"driveRating": 2, "credits": 8000}, "gate": {"time": 5, "unit": "weeks"}}
# No seed, so that passes and mishaps come as often as at the table.
ONE_LEG = {"ruleset": "aether", "legs": [{"kind": "leyLine", "rank": 3, "hexes": 2}], "navigator": {"skill": 2}}
_RUTTERS = [{"source": "survey"}, {"source": "readings"}, {"source": "readings", "ageYears": 2}, {"source": "atlas"}]


def encoded(body: Body) -> bytes:
    return json.dumps(body, separators=(",", ":")).encode()


def _name(col: int, row: int) -> str:
    return f"s{col}-{row}"


def _runs(cols: int, rows: int, hops: int) -> Iterator[list[str]]:
    """Every row and column, cut into runs of so many hops."""
    ways = [[_name(col, row) for col in range(cols)] for row in range(rows)]
    ways += [[_name(col, row) for row in range(rows)] for col in range(cols)]
    for way in ways:
        yield from (way[start : start + hops + 1] for start in range(0, len(way) - 1, hops))


def sector(ruleset: str, cols: int, rows: int, even: bool = False) -> Body:
    """A trip from corner to corner of a grid of stars. On an even grid all connections are alike, so routes tie."""
    chance = random.Random(1)
    systems = [
        {"id": _name(col, row), "name": f"Star {col} {row}", "hex": {"col": col, "row": row}}
        for col in range(cols)
        for row in range(rows)
    ]
    trip: Body = {"origin": {"system": _name(0, 0)}, "destination": {"system": _name(cols - 1, rows - 1)}}
    if ruleset == "aether":
        lines = [
            {"id": f"l{number}", "rank": 3, "stops": stops}
            | ({} if even else {"rank": chance.randint(1, 6), "rutter": chance.choice(_RUTTERS)})
            for number, stops in enumerate(_runs(cols, rows, max(cols, rows) if even else 5))
        ]
        trip |= {"map": {"systems": systems, "leyLines": lines}, "navigator": {"skill": 1, "attribute": 1}}
    else:
        pairs = (pair for run in _runs(cols, rows, 1) for pair in pairwise(run))
        gates = [{"between": pair, "time": 4 if even else chance.randint(2, 9), "unit": "weeks"} for pair in pairs]
        trip |= {"map": {"systems": systems, "gates": gates}, "ship": {"driveRating": 1}}
    return {"ruleset": ruleset, **trip}


def from_surface(rows: int = 8, row: int = 2) -> Body:
    """From a planet's surface to a region on the far side of 10 x `rows` systems. By default that is five legs."""
    trip = sector("aether", 10, rows)
    for system in trip["map"]["systems"]:
        if system["id"] in (_name(0, 0), _name(9, row)):
            system["regions"] = [{"id": "world", "zone": "habitable"}, {"id": "belt"}]
    origin, destination = {"system": _name(0, 0), "region": "world"}, {"system": _name(9, row), "region": "belt"}
    return trip | {"origin": origin | {"surface": True}, "destination": destination}


def drills(ship: Body) -> Body:
    """Across 1,000 stars that fill a third of their hexes, half of them colonies."""
    chance = random.Random(1)
    hexes = sorted(chance.sample([(col, row) for col in range(55) for row in range(55)], 1000))
    systems = [
        {"id": _name(col, row), "hex": {"col": col, "row": row}, "colonized": chance.random() < 0.5}
        for col, row in hexes
    ]
    ends = {"origin": {"system": systems[0]["id"]}, "destination": {"system": systems[-1]["id"]}}
    return {"ruleset": "spikeDrill", "map": {"systems": systems}, "ship": ship, **ends}


def short_drill() -> Body:
    """Between two neighbours in the middle of the largest map, for a drive that reaches about 50 stars."""
    chance = random.Random(1)
    hexes = sorted(chance.sample([(col, row) for col in range(224) for row in range(224)], 20_000))
    systems = [
        {"id": _name(col, row), "hex": {"col": col, "row": row}, "colonized": chance.random() < 0.7}
        for col, row in hexes
    ]
    middle = min(range(len(hexes)), key=lambda at: abs(hexes[at][0] - 112) + abs(hexes[at][1] - 112))
    ends = {"origin": {"system": systems[middle]["id"]}, "destination": {"system": systems[middle + 1]["id"]}}
    ship = {"driveRating": 6, "fuelCapacity": 6}
    return {"ruleset": "spikeDrill", "map": {"systems": systems}, "ship": ship, "carryOn": True, **ends}
