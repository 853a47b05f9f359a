"""A seeded corpus of the requests that tables make: journeys, runs, rolls and reaches, in every ruleset."""

import json
import random
from collections.abc import Iterator
from itertools import combinations
from math import ceil, sqrt
from time import process_time

import networkx

from benchmarks import jumps
from benchmarks.bodies import Body, Row, encoded
from leygate.budget import Budget
from leygate.maps.hexes import axial, distance
from leygate.maps.models import Hex
from leygate.phrases import DAY
from leygate.registry import Registry
from leygate.web.lanes import in_full
from leygate.web.memory import tidy_up
from leygate.web.rest import RestDoor
from leygate.web.server import tune_runtime

SIZES = (30, 450, 1000)
TRIPS = 40
_DRIVES = {"aether": "Sails", "spikeDrill": "Spike drive", "voidGate": "Void Drive"}
_RUTTERS = [{"source": "survey"}, {"source": "survey"}, {"source": "readings"}, {"source": "atlas"}]


def stars(rng: random.Random, number: int) -> list[Body]:
    """They fill two hexes in five, and seven in ten are colonies."""
    side = ceil(sqrt(number / 0.4))
    cells = sorted(rng.sample([(col, row) for col in range(side) for row in range(side)], number))
    regions = [{"id": "world"}, {"id": "belt"}]
    return [
        {"id": f"s{col}-{row}", "hex": {"col": col, "row": row}, "colonized": rng.random() < 0.7, "regions": regions}
        for col, row in cells
    ]


def _distances(systems: list[Body]) -> dict[tuple[str, str], int]:
    cells = {system["id"]: axial(Hex(**system["hex"]), "oddQ") for system in systems}
    return {(first, second): distance(cells[first], cells[second]) for first, second in combinations(cells, 2)}


def _links(rng: random.Random, apart: dict[tuple[str, str], int]) -> networkx.Graph:
    """A least spanning tree, and a fifth of the other short hops."""
    near = networkx.Graph()
    near.add_weighted_edges_from((*pair, hexes + rng.random()) for pair, hexes in apart.items() if hexes <= 6)
    links = networkx.minimum_spanning_tree(near)
    links.add_edges_from(pair for pair, hexes in apart.items() if hexes <= 2 and rng.random() < 0.2)
    return links


def _ley_lines(rng: random.Random, links: networkx.Graph) -> Iterator[Body]:
    """The links, strung into lines of up to five hops."""
    while links.edges:
        stops = list(next(iter(links.edges)))
        links.remove_edge(*stops)
        for _ in range(rng.randint(0, 4)):
            if onward := [star for star in links[stops[-1]] if star not in stops]:
                links.remove_edge(stops[-1], onward[0])
                stops.append(onward[0])
        rutter = {"source": "survey", "feeCredits": 200} if rng.random() < 0.1 else rng.choice(_RUTTERS)
        yield {"id": "-".join(stops[:2]), "rank": rng.randint(2, 6), "stops": stops, "rutter": rutter}


def maps(rng: random.Random, systems: list[Body], apart: dict[tuple[str, str], int]) -> dict[str, list[Body]]:
    gates = [{"between": pair, "time": rng.randint(2, 8), "unit": "weeks"} for pair in _links(rng, apart).edges]
    courses = [
        {"between": pair, "ageYears": rng.choice([0.05, 0.5, 3, 8]), "feeCredits": 300 * (rng.random() < 0.1)}
        for pair, hexes in apart.items()
        if hexes <= 3 and rng.random() < 0.7
    ]
    plain = [{field: system[field] for field in ("id", "hex", "regions")} for system in systems]
    return {
        "aether": [{"systems": systems, "leyLines": list(_ley_lines(rng, _links(rng, apart)))}],
        "voidGate": [{"systems": plain, "gates": gates}],
        "spikeDrill": [{"systems": systems}, {"systems": systems, "courses": courses}],
    }


def _crew(rng: random.Random, ruleset: str) -> Body:
    ship: Body = {} if ruleset == "aether" else {"driveRating": rng.randint(2, 6)}
    if ruleset == "spikeDrill":
        ship |= {"fuelCapacity": rng.randint(1, 6), "fuelScoops": rng.random() < 0.5}
    if rng.random() < 0.5:
        ship["credits"] = rng.choice([2000, 5000, 20_000]) * (25 if ruleset == "voidGate" else 1)
    if rng.random() < 0.5:
        others = [f"Hold {number}" for number in range(rng.randint(2, 7))]
        ship["systems"] = [{"name": name} for name in (_DRIVES[ruleset], *others)]
    return {"ship": ship, "navigator": {"skill": rng.randint(30, 90) if ruleset == "voidGate" else rng.randint(0, 4)}}


