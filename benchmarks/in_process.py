"""Whole requests, from bytes to bytes, without a socket. Each time is the best of several runs."""

import gc
import json
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from time import process_time
from typing import Any

import networkx

from benchmarks.bodies import Body, Row, drills, encoded, from_surface, sector
from leygate.budget import Budget
from leygate.registry import Registry
from leygate.web.lanes import SMALL_BODY_BYTES, in_full
from leygate.web.memory import tidy_up
from leygate.web.rest import RestDoor
from leygate.web.server import tune_runtime


def milliseconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times) * 1000


def networkx_graph(body: bytes) -> tuple[Any, str, str]:
    """The plain weighted graph: no checks, no changes of line, no odds."""
    trip, graph = json.loads(body), networkx.Graph()
    graph.add_nodes_from(system["id"] for system in trip["map"]["systems"])
    for line in trip["map"].get("leyLines", ()):
        graph.add_edges_from(pairwise(line["stops"]), weight=line["rank"])
    graph.add_weighted_edges_from((*gate["between"], gate["time"]) for gate in trip["map"].get("gates", ()))
    return graph, trip["origin"]["system"], trip["destination"]["system"]


def timed(trip: Body, runs: int, operation: str = "planRoute") -> tuple[float, Any]:
    """The milliseconds that a request takes, and its answer."""
    door, body = RestDoor(Registry.installed(), operation), encoded(trip)
    gc.collect()
    reply = door.answer(body, Budget(), False)
    assert reply.status == 200, reply.body

    def answer() -> None:
        if len(body) > SMALL_BODY_BYTES:
            in_full(door, body, Budget())
            tidy_up()
        else:
            door.answer(body, Budget(), False)

    return milliseconds(answer, runs), json.loads(reply.body)


def measure() -> Iterator[Row]:
    # As in a worker. It helps the baselines too.
    tune_runtime()
    yield from _plans()
    yield from _against_networkx()


def _plans() -> Iterator[Row]:
    reach = {field: value for field, value in from_surface().items() if field != "destination"}
    for work, operation, trip, runs in (
        ("Five-leg plan with odds, 80 systems", "planRoute", from_surface(), 300),
        ("Across 800 systems", "planRoute", from_surface(80, 79), 50),
        ("Whole journey, 80 systems", "planRoute", from_surface() | {"carryOn": True}, 20),
        ("`findReach`, 80 systems", "findReach", reach, 30),
        ("Whole journey, 400 systems", "planRoute", from_surface(40, 39) | {"carryOn": True}, 3),
        ("Spike drills across 1,000 systems", "planRoute", drills({"driveRating": 3, "fuelCapacity": 2}), 3),
    ):
        yield work, f"{timed(trip, runs, operation)[0]:.1f} ms"


def _against_networkx() -> Iterator[Row]:
    for ruleset in ("aether", "voidGate"):
        trip = sector(ruleset, 100, 100) | {"objective": "fastest"}
        (ours, _), body = timed(trip, 7), encoded(trip)
        theirs = milliseconds(lambda body=body: networkx.dijkstra_path(*networkx_graph(body)), 7)
        measured = f"{ours / theirs:.2f} times networkx ({ours:.0f} ms against {theirs:.0f})"
        yield f"`fastest` on 10,000 systems, {ruleset}", measured
    for ruleset in ("aether", "voidGate"):
        trip = sector(ruleset, 100, 100, even=True) | {"objective": "fastest", "maxRoutes": 3}
        ours, plan = timed(trip, 3)
        assert len(plan["routes"]) == 3
        graph = networkx_graph(encoded(trip))
        theirs = milliseconds(lambda graph=graph: list(islice(networkx.shortest_simple_paths(*graph, "weight"), 3)), 1)
        measured = f"{theirs / ours:.0f} times faster than networkx ({ours:.0f} ms against {theirs:,.0f})"
        yield f"Three routes on a 100 x 100 grid, {ruleset}", measured
