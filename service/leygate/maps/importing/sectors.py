"""A sector from Sectors Without Number, where each body names the one that it orbits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from leygate.maps.importing import cells, site_words
from leygate.maps.importing.findings import Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.job import Job
from leygate.names import fold
from leygate.phrases import count
from leygate.wire import MAX_NAME

STARS = ("system", "blackHole")
_NOT_PLACES = ("note", "layer", "navigation", "faction", "factions", "routes", "settings")


@dataclass(eq=False)
class Body:
    """A star, or anything that orbits."""

    thing: Thing
    kind: str
    """The site's own word, such as `planet`. Empty if a list does not say."""
    key: str = ""
    """Keeps namesakes in a steady order."""
    attributes: Fields = field(default_factory=dict)
    satellites: list["Body"] = field(default_factory=list)

    @property
    def tech_level(self) -> int | None:
        """Of an inhabited planet."""
        people = cells.key(str(self.attributes.get("population") or "none")[:100])
        # Each language has its own letters before the figure.
        level = re.search(r"[0-9]{1,2}", str(self.attributes.get("techLevel")))
        if self.kind != "planet" or people.startswith(site_words.NOBODY) or not level:
            return None
        return int(level[0])


def as_systems(stars: list[Body], depth: int, job: Job) -> list[Thing]:
    """What orbits a star is a region, and all below that are its sites.

    `depth` is 1 if the files list regions, and 2 if sites too. A place with none then gets an empty list, so that
    players cannot tell it from one with only hidden ones.
    """
    systems = []
    for star in _by_name(stars):
        regions, levels = [], []
        for body in _by_name(star.satellites):
            below = list(_below(body))
            # A guess from a hidden planet would give it away.
            levels += [each.tech_level for each in (body, *below) if not each.thing.hidden]
            for each in (body, *below):
                _hide_inside(star, each)
            if below or depth > 1:
                body.thing.children = [site.thing for site in _by_name(below)]
            if body.kind:
                body.thing.guesses += job.form.guess_region(body.kind)
            regions.append(body.thing)
        if regions or depth > 0:
            star.thing.children = regions
        if inhabited := [level for level in levels if level is not None]:
            star.thing.guesses += job.form.guess_system(max(inhabited))
        systems.append(star.thing)
    return sorted(systems, key=lambda system: system.hex or (0, 0))


def _by_name(bodies: list[Body]) -> list[Body]:
    """The site's own order is by random keys, and map order numbers the dice's options."""
    return sorted(bodies, key=lambda body: (fold(body.thing.title), body.key))


def _below(top: Body) -> Iterator[Body]:
    pending = [top]
    while pending:
        parent = pending.pop()
        for body in parent.satellites:
            _hide_inside(parent, body)
            pending.append(body)
            yield body


def _hide_inside(parent: Body, body: Body) -> None:
    if parent.thing.hidden:
        body.thing.fields["hidden"] = True
        body.thing.origin = body.thing.origin._replace(hidden=True)


def is_export(document: Fields) -> bool:
    return any(isinstance(document.get(kind), dict) for kind in ("sector", *STARS))


def read_export(origin: Origin, document: Fields, job: Job) -> Findings:
    """The site's JSON: `{entityType: {id: entity}}`, in any of its three generations."""
    found = Findings(origin, {"hexLayout": "oddQ"}, is_export=True)
    stars: list[Body] = []
    sectors: list[Body] = []
    orbiting: dict[str, list[Body]] = {}
    described = 0
    for kind, table in document.items():
        if kind in _NOT_PLACES or not isinstance(table, dict):
            if table:
                job.remark(origin, "leftOut", "Parts of the export that a map has no use for", quoted(kind))
            continue
        job.budget.document(20 * len(table))
        for key, source in table.items():
            body = _body(origin, kind[:40], key, source, job)
            described += bool(body.attributes)
            if kind == "sector":
                sectors.append(body)
            elif kind in STARS:
                stars.append(body)
            else:
                orbiting.setdefault(str(source.get("parent")), []).append(body)
    if len(sectors) > 1:
        raise origin.refuse("The export holds several sectors, whose hexes would overlap. Export one.")
    if sectors:
        found.settings["name"] = sectors[0].thing.title
    reached = list(stars)
    for body in reached:
        body.satellites = orbiting.pop(body.key, [])
        reached += body.satellites
    for orphans in orbiting.values():
        for orphan in orphans:
            job.remark(orphan.thing, "leftOut", "Places that belong to no star of the export", orphan.thing.title)
    if described:
        job.remark(origin, "leftOut", f"The tags, descriptions and other details of {count(described, 'place')}.")
    found.systems = as_systems(stars, 2, job)
    return found


def _body(origin: Origin, kind: str, key: str, source: object, job: Job) -> Body:
    where = f"{kind} {quoted(key)}"
    if not isinstance(source, dict):
        raise origin._replace(item=where).refuse("It is not an object. Export again.")
    given = cells.text(str(source.get("name") or "")[: 4 * MAX_NAME])
    name = given[:MAX_NAME].strip() or f"Unnamed {kind}"
    hidden = source.get("isHidden") not in (None, False)
    thing = Thing(origin._replace(item=where, hidden=hidden), {"name": name, "hidden": hidden})
    if name != given:
        job.remark(thing, "guess", "In place of a name that is missing or too long", name)
    if kind in STARS:
        x, y = source.get("x"), source.get("y")
        if type(x) is int and type(y) is int:
            # The export counts from 1, and the site's labels from 0.
            thing.fields["hex"] = {"col": x - 1, "row": y - 1}
        else:
            at = thing.origin if hidden else thing.origin._replace(item=name)
            job.note(at.refuse("The star has no whole `x` and `y`. Place it on a hex and export again."))
    attributes = source.get("attributes")
    return Body(thing, kind, key, attributes if isinstance(attributes, dict) else {})
