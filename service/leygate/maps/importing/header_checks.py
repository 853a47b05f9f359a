"""What to tell the GM about a header: the columns that would be misread, and those that are left out."""

import re

from leygate.maps.importing import cells
from leygate.maps.importing.findings import Origin, quoted
from leygate.maps.importing.headers import LISTS, MOST_COLUMNS, Sheet, columns_of, own_columns
from leygate.maps.importing.job import Job
from leygate.maps.importing.tables import error_in
from leygate.names import nearest
from leygate.phrases import listing

_LINKS = ("links", "connections", "connectedto", "connectsto", "neighbors", "neighbours", "routes", "lanes", "jumps")
_MAYBE_VISIBLE = re.compile(r"^(is)?(known|discovered|shown?)$|visible|player.*know|know.*player")
_SECRET = re.compile(r"\s*+#?(hidden|secret|gm.?only)\s*", re.IGNORECASE)
_MAYBE_HEXES = ("coordinates", "coords", "location", "x", "y")


def check_header(sheet: Sheet, job: Job) -> None:
    at, titles = sheet.origin.at(sheet.header.number or None), sheet.header.cells
    if len(titles) > MOST_COLUMNS:
        raise at.refuse(f"The sheet has more than {MOST_COLUMNS} columns. Keep those of the map.")
    if sheet.rival:
        second = sheet.origin.at(max(sheet.header.number, sheet.rival))
        raise second.refuse("A second header starts here. Give each table a file or a tab of its own.")
    if sheet.kind == "connections":
        _require_this_ruleset(at, sheet, job)
    if "hidden" not in sheet.fields:
        _require_no_other_secrecy(at, sheet, job)
    seen: dict[str, str] = {}
    for position, title in enumerate(titles):
        if error := error_in(title):
            raise at.refuse(f"The header {error}.")
        if (column := sheet.columns.get(position)) is None:
            _leave_out(at, title, sheet.keys[position], sheet, job)
            continue
        if column.field in seen and column.field not in LISTS:
            both = f"{quoted(seen[column.field])} and {quoted(title)}"
            raise at.refuse(f"The columns {both} mean the same. Rename or remove one.")
        seen[column.field] = title
        unit = cells.key(re.sub(r"^[^(\[]*", "", title[:100]))
        if column.units and unit and unit not in column.units:
            raise at.refuse(f"The column {quoted(title)} must be in {column.units[0]}. Convert it, or rename it.")
    is_update = job.system_names and sheet.fields - {"id", "hex", "hex.col", "hex.row"}
    if sheet.kind == "systems" and not (sheet.has_names or is_update):
        # The names are more likely under another header than missing.
        unread = [quoted(title) for position, title in enumerate(titles) if title and position not in sheet.columns]
        if unread:
            raise at.refuse(f"No column is called Name. If {listing(unread, 'or')} holds the names, rename it.")
    guessed = [quoted(titles[position]) for position in sheet.columns if sheet.keys[position] in _MAYBE_HEXES]
    if guessed and sheet.kind == "systems":
        job.remark(at, "guess", f"The coordinates under {listing(guessed)} are read as hexes: column, then row.")


def _require_no_other_secrecy(at: Origin, sheet: Sheet, job: Job) -> None:
    """A GM who marks secrets in some other way would see them all drawn for the players."""
    if re.fullmatch(r"(hidden|secret|gmonly)(\w*s)?", cells.key(sheet.table.name)):
        raise at.refuse(f"The table under {quoted(sheet.table.name)} may list hidden things. Give it a Hidden column.")
    for position, (key, title) in enumerate(zip(sheet.keys, sheet.header.cells, strict=True)):
        is_tags = key in ("tags", "tag")
        if position in sheet.columns and not is_tags:
            continue
        texts = sheet.cells_under(position)
        if _MAYBE_VISIBLE.search(key):
            is_marked = any(text.casefold() in cells.FLAGS or error_in(text) for text in texts)
        else:
            words = [word for text in texts for word in (re.split(r"[,;|>\n]|\s#", text) if is_tags else [text])]
            # An error may stand where a lookup would have given a mark.
            may_fail = key in ("status", "state", "access")
            is_marked = any(_SECRET.fullmatch(word) or (may_fail and error_in(word)) for word in words)
        if is_marked:
            advice = "Add a Hidden column: yes for what players must not see, or else blank."
            raise at.refuse(f"The column {quoted(title)} may mark hidden things. {advice}")
        job.limits.seconds_left()


def _require_this_ruleset(at: Origin, sheet: Sheet, job: Job) -> None:
    if own_columns(sheet.keys, job.form):
        return
    unread = [key for position, key in enumerate(sheet.keys) if position not in sheet.columns]
    for form, _, advice in sorted(job.others, key=lambda other: -len(own_columns(unread, other.form))):
        if own_columns(unread, form):
            raise at.refuse(f"These are the columns of {form.noun}s, not of {job.form.noun}s. {advice}")


def _leave_out(at: Origin, title: str, key: str, sheet: Sheet, job: Job) -> None:
    if not title:
        job.remark(at, "leftOut", "A column has no header.")
        return
    noun = job.form.noun
    how = f"Give {noun}s their own sheet, with Stops, or From and To."
    if sheet.kind == "systems" and key in ("from", "to", "stops", "between"):
        raise at.refuse(f"The column {quoted(title)} is for {noun}s. {how}")
    known = {word: column for column in columns_of(sheet.kind, job.form) for word in column.words}
    meant = None if key in known else nearest(key, known, cutoff=0.8)
    if (meant and known[meant].field == "hidden") or "hidden" in cells.key(title[:100]):
        # Leaving this one out would show the players everything.
        raise at.refuse(f"The column {quoted(title)} may mark hidden things. Call it Hidden, or rename it.")
    if sheet.kind == "systems" and (key in _LINKS or key == cells.key(job.form.connections)) and job.form.connections:
        job.remark(at, "leftOut", f"The connections under {quoted(title)} are not read. {how}")
    elif sheet.kind != "regions" and any(key in column.headers for column in job.form.region_columns):
        where = "Give them a tab or a file called Planets, with Name and System."
        job.remark(at, "leftOut", f"The column {quoted(title)} is read only for planets. {where}")
    elif meant and known[meant].field not in sheet.fields:
        job.remark(at, "leftOut", f'The column {quoted(title)} is not one that a map has. Did you mean "{meant}"?')
    else:
        job.remark(at, "leftOut", "Columns that a map has no use for", quoted(title))
