"""Short ways to call the service, for tests."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

from leygate.refusals import Refusal
from leygate.registry import Registry
from leygate.rulesets import aether, jump_space, spike_drill, void_gate

ROOT = Path(__file__).resolve().parent.parent
LEYGATE = str(Path(sys.executable).with_name("leygate"))
REGISTRY = Registry([aether.RULESET, jump_space.RULESET, spike_drill.RULESET, void_gate.RULESET])
HOUR, DAY, WEEK = 60, 1440, 10080


def call(operation, ruleset, **body):
    """The result as REST gives it."""
    return REGISTRY.call(operation, {"ruleset": ruleset, **body}).model_dump()


def refusal(operation, ruleset, **body):
    with pytest.raises(Refusal) as raised:
        call(operation, ruleset, **body)
    return raised.value


def example_map(name):
    return json.loads((ROOT / "examples" / "maps" / f"{name}.json").read_text(encoding="utf-8"))


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen
    log: Path


@contextmanager
def running_server(**settings):
    """A real `leygate serve` on loopback. `max_body_bytes=1` sets LEYGATE_MAX_BODY_BYTES; capitals pass as they are."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"drain_seconds": 0, **settings}
    named = {name if name.isupper() else f"LEYGATE_{name.upper()}": str(value) for name, value in settings.items()}
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen([LEYGATE, "serve", "--port", str(port)], env=os.environ | named, stderr=log)
        server = Server(f"http://127.0.0.1:{port}", port, process, Path(log.name))
        try:
            _wait_until_ready(server)
            yield server
        finally:
            process.terminate()
            process.wait(60)


def _wait_until_ready(server):
    for _ in range(1200):
        assert server.process.poll() is None, server.log.read_text()
        try:
            httpx.get(f"{server.url}/readyz", trust_env=False, verify=False, timeout=60).raise_for_status()
            return
        except httpx.TransportError:
            time.sleep(0.05)
    raise AssertionError("The server did not start.")


def codes(result):
    return [notice["code"] for notice in result["notices"]]


def rolled(result):
    return [roll["id"].removeprefix("legs.") for roll in result["rolls"]]


def place(located):
    """A place as its names alone."""
    return located and "/".join(filter(None, (located["system"], located["region"], located["site"])))


def code_blocks(page, language):
    """Those of a page of the docs."""
    found = re.findall(rf"^( *)```{language}\n(.*?)^\1```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)
    return [textwrap.dedent(block) for _, block in found]
