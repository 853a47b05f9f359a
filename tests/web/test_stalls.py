"""Requests that could tie up a worker. Each runs against one with capped memory, which must go on answering probes."""

import contextlib
import json
import re
import resource
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import httpx
import pytest

from tests.support import running_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Caps and reads the memory of another process.")

CAP_BYTES = 400_000_000
PLAN = b'{"ruleset": "aether", "legs": []}'
REGIONS = [{"id": f"r{number}"} for number in range(9000)]


@pytest.fixture(scope="module")
def capped():
    with running_server() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        yield server


def watched(server, job):
    """The job's result, once the worker has been seen to stay well while it ran."""
    with ThreadPoolExecutor(1) as pool, httpx.Client(base_url=server.url, trust_env=False, timeout=20) as http:
        running = pool.submit(job)
        while True:
            finished = running.done()
            assert http.get("/healthz").status_code == 200
            if finished:
                break
            wait([running], 0.05)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 < CAP_BYTES
    assert '"level":"error"' not in server.log.read_text()
    return running.result()


def connect(server, timeout=60):
    return socket.create_connection(("127.0.0.1", server.port), timeout=timeout)


def exchange(server, request):
    with connect(server) as client, client.makefile("rb") as answer, ThreadPoolExecutor(1) as pool:
        pool.submit(client.sendall, request)
        return answer.read()


def ask(server, query, **variables):
    body = {"query": query, "variables": variables}
    return watched(server, lambda: httpx.post(f"{server.url}/graphql", json=body, trust_env=False, timeout=120))


def plan_on(systems):
    return f"planRoute(input: {{aether: {{legs: [], map: {{systems: [{systems}]}}}}}}) {{ ruleset }}"


@pytest.mark.parametrize(
    ("definition", "use", "value"),
    [
        ("AetherSystemInput!", "$v", {"id": "a", "regions": REGIONS}),
        ("AetherSystemInput!", "$v", {"id": "a", "regions": REGIONS * 20}),
        ("[AetherRegionInput!]", '{id: "a", regions: $v}', REGIONS),
        ("AetherSystemInput!", "$v", {"id": "a", "regions": [{}] * 30_000}),
        ("String!", "{id: $v}", "x" * 100_000),
        ('String = "' + "x" * 100_000 + '"', "{id: $v}", None),
        # A literal of the wrong type takes another road to the models.
        ("AetherSystemInput!", "$v 7", {"id": "a", "regions": REGIONS}),
    ],
    ids=range(7),
)
def test_a_graphql_variable_counts_at_each_use(capped, definition, use, value):
    query = f"query($v: {definition}) {{ {plan_on(' '.join([use] * 150))} }}"
    response = ask(capped, query, **({"v": value} if value else {}))
    (error,) = response.json()["errors"]
    assert (response.status_code, error["extensions"]["code"]) == (422, "limitExceeded")
    assert "each use of a variable" in error["message"]


def test_root_fields_may_share_a_large_variable_and_do_not_add_up_in_memory(capped):
    # Each field's map is built in full, then refused because its systems have one id.
    field = "planRoute(input: {aether: {legs: [], map: $v}}) { ruleset }"
    fields = " ".join(f"a{number}: {field}" for number in range(5))
    chart = {"systems": [{"id": "a", "regions": REGIONS[:250]}] * 790}
    response = ask(capped, f"query($v: AetherMapInput!) {{ {fields} }}", v=chart)
    assert [error["extensions"]["code"] for error in response.json()["errors"]] == ["invalidMap"] * 5


@pytest.mark.parametrize(
    "request_",
    [
        b"GET /openapi.json HTTP/1.1\r\n\r\n",
        b"POST /v1/planRoute HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(PLAN), PLAN),
    ],
    ids=["get", "post"],
)
def test_connections_that_pipeline_and_read_nothing_are_not_read_either(capped, request_):
    def flood():
        with contextlib.ExitStack() as stack:
            clients = [stack.enter_context(connect(capped, timeout=0.1)) for _ in range(12)]
            for client in clients:
                with pytest.raises(TimeoutError):
                    client.sendall(many)

    many = request_ * (50_000_000 // len(request_))
    watched(capped, flood)


def test_pipelined_requests_are_all_answered_in_order(capped):
    head = b"POST /v1/planRoute HTTP/1.1\r\nX-Request-Id: n%d\r\nContent-Length: %d\r\n\r\n"
    bodies = [PLAN.ljust(size) for size in (0, 0, 5000, 0, 0, 0) * 50 + (300_000, 0, 70_000)]
    requests = b"".join(head % (number, len(body)) + body for number, body in enumerate(bodies))
    answers = watched(capped, lambda: exchange(capped, requests + b"GET /healthz HTTP/1.0\r\n\r\n"))
    assert re.findall(rb"x-request-id: n(\d+)", answers) == [b"%d" % number for number in range(len(bodies))]
    assert answers.count(b"HTTP/1.1 200") == len(bodies) + 1


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (b"POST /v1/planRoute HTTP/1.0\r\nContent-Length: %s%d" % (b"0" * 5000, len(PLAN)), 200),
        (b"POST /v1/planRoute HTTP/1.0\r\nContent-Length: %s5000000" % (b"0" * 5000), 413),
        (b"POST /v1/planRoute HTTP/1.0\r\nContent-Length: %s" % (b"9" * 5000), 400),
        (b"GET /static/icon.svg HTTP/1.0\r\nRange: bytes=%s1-" % (b"0" * 5000), 400),
        (b"POST /graphql HTTP/1.0\r\nAccept: a/b;q=0.%s" % (b"0" * 5000), 400),
    ],
    ids=range(5),
)
def test_a_padded_number_in_a_header_is_no_fault(capped, head, status):
    answer = watched(capped, lambda: exchange(capped, head + b"\r\n\r\n" + PLAN))
    assert answer.startswith(b"HTTP/1.1 %d" % status)


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "status"), [("/v1/planRoute", 413), ("/graphql", 413), ("/v1/plan", 404)])
def test_urllib_gets_its_refusal_though_it_sends_all_before_it_reads(capped, path, status, chunked):
    def send():
        body = b" " * 30_000_000
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError) as raised:
            opener.open(capped.url + path, iter([body]) if chunked else body, timeout=60)
        with raised.value as response:
            return response.status, "errors" in json.load(response)

    assert watched(capped, send) == (status, True)


def test_trailers_without_end_are_cut_off(capped):
    def send():
        with connect(capped) as client, pytest.raises(ConnectionError):
            client.sendall(head + b"a: b\r\n" * 10_000_000)

    head = b"POST /v1/planRoute HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n"
    watched(capped, send)


def test_numpy_starts_no_threads_in_a_worker():
    program = (
        "import os, leygate.web.server as server; server.worker_app(); threads = set(os.listdir('/proc/self/task')); "
        "import numpy; print(len(set(os.listdir('/proc/self/task')) - threads))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "0\n"
