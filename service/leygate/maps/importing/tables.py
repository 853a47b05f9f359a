"""Each way of writing a table in text, turned into rows. What the rows mean is for `headers` to say."""

import csv
import html
import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from leygate.maps.importing.findings import Origin
from leygate.maps.importing.limits import LONGEST_CELL, Limits
from leygate.maps.importing.workbook_reader import UNCOMPUTED

_BLANKS = ("-", "–", "—", "n/a", "N/A", "null", "NULL", "undefined")
_CAPITALS = r"[^\W\da-z]{1,20}"
# As spreadsheets write them in any language. A name or a tag such as #2 or #NPC is none.
_ERRORS = (
    rf"#[¡¿]?{_CAPITALS}([/.](0|{_CAPITALS})){{0,3}} ?[!?]",  # #REF!, #DIV/0!, #NAME?
    rf"#({_CAPITALS}[/_]{_CAPITALS}|N[AVDB]|n/a|YOK|HIÁNYZIK|NEDOSTUPNÝ)",  # #N/A
    r"(Err\w{0,3}|Fehler|Fout) ?:\d{3}|Loading\.\.\.|####+$",
)
_ERROR = re.compile(rf"(?<![^\s,;>|])({'|'.join(_ERRORS)})(?![^\s,;>|])")
_RULE_MARKS = "-=:|+ "
_COMMENT = re.compile(r"<!--.*?(-->|\Z)|%%.*?(%%|\Z)", re.DOTALL)
# A bar inside `[[note|alias]]`, or after a backslash, ends no cell.
_MARKDOWN_CELL = re.compile(r"((?:\[\[[^\[\]]*\]\]|\\\||[^|])*+)(?:\||$)")
_MARKUP = (
    (re.compile(r"<br ?/?>", re.IGNORECASE), "\n"),
    (re.compile(r"<input\b(?=[^<>]*\schecked)[^<>]*>"), "x"),
    (re.compile(r"</?[A-Za-z][^<>]*>|\[\^[^\[\]]*\]|!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)"), ""),
    (re.compile(r"\]\] ?\[\["), "]], [["),
    # A link is its alias, or else the last part of its path.
    (re.compile(r"\[\[(?>[^\[\]|]*\||[^\[\]]*[/#]|)([^\[\]]*?)(?:\.md)?\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]]*)\]\([^()]*\)"), r"\1"),
    (re.compile(r"(?<!\\)(\*\*|__|~~|==|`)"), ""),
    (re.compile(r"(?<![\w\\])\*([^*]+)\*"), r"\1"),
    (re.compile(r"(?<![\w\\])_([^_]+)_(?!\w)"), r"\1"),
    (re.compile(r"\\([^\w\s]|_)"), r"\1"),
)


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) and self.cells[position] not in _BLANKS else ""


@dataclass(eq=False)
class Table:
    origin: Origin
    rows: list[Row]
    """Only those that hold something."""
    name: str = ""
    """Its tab, or the heading above it."""
    delimiter: str = ""


def is_comment(cells: list[str]) -> bool:
    first, *rest = filter(None, cells)
    is_alone = not rest and re.match(r"#\D|#$", first) and not _ERROR.fullmatch(first)
    return bool(is_alone) or first.startswith(("# ", "//", "```"))


def error_in(cell: str) -> str | None:
    """What to say of a cell whose formula gave no value."""
    if cell == UNCOMPUTED:
        return "holds a formula with no stored value. Open the workbook in a spreadsheet, and save it once"
    found = _ERROR.search(cell)
    return found and f"holds the error {found[0]}. Mend its formula, or type the value"


def filled_rows(numbered: Iterable[tuple[int, list[str]]], limits: Limits) -> Iterator[Row]:
    """Without the empty rows and the rules of dashes, and without the empty cells at each row's end."""
    for number, cells in numbered:
        cells = [cell.strip() for cell in cells]
        if "".join(cells).strip(_RULE_MARKS):
            while not cells[-1]:
                cells.pop()
            limits.count("entries", 1)
            limits.count("cells", len(cells))
            yield Row(number, cells)


