"""The rows under a header, each read into fields."""

from typing import NamedTuple

from leygate.maps.importing import cells
from leygate.maps.importing.cells import Column
from leygate.maps.importing.findings import Origin, Thing
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.headers import LISTS, Header, columns_of
from leygate.maps.importing.job import Job
from leygate.maps.importing.tables import Row, Table, is_comment
from leygate.names import fold

_BLANKS = ("", "-", "–", "—", "n/a", "N/A", "#N/A", "null", "NULL", "undefined")


class _Owner(NamedTuple):
    """The thing that a row is of."""

    name: str | int
    """The row's number, if it stands alone."""
    place: str


def read_rows(table: Table, header: Header, job: Job) -> list[Thing]:
    """A cell that cannot be read is noted as a mistake. Its row is kept only if others may refer to it."""
    origin = table.origin._replace(titles=_titles(header, job))
    rows = []
    for row in table.rows:
        job.budget.document(3 * len(header.columns))
        if row.number > header.row.number and not _is_aside(row.cells, header):
            rows.append(row)
        elif row is not header.row:
            job.remark(origin._replace(row=row.number), "leftOut", "Rows that are not of the table", str(row.number))
    owners = _owners(rows, header)
    _fill_unticked(rows, owners, header, origin, job)
    hidden = _hidden_rows(rows, owners, header)
    things = []
    for row in rows:
        at = origin._replace(row=row.number, hidden=row.number in hidden)
        mistakes = len(job.mistakes)
        fields: Fields = {}
        # Traveller's files often run on past their last header.
        if len(row.cells) > len(header.keys) and not header.is_traveller:
            advice = f", or put quotes around a cell that holds {table.delimiter!r}" if table.delimiter else ""
            job.note(at.refuse(f"The row has more cells than the header. Give its column a header{advice}."))
            continue
        for position, column in header.columns.items():
            if text := cell(row, position):
                with job.noting():
                    _read_cell(at, text, header.row.cells[position], column, fields, table, job)
        if header.kind != "connections" or len(job.mistakes) == mistakes:
            things.append(Thing(at, _nested(fields)))
    return things


def cell(row: Row, position: int | None) -> str:
    if position is None or position >= len(row.cells) or row.cells[position] in _BLANKS:
        return ""
    return row.cells[position]


def _titles(header: Header, job: Job) -> dict[str, str]:
    titles = {}
    for column in reversed(columns_of(header.kind, job.form)):
        titles[column.field.rpartition(".")[2]] = (*column.headers, *column.loose)[0].capitalize()
    if header.kind == "connections":
        titles["hex"] = "Hex"
    for position, column in header.columns.items():
        titles[column.field.rpartition(".")[2]] = header.row.cells[position][:60]
    if header.kind == "connections":
        by_ends = {"from", "to"} <= header.fields
        titles[job.form.stops] = f"{titles['from']} and {titles['to']}" if by_ends else titles["stops"]
    return titles


def _is_aside(row: list[str], header: Header) -> bool:
    """A comment, a total, the header over again, or a row with nothing in the known columns."""
    if not any(row[position] for position in header.columns if position < len(row)) or is_comment(row):
        return True
    if header.is_traveller and row[0].startswith("#") and not row[0][1:].isdigit():
        return True
    if cells.key(next(filter(None, row))[:100]) in ("total", "totals", "grandtotal"):
        return True
    return [text.casefold() for text in row] == [title.casefold() for title in header.row.cells]


def _owners(rows: list[Row], header: Header) -> list[_Owner]:
    """A system or a named line may go on over several rows, which need not repeat its hex, or even its name."""
    ids, names, *hexes = map(header.position, ("id", "name", "hex", "hex.col", "hex.row"))
    owners: list[_Owner] = []
    places: dict[object, str] = {}
    for row in rows:
        name = fold((cell(row, ids) or cell(row, names))[:100])
        place = " ".join(cell(row, position) for position in hexes).strip()
        if name and header.kind != "bodies":
            places[name] = place or places.get(name, "")
            owners.append(_Owner(name, places[name]))
        elif owners and header.kind == "systems" and not place:
            owners.append(owners[-1])
        else:
            owners.append(_Owner(row.number, place))
    return owners


def _fill_unticked(rows: list[Row], owners: list[_Owner], header: Header, origin: Origin, job: Job) -> None:
    firsts = sorted(dict(zip(reversed(owners), reversed(rows), strict=True)).values())
    for position, column in sorted(header.columns.items(), key=lambda each: each[1].field != "hidden"):
        if not column.ticked:
            continue
        # A tick in a hidden row must change nothing for the visible ones.
        hidden = set() if column.field == "hidden" else _hidden_rows(rows, owners, header)
        said = [_reads_as(column, cell(row, position)) for row in rows if row.number not in hidden]
        if column.read("yes") not in said:
            continue
        text = f"A blank under {header.row.cells[position][:60]} means no, as other rows say yes. Rows"
        for row in firsts:
            if not cell(row, position):
                job.budget.document(position // 4)
                row.cells.extend([""] * (position + 1 - len(row.cells)))
                row.cells[position] = "no"
                at = origin._replace(row=row.number, hidden=column.field == "hidden" or row.number in hidden)
                job.remark(at, "guess", text, str(row.number))


def _hidden_rows(rows: list[Row], owners: list[_Owner], header: Header) -> set[int]:
    """Those that are marked hidden or may be meant so, and any other rows of the same names."""
    position = header.position("hidden")
    if position is None:
        return set()
    names = set()
    for row, owner in zip(rows, owners, strict=True):
        if cell(row, position) and _reads_as(header.columns[position], cell(row, position)) is not False:
            names.add(owner.name)
    return {row.number for row, owner in zip(rows, owners, strict=True) if owner.name in names}


def _reads_as(column: Column, text: str) -> object:
    try:
        return column.read(text[:100])
    except ValueError:
        return None


def _read_cell(at: Origin, text: str, title: str, column: Column, fields: Fields, table: Table, job: Job) -> None:
    # Tidying a run of accents takes the square of its length.
    job.budget.document(len(text) // 4 + (0 if text.isascii() else len(text) ** 2 // 500))
    title = title[:60]
    if table.delimiter and table.delimiter in text and "\n" in text and column.field not in (*LISTS, "stops"):
        raise at.refuse(f"A quotation mark is never closed, so {title} runs into the next row. Close it.")
    try:
        value = column.read(text)
    except ValueError as wanted:
        given = "" if at.hidden else f", not {at.quote(text)}"
        raise at.refuse(f"{title} must be {wanted}{given}.") from None
    stated: Fields = value if isinstance(value, dict) else {column.field: value}
    for field, each in stated.items():
        if isinstance(each, list):
            job.budget.document(10 * len(each))
        if field in LISTS:
            fields[field] = fields.get(field, []) + each
        elif fields.setdefault(field, each) != each:
            raise at.refuse(f"{title} disagrees with another column about `{field}`.")


def _nested(flat: Fields) -> Fields:
    fields: Fields = {}
    for field, value in flat.items():
        outer, _, inner = field.partition(".")
        if inner:
            fields.setdefault(outer, {})[inner] = value
        else:
            fields[outer] = value
    return fields
