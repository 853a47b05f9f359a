"""From a command's files and flags to its request. Flags win over a request file, and that over the ship file."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from leygate import api
from leygate.cli import ship_file
from leygate.cli.flags import Body, apply_flags
from leygate.cli.kept_ship import KeptShip, has_goal, plan_of
from leygate.cli.terminal import say
from leygate.files import exists, read_bytes
from leygate.maps.chart import Chart
from leygate.maps.discoveries import with_discoveries
from leygate.maps.models import Place
from leygate.parsing import has_field, inner_model, parse, read_object
from leygate.phrases import count, listing
from leygate.refusals import Refusal, invalid_request
from leygate.registry import Registry


class Order:
    """One command's request, and the ship file behind it, if there is one."""

    def __init__(self, registry: Registry, options: argparse.Namespace) -> None:
        path = getattr(options, "request", None)
        given = read_object(read_bytes(path)) if path else {}
        self.operation: str = options.operation
        self.kept: KeptShip | None = None
        self.start_minute = 0
        """The date before the command. A voyage moves on that of the kept ship."""
        ruleset = options.ruleset or given.get("ruleset")
        if getattr(options, "ship_file", None):
            self.kept = self._open(registry, options, ruleset)
            self.start_minute = self.kept.file.minute
            ruleset = self.kept.file.ruleset
        self.offer = registry.offer(self.operation, ruleset or self._only_ruleset(registry))
        from_files = self._read_map(getattr(options, "map", None), given)
        self.body: Body = self.kept.standing(self.offer.request) if self.kept else {}
        for field, value in given.items():
            both = isinstance(value, dict) and field in ("ship", "navigator", "houseRules") and field in self.body
            self.body[field] = self.body[field] | value if both else value
        self.body["ruleset"] = self.offer.ruleset.name
        if from_files is not None:
            self.body["map"] = from_files
        if self.kept:
            self.kept.add_to_lists(options)
        apply_flags(self.body, options, self.offer.request)
        self.has_own_goal = has_goal(self.body)
        self._starts_at_the_kept_place = not (given.keys() & {"origin", "legs"} or getattr(options, "origin", None))

    def take_up_the_plan(self) -> None:
        """Go on with what is left of the kept plan, unless the command has a goal or legs of its own."""
        if self.kept is None or self.has_own_goal:
            return
        if self.body.get("legs") is not None:
            self.start_legs_at_the_origin()
        elif self.kept.file.plan:
            self.body = plan_of(self.kept.file.plan) | self.body
        else:
            raise invalid_request("", f"{self.kept.path} has no plan left to fly. Give --to or --call.")

    def leave_out_the_kept_place(self) -> None:
        if self._starts_at_the_kept_place:
            self.body.pop("origin", None)

    def start_legs_at_the_origin(self) -> None:
        legs = self.body["legs"]
        if legs and isinstance(legs, list) and isinstance(legs[0], dict):
            origin = self.body.pop("origin", None)
            legs[0]["origin"] = legs[0].get("origin") or origin

    @contextmanager
    def naming_a_lost_place(self) -> Iterator[None]:
        """A refusal of the kept place says so, since nobody typed it."""
        try:
            yield
        except Refusal as refusal:
            pointer = refusal.faults[0].pointer
            is_the_start = pointer.startswith(("/origin", "/legs/0/origin", "/shipAt"))
            if not (self.kept and self._starts_at_the_kept_place and is_the_start and refusal.code == "unknownPlace"):
                raise
            detail = (
                f"{self.kept.path} has the ship at a place that the map does not show. "
                "With leygate ship, give --discovered if it is hidden, or move the ship with --from."
            )
            raise Refusal("unknownPlace", "", detail) from None

    @cached_property
    def request(self) -> Any:
        """As a model. Ask for it only once the body is complete."""
        fields = {field: value for field, value in self.body.items() if field != "ruleset"}
        return with_discoveries(parse(self.offer.request, fields))

    @cached_property
    def chart(self) -> Chart[Any]:
        """For the names of what a result gives by id."""
        return Chart(None) if self.body.get("map") is None else Chart.of(self.request)

    def locate(self, place: Body | Place, pointer: str = "") -> Place:
        """A place of a trip, in ids."""
        located: Place = self.travel.locate(parse(inner_model(self.offer.request, "origin"), place), pointer)
        return located

    @cached_property
    def travel(self) -> Any:
        return self.offer.ruleset.travel(self.request, self.chart)

    def _open(self, registry: Registry, options: argparse.Namespace, ruleset: object) -> KeptShip:
        path = options.ship_file
        if self.operation == "resolveCrossing" and not exists(path):
            if not ruleset:
                raise invalid_request(
                    "", f"There is no {path}. Start a ship there with leygate ship or resolve, and --ruleset."
                )
            return KeptShip(path, ship_file.ShipFile(ruleset=registry.offer(self.operation, ruleset).ruleset.name))
        file = ship_file.read(path)
        if ruleset and ruleset != file.ruleset:
            raise invalid_request("", f"{path} holds a ship for {file.ruleset}. Other rules need a file of their own.")
        if file.ruleset not in registry.operations[self.operation]:
            raise invalid_request("", f"{path} holds a ship for {file.ruleset}, which has no {self.operation}.")
        return KeptShip(path, file)

    def _only_ruleset(self, registry: Registry) -> str:
        names = list(registry.operations[self.operation])
        if len(names) > 1:
            raise invalid_request("", f"Give a request file, or --ruleset {listing(names, 'or')}.")
        return names[0]

    def _read_map(self, named: list[str] | None, given: Body) -> Any:
        """From the files that the command names, or else the kept ship's, unless the `given` request has a map."""
        paths, ruleset = named, self.offer.ruleset
        if self.kept and named:
            self.kept.use_maps(named)
        elif self.kept and has_field(self.offer.request, "map") and given.get("map") is None:
            paths = self.kept.map_paths
        if not paths:
            return None
        if not ruleset.map_format:
            return api.load_map(*paths, ruleset=ruleset.name)
        result = api.import_files(*paths, ruleset=ruleset.name)
        if result.report and named:
            say(f"Reading the map gave {count(len(result.report), 'remark')}: see leygate import.", sys.stderr)
        if self.kept:
            self.kept.follow_namesakes(result.map.systems)
        # As a dict, so that `--set` can reach into it.
        return result.map.model_dump(exclude_defaults=True)
