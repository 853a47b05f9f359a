"""The file in which `--ship` keeps a ship between commands."""

import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from leygate.files import read_bytes
from leygate.parsing import parse, read_object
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
    content = read_bytes(path)
    try:
        data = read_object(content)
    except Refusal as refusal:
        raise _invalid(path, f"It is not a ship file, or is damaged. {refusal.detail}") from None
    if data.get("format") != FORMAT:
        raise _invalid(path, f'It is not a ship file: its `format` is not "{FORMAT}". Give --ship another name.')
    if data.get("version") != VERSION:
        raise _invalid(
            path, f"This Leygate reads only `version` {VERSION} of a ship file. A later one needs an upgrade."
        )
    try:
        kept = parse(ShipFile, data)
        given = {field: value for field, value in kept.standing().items() if value}
        parse(installed().offer("resolveCrossing", kept.ruleset).request, kept.plan | given)
    except Refusal as refusal:
        raise _invalid(path, refusal.faults[0].detail) from None
    return kept


def write(path: Path, kept: ShipFile) -> None:
    """The file is whole at every moment: the old one, or the new."""
    text = json.dumps(kept.model_dump(exclude_none=True), indent=2, ensure_ascii=False) + "\n"
    target = path.resolve()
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
        if draft.exists():
            draft.unlink()
        raise _invalid(path, f"It cannot be written, so nothing has changed: {error.strerror}.") from None


def _invalid(path: Path, detail: str) -> Refusal:
    return Refusal("invalidFile", "", f"{path}: {detail}")
