"""Leygate's own maps, whole or in part."""

from collections.abc import Mapping
from typing import Any

from leygate.budget import Budget
from leygate.maps.importing.findings import Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Fields, MapFormat
from leygate.maps.models import Map
from leygate.parsing import parse
from leygate.refusals import Refusal

CHILDREN = ("regions", "sites")


def read_own_map(
    origin: Origin, document: Fields, rows: Mapping[int, int], model: type[Map[Any]], form: MapFormat, budget: Budget
) -> Findings:
    found = Findings(origin)
    if isinstance(document.get("map"), dict):
        found.report.append(origin.remark("leftOut", "Everything in the file but its `map`."))
        document = document["map"]
    if "$schema" in document:
        found.report.append(origin.remark("leftOut", "`$schema`, which is for editors."))
    document = {"systems": []} | {key: value for key, value in document.items() if key != "$schema"}

    def origin_of(path: list[str]) -> Origin:
        value: Any = document
        row = None
        for step in path:
            value = (
                value[int(step)] if isinstance(value, list) else value.get(step) if isinstance(value, dict) else None
            )
            row = rows.get(id(value), row)
        return origin._replace(row=row, item="" if row else "/" + "/".join(path))

    def things(listed: list[Fields], path: list[str], depth: int) -> list[Thing]:
        budget.document(20 * len(listed))
        made = []
        for position, fields in enumerate(listed):
            here = [*path, str(position)]
            children = fields.pop(CHILDREN[depth], None) if depth < len(CHILDREN) else None
            below = None if children is None else things(children, [*here, CHILDREN[depth]], depth + 1)
            made.append(Thing(origin_of(here), fields, below))
        return made

    try:
        stated = parse(model, document, strict=False).model_dump(exclude_unset=True, exclude_none=True)
    except Refusal as refusal:
        fault = refusal.faults[0]
        others = [
            key
            for key, value in document.items()
            if isinstance(value, list) and key not in ("systems", form.connections)
        ]
        if others and form.connections not in document:
            cause = (
                f"It has {quoted(others[0])} where this ruleset has `{form.connections}`. Is it for another ruleset?"
            )
            raise origin.refuse(cause) from None
        raise origin_of(fault.pointer.split("/")[1:]).refuse(fault.detail) from None
    found.systems = things(stated.pop("systems"), ["systems"], 0)
    found.connections = things(stated.pop(form.connections, []), [form.connections], len(CHILDREN))
    found.settings = stated
    return found
