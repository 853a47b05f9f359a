"""Each way of writing a table in text, turned into rows. What the rows mean is for `headers` to say."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from leygate.budget import Budget
from leygate.maps.importing.findings import Origin

DELIMITERS = ",;\t|"
_STEPS_PER_TABLE = 100
_RULE_MARKS = "-=:|+ "
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]]*)\]\]")
_MARKUP = (
    (re.compile(r"<br ?/?>", re.IGNORECASE), "\n"),
    (re.compile(r"</?[A-Za-z][^<>]*>|<!--[^<>]*-->|%%[^%]*%%|\[\^[^\[\]]*\]|!\[[^\[\]]*\]\([^()]*\)"), ""),
    (re.compile(r"\[([^\[\]]*)\]\([^()]*\)"), r"\1"),
    (re.compile(r"(?<!\\)(\*\*|__|~~|==|`)"), ""),
    (re.compile(r"(?<![\w\\])\*([^*]+)\*"), r"\1"),
    (re.compile(r"(?<![\w\\])_([^_]+)_(?!\w)"), r"\1"),
    (re.compile(r"\\([^\w\s]|_)"), r"\1"),
)
# A name and a hex, in either order, then a world's profile such as B564500-9.
_OLD_SEC_LINE = re.compile(r"(?:(\d{4})\s+(.*?)|(.*?)(\d{4}))\s+([A-Z?][0-9A-Z?]{6}-[0-9A-Z?])")


class Row(NamedTuple):
    number: int
    cells: list[str]


class Table(NamedTuple):
    origin: Origin
    rows: list[Row]
    """Only those that hold something."""
    name: str = ""
    """Its tab, or the heading above it."""
    delimiter: str = ""


def is_comment(cells: list[str]) -> bool:
    first, *rest = filter(None, cells)
    return first.startswith(("# ", "//", "```")) or (not rest and bool(re.match(r"#\D|#$", first)))


def filled_rows(numbered: Iterable[tuple[int, list[str]]], budget: Budget) -> Iterator[Row]:
    """Without the empty rows and the rules of dashes, and without the empty cells at each row's end."""
    for number, cells in numbered:
        budget.document(1 + len(cells) // 4)
        cells = [cell.strip() for cell in cells]
        if "".join(cells).strip(_RULE_MARKS):
            budget.document(2)
            while not cells[-1]:
                cells.pop()
            yield Row(number, cells)


def delimited(origin: Origin, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number, row = 0, [""]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        raise origin._replace(row=number + 1).refuse(f"The row cannot be read: {error}.") from None
    # The reader takes an open quote to the end of the file without complaint.
    if text.count('"') % 2 and row and "\n" in row[-1]:
        raise origin._replace(row=number).refuse("A quotation mark is never closed. Close it, or remove it.")


def markdown_tables(origin: Origin, lines: list[str], budget: Budget) -> list[Table]:
    """A table is a row with bars, a rule such as `|---|---|`, and the rows with bars that follow."""
    tables: list[Table] = []
    heading, in_table = "", False
    for index, line in enumerate(lines):
        rule = _unquoted(lines[index + 1]) if index + 1 < len(lines) else ""
        if "|" not in line:
            in_table = False
            if line.startswith("#"):
                heading = line.strip("# ")
            continue
        if not in_table and "|" in rule and "-" in rule and not rule.strip(_RULE_MARKS):
            budget.document(_STEPS_PER_TABLE)
            tables.append(Table(origin, [], heading))
            in_table = True
        if in_table:
            budget.document(len(line) // 4 + 2 * line.count("|"))
            tables[-1].rows.extend(filled_rows([(index + 1, _markdown_cells(line))], budget))
    return tables


def _unquoted(line: str) -> str:
    """A table may stand in a quotation or a callout."""
    return line.lstrip("> \t").rstrip()


def _markdown_cells(line: str) -> list[str]:
    # Links go first, since `[[note|alias]]` holds a bar.
    line = re.sub(r"\]\] ?\[\[", "]], [[", _unquoted(line))
    line = _WIKILINK.sub(_link_text, line)
    cells = []
    for cell in re.split(r"(?<!\\)\|", line.removeprefix("|")):
        for markup, plain in _MARKUP:
            cell = markup.sub(plain, cell)
        cells.append(html.unescape(re.sub(r"&#(?=\d{8})", "&amp;#", cell)))
    return cells


def _link_text(link: re.Match[str]) -> str:
    is_picture, (target, _, alias) = link[1], link[2].partition("|")
    if is_picture:
        return ""
    return alias or target.rpartition("/")[2].rpartition("#")[2]


def fixed_tables(origin: Origin, lines: list[str], budget: Budget) -> list[Table]:
    """Columns lined up with spaces, under a rule that has a run of dashes for each."""
    headers = []
    for index, line in enumerate(lines[1:]):
        if not line.strip("-= ") and len(line.split()) > 1 and lines[index].strip():
            budget.document(_STEPS_PER_TABLE + len(line))
            headers.append(index)
    tables = []
    for first, end in zip(headers, [*headers[1:], len(lines)], strict=False):
        starts = [run.start() for run in re.finditer(r"[-=]+", lines[first + 1])]
        numbered = ((index + 1, _fixed_cells(lines[index], starts, budget)) for index in range(first, end))
        tables.append(Table(origin, list(filled_rows(numbered, budget))))
    return tables


def _fixed_cells(line: str, starts: list[int], budget: Budget) -> list[str]:
    if line.startswith("#"):
        return [line]
    budget.document(len(line) // 16 + (0 if line.isascii() else len(line) ** 2 // 1000))
    line = unicodedata.normalize("NFC", line)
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


def old_sec_table(origin: Origin, lines: list[str], budget: Budget) -> list[Table]:
    """Traveller's older sector files have no header, so one is supplied. Any other line becomes a comment."""
    numbered = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        budget.document(10)
        world = _OLD_SEC_LINE.match(" ".join(line[:120].split()))
        if world and not line.startswith("#"):
            numbered.append((number, [world[2] or world[3] or "", world[1] or world[4], world[5]]))
        elif re.search(r"(?i)\b(hidden|visible)\s*$", line[-100:]) and re.search(r"(?i)\bhex\b", line):
            raise origin._replace(row=number).refuse("Put a rule of dashes under the header, a run for each column.")
        else:
            numbered.append((number, ["# No world"]))
    if all(len(cells) == 1 for _, cells in numbered):
        return []
    return [Table(origin, [Row(0, ["Name", "Hex", "UWP"]), *filled_rows(numbered, budget)])]
