"""One worker's resident memory: idle, over many requests, and under the heaviest that the limits allow."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from benchmarks.bodies import ONE_LEG, Body, Row, encoded, sector, short_drill
from benchmarks.load import LEYGATE, Server, load, started
from leygate.parsing import MAX_OBJECTS

_BODY_BYTES = 4 * 1024 * 1024 - 2000


def megabytes(server: Server, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) / 1000


def heaviest() -> dict[str, tuple[str, Body]]:
    many = [{"id": f"region{number:x}"} for number in range(256)]
    crowded = {"systems": [{"id": str(number), "regions": many} for number in range(MAX_OBJECTS // 258)]}
    small_objects = {"map": crowded, "origin": {"site": "nowhere"}, "destination": {"system": "1"}}
    separate = [
        {"kind": "leyLine", "rank": 1, "hexes": 3**power % 4999, "rollSeparately": True} for power in range(250)
    ]
    grid = sector("aether", 141, 141) | {"maxRoutes": 10, "via": ["s0-140", "s140-0"] * 3}
    query = "query($t: AetherTripInput!) { planRoute(input: {aether: $t}) { ruleset } }"
    sheet = "Name,Regions\n" + "".join(f"s{number},a|b|c|d|e|f|g|h\n" for number in range(_BODY_BYTES // 26))
    return {
        "small objects": ("/v1/planRoute", {"ruleset": "aether", **small_objects}),
        "small objects by GraphQL": ("/graphql", {"query": query, "variables": {"t": small_objects}}),
        "empty objects": ("/v1/planRoute", {"ruleset": "aether", "map": {"systems": [{}] * (_BODY_BYTES // 3)}}),
        "search": ("/v1/planRoute", grid),
        "odds": ("/v1/planRoute", {"ruleset": "aether", "legs": separate, "ship": {"speedReduction": 0.137}}),
        "import": ("/v1/importMap", {"ruleset": "aether", "files": [{"name": "big.csv", "text": sheet}]}),
        "drawing": ("/v1/drawMap", {"ruleset": "aether", "map": sector("aether", 55, 55)["map"]}),
    }


def measure() -> Iterator[Row]:
    with started(LEYGATE) as server:
        idle = megabytes(server, "VmRSS")
        yield "An idle worker", f"{idle:.0f} MB"
        url, body = f"{server.url}/v1/resolveCrossing", encoded(ONE_LEG)
        load(url, body, 3)
        before, requests = megabytes(server, "VmRSS"), 0
        for _ in range(60):
            requests += load(url, body, 2) if requests < 100_000 else 0
        growth = megabytes(server, "VmRSS") - before
        yield f"Growth over {requests:,} requests", f"{growth:.1f} MB"
        yield from _under_heavy_requests(server)
    yield _alone("One short drill on 20,000 systems", "/v1/planRoute", short_drill(), None)
    for name in ("search", "odds"):
        yield _alone(f"Refusing too large a job of {name}", *heaviest()[name], "limitExceeded")


def _alone(work: str, path: str, request: Body, refusal: str | None) -> Row:
    with started(LEYGATE) as server:
        response = httpx.post(server.url + path, content=encoded(request), trust_env=False, timeout=120)
        assert response.json().get("code") == refusal, work
        return work, f"{response.elapsed.total_seconds():.1f} s, {megabytes(server, 'VmHWM'):.0f} MB"


def _under_heavy_requests(server: Server) -> Iterator[Row]:
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http, ThreadPoolExecutor(8) as pool:
        bodies = {name: (path, encoded(body)) for name, (path, body) in heaviest().items()}
        jobs = [pool.submit(http.post, path, content=body) for path, body in bodies.values()]
        waits = []
        while not all(job.done() for job in jobs):
            waits.append(http.get("/healthz").elapsed.total_seconds() * 1000)
            time.sleep(0.02)
        assert {job.result().status_code for job in jobs} <= {200, 400, 422}
    peak = megabytes(server, "VmHWM")
    yield f"Peak under {len(jobs)} of the heaviest requests at once", f"{peak:.0f} MB"
    waits.sort()
    measured = f"median {waits[len(waits) // 2]:.0f} ms, longest {waits[-1]:.0f} ms"
    yield "`/healthz` meanwhile", measured
    # A worker tidies up just after it has answered.
    time.sleep(1)
    yield "The same worker afterwards", f"{megabytes(server, 'VmRSS'):.0f} MB"
