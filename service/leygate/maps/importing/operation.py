"""`importMap` for any ruleset."""

from typing import Any

from leygate.budget import Budget
from leygate.maps.importing.draft import Draft
from leygate.maps.importing.files import read_file
from leygate.maps.importing.findings import Mistake, Origin
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.job import Job
from leygate.maps.importing.models import ImportedMap, ImportRequest, MapFile
from leygate.maps.importing.own_maps import field_named
from leygate.maps.importing.site_lists import join_lists
from leygate.maps.importing.validation import validated
from leygate.maps.models import Map
from leygate.parsing import inner_model
from leygate.phrases import count, listing
from leygate.refusals import Refusal


def import_map(
    form: MapFormat, result: type[ImportedMap[Any, Any]], request: ImportRequest[Any], budget: Budget
) -> ImportedMap[Any, Any]:
    job = Job(form, inner_model(result, "map"), budget)
    merged = _merged(request.files, job)
    return result(summary=_summary(merged, form), map=merged, report=job.report())


def _merged(files: list[MapFile], job: Job) -> Map[Any]:
    try:
        for number, file in enumerate(files):
            read_file(Origin(number, file.name), file, job)
        join_lists(job)
        return validated(Draft(job), job)
    except Mistake as mistake:
        job.mistakes.append(mistake)
    except Refusal:
        # Mistakes that were found before the budget ran out are of more use than the limit.
        if not job.mistakes:
            raise
    raise job.refusal()


def _summary(merged: Map[Any], form: MapFormat) -> str:
    regions = [region for system in merged.systems for region in system.regions or ()]
    connections = len(getattr(merged, field_named(type(merged), form.connections)))
    counts = [
        count(len(merged.systems), "system"),
        count(len(regions), "region"),
        count(sum(len(region.sites or ()) for region in regions), "site"),
        count(connections, form.noun),
    ]
    summary = f"{merged.name or 'The map'} has {listing(counts)}."
    if form.needs_connections and not connections:
        summary += f" Add {form.noun}s to travel between the systems."
    return summary
