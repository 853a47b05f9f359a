"""The rows under a header, read into things. A system or a named line may go on over several rows."""

from leygate.maps.importing import cells
from leygate.maps.importing.cells import Column
from leygate.maps.importing.findings import Origin, Thing, quoted
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.headers import LISTS, STOPS, Sheet, columns_of
from leygate.maps.importing.job import Job
from leygate.maps.importing.limits import LONGEST_CELL
from leygate.maps.importing.tables import Row, error_in, is_comment
from leygate.names import fold

_SAY_WHICH = ("id", "name", "hex", "regions", *STOPS)

Fault = tuple[str, str]
"""Its cause, and the cell to quote after that unless the row turns out to be hidden."""


def read_rows(sheet: Sheet, job: Job) -> list[Thing]:
    """A cell that cannot be read is noted as a mistake. Its row is kept only if others may refer to it."""
    origin = sheet.origin._replace(titles=_titles(sheet, job))
    rows: dict[Thing, list[Fault]] = {}
    assumed: dict[Thing, list[str]] = {}
    for row in sheet.table.rows:
        if row.number > sheet.header.number and not _is_aside(row, sheet):
            if not _is_unticked(row, sheet):
                thing = Thing(origin.at(row.number), {})
                rows[thing] = _read_row(row, thing.fields, sheet, job)
                assumed[thing] = _assumptions(row, sheet)
        elif row is not sheet.header:
            job.remark(origin.at(row.number), "leftOut", "Rows that are not of the table", str(row.number))
    groups = _grouped(list(rows), sheet)
    _settle_hidden_and_unticked(groups, sheet, job)
    for thing, faults in rows.items():
        for cause, text in faults:
            given = f", not {quoted(text)}." if text and not thing.origin.hidden else "."
            job.note(thing.origin.refuse(cause + given))
    things = []
    for group in groups:
        is_faulty = any(rows[row] for row in group)
        if not is_faulty:
            with job.noting():
                things.append(_joined(group, sheet, job))
                for text in assumed[group[0]]:
                    job.remark(things[-1], "guess", text, things[-1].title or things[-1].label)
        elif sheet.kind in ("systems", "bodies") and group[0].title:
            things.append(_joined(group[:1], sheet, job))
    return things


def _titles(sheet: Sheet, job: Job) -> dict[str, str]:
    titles = {"hex": "Hex"}
    for column in reversed(columns_of(sheet.kind, job.form)):
        titles[column.field.rpartition(".")[2]] = column.words[0].capitalize()
    for position, column in sheet.columns.items():
        titles[column.field.rpartition(".")[2]] = sheet.header.cells[position][:60]
    if sheet.kind == "connections":
        by_ends = {"from", "to"} <= sheet.fields
        titles[job.form.stops] = f"{titles['from']} and {titles['to']}" if by_ends else titles["stops"]
    return titles


def _is_aside(row: Row, sheet: Sheet) -> bool:
    """A comment, a total, the header over again, or a row with nothing in the known columns."""
    first = next(filter(None, row.cells))
    if not any(row.cell(position) for position in sheet.columns) or is_comment(row.cells):
        return True
    if sheet.is_traveller and row.cells[0].startswith("#") and not (first[1:].isdigit() or error_in(first)):
        return True
    is_header = [text.casefold() for text in row.cells] == [title.casefold() for title in sheet.header.cells]
    return is_header or cells.key(first[:100]) in ("total", "totals", "grandtotal")


def _is_unticked(row: Row, sheet: Sheet) -> bool:
    """A row that looks empty: an unticked checkbox is saved as FALSE."""
    filled = [(column.field, text) for position, column in sheet.columns.items() if (text := row.cell(position))]
    return all(text.casefold() in cells.NO and not field.startswith(_SAY_WHICH) for field, text in filled)


def _read_row(row: Row, fields: Fields, sheet: Sheet, job: Job) -> list[Fault]:
    # Traveller's files often run on past their last header.
    if len(row.cells) > len(sheet.keys) and not sheet.is_traveller:
        advice = f", or put quotes around a cell that holds {sheet.table.delimiter!r}" if sheet.table.delimiter else ""
        return [(f"The row has more cells than the header. Give its column a header{advice}", "")]
    faults = []
    for position, column in sorted(sheet.columns.items(), key=lambda each: each[1].implies):
        text, title = row.cell(position), sheet.header.cells[position][:60]
        if text and (fault := _read_cell(text, title, column, fields, sheet.table.delimiter, job)):
            faults.append(fault)
            if column.field == "hidden":
                fields["hidden"] = True
    return faults


def _assumptions(row: Row, sheet: Sheet) -> list[str]:
    texts = [column.assumes(row.cell(position)[:LONGEST_CELL]) for position, column in sheet.columns.items()]
    return [text for text in texts if text]


