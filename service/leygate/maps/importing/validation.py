"""Checking the merged map as any request would, and tracing each fault back to its file and row."""

from typing import Any

from leygate.maps.chart import Chart
from leygate.maps.importing.draft import Draft
from leygate.maps.importing.findings import CHILDREN, UNSAID, Origin, Thing
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.job import Job
from leygate.maps.importing.own_maps import field_named
from leygate.maps.models import Map
from leygate.parsing import parse
from leygate.refusals import Refusal


def validated(draft: Draft, job: Job) -> Map[Any]:
    """A check stops at its first fault. To find the next, the faulty thing is set aside and the check run again."""
    # Past a faulty system, its connections would only seem faulty too.
    systems_are_sound = draft.systems_are_sound
    while True:
        try:
            result = _parsed(draft, job)
            if systems_are_sound:
                _check(result, job)
            break
        except Refusal as refusal:
            faults = refusal.faults
        paths = [fault.pointer.removeprefix("/map").split("/")[1:] for fault in faults]
        for fault, path in zip(faults, paths, strict=True):
            if path[:2] == paths[0][:2]:
                advice = ""
                if draft.systems_are_implied and "`hex`" in fault.detail:
                    advice = " No file lists the systems: add the systems sheet."
                job.note(_origin_of(path, draft, job).refuse(fault.detail + advice))
        things = {"systems": draft.systems, job.form.connections: draft.connections}
        if len(paths[0]) < 2 or paths[0][0] not in things:
            break
        del things[paths[0][0]][int(paths[0][1])]
        systems_are_sound = systems_are_sound and paths[0][0] != "systems"
        job.budget.document(5 * (draft.size + len(draft.connections)))
    if job.mistakes:
        raise job.refusal()
    return result


def _parsed(draft: Draft, job: Job) -> Map[Any]:
    connections = [each.fields for each in draft.connections]
    return parse(job.model, {**draft.settings, "systems": _tree(draft.systems, 0), job.form.connections: connections})


def _tree(things: list[Thing], depth: int) -> list[Fields]:
    listed = []
    for thing in things:
        if thing.children is None:
            listed.append(thing.fields)
        else:
            listed.append({**thing.fields, CHILDREN[depth]: _tree(thing.children, depth + 1)})
    return listed


def _check(result: Map[Any], job: Job) -> None:
    try:
        job.form.check(Chart(result, include_hidden=True), result)
    except Refusal:
        # The same fault again, told without the names of hidden things.
        for thing in (*result.systems, *getattr(result, field_named(job.model, job.form.connections))):
            if thing.hidden and hasattr(thing, "name"):
                thing.name = UNSAID
        job.form.check(Chart(result, include_hidden=True), result)
        raise


def _origin_of(path: list[str], draft: Draft, job: Job) -> Origin:
    things = draft.systems if path[:1] == ["systems"] else draft.connections
    origin = draft.origin
    while len(path) > 1 and path[1].isdigit() and path[0] in ("systems", *CHILDREN, job.form.connections):
        thing, path = things[int(path[1])], path[2:]
        origin, things = thing.restated.get("".join(path[:1]), thing.origin), thing.children or []
    return origin
