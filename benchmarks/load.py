"""Servers on loopback, and wrk to load them for a few seconds."""

import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

LEYGATE = [str(Path(sys.executable).with_name("leygate")), "serve"]
BASELINE = [sys.executable, "-m", "uvicorn", "benchmarks.baselines:app", "--no-access-log"]


class Server(NamedTuple):
    url: str
    pid: int


@contextmanager
def started(command: list[str]) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # A real file, so that Leygate pays for its log.
    with tempfile.TemporaryFile() as log, subprocess.Popen([*command, "--port", str(port)], stderr=log) as process:
        try:
            while process.poll() is None:
                with socket.socket() as client:
                    if not client.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()


def load(url: str, body: bytes, seconds: int) -> int:
    """How many requests were answered. Every one must succeed."""
    if not shutil.which("wrk"):
        sys.exit("This part needs wrk on PATH.")
    with tempfile.NamedTemporaryFile(suffix=".lua") as script:
        script.write(b'wrk.method = "POST"\nwrk.headers["Content-Type"] = "application/json"\n')
        script.write(b'wrk.headers["Origin"] = "https://table.example"\n')
        script.write(b"wrk.body = [==[%s]==]\n" % body)
        script.flush()
        command = ["wrk", "--threads", "1", "--connections", "16", "--duration", str(seconds), "--script", script.name]
        report = subprocess.run([*command, url], capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return int(re.findall(r"(\d+) requests in", report)[0])
