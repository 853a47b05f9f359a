"""`importMap` for any ruleset."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pydantic_core import from_json

from leygate.budget import Budget
from leygate.maps.importing.draft import Draft
from leygate.maps.importing.findings import Findings, Origin, quoted
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.models import ImportedMap, ImportRequest
from leygate.maps.importing.own_maps import read_own_map
from leygate.maps.importing.sectors import is_export, read_export
from leygate.maps.importing.sheets import read_sheet
from leygate.maps.importing.yaml_tree import YamlTree
from leygate.maps.models import Map
from leygate.phrases import count, listing
from leygate.ruleset import Operation

NOT_UTF8 = 'This is not UTF-8 text. Save it as "CSV UTF-8", or as JSON or YAML in UTF-8.'
_YAML_NAME = re.compile(r"\.ya?ml$", re.IGNORECASE)
_SHEET_NAME = re.compile(r"\.[ct]sv$", re.IGNORECASE)


def import_operation(
    request: type[ImportRequest[Any]],
    result: type[ImportedMap[Any, Any]],
    form: MapFormat,
    examples: Sequence[Mapping[str, object]],
) -> Operation[Any, Any]:
    def run(given: ImportRequest[Any], budget: Budget) -> ImportedMap[Any, Any]:
        model: Any = result.model_fields["map"].annotation
        files = [_read(Origin(n, file.name), file.text, model, form, budget) for n, file in enumerate(given.files)]
        draft = Draft(files, form)
        merged = draft.finish(model)
        return result(summary=_summary(merged, form), map=merged, report=draft.report)

    description = "Read a GM's files into one map. It takes Sectors Without Number exports, CSV, TSV, JSON and YAML."
    return Operation("importMap", description, request, result, run, examples)


def _read(origin: Origin, text: str, model: type[Map[Any]], form: MapFormat, budget: Budget) -> Findings:
    budget.document(len(text) // 16)
    text = text.removeprefix("\ufeff")
    if "\0" in text or "\ufffd" in text:
        raise origin.refuse(NOT_UTF8)
    if not text.strip():
        raise origin.refuse("The file is empty.")
    rows: dict[int, int] = {}
    is_yaml = _YAML_NAME.search(origin.file)
    if _SHEET_NAME.search(origin.file):
        return read_sheet(origin, text, form, budget)
    if not is_yaml and (origin.file.lower().endswith(".json") or text.lstrip().startswith(("{", "["))):
        try:
            document = from_json(text, allow_inf_nan=False)
        except ValueError as error:
            line = re.search(r"line (\d+)", str(error))
            raise origin._replace(row=int(line[1]) if line else None).refuse(f"This is not JSON: {error}.") from None
        json.loads(text, object_pairs_hook=partial(_require_unique_keys, origin), parse_int=str)
        if isinstance(document, dict) and is_export(document):
            return read_export(origin, document, form, budget)
    elif is_yaml or re.search(rf"^(systems|{form.connections}):", text, re.MULTILINE):
        tree = YamlTree(origin, text, budget)
        document, rows = tree.value, tree.rows
    else:
        return read_sheet(origin, text, form, budget)
    if not isinstance(document, dict):
        raise origin.refuse("A map is one object, with `systems` in it.")
    return read_own_map(origin, document, rows, model, form, budget)


def _require_unique_keys(origin: Origin, pairs: list[tuple[str, object]]) -> None:
    """A JSON parser keeps only the last, without a word."""
    if len(dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise origin.refuse(f"The key {quoted(key)} is given twice in one object. Keep one.")


def _summary(merged: Map[Any], form: MapFormat) -> str:
    regions = [region for system in merged.systems for region in system.regions or ()]
    field = next(name for name, each in type(merged).model_fields.items() if each.alias == form.connections)
    connections = len(getattr(merged, field))
    counts = [
        count(len(merged.systems), "system"),
        count(len(regions), "region"),
        count(sum(len(region.sites or ()) for region in regions), "site"),
        count(connections, form.noun),
    ]
    advice = "" if connections else f" Add {form.noun}s to travel between the systems."
    return f"{merged.name or 'The map'} has {listing(counts)}.{advice}"
