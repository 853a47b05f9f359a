"""The commands that answer one request, with no server."""

import argparse
import sys
from typing import Any

from pydantic.alias_generators import to_snake

from leygate import api
from leygate.cli.flags import FLAGS, apply_flags
from leygate.cli.itinerary import readable
from leygate.cli.terminal import print_json, say
from leygate.files import read_bytes
from leygate.maps.chart import Chart
from leygate.maps.discoveries import with_discoveries
from leygate.parsing import has_field, parse, read_object
from leygate.phrases import count, listing
from leygate.refusals import Refusal, invalid_request
from leygate.registry import Registry, installed
from leygate.wire import Result

# Fields of a trip that one of its operations has no use for.
_NOT_OFFERED = {
    "planRoute": ("routeIndex",),
    "findReach": ("destination", "via", "maxRoutes", "routeIndex", "carryOn", "seed"),
}
_JOURNEYS = ("planRoute", "resolveCrossing")
_SHORT_NAMES = {
    "planRoute": "plan",
    "resolveCrossing": "resolve",
    "quoteGateJump": "quote",
    "drawMap": "draw",
    "findReach": "reach",
}


def add_to(subparsers: Any, registry: Registry) -> None:
    for name, offers in registry.operations.items():
        description = next(iter(offers.values())).description
        command = "import" if name == "importMap" else _SHORT_NAMES.get(name) or to_snake(name).replace("_", "-")
        parser = subparsers.add_parser(command, help=description, description=description)
        parser.add_argument("--ruleset", choices=list(offers), required=name == "importMap")
        if name == "importMap":
            parser.add_argument("files", nargs="+", metavar="FILE", help="where two disagree, the later wins")
            parser.set_defaults(run=_import)
            continue
        parser.add_argument(
            "request", nargs="?", metavar="FILE", help="a request as REST takes it; - for standard input"
        )
        models = [offer.request for offer in offers.values()]
        if any(has_field(model, "map") for model in models):
            parser.add_argument("--map", action="append", metavar="FILE", help="any file that import reads; may repeat")
        for flag in FLAGS:
            if any(has_field(model, flag.path) for model in models) and flag.path not in _NOT_OFFERED.get(name, ()):
                parser.add_argument(flag.name, dest=flag.path, help=flag.help, **flag.how)
        if name in _JOURNEYS:
            parser.add_argument("--one-attempt", action="store_true", help="make no new attempt after a mishap")
        parser.add_argument("--set", action="append", metavar="FIELD=VALUE", help="any other field, as in ship.fuel=4")
        parser.add_argument("--json", action="store_true", help="print the result as REST gives it")
        parser.set_defaults(run=_answer, operation=name)


def _answer(registry: Registry, options: argparse.Namespace) -> None:
    body = read_object(read_bytes(options.request)) if options.request else {}
    offers, files = registry.operations[options.operation], getattr(options, "map", None)
    ruleset = options.ruleset or body.get("ruleset") or (next(iter(offers)) if len(offers) == 1 else None)
    if not ruleset:
        raise invalid_request("", f"Give a request file, or --ruleset {listing(list(offers), 'or')}.")
    body["ruleset"] = ruleset
    if files:
        body["map"] = _map(ruleset, files)
    apply_flags(body, options)
    result = _journey(options, body) or api.call(options.operation, body)
    if options.json:
        print_json(result.model_dump())
    else:
        for line in readable(result, _chart(options.operation, body)):
            say(line)


def _journey(options: argparse.Namespace, body: dict[str, Any]) -> Result[Any] | None:
    """People get the whole journey by default. Programs, and replays of a stored roll, get just what REST gives."""
    if options.operation not in _JOURNEYS or options.json or options.one_attempt:
        return None
    if body.get("legs") is not None or "carryOn" in body or (options.request and options.operation != "planRoute"):
        return None
    try:
        return api.call(options.operation, {**body, "carryOn": True})
    except Refusal as refusal:
        if refusal.code != "limitExceeded":
            raise
    say("The whole journey is too much work to count, so this is one attempt.", sys.stderr)
    return None


def _chart(operation: str, body: dict[str, Any]) -> Chart[Any]:
    """For the names of what a result gives by id."""
    if body.get("map") is None:
        return Chart(None)
    request = parse(
        installed().offer(operation, body["ruleset"]).request, {key: body[key] for key in body.keys() - {"ruleset"}}
    )
    return Chart.of(with_discoveries(request))


def _import(registry: Registry, options: argparse.Namespace) -> None:
    result = api.import_files(*options.files, ruleset=options.ruleset)
    print_json(result.map.model_dump(exclude_defaults=True))
    for remark in result.report:
        say(f"{remark.file}{f', row {remark.row}' if remark.row else ''}: {remark.code}: {remark.text}", sys.stderr)
    say(result.summary, sys.stderr)


def _map(ruleset: str, paths: list[str]) -> object:
    if not installed().offer("planRoute", ruleset).ruleset.map_format:
        return api.load_map(*paths, ruleset=ruleset)
    result = api.import_files(*paths, ruleset=ruleset)
    if result.report:
        say(f"Reading the map gave {count(len(result.report), 'remark')}: see leygate import.", sys.stderr)
    # As a dict, so that `--set` can reach into it.
    return result.map.model_dump(exclude_defaults=True)