def trip(rng: random.Random, ruleset: str, chart: Body, apart: dict[tuple[str, str], int]) -> tuple[str, Body]:
    """An operation and its request. It may have no route."""
    origin, within = rng.choice(chart["systems"])["id"], rng.choice([6, 12, 20])
    near = [
        star for pair, hexes in apart.items() if origin in pair and hexes <= within for star in pair if star != origin
    ]
    destination, *others = rng.sample(near, min(7, len(near)))

    def place(star: str) -> Body:
        return {"system": star} | rng.choice([{}, {"region": "world"}])

    request = {"ruleset": ruleset, "map": chart, "origin": place(origin), **_crew(rng, ruleset)}
    request["objective"] = rng.choice(["best", "best", "fastest", "cheapest", "safest"])
    if ruleset != "voidGate" and rng.random() < 0.15:
        request["trim"] = True
    if rng.random() < 0.15:
        return "findReach", request | rng.choice([{}, {"withinMinutes": 30 * DAY}])
    request |= {"destination": place(destination), "carryOn": True}
    if rng.random() < 0.15:
        calls = [{"place": place(star), "stayMinutes": rng.randint(0, 3) * DAY} for star in others[: rng.randint(2, 4)]]
        request |= {"calls": calls, "callOrder": rng.choice(["given", "best"])}
    elif rng.random() < 0.25:
        request["via"] = others[: rng.randint(1, 2)]
    if rng.random() < 0.25:
        request["avoid"] = others[4:]
    if rng.random() < 0.3:
        request |= {"deadlineMinutes": within * 6 * DAY, "objective": rng.choice([request["objective"], "onTime"])}
    if rng.random() < 0.15:
        return "resolveCrossing", request | {"seed": "ordinary"}
    return "planRoute", request | {"maxRoutes": rng.randint(1, 3)}


def corpus(size: int, seed: str = "ordinary") -> Iterator[tuple[str, list[tuple[str, Body]]]]:
    """Each ruleset with its requests, on maps of so many stars."""
    rng = random.Random(f"{seed} {size}")
    systems = stars(rng, size)
    apart = _distances(systems)
    for ruleset, charts in maps(rng, systems, apart).items():
        yield ruleset, [trip(rng, ruleset, charts[number % len(charts)], apart) for number in range(TRIPS)]
    if size >= 100:
        chart = jumps.sector(rng, min(size, 500), across=ceil(size / 500))
        yield "jumpSpace", [jumps.ordinary_trip(rng, chart) for _ in range(TRIPS)]


def answered(operation: str, request: Body) -> tuple[float, Body]:
    """The milliseconds that a request takes the first time, and its answer."""
    door, body, began = RestDoor(Registry.installed(), operation), encoded(request), process_time()
    reply = in_full(door, body, Budget())
    tidy_up()
    return (process_time() - began) * 1000, json.loads(reply.body)


def summary(requests: list[tuple[str, Body]]) -> str:
    answers = [answered(*each) for each in requests]
    times = sorted(time for time, answer in answers if answer.get("code") != "noRoute")
    refused = sum(answer.get("code", "noRoute") != "noRoute" for _, answer in answers)
    half, most = times[len(times) // 2], times[len(times) * 9 // 10]
    return f"median {half:,.0f} ms, nine in ten {most:,.0f}, slowest {times[-1]:,.0f}; {refused} refused"


def measure() -> Iterator[Row]:
    tune_runtime()
    for size in SIZES:
        for ruleset, requests in corpus(size):
            yield f"Ordinary trips on {size:,} systems, {ruleset}", summary(requests)
    yield _six_calls()


def _six_calls() -> Row:
    rng = random.Random("six calls")
    systems, times = stars(rng, 30), []
    for ruleset, (chart, *_) in maps(rng, systems, _distances(systems)).items():
        for _ in range(5):
            home, *ports = ({"system": system["id"], "region": "world"} for system in rng.sample(systems, 7))
            run = {"ruleset": ruleset, "map": chart, "origin": home, "destination": home, **_crew(rng, ruleset)}
            run |= {"calls": [{"place": port, "stayMinutes": DAY} for port in ports], "callOrder": "best"}
            time, answer = answered("planRoute", run | {"carryOn": True})
            assert answer.get("code", "noRoute") == "noRoute", answer
            times.append(time)
    times.sort()
    return (
        "Six calls in the best order, 30 systems",
        f"median {times[len(times) // 2]:,.0f} ms, slowest {times[-1]:,.0f}",
    )
