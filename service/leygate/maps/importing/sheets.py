"""A file's tables as systems and connections."""

import re

from leygate.maps.importing.findings import Findings, Thing, quoted
from leygate.maps.importing.header_checks import check_header
from leygate.maps.importing.headers import Header, columns_of, match_columns
from leygate.maps.importing.job import Job
from leygate.maps.importing.rows import cell, read_rows
from leygate.maps.importing.site_lists import read_list
from leygate.maps.importing.tables import Table, is_comment
from leygate.names import fold

Sheet = tuple[Table, list[Header]]
"""A table, and its possible headers with the likeliest first."""

_MAP_TAB = re.compile(r"system|\bstars?\b|world|sector|\bmap\b|^sheet ?\d*$")


def read_sheets(sheets: list[Sheet], job: Job) -> None:
    """A workbook or a note may hold other tables with a Name column, of people or ships. Those are left out."""
    has_map = any(headers and _is_of_the_map(table, headers[0], job) for table, headers in sheets)
    for table, headers in sheets:
        if headers and (not has_map or _is_of_the_map(table, headers[0], job)):
            job.add(_read_sheet(table, headers, job))
        elif table.rows:
            at = table.origin._replace(row=table.rows[0].number)
            job.remark(at, "leftOut", f"A table of neither systems nor {job.form.noun}s, at row", str(at.row))


def _is_of_the_map(table: Table, header: Header, job: Job) -> bool:
    tab = fold(table.name[:100])
    if header.kind == "bodies" or header.is_traveller or _MAP_TAB.search(tab) or job.form.noun in tab:
        return True
    name = header.position("name")
    if any(fold(cell(row, name)[:100]) in job.connection_names for row in table.rows):
        return True
    if header.kind == "connections":
        # A log of journeys has a From and a To as well, and a crew list a Rank.
        says_more = header.fields - {"name", "id", "from", "to", "via", "stops"}
        return header.has_stops and bool(says_more or len(header.columns) == len(header.keys))
    telling = {"hidden", "hex.col", *(column.field for column in job.form.system_columns)}
    if header.fields & telling or any(header.keys[position].startswith("hex") for position in header.columns):
        return True
    if name is None or header.keys[name] == "name":
        return False
    # System or World says what the rows are only if it comes first, or has the planets beside it.
    return not any(header.keys[:name]) or "regions" in header.fields


def _read_sheet(table: Table, headers: list[Header], job: Job) -> Findings:
    header = headers[0]
    for other in headers[1:]:
        if other.signs > 1 and other.keys != header.keys and not is_comment(other.row.cells):
            at = table.origin._replace(row=max(header.row.number, other.row.number))
            raise at.refuse("A second header starts here. Give each table a file or a tab of its own.")
    if header.kind == "systems" and job.form.named and header.fields <= {"id", "name", "hidden"}:
        _settle_by_names(table, header, job)
    check_header(table, header, job)
    mistakes = len(job.mistakes)
    rows = read_rows(table, header, job)
    if not rows and len(job.mistakes) == mistakes:
        job.remark(table.origin, "leftOut", "The sheet has no rows under its header.")
    if header.kind == "bodies":
        return read_list(table, header, rows, job)
    found = Findings(table.origin)
    if header.kind == "connections":
        found.connections = _connections(rows, job)
        return found
    found.systems = _systems(rows, job)
    found.assumes_layout = any(system.hex for system in found.systems)
    if header.is_traveller:
        found.settings["hexLayout"] = "evenQ"
        text = "A sheet with a UWP is Traveller's, so its hexes are read as `evenQ`: even columns sit lower."
        job.remark(table.origin, "guess", text)
    return found


def _settle_by_names(table: Table, header: Header, job: Job) -> None:
    """A sheet such as Name and Hidden, or Name and Age, may update the lines of an earlier file."""
    columns = match_columns(header.keys, columns_of("connections", job.form))
    names = set()
    for position, column in columns.items():
        if column.field in ("id", "name"):
            names |= {fold(cell(row, position)[:100]) for row in table.rows if row.number > header.row.number}
    new_names = names - job.system_names
    has_line = any(name in job.connection_names or f"{job.form.noun} " in name for name in new_names)
    has_line_column = len(columns) > len(header.columns)
    if has_line or (has_line_column and job.connection_names and names == new_names):
        header.kind, header.columns = "connections", columns


def _systems(rows: list[Thing], job: Job) -> list[Thing]:
    """Rows of one system, such as one for each planet, are joined."""
    systems: list[Thing] = []
    seen: dict[object, Thing] = {}
    for row in rows:
        regions = [Thing(row.origin, {"name": name}) for name in row.fields.pop("regions", ())]
        name = row.fields.get("id") or fold(row.title)
        if name:
            system = seen.get((name, row.hex), row)
        elif row.hex:
            system = seen.get(("", row.hex), row) if regions else row
        elif regions and systems:
            system = seen["above"]
            job.remark(row, "guess", "Rows with no name belong to the system above", str(row.origin.row))
        else:
            if not any(mistake.origin == row.origin for mistake in job.mistakes):
                job.note(row.origin.refuse("The system has no name. Give it a `name` or a `hex`."))
            continue
        if system is row:
            systems.append(row)
        else:
            with job.noting():
                _join(system, row)
        for key in ((name, row.hex), (name, None), ("", row.hex), "above"):
            seen[key] = system
        if regions:
            system.children = system.children or []
            system.children += regions
    return systems


def _connections(rows: list[Thing], job: Job) -> list[Thing]:
    """A named connection may go on over several rows, or have no stops where it only updates an earlier one."""
    form = job.form
    connections: list[Thing] = []
    named: dict[str, Thing] = {}
    for row in rows:
        stops = []
        for field in ("from", "stops", "via", "to"):
            stops += row.fields.pop(field, [])
        if len(stops) == 1 or not (stops or row.title):
            job.note(row.origin.refuse(f"A {form.noun} needs two stops. Fill in `{form.stops}`, as in A > B."))
            continue
        first = named.setdefault(row.fields.get("id") or fold(row.title), row) if row.title else row
        if first is row:
            connections.append(row)
            if stops:
                row.fields[form.stops] = stops
            continue
        with job.noting():
            so_far = first.fields.get(form.stops)
            if stops and not (so_far and fold(so_far[-1]) == fold(stops[0])):
                cause = f"{_again(first, row)}, and this row does not start where that ends."
                raise row.origin.refuse(f"{cause} Give each its own name.")
            _join(first, row)
            if so_far:
                so_far += stops[1:]
    return connections


def _join(first: Thing, row: Thing) -> None:
    if row.hidden and "hidden" not in first.fields:
        advice = "`hidden` applies to all its rows: mark the first, or none."
        raise row.origin.refuse(f"{_again(first, row)}, where it is not hidden. {advice}")
    for field, value in row.fields.items():
        if isinstance(value, list) and field in first.fields:
            first.fields[field] += value
        elif first.fields.setdefault(field, value) != value and field != "name":
            advice = "Make them agree, or give each its own name."
            raise row.origin.refuse(f"{_again(first, row)}, with another `{field}`. {advice}")


def _again(first: Thing, row: Thing) -> str:
    name = "The same name" if row.origin.hidden or first.origin.hidden else quoted(first.title)
    return f"{name} is on row {first.origin.row} too"
