"""Reading a user's file from disk."""

import sys
from os import PathLike
from pathlib import Path

from leygate.refusals import Refusal

MAX_FILE_BYTES = 16 * 1024 * 1024


def read_bytes(path: str | PathLike[str]) -> bytes:
    """`-` is standard input."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("invalidFile", "", f"{path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("tooLarge", "", f"{path} is past the limit of {MAX_FILE_BYTES:,} bytes for a file.")
    return content
