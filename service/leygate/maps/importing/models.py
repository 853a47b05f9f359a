"""`importMap` on the wire."""

from typing import Annotated, Generic

from pydantic import Field

from leygate.voyage.requests import MapT
from leygate.wire import HouseRulesT, Model, Request, Result, interface


class MapFile(Model):
    """A Sectors Without Number export, a CSV or TSV sheet, or a Leygate map in JSON or YAML."""

    name: Annotated[str, Field(min_length=1, max_length=255)]
    """For the report and for errors."""
    text: str


class ImportRequest(Request[HouseRulesT], Generic[HouseRulesT]):
    """Files to merge into one map."""

    files: list[MapFile] = Field(min_length=1, max_length=20)
    """Where two disagree, the later one wins."""


class Remark(Model):
    """One entry of an import's report."""

    code: str
    """An open set: `guess`, `leftOut`, `changed` or `kept`."""
    file: str
    row: int | None
    """From 1, as a spreadsheet or an editor counts."""
    text: str


@interface
class ImportedMap(Result[HouseRulesT], Generic[MapT, HouseRulesT]):
    """The merged map. It holds what is hidden too, so it is for the GM's eyes."""

    summary: str
    map: MapT
    report: list[Remark]
    """Each guess made, and each thing left out."""
