"""What a reader finds in one file, and where in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from leygate.maps.hexes import SUBSECTOR_COLUMNS, SUBSECTOR_ROWS, hex_label
from leygate.maps.importing.formats import Fields, Guess
from leygate.names import fold
from leygate.refusals import Refusal

CHILDREN = ("regions", "sites")
UNSAID = "(hidden)"
WHAT_IS_READ = (
    "Leygate reads its own maps in JSON or YAML, exports from Sectors Without Number, and sheets: "
    "CSV, TSV, xlsx, ods, Markdown tables, and Traveller sector files with their metadata."
)


class Origin(NamedTuple):
    number: int
    file: str
    row: int | None = None
    item: str = ""
    """Where a file has no rows: what the thing is called there."""
    hidden: bool = False
    """Players may be looking on, so no error quotes from here."""
    titles: Mapping[str, str] = {}
    """What a sheet calls each field."""

    @property
    def title(self) -> str:
        """The file's name, less its ending and any tab."""
        return re.sub(r"\.\w+( \(.*\))?$", "", self.file)

    @property
    def stem(self) -> str:
        return fold(self.title)

    def at(self, row: int | None) -> "Origin":
        return self._replace(row=row)

    def refuse(self, cause: str) -> "Mistake":
        return Mistake(self, cause)

    def quote(self, text: str) -> str:
        return UNSAID if self.hidden else quoted(text)


class Mistake(Refusal):
    """Something to mend in a file. A field in backticks is put in the sheet's own words."""

    def __init__(self, origin: Origin, cause: str) -> None:
        where = origin.file
        if origin.row:
            where += f", row {origin.row}"
        if origin.item:
            where += f", {origin.item}"
        cause = re.sub(r"`(\w+)`", lambda found: origin.titles.get(found[1], found[0]), cause)
        super().__init__("invalidFile", f"/files/{origin.number}/text", f"{where}: {cause}")
        self.origin = origin


@dataclass(eq=False)
class Thing:
    """A system, region, site or connection. `fields` holds only what the file states."""

    origin: Origin
    fields: Fields
    children: list["Thing"] | None = None
    guesses: list[Guess] = field(default_factory=list)
    restated: dict[str, Origin] = field(default_factory=dict)
    """The later file that a field came from."""
    id_is_made: bool = False
    """No file gave its id."""
    is_in_sector: bool = False
    """A star of one of Traveller's sectors, where namesakes are common."""

    @property
    def title(self) -> str:
        return str(self.fields.get("name") or self.fields.get("id") or "")

    @property
    def hidden(self) -> bool:
        return bool(self.fields.get("hidden"))

    @property
    def hex(self) -> tuple[int, int] | None:
        at = self.fields.get("hex", {})
        return (at["col"], at["row"]) if len(at) == 2 else None

    @property
    def label(self) -> str | None:
        return hex_label(*self.hex, self.is_in_sector) if self.hex else None

    @property
    def subsector(self) -> tuple[int, int] | None:
        return self.hex and ((self.hex[0] - 1) // SUBSECTOR_COLUMNS, (self.hex[1] - 1) // SUBSECTOR_ROWS)

    @property
    def is_unnamed(self) -> bool:
        return self.title in ("", self.label)

    def move(self, columns: int, rows: int) -> None:
        at = self.fields["hex"]
        self.fields["hex"] = {"col": at["col"] + columns, "row": at["row"] + rows}


class SectorNote(NamedTuple):
    """What a file says of the Traveller sector that it is of."""

    name: str = ""
    abbreviation: str = ""
    place: tuple[int, int] | None = None
    """Counted in whole sectors."""

    @property
    def names(self) -> set[str]:
        return {fold(self.name), fold(self.abbreviation)} - {""}

    def completed_by(self, other: "SectorNote") -> "SectorNote":
        return SectorNote(self.name or other.name, self.abbreviation or other.abbreviation, self.place or other.place)


@dataclass
class Findings:
    """Of one file, or of one table in it."""

    origin: Origin
    settings: Fields = field(default_factory=dict)
    """The map's own fields, such as its name."""
    systems: list[Thing] = field(default_factory=list)
    connections: list[Thing] = field(default_factory=list)
    regions: list[Thing] = field(default_factory=list)
    """Each names its `system`."""
    is_traveller: bool = False
    is_export: bool = False
    """It lists the whole sector, and a star's hex says which star it is."""
    assumes_layout: bool = False
    """It gives hexes, and does not say how they lie."""
    title: str = ""
    """Its tab, or the heading above it."""
    sector: SectorNote = field(default_factory=SectorNote)


def quoted(text: str) -> str:
    return f'"{" ".join(text[:60].split())}{"…" if len(text) > 60 else ""}"'
