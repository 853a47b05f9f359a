"""What a reader finds in one file, and where in it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from leygate.maps.importing.formats import Fields, Guess
from leygate.names import fold
from leygate.refusals import Refusal

CHILDREN = ("regions", "sites")
UNSAID = "(hidden)"
WHAT_IS_READ = (
    "Leygate reads its own maps in JSON or YAML, exports from Sectors Without Number, and sheets: "
    "CSV, TSV, xlsx, ods, Markdown tables and Traveller sector files."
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


@dataclass
class Findings:
    """Of one file, or of one table in it."""

    origin: Origin
    settings: Fields = field(default_factory=dict)
    """The map's own fields, such as its name."""
    systems: list[Thing] = field(default_factory=list)
    connections: list[Thing] = field(default_factory=list)
    is_export: bool = False
    """It lists the whole sector, and a star's hex says which star it is."""
    assumes_layout: bool = False
    """It gives hexes, and does not say how they lie."""


def hex_name(at: tuple[int, int]) -> str:
    return f"{at[0]:02}{at[1]:02}"


def slug(name: str) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if not "\u0300" <= each <= "\u036f")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters).replace("'", ""))
    return "-".join(words)[:80].strip("-") or "unnamed"


def quoted(text: str) -> str:
    return f'"{" ".join(text[:60].split())}{"…" if len(text) > 60 else ""}"'
