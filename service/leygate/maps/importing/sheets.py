"""Which of a file's tables are of the map, and as what. A workbook or a note may hold others, of people or ships."""

import re
from enum import IntEnum

from leygate.maps.importing import site_words
from leygate.maps.importing.findings import WHAT_IS_READ, Findings, Origin, Thing
from leygate.maps.importing.header_checks import check_header
from leygate.maps.importing.headers import STOPS, Sheet, as_sheet
from leygate.maps.importing.job import Job
from leygate.maps.importing.rows import read_rows
from leygate.maps.importing.site_lists import read_list
from leygate.maps.importing.tables import Table, error_in
from leygate.maps.importing.workbook_reader import UNCOMPUTED
from leygate.names import fold

_SYSTEMS_TAB = re.compile(r"syst[eè]m[es]|sistemas|\bstars\b|. worlds|^(sub)?sector( \w)?$|^(star|sector|hex)? ?map$")
_MAP_TAB = re.compile(r"system|\bstars?\b|world|sector|map\b|hexes")
_BLANK_TAB = re.compile(r"sheet ?\d*$")
_PLANETS_TAB = re.compile(r"plan[eè]t|world|region|bodies|moons")
_OTHER_TAB = re.compile(r"fleet|faction|asset|staff|crew|npc|character|\b(ships?|navy|forces|units|people|by|per)\b")


class Evidence(IntEnum):
    """That a sheet lists the systems. Of a file's sheets, those with the strongest are taken to."""

    NONE = 0
    NAMES = 1
    COLUMNS = 2
    TITLE = 3
    PLAIN = 4


def read_tables(origin: Origin, tables: list[Table], job: Job) -> None:
    sheets = [sheet for table in tables if (sheet := as_sheet(table, job))]
    if not sheets:
        if any(UNCOMPUTED in row.cells for table in tables for row in table.rows):
            raise origin.refuse(f"It {error_in(UNCOMPUTED)}.")
        needs = f"A sheet of systems needs a Name or a Hex column, and one of {job.form.noun}s Stops, or From and To."
        raise origin.refuse(f"No header row was found. {needs} {WHAT_IS_READ}")
    wanted = {sheet.table: sheet for sheet in _of_the_map(origin, sheets, job)}
    for table in tables:
        if table in wanted:
            job.add(_read_sheet(wanted[table], job))
        elif table.rows:
            text = f"A table of neither systems nor {job.form.noun}s. If it lists systems, call it Systems. At row"
            job.remark(table.origin.at(table.rows[0].number), "leftOut", text, str(table.rows[0].number))


def _of_the_map(origin: Origin, sheets: list[Sheet], job: Job) -> list[Sheet]:
    strongest = max(_evidence(sheet, job) for sheet in sheets)
    # Tabs may come as a file each, such as "Campaign - Fleets.csv".
    words = re.findall(r"[^\W_]+", origin.stem.rpartition(" - ")[2])
    if job.last_file.number and strongest < Evidence.TITLE and words and all(map(_OTHER_TAB.match, words)):
        return []
    for sheet in sheets:
        if sheet.kind == "systems":
            _settle_regions(sheet, _evidence(sheet, job) < strongest, job)
    strongest = max(Evidence.NAMES, *(_evidence(sheet, job) for sheet in sheets))
    of_stars = {sheet for sheet in sheets if _evidence(sheet, job) == strongest}
    stars = {fold(name) for sheet in of_stars for name in sheet.names}
    wanted = [sheet for sheet in sheets if sheet in of_stars or _adds_to_the_map(sheet, stars, job)]
    return [sheet for sheet in wanted or sheets if sheet.kind != "connections" or job.form.connections]


def _evidence(sheet: Sheet, job: Job) -> Evidence:
    if sheet.kind != "systems":
        return Evidence.NONE
    has_hex = sheet.fields & {"hex", "hex.col"}
    has_own_column = sheet.fields & {"hex.col", *(column.field for column in job.form.system_columns)}
    # Without a hex, a UPP is more likely a person's.
    if sheet.title in ("systems", "stars") or "uwp" in sheet.keys or (sheet.is_traveller and has_hex):
        return Evidence.PLAIN
    if _OTHER_TAB.search(sheet.title):
        return Evidence.NONE
    if _SYSTEMS_TAB.search(sheet.title) and (has_hex or has_own_column):
        return Evidence.PLAIN
    # A tab called Sector may hold only its name and some notes.
    if _MAP_TAB.search(sheet.title) and has_hex:
        return Evidence.TITLE
    if not sheet.has_names or "hp" in sheet.keys:
        return Evidence.NONE
    if has_own_column or any(sheet.keys[at].startswith("hex") for at in sheet.columns):
        return Evidence.COLUMNS
    # System or World says what the rows are only if it comes first, or has the planets beside it.
    first = next(at for at, key in enumerate(sheet.keys) if key)
    is_by_system = "name" not in sheet.keys and (first in sheet.columns or "regions" in sheet.fields)
    may_be_called_so = _MAP_TAB.search(sheet.title) or _BLANK_TAB.match(sheet.title)
    return Evidence.NAMES if is_by_system or may_be_called_so or "hidden" in sheet.fields else Evidence.NONE


