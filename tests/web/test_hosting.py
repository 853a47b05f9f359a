import asyncio
import dataclasses
import http.client
import json
import logging
import mimetypes
import os
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from leygate.registry import Registry
from leygate.rulesets import void_gate
from leygate.settings import Settings
from leygate.web.app import create_app
from leygate.web.logs import Lines
from tests.support import LEYGATE, REGISTRY, running_server
from tests.web.test_doors import EXAMPLES

QUOTE = {"ruleset": "voidGate", "gate": {"time": 5, "unit": "weeks"}, "ship": {"driveRating": 2}}


def post(server, path, body, **headers):
    return httpx.post(server.url + path, json=body, headers=headers, trust_env=False, verify=False, timeout=60)


def test_two_instances_give_the_same_bytes():
    requests = [(f"/v1/{name}", {"ruleset": ruleset, **body}) for name, ruleset, body in EXAMPLES]
    requests += [(path, {**body, "origin": {"system": "talow"}}) for path, body in requests[:4]]
    with running_server(PYTHONHASHSEED=1) as first, running_server(PYTHONHASHSEED=2) as second:
        # The second sees them in the other order, in case one request leaves a trace.
        later = [post(second, *request).content for request in reversed(requests)]
        assert [post(first, *request).content for request in requests] == later[::-1]


def test_metrics_add_up_across_workers_and_have_bounded_labels():
    with running_server(workers=2) as server, ThreadPoolExecutor(8) as pool:
        assert {
            each.status_code for each in pool.map(lambda _: post(server, "/v1/quoteGateJump", QUOTE), range(60))
        } == {200}
        post(server, "/v1/quoteGateJump", {"ruleset": "made-up"})
        post(server, "/v1/made-up", {})
        post(server, "/graphql", {"query": "{ madeUp: planRoute(input: {aether: {}}) { ruleset } }"})
        page = httpx.get(f"{server.url}/metrics", trust_env=False).text
    samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
    counts = {
        tuple(sample.labels[key] for key in ("door", "operation", "ruleset", "code")): sample.value
        for sample in samples
        if sample.name == "leygate_requests_total"
    }
    assert counts == {
        ("rest", "quoteGateJump", "voidGate", "ok"): 60,
        ("rest", "quoteGateJump", "none", "invalidRequest"): 1,
        ("graphql", "planRoute", "aether", "invalidTrip"): 1,
    }
    assert sum(each.value for each in samples if each.name == "leygate_request_duration_seconds_count") == 62


def test_logs_are_json_with_a_request_id_and_nothing_from_the_body():
    trip = {"ruleset": "aether", "seed": "s3cret", "map": {"systems": [{"id": "s3cret"}]}, "legs": []}
    with running_server(log_level="DEBUG") as server:
        kept = post(server, "/v1/resolveCrossing?seed=s3cret", trip, **{"x-request-id": "table-7"})
        replaced = post(server, "/v1/planRoute", {**trip, "legs": None, "s3cret": 1}, **{"x-request-id": 's3cret" x'})
        post(server, "/graphql", {"query": '{ planRoute(input: {aether: {seed: "s3cret", legs: 5}}) { s3cret } }'})
        server.process.terminate()
        server.process.wait()
        log = server.log.read_text()
    lines = [line for line in map(json.loads, log.splitlines()) if line["message"] == "request"]
    assert [(line["requestId"], line["operation"], line["status"]) for line in lines[:2]] == [
        ("table-7", "resolveCrossing", 200),
        (replaced.headers["x-request-id"], "planRoute", 400),
    ]
    assert (kept.headers["x-request-id"], len(lines), "s3cret" in log) == ("table-7", 3, False)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/planRoute", {"ruleset": "voidGate", "seed": "s3cret"}),
        ("/graphql", {"query": '{ planRoute(input: {voidGate: {seed: "s3cret"}}) { ruleset } }'}),
    ],
)
def test_a_fault_in_a_ruleset_is_logged_without_its_message(path, body, caplog):
    class Faulty(void_gate.RULESET.travel):
        def __init__(self, trip, chart):
            raise KeyError(trip.seed)

    app = create_app(Registry([dataclasses.replace(void_gate.RULESET, travel=Faulty)]), Settings())
    with caplog.at_level(logging.ERROR):
        response = asyncio.run(
            httpx.AsyncClient(transport=httpx.ASGITransport(app)).post(f"http://test{path}", json=body)
        )
    line = Lines(as_json=True).format(caplog.records[0])
    assert (response.status_code, json.loads(line)["error"]) == (500, "KeyError")
    assert "s3cret" not in line + response.text


def test_a_line_has_its_time_in_utc():
    record = logging.makeLogRecord({"created": 86_461.007, "msecs": 7.0, "levelname": "INFO", "msg": "request"})
    assert Lines(as_json=False).format(record) == "1970-01-02T00:01:01.007+00:00 info request"


