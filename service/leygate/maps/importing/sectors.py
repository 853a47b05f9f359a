"""Exports from Sectors Without Number: `{entityType: {id: entity}}`, in any of its three generations."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.maps.importing import cells
from leygate.maps.importing.findings import Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Body, Fields, MapFormat
from leygate.names import fold
from leygate.phrases import count
from leygate.wire import MAX_NAME

_STARS = ("system", "blackHole")
_NOT_PLACES = ("note", "layer", "navigation", "faction", "factions", "routes", "settings")


class _Entity(NamedTuple):
    key: str
    body: Body
    source: Fields

    @property
    def hidden(self) -> bool:
        return self.source.get("isHidden") not in (None, False)


def is_export(document: Fields) -> bool:
    return any(isinstance(document.get(kind), dict) for kind in ("sector", *_STARS))


def read_export(origin: Origin, document: Fields, form: MapFormat, budget: Budget) -> Findings:
    return _Export(origin, document, form, budget).read()


class _Export:
    def __init__(self, origin: Origin, document: Fields, form: MapFormat, budget: Budget) -> None:
        self._origin, self._form = origin, form
        self._found = Findings(origin, {"hexLayout": "oddQ"}, is_export=True)
        self._entities: list[_Entity] = []
        for kind, table in document.items():
            if kind in _NOT_PLACES or not isinstance(table, dict):
                if table:
                    entries = count(len(table), "entry", "entries") if isinstance(table, dict | list) else "a value"
                    self._remark("leftOut", f"{quoted(kind)} holds {entries}, which a map has no use for.")
                continue
            budget.document(20 * len(table))
            self._entities += [self._entity(kind, key, entity) for key, entity in table.items()]
        # The site's own order is by random keys, and map order numbers the dice's options.
        self._entities.sort(key=lambda entity: (fold(entity.body.name), entity.key))
        self._children: dict[str, list[_Entity]] = {}
        for entity in self._entities:
            if entity.body.kind not in ("sector", *_STARS):
                self._children.setdefault(str(entity.source.get("parent")), []).append(entity)

    def read(self) -> Findings:
        found = self._found
        sectors = [entity for entity in self._entities if entity.body.kind == "sector"]
        if len(sectors) > 1:
            raise self._origin.refuse("The export holds several sectors, whose hexes would overlap. Export one.")
        if sectors:
            found.settings["name"] = sectors[0].body.name
        found.systems = [self._system(entity) for entity in self._entities if entity.body.kind in _STARS]
        found.systems.sort(key=lambda system: tuple(system.fields["hex"].values()))
        for orphans in self._children.values():
            for orphan in orphans:
                self._remark(
                    "leftOut", f"{orphan.body.name} ({orphan.body.kind[:40]}) belongs to no star of the export."
                )
        if described := sum(bool(entity.body.attributes) for entity in self._entities):
            self._remark("leftOut", f"The tags, descriptions and other details of {count(described, 'place')}.")
        return found

    def _remark(self, code: str, text: str) -> None:
        self._found.report.append(self._origin.remark(code, text))

    def _entity(self, kind: str, key: str, source: Any) -> _Entity:
        if not isinstance(source, dict):
            raise self._origin._replace(item=f"{kind[:40]} {quoted(key)}").refuse("It is not an object. Export again.")
        name = cells.text(str(source.get("name") or "")[: 4 * MAX_NAME])
        if not name or len(name) > MAX_NAME:
            given, name = name, name[:MAX_NAME].strip() or f"Unnamed {kind[:40]}"
            self._remark("guess", f"{name} stands for a name that is {'too long' if given else 'missing'}.")
        attributes = source.get("attributes")
        return _Entity(key, Body(kind, name, attributes if isinstance(attributes, dict) else {}), source)

    def _thing(self, entity: _Entity, hidden: bool) -> Thing:
        fields: Fields = {"name": entity.body.name, "hidden": hidden}
        return Thing(self._origin._replace(item=entity.body.name), fields)

    def _system(self, star: _Entity) -> Thing:
        system = self._thing(star, star.hidden)
        x, y = star.source.get("x"), star.source.get("y")
        if type(x) is not int or type(y) is not int:
            raise system.origin.refuse("The star has no whole `x` and `y`. Place it on a hex and export again.")
        # The export counts from 1, and the site's labels from 0.
        system.fields["hex"] = {"col": x - 1, "row": y - 1}
        system.children, bodies = [], []
        for child in self._children.pop(star.key, ()):
            region = self._thing(child, star.hidden or child.hidden)
            region.guesses = list(self._form.guess_region(child.body))
            below = sorted(self._below(child), key=lambda pair: (fold(pair[0].body.name), pair[0].key))
            region.children = [self._thing(site, hidden or star.hidden) for site, hidden in below]
            system.children.append(region)
            bodies += [each.body for each, hidden in [(child, child.hidden), *below] if not hidden]
        system.guesses = list(self._form.guess_system(bodies))
        return system

    def _below(self, top: _Entity) -> Iterator[tuple[_Entity, bool]]:
        pending = [(top, top.hidden)]
        while pending:
            parent, hidden = pending.pop()
            for child in self._children.pop(parent.key, ()):
                pending.append((child, hidden or child.hidden))
                yield pending[-1]
