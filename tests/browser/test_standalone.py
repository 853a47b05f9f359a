"""The folder that `scripts/standalone` writes, on a plain file server under a path prefix."""

import base64
import io
import json
import shutil
import subprocess
import sys

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from benchmarks.browser import PREFIX, Worker, file_server, ordinary_trips
from tests.browser.desk import AETHER, Desk, skip_unless_in_ci
from tests.support import ROOT, code_blocks

BUILD = [sys.executable, ROOT / "scripts/standalone"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        skip_unless_in_ci("To build the static site takes Node.js.")
    root = tmp_path_factory.mktemp("host")
    subprocess.run([*BUILD, PREFIX], cwd=root, check=True)
    with file_server(root) as address:
        yield address


@pytest.fixture
def visitor(browser, site):
    """A page that fails its test on a script's error, a missing file, or any try at another address."""
    context = browser.new_context()
    faults = []
    context.on(
        "request", lambda request: request.url.startswith((site, "blob:", "data:")) or faults.append(request.url)
    )
    context.on("response", lambda response: response.status < 400 or faults.append(response.url))
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def worker(browser, site):
    page = browser.new_page()
    yield Worker(page, site)
    page.close()


def assert_same_bytes(worker, http, operation, request):
    body = json.dumps(request)
    reply = http.post(f"/v1/{operation}", content=body)
    assert worker.answer(operation, body)[1] == reply.text
    return reply


def test_a_voyage_is_played_with_the_players_watching(visitor, site):
    visitor.goto(site)
    expect(visitor.get_by_text("Loading the engine")).to_be_visible()
    desk = Desk(visitor)
    desk.load(AETHER)
    expect(visitor.get_by_text("Loading the engine")).to_have_count(0)
    desk.click("anvil", "bellows")
    desk.roll_at_the_table()
    desk.throw("Pilot check", 6, 6)
    # Two hexes at rank 2, and half an hour to enter the Aether.
    expect(desk.voyage).to_contain_text("Arrives at Bellows after 4 days 30 minutes")
    expect(desk.players_screen().locator("body")).to_contain_text("Arrives at Bellows")


def test_npm_installs_the_client_by_the_address_that_the_docs_give(site, tmp_path):
    (command,) = code_blocks("docs/typescript-client.md", "sh")
    (tmp_path / "package.json").write_text("{}")
    install = [*command.replace("https://example.org/leygate/", site).split(), "--no-audit", "--noproxy=127.0.0.1"]
    subprocess.run(install, cwd=tmp_path, check=True)
    program = "import('leygate-client').then(({ duration }) => console.log(duration(1440)))"
    assert subprocess.check_output(["node", "-e", program], cwd=tmp_path, text=True) == "1 d\n"


def test_it_offers_nothing_that_needs_a_server(visitor, site):
    visitor.goto(site)
    desk = Desk(visitor)
    expect(desk.button("Open an example")).to_be_visible()
    links = visitor.evaluate("[...document.links].map(({ href }) => href)")
    desk.press("Open an example")
    desk.drawn()
    links += visitor.evaluate("[...document.links].map(({ href }) => href)")
    assert f"{site}static/page/manual.html" in links
    expect(visitor.get_by_text("curl")).to_have_count(0)
    visitor.goto(f"{site}static/page/manual.html")
    links += visitor.evaluate("[...document.links].map(({ href }) => href)")
    assert [link for link in links if not (link.startswith(site) and visitor.request.get(link).ok)] == []
    licences = visitor.request.get(f"{site}engine/LICENSES.txt").text()
    assert all(name in licences for name in ("Mozilla Public License", "Python Software", "numpy", "pyyaml"))
    assert "<copyright holders>" not in licences


def test_a_job_that_runs_too_long_is_stopped_and_the_next_is_answered(visitor, site):
    visitor.clock.install()
    visitor.goto(site)
    desk = Desk(visitor)
    desk.load(AETHER)
    # The worker never hears of the next plan, as if it were stuck in that.
    visitor.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (job) {
            if (job.operation !== "planRoute" || window.isStuck) return post.call(this, job);
            window.isStuck = true;
        };
    }""")
    desk.click("anvil", "bellows")
    visitor.wait_for_function("window.isStuck")
    (stuck,) = visitor.workers
    with stuck.expect_event("close"):
        visitor.clock.fast_forward(31_000)
    expect(visitor.get_by_role("alert")).to_contain_text("took over 30 seconds")
    desk.click("clinker")
    expect(desk.cards.first).to_contain_text("Clinker")


def test_an_engine_that_does_not_load_is_named_and_tried_again(browser, site):
    page = browser.new_page()
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
    page.goto(site)
    desk = Desk(page)
    desk.pick(AETHER)
    expect(page.get_by_role("alert")).to_contain_text("The engine did not load")
    page.context.unroute_all()
    desk.load(AETHER)
    page.close()


def test_every_example_gives_the_services_bytes(worker, http, site):
    examples = sorted(ROOT.glob("examples/requests/*.json"))
    assert len(examples) > 20
    for path in examples:
        request = json.loads(path.read_bytes())
        operation = path.stem.split("-")[1]
        seed = {"seed": "same"} if operation.startswith("resolve") else {}
        assert assert_same_bytes(worker, http, operation, seed | request).status_code == 200
    for file, path in (("rulesets.json", "/v1/rulesets"), ("openapi.json", "/openapi.json")):
        assert worker.page.request.get(f"{site}engine/{file}").body() == http.get(path).content


def test_so_do_ordinary_trips_in_each_ruleset(worker, http):
    answered = set()
    for operation, request in ordinary_trips(100, each=8):
        if assert_same_bytes(worker, http, operation, request).status_code == 200:
            answered.add(request["ruleset"])
    assert len(answered) == 4


def workbook(**cells):
    book = Workbook()
    for row in (["Name", "Hex"], ["Ash", "0101"], ["Brine", "0103"]):
        book.active.append(row)
    for name, value in cells.items():
        book.active[name] = value
    book.save(saved := io.BytesIO())
    return {"name": "sector.xlsx", "text": base64.b64encode(saved.getvalue()).decode(), "encoding": "base64"}


def damaged(file):
    """Its list of tabs can no longer be unpacked."""
    data = bytearray(base64.b64decode(file["text"]))
    start = data.index(b"xl/workbook.xml") + len("xl/workbook.xml")
    data[start : start + 4] = b"\xff" * 4
    return file | {"text": base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (workbook(), None),
        (workbook(B4="=1+1", A4="Coal"), "invalidFile"),
        (damaged(workbook()), "invalidFile"),
        (workbook(XFD1048576="stray"), "limitExceeded"),
        ({"name": "map.yaml", "text": "systems:\n- {id: No, hex: {col: 1, row: 2}}"}, None),
        ({"name": "map.csv", "text": "Name;Hex\nBjørk;0101"}, None),
        ({"name": "sector.xml", "text": "<Sector>"}, "invalidFile"),
    ],
)
def test_so_do_files_and_their_refusals(worker, http, file, code):
    reply = assert_same_bytes(worker, http, "importMap", {"ruleset": "aether", "files": [file]})
    assert reply.json().get("code") == code


@pytest.mark.parametrize("cell", ["Z1048576", "XFD5000"])
def test_a_workbook_that_would_fill_the_memory_is_stopped_and_the_next_file_is_read(browser, site, cell):
    page = browser.new_page()
    page.goto(site)
    desk = Desk(page)
    desk.pick(base64.b64decode(workbook(**{cell: "stray"})["text"]), "sector.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("too much for this browser's memory")
    desk.load(AETHER)
    page.close()


def test_a_bad_escape_in_yaml_is_refused(worker):
    files = [{"name": "map.yaml", "text": r'systems: [{id: "\U00110000"}]'}]
    reply = worker.answer("importMap", json.dumps({"ruleset": "aether", "files": files}))[1]
    assert json.loads(reply)["code"] == "invalidFile"


@pytest.mark.parametrize(("arguments", "cause"), [([], "Name an empty folder"), (["example.org"], "whole address")])
def test_the_script_leaves_other_files_alone(tmp_path, arguments, cause):
    (tmp_path / "index.html").write_text("Mine")
    ended = subprocess.run([*BUILD, tmp_path, *arguments], capture_output=True, text=True, check=False)
    assert (ended.returncode, cause in ended.stderr, (tmp_path / "index.html").read_text()) == (2, True, "Mine")
