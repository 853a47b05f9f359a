"""Leygate's own maps, whole or in part."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import Field, ValidationError, create_model

from leygate.maps.importing.findings import CHILDREN, WHAT_IS_READ, Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.job import Job
from leygate.maps.models import MAX_CONNECTIONS, Map
from leygate.names import nearest
from leygate.parsing import parse
from leygate.refusals import Refusal


def read_own_map(origin: Origin, document: object, job: Job) -> Findings:
    if not isinstance(document, dict):
        raise _not_a_map(origin, "a map is one object, with `systems` in it")
    if isinstance(document.get("map"), dict):
        job.remark(origin, "leftOut", "Everything in the file but its `map`.")
        document = document["map"]
    if "$schema" in document:
        job.remark(origin, "leftOut", "`$schema`, which is for editors.")
    given = {key: value for key, value in document.items() if key != "$schema"}
    document = {"systems": [], **given}

    def origin_of(path: list[str]) -> Origin:
        value: Any = document
        row = None
        for step in path:
            with suppress(LookupError, TypeError):
                value = value[int(step) if isinstance(value, list) else step]
            row = getattr(value, "row", row)
        return origin._replace(row=row, item="" if row else "/" + "/".join(path))

    def things(listed: list[Fields], path: list[str], depth: int, inside_hidden: bool) -> list[Thing]:
        made = []
        for position, fields in enumerate(listed):
            here = [*path, str(position)]
            hidden = inside_hidden or bool(fields.get("hidden"))
            thing = Thing(origin_of(here)._replace(hidden=hidden), fields)
            if depth < len(CHILDREN) and CHILDREN[depth] in fields:
                thing.children = things(fields.pop(CHILDREN[depth]), [*here, CHILDREN[depth]], depth + 1, hidden)
            made.append(thing)
        return made

    connections = job.form.connections
    try:
        parsed = parse(_patch_model(job.model, job.list_name) if connections else job.model, document, strict=False)
    except Refusal as refusal:
        _require_this_ruleset(origin, given, job)
        for fault in refusal.faults:
            job.note(origin_of(fault.pointer.split("/")[1:]).refuse(fault.detail))
        raise job.refusal() from None
    stated = parsed.model_dump(exclude_unset=True, exclude_none=True)
    systems = things(stated.pop("systems"), ["systems"], 0, False)
    joined = things(stated.pop(connections, []), [connections], len(CHILDREN), False)
    return Findings(origin, stated, systems, joined)


@cache
def _patch_model(model: type[Map[Any]], name: str) -> type[Map[Any]]:
    """The map, with no field of a connection required: it may only update one of an earlier file."""
    (connection,) = get_args(model.model_fields[name].annotation)
    required = {key: field for key, field in connection.model_fields.items() if field.is_required()}
    optional: Any = {key: (Annotated[each.annotation, Field(), *each.metadata], None) for key, each in required.items()}
    patch = create_model("ConnectionPatch", __base__=connection, **optional)
    listed: Any = (list[patch], Field(default_factory=list, max_length=MAX_CONNECTIONS, fail_fast=True))
    return create_model("MapPatch", __base__=model, **{name: listed})


def _require_this_ruleset(origin: Origin, document: Fields, job: Job) -> None:
    """For a document that does not parse, finds a truer cause than its first faulty field."""
    for key in ("systems", job.form.connections):
        if not isinstance(document.get(key) or [], list):
            raise _not_a_map(origin, f"its `{key}` is not a list")
    for form, model, advice in job.others:
        with suppress(ValidationError):
            is_theirs = form.connections in document or model.model_validate(document, strict=False, by_name=False)
            if is_theirs and job.form.connections not in document:
                raise origin.refuse(f"This map is for another ruleset. {advice}")
    known = [field.alias or name for name, field in job.model.model_fields.items()]
    strange = [key for key in list(document)[:50] if key not in known and not nearest(key, known, cutoff=0.75)]
    for key in strange:
        if isinstance(document[key], list | dict) or document.keys().isdisjoint(("systems", job.form.connections)):
            raise _not_a_map(origin, f"it has {quoted(key)}, where a map has `systems`")


def _not_a_map(origin: Origin, cause: str) -> Refusal:
    return origin.refuse(f"This is not a Leygate map: {cause}. {WHAT_IS_READ}")
