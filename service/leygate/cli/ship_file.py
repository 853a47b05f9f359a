"""The file in which `--ship` keeps a ship between commands."""

import codecs
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from leygate.files import invalid_file, read_bytes, real_path
from leygate.parsing import parse
from leygate.refusals import Refusal
from leygate.registry import installed
from leygate.wire import Model

FORMAT = "leygate-ship"
VERSION = 1


class ShipFile(Model):
    """Each part is as a request has it."""

    format: str = FORMAT
    version: int = VERSION
    ruleset: str
    maps: list[Annotated[str, Field(pattern=r"^[^\x00]+$")]] = Field(default_factory=list)
    """The map's files, from this file's folder."""
    minute: int = Field(default=0, ge=0)
    """The ship's date, from the start of the campaign."""
    location: dict[str, Any] | None = None
    ship: dict[str, Any] = Field(default_factory=dict)
    navigator: dict[str, Any] | None = None
    house_rules: dict[str, Any] | None = None
    discovered: list[str] = Field(default_factory=list)
    plan: dict[str, Any] = Field(default_factory=dict)
    """The planning fields of the trip that is still to be flown. Its deadlines count from `minute`."""

    def standing(self) -> dict[str, Any]:
        """The fields of a request that hold whatever the trip."""
        return {
            "origin": self.location,
            **self.model_dump(include={"ship", "navigator", "house_rules", "discovered"}),
        }


def read(path: Path) -> ShipFile:
    try:
        data = from_json(read_bytes(path).removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise invalid_file(path, f"It is not a ship file, or is damaged. It is not JSON: {error}.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise invalid_file(
            path, f'It is not a ship file: its `format` is not "{FORMAT}". Keep the ship under another name.'
        )
    if data.get("version") != VERSION:
        raise invalid_file(path, f"Its `version` is not the number {VERSION}. If a later Leygate wrote it, upgrade.")
    try:
        kept = parse(ShipFile, data)
        given = {field: value for field, value in kept.standing().items() if value}
        parse(installed().offer("resolveCrossing", kept.ruleset).request, kept.plan | given)
    except Refusal as refusal:
        fault = refusal.faults[0]
        raise invalid_file(path, f"{fault.detail} (At {_in_the_file(fault.pointer, data)}.)") from None
    return kept


def _in_the_file(pointer: str, data: dict[str, Any]) -> str:
    """From a pointer into a request."""
    field, *rest = pointer.removeprefix("/").split("/")
    if field in data or field == "ruleset":
        return pointer
    return "/".join(["/location", *rest]) if field == "origin" else f"/plan{pointer}"


def write(path: Path, kept: ShipFile) -> None:
    """The file is whole at every moment: the old one, or the new."""
    text = json.dumps(kept.model_dump(exclude_none=True), indent=2, ensure_ascii=False) + "\n"
    target = real_path(path)
    draft = target.with_name(f".leygate-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise cannot_write(path, error.strerror) from None


def cannot_write(path: Path, cause: str | None) -> Refusal:
    return invalid_file(path, f"It cannot be written, so nothing has changed: {cause}.")
