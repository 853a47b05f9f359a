"""The CSV of Sectors Without Number: Export All, or lists such as Planets. A row names its parent by name alone."""

from dataclasses import dataclass, field

from leygate.maps.importing import cells, site_words
from leygate.maps.importing.findings import Findings, Thing
from leygate.maps.importing.headers import Sheet
from leygate.maps.importing.job import Job
from leygate.maps.importing.sectors import STARS, Body, as_systems, with_all_below
from leygate.names import fold

_ONLY_ORBIT_STARS = ("planet", "asteroidBelt", "deepSpaceStation")
_DEPTHS = dict.fromkeys(STARS, 0) | dict.fromkeys(_ONLY_ORBIT_STARS, 1)


@dataclass
class SiteList(Findings):
    """Its bodies become systems once all the lists are read, since a moon's planet is in another."""

    bodies: list[Body] = field(default_factory=list)
    depth: int = 2


def read_list(sheet: Sheet, rows: list[Thing], job: Job) -> SiteList:
    found = SiteList(sheet.origin, is_export=sheet.has_any(site_words.ENTITY_TYPE))
    found.assumes_layout = any(row.hex for row in rows)
    if sheet.has_any(site_words.LOCATION):
        found.settings["hexLayout"] = "oddQ"
    if "hidden" not in sheet.fields:
        text = "The CSV of Sectors Without Number does not say what is hidden. Its JSON export does."
        job.remark(sheet.origin, "guess", f"All that is new here is visible. {text}")
    kind_of_list = _kind_of_list(sheet)
    found.depth = 2 if "kind" in sheet.fields else _DEPTHS.get(kind_of_list, 2)
    for row in rows:
        word = cells.key(row.fields.pop("kind", ""))
        kind = site_words.KINDS.get(word, "other") if word else kind_of_list
        if not row.fields.get("parent") and (kind == "" or (kind == "other" and "parent" in sheet.fields)):
            kind = "system"
        attributes = {name: row.fields.pop(name, "") for name in ("parent", "population", "techLevel")}
        if kind in ("note", "sector"):
            job.remark(row, "leftOut", "Rows that are not places", str(row.origin.row))
        elif row.title or (kind in STARS and row.hex):
            found.bodies.append(Body(row.origin, row.fields, kind=kind, attributes=attributes))
        else:
            job.note(row.origin.refuse("The row has no name. Give it one."))
    return found


def _kind_of_list(sheet: Sheet) -> str:
    """The site calls a list's file after its sector and its kind, as in "Kiln Verge - Moons.csv"."""
    if "parent" not in sheet.fields:
        return "system"
    _, dash, last = sheet.origin.file.rpartition(" - ")
    word = cells.key(sheet.table.name or last.partition(".")[0].partition("(")[0])
    return "planet" if "population" in sheet.fields else site_words.KINDS.get(word, "other" if dash else "")


def join_lists(job: Job) -> None:
    """Export All stands alone. The other lists are parts of one sector, which takes the place of the last."""
    lists = [found for found in job.findings if isinstance(found, SiteList)]
    for found in lists:
        if found.is_export:
            found.systems = _systems([found], job)
            sectors = {body.attributes["parent"] for body in found.bodies if body.kind in STARS}
            if len(sectors) == 1 and "" not in sectors:
                found.settings["name"] = sectors.pop()
    if parts := [found for found in lists if not found.is_export]:
        parts[-1].systems = _systems(parts, job)


def _systems(lists: list[SiteList], job: Job) -> list[Thing]:
    bodies = [body for found in lists for body in found.bodies]
    stars = [body for body in bodies if body.kind in STARS]
    orbiting = [body for body in bodies if body.kind not in STARS]
    by_name: dict[str, list[Body]] = {"": stars}
    for body in bodies:
        by_name.setdefault(fold(body.title) or "\n", []).append(body)
    unlisted: dict[object, Body] = {}
    for body in orbiting:
        with job.noting():
            parent = _parent(body, by_name.get(fold(body.attributes["parent"]), []), job)
            (parent or _unlisted_star(body, unlisted)).satellites.append(body)
    for star in unlisted.values():
        if all(body.hidden for body in star.satellites):
            star.guesses.append(("hidden", True, "all that orbits it is hidden"))
        job.remark(star, "guess", "Parents that no list holds are taken for systems", star.title)
    stars += unlisted.values()
    reached = set(with_all_below(stars)) if not job.mistakes else set(orbiting)
    for body in orbiting:
        if body not in reached:
            job.note(body.origin.refuse("Its `parent` leads to no star. Mend it."))
        body.fields = {key: value for key, value in body.fields.items() if key in ("name", "hidden")}
    return as_systems(stars, max(found.depth for found in lists), job)


def _parent(body: Body, namesakes: list[Body], job: Job) -> Body | None:
    candidates = [each for each in namesakes if each is not body and (not body.hex or each.hex in (body.hex, None))]
    chosen = [each for each in candidates if each.kind in STARS]
    if body.kind not in _ONLY_ORBIT_STARS and len(chosen) < len(candidates):
        # A moon may have its planet's name, and a planet its star's.
        others = [each for each in candidates if each.kind not in STARS]
        chosen = [each for each in others if each.kind in _ONLY_ORBIT_STARS] or others
        if len(chosen) < len(candidates):
            text = "Where a parent's name fits several places, the planet is taken. This concerns"
            job.remark(body, "guess", text, body.title)
    if len({each.hex or id(each) for each in chosen}) > 1:
        raise body.origin.refuse("Its `parent` fits more than one place. Export the sector as JSON instead.")
    return chosen[0] if chosen else None


def _unlisted_star(body: Body, unlisted: dict[object, Body]) -> Body:
    name = body.attributes["parent"]
    if not name or body.kind in ("other", "refuelingStation"):
        advice = "Add the lists of systems and planets, or use Export All."
        raise body.origin.refuse(f"Its `parent` is in none of these lists. {advice}")
    fields = {"name": name, "hex": body.fields["hex"]} if body.hex else {"name": name}
    return unlisted.setdefault((fold(name), body.hex), Body(body.origin, fields, kind="system"))
