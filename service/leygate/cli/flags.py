"""Flags that stand for the common fields of a request."""

import argparse
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import from_json

from leygate.refusals import invalid_request


class Flag(NamedTuple):
    name: str
    path: str
    help: str
    how: Mapping[str, Any]


def _place(text: str) -> dict[str, Any]:
    names = [name.strip() for name in text.split("/")]
    surface = {"surface": True} if len(names) > 1 and names[-1].lower() == "surface" else {}
    names = names[:-1] if surface else names
    if len(names) > 3:
        raise argparse.ArgumentTypeError("write SYSTEM/REGION/SITE, with /surface at the end for the ground")
    return {level: name for level, name in zip(("system", "region", "site"), names, strict=False) if name} | surface


def _days(text: str) -> int:
    return int(text) * 24 * 60


_NUMBER = {"type": int, "metavar": "N"}
_SYSTEMS = {"action": "append", "metavar": "SYSTEM"}
_SHIP_SYSTEMS = {"action": "append", "type": lambda name: {"name": name}, "metavar": "NAME"}
_SWITCH = {"action": "store_const", "const": True}
FLAGS = (
    Flag("--from", "origin", "SYSTEM, SYSTEM/REGION, /REGION and so on", {"type": _place, "metavar": "PLACE"}),
    Flag(
        "--to",
        "destination",
        "likewise; end with /surface for the ground, where the rules have one",
        {"type": _place, "metavar": "PLACE"},
    ),
    Flag("--via", "via", "stop here; may repeat", _SYSTEMS),
    Flag("--avoid", "avoid", "keep away from here; may repeat", _SYSTEMS),
    Flag("--objective", "objective", "best, fastest, cheapest, safest or onTime", {"metavar": "NAME"}),
    Flag("--routes", "maxRoutes", "how many routes to show", _NUMBER),
    Flag("--deadline-days", "deadlineMinutes", "give the odds of arriving by then", {"type": _days, "metavar": "N"}),
    Flag("--route-index", "routeIndex", "which route to roll, from 0", _NUMBER),
    Flag("--allow-uncharted", "allowUncharted", "rank routes with no rutter like any other", _SWITCH),
    Flag("--carry-on", "carryOn", "try again after each mishap", _SWITCH),
    Flag("--within-days", "withinMinutes", "list only what is typically so near", {"type": _days, "metavar": "N"}),
    Flag("--within-credits", "withinCredits", "list only what costs no more", _NUMBER),
    Flag("--skill", "navigator.skill", "the navigator's skill", _NUMBER),
    Flag("--attribute", "navigator.attribute", "the navigator's attribute modifier", _NUMBER),
    Flag("--trim", "trim", "trim the course", _SWITCH),
    Flag("--credits", "ship.credits", "the ship's purse", _NUMBER),
    Flag("--drive", "ship.driveRating", "the ship's drive rating", _NUMBER),
    Flag("--drive", "driveRating", "join the stars that are in range at this rating", _NUMBER),
    Flag("--scoops", "ship.fuelScoops", "the ship has fuel scoops", _SWITCH),
    Flag("--system", "ship.systems", "one of the ship's systems, its drive too; may repeat", _SHIP_SYSTEMS),
    Flag("--time", "gate.time", "a gate's standard time", _NUMBER),
    Flag("--unit", "gate.unit", "weeks, months or years", {"metavar": "UNIT"}),
    Flag("--route", "route", "pick out this system; may repeat", _SYSTEMS),
    Flag("--seed", "seed", "fixes the dice", {"metavar": "TEXT"}),
    Flag(
        "--discovered",
        "discovered",
        "a hidden thing that the crew knows of; may repeat",
        {"action": "append", "metavar": "NAME"},
    ),
    Flag("--include-hidden", "includeHidden", "use what the map marks hidden", _SWITCH),
)


def flag_hint(pointer: str, detail: str) -> str:
    path = pointer[1:].replace("/", ".")
    if path in ("origin.system", "destination.system") and "region" in detail:
        return " (On the command line, a region is written /REGION.)"
    flags = [flag.name for flag in FLAGS if path in (flag.path, flag.path.partition(".")[0])]
    # Where a trip's own field is not named, the fault is in its value, and the flag is known already.
    if any(flag.path == path for flag in FLAGS) and "." not in path and f"`{path}`" not in detail:
        return ""
    return f" (On the command line: {flags[0]}.)" if flags else ""


def apply_flags(body: dict[str, Any], options: argparse.Namespace) -> None:
    for flag in FLAGS:
        if (value := getattr(options, flag.path, None)) is not None:
            _put(body, flag.path, value)
    for setting in options.set or ():
        path, equals, text = setting.partition("=")
        if not equals:
            raise invalid_request("", f'--set takes FIELD=VALUE, not "{setting}".')
        _put(body, path, _value(path, text))


def _value(path: str, text: str) -> object:
    try:
        return from_json(os.fsencode(text), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise invalid_request("", f"The value of --set {path} is nested too deeply.") from None
        return text


def _put(body: dict[str, Any], path: str, value: object) -> None:
    *outer, last = path.split(".")
    for key in outer:
        if body.get(key) is None:
            body[key] = {}
        body = body[key]
        if not isinstance(body, dict):
            raise invalid_request("", f"`{key}` is not an object, so {path} cannot be set.")
    body[last] = value
