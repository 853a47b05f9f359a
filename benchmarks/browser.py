"""The static site, whose engine runs in the browser: its start, its speed beside the service's, and its size."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from playwright.sync_api import Page, sync_playwright

from benchmarks import ordinary
from benchmarks.bodies import Body, Row, encoded
from leygate.web.server import tune_runtime

PREFIX = "games/leygate"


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
    tune_runtime()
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
        with launch() as browser:
            worker = Worker(browser.new_page(), site)
            # A GM takes longer than this to pick a trip.
            sleep(2)
            for size in (100, 450):
                yield f"Ordinary trips on {size} systems, in the browser", _beside_native(worker, size)
        yield "The module's zip, with the engine", f"{(folder / 'foundry/leygate.zip').stat().st_size / 1e6:.1f} MB"


def _to_the_first_chart(page: Page, site: str) -> float:
    began = perf_counter()
    page.goto(site)
    page.get_by_role("button", name="Open an example").click()
    page.locator("#chart[aria-busy=false] > svg").wait_for()
    return perf_counter() - began


def _beside_native(worker: Worker, size: int) -> str:
    native, ours = [], []
    for operation, request in ordinary_trips(size, each=20):
        # The worker tidies up after its reply, and that is no part of the next trip's time.
        sleep(0.1)
        native.append(ordinary.answered(operation, request)[0])
        ours.append(worker.answer(operation, encoded(request).decode())[0])
    ratios = sorted(mine / theirs for mine, theirs in zip(ours, native, strict=True))
    spread = f"median {median(ratios):.2f}, nine in ten {ratios[len(ratios) * 9 // 10]:.2f}, most {ratios[-1]:.2f}"
    return f"{sum(ours) / sum(native):.2f} times the native time; {spread}"
