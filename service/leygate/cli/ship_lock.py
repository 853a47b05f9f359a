"""Commands that change one ship file take turns, so that each sees what the last one did."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from leygate.cli.ship_file import cannot_write
from leygate.files import exists, real_path
from leygate.refusals import Refusal

WAIT_SECONDS = 30
_WRITE_BITS = 0o222


@contextmanager
def changing(path: Path | None) -> Iterator[None]:
    """Hold it from before the file is read until it has been written. Readers need not, as it is always whole."""
    if path is None:
        yield
        return
    # Imported late: the commands that only read start faster without it.
    from filelock import SoftFileLock, Timeout

    target = real_path(path)
    _require_writable(path, target)
    # This kind of lock removes its file afterwards, and takes over from a command that was killed.
    lock = SoftFileLock(_lock_file(target), timeout=WAIT_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        detail = f"Another command is changing {path}. Try again, or if none is running, remove {lock.lock_file}."
        raise Refusal("shipInUse", "", detail) from None
    except OSError as error:
        raise cannot_write(path, error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def _require_writable(path: Path, target: Path) -> None:
    if not exists(path):
        # The lock would make the folder.
        if not exists(target.parent):
            raise cannot_write(path, "its folder does not exist")
    # To replace a file asks no leave of the file itself, and root has leave whatever its mode.
    elif not (os.access(target, os.W_OK) and target.stat().st_mode & _WRITE_BITS):
        raise cannot_write(path, "it is read-only")


def _lock_file(target: Path) -> Path:
    """Its name is short, however long the ship's is, and the same on a disk that ignores letter case."""
    return target.parent / f".leygate-{zlib.crc32(os.fsencode(target.name.casefold())):08x}.lock"
