"""What a reader finds in one file, and where in it."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from leygate.maps.importing.formats import Fields, Guess
from leygate.maps.importing.models import Remark
from leygate.names import fold
from leygate.refusals import Refusal


class Origin(NamedTuple):
    number: int
    file: str
    row: int | None = None
    item: str = ""
    """Where a file has no rows: what the thing is called there."""

    def refuse(self, cause: str) -> Refusal:
        where = ", ".join(filter(None, [self.file, self.row and f"row {self.row}", self.item]))  # type: ignore[list-item]
        return Refusal("invalidFile", f"/files/{self.number}/text", f"{where}: {cause}")

    def remark(self, code: str, text: str) -> Remark:
        return Remark(code=code, file=self.file, row=self.row, text=text)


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


@dataclass
class Findings:
    origin: Origin
    settings: Fields = field(default_factory=dict)
    """The map's own fields, such as its name."""
    systems: list[Thing] = field(default_factory=list)
    connections: list[Thing] = field(default_factory=list)
    report: list[Remark] = field(default_factory=list)
    is_export: bool = False
    """It lists the whole sector, and a star's hex says which star it is."""


def slug(name: str) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if not "\u0300" <= each <= "\u036f")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters).replace("'", ""))
    return "-".join(words)[:80].strip("-") or "unnamed"


def quoted(text: str) -> str:
    return f'"{" ".join(text[:60].split())}{"…" if len(text) > 60 else ""}"'
