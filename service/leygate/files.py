"""A user's files on disk. Whatever the system has against a path is a refusal, with its cause."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from leygate.refusals import Refusal

MAX_FILE_BYTES = 16 * 1024 * 1024


def read_bytes(path: str | PathLike[str]) -> bytes:
    """`-` is standard input."""
    with _refusing(path):
        if path == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("tooLarge", "", f"{path} is past the limit of {MAX_FILE_BYTES:,} bytes for a file.")
    return content


def real_path(path: str | PathLike[str]) -> Path:
    """With its links followed. `Path.resolve` would raise a `RuntimeError` for a loop of them."""
    with _refusing(path):
        return Path(os.path.realpath(path))


def exists(path: Path) -> bool:
    """False only if nothing is there. `Path.exists` says that of a loop of links too."""
    with _refusing(path):
        try:
            real_path(path).stat()
        except FileNotFoundError:
            return False
    return True


def invalid_file(path: str | PathLike[str], detail: str) -> Refusal:
    return Refusal("invalidFile", "", f"{path}: {detail}")


@contextmanager
def _refusing(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise invalid_file(path, f"{error.strerror}.") from None
