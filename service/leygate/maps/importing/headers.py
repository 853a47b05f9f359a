"""The one step that decides what a table's rows are: where its header is, and what each column means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from leygate.maps.importing import cells, site_words
from leygate.maps.importing.cells import Column
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.job import Job
from leygate.maps.importing.tables import Row, Table, is_comment

HEADER_WITHIN_ROWS = 50
Kind = Literal["systems", "connections", "bodies"]


def _one(cell: str) -> list[str]:
    return [cells.text(cell)]


def _names_unless_count(cell: str) -> list[str]:
    return cells.names(cell) if cell.strip("0123456789?") else []


_ID = Column("id", ("id",), cells.text, loose=("key", "slug"))
_HIDING = (
    Column("hidden", ("hidden", "ishidden", "hide", "secret", "gmonly"), cells.flag),
    Column("hidden", ("visible", "visibility", "public", "revealed"), cells.hidden_unless, ticked=True),
)
_HEXES = ("hex", "hexlabel", "hexcode", "hexnumber", "hexno", "hexnbr", "hexid", "systemhex")
_WORLDS = ("worldname", "mainworld", "world")
_SYSTEM_COLUMNS = (
    _ID,
    *_HIDING,
    Column("id", ("systemid",), cells.text),
    Column(
        "name",
        ("name", "system", "systemname", "starsystem"),
        cells.text,
        loose=("starname", *_WORLDS[:2], "star", "world", "systems", "stars"),
    ),
    Column("hex.col", ("hexcol",), cells.whole, loose=("col", "column", "x")),
    Column("hex.row", ("hexrow",), cells.whole, loose=("row", "y")),
    Column("hex", _HEXES, cells.hex_label, loose=("coordinates", "coords", "location")),
    Column("regions", ("regions",), cells.names),
    Column("regions", ("planets", "worlds"), _names_unless_count),
    Column("regions", ("region", "planet"), _one, loose=_WORLDS),
)
_STOP_COLUMNS = (
    *_HIDING,
    Column("from", ("from", "fromsystem", "systema", "system1"), _one, loose=("fromhex", "origin", "start", "a")),
    Column("to", ("to", "tosystem", "systemb", "system2"), _one, loose=("tohex", "destination", "end", "b")),
    Column("via", ("via", "through"), cells.names),
    Column("via", ("stop",), _one),
    Column("stops", ("stops", "between", "ends"), cells.names, loose=("systems", "path", "route", "stars")),
)
# Of Sectors Without Number's CSV, where each row is a star or something that orbits another row.
_BODY_COLUMNS = (
    *_HIDING,
    Column("name", site_words.NAME, cells.text),
    Column("hex", (*site_words.LOCATION, *_HEXES), cells.hex_label),
    Column("parent", site_words.PARENT, cells.text),
    Column("kind", site_words.ENTITY_TYPE, cells.text, loose=("type", "kind")),
    Column("population", site_words.POPULATION, cells.text),
    Column("techLevel", site_words.TECH_LEVEL, cells.text),
)
# Several columns may add to these.
LISTS = ("via", "regions")
# A loose header also gives way to a column of these other fields.
_RIVALS = {
    "hex": ("hex.col", "hex.row"),
    "hex.col": ("hex",),
    "hex.row": ("hex",),
    "from": ("stops",),
    "to": ("stops",),
    "stops": ("to", "via"),
}
# A cell of the table may well hold one of these, so they are no sign of a header.
_ALSO_VALUES = ("system", "starsystem", "planet", "region", "hidden", "secret", "visible", "public", "colony")


@dataclass
class Header:
    row: Row
    keys: list[str]
    kind: Kind
    columns: dict[int, Column]
    """By position, for the columns that are read."""

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns.values()}

    @property
    def is_traveller(self) -> bool:
        return "uwp" in self.keys or "upp" in self.keys

    @property
    def has_stops(self) -> bool:
        return "stops" in self.fields or {"from", "to"} <= self.fields or self.keys.count("stop") > 1

    @property
    def signs(self) -> int:
        """How many of its cells only a header would hold."""
        firm = {self.keys[at] for at, column in self.columns.items() if self.keys[at] in column.headers}
        return len(firm.difference(_ALSO_VALUES)) + self.is_traveller

    @property
    def likelihood(self) -> tuple[int, ...]:
        """A title is narrower than the header, and a row of data comes after it."""
        width = sum(map(bool, self.row.cells))
        is_all_known = len(self.columns) == width > 1
        return self.signs + is_all_known, not is_comment(self.row.cells), width, -self.row.number

    def position(self, field: str) -> int | None:
        return next((at for at, column in self.columns.items() if column.field == field), None)


def columns_of(kind: Kind, form: MapFormat) -> list[Column]:
    if kind == "systems":
        return [*_SYSTEM_COLUMNS, *form.system_columns]
    if kind == "bodies":
        return [*_BODY_COLUMNS, *form.system_columns]
    return [*([_ID] if form.named else []), *_STOP_COLUMNS, *form.connection_columns]


def possible_headers(table: Table, job: Job) -> list[Header]:
    """The likeliest first."""
    words: set[str] = set()
    for kind in ("systems", "connections", "bodies"):
        for column in columns_of(kind, job.form):
            words.update(column.headers, column.loose)
    headers = []
    for row in table.rows[:HEADER_WITHIN_ROWS]:
        job.budget.document(len(row.cells) // 8 + 8 * sum(map(bool, row.cells)))
        keys = [_key(title, words) for title in row.cells]
        if not words.isdisjoint(keys):
            job.budget.document(100)
            if header := _as_header(row, keys, job.form):
                headers.append(header)
    return sorted(headers, key=lambda header: header.likelihood, reverse=True)


def own_columns(keys: Sequence[str], form: MapFormat) -> list[str]:
    """The keys that only this ruleset's connections have."""
    firm = {header for column in form.connection_columns for header in column.headers}
    return [key for key in keys if key in firm and key != "name"]


