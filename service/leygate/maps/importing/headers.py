"""The one step that decides what a table's rows are: where its header is, and what each column means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from leygate.maps.importing import cells, site_words
from leygate.maps.importing.cells import Column
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.job import Job
from leygate.maps.importing.tables import Row, Table, is_comment
from leygate.names import fold

HEADER_WITHIN_ROWS, MOST_COLUMNS = 50, 500
Kind = Literal["systems", "connections", "regions", "bodies"]
"""What each row is. A body is a star or anything that orbits, in a CSV of Sectors Without Number."""
_ZONES = dict.fromkeys(("", "g", "green", "none"), "")
_ZONES |= dict.fromkeys(("a", "amber", "u", "unabsorbed"), "amber")
_ZONES |= dict.fromkeys(("r", "red", "f", "forbidden"), "red")


def _one(cell: str) -> list[str]:
    return [cells.text(cell)]


def _zone(cell: str) -> list[str]:
    tag = _ZONES.get(cells.key(cell).removesuffix("zone"))
    return [tag] if tag else []


def _unknown_zone(cell: str) -> str | None:
    if cells.key(cell).removesuffix("zone") in _ZONES:
        return None
    return "A travel zone that is not amber or red is taken as green"


def _names_unless_count(cell: str) -> list[str]:
    return cells.names(cell) if cell.strip("0123456789?") else []


_ID = Column("id", ("id",), cells.text, loose=("key", "slug"))
_HIDING = (
    Column("hidden", ("hidden", "ishidden", "hide", "secret", "gmonly"), cells.flag),
    Column("hidden", ("visible", "visibility", "public", "revealed"), cells.hidden_unless, ticked=True),
)
_HEXES = ("hex", "hexlabel", "hexcode", "hexnumber", "hexno", "hexnbr", "hexid", "systemhex")
_SYSTEMS, _WORLDS = ("system", "systemname", "starsystem"), ("worldname", "mainworld", "world")
_MAYBE_NAMES = ("starname", "worldname", "mainworld", "star", "world", "systems", "stars")
_SYSTEM_COLUMNS = (
    _ID,
    *_HIDING,
    Column("id", ("systemid",), cells.text),
    Column("name", ("name", *_SYSTEMS), cells.text, loose=_MAYBE_NAMES),
    Column("hex.col", ("hexcol",), cells.whole, loose=("col", "column", "x")),
    Column("hex.row", ("hexrow",), cells.whole, loose=("row", "y")),
    Column("hex", _HEXES, cells.hex_label, loose=("coordinates", "coords", "location")),
    Column("regions", ("regions",), cells.names),
    Column("regions", ("planets", "worlds"), _names_unless_count),
    Column("regions", ("region", "planet"), _one, loose=_WORLDS),
    Column("tags", ("tags", "tag"), cells.names),
)
_TRAVELLER_COLUMNS = (
    Column("sector", ("sector",), cells.text),
    Column("subsector", ("subsector", "ss"), cells.text),
    Column("tags", ("zone", "travelzone", "travelcode", "taszone", "tas", "tz", "z"), _zone, assumes=_unknown_zone),
    Column("tags", ("allegiance", "alleg", "al", "a"), lambda cell: _one(cell) if cell.strip("-?") else []),
)
_REGION_COLUMNS = (
    *_HIDING,
    Column("name", ("name", "planet", "planetname"), cells.text, loose=(*_WORLDS, "body", "region")),
    Column("system", _SYSTEMS, _one),
)
_STOP_COLUMNS = (
    *_HIDING,
    Column("from", ("from", "fromsystem", "systema", "system1"), _one, loose=("fromhex", "origin", "start", "a")),
    Column("to", ("to", "tosystem", "systemb", "system2"), _one, loose=("tohex", "destination", "end", "b")),
    Column("via", ("via", "through"), cells.names),
    Column("via", ("stop",), _one),
    Column("stops", ("stops", "between", "ends"), cells.names, loose=("systems", "path", "route", "stars")),
)
_BODY_COLUMNS = (
    *_HIDING,
    Column("name", site_words.NAME, cells.text),
    Column("hex", (*site_words.LOCATION, *_HEXES), cells.hex_label),
    Column("parent", site_words.PARENT, cells.text),
    Column("kind", site_words.ENTITY_TYPE, cells.text, loose=("type", "kind")),
    Column("population", site_words.POPULATION, cells.text),
    Column("techLevel", site_words.TECH_LEVEL, cells.text),
)
STOPS = ("from", "stops", "via", "to")
# Several columns may add to these.
LISTS = ("via", "regions", "tags")
# A loose header also gives way to a column of these other fields.
_RIVALS = {"hex": ("hex.col", "hex.row"), "hex.col": ("hex",), "hex.row": ("hex",)}
_RIVALS |= {"from": ("stops",), "to": ("stops",), "stops": ("to", "via")}
# A cell of the table may well hold one of these, so they are no sign of a header.
_ALSO_VALUES = ("system", "starsystem", "planet", "region", "hidden", "secret", "visible", "public", "colony")


@dataclass(eq=False)
class Sheet:
    """A table, and what its header says that the rows are."""

    table: Table
    header: Row
    keys: list[str]
    kind: Kind
    columns: dict[int, Column]
    """By position, for the columns that are read."""
    rival: int | None = None
    """A row that looks like the header of another table."""

    def __post_init__(self) -> None:
        self.origin, self.title = self.table.origin, fold(self.table.name)

    def cells_under(self, position: int) -> set[str]:
        return {row.cell(position) for row in self.table.rows if row.number > self.header.number} - {""}

    @property
    def names(self) -> set[str]:
        positions = [position for position, column in self.columns.items() if column.field in ("id", "name")]
        return {text[:100] for position in positions for text in self.cells_under(position)}

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns.values()}

    def has_any(self, keys: Sequence[str]) -> bool:
        return not set(self.keys).isdisjoint(keys)

    @property
    def is_traveller(self) -> bool:
        return self.has_any(("uwp", "upp"))

    @property
    def has_names(self) -> bool:
        """Of systems. An id alone may as well be a person's."""
        return "name" in self.fields or self.is_traveller or ("id" in self.fields and len(self.fields) > 1)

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
        width = sum(map(bool, self.header.cells))
        is_all_known = len(self.columns) == width > 1
        return self.signs + is_all_known, not is_comment(self.header.cells), width, -self.header.number

    def read_as(self, kind: Kind, form: MapFormat) -> "Sheet":
        columns = columns_of(kind, form)
        if self.is_traveller and kind == "systems":
            columns += _TRAVELLER_COLUMNS
        elif self.is_traveller:
            # Beside a UWP, Zone is the travel zone, whatever a ruleset means by it.
            columns = [column for column in columns if "zone" not in column.headers]
        return replace(self, kind=kind, columns=_match_columns(self.keys, columns))


