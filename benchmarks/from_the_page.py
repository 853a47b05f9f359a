"""The heaviest requests that tables make: the page's, which compare three whole journeys of a trip or a trading run."""

import random
from collections.abc import Iterator
from itertools import accumulate, pairwise

from benchmarks.bodies import Body, Row
from benchmarks.ordinary import SIZES, corpus, summary
from leygate.maps.hexes import axial, distance
from leygate.maps.models import Hex
from leygate.phrases import DAY
from leygate.web.server import tune_runtime

# About what each ruleset's ships take, so that a deadline is neither safe nor hopeless.
_DAYS_A_HEX = {"aether": 6, "voidGate": 14, "spikeDrill": 5, "jumpSpace": 5}
_KEPT = ("ruleset", "map", "origin", "ship", "navigator", "allowUnrefined")


def page_trip(rng: random.Random, ordinary: Body) -> Body:
    """With the map, crew and origin of an ordinary trip. Half are runs of 2 to 6 calls, and half have deadlines."""
    trip = {field: ordinary[field] for field in _KEPT if field in ordinary}
    layout, origin = trip["map"].get("hexLayout", "oddQ"), trip["origin"]["system"]
    cells = {system["id"]: axial(Hex(**system["hex"]), layout) for system in trip["map"]["systems"]}
    is_run, has_deadlines = rng.random() < 0.5, rng.random() < 0.5
    nearest = sorted(cells, key=lambda system: distance(cells[origin], cells[system]))
    stops = rng.sample(nearest[1:60], rng.randint(2, 6)) if is_run else rng.sample(nearest[1:250], 1)

    places = [{"system": stop} | ({"inPort": True} if trip["ruleset"] == "jumpSpace" else {}) for stop in stops]
    hexes = accumulate(distance(cells[here], cells[there]) for here, there in pairwise([origin, *stops]))
    dues = [DAY * round(each * _DAYS_A_HEX[trip["ruleset"]] * rng.uniform(0.8, 1.6)) for each in hexes]
    if is_run:
        trip["calls"] = [{"place": place, "stayMinutes": DAY * rng.choice([0, 1, 2, 7])} for place in places]
        trip["callOrder"] = rng.choice(["given", "best"])
        for number in rng.sample(range(len(stops)), 2 * has_deadlines):
            trip["calls"][number]["deadlineMinutes"] = dues[number]
    else:
        trip["destination"] = places[0]
    if has_deadlines:
        trip["deadlineMinutes"] = dues[-1]
    return trip | {"compare": True, "carryOn": True, "maxRoutes": 3}


def measure() -> Iterator[Row]:
    tune_runtime()
    for size in SIZES:
        rng = random.Random(f"page {size}")
        for ruleset, requests in corpus(size):
            trips = [("planRoute", page_trip(rng, request)) for _, request in requests]
            yield f"The page's trips on {size:,} systems, {ruleset}", summary(trips)
