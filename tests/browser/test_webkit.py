"""One pass through the page in WebKit, as in Safari. Playwright cannot drive Debian's, so this uses WebDriver."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.browser.desk import skip_unless_in_ci


def eventually(attempt):
    """The first answer that is true, as the driver waits for nothing."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if answer := attempt():
                return answer
        time.sleep(0.1)
    raise AssertionError("WebKit did not get there.")


class WebKit:
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}"
        eventually(lambda: self.send("/status"))
        self.address += "/session/" + self.send("/session", capabilities={})["sessionId"]

    def send(self, path, **body):
        request = Request(self.address + path, json.dumps(body).encode() if body else None)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)["value"]

    def find(self, xpath):
        return eventually(lambda: self.send("/element", using="xpath", value=xpath))

    def click(self, xpath):
        """With the mouse, since the driver's own click takes a star's dot to be in the way of its target."""
        element = self.find(xpath)
        self.send("/execute/sync", script="arguments[0].scrollIntoView({block: 'center'})", args=[element])
        moves = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def press(self, name):
        self.click(f"//button[.='{name}' and not(@disabled)]")

    def text(self, name, wanted):
        (element,) = self.find(f"//*[@id='{name}' and contains(., '{wanted}')]").values()
        return self.send(f"/element/{element}/text")


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        skip_unless_in_ci("The WebKit test needs Debian's webkit2gtk-driver, xvfb and xauth.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    settings = os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    # In a group of its own, so that the display and the browser end with it.
    with subprocess.Popen(command, env=settings, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_voyage_is_rolled_kept_and_shown_to_the_players_in_webkit(webkit, server):
    webkit.send("/url", url=server.url)
    webkit.click("//label[.='Void Gate']")
    webkit.press("Open an example")
    star = "//*[@id='chart' and @aria-busy='false']//*[@role='button' and @aria-label='{}']"
    webkit.click(star.format("Tally"))
    webkit.text("status", "at Tally")
    webkit.click(star.format("Reckon"))
    webkit.press("Roll route A")
    before = webkit.text("status", "at Reckon")
    webkit.send("/url", url=f"{server.url}/?again")
    assert webkit.text("status", "at Reckon") == before

    webkit.send("/window", handle=webkit.send("/window/new", type="window")["handle"])
    webkit.send("/url", url=f"{server.url}/players")
    assert "The ship" in webkit.text("players", "Arrives at Reckon")