def columns_of(kind: Kind, form: MapFormat) -> list[Column]:
    return {
        "systems": [*_SYSTEM_COLUMNS, *form.system_columns],
        "connections": [*([_ID] if form.named else []), *_STOP_COLUMNS, *form.connection_columns],
        "regions": [*_REGION_COLUMNS, *form.region_columns],
        "bodies": [*_BODY_COLUMNS, *form.system_columns],
    }[kind]


def as_sheet(table: Table, job: Job) -> Sheet | None:
    """Under the row that is most like a header, if any is."""
    words = {word for kind in get_args(Kind) for column in columns_of(kind, job.form) for word in column.words}
    readings = []
    for row in table.rows[:HEADER_WITHIN_ROWS]:
        job.limits.seconds_left()
        keys = [_key(title, words) for title in row.cells[:MOST_COLUMNS]]
        if not words.isdisjoint(keys) and (sheet := _classified(Sheet(table, row, keys, "systems", {}), job.form)):
            readings.append(sheet)
    best = max(readings, key=lambda sheet: sheet.likelihood, default=None)
    for other in readings:
        if best and other.signs > 1 and other.keys != best.keys and not is_comment(other.header.cells):
            best.rival = best.rival or other.header.number
    return best


def own_columns(keys: Sequence[str], form: MapFormat) -> list[str]:
    """The keys that only this ruleset's connections have."""
    firm = {header for column in form.connection_columns for header in column.headers}
    return [key for key in keys if key in firm and key != "name"]


