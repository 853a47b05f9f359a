"""Telling what kind of file each is, and handing it to its reader."""

import base64
import json
import re
import subprocess
import sys
from contextlib import suppress
from itertools import islice

from leygate.maps.importing import tables, workbook_reader
from leygate.maps.importing.documents import read_json, read_yaml
from leygate.maps.importing.findings import WHAT_IS_READ, Mistake, Origin, quoted
from leygate.maps.importing.headers import HEADER_WITHIN_ROWS, as_sheet
from leygate.maps.importing.job import Job
from leygate.maps.importing.limits import CAPS, past
from leygate.maps.importing.models import MapFile
from leygate.maps.importing.old_sec import read_old_sec
from leygate.maps.importing.own_maps import read_own_map
from leygate.maps.importing.sector_notes import read_comments, read_metadata
from leygate.maps.importing.sectors import is_export, read_export
from leygate.maps.importing.sheets import read_tables
from leygate.maps.importing.subsectors import note_headings
from leygate.maps.importing.tables import Table

_NOT_READ = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture"}
_ENDINGS = {"json": "json", "yaml": "yaml", "yml": "yaml"}
_ENDINGS |= dict.fromkeys(("csv", "tsv", "tab", "sec", "md", "markdown"), "table")


def read_file(origin: Origin, file: MapFile, job: Job) -> None:
    if file.encoding != "base64":
        return _read_text(origin, file.text, job)
    try:
        data = base64.b64decode("".join(file.text.split()), validate=True)
    except ValueError:
        raise origin.refuse("The `text` is not base64. Encode the file's bytes, or leave out `encoding`.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_tables(origin, _workbook_tables(origin, data, job), job)
    if kind := _NOT_READ.get(data[:4]) or _NOT_READ.get(data[:3]):
        raise origin.refuse(f"This is {kind}. {WHAT_IS_READ}")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        raise _not_utf8(origin.at(data.count(b"\n", 0, error.start) + 1)) from None
    return _read_text(origin, text, job)


def _not_utf8(origin: Origin) -> Mistake:
    if origin.file.lower().endswith(".csv"):
        return origin.refuse('This is not UTF-8 text. Save it as "CSV UTF-8".')
    return origin.refuse("This is not UTF-8 text. Open it in a text editor, and save it with the encoding UTF-8.")


def _read_workbook(data: bytes, job: Job) -> str | None:
    """Its tabs as JSON, or None if it is too large."""
    caps = CAPS["cells"], CAPS["characters"]
    if sys.platform == "emscripten":
        # All that would end its process.
        with suppress(BaseException):
            return workbook_reader.read(data, *caps)
        return None
    command = [sys.executable, "-P", workbook_reader.__file__, *map(str, caps)]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=job.limits.seconds_left())
    except subprocess.TimeoutExpired:
        raise past("time for reading files") from None
    return None if reader.returncode else reader.stdout.decode()


def _workbook_tables(origin: Origin, data: bytes, job: Job) -> list[Table]:
    text = _read_workbook(data, job)
    if text is None:
        raise past(f"a workbook's size, in {origin.file}")
    job.limits.count("characters", len(text))
    tabs = json.loads(text)
    if tabs is None:
        raise origin.refuse("This is no workbook that can be read. Save it as xlsx or ods, with no password.")
    found = []
    for name, empty_cells, rows in tabs:
        job.limits.count("cells", empty_cells)
        if rows is None:
            job.remark(origin._replace(hidden=True), "leftOut", "Tabs that the workbook hides", quoted(name))
        else:
            at = origin._replace(file=f"{origin.file} ({name[:60]})")
            found.append(Table(at, list(tables.filled_rows(rows, job.limits)), name[:100]))
    return found


def _read_text(origin: Origin, text: str, job: Job) -> None:
    job.limits.count("characters", len(text))
    text = text.removeprefix("\ufeff")
    if text.startswith(("PK\x03\x04", "UEsDB")):
        raise origin.refuse('This is a workbook. Send its bytes as base64, with `encoding` set to "base64".')
    if "\0" in text:
        raise _not_utf8(origin)
    if not text.strip():
        raise origin.refuse("The file is empty.")
    kind = _ENDINGS.get(origin.file.rpartition(".")[2].lower())
    if kind == "json" or (not kind and re.match(r"\s*(\{|\[\s*[\]{\"\d])", text)):
        document = read_json(origin, text, job.limits)
        if isinstance(document, dict) and is_export(document):
            job.add(read_export(origin, document, job))
        else:
            job.add(read_own_map(origin, document, job))
    elif kind == "yaml" or (not kind and re.search(rf"(?m)^(systems|{job.form.connections or 'systems'}):", text)):
        job.add(read_own_map(origin, read_yaml(origin, text, job.limits), job))
    elif origin.file.lower().endswith(".xml") or re.match(r"\s*<(\?xml|Sector|html|!DOCTYPE)", text):
        read_metadata(origin, text, job)
    else:
        _read_sheets(origin, text, job)


def _read_sheets(origin: Origin, text: str, job: Job) -> None:
    job.limits.count("cells", max(text.count("\n"), text.count("\r")))
    lines = re.split(r"\r\n|\r|\n", text)
    earlier = len(job.findings)
    read_tables(origin, _text_tables(origin, text, lines, job), job)
    if sheets := [found for found in job.findings[earlier:] if found.is_traveller]:
        note = read_comments(origin, lines)
        for found in sheets:
            found.sector = note
        note_headings(sheets, lines)


def _text_tables(origin: Origin, text: str, lines: list[str], job: Job) -> list[Table]:
    """Those of the first format in which the text has a header."""
    for tables_in in (tables.markdown_tables, tables.fixed_tables):
        found = tables_in(origin, lines, job.limits)
        if any(as_sheet(table, job) for table in found):
            return found
    readings = []
    for delimiter in ",;\t|":
        top = Table(origin, [], delimiter=delimiter)
        # A row that the wrong delimiter cannot read is no mistake of the GM's.
        with suppress(Mistake):
            top.rows.extend(islice(tables.delimited(top, text[:100_000], job.limits), HEADER_WITHIN_ROWS))
        if sheet := as_sheet(top, job):
            readings.append(sheet)
    # A header of one word may be only a title.
    if all(len(sheet.keys) < 2 for sheet in readings) and (found := read_old_sec(origin, lines, job.limits)):
        return found
    if not readings:
        return []
    best = max(readings, key=lambda sheet: sheet.likelihood)
    if best.kind == "bodies":
        text = tables.with_quotes_doubled(text)
    best.table.rows = list(tables.delimited(best.table, text, job.limits))
    return [best.table]