def test_sigterm_under_load_loses_no_accepted_request():
    draining, answered, lost = threading.Event(), [], []
    big = json.dumps({"ruleset": "aether", "legs": [], "map": {"systems": [{"id": str(n)} for n in range(15_000)]}})

    def client(port, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        for _ in range(100_000):
            try:
                connection.request("POST", path, body)
                response = connection.getresponse()
                answered.append((response.status, "ruleset" in json.loads(response.read())))
            except (OSError, http.client.HTTPException) as error:
                lost.append(error)
                break
            if len(answered) > 50:
                draining.set()
            # A balancer takes this as its word to use another instance.
            if response.will_close:
                break
        connection.close()

    with running_server(drain_seconds=2) as server, ThreadPoolExecutor(8) as pool:
        for path, body in [("/v1/quoteGateJump", json.dumps(QUOTE))] * 5 + [("/v1/planRoute", big)] * 3:
            pool.submit(client, server.port, path, body)
        assert draining.wait(60)
        server.process.terminate()
        server.process.wait(60)
    assert (lost, set(answered)) == ([], {(200, True)})


def test_a_request_in_flight_outlasts_the_drain():
    body = json.dumps(QUOTE).encode()
    with running_server() as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("POST", "/v1/quoteGateJump", body[:5], {"content-length": str(len(body))})
        post(server, "/v1/quoteGateJump", QUOTE)
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        connection.send(body[5:])
        assert json.loads(connection.getresponse().read())["costCredits"] == 10_000
        connection.close()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("LEYGATE_WORKERS", "0", "LEYGATE_WORKERS=0: Input should be greater than or equal to 1"),
        ("LEYGATE_LOG_FORMAT", "xml", "'json' or 'text'"),
        ("LEYGATE_ALLOWED_ORIGINS", "https://vtt.example/", "no path or closing slash"),
        ("LEYGATE_ALLOWED_ORIGIN", "*", "Did you mean LEYGATE_ALLOWED_ORIGINS?"),
    ],
)
def test_a_bad_setting_stops_start_up(name, value, words):
    done = subprocess.run(
        [LEYGATE, "serve", "--port", "0"], env=os.environ | {name: value}, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_it_listens_on_loopback_by_default(server):
    assert f"running on http://127.0.0.1:{server.port}" in server.log.read_text()


def test_workers_stop_when_their_parent_is_killed():
    with running_server(workers=2) as server:
        server.process.kill()
        for _ in range(600):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", server.port)):
                    return
            time.sleep(0.1)
        pytest.fail("A worker still holds the port.")


def test_an_idle_connection_outlasts_a_proxys_and_is_then_closed():
    assert Settings().keep_alive_seconds > 120
    # The second is answered before its body is sent.
    with running_server(keep_alive_seconds=1) as server:
        for head, body in ((b"GET /healthz HTTP/1.1", b""), (b"POST /nothing HTTP/1.1\r\nContent-Length: 1", b"x")):
            with socket.create_connection(("127.0.0.1", server.port), timeout=4) as client:
                client.sendall(head + b"\r\n\r\n")
                answer = client.recv(9)
                client.sendall(body)
                with client.makefile("rb") as rest:
                    assert (answer + rest.read()).count(b"HTTP/1.1") == 1


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("/docs/", "/docs"),
        ("/docs//", "/docs"),
        ("/graphql/?query=%7Ba%7D", "/graphql?query=%7Ba%7D"),
        ("/v1/planRoute/", "/v1/planRoute"),
    ],
)
def test_a_closing_slash_redirects_within_the_proxys_scheme_and_prefix(http, path, meant):
    response = http.post(path)
    public = "https://table.example/tools/leygate"
    # As a browser does, and `urljoin` does not, this counts an empty segment.
    asked = public + path.replace("//", "/empty/")
    assert (response.status_code, urljoin(asked, response.headers["location"])) == (307, public + meant)


@pytest.mark.parametrize(
    "path", ["/static", "/static/", "/nothing/", "/docs%2F", "/static/%00", "/static/" + "x" * 999]
)
def test_nothing_else_redirects(http, path):
    assert http.get(path).json()["code"] == "notFound"


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("reference/rest.js", "text/javascript; charset=utf-8"),
        ("reference/reference.css", "text/css; charset=utf-8"),
        ("icon.svg", "image/svg+xml"),
    ],
)
def test_content_types_do_not_come_from_the_system(name, media_type, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type(name)[0] == "text/plain"
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(REGISTRY, Settings())))
    assert asyncio.run(client.get(f"http://test/static/{name}")).headers["content-type"] == media_type


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "/static/vendor/swagger-ui-dist/swagger-ui.css", None),
        ("GET", "/openapi.json", None),
        ("POST", "/v1/planRoute", {"ruleset": "aether", "seed": "s", "legs": [{"kind": "combat"}] * 100}),
    ],
)
def test_files_and_large_answers_are_compressed_for_those_who_ask(http, method, path, body):
    packed = http.request(method, path, json=body, headers={"accept-encoding": "gzip"})
    plain = http.request(method, path, json=body, headers={"accept-encoding": "identity"})
    assert (packed.content, "content-encoding" in plain.headers) == (plain.content, False)
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 3
    assert "Accept-Encoding" in packed.headers["vary"]


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip;q=0", None),
        ("br, gzip ; Q=0.000, identity", None),
        ("gzip;q=0.001", "gzip"),
        ("br;q=0, gzip", "gzip"),
        ("gzip, br;q=0", "gzip"),
    ],
)
@pytest.mark.parametrize("path", ["/openapi.json", "/static/reference/graphql.js"])
def test_a_weight_of_zero_refuses_gzip(http, path, accepted, encoding):
    headers = http.get(path, headers={"accept-encoding": accepted}).headers
    assert (headers.get("content-encoding"), "Accept-Encoding" in headers["vary"]) == (encoding, True)
