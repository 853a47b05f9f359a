"""`importMap` for any ruleset: read, merge, check as any request would, and trace each fault to its file and row."""

from collections.abc import Sequence
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.importing.draft import Draft
from leygate.maps.importing.files import read_file
from leygate.maps.importing.findings import CHILDREN, UNSAID, Mistake, Origin, Thing
from leygate.maps.importing.formats import Fields, MapFormat, OtherFormat
from leygate.maps.importing.job import Job
from leygate.maps.importing.models import ImportedMap, ImportRequest
from leygate.maps.importing.site_lists import join_lists
from leygate.maps.importing.traveller import place_sectors
from leygate.maps.models import Map
from leygate.parsing import inner_model, parse
from leygate.phrases import count, listing
from leygate.refusals import Refusal


def import_map(
    form: MapFormat,
    others: Sequence[OtherFormat],
    result: type[ImportedMap[Any, Any]],
    request: ImportRequest[Any],
    budget: Budget,
) -> ImportedMap[Any, Any]:
    origins = [Origin(number, file.name) for number, file in enumerate(request.files)]
    job = Job(form, inner_model(result, "map"), origins[-1], budget, others)
    try:
        for origin, file in zip(origins, request.files, strict=True):
            read_file(origin, file, job)
        join_lists(job)
        place_sectors(job)
        merged = _validated(Draft(job), job)
    except Mistake as mistake:
        job.mistakes.append(mistake)
        raise job.refusal() from None
    return result(summary=_summary(merged, job), map=merged, report=job.report())


def _validated(draft: Draft, job: Job) -> Map[Any]:
    """A check stops at its first fault. To find the next, the faulty thing is set aside and the check run again."""
    lists = {"systems": draft.systems} | ({job.form.connections: draft.connections} if job.list_name else {})
    while True:
        job.limits.seconds_left()
        try:
            result = parse(job.model, draft.settings | {name: _tree(things, 0) for name, things in lists.items()})
            # Past a faulty system, its connections would only seem faulty too.
            if draft.systems_are_sound:
                _check(result, job)
            break
        except Refusal as refusal:
            faults = [(each.pointer.removeprefix("/map").split("/")[1:], each.detail) for each in refusal.faults]
        first = faults[0][0][:2]
        for path, detail in faults:
            if draft.systems_are_implied and "`hex`" in detail:
                detail += " No file lists the systems: add the systems sheet."
            if path[:2] == first:
                job.note(_origin_of(path, lists, job.last_file).refuse(detail))
        if len(first) < 2 or first[0] not in lists:
            break
        del lists[first[0]][int(first[1])]
        draft.systems_are_sound &= first[0] != "systems"
    if job.mistakes:
        raise job.refusal()
    return result


def _tree(things: list[Thing], depth: int) -> list[Fields]:
    return [
        thing.fields if thing.children is None else thing.fields | {CHILDREN[depth]: _tree(thing.children, depth + 1)}
        for thing in things
    ]


def _check(result: Map[Any], job: Job) -> None:
    try:
        job.form.check(Chart(result, include_hidden=True), result)
    except Refusal:
        # The same fault again, told without the names of hidden things.
        for thing in (*result.systems, *getattr(result, job.list_name, ())):
            if thing.hidden and hasattr(thing, "name"):
                thing.name = UNSAID
        job.form.check(Chart(result, include_hidden=True), result)
        raise


def _origin_of(path: list[str], lists: dict[str, list[Thing]], origin: Origin) -> Origin:
    while len(path) > 1 and path[0] in lists and path[1].isdigit():
        thing, path = lists[path[0]][int(path[1])], path[2:]
        origin = thing.restated.get("".join(path[:1]), thing.origin)
        lists = dict.fromkeys(CHILDREN, thing.children or [])
    return origin


def _summary(merged: Map[Any], job: Job) -> str:
    regions = [region for system in merged.systems for region in system.regions or ()]
    sites = sum(len(region.sites or ()) for region in regions)
    counts = [count(len(merged.systems), "system"), count(len(regions), "region"), count(sites, "site")]
    advice = ""
    if job.list_name:
        connections = getattr(merged, job.list_name)
        counts.append(count(len(connections), job.form.noun))
        if job.form.needs_connections and not connections:
            advice = f" Add {job.form.noun}s to travel between the systems."
    return f"{merged.name or 'The map'} has {listing(counts)}.{advice}"
