"""Finding a sheet's header, and what each of its columns means."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from leygate.budget import Budget
from leygate.maps.importing import cells
from leygate.maps.importing.csv_rows import rows_of
from leygate.maps.importing.findings import Origin, quoted
from leygate.maps.importing.formats import Column, MapFormat
from leygate.maps.importing.models import Remark
from leygate.names import nearest

_HEADER_WITHIN_ROWS = 50
_MOST_COLUMNS = 500
_ID = Column("id", ("id", "key", "slug"), cells.text)
_HIDDEN = Column("hidden", ("hidden", "ishidden", "hide", "secret", "gmonly"), cells.flag)
_VISIBLE = Column("hidden", ("visible", "visibility", "public", "revealed"), cells.hidden_unless, ticked=True)
_SYSTEM_COLUMNS = (
    _ID,
    _HIDDEN,
    _VISIBLE,
    Column("id", ("systemid",), cells.text),
    Column("name", ("name", "system", "star", "systemname", "starname", "starsystem"), cells.text),
    Column("hex", ("hex", "hexlabel", "hexcode", "hexnumber", "coordinates", "coords", "location"), cells.hex_label),
    Column("hex.col", ("col", "column", "hexcol", "x"), cells.whole),
    Column("hex.row", ("row", "hexrow", "y"), cells.whole),
    Column("regions", ("regions", "planets", "worlds"), cells.names),
    Column("regions", ("region", "planet", "world"), lambda cell: [cells.text(cell)]),
)
_STOP_COLUMNS = (
    _HIDDEN,
    _VISIBLE,
    Column("stops", ("stops", "between", "systems", "stars", "path", "route"), cells.names),
    Column(
        "stops", ("from", "origin", "start", "fromsystem", "a", "systema", "system1"), lambda cell: [cells.text(cell)]
    ),
    Column("stops", ("via", "through"), cells.names),
    Column("stops", ("stop",), lambda cell: [cells.text(cell)]),
    Column(
        "stops", ("to", "destination", "end", "tosystem", "b", "systemb", "system2"), lambda cell: [cells.text(cell)]
    ),
)
# Several columns may add to these.
LISTS = ("stops", "regions")


class Header(NamedTuple):
    delimiter: str
    row: int
    titles: list[str]
    columns: list[Column | None]
    of_systems: bool

    @property
    def known(self) -> list[tuple[int, Column]]:
        """Each known column with its position. From comes before Via and To, wherever they stand."""
        known = [(at, column) for at, column in enumerate(self.columns) if column]
        return sorted(known, key=lambda each: _STOP_COLUMNS.index(each[1]) if each[1] in _STOP_COLUMNS else 0)


def find_header(origin: Origin, text: str, form: MapFormat, budget: Budget) -> Header:
    """The row and the separator that give the most known columns."""
    kinds = {of_systems: _columns(form, of_systems) for of_systems in (True, False)}
    candidates = []
    for delimiter in ",;\t|":
        filled = ((at, row) for at, row in rows_of(origin, text[:100_000], delimiter, strict=False) if any(row))
        for at, row in islice(filled, _HEADER_WITHIN_ROWS):
            budget.document(len(row) // 8 + 8 * sum(map(bool, row)))
            while not row[-1]:
                row.pop()
            keys = [(cells.key(title[:100]), _bare(title)) if title else ("", "") for title in row]
            for of_systems, known in kinds.items():
                columns = [known.get(whole) or known.get(bare) for whole, bare in keys]
                if {column.field for column in columns if column} & ({"name", "id"} if of_systems else {"stops"}):
                    candidates.append(Header(delimiter, at.row or 0, row, columns, of_systems))
    if not candidates:
        raise origin.refuse(
            "No header row was found. A sheet of systems needs a Name column, "
            f"and a sheet of {form.noun}s needs Stops, or From and To."
        )
    return max(candidates, key=lambda each: (len(each.known), -each.row, not each.of_systems, len(each.titles)))


def check_header(at: Origin, header: Header, form: MapFormat, budget: Budget) -> list[Remark]:
    if len(header.titles) > _MOST_COLUMNS:
        raise at.refuse(f"The sheet has more than {_MOST_COLUMNS} columns. Keep those of the map.")
    known, report = _columns(form, header.of_systems), []
    seen: dict[str, str] = {}
    for title, column in zip(header.titles, header.columns, strict=True):
        if column is None:
            budget.document(200)
            report.append(_unknown(at, title, known, header, form))
            continue
        if column.field in seen and column.field not in LISTS:
            raise at.refuse(
                f"The columns {quoted(seen[column.field])} and {quoted(title)} mean the same. Rename or remove one."
            )
        seen[column.field] = title
        note = cells.key(re.sub(r"^[^(\[]*", "", title[:100]))
        if column.units and note and note not in column.units:
            raise at.refuse(f"The column {quoted(title)} must be in {column.units[0]}. Convert it, or rename it.")
    return report


def _unknown(at: Origin, title: str, known: Mapping[str, Column], header: Header, form: MapFormat) -> Remark:
    if not title:
        return at.remark("leftOut", "A column has no header.")
    if header.of_systems and _bare(title) in ("from", "to", "stops", "between", *form.connection_columns[0].headers):
        raise at.refuse(
            f"The column {quoted(title)} is for {form.noun}s. Give them their own sheet, with Stops, or From and To."
        )
    meant = nearest(_bare(title), known, cutoff=0.8)
    if (meant and known[meant].field == "hidden") or "hidden" in cells.key(title[:100]):
        # Leaving this one out would show the players everything.
        raise at.refuse(f"The column {quoted(title)} may mark hidden things. Call it Hidden, or rename it.")
    advice = f' Did you mean "{meant}"?' if meant else ""
    return at.remark("leftOut", f"The column {quoted(title)} is not one that a map has.{advice}")


def _columns(form: MapFormat, of_systems: bool) -> dict[str, Column]:
    columns = [*_SYSTEM_COLUMNS, *form.system_columns]
    if not of_systems:
        columns = [*([_ID] if form.named else []), *_STOP_COLUMNS, *form.connection_columns]
    return {header: column for column in columns for header in column.headers}


def _bare(title: str) -> str:
    """Without a note in brackets, or the number of a column such as "Stop 2"."""
    return re.sub(r"^(stop|region|planet)\d+$", r"\1", cells.key(re.sub(r"[(\[].*", "", title[:100])))
