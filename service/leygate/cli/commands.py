"""The commands that answer one request, with no server."""

import argparse
import base64
import sys
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_snake

from leygate.cli.flags import FLAGS, apply_flags
from leygate.cli.itinerary import readable
from leygate.cli.terminal import print_json, say
from leygate.maps.importing.files import NOT_UTF8
from leygate.parsing import has_field, read_object
from leygate.phrases import count
from leygate.refusals import Refusal, invalid_request
from leygate.registry import Registry

_SHORT_NAMES = {"planRoute": "plan", "resolveCrossing": "resolve", "quoteGateJump": "quote", "drawMap": "draw"}
MAX_FILE_BYTES = 16 * 1024 * 1024


def add_to(subparsers: Any, registry: Registry) -> None:
    for name, offers in registry.operations.items():
        description = next(iter(offers.values())).operation.description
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
        models = [offer.operation.request for offer in offers.values()]
        if any(has_field(model, "map") for model in models):
            parser.add_argument("--map", action="append", metavar="FILE", help="any file that import reads; may repeat")
        for flag in FLAGS:
            if any(has_field(model, flag.path) for model in models):
                parser.add_argument(flag.name, dest=flag.path, help=flag.help, **flag.how)
        parser.add_argument("--set", action="append", metavar="FIELD=VALUE", help="any other field, as in ship.fuel=4")
        parser.add_argument("--json", action="store_true", help="print the result as REST gives it")
        parser.set_defaults(run=_answer, operation=name)


def _answer(registry: Registry, options: argparse.Namespace) -> None:
    body = read_object(read_text(options.request).encode()) if options.request else {}
    offers, files = registry.operations[options.operation], getattr(options, "map", None)
    ruleset = options.ruleset or body.get("ruleset") or (next(iter(offers)) if len(offers) == 1 else None)
    if not ruleset:
        raise invalid_request("", f"Give a request file, or --ruleset {' or '.join(offers)}.")
    body["ruleset"] = ruleset
    if files:
        body["map"] = _imported(registry, registry.offer(options.operation, ruleset).ruleset.name, files)
    apply_flags(body, options)
    result = registry.call(options.operation, body)
    if options.json:
        print_json(result.model_dump())
    else:
        for line in readable(result):
            say(line)


def _import(registry: Registry, options: argparse.Namespace) -> None:
    result: Any = _call_import(registry, options.ruleset, options.files)
    print_json(result.map.model_dump(exclude_defaults=True))
    for remark in result.report:
        say(f"{remark.file}{f', row {remark.row}' if remark.row else ''}: {remark.code}: {remark.text}", sys.stderr)
    say(result.summary, sys.stderr)


def _imported(registry: Registry, ruleset: str, paths: list[str]) -> Any:
    if ruleset not in registry.operations["importMap"]:
        return read_object(read_text(paths[-1]).encode())
    result = _call_import(registry, ruleset, paths)
    if result.report:
        say(f"Reading the map gave {count(len(result.report), 'remark')}: see leygate import.", sys.stderr)
    return result.map.model_dump(exclude_defaults=True)


def _call_import(registry: Registry, ruleset: str, paths: list[str]) -> Any:
    files = []
    for path in paths:
        text = base64.b64encode(read_bytes(path)).decode()
        files.append({"name": Path(path).name or path, "text": text, "encoding": "base64"})
    return registry.call("importMap", {"ruleset": ruleset, "files": files})


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("invalidFile", "", f"{path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("tooLarge", "", f"{path} is past the limit of {MAX_FILE_BYTES:,} bytes for a file.")
    return content


def read_text(path: str) -> str:
    try:
        return read_bytes(path).decode("utf-8")
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal("invalidFile", "", f"{path}, row {row}: {NOT_UTF8}") from None
