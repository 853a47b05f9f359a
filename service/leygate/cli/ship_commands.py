"""The commands for a kept ship between voyages: one written leg, or a change by the GM's word."""

import argparse
from pathlib import Path
from typing import Any

from leygate import api
from leygate.cli import flags, ship_lock
from leygate.cli.commands import add_anyway_flag, add_json_flag, add_map_flag, carry_out
from leygate.cli.itinerary import plan_given_up, ship_sheet
from leygate.cli.kept_ship import plan_of
from leygate.cli.orders import Order
from leygate.cli.terminal import say
from leygate.files import exists
from leygate.refusals import invalid_request
from leygate.registry import Registry

_OPERATION = "resolveCrossing"
_OF_THE_LEG = "leg."


def add_to(subparsers: Any, registry: Registry) -> None:
    offers = registry.operations.get(_OPERATION, {})
    requests = [offer.request for offer in offers.values()]

    def command(name: str, description: str, offered: tuple[flags.Flag, ...]) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = subparsers.add_parser(name, help=description, description=description)
        add_map_flag(parser)
        flags.add_flags(parser, (*offered, flags.INCLUDE_HIDDEN), requests)
        parser.set_defaults(operation=_OPERATION)
        return parser

    def leg_command(name: str, description: str) -> argparse.ArgumentParser:
        # No flags for the ship itself, or `repair --credits 500` would empty the purse where a price was meant.
        parser = command(name, description, (flags.SEED,))
        parser.add_argument("--ship", dest="ship_file", type=Path, metavar="FILE", required=True, help="a kept ship")
        add_anyway_flag(parser)
        add_json_flag(parser)
        parser.set_defaults(run=_fly_a_leg, ruleset=None, **{"leg.kind": name})
        return parser

    description = "Show a kept ship. With flags, start one, change it or give it a plan."
    ship = command("ship", description, (flags.ORIGIN, *flags.PLAN, *flags.CREW))
    ship.add_argument("--ruleset", choices=list(offers), help="for a new ship")
    ship.add_argument("ship_file", type=Path, metavar="FILE")
    ship.add_argument("--earn", help="add to the purse; a negative sum is paid out", **flags.NUMBER)
    ship.add_argument("--no-plan", action="store_true", help="give up what is left of the plan")
    ship.set_defaults(run=_show_or_change)

    refuel = leg_command("refuel", "Buy fuel for a kept ship.")
    refuel.add_argument("--units", dest="leg.units", help="default: what tank and purse allow", **flags.NUMBER)

    repair = leg_command("repair", "Mend one system of a kept ship, or all.")
    repair.add_argument("leg.system", nargs="?", metavar="SYSTEM")
    repair.add_argument("--days", dest="leg.minutes", help="the time that it takes", **flags.DAYS)
    repair.add_argument("--price", dest="leg.credits", help="in credits", **flags.NUMBER)

    wait = leg_command("wait", "Let time pass for a kept ship.")
    wait.add_argument("--days", dest="leg.minutes", required=True, help="may have decimals", **flags.DAYS)

    leg = leg_command("leg", "Fly any one written leg with a kept ship.")
    leg.add_argument("leg.kind", metavar="KIND", help="such as scoop, skim or combat")
    leg.add_argument("fields", nargs="*", metavar="FIELD=VALUE", help="the leg's other fields")
    leg.add_argument("--to", dest="leg.destination", metavar="PLACE", help="where it ends")


def _fly_a_leg(registry: Registry, options: argparse.Namespace) -> None:
    with ship_lock.changing(options.ship_file):
        order = Order(registry, options)
        order.body["legs"] = [_leg(order, options)]
        order.start_legs_at_the_origin()
        carry_out(order, options)


def _leg(order: Order, options: argparse.Namespace) -> flags.Body:
    leg = {}
    for name, value in vars(options).items():
        if name.startswith(_OF_THE_LEG) and value is not None:
            leg[name.removeprefix(_OF_THE_LEG)] = value
    if "destination" in leg:
        leg["destination"] = flags.place(leg["destination"], order.body, order.offer.request)
    flags.apply_settings(leg, getattr(options, "fields", ()))
    return leg


def _show_or_change(registry: Registry, options: argparse.Namespace) -> None:
    saves = _changes_anything(options) or not exists(options.ship_file)
    with ship_lock.changing(options.ship_file if saves else None):
        _apply_and_show(Order(registry, options), options, saves)


def _apply_and_show(order: Order, options: argparse.Namespace, saves: bool) -> None:
    kept, body = order.kept, order.body
    assert kept
    plan = plan_of(body)
    if plan and not order.has_own_goal:
        order.take_up_the_plan()
        body, plan = order.body, plan_of(order.body)
    ship = api.resolve_crossing(_at_rest(body)).ship
    assert ship
    if options.earn is not None:
        ship = ship.model_copy(update={"credits": _purse(ship.credits, options.earn)})
        ship = api.resolve_crossing(_at_rest(body) | {"ship": ship.model_dump()}).ship
        assert ship
    with order.naming_a_lost_place():
        location = order.locate(body["origin"], "/origin") if body.get("origin") else None
    if plan:
        # A plan with a slip in it is refused now, and not when the ship is to sail.
        api.plan_route(body)
    elif not options.no_plan:
        plan = kept.file.plan
    given_up = plan_given_up(order) if order.has_own_goal or options.no_plan else []
    if saves:
        kept.save(body, ship, location, plan)
    for line in given_up + ship_sheet(order, ship, location):
        say(line)


def _at_rest(body: flags.Body) -> flags.Body:
    """A voyage of no legs, which checks the ship and returns it with its defaults filled in."""
    standing = body.keys() - plan_of(body).keys() - {"origin"}
    return {field: body[field] for field in standing} | {"legs": []}


def _purse(credits: int | None, earned: int) -> int:
    if credits is None:
        raise invalid_request("", "The ship has no purse to add to. Give it one with --credits.")
    if credits + earned < 0:
        raise invalid_request("", f"The ship cannot pay {-earned:,} credits: it has {credits:,}.")
    return credits + earned


def _changes_anything(options: argparse.Namespace) -> bool:
    given = [getattr(options, flag.paths, None) for flag in (flags.ORIGIN, *flags.PLAN, *flags.CREW)]
    return options.no_plan or any(value is not None for value in (*given, options.map, options.set, options.earn))
