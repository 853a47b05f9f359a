"""Telling what kind of file each is, and handing it to its reader."""

import base64
import json
import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice

from pydantic_core import from_json

from leygate.maps.importing.findings import WHAT_IS_READ, Mistake, Origin, quoted
from leygate.maps.importing.headers import HEADER_WITHIN_ROWS, possible_headers
from leygate.maps.importing.job import Job
from leygate.maps.importing.models import MapFile
from leygate.maps.importing.own_maps import read_own_map
from leygate.maps.importing.sectors import is_export, read_export
from leygate.maps.importing.sheets import Sheet, read_sheets
from leygate.maps.importing.tables import (
    DELIMITERS,
    Table,
    delimited,
    filled_rows,
    fixed_tables,
    markdown_tables,
    old_sec_table,
)
from leygate.maps.importing.workbooks import is_workbook, workbook_tables
from leygate.maps.importing.yaml_tree import YamlTree

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_ENDINGS = {"json": "json", "yaml": "yaml", "yml": "yaml"}
_ENDINGS |= dict.fromkeys(("csv", "tsv", "tab", "sec", "md", "markdown"), "table")


def read_file(origin: Origin, file: MapFile, job: Job) -> None:
    if file.encoding != "base64":
        job.budget.document(len(file.text) // 16)
        return _read_text(origin, file.text, job)
    job.budget.document(len(file.text) // 21)
    try:
        data = base64.b64decode("".join(file.text.split()), validate=True)
    except ValueError:
        raise origin.refuse("The `text` is not base64. Encode the file's bytes, or leave out `encoding`.") from None
    if is_workbook(data):
        return _read_sheets(origin, _with_headers(workbook_tables(origin, data, job), job), job)
    if data.startswith(_PICTURES):
        raise origin.refuse(f"This is a picture. {WHAT_IS_READ}")
    return _read_text(origin, data.decode(errors="replace"), job)


def _read_text(origin: Origin, text: str, job: Job) -> None:
    text = text.removeprefix("\ufeff")
    if text.startswith("%PDF"):
        raise origin.refuse(f"This is a PDF. {WHAT_IS_READ}")
    if text.startswith(("PK\x03\x04", "UEsDB")):
        raise origin.refuse('This is a workbook. Send its bytes as base64, with `encoding` set to "base64".')
    if garbled := re.search("[\0\ufffd]", text):
        at = origin._replace(row=text.count("\n", 0, garbled.start()) + 1)
        raise at.refuse('This is not UTF-8 text. Save it as "CSV UTF-8", or as JSON or YAML in UTF-8.')
    if not text.strip():
        raise origin.refuse("The file is empty.")
    kind = _ENDINGS.get(origin.file.rpartition(".")[2].lower())
    if kind == "json" or (not kind and re.match(r"\s*(\{|\[\s*[\]{\"\d])", text)):
        document = _json(origin, text)
        if isinstance(document, dict) and is_export(document):
            job.add(read_export(origin, document, job))
        else:
            job.add(read_own_map(origin, document, {}, job))
    elif kind == "yaml" or (not kind and re.search(rf"^(systems|{job.form.connections}):", text, re.MULTILINE)):
        tree = YamlTree(origin, text, job.budget)
        job.add(read_own_map(origin, tree.value, tree.rows, job))
    else:
        _read_sheets(origin, _text_sheets(origin, text, job), job)


def _json(origin: Origin, text: str) -> object:
    try:
        document = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        raise origin._replace(row=int(line[1]) if line else None).refuse(f"This is not JSON: {error}.") from None
    json.loads(text, object_pairs_hook=partial(_require_unique_keys, origin), parse_int=str)
    return document


def _require_unique_keys(origin: Origin, pairs: list[tuple[str, object]]) -> None:
    """A JSON parser keeps only the last, without a word."""
    if len(dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise origin.refuse(f"The key {quoted(key)} is given twice in one object. Keep one.")


def _text_sheets(origin: Origin, text: str, job: Job) -> list[Sheet]:
    """The tables of the first format in which the text has a header."""
    job.budget.document((text.count("\n") + text.count("\r")) // 2)
    lines = re.split(r"\r\n|\r|\n", text)
    for tables_in in (markdown_tables, fixed_tables):
        sheets = _with_headers(tables_in(origin, lines, job.budget), job)
        if any(headers for _, headers in sheets):
            return sheets
    delimiter, width = _likeliest_delimiter(origin, text, job)
    # A header of one word may be only a title.
    if width < 2 and (tables := old_sec_table(origin, lines, job.budget)):
        return _with_headers(tables, job)
    if width:
        rows = list(filled_rows(delimited(origin, text, delimiter), job.budget))
        return _with_headers([Table(origin, rows, delimiter=delimiter)], job)
    if text.lstrip().startswith("<"):
        raise origin.refuse(f"This is XML or HTML. {WHAT_IS_READ}")
    return []


def _likeliest_delimiter(origin: Origin, text: str, job: Job) -> tuple[str, int]:
    """The one that gives the likeliest header, and that header's width: 0 if there is none."""
    best, width = DELIMITERS[0], 0
    likelihood: tuple[int, ...] = ()
    for delimiter in DELIMITERS:
        top = Table(origin, [])
        # A row that the wrong delimiter cannot read is no mistake of the GM's.
        with suppress(Mistake):
            rows = filled_rows(delimited(origin, text[:100_000], delimiter), job.budget)
            top.rows.extend(islice(rows, HEADER_WITHIN_ROWS))
        headers = possible_headers(top, job)
        if headers and headers[0].likelihood > likelihood:
            best, width, likelihood = delimiter, len(headers[0].keys), headers[0].likelihood
    return best, width


def _with_headers(tables: list[Table], job: Job) -> list[Sheet]:
    return [(table, possible_headers(table, job)) for table in tables]


def _read_sheets(origin: Origin, sheets: list[Sheet], job: Job) -> None:
    if not any(headers for _, headers in sheets):
        needs = f"A sheet of systems needs a Name or a Hex column, and one of {job.form.noun}s Stops, or From and To."
        raise origin.refuse(f"No header row was found. {needs} {WHAT_IS_READ}")
    read_sheets(sheets, job)
