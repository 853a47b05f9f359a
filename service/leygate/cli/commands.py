"""The commands that answer one request, with no server."""

import argparse
import sys
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_snake

from leygate import api
from leygate.cli import ship_lock
from leygate.cli.flags import FLAGS, add_flags
from leygate.cli.itinerary import plan_given_up, readable
from leygate.cli.orders import Order
from leygate.cli.paying import require_the_means
from leygate.cli.terminal import print_json, say
from leygate.engine.wire.crossings import Crossing
from leygate.parsing import has_field
from leygate.registry import Registry

# Fields of a trip that one of its operations has no use for.
_NOT_OFFERED = {
    "planRoute": ("routeIndex",),
    "findReach": (
        *("destination", "via", "calls", "callOrder", "reserveFuel"),
        *("maxRoutes", "compare", "routeIndex", "carryOn", "seed"),
    ),
}
_JOURNEYS = ("planRoute", "resolveCrossing")
_SHORT_NAMES = {
    "planRoute": "plan",
    "resolveCrossing": "resolve",
    "quoteGateJump": "quote",
    "importMap": "import",
    "drawMap": "draw",
    "findReach": "reach",
}


def add_to(subparsers: Any, registry: Registry) -> None:
    for name, offers in registry.operations.items():
        description = next(iter(offers.values())).description
        command = _SHORT_NAMES.get(name) or to_snake(name).replace("_", "-")
        parser = subparsers.add_parser(command, help=description, description=description)
        parser.add_argument("--ruleset", choices=list(offers), required=name == "importMap")
        if name == "importMap":
            parser.add_argument("files", nargs="+", metavar="FILE", help="where two disagree, the later wins")
            parser.set_defaults(run=_import)
            continue
        parser.add_argument(
            "request", nargs="?", metavar="FILE", help="a request as REST takes it; - for standard input"
        )
        requests = [offer.request for offer in offers.values()]
        if any(has_field(request, "map") for request in requests):
            add_map_flag(parser)
        if name in (*_JOURNEYS, "findReach", "drawMap", "quoteGateJump"):
            use = "made if need be, and rewritten after the roll" if name == "resolveCrossing" else "only read"
            parser.add_argument("--ship", dest="ship_file", type=Path, metavar="FILE", help=f"a kept ship; {use}")
        add_flags(parser, [flag for flag in FLAGS if flag.paths not in _NOT_OFFERED.get(name, ())], requests)
        if name in _JOURNEYS:
            parser.add_argument("--one-attempt", action="store_true", help="make no new attempt after a mishap")
        if name == "resolveCrossing":
            add_anyway_flag(parser)
        add_json_flag(parser)
        parser.set_defaults(run=_answer, operation=name)


def add_map_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--map", action="append", metavar="FILE", help="any file that import reads; may repeat")


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as REST gives it")


def add_anyway_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--anyway", action="store_true", help="let a kept ship begin what it cannot pay for")


def carry_out(order: Order, options: argparse.Namespace) -> None:
    """Answer, save any kept ship, and only then print, so that a roll which was shown is never lost."""
    with order.naming_a_lost_place():
        result = api.call(order.operation, order.body)
    if order.kept and isinstance(result, Crossing):
        if not options.anyway:
            require_the_means(order, result)
        if not result.pending:
            given_up = plan_given_up(order) if order.has_own_goal else []
            order.kept.record(order.body, result)
            for line in given_up:
                say(line, sys.stderr)
    if options.json:
        print_json(result.model_dump())
    else:
        for line in readable(result, order):
            say(line)


def _answer(registry: Registry, options: argparse.Namespace) -> None:
    with ship_lock.changing(options.ship_file if options.operation == "resolveCrossing" else None):
        order = Order(registry, options)
        if options.operation in _JOURNEYS:
            order.take_up_the_plan()
            if _is_for_the_whole_journey(options) and order.body.get("legs") is None:
                order.body.setdefault("carryOn", True)
        if options.operation == "quoteGateJump" and order.body.get("gate"):
            # A gate that is given by its terms is in no place.
            order.leave_out_the_kept_place()
        carry_out(order, options)


def _is_for_the_whole_journey(options: argparse.Namespace) -> bool:
    """People get the whole journey by default. Programs, and replays of a stored roll, get just what REST gives."""
    is_a_replay = options.request and options.operation != "planRoute"
    return not (options.json or options.one_attempt or is_a_replay)


def _import(registry: Registry, options: argparse.Namespace) -> None:
    result = api.import_files(*options.files, ruleset=options.ruleset)
    print_json(result.map.model_dump(exclude_defaults=True))
    for remark in result.report:
        say(f"{remark.file}{f', row {remark.row}' if remark.row else ''}: {remark.code}: {remark.text}", sys.stderr)
    say(result.summary, sys.stderr)
