"""The CSV of Sectors Without Number: Export All, or lists such as Planets. A row names its parent by name alone."""

from dataclasses import dataclass, field

from leygate.maps.importing import cells, site_words
from leygate.maps.importing.findings import Findings, Thing
from leygate.maps.importing.headers import Header
from leygate.maps.importing.job import Job
from leygate.maps.importing.sectors import STARS, Body, as_systems
from leygate.maps.importing.tables import Table
from leygate.names import fold

_ONLY_ORBIT_STARS = ("planet", "asteroidBelt", "deepSpaceStation")
_DEPTHS = dict.fromkeys(STARS, 0) | dict.fromkeys(_ONLY_ORBIT_STARS, 1)
_NOT_PLACES = ("note", "sector")


@dataclass
class SiteList(Findings):
    """Its bodies become systems once all the lists are read, since a moon's planet is in another."""

    bodies: list[Body] = field(default_factory=list)
    depth: int = 2


def read_list(table: Table, header: Header, rows: list[Thing], job: Job) -> SiteList:
    found = SiteList(table.origin, is_export=not set(header.keys).isdisjoint(site_words.ENTITY_TYPE))
    if set(header.keys).isdisjoint(site_words.LOCATION):
        found.assumes_layout = any(row.hex for row in rows)
    else:
        found.settings["hexLayout"] = "oddQ"
    if "hidden" not in header.fields:
        text = "The CSV of Sectors Without Number does not say what is hidden. Its JSON export does."
        job.remark(table.origin, "guess", f"All that is new here is visible. {text}")
    kind_of_list = _kind_of_list(table, header)
    if "kind" not in header.fields:
        found.depth = _DEPTHS.get(kind_of_list, 2)
    for row in rows:
        job.budget.document(20)
        word = cells.key(row.fields.pop("kind", ""))
        kind = site_words.KINDS.get(word, "other") if word else kind_of_list
        if not row.fields.get("parent") and (kind == "" or (kind == "other" and "parent" in header.fields)):
            kind = "system"
        attributes = {name: row.fields.pop(name, "") for name in ("parent", "population", "techLevel")}
        if kind in _NOT_PLACES:
            job.remark(row, "leftOut", "Rows that are not places", str(row.origin.row))
        elif row.title or (kind in STARS and row.hex):
            found.bodies.append(Body(row, kind, attributes=attributes))
        else:
            job.note(row.origin.refuse("The row has no name. Give it one."))
    return found


def _kind_of_list(table: Table, header: Header) -> str:
    """The site calls a list's file after its sector and its kind, as in "Kiln Verge - Moons.csv"."""
    if "parent" not in header.fields:
        return "system"
    if "population" in header.fields:
        return "planet"
    _, dash, last = table.origin.file.rpartition(" - ")
    word = cells.key(table.name or last.partition(".")[0].partition("(")[0])
    return site_words.KINDS.get(word, "other" if dash else "")


def join_lists(job: Job) -> None:
    """Export All stands alone. The other lists are parts of one sector, which takes the place of the last."""
    lists = [found for found in job.findings if isinstance(found, SiteList)]
    for found in lists:
        if found.is_export:
            found.systems = _systems([found], job)
            sectors = {body.attributes["parent"] for body in found.bodies if body.kind in STARS}
            if len(sectors) == 1 and "" not in sectors:
                found.settings["name"] = sectors.pop()
    parts = [found for found in lists if not found.is_export]
    if parts:
        parts[-1].systems = _systems(parts, job)


def _systems(lists: list[SiteList], job: Job) -> list[Thing]:
    bodies = [body for found in lists for body in found.bodies]
    stars = [body for body in bodies if body.kind in STARS]
    orbiting = [body for body in bodies if body.kind not in STARS]
    by_name: dict[str, list[Body]] = {}
    for body in bodies:
        by_name.setdefault(fold(body.thing.title), []).append(body)
    unlisted: dict[object, Body] = {}
    for body in orbiting:
        name = body.attributes["parent"]
        candidates = by_name.get(fold(name), []) if name else stars
        job.budget.document(len(candidates))
        with job.noting():
            parent = _parent(body, candidates, job)
            if parent is None:
                parent = _unlisted_star(body, unlisted)
            parent.satellites.append(body)
    for star in unlisted.values():
        if all(body.thing.hidden for body in star.satellites):
            star.thing.guesses.append(("hidden", True, "all that orbits it is hidden"))
        job.remark(star.thing, "guess", "Parents that no list holds are taken for systems", star.thing.title)
    stars += unlisted.values()
    reached = list(stars)
    for body in reached:
        reached += body.satellites
    if not job.mistakes:
        for body in set(orbiting).difference(reached):
            job.note(body.thing.origin.refuse("Its `parent` leads to no star. Mend it."))
    for body in orbiting:
        body.thing.fields = {key: value for key, value in body.thing.fields.items() if key in ("name", "hidden")}
    return as_systems(stars, max(found.depth for found in lists), job)


def _parent(body: Body, candidates: list[Body], job: Job) -> Body | None:
    at = body.thing.hex
    candidates = [each for each in candidates if each is not body and (not at or each.thing.hex in (at, None))]
    stars = [each for each in candidates if each.kind in STARS]
    if body.kind not in _ONLY_ORBIT_STARS and len(stars) < len(candidates):
        # A moon may have its planet's name, and a planet its star's.
        others = [each for each in candidates if each.kind not in STARS]
        chosen = [each for each in others if each.kind in _ONLY_ORBIT_STARS] or others
        if len(chosen) < len(candidates):
            text = "Where a parent's name fits several places, the planet is taken. This concerns"
            job.remark(body.thing, "guess", text, body.thing.title)
    else:
        chosen = stars
    if len({each.thing.hex or id(each) for each in chosen}) > 1:
        raise body.thing.origin.refuse("Its `parent` fits more than one place. Export the sector as JSON instead.")
    return chosen[0] if chosen else None


def _unlisted_star(body: Body, unlisted: dict[object, Body]) -> Body:
    name, at = body.attributes["parent"], body.thing.hex
    if not name or body.kind == "other":
        advice = "Add the lists of systems and planets, or use Export All."
        raise body.thing.origin.refuse(f"Its `parent` is in none of these lists. {advice}")
    fields = {"name": name, "hex": body.thing.fields["hex"]} if at else {"name": name}
    return unlisted.setdefault((fold(name), at), Body(Thing(body.thing.origin, fields), "system"))
