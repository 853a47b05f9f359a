"""Flags that stand for the common fields of a request."""

import argparse
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from leygate.engine.wire.trips import Objective
from leygate.maps.paths import read_path
from leygate.parsing import has_field, inner_model
from leygate.phrases import DAY, listing
from leygate.refusals import invalid_request
from leygate.wire import MAX_INT, MAX_NAME, Model

Body = dict[str, Any]

_HINTS = {"map": "--map", "routeIndex": "--route-index, or --route, which counts from 1"}


class Flag(NamedTuple):
    name: str
    paths: str
    """The fields that it may stand for, between spaces. It sets the first that the ruleset's request has."""
    help: str
    how: Mapping[str, Any]

    def path_in(self, request: type[Model]) -> str | None:
        return next((path for path in self.paths.split() if has_field(request, path)), None)


def days(text: str) -> int:
    """In minutes."""
    minutes = float(text) * DAY
    if not 0 <= minutes <= MAX_INT:
        raise argparse.ArgumentTypeError(f"give a number of days from 0 to {MAX_INT // DAY:,}")
    return round(minutes)


def route_number(text: str) -> int:
    """As an index."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("routes are numbered from 1")
    return int(text) - 1


class _OfLastCall(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, options: Any, value: Any, name: str | None = None) -> None:
        calls = getattr(options, "calls", None)
        if not calls or self.const in calls[-1]:
            parser.error(f"{name} goes once after the --call that it is for")
        calls[-1][self.const] = value


NUMBER: dict[str, Any] = {"type": int, "metavar": "N"}
DAYS: dict[str, Any] = {"type": days, "metavar": "N"}
_PLACE = {"metavar": "PLACE"}
_SYSTEMS = {"action": "append", "metavar": "SYSTEM"}
_NAMES = {"action": "append", "metavar": "NAME"}
_SWITCH = {"action": "store_const", "const": True}

ORIGIN = Flag("--from", "origin", "a name or a hex, or SYSTEM/REGION/SITE; may end with /surface or /port", _PLACE)
PLAN = (
    Flag("--to", "destination", "likewise", _PLACE),
    Flag("--via", "via", "stop here; may repeat", _SYSTEMS),
    Flag(
        "--call",
        "calls",
        "fly to this place, stay, and go on; may repeat",
        {**_PLACE, "action": "append", "type": lambda text: {"place": text}},
    ),
    Flag("--stay-days", "calls", "of the last --call", {**DAYS, "action": _OfLastCall, "const": "stayMinutes"}),
    Flag(
        "--by-days",
        "calls",
        "the last --call's deadline, from now",
        {**DAYS, "action": _OfLastCall, "const": "deadlineMinutes"},
    ),
    Flag("--best-order", "callOrder", "make the calls in the best order", {"action": "store_const", "const": "best"}),
    Flag("--avoid", "avoid", "keep away from here; may repeat", _SYSTEMS),
    Flag("--avoid-tag", "avoidTags", "keep away from systems with this tag; may repeat", _NAMES),
    Flag("--objective", "objective", listing(get_args(Objective.__value__), "or"), {"metavar": "NAME"}),
    Flag("--deadline-days", "deadlineMinutes", "give the odds of arriving by then", DAYS),
    Flag("--reserve", "reserveFuel", "the fuel to have left; by default, enough to get to more", NUMBER),
    Flag("--allow-uncharted", "allowUncharted", "rank routes with no rutter like any other", _SWITCH),
    Flag("--allow-unrefined", "allowUnrefined", "rank jumps on unrefined fuel like any other", _SWITCH),
    Flag("--allow-empty-hexes", "allowEmptyHexes", "let the ship stop between stars, to cross a rift", _SWITCH),
    Flag("--trim", "trim", "trim the course", _SWITCH),
)
CREW = (
    Flag("--skill", "navigator.skill", "the navigator's skill", NUMBER),
    Flag("--attribute", "navigator.attribute", "the navigator's attribute modifier", NUMBER),
    Flag("--starfarer", "navigator.starfarer", "the navigator's level of that focus", NUMBER),
    Flag("--credits", "ship.credits", "the ship's purse", NUMBER),
    Flag("--drive", "ship.driveRating ship.jumpRating driveRating jumpRating", "the drive or jump rating", NUMBER),
    Flag("--fuel", "ship.fuel", "what is in the tank; by default it is full", NUMBER),
    Flag("--tank", "ship.fuelCapacity", "what the tank holds", NUMBER),
    Flag("--scoops", "ship.fuelScoops", "the ship has fuel scoops", _SWITCH),
    Flag("--no-scoops", "ship.fuelScoops", "it has none", {"action": "store_const", "const": False}),
    Flag("--tons", "ship.tons", "the hull's size", NUMBER),
    Flag("--thrust", "ship.thrust ship.thrusterRating", "the thrusters' rating", NUMBER),
    Flag("--processor", "ship.processorTons", "the tons of its fuel processor; 0 for none", NUMBER),
    Flag(
        "--system",
        "ship.systems",
        "a system or fitting of the ship; may repeat",
        {**_NAMES, "type": lambda name: {"name": name}},
    ),
    Flag("--discovered", "discovered", "a hidden thing that the crew knows of; may repeat", _NAMES),
)
SEED = Flag("--seed", "seed", "fixes the dice", {"metavar": "TEXT"})
INCLUDE_HIDDEN = Flag("--include-hidden", "includeHidden", "use what the map marks hidden", _SWITCH)
ANSWER = (
    Flag("--routes", "maxRoutes", "how many routes to show", NUMBER),
    Flag("--compare", "compare", "show the route that wins each objective", _SWITCH),
    Flag("--route", "routeIndex", "which route to roll, as plan numbers them", {**NUMBER, "type": route_number}),
    Flag("--route-index", "routeIndex", "likewise, from 0", NUMBER),
    Flag("--carry-on", "carryOn", "try again after each mishap", _SWITCH),
    Flag("--within-days", "withinMinutes", "list only what is typically so near", DAYS),
    Flag("--within-credits", "withinCredits", "list only what costs no more", NUMBER),
    Flag("--time", "gate.time", "a gate's standard time", NUMBER),
    Flag("--unit", "gate.unit", "weeks, months or years", {"metavar": "UNIT"}),
    Flag("--route", "route", "pick out this system; may repeat", _SYSTEMS),
    SEED,
    INCLUDE_HIDDEN,
)
FLAGS = (ORIGIN, *PLAN, *CREW, *ANSWER)


def add_flags(parser: argparse.ArgumentParser, flags: Sequence[Flag], requests: Sequence[type[Model]]) -> None:
    """Offer those of the flags that one of the requests has a field for."""
    crew = parser.add_argument_group("the ship and its crew")
    for flag in flags:
        if any(map(flag.path_in, requests)):
            group = crew if flag in CREW else parser
            group.add_argument(flag.name, dest=flag.paths, help=flag.help, **flag.how)
    parser.add_argument("--set", action="append", metavar="FIELD=VALUE", help="any other field, as in ship.navCrew=2")


def apply_flags(body: Body, options: argparse.Namespace, request: type[Model]) -> None:
    for flag in FLAGS:
        value = getattr(options, flag.paths, None)
        if value is None:
            continue
        path = flag.path_in(request)
        if path is None:
            raise invalid_request("", f"The ruleset {body['ruleset']} has no use for {flag.name}. Leave it out.")
        if path in ("origin", "destination"):
            value = place(value, body, request)
        elif path == "calls":
            value = [{**call, "place": place(call["place"], body, request)} for call in value]
        _put(body, path, value)
    apply_settings(body, options.set or ())


def apply_settings(body: Body, settings: Sequence[str]) -> None:
    for setting in settings:
        path, equals, text = setting.partition("=")
        if not equals:
            raise invalid_request("", f'Write FIELD=VALUE, not "{setting}".')
        _put(body, path, _value(path, text))


def place(text: str, body: Body, request: type[Model]) -> Body:
    """Only a map can tell a path from a name with a slash, so the text goes to it whole if `system` can hold it."""
    if body.get("map") is not None and 0 < len(text) <= MAX_NAME:
        return {"system": text}
    fields = read_path(text, inner_model(request, "origin").model_fields, lambda name: False, "")
    return {to_camel(field): value for field, value in fields.items()}


def flag_hint(pointer: str, detail: str) -> str:
    path = pointer[1:].replace("/", ".")
    if path.endswith(".system") and "fits more than one place" in detail:
        return " (On the command line: SYSTEM/REGION/SITE.)"
    if path in _HINTS and f"`{path}`" in detail:
        return f" (On the command line: {_HINTS[path]}.)"
    named = [flag for flag in FLAGS if path in flag.paths.split()]
    # Where a trip's own field is not named, the fault is in its value, and the flag is known already.
    if named and "." not in path and f"`{path}`" not in detail:
        return ""
    named = named or [flag for flag in FLAGS if flag.paths.startswith(f"{path}.")]
    return f" (On the command line: {named[0].name}.)" if named else ""


def _value(path: str, text: str) -> object:
    try:
        return from_json(os.fsencode(text), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise invalid_request("", f"The value of --set {path} is nested too deeply.") from None
        return text


def _put(body: Body, path: str, value: object) -> None:
    *outer, last = path.split(".")
    for key in outer:
        if body.get(key) is None:
            body[key] = {}
        body = body[key]
        if not isinstance(body, dict):
            raise invalid_request("", f"`{key}` is not an object, so {path} cannot be set.")
    body[last] = value