def _read_cell(text: str, title: str, column: Column, fields: Fields, delimiter: str, job: Job) -> Fault | None:
    if delimiter and delimiter in text and "\n" in text and column.field not in (*LISTS, "stops"):
        return f"A quotation mark is never closed, so {title} runs into the next row. Close it", ""
    if len(text) > LONGEST_CELL:
        return f"{title} is past the limit of {LONGEST_CELL:,} characters in a cell", ""
    if error := error_in(text):
        return f"{title} {error}", ""
    try:
        value = column.read(text)
    except ValueError as wanted:
        return f"{title} must be {wanted}", text
    stated: Fields = value if isinstance(value, dict) else {column.field: value}
    for field, each in stated.items():
        job.limits.count("entries", len(each) if isinstance(each, list) else 0)
        if field in LISTS:
            fields[field] = fields.get(field, []) + each
        elif fields.setdefault(field, each) != each and not column.implies:
            return f"{title} disagrees with another column about `{field}`", ""
    return None


def _name(row: Thing) -> str:
    return row.fields.get("id") or fold(row.title)


def _grouped(rows: list[Thing], sheet: Sheet) -> list[list[Thing]]:
    """The rows of each thing. A later one need not repeat its hex, and that of a region not even its name."""
    groups: list[list[Thing]] = []
    seen: dict[object, list[Thing]] = {}
    for row in rows:
        name, at = _name(row), (row.fields.get("hex.col"), row.fields.get("hex.row"))
        may_go_on = sheet.kind in ("systems", "connections") and (name or "regions" in row.fields)
        group = seen.get((name, *at), []) if may_go_on else []
        if not group:
            groups.append(group)
        group.append(row)
        seen |= dict.fromkeys([(name, *at), (name, None, None), ("", *at), ("", None, None)], group)
    return groups


def _settle_hidden_and_unticked(groups: list[list[Thing]], sheet: Sheet, job: Job) -> None:
    """Hidden comes first, because a tick in a hidden row must change nothing for the visible ones."""
    ticked = {column.field: position for position, column in sheet.columns.items() if column.ticked}
    if "hidden" in ticked:
        _fill_unticked(groups, ticked.pop("hidden"), sheet, job)
    secret = {_name(group[0]) or group[0] for group in groups if any(row.hidden for row in group)}
    for group in groups:
        for row in group if (_name(group[0]) or group[0]) in secret else ():
            row.origin = row.origin._replace(hidden=True)
    for position in ticked.values():
        _fill_unticked(groups, position, sheet, job)


def _fill_unticked(groups: list[list[Thing]], position: int, sheet: Sheet, job: Job) -> None:
    column = sheet.columns[position]
    said = [row.fields.get(column.field) for group in groups for row in group if not row.origin.hidden]
    text = f"A blank under {sheet.header.cells[position][:60]} means no, as other rows say yes. Rows"
    for first, *_ in groups if column.read("yes") in said else ():
        if column.field not in first.fields:
            first.fields[column.field] = column.read("no")
            job.remark(first, "guess", text, str(first.origin.row))


def _joined(group: list[Thing], sheet: Sheet, job: Job) -> Thing:
    first, stops = group[0], job.form.stops
    regions = []
    for row in group:
        regions += [Thing(row.origin, {"name": name}) for name in row.fields.pop("regions", ())]
        if way := [stop for field in STOPS for stop in row.fields.pop(field, ())]:
            row.fields[stops] = way
        if sheet.kind == "connections" and (len(way) == 1 or not (way or row.title)):
            raise row.origin.refuse(f"A {job.form.noun} needs two stops. Fill in `{stops}`, as in A > B.")
        if row is first:
            continue
        if way and fold(first.fields.get(stops, [""])[-1]) != fold(way.pop(0)):
            raise _again(first, row.origin, "and this row does not start where that ends. Give each its own name.")
        if not (row.title or "hex.col" in row.fields):
            job.remark(row, "guess", "Rows with no name belong to the system above", str(row.origin.row))
        _join(first, row)
    thing = Thing(first.origin, {}, regions or None)
    for field, value in first.fields.items():
        outer, _, inner = field.partition(".")
        if inner:
            thing.fields.setdefault(outer, {})[inner] = value
        else:
            thing.fields[outer] = list(dict.fromkeys(value)) if field == "tags" else value
    if sheet.kind == "systems" and not (thing.title or thing.hex):
        raise first.origin.refuse("The system has no name. Give it a `name` or a `hex`.")
    return thing


def _join(first: Thing, row: Thing) -> None:
    if row.hidden and "hidden" not in first.fields:
        raise _again(first, row.origin, "where it is not hidden. `hidden` applies to all its rows: mark the first.")
    for field, value in row.fields.items():
        if isinstance(value, list) and field in first.fields:
            first.fields[field] += value
        elif first.fields.setdefault(field, value) != value and field != "name":
            other = f"with another `{field.rpartition('.')[2]}`"
            raise _again(first, row.origin, f"{other}. Make them agree, or give each its own name.")


def _again(first: Thing, at: Origin, cause: str) -> Exception:
    name = "The same name" if at.hidden else quoted(first.title)
    return at.refuse(f"{name} is on row {first.origin.row} too, {cause}")
