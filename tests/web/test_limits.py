import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from leygate.budget import ODDS_STEPS, Budget
from leygate.refusals import Refusal
from leygate.settings import Settings
from leygate.web.lanes import SMALL_BODY_BYTES, Lanes
from leygate.web.replies import Reply
from leygate.web.rest import RestDoor
from tests.support import REGISTRY, running_server
from tests.trips import MAPS

ORIGIN = {"origin": "http://table.example:30000"}
DOORS = {
    "/v1/planRoute": b'{"ruleset": "aether", "legs": [], "ship": {"fuel": %s}}',
    "/graphql": b'{"query": "query($n: Int) { planRoute(input: {aether: {legs: [], ship: {fuel: $n}}}) { ruleset } }",'
    b'"variables": {"n": %s}}',
}
PLAN = "planRoute(input: {aether: {legs: []}})"


def code_of(response):
    answer = response.json()
    return answer.get("code") or answer["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize("path", DOORS)
@pytest.mark.parametrize(
    "value",
    [
        b"[" * 100_000,
        b"[" * 150 + b"]" * 150,
        b"NaN",
        b"1e999",
        b"9" * 10_000,
        b"9" * 400,
        b'"\xff"',
        b'"\\ud800"',
        b"",
    ],
    ids=lambda value: repr(value[:8]),
)
def test_hostile_json_is_a_400_with_cors_headers(http, path, value):
    assert http.post(path, content=DOORS[path] % b"3").status_code == 200
    response = http.post(path, content=DOORS[path] % value, headers=ORIGIN)
    assert (response.status_code, code_of(response)) == (400, "invalidRequest")
    assert response.headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-credentials" not in response.headers


@pytest.mark.parametrize("path", DOORS)
@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_may_be_4_mib_but_no_more(http, path, chunked):
    def send(size):
        body = (DOORS[path] % b"3").ljust(size)
        return http.post(path, content=iter([body]) if chunked else body, headers=ORIGIN)

    assert send(4 * 1024 * 1024).status_code == 200
    response = send(4 * 1024 * 1024 + 1)
    assert (response.status_code, code_of(response), response.headers["access-control-allow-origin"]) == (
        413,
        "tooLarge",
        "*",
    )


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("{" + " ".join(f"a{n}: {PLAN} {{ ruleset }}" for n in range(5)) + "}", None),
        ("{" + " ".join(f"a{n}: {PLAN} {{ ruleset }}" for n in range(6)) + "}", "limitExceeded"),
        ("{ ...F } fragment F on Query {" + f"{PLAN} {{ ruleset }}" * 6 + "}", "limitExceeded"),
        ("{" + PLAN + "{" + " ".join(f"a{n}: ruleset" for n in range(51)) + "}}", "limitExceeded"),
        ("{" + PLAN + "{" + "ruleset " * 51 + "}}", "limitExceeded"),
        ("{ planRoute(input: {aether: {avoid: [" + '"a" ' * 2000 + "]}}) { ruleset } }", "limitExceeded"),
        ("{ ...F } fragment F on Query { ...F }", "invalidRequest"),
        ("{ planRoute(input: " + "[" * 900 + "]" * 900 + ") { ruleset } }", "invalidRequest"),
        ('{ planRoute(input: {aether: {seed: "\\ud800"}}) { ruleset } }', "invalidRequest"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_graphql_limits(http, query, code):
    response = http.post("/graphql", json={"query": query})
    assert (response.status_code // 100, code and code_of(response)) == (4 if code else 2, code)


@pytest.mark.parametrize(("item", "status"), [(b"{},", 400), (b'{"id":"a"},', 422)])
def test_a_flood_of_small_objects(http, item, status):
    body = b'{"ruleset": "aether", "map": {"systems": [{"id": "a", "regions": [%s{}]}]}}' % (item * 200_000)
    response = http.post("/v1/planRoute", content=body)
    assert (response.status_code, len(response.json()["errors"])) == (status, 1)


def test_graphql_takes_no_batches(http):
    assert http.post("/graphql", json=[{"query": "{ __typename }"}]).status_code == 400


def test_aliases_cannot_multiply_an_answer_without_end(http):
    def many(field):
        return " ".join(f"a{n}: {field}" for n in range(15))

    query = f"""query($t: AetherTripInput!) {{ planRoute(input: {{aether: $t}}) {{ {many("routes { ...R }")} }} }}
        fragment R on Route {{ {many("legs { ...L }")} }} fragment L on Leg {{ {many("kind")} }}"""
    response = http.post("/graphql", json={"query": query, "variables": {"t": {"legs": [{"kind": "combat"}] * 250}}})
    assert (response.status_code, code_of(response)) == (422, "limitExceeded")


def test_fields_that_come_to_nothing_count_too(http):
    def many(field):
        return " ".join(f"a{n}: {field}" for n in range(9))

    query = f"""{{ __schema {{ {many("types { ...B }")} }} }} fragment B on __Type {{ {many("fields { ...C }")} }}
        fragment C on __Field {{ {many("type { ...D }")} }} fragment D on __Type {{ {many("inputFields { name }")} }}"""
    assert code_of(http.post("/graphql", json={"query": query})) == "limitExceeded"


def test_an_offer_of_http2_does_not_lose_the_body(server):
    body = DOORS["/v1/planRoute"] % b"3"
    head = b"POST /v1/planRoute HTTP/1.1\r\nConnection: Upgrade\r\nContent-Length: %d\r\nUpgrade: h2c" % len(body)
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(head + b"\r\n\r\n" + body)
        assert client.recv(12) == b"HTTP/1.1 200"


@pytest.fixture(scope="module")
def strict():
    settings = {
        "client_timeout_seconds": 0.4,
        "max_search_steps": 20,
        "allowed_origins": "https://a.example, https://b.example",
    }
    with running_server(**settings) as running:
        yield running


@pytest.mark.parametrize(
    "sent",
    [b"", b"POST /graphql HTTP/1.1\r\nHost: x\r\n", b"POST /graphql HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"],
)
def test_a_client_that_stalls_is_cut_off(strict, sent):
    with socket.create_connection(("127.0.0.1", strict.port), timeout=30) as client:
        client.sendall(sent)
        assert client.recv(1) == b""
    assert '"error"' not in strict.log.read_text()


def test_headers_without_end_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as client, pytest.raises(ConnectionError):
        client.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * 30_000_000)


def test_a_client_that_hangs_up_leaves_no_error(server, http):
    body = json.dumps({"ruleset": "aether", "legs": []}).encode().ljust(200_000)
    for sent in (body[:10], body):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(b"POST /v1/planRoute HTTP/1.1\r\nContent-Length: 200000\r\n\r\n" + sent)
    assert http.post("/v1/planRoute", content=body).status_code == 200
    assert '"level":"error"' not in server.log.read_text()


def test_limits_and_origins_are_settings(strict):
    trip = {
        "ruleset": "aether",
        "map": MAPS["aether"],
        "origin": {"system": "tallow"},
        "destination": {"system": "noon"},
    }
    for origin, allowed in (("https://b.example", "https://b.example"), ("https://c.example", None)):
        response = httpx.post(f"{strict.url}/v1/planRoute", json=trip, headers={"origin": origin}, trust_env=False)
        assert (code_of(response), response.headers.get("access-control-allow-origin")) == ("limitExceeded", allowed)


class HeldDoor:
    """A job called "slow" outgrows the quick lane, then waits to be let go."""

    def __init__(self):
        self.release = threading.Event()

    def answer(self, body, budget, hurried):
        if body.startswith(b"slow"):
            budget.search_steps -= 100_000
            assert hurried or self.release.wait(30)
        return Reply(200, b"hurried" if hurried else b"whole", [])


def test_big_jobs_queue_up_to_a_limit_and_small_ones_pass_them():
    async def scenario():
        door, lanes = HeldDoor(), Lanes(Settings(max_waiting_jobs=1))
        held = [asyncio.create_task(lanes.answer(door, body)) for body in (b"slow", b"x" * (SMALL_BODY_BYTES + 1))]
        await asyncio.sleep(0)
        assert (await lanes.answer(door, b"small")).body == b"hurried"
        with pytest.raises(Refusal, match="Too many large jobs"):
            await lanes.answer(door, b"slow")
        assert not any(task.done() for task in held)
        door.release.set()
        assert [reply.body for reply in await asyncio.gather(*held, lanes.answer(door, b"small"))][:2] == [b"whole"] * 2

    asyncio.run(scenario())


def test_a_plan_in_the_slow_lane_holds_no_lock_that_a_small_one_needs():
    searching, release = threading.Event(), threading.Event()

    class HeldBudget(Budget):
        def search(self, steps):
            searching.set()
            assert release.wait(30)

    systems = [{"id": str(row), "hex": {"col": 0, "row": row}} for row in range(2)]
    trip = {"ruleset": "spikeDrill", "map": {"systems": systems}}
    trip |= {"origin": {"system": "0"}, "destination": {"system": "1"}}
    with ThreadPoolExecutor() as threads:
        large = threads.submit(REGISTRY.call, "planRoute", trip, HeldBudget())
        assert searching.wait(30)
        small = threads.submit(REGISTRY.call, "planRoute", trip).result(20)
        release.set()
        assert large.result() == small


@pytest.mark.parametrize(("stars", "is_begun"), [(20, True), (100, False)])
def test_a_plainly_large_job_is_not_begun_in_a_hurry(stars, is_begun):
    systems = [{"id": str(row), "hex": {"col": 0, "row": row}} for row in range(stars)]
    trip = {"map": {"systems": systems}, "origin": {"system": "0"}, "destination": {"system": "1"}, "carryOn": True}
    budget = Budget(is_hurried=True)
    RestDoor(REGISTRY, "planRoute").answer(json.dumps({"ruleset": "spikeDrill", **trip}).encode(), budget, True)
    assert (budget.odds_steps < ODDS_STEPS, budget.spent) == (is_begun, not is_begun)


def test_too_many_large_uploads_get_a_503_with_retry_after():
    size = 1_000_000
    head = b"POST /v1/planRoute HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % size
    with running_server(max_waiting_jobs=1, max_body_bytes=size) as server:
        holders = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(2)]
        for holder in holders:
            holder.sendall(head + b" " * (size - 1))
        with httpx.Client(base_url=server.url, trust_env=False, headers=ORIGIN) as http:
            # Each probe gives the server a turn to read more of the held uploads.
            assert all(http.get("/healthz").status_code == 200 for _ in range(50))
            busy = http.post("/v1/planRoute", content=b" " * size)
            small = http.post("/v1/planRoute", content=DOORS["/v1/planRoute"] % b"3")
        for holder in holders:
            holder.close()
    assert (busy.status_code, code_of(busy), small.status_code) == (503, "busy", 200)
    assert (busy.headers["retry-after"], busy.headers["access-control-allow-origin"]) == ("2", "*")
