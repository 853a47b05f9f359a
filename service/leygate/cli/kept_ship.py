"""What a kept ship brings to a request, and what a voyage leaves of it."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from leygate.cli import ship_file
from leygate.cli.flags import Body
from leygate.cli.ship_file import ShipFile
from leygate.engine.wire.crossings import Crossing
from leygate.files import real_path
from leygate.maps.models import System
from leygate.names import fold, slug
from leygate.parsing import has_field
from leygate.wire import MAX_INT, Model

# All other fields of a trip are its plan, a ruleset's own options included.
_STANDING = {"ruleset", "map", "origin", "ship", "navigator", "houseRules", "discovered"}
_FOR_ONE_COMMAND = {"legs", "includeHidden", "carryOn", "maxRoutes", "compare", "routeIndex"}
_DICE = {"seed", "askFor", "rolls", "rerolls"}
_NAME_NO_SYSTEM = {"region", "site", "line", "source", "objective", "callOrder", "avoidTags"}


class KeptShip:
    def __init__(self, path: Path, file: ShipFile) -> None:
        self.path, self.file = path, file
        self._folder = real_path(path).parent

    @property
    def map_paths(self) -> list[str]:
        return [str(self._folder / name) for name in self.file.maps]

    def use_maps(self, paths: Sequence[str]) -> None:
        """Standard input cannot be read again, so such a map is not kept."""
        if "-" not in paths:
            self.file.maps = [self._from_here(real_path(path)) for path in paths]

    def follow_namesakes(self, systems: Sequence[System[Any]]) -> None:
        """Release 0.3.0 imported the first of some namesakes under its bare name, and a file may still hold that id."""
        ids = {system.id for system in systems}
        renamed: dict[str, str] = {}
        for system in sorted(systems, key=lambda system: system.hidden):
            bare = slug(system.title)
            if bare not in ids and system.id.startswith(f"{bare}-"):
                renamed.setdefault(bare, system.id)
        file = self.file
        file.location, file.plan, file.discovered = _renamed([file.location, file.plan, file.discovered], renamed)
        if "rutters" in file.ship:
            file.ship["rutters"] = _renamed(file.ship["rutters"], renamed)

    def standing(self, request: type[Model]) -> Body:
        """The ship, its crew and its place, as far as this request takes them."""
        fields = self.file.standing() | {"shipAt": self.file.location}
        return {field: value for field, value in fields.items() if value and has_field(request, field)}

    def add_to_lists(self, options: argparse.Namespace) -> None:
        """`--system` and `--discovered` add to what is kept. To replace it would mend all damage, and lose secrets."""
        given = vars(options)
        if given.get("ship.systems"):
            kept = self.file.ship.get("systems") or []
            names = {fold(system["name"]) for system in kept}
            given["ship.systems"] = kept + [each for each in given["ship.systems"] if fold(each["name"]) not in names]
        if given.get("discovered"):
            given["discovered"] = list(dict.fromkeys(self.file.discovered + given["discovered"]))

    def record(self, body: Body, voyage: Crossing[Any, Any, Any, Any]) -> None:
        """Move on to the end of a settled voyage, and save."""
        if not has_goal(body):
            plan = _run_down(self.file.plan, voyage.minutes)
        elif voyage.next:
            plan = plan_of(body | voyage.next.model_dump())
        elif voyage.status == "halted":
            plan = _run_down(plan_of(body), voyage.minutes)
        else:
            plan = {}
        assert voyage.ship
        self.file.minute += voyage.minutes
        self.save(body, voyage.ship, voyage.location, plan)

    def save(self, body: Body, ship: Model, location: Model | None, plan: Body) -> None:
        file = self.file
        file.ship = ship.model_dump(exclude_none=True)
        file.location = location.model_dump(exclude_defaults=True) if location else None
        file.navigator, file.house_rules = body.get("navigator"), body.get("houseRules")
        file.discovered = body.get("discovered") or []
        file.plan = plan if has_goal(plan) else {}
        ship_file.write(self.path, file)

    def _from_here(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._folder) if path.drive == self._folder.drive else path).as_posix()


def has_goal(body: Body) -> bool:
    return bool(body.get("destination") or body.get("calls"))


def plan_of(body: Body) -> Body:
    plan = {}
    for field, value in body.items():
        is_unset = value is None or value is False or value == []
        if not is_unset and field not in _STANDING | _FOR_ONE_COMMAND | _DICE:
            plan[field] = value
    return plan


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {field: item if field in _NAME_NO_SYSTEM else _renamed(item, names) for field, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def _run_down(plan: Body, minutes: int) -> Body:
    """A plan, or one of its calls, so many minutes later."""
    later = dict(plan)
    if plan.get("deadlineMinutes") is not None:
        later["deadlineMinutes"] = max(-MAX_INT, plan["deadlineMinutes"] - minutes)
    if plan.get("calls"):
        later["calls"] = [_run_down(call, minutes) for call in plan["calls"]]
    return later