def delimited(table: Table, text: str, limits: Limits) -> Iterator[Row]:
    number, row = 0, [""]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=table.delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            yield from filled_rows([(number, row)], limits)
    except csv.Error as error:
        raise table.origin.at(number + 1).refuse(f"The row cannot be read: {error}.") from None
    # The reader takes an open quote to the end of the file without complaint.
    if text.count('"') % 2 and row and "\n" in row[-1]:
        raise table.origin.at(number).refuse("A quotation mark is never closed. Close it, or remove it.")


def with_quotes_doubled(text: str) -> str:
    """Sectors Without Number puts every cell in quotes, and leaves those inside a cell single."""
    try:
        deque(csv.reader(io.StringIO(text, newline=""), strict=True), maxlen=0)
    except csv.Error:
        if text.startswith('"'):
            return re.sub(r'(?<=[^\r\n])(?<!",)"(?!,"|[\r\n]|\Z)', '""', text)
    return text


def markdown_tables(origin: Origin, lines: list[str], limits: Limits) -> list[Table]:
    """A table is a row with bars, a rule such as `|---|---|`, and the rows with bars that follow."""
    tables: list[Table] = []
    heading, in_table = "", False
    uncommented = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "\n".join(lines)).split("\n")
    for index, line in enumerate(uncommented):
        if line != lines[index] and not line.strip():
            continue
        # A table may stand in a quotation or a callout.
        rule = lines[index + 1].lstrip("> \t").rstrip() if index + 1 < len(lines) else ""
        if "|" not in line:
            in_table = False
            if line.startswith("#"):
                heading = line.strip("# ")[:100]
            continue
        if not in_table and "|" in rule and "-" in rule and not rule.strip(_RULE_MARKS):
            tables.append(Table(origin, [], heading))
            in_table = True
        if in_table:
            limits.count("cells", line.count("|"))
            tables[-1].rows.extend(filled_rows([(index + 1, _markdown_cells(line))], limits))
    return tables


def _markdown_cells(line: str) -> list[str]:
    cells = []
    for written in _MARKDOWN_CELL.findall(line.lstrip("> \t").rstrip().removeprefix("|")):
        cell = written
        for markup, plain in _MARKUP:
            cell = markup.sub(plain, cell)
        # A picture alone may be a mark under Hidden, so it is no blank.
        if not cell.strip() and ("![" in written or "<img" in written):
            cell = written
        cells.append(html.unescape(re.sub(r"&#(?=\d{8})", "&amp;#", cell)))
    return cells


def fixed_tables(origin: Origin, lines: list[str], limits: Limits) -> list[Table]:
    """Columns lined up with spaces, under a rule that has a run of dashes for each."""
    rules = [index for index, line in enumerate(lines) if not line.strip("-= ") and " " in line.strip()]
    headers = [index - 1 for index in rules if index and lines[index - 1].strip()]
    tables = []
    for first, end in zip(headers, [*headers[1:], len(lines)], strict=False):
        starts = [run.start() for run in re.finditer(r"[-=]+", lines[first + 1])]
        numbered = ((index + 1, _fixed_cells(lines[index], starts)) for index in range(first, end))
        tables.append(Table(origin, list(filled_rows(numbered, limits))))
    return tables


def _fixed_cells(line: str, starts: list[int]) -> list[str]:
    if line.startswith("#"):
        return [line]
    line = unicodedata.normalize("NFC", line[:LONGEST_CELL]) + line[LONGEST_CELL:]
    cells, cut, shift = [], 0, 0
    for start in starts[1:]:
        end = start + shift
        if end >= len(line):
            break
        # A word that overflows its column is kept whole, and has pushed the rest of the row along.
        if line[end - 1] != " ":
            space = line.find(" ", end)
            end = len(line) if space < 0 else space + 1
            shift = end - start
        cells.append(line[cut:end])
        cut = end
    return [*cells, line[cut:]]
