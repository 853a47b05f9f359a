"""Running the application under uvicorn."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from contextlib import ExitStack

import uvicorn
from starlette.types import ASGIApp

from leygate.registry import Registry
from leygate.settings import read_settings
from leygate.web.app import create_app
from leygate.web.connections import GuardedConnection
from leygate.web.logs import collect_only_what_is_shown, log_config
from leygate.web.memory import finish_start_up
from leygate.web.metrics import SHARED_FOLDER


def worker_app() -> ASGIApp:
    settings = read_settings()
    app = create_app(Registry.installed(), settings)
    GuardedConnection.timeout = settings.client_timeout_seconds
    collect_only_what_is_shown()
    tune_runtime()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return app


def _stop_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would go on holding the port."""
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def tune_runtime() -> None:
    finish_start_up()
    gc.set_threshold(25_000, 10, 10)
    # The event loop should get its turn soon while the slow lane works.
    sys.setswitchinterval(0.001)
    # numpy would start a thread and reserve 32 MB for each core of the host, for matrix routines that we never call.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def serve() -> None:
    settings = read_settings()
    with ExitStack() as stack:
        if settings.workers > 1:
            # A broken plugin must stop start-up here, not each worker in turn.
            create_app(Registry.installed(), settings)
            os.environ[SHARED_FOLDER] = stack.enter_context(tempfile.TemporaryDirectory(prefix="leygate-metrics-"))
        uvicorn.run(
            f"{__name__}:worker_app",
            factory=True,
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            http=GuardedConnection,
            ws="none",
            log_config=log_config(settings),
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=settings.keep_alive_seconds,
            timeout_lame_duck=settings.drain_seconds,
            timeout_worker_healthcheck=30,
        )
