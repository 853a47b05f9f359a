"""Workbooks, turned into rows: each tab is a table."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from leygate.maps.importing.findings import WHAT_IS_READ, Origin, quoted
from leygate.maps.importing.job import Job
from leygate.maps.importing.tables import Table, filled_rows
from leygate.refusals import Refusal

MAX_UNPACKED_BYTES = 32 * 1024 * 1024
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_READER = Path(__file__).with_name("workbook_reader.py")
# Enough to make it a large job, which waits its turn and holds no small one up.
_STEPS = 25_000
_SECONDS = 10


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_tables(origin: Origin, data: bytes, job: Job) -> list[Table]:
    unreadable = origin.refuse(f"This is no workbook, or one that is damaged or has a password. {WHAT_IS_READ}")
    job.budget.document(_STEPS)
    if data.startswith(_ZIP):
        try:
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise unreadable from None
        if unpacked > MAX_UNPACKED_BYTES:
            raise _too_large(origin, f"The workbook is past the limit of {MAX_UNPACKED_BYTES:,} bytes unpacked.")
    try:
        reader = subprocess.run([sys.executable, "-P", _READER], input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large(origin, f"The workbook is past the limit of {_SECONDS} seconds to read.") from None
    if reader.returncode:
        raise _too_large(origin, "The workbook is past the limit on its cells.")
    tabs = json.loads(reader.stdout)
    if tabs is None:
        raise unreadable
    tables = []
    for name, is_shown, rows in tabs:
        job.budget.document(100)
        if is_shown:
            at = origin._replace(file=f"{origin.file} ({name[:60]})")
            tables.append(Table(at, list(filled_rows(rows, job.budget)), name))
        else:
            job.remark(origin._replace(hidden=True), "leftOut", "Tabs that the workbook hides", quoted(name))
    return tables


def _too_large(origin: Origin, cause: str) -> Refusal:
    advice = "Keep only the map's tabs, and clear any stray cell far from their tables."
    return Refusal("limitExceeded", f"/files/{origin.number}/text", f"{origin.file}: {cause} {advice}")
