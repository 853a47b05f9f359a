"""Telling what kind of file each is, and handing it to its reader."""

import base64
import json
import re
from collections import Counter
from contextlib import suppress
from functools import partial

from pydantic_core import from_json

from leygate.maps.importing.findings import Findings, Mistake, Origin, quoted
from leygate.maps.importing.headers import HEADER_WITHIN_ROWS, possible_headers
from leygate.maps.importing.job import Job
from leygate.maps.importing.models import MapFile
from leygate.maps.importing.own_maps import NotAMap, read_own_map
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

NOT_UTF8 = 'This is not UTF-8 text. Save it as "CSV UTF-8", or as JSON or YAML in UTF-8.'
WHAT_IS_READ = (
    "Leygate reads its own maps in JSON or YAML, exports from Sectors Without Number, and sheets: "
    "CSV, TSV, xlsx, ods, Markdown tables and Traveller sector files."
)
_SIGNATURES = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"GIF8": "a picture"}
_TABLE_ENDINGS = ("csv", "tsv", "tab", "sec", "md", "markdown")


def read_file(origin: Origin, file: MapFile, job: Job) -> list[Findings]:
    is_base64 = file.encoding == "base64"
    job.budget.document(len(file.text) // (21 if is_base64 else 16))
    if not is_base64:
        return _read_text(origin, file.text, job)
    try:
        data = base64.b64decode("".join(file.text.split()), validate=True)
    except ValueError:
        raise origin.refuse("The `text` is not base64. Encode the file's bytes, or leave out `encoding`.") from None
    if is_workbook(data):
        tables = workbook_tables(origin, data, job)
        if tables is None:
            raise _not_read(origin, "This is no workbook, or one that is damaged or has a password.")
        return _read_sheets(origin, _with_headers(tables, job), job)
    _refuse_other_media(origin, data)
    try:
        return _read_text(origin, data.decode("utf-8"), job)
    except UnicodeDecodeError as error:
        raise origin._replace(row=data.count(b"\n", 0, error.start) + 1).refuse(NOT_UTF8) from None


def _not_read(origin: Origin, cause: str) -> Mistake:
    return origin.refuse(f"{cause} {WHAT_IS_READ}")


def _refuse_other_media(origin: Origin, data: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise _not_read(origin, f"This is {kind}.")


def _read_text(origin: Origin, text: str, job: Job) -> list[Findings]:
    text = text.removeprefix("\ufeff")
    ending = origin.file.rpartition(".")[2].lower()
    _refuse_other_media(origin, text[:10].encode(errors="replace"))
    if text.startswith(("PK\x03\x04", "UEsDB")):
        raise origin.refuse('This is a workbook. Send its bytes as base64, with `encoding` set to "base64".')
    if "\0" in text or "\ufffd" in text:
        raise origin.refuse(NOT_UTF8)
    if not text.strip():
        raise origin.refuse("The file is empty.")
    if ending in _TABLE_ENDINGS:
        return _read_sheets(origin, _text_sheets(origin, text, job), job)
    rows: dict[int, int] = {}
    is_yaml = ending in ("yaml", "yml")
    if not is_yaml and (ending == "json" or re.match(r"\s*(\{|\[\s*[\]{\"\d])", text)):
        document = _json(origin, text)
        if isinstance(document, dict) and is_export(document):
            return [_learnt(read_export(origin, document, job), job)]
    elif is_yaml or re.search(rf"^(systems|{job.form.connections}):", text, re.MULTILINE):
        tree = YamlTree(origin, text, job.budget)
        document, rows = tree.value, tree.rows
    else:
        return _read_sheets(origin, _text_sheets(origin, text, job), job)
    try:
        if not isinstance(document, dict):
            raise NotAMap("a map is one object, with `systems` in it")
        return [_learnt(read_own_map(origin, document, rows, job), job)]
    except NotAMap as cause:
        raise _not_read(origin, f"This is not a Leygate map: {cause}.") from None


def _learnt(found: Findings, job: Job) -> Findings:
    job.learn_names(found)
    return found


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
        raise _not_read(origin, "This is XML or HTML.")
    return []


def _likeliest_delimiter(origin: Origin, text: str, job: Job) -> tuple[str, int]:
    """The one that gives the likeliest header, and that header's width: 0 if there is none."""
    best, width = DELIMITERS[0], 0
    likelihood: tuple[int, ...] = ()
    for delimiter in DELIMITERS:
        top = Table(origin, [])
        # A row that the wrong delimiter cannot read is no mistake of the GM's.
        with suppress(Mistake):
            for row in filled_rows(delimited(origin, text[:100_000], delimiter), job.budget):
                top.rows.append(row)
                if len(top.rows) == HEADER_WITHIN_ROWS:
                    break
        headers = possible_headers(top, job)
        if headers and headers[0].likelihood > likelihood:
            best, width, likelihood = delimiter, len(headers[0].keys), headers[0].likelihood
    return best, width


def _with_headers(tables: list[Table], job: Job) -> list[Sheet]:
    return [(table, possible_headers(table, job)) for table in tables]


def _read_sheets(origin: Origin, sheets: list[Sheet], job: Job) -> list[Findings]:
    if not any(headers for _, headers in sheets):
        needs = f"A sheet of systems needs a Name or a Hex column, and one of {job.form.noun}s Stops, or From and To."
        raise _not_read(origin, f"No header row was found. {needs}")
    return read_sheets(sheets, job)