def _settle_regions(sheet: Sheet, is_beside_systems: bool, job: Job) -> None:
    """A sheet of planets that names their systems. By itself, one of System and Planet lists the systems."""
    title = sheet.title or fold(sheet.origin.file)
    regions = sheet.read_as("regions", job.form)
    if "name" in sheet.keys:
        # Beside Name, a column called Planet is more likely of the system that the row is.
        is_of_planets = _PLANETS_TAB.search(title) and "planet" not in sheet.keys
    elif job.system_names and sheet.columns.keys() < regions.columns.keys() and not is_beside_systems:
        # An earlier file has the systems, and this one has columns that only planets have.
        is_of_planets = _PLANETS_TAB.search(title) and "system" not in title
    else:
        says_planets = _PLANETS_TAB.search(title) or sheet.has_any(("planet", "world"))
        is_of_planets = says_planets and is_beside_systems and "system" not in title
    if is_of_planets and {"name", "system"} <= regions.fields and not _OTHER_TAB.search(title):
        sheet.kind, sheet.columns = regions.kind, regions.columns


def _adds_to_the_map(sheet: Sheet, stars: set[str], job: Job) -> bool:
    """`stars` has the names in the file's sheets of systems."""
    title, names = sheet.title, set(map(fold, sheet.names))
    if sheet.kind == "regions" or job.form.noun in title or not names.isdisjoint(job.connection_names):
        return True
    if _OTHER_TAB.search(title):
        return False
    if sheet.kind == "bodies":
        # A guild may have a Parent too.
        is_the_sites = sheet.has_any(site_words.ENTITY_TYPE + site_words.CHILDREN)
        return bool(not stars or is_the_sites or _PLANETS_TAB.search(title) or _BLANK_TAB.match(title))
    is_all_read = len(sheet.columns) == len(sheet.keys)
    if sheet.kind == "connections":
        # A log of journeys has a From and a To as well, and a crew list a Rank.
        says_more = sheet.fields - {"name", "id", *STOPS}
        return sheet.has_stops and bool(says_more or is_all_read or _MAP_TAB.search(title) or _BLANK_TAB.match(title))
    # It may say more of the same systems, such as which are hidden. An error may stand for any of them.
    known = {fold(name) for name in sheet.names if fold(name) in stars or error_in(name)}
    # A main world often has its star's name, where the other planets have their own.
    is_of_them = 2 * len(known) > len(names) and (known == names or not _PLANETS_TAB.search(title))
    # System and Hidden says which are hidden. System, Rumour and Hidden does not.
    is_about_them = is_all_read or "name" in sheet.keys or {0, 1} <= sheet.columns.keys()
    return is_of_them and (is_about_them or title.startswith(("hidden", "secret")))


def _read_sheet(sheet: Sheet, job: Job) -> Findings:
    if sheet.kind == "systems" and job.form.named and sheet.fields <= {"id", "name", "hidden"}:
        _settle_by_names(sheet, job)
    check_header(sheet, job)
    mistakes = len(job.mistakes)
    rows = read_rows(sheet, job)
    if not rows and len(job.mistakes) == mistakes:
        job.remark(sheet.origin, "leftOut", "The sheet has no rows under its header.")
    if sheet.kind == "bodies":
        return read_list(sheet, rows, job)
    if sheet.kind == "connections":
        return Findings(sheet.origin, connections=rows)
    if sheet.kind == "regions":
        return Findings(sheet.origin, regions=_with_systems(rows, job))
    has_hexes = any(system.hex for system in rows)
    return Findings(
        sheet.origin, systems=rows, is_traveller=sheet.is_traveller, assumes_layout=has_hexes, title=sheet.table.name
    )


def _settle_by_names(sheet: Sheet, job: Job) -> None:
    """A sheet such as Name and Hidden, or Name and Age, may update the lines of an earlier file."""
    lines = sheet.read_as("connections", job.form)
    names = set(map(fold, lines.names))
    new_names = names - job.system_names
    has_line = any(name in job.connection_names or f"{job.form.noun} " in name for name in new_names)
    has_line_column = len(lines.columns) > len(sheet.columns)
    if has_line or (has_line_column and job.connection_names and names == new_names):
        sheet.kind, sheet.columns = lines.kind, lines.columns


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
