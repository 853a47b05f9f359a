"""Log lines. None holds anything from a request's body: no map, and no seed."""

import logging
import time
import traceback
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from leygate.settings import Settings

LOGGER = logging.getLogger("leygate")


class Lines(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = getattr(record, "fields", {})
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message may quote the request.
            frames = traceback.extract_tb(error.__traceback__)
            places = [f"{each.filename}:{each.lineno}" for each in frames]
            fields = {**fields, "error": type(error).__name__, "at": places}
        stamp = f"{_second(int(record.created))}.{int(record.msecs):03}+00:00"
        level, message = record.levelname.lower(), record.getMessage().strip()
        if self._as_json:
            return to_json({"time": stamp, "level": level, "message": message, **fields}).decode()
        return " ".join([stamp, level, message, *[f"{key}={value}" for key, value in fields.items()]])


@lru_cache(maxsize=1)
def _second(since_epoch: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(since_epoch))


def collect_only_what_is_shown() -> None:
    """No line names its caller, thread or process. These switches are those of the Logging HOWTO."""
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False


def log_config(settings: Settings) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": f"{__name__}.Lines", "as_json": settings.log_format == "json"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": settings.log_level.upper()},
    }
