"""Spreadsheets saved as CSV or TSV: one of systems, or one of connections."""

from collections.abc import Iterator, Sequence

from leygate.budget import Budget
from leygate.maps.importing import cells
from leygate.maps.importing.csv_rows import rows_of
from leygate.maps.importing.findings import Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Column, Fields, MapFormat
from leygate.maps.importing.headers import LISTS, Header, check_header, find_header
from leygate.maps.importing.models import Remark
from leygate.names import fold

_BLANKS = ("", "-", "–", "—", "n/a", "#n/a", "null")


def read_sheet(origin: Origin, text: str, form: MapFormat, budget: Budget) -> Findings:
    header = find_header(origin, text, form, budget)
    found = Findings(origin, report=check_header(origin._replace(row=header.row), header, form, budget))
    known, things = header.known, []
    for at, row in rows_of(origin, text, header.delimiter):
        budget.document(1 + len(row) // 4 + 3 * len(known) * any(row))
        if not any(row) or at.row == header.row:
            continue
        if (at.row or 0) < header.row or _is_aside(row, header):
            found.report.append(at.remark("leftOut", f"Not part of the table: {quoted(' '.join(filter(None, row)))}."))
        elif any(row[len(header.titles) :]):
            advice = f"Give its column a header, or put quotes around a cell that holds {header.delimiter!r}."
            raise at.refuse(f"The row has more cells than the header. {advice}")
        else:
            things.append(Thing(at, _fields(at, row, header, known, budget)))
    if not things:
        found.report.append(origin.remark("leftOut", "The sheet has no rows under its header."))
    if header.of_systems:
        found.systems = _systems(things)
    else:
        found.connections = _connections(things, form)
    found.report += _unticked(found.systems or found.connections, header)
    return found


def _is_aside(row: list[str], header: Header) -> bool:
    """A comment, a total, the header over again, or a row with nothing in the known columns."""
    if not any(cell and column for cell, column in zip(row, header.columns, strict=False)):
        return True
    first = next(filter(None, row))
    if first.startswith(("# ", "//", "```")) or cells.key(first[:100]) in ("total", "totals", "grandtotal"):
        return True
    return all(cell.casefold() == title.casefold() for cell, title in zip(row, header.titles, strict=False))


def _fields(at: Origin, row: list[str], header: Header, known: Sequence[tuple[int, Column]], budget: Budget) -> Fields:
    flat: Fields = {}
    for position, column in known:
        cell, title = row[position] if position < len(row) else "", header.titles[position]
        if cell.casefold() in _BLANKS:
            continue
        # Tidying a run of accents takes the square of its length.
        budget.document(len(cell) // 4 + (0 if cell.isascii() else len(cell) ** 2 // 500))
        if "\n" in cell and header.delimiter in cell and column.field not in LISTS:
            raise at.refuse(f"A quotation mark is never closed, so {title} runs into the next row. Close it.")
        try:
            value = column.read(cell)
        except ValueError as wanted:
            raise at.refuse(f"{title} must be {wanted}, not {quoted(cell)}.") from None
        stated: Fields = value if isinstance(value, dict) else {column.field: value}
        for field, each in stated.items():
            if field in LISTS:
                budget.document(10 * len(each))
                flat[field] = flat.get(field, []) + each
            elif flat.setdefault(field, each) != each:
                raise at.refuse(f"{title} disagrees with another column about `{field}`.")
    fields: Fields = {}
    for field, value in flat.items():
        outer, _, inner = field.partition(".")
        fields[outer] = {**fields.get(outer, {}), inner: value} if inner else value
    return fields


def _unticked(things: list[Thing], header: Header) -> Iterator[Remark]:
    for position, column in header.known:
        if column.ticked and any(thing.fields.get(column.field) == column.read("yes") for thing in things):
            for thing in (each for each in things if column.field not in each.fields):
                thing.fields[column.field] = column.read("no")
                text = f"A blank under {header.titles[position][:60]} means no, as others say yes."
                yield thing.origin.remark("guess", f"{thing.title or 'This row'}: {text}")


def _systems(rows: list[Thing]) -> list[Thing]:
    """Rows of one system, such as one for each planet, are joined."""
    systems: dict[tuple[str, str], Thing] = {}
    last: dict[str, Thing] = {}
    for row in rows:
        if not row.title:
            raise row.origin.refuse("The system has no name. Give it one on each of its rows.")
        regions = [Thing(row.origin, {"name": name}) for name in row.fields.pop("regions", ())]
        name = row.fields.get("id") or fold(row.title)
        system = last.get(name) if "hex" not in row.fields else None
        system = last[name] = system or systems.setdefault((name, str(row.fields.get("hex"))), row)
        if system is not row:
            _join(system, row)
        if regions:
            system.children = system.children or []
            system.children += regions
    return list(systems.values())


def _connections(rows: list[Thing], form: MapFormat) -> list[Thing]:
    """A named connection may go on over several rows, each starting where the last ended."""
    connections: list[Thing] = []
    named: dict[str, Thing] = {}
    for row in rows:
        stops = row.fields.pop("stops", [])
        if len(stops) < 2:
            raise row.origin.refuse(f"A {form.noun} needs two stops. Fill in From and To, or list Stops as A > B.")
        earlier = named.setdefault(row.fields.get("id") or fold(row.title), row) if row.title else row
        if earlier is row:
            row.fields[form.stops] = stops
            connections.append(row)
            continue
        again = f"{row.title} is on row {earlier.origin.row} too"
        if fold(earlier.fields[form.stops][-1]) != fold(stops[0]):
            raise row.origin.refuse(f"{again}, and this row does not start where that ends. Give each its own name.")
        earlier.fields[form.stops] += stops[1:]
        _join(earlier, row)
    return connections


def _join(first: Thing, row: Thing) -> None:
    again = f"{row.title} is on row {first.origin.row} too"
    if row.fields.get("hidden") and "hidden" not in first.fields:
        raise row.origin.refuse(
            f"{again}, where it is not hidden. Hidden applies to all its rows: mark the first, or none."
        )
    for field, value in row.fields.items():
        if isinstance(value, list) and field in first.fields:
            first.fields[field] += value
        elif first.fields.setdefault(field, value) != value and field != "name":
            raise row.origin.refuse(f"{again}, with another `{field}`. Make them agree, or give each its own name.")
