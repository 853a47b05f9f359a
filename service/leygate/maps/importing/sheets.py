"""Which of a file's tables are of the map, and as what. A workbook or a note may hold others, of people or ships."""

import re

from leygate.maps.importing.findings import Findings, Thing
from leygate.maps.importing.header_checks import check_header
from leygate.maps.importing.headers import STOPS, Header
from leygate.maps.importing.job import Job
from leygate.maps.importing.rows import cell, read_rows
from leygate.maps.importing.site_lists import read_list
from leygate.maps.importing.tables import Table
from leygate.names import fold

_SYSTEMS_TAB = re.compile(r"system|\bstars?\b|world|sector|\bmap\b")
_PLANETS_TAB = re.compile(r"planet|world|region|bodies")
_OTHER_TAB = re.compile(r"fleet|faction|asset|staff|crew|npc|character|\bships?\b|\b(by|per)\b")


def read_sheets(sheets: list[tuple[Table, Header | None]], job: Job) -> None:
    headed = [(table, header) for table, header in sheets if header]
    plain = [header for table, header in headed if _is_plainly_systems(table, header)]
    for table, header in headed:
        _settle_regions(table, header, any(other is not header for other in plain), job)
    stars = {name for table, header in headed if _is_plainly_systems(table, header) for name in _names(table, header)}
    has_map = any(_is_of_the_map(table, header, stars, job) for table, header in headed)
    for table, found in sheets:
        is_wanted = found and (not has_map or _is_of_the_map(table, found, stars, job))
        if found and is_wanted and (found.kind != "connections" or job.form.connections):
            job.add(_read_sheet(table, found, job))
        elif table.rows:
            text = f"A table of neither systems nor {job.form.noun}s. If it lists systems, call it Systems. At row"
            job.remark(table.origin.at(table.rows[0].number), "leftOut", text, str(table.rows[0].number))


def _names(table: Table, header: Header) -> set[str]:
    positions = [position for position, column in header.columns.items() if column.field in ("id", "name")]
    rows = [row for row in table.rows if row.number > header.row.number]
    return {fold(cell(row, position)[:100]) for row in rows for position in positions} - {""}


def _is_plainly_systems(table: Table, header: Header) -> bool:
    tab = fold(table.name)
    if header.kind != "systems" or header.is_traveller:
        return header.kind == "systems"
    # A tab called Sector may hold only its name and some notes.
    is_called_so = tab in ("systems", "stars") or (_SYSTEMS_TAB.search(tab) and header.fields & {"hex", "hex.col"})
    return bool(is_called_so) and not _OTHER_TAB.search(tab)


def _settle_regions(table: Table, header: Header, is_beside_systems: bool, job: Job) -> None:
    """A table of planets that names their systems. By itself, one of System and Planet lists the systems."""
    tab = fold(table.name or table.origin.file)
    is_of_planets = _PLANETS_TAB.search(tab) or "planet" in header.keys
    if header.kind != "systems" or header.is_traveller or not is_of_planets:
        return
    if "name" in header.keys or (is_beside_systems and "system" not in tab):
        regions = header.read_as("regions", job.form)
        if {"name", "system"} <= regions.fields and not _OTHER_TAB.search(tab) and not _is_system(regions):
            header.kind, header.columns = regions.kind, regions.columns


def _is_system(regions: Header) -> bool:
    """Beside Name, a column such as Star or Planet is more likely of the system that the row is."""
    return "name" in regions.keys and ("planet" in regions.keys or not any("system" in key for key in regions.keys))


def _is_of_the_map(table: Table, header: Header, stars: set[str], job: Job) -> bool:
    """`stars` has the names in the file's tables that are plainly of systems."""
    tab, names = fold(table.name), _names(table, header)
    if header.kind in ("bodies", "regions") or _is_plainly_systems(table, header):
        return True
    if job.form.noun in tab or not names.isdisjoint(job.connection_names):
        return True
    is_all_read = len(header.columns) == len(header.keys)
    is_called_so = _SYSTEMS_TAB.search(tab) or re.fullmatch(r"sheet ?\d*", tab)
    if header.kind == "connections":
        # A log of journeys has a From and a To as well, and a crew list a Rank.
        says_more = header.fields - {"name", "id", *STOPS}
        return header.has_stops and bool(says_more or is_all_read or is_called_so)
    if stars:
        # It may say more of those same systems, such as which are hidden.
        return 2 * len(names & stars) > len(names) and (is_all_read or "name" in header.keys)
    if _OTHER_TAB.search(tab) or not header.has_names:
        return False
    telling = {"hidden", "hex.col", *(column.field for column in job.form.system_columns)}
    if is_called_so or header.fields & telling or any(header.keys[at].startswith("hex") for at in header.columns):
        return True
    # System or World says what the rows are only if it comes first, or has the planets beside it.
    first = next(at for at, key in enumerate(header.keys) if key)
    return "name" not in header.keys and (first in header.columns or "regions" in header.fields)


def _read_sheet(table: Table, header: Header, job: Job) -> Findings:
    if header.kind == "systems" and job.form.named and header.fields <= {"id", "name", "hidden"}:
        _settle_by_names(table, header, job)
    check_header(table, header, job)
    mistakes = len(job.mistakes)
    rows = read_rows(table, header, job)
    if not rows and len(job.mistakes) == mistakes:
        job.remark(table.origin, "leftOut", "The sheet has no rows under its header.")
    if header.kind == "bodies":
        return read_list(table, header, rows, job)
    if header.kind == "connections":
        return Findings(table.origin, connections=rows)
    if header.kind == "regions":
        return Findings(table.origin, regions=_with_systems(rows, job))
    found = Findings(table.origin, systems=rows, is_traveller=header.is_traveller)
    found.assumes_layout = any(system.hex for system in rows)
    return found


def _settle_by_names(table: Table, header: Header, job: Job) -> None:
    """A sheet such as Name and Hidden, or Name and Age, may update the lines of an earlier file."""
    lines = header.read_as("connections", job.form)
    names = _names(table, lines)
    new_names = names - job.system_names
    has_line = any(name in job.connection_names or f"{job.form.noun} " in name for name in new_names)
    has_line_column = len(lines.columns) > len(header.columns)
    if has_line or (has_line_column and job.connection_names and names == new_names):
        header.kind, header.columns = lines.kind, lines.columns


def _with_systems(regions: list[Thing], job: Job) -> list[Thing]:
    """A row need not repeat the system of the one above."""
    above = None
    for region in regions:
        if not (region.title and region.fields.get("system", above)):
            job.note(region.origin.refuse("A planet needs a `name` and a `system`."))
        elif "system" not in region.fields:
            job.remark(region, "guess", "Rows with no system belong to the one above", str(region.origin.row))
        above = region.fields.setdefault("system", above)
    return [region for region in regions if region.title and region.fields["system"]]