def _match_columns(keys: list[str], columns: Sequence[Column]) -> dict[int, Column]:
    firm = {header: column for column in columns for header in column.headers}
    found = {at: firm[key] for at, key in enumerate(keys) if key in firm}
    taken = {column.field for column in found.values()}
    positions = {key: at for at, key in reversed(list(enumerate(keys)))}
    has_both = positions.keys() & {"hexcol", "col", "column", "x"} and positions.keys() & {"hexrow", "row", "y"}
    for column in columns:
        # A Row column with no Col beside it only counts the rows.
        if column.field in ("hex.col", "hex.row") and not has_both:
            continue
        for header in column.loose:
            is_wanted = column.field in LISTS or taken.isdisjoint((column.field, *_RIVALS.get(column.field, ())))
            if is_wanted and header in positions and positions[header] not in found:
                found[positions[header]] = column
                taken.add(column.field)
    return dict(sorted(found.items()))


def _classified(sheet: Sheet, form: MapFormat) -> Sheet | None:
    bodies, systems = sheet.read_as("bodies", form), sheet.read_as("systems", form)
    if systems.is_traveller and "name" not in systems.fields and "planet" in sheet.keys:
        systems.columns[sheet.keys.index("planet")] = Column("name", ("planet",), cells.text)
    has_hex = sheet.is_traveller or sheet.has_any(_HEXES) or "hex.col" in systems.fields
    if "name" in bodies.fields and _lists_bodies(bodies, has_hex):
        return bodies
    connections = sheet.read_as("connections", form)
    is_plainly_joined = own_columns(sheet.keys, form) and sheet.has_any(("stops", "between", "from"))
    if (is_plainly_joined or not has_hex) and _lists_connections(connections, form):
        return connections
    return systems if (has_hex and "hex" in systems.fields) or systems.fields & {"name", "id"} else None


def _lists_bodies(sheet: Sheet, has_hex: bool) -> bool:
    if "parent" in sheet.fields:
        # In a GM's own sheet of systems, a parent is more likely a subsector or a faction.
        return "kind" in sheet.fields or not has_hex
    lists_stars = all(map(sheet.has_any, (site_words.LOCATION, site_words.CHILDREN, site_words.NEIGHBOURS)))
    return lists_stars or sheet.has_any(site_words.ENTITY_TYPE)


def _lists_connections(sheet: Sheet, form: MapFormat) -> bool:
    if own_columns(sheet.keys, form):
        return sheet.has_stops or bool(sheet.fields & {"name", "id"})
    stop_keys = {sheet.keys[at] for at, column in sheet.columns.items() if column.field in STOPS}
    # Beside a name, these are more likely a system's suns, or Traveller's allegiance and bases.
    if stop_keys <= {"stars", "a", "b"} and sheet.has_any(("name", "system", "world")):
        return False
    # A list of one column under the title Systems or Stars is just that.
    return sheet.has_stops and not (stop_keys <= {"systems", "stars"} and len(sheet.keys) == 1)


def _key(title: str, words: set[str]) -> str:
    """Without a note in brackets, or the number of a column such as "Stop 2", unless it is known with them."""
    whole = cells.key(title[:100])
    if whole in words:
        return whole
    bare = cells.key(re.sub(r"[(\[].*", "", title[:100]))
    return re.sub(r"^(stop|region|planet)\d+$", r"\1", bare)
