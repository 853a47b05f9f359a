"""`importMap` on the wire."""

from typing import Annotated, Generic, Literal

from pydantic import Field

from leygate.engine.wire.trips import MapT
from leygate.wire import HouseRulesT, Model, Request, Result


class MapFile(Model):
    """A Sectors Without Number export, a sheet or workbook, or a Leygate map in JSON or YAML."""

    name: Annotated[str, Field(min_length=1, max_length=255)]
    """For the report and for errors."""
    text: str
    encoding: Literal["base64"] | None = None
    """Says that `text` holds the file's bytes in base64. A workbook needs it, and any file may come so."""


class ImportRequest(Request[HouseRulesT], Generic[HouseRulesT]):
    """Files to merge into one map."""

    files: list[MapFile] = Field(min_length=1, max_length=20)
    """Where two disagree, the later one wins."""


class Remark(Model):
    """One entry of an import's report."""

    code: str
    """An open set: `guess`, `leftOut`, `changed`, `revealed`, `kept` or `sharedHex`."""
    file: str
    """For a workbook, with the tab in brackets."""
    row: int | None
    """From 1, as a spreadsheet or an editor counts. The first, where it sums up several."""
    text: str
    hidden: bool
    """It speaks of something that is or was hidden, so it is for the GM's eyes."""


class ImportedMap(Result[HouseRulesT], Generic[MapT, HouseRulesT], interface=True):
    """The merged map. It holds what is hidden too, so it is for the GM's eyes."""

    summary: str
    map: MapT
    report: list[Remark]
    """Each guess made, and each thing left out."""
