"""The map that the files add up to."""

from typing import Any

from leygate.maps.chart import Chart
from leygate.maps.importing.connections import merge_connections
from leygate.maps.importing.findings import Findings, Origin, Thing, quoted
from leygate.maps.importing.formats import Fields, MapFormat
from leygate.maps.importing.merging import merge
from leygate.maps.importing.models import Remark
from leygate.maps.importing.own_maps import CHILDREN
from leygate.maps.lookup import Lookup
from leygate.maps.models import Map, Named
from leygate.names import fold
from leygate.parsing import parse
from leygate.refusals import Refusal


class Draft:
    def __init__(self, files: list[Findings], form: MapFormat) -> None:
        self._form = form
        self._last = files[-1].origin
        self.report: list[Remark] = []
        self._settings: Fields = {}
        self._systems: list[Thing] = []
        self._connections: list[Thing] = []
        # Every name that a system has had, so that a connection outlives a renaming.
        self._aliases: list[dict[str, Thing]] = []
        self._old_names: dict[str, Thing] = {}
        for found in files:
            self._add_systems(found)
        if not self._systems:
            self._systems_from_stops(files)
        self._lookup = _lookup(self._systems)
        for system in self._systems:
            for field in form.system_references:
                self._name_by_id(system, field)
        for found in files:
            self._add_connections(found)

    def finish(self, model: type[Map[Any]]) -> Map[Any]:
        connections = [each.fields for each in self._connections]
        document = {**self._settings, "systems": _tree(self._systems, 0), self._form.connections: connections}
        try:
            result = parse(model, document)
            self._form.check(Chart(result, include_hidden=True), result)
        except Refusal as refusal:
            fault = refusal.faults[0]
            raise self._origin_of(fault.pointer.removeprefix("/map").split("/")[1:]).refuse(fault.detail) from None
        return result

    def _add_systems(self, found: Findings) -> None:
        self.report += found.report
        for field, value in found.settings.items():
            if self._settings.get(field, value) != value:
                self.report.append(found.origin.remark("changed", f"The map's `{field}` is now {value}."))
        self._settings |= found.settings
        _require_unique_ids(found.systems)
        labels = [(system.fields.get("id"), system.title) for system in found.systems]
        merged = merge(self._systems, found.systems, found.is_export, self.report)
        self._aliases.append({given: system for (given, _), system in zip(labels, merged, strict=True) if given})
        for (given, title), system in zip(labels, merged, strict=True):
            self._old_names |= {fold(title): system, fold(given or system.fields["id"]): system}

    def _systems_from_stops(self, files: list[Findings]) -> None:
        systems: dict[str, Thing] = {}
        for connection in (each for found in files for each in found.connections):
            for name in connection.fields[self._form.stops]:
                if fold(name) not in systems:
                    systems[fold(name)] = Thing(connection.origin, {"name": name})
                    self.report.append(connection.origin.remark("guess", f"{name} is a system, as no file lists any."))
        if not systems:
            raise self._last.refuse("There is no system to import. Add rows under the header, or another file.")
        merge(self._systems, list(systems.values()), False, self.report)

    def _name_by_id(self, thing: Thing, field: str) -> None:
        def system_id(name: str) -> str:
            system = self._aliases[thing.origin.number].get(name)
            found = [self._systems[at] for at in self._lookup.matches(name)]
            system = system or (found[0] if len(found) == 1 else None if found else self._old_names.get(fold(name)))
            if system is None:
                raise thing.origin.refuse(self._not_found(name))
            return str(system.fields["id"])

        if field in thing.fields:
            thing.fields[field] = list(map(system_id, thing.fields[field]))

    def _not_found(self, name: str) -> str:
        """Suggests and lists only what is not hidden."""
        try:
            _lookup([system for system in self._systems if not system.fields.get("hidden")]).find(name, "")
        except Refusal as refusal:
            return refusal.detail
        return f"{quoted(name)} fits more than one system. Use the id."

    def _add_connections(self, found: Findings) -> None:
        form = self._form
        for connection in found.connections:
            self._name_by_id(connection, form.stops)
        if form.named:
            _require_unique_ids(found.connections)
        merge_connections(self._connections, found.connections, form, self.report)

    def _origin_of(self, path: list[str]) -> Origin:
        things, origin = self._systems if path[:1] == ["systems"] else self._connections, self._last
        while len(path) > 1 and path[1].isdigit() and path[0] in ("systems", *CHILDREN, self._form.connections):
            thing, path = things[int(path[1])], path[2:]
            origin, things = thing.restated.get("".join(path[:1]), thing.origin), thing.children or []
        return origin


def _lookup(systems: list[Thing]) -> Lookup[Named]:
    named = [Named.model_construct(id=system.fields["id"], name=system.title) for system in systems]
    return Lookup(named, "system", "in these files")


def _require_unique_ids(things: list[Thing]) -> None:
    seen: set[str] = set()
    for thing in things:
        if thing.fields.get("id") in seen:
            raise thing.origin.refuse(f'The id "{thing.fields["id"]}" is used twice. Give each its own.')
        if "id" in thing.fields:
            seen.add(thing.fields["id"])


def _tree(things: list[Thing], depth: int) -> list[Fields]:
    return [
        thing.fields if thing.children is None else {**thing.fields, CHILDREN[depth]: _tree(thing.children, depth + 1)}
        for thing in things
    ]
