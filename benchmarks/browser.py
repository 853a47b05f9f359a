"""The static site, whose engine runs in the browser: its start, its speed beside the service's, and its size."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from playwright.sync_api import Page, sync_playwright

from benchmarks import ordinary
from benchmarks.bodies import Body, Row, encoded
from leygate.web import browser as engine

PREFIX = "games/leygate"
SIZES = 30, 100, 450
Times = list[tuple[float, float]]
"""For each trip, its milliseconds in Python and in the browser."""


class _Files(SimpleHTTPRequestHandler):
    """As on an old file host, `.wasm` has no type of its own."""

    extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def file_server(root: Path) -> Iterator[str]:
    """Gives the address of the folder `PREFIX` in it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{PREFIX}/"
        finally:
            server.shutdown()


class Worker:
    """A site's engine, with no page around it."""

    def __init__(self, page: Page, site: str) -> None:
        self.page = page
        page.goto(f"{site}static/page/manual.html")
        page.evaluate("""async () => {
            window.worker = new Worker("../../engine/worker.js", { type: "module" });
            await new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
        }""")

    def answer(self, operation: str, body: str) -> tuple[float, str]:
        """The milliseconds that it takes, and the reply."""
        ask = """async (job) => {
            const began = performance.now();
            worker.postMessage(job);
            const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
            return [performance.now() - began, data];
        }"""
        return tuple(self.page.evaluate(ask, {"operation": operation, "body": body}))


def ordinary_trips(size: int, each: int) -> list[tuple[str, Body]]:
    """So many for each ruleset."""
    return [trip for _, trips in ordinary.corpus(size, "in a browser") for trip in trips[:each]]


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root, file_server(Path(root)) as site, sync_playwright() as playwright:
        folder = Path(root, PREFIX)
        subprocess.run([sys.executable, "scripts/standalone", folder], check=True, capture_output=True)
        launch = partial(playwright.chromium.launch, executable_path=shutil.which("chromium"))
        starts = []
        for _ in range(5):
            with launch() as browser:
                starts.append(_to_the_first_chart(browser.new_page(), site))
        yield (
            "From opening the static site to its first chart",
            f"median {median(starts):.1f} s, most {max(starts):.1f}",
        )
        rounds = []
        for _ in range(3):
            with launch() as browser:
                rounds.append(_both_times(Worker(browser.new_page(), site)))
        for size in SIZES:
            yield f"Ordinary trips on {size} systems, in the browser", _compared([each[size] for each in rounds])
        yield "The module's zip, with the engine", f"{(folder / 'foundry/leygate.zip').stat().st_size / 1e6:.1f} MB"


def _to_the_first_chart(page: Page, site: str) -> float:
    began = perf_counter()
    page.goto(site)
    page.get_by_role("button", name="Open an example").click()
    page.locator("#chart[aria-busy=false] > svg").wait_for()
    return perf_counter() - began


def _start_natively() -> None:
    engine.start()
    while engine.warm_up():
        pass


def _native_ms(operation: str, body: str) -> float:
    began = perf_counter()
    engine.answer(operation, body)
    ms = (perf_counter() - began) * 1000
    engine.tidy_up()
    return ms


def _both_times(worker: Worker) -> dict[int, Times]:
    times: dict[int, Times] = {size: [] for size in SIZES}
    # A new process, since this one may have counted every kind of leg already, and the worker has not.
    with ProcessPoolExecutor(1, get_context("spawn"), _start_natively) as python:
        # A GM takes as long as this to pick a trip, and meanwhile the worker rehearses.
        sleep(10)
        for size in SIZES:
            for operation, request in ordinary_trips(size, each=20):
                # The worker tidies up after its reply, and that is no part of the next trip's time.
                sleep(0.1)
                body = encoded(request).decode()
                native = python.submit(_native_ms, operation, body).result()
                times[size].append((native, worker.answer(operation, body)[0]))
    return times


def _compared(rounds: list[Times]) -> str:
    """By each trip's best round on either side."""
    native, ours = [], []
    for trip in zip(*rounds, strict=True):
        native.append(min(ms for ms, _ in trip))
        ours.append(min(ms for _, ms in trip))
    ratios = sorted(mine / theirs for mine, theirs in zip(ours, native, strict=True))
    return f"{sum(ours) / sum(native):.2f} times the native time; median {median(ratios):.2f}, most {ratios[-1]:.2f}"
