"""A sector from Sectors Without Number, where each body names the one that it orbits."""

import re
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
class Body(Thing):
    """A star, or anything that orbits."""

    kind: str = ""
    """The site's own word, such as `planet`. Empty if a list does not say."""
    key: str = ""
    attributes: Fields = field(default_factory=dict)
    satellites: list["Body"] = field(default_factory=list)

    @property
    def tech_level(self) -> int | None:
        """Of an inhabited planet. Each language has its own letters before the figure."""
        people = cells.key(str(self.attributes.get("population") or "none")[:100])
        level = re.search(r"[0-9]{1,2}", str(self.attributes.get("techLevel")))
        return int(level[0]) if level and self.kind == "planet" and not people.startswith(site_words.NOBODY) else None


def with_all_below(bodies: list[Body]) -> list[Body]:
    """Whatever is inside something hidden is hidden on the way."""
    found = list(bodies)
    for body in found:
        found += body.satellites
        for satellite in body.satellites if body.hidden else ():
            satellite.fields["hidden"] = True
            satellite.origin = satellite.origin._replace(hidden=True)
    return found


def as_systems(stars: list[Body], depth: int, job: Job) -> list[Thing]:
    """What orbits a star is a region, and all below that are its sites.

    `depth` is 1 if the files list regions, and 2 if sites too. A place with none then gets an empty list, so that
    players cannot tell it from one with only hidden ones.
    """
    for star in stars:
        # A guess from a hidden place would give it away.
        shown = [body for body in with_all_below([star]) if not body.hidden]
        if levels := [body.tech_level for body in shown if body.tech_level is not None]:
            star.guesses += job.form.guess_system(max(levels))
        if any(body.kind == "refuelingStation" for body in shown):
            star.guesses += job.form.guess_station
        star.children = _by_name(star.satellites) if star.satellites or depth > 0 else None
        for body in star.satellites:
            body.children = _by_name(with_all_below(body.satellites)) if body.satellites or depth > 1 else None
            body.guesses += job.form.guess_region(body.kind) if body.kind else ()
    return sorted(_by_name(stars), key=lambda system: system.hex or (0, 0))


def add_fuel_seller(system: Thing, star: Body, job: Job) -> None:
    """The one guess for a star that the map has already, since a map that sells no fuel there can say so.

    Call it after the merge, which marks the stations that the map hides.
    """
    is_shown = any(body.kind == "refuelingStation" and not body.origin.hidden for body in with_all_below([star]))
    for name, value, reason in star.guesses:
        if name == "sellsFuel" and is_shown and name not in system.fields:
            system.fields[name] = value
            job.remark(star, "guess", f"`{name}` is true where {reason}", system.title)


def _by_name(bodies: list[Body]) -> list[Thing]:
    """The site's own order is by random keys, and map order numbers the dice's options."""
    return [*sorted(bodies, key=lambda body: (fold(body.title), body.key))]


def is_export(document: Fields) -> bool:
    return any(isinstance(document.get(kind), dict) for kind in ("sector", *STARS))


def read_export(origin: Origin, document: Fields, job: Job) -> Findings:
    """The site's JSON: `{entityType: {id: entity}}`, in any of its three generations."""
    bodies: list[Body] = []
    for kind, table in document.items():
        if kind not in _NOT_PLACES and isinstance(table, dict):
            bodies += [_body(origin, kind, key, source, job) for key, source in table.items()]
        elif table:
            job.remark(origin, "leftOut", "Parts of the export that a map has no use for", quoted(kind))
    names = [{"name": body.title} for body in bodies if body.kind == "sector"]
    if len(names) > 1:
        raise origin.refuse("The export holds several sectors, whose hexes would overlap. Export one.")
    stars = [body for body in bodies if body.kind in STARS]
    orbiting = [body for body in bodies if body.kind not in ("sector", *STARS)]
    by_key = {body.key: body for body in (*orbiting, *stars)}
    for body in orbiting:
        if parent := by_key.get(str(document[body.kind][body.key].get("parent"))):
            parent.satellites.append(body)
    reached = set(with_all_below(stars))
    for body in orbiting:
        if body not in reached:
            job.remark(body, "leftOut", "Places that belong to no star of the export", body.title)
    if described := sum(bool(body.attributes) for body in bodies):
        job.remark(origin, "leftOut", f"The tags, descriptions and other details of {count(described, 'place')}.")
    return Findings(origin, dict(*names, hexLayout="oddQ"), as_systems(stars, 2, job), is_export=True)


def _body(origin: Origin, kind: str, key: str, source: object, job: Job) -> Body:
    at = origin._replace(item=f"{kind[:40]} {quoted(key)}")
    if not isinstance(source, dict):
        raise at.refuse("It is not an object. Export again.")
    given = cells.text(str(source.get("name") or "")[: 4 * MAX_NAME])
    name = given[:MAX_NAME].strip() or f"Unnamed {kind[:40]}"
    hidden = source.get("isHidden") not in (None, False)
    body = Body(at._replace(hidden=hidden), {"name": name, "hidden": hidden}, kind=kind, key=key)
    if isinstance(source.get("attributes"), dict):
        body.attributes = source["attributes"]
    if name != given:
        job.remark(body, "guess", "In place of a name that is missing or too long", name)
    x, y = source.get("x"), source.get("y")
    if kind in STARS and type(x) is int and type(y) is int:
        # The export counts from 1, and the site's labels from 0.
        body.fields["hex"] = {"col": x - 1, "row": y - 1}
    elif kind in STARS:
        at = body.origin if hidden else at._replace(item=name)
        job.note(at.refuse("The star has no whole `x` and `y`. Place it on a hex and export again."))
    return body
