"""What to tell the GM about a header: the columns that would be misread, and those that are left out."""

import re

from leygate.maps.importing import cells
from leygate.maps.importing.findings import Origin, quoted
from leygate.maps.importing.headers import LISTS, MOST_COLUMNS, Header, columns_of, own_columns
from leygate.maps.importing.job import Job
from leygate.maps.importing.rows import cell
from leygate.maps.importing.tables import Table, error_in
from leygate.names import nearest
from leygate.phrases import listing

_LINKS = ("links", "connections", "connectedto", "connectsto", "neighbors", "neighbours", "routes", "lanes", "jumps")
_MAYBE_VISIBLE = re.compile(r"^(is)?(known|discovered|shown?)$|visible|player.*know|know.*player")
_MAYBE_HEXES = ("coordinates", "coords", "location", "x", "y")


def check_header(table: Table, header: Header, job: Job) -> None:
    at, titles = table.origin.at(header.row.number or None), header.row.cells
    if len(titles) > MOST_COLUMNS:
        raise at.refuse(f"The sheet has more than {MOST_COLUMNS} columns. Keep those of the map.")
    if header.rival:
        second = table.origin.at(max(header.row.number, header.rival))
        raise second.refuse("A second header starts here. Give each table a file or a tab of its own.")
    if header.kind == "connections":
        _require_this_ruleset(at, header, job)
    if "hidden" not in header.fields:
        _require_no_other_secrecy(at, table, header, job)
    seen: dict[str, str] = {}
    for position, title in enumerate(titles):
        if error := error_in(title):
            raise at.refuse(f"The header {error}.")
        if (column := header.columns.get(position)) is None:
            _leave_out(at, title, header.keys[position], header, job)
            continue
        if column.field in seen and column.field not in LISTS:
            both = f"{quoted(seen[column.field])} and {quoted(title)}"
            raise at.refuse(f"The columns {both} mean the same. Rename or remove one.")
        seen[column.field] = title
        unit = cells.key(re.sub(r"^[^(\[]*", "", title[:100]))
        if column.units and unit and unit not in column.units:
            raise at.refuse(f"The column {quoted(title)} must be in {column.units[0]}. Convert it, or rename it.")
    is_update = job.system_names and header.fields - {"id", "hex", "hex.col", "hex.row"}
    if header.kind == "systems" and not (header.has_names or is_update):
        # The names are more likely under another header than missing.
        unread = [quoted(title) for position, title in enumerate(titles) if title and position not in header.columns]
        if unread:
            raise at.refuse(f"No column is called Name. If {listing(unread, 'or')} holds the names, rename it.")
    guessed = [quoted(titles[position]) for position in header.columns if header.keys[position] in _MAYBE_HEXES]
    if guessed and header.kind == "systems":
        job.remark(at, "guess", f"The coordinates under {listing(guessed)} are read as hexes: column, then row.")


def _require_no_other_secrecy(at: Origin, table: Table, header: Header, job: Job) -> None:
    """A GM who marks secrets in some other way would see them all drawn for the players."""
    if re.fullmatch(r"(hidden|secret|gmonly)(\w*s)?", cells.key(table.name)):
        raise at.refuse(f"The table under {quoted(table.name)} may list hidden things. Give it a Hidden column.")
    for position, (key, title) in enumerate(zip(header.keys, header.row.cells, strict=True)):
        if position in header.columns and header.columns[position].field != "tags":
            continue
        marks = cells.FLAGS if _MAYBE_VISIBLE.search(key) else {"hidden", "secret", "gm only"}
        texts = {cell(row, position) for row in table.rows if row.number > header.row.number}
        words = {word.strip() for text in texts for word in (text.split(",") if key == "tags" else [text])}
        # An error may stand where a lookup would have given a mark.
        may_fail = marks is cells.FLAGS or key in ("status", "state", "access")
        if any(word.casefold() in marks or (may_fail and error_in(word)) for word in words):
            advice = "Add a Hidden column: yes for what players must not see, or else blank."
            raise at.refuse(f"The column {quoted(title)} may mark hidden things. {advice}")
        job.limits.seconds_left()


def _require_this_ruleset(at: Origin, header: Header, job: Job) -> None:
    if own_columns(header.keys, job.form):
        return
    unread = [key for position, key in enumerate(header.keys) if position not in header.columns]
    for form, _, advice in sorted(job.form.others(), key=lambda other: -len(own_columns(unread, other[0]))):
        if own_columns(unread, form):
            raise at.refuse(f"These are the columns of {form.noun}s, not of {job.form.noun}s. {advice}")


def _leave_out(at: Origin, title: str, key: str, header: Header, job: Job) -> None:
    if not title:
        job.remark(at, "leftOut", "A column has no header.")
        return
    noun = job.form.noun
    how = f"Give {noun}s their own sheet, with Stops, or From and To."
    if header.kind == "systems" and key in ("from", "to", "stops", "between"):
        raise at.refuse(f"The column {quoted(title)} is for {noun}s. {how}")
    known = {word: column for column in columns_of(header.kind, job.form) for word in column.words}
    meant = None if key in known else nearest(key, known, cutoff=0.8)
    if (meant and known[meant].field == "hidden") or "hidden" in cells.key(title[:100]):
        # Leaving this one out would show the players everything.
        raise at.refuse(f"The column {quoted(title)} may mark hidden things. Call it Hidden, or rename it.")
    if header.kind == "systems" and (key in _LINKS or key == cells.key(job.form.connections)) and job.form.connections:
        job.remark(at, "leftOut", f"The connections under {quoted(title)} are not read. {how}")
    elif meant and known[meant].field not in header.fields:
        job.remark(at, "leftOut", f'The column {quoted(title)} is not one that a map has. Did you mean "{meant}"?')
    else:
        job.remark(at, "leftOut", "Columns that a map has no use for", quoted(title))
