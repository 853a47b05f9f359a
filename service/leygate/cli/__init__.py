"""The `leygate` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from leygate.cli import commands, ship_commands
from leygate.cli.flags import flag_hint
from leygate.cli.terminal import say
from leygate.files import read_bytes
from leygate.parsing import read_object
from leygate.refusals import PluginError, Refusal
from leygate.registry import Registry, installed

BAD_INPUT, CANNOT_BE_DONE, BROKEN = 2, 3, 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message may quote the name of a file.
        self.print_usage(sys.stderr)
        say(f"{self.prog}: error: {message}", sys.stderr)
        self.exit(BAD_INPUT)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A map that is sent to a file must be UTF-8 on every system.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        registry = installed()
        options = _parser(registry).parse_args(arguments)
        if options.command == "serve":
            return _serve(options)
        if options.command == "check-ruleset":
            return _check_ruleset(registry, options)
        options.run(registry, options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all it wants. Python would complain again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PluginError as error:
        print(f"leygate: {error}", file=sys.stderr)
        return BROKEN
    except Refusal as refusal:
        for fault in refusal.faults:
            where = f" at {fault.pointer}" if fault.pointer and refusal.code != "invalidFile" else ""
            say(f"leygate: {refusal.code}{where}: {fault.detail}{flag_hint(fault.pointer, fault.detail)}", sys.stderr)
        return BAD_INPUT if refusal.code.startswith(("invalid", "unknown", "ambiguous")) else CANNOT_BE_DONE
    return 0


def _serve(options: argparse.Namespace) -> int:
    # Imported late: the other commands start faster without the web stack.
    from leygate.settings import PREFIX, SettingsError
    from leygate.web.server import serve

    # Workers are processes of their own, and read their settings from the environment.
    for name in ("host", "port", "workers"):
        if getattr(options, name) is not None:
            os.environ[PREFIX + name.upper()] = getattr(options, name)
    try:
        serve()
    except SettingsError as error:
        print(f"leygate: {error}", file=sys.stderr)
        return BROKEN
    return 0


def _check_ruleset(registry: Registry, options: argparse.Namespace) -> int:
    from leygate.conformance import CHECKS, Nonconforming

    trips = [read_object(read_bytes(path)) for path in options.trips]
    failed = False
    for check in CHECKS:
        try:
            check(registry.rulesets[options.ruleset], trips)
            say(f"ok      {check.__doc__}")
        except (Nonconforming, PluginError, Refusal) as fault:
            failed = True
            say(f"FAILED  {check.__doc__}")
            say(f"        {fault}")
    return BROKEN if failed else 0


def _parser(registry: Registry) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="leygate",
        description="Plan, roll and price space travel for tabletop role-playing games.",
        epilog="Exit codes: 0 any result; 1 a bad setting or ruleset; 2 bad input; 3 cannot be done.",
    )
    parser.add_argument("--version", action="version", version=version("leygate"))
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve = subparsers.add_parser("serve", help="run the REST and GraphQL service, and its page")
    serve.add_argument("--host", help="default 127.0.0.1")
    serve.add_argument("--port", help="default 8000")
    serve.add_argument("--workers", help="processes; default 1")
    commands.add_to(subparsers, registry)
    ship_commands.add_to(subparsers, registry)
    check = subparsers.add_parser("check-ruleset", help="run the checks that every ruleset must pass")
    check.add_argument("ruleset", choices=list(registry.rulesets))
    check.add_argument("trips", nargs="*", metavar="FILE", help="trips to try besides the ruleset's own examples")
    return parser