def match_columns(keys: list[str], columns: Sequence[Column]) -> dict[int, Column]:
    firm = {header: column for column in columns for header in column.headers}
    found = {at: firm[key] for at, key in enumerate(keys) if key in firm}
    taken = {column.field for column in found.values()}
    positions = {key: at for at, key in reversed(list(enumerate(keys)))}
    for column in columns:
        # A Row column with no Col beside it only counts the rows.
        if column.field in ("hex.col", "hex.row") and not _has_col_and_row(set(keys)):
            continue
        for header in column.loose:
            is_wanted = column.field in LISTS or taken.isdisjoint((column.field, *_RIVALS.get(column.field, ())))
            if is_wanted and header in positions and positions[header] not in found:
                found[positions[header]] = column
                taken.add(column.field)
    return dict(sorted(found.items()))


def _has_col_and_row(keys: set[str]) -> bool:
    return bool(keys & {"hexcol", "col", "column", "x"} and keys & {"hexrow", "row", "y"})


def _as_header(row: Row, keys: list[str], form: MapFormat) -> Header | None:
    def read_as(kind: Kind) -> Header:
        return Header(row, keys, kind, match_columns(keys, columns_of(kind, form)))

    bodies, systems, connections = read_as("bodies"), read_as("systems"), read_as("connections")
    if systems.is_traveller and "name" not in systems.fields and "planet" in keys:
        systems.columns[keys.index("planet")] = Column("name", ("planet",), cells.text)
    has_hex = systems.is_traveller or not set(keys).isdisjoint(_HEXES) or "hex.col" in systems.fields
    if _lists_bodies(bodies, has_hex):
        return bodies
    is_plainly_joined = own_columns(keys, form) and not {"stops", "between", "from"}.isdisjoint(keys)
    if (is_plainly_joined or not has_hex) and _lists_connections(connections, form):
        return connections
    if (has_hex and "hex" in systems.fields) or systems.fields & {"name", "id"}:
        return systems
    return None


def _lists_bodies(header: Header, has_hex: bool) -> bool:
    keys = set(header.keys)
    if "name" not in header.fields:
        return False
    if not keys.isdisjoint(site_words.ENTITY_TYPE):
        return True
    if "parent" in header.fields:
        # In a GM's own sheet of systems, a parent is more likely a subsector or a faction.
        return "kind" in header.fields or not has_hex
    return all(keys.intersection(words) for words in (site_words.LOCATION, site_words.CHILDREN, site_words.NEIGHBOURS))


def _lists_connections(header: Header, form: MapFormat) -> bool:
    if own_columns(header.keys, form):
        return header.has_stops or bool(header.fields & {"name", "id"})
    # Beside a name, these are more likely a system's suns, or Traveller's allegiance and bases.
    stop_keys = {header.keys[at] for at, column in header.columns.items() if column in _STOP_COLUMNS[2:]}
    if stop_keys <= {"stars", "a", "b"} and not {"name", "system", "world"}.isdisjoint(header.keys):
        return False
    # A list of one column under the title Systems or Stars is just that.
    return header.has_stops and not (stop_keys <= {"systems", "stars"} and len(header.keys) == 1)


def _key(title: str, words: set[str]) -> str:
    """Without a note in brackets, or the number of a column such as "Stop 2", unless it is known with them."""
    whole = cells.key(title[:100])
    if whole in words:
        return whole
    bare = cells.key(re.sub(r"[(\[].*", "", title[:100]))
    return re.sub(r"^(stop|region|planet)\d+$", r"\1", bare)
