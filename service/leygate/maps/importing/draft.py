"""The map that the files add up to."""

import re
from functools import cached_property

from leygate.maps.importing import cells
from leygate.maps.importing.connections import merge_connections
from leygate.maps.importing.findings import Findings, Thing, hex_name, quoted
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.job import Job
from leygate.maps.importing.merging import merge, require_same_sector, with_unique_ids
from leygate.maps.lookup import Lookup
from leygate.maps.models import Named
from leygate.names import fold
from leygate.phrases import listing, ordinal
from leygate.refusals import Refusal


class Draft:
    """All the files' systems are merged first, so that a connection may name one of any file."""

    def __init__(self, job: Job) -> None:
        self._job, files = job, job.findings
        self.origin = files[-1].origin
        self.settings: Fields = {}
        self.systems: list[Thing] = []
        self.connections: list[Thing] = []
        # The ids that each file gave, and every name that a system has had: a connection outlives a renaming.
        self._given_ids: dict[tuple[int, str], Thing] = {}
        self._old_names: dict[str, Thing] = {}
        for found in files:
            self._add_systems(found)
        faulty = {mistake.origin.file for mistake in job.mistakes}
        self.systems_are_sound = not any(found.systems and found.origin.file in faulty for found in files)
        self.systems_are_implied = not self.systems
        if self.systems_are_implied:
            self._systems_from_stops(files)
        for system in self.systems:
            for field in job.form.system_references:
                self._name_by_id(system, field)
        hidden = {system.fields["id"] for system in self.systems if system.hidden}
        for found in files:
            sound = [each for each in found.connections if self._name_by_id(each, job.form.stops)]
            if sound:
                merge_connections(self.connections, with_unique_ids(sound, job), hidden, job)
        if self.systems_are_implied:
            self._hide_unreached()
        self._remark_on_hexes(files)

    @cached_property
    def size(self) -> int:
        """How many places it has."""
        places = list(self.systems)
        for place in places:
            places += place.children or ()
        return len(places)

    def _add_systems(self, found: Findings) -> None:
        job = self._job
        if found.is_export:
            require_same_sector(self.systems, self.settings.get("name"), found)
        before = self.settings
        if "hexLayout" in found.settings and any(system.hex for system in self.systems):
            before = {"hexLayout": "oddQ", **before}
        for field, value in found.settings.items():
            if before.get(field, value) != value:
                job.remark(found.origin, "changed", f"The map's `{field}` is now {value}.")
        self.settings |= found.settings
        systems = with_unique_ids(found.systems, job)
        labels = [(system.fields.get("id"), system.title) for system in systems]
        merged = merge(self.systems, systems, found.is_export, job)
        for (given, title), system in zip(labels, merged, strict=True):
            if given:
                self._given_ids[found.origin.number, given] = system
            self._old_names[fold(title)] = system
            self._old_names[fold(given or system.fields["id"])] = system

    def _systems_from_stops(self, files: list[Findings]) -> None:
        connections = [connection for found in files for connection in found.connections]
        systems: dict[str, Thing] = {}
        # The visible ones first, so that a hidden row changes nothing about their order or spelling.
        for connection in sorted(connections, key=lambda each: each.hidden):
            for name in connection.fields.get(self._job.form.stops, ()):
                if fold(name) in systems:
                    continue
                system = systems[fold(name)] = Thing(connection.origin, {"name": name, "hidden": connection.hidden})
                if re.fullmatch(r"[0-9]{4}", name):
                    system.fields["hex"] = {"col": int(name[:2]), "row": int(name[2:])}
                self._job.remark(system, "guess", "No file lists the systems, so the stops are taken for them", name)
        if not systems and self._job.mistakes:
            raise self._job.refusal()
        if not systems:
            raise self.origin.refuse("There is no system to import. Add the systems sheet, or your map.")
        merge(self.systems, list(systems.values()), False, self._job)

    def _hide_unreached(self) -> None:
        """A system that only hidden connections name is hidden too, once every file has had its say."""
        shown = set()
        for connection in self.connections:
            if not connection.hidden:
                shown.update(connection.fields[self._job.form.stops])
        for system in self.systems:
            system.fields["hidden"] = system.fields["id"] not in shown

    def _name_by_id(self, thing: Thing, field: str) -> bool:
        """Puts ids in place of the names in a field. False if one is a mistake."""
        ids = []
        names = thing.fields.get(field, [])
        for position, name in enumerate(names):
            systems = self._called(name, thing)
            if len(systems) == 1:
                ids.append(systems[0].fields["id"])
            elif thing.origin.hidden:
                fits = "more than one system" if systems else "no system in these files"
                self._job.note(thing.origin.refuse(f"The {ordinal(position + 1)} name under `{field}` fits {fits}."))
            else:
                self._job.note(thing.origin.refuse(self._not_found(name, systems)))
        if names:
            thing.fields[field] = ids
        return len(ids) == len(names)

    def _called(self, name: str, by: Thing) -> list[Thing]:
        if given := self._given_ids.get((by.origin.number, name)):
            return [given]
        systems = [self.systems[at] for at in self._lookup.matches(name)]
        if not systems and fold(name) in self._old_names:
            return [self._old_names[fold(name)]]
        if not systems:
            systems = self._in_hex(name)
        if len(systems) > 1 and not by.hidden:
            self._job.budget.document(len(systems))
            return [system for system in systems if not system.hidden] or systems
        return systems

    def _in_hex(self, label: str) -> list[Thing]:
        try:
            at = cells.hex_label(label)
        except ValueError:
            return []
        return self._by_hex.get((at["hex.col"], at["hex.row"]), [])

    @cached_property
    def _lookup(self) -> Lookup[Named]:
        return _lookup(self.systems)

    @cached_property
    def _by_hex(self) -> dict[tuple[int, int], list[Thing]]:
        index: dict[tuple[int, int], list[Thing]] = {}
        for system in self.systems:
            if system.hex:
                index.setdefault(system.hex, []).append(system)
        return index

    def _not_found(self, name: str, systems: list[Thing]) -> str:
        """Suggests and lists only what is not hidden."""
        self._job.budget.document(2 * len(self.systems))
        if re.fullmatch(r"[0-9]{3,4}", name) and not systems:
            return f"No system in these files is in the hex {name.zfill(4)}. Add it to the systems sheet."
        visible = _lookup([system for system in self.systems if not system.hidden])
        if visible.matches(name) or not systems:
            try:
                visible.find(name[:200], "")
            except Refusal as refusal:
                return refusal.detail
        return f"{quoted(name)} fits more than one system. Use the id."

    def _remark_on_hexes(self, files: list[Findings]) -> None:
        job = self._job
        unsaid = [found.origin for found in files if found.assumes_layout]
        if self.systems_are_implied and self._by_hex:
            unsaid.append(self.origin)
        if unsaid and "hexLayout" not in self.settings:
            advice = 'For another layout, add a JSON file such as {"hexLayout": "evenQ"}.'
            job.remark(unsaid[0], "guess", f"The hexes are read as `oddQ`: odd columns sit lower. {advice}")
        for at, systems in self._by_hex.items():
            visible = [system for system in systems if not system.hidden]
            for group in (visible, systems) if len(visible) < len(systems) else (visible,):
                if len(group) > 1:
                    origin = group[-1].origin._replace(hidden=group is systems)
                    names = listing([system.title for system in group])
                    job.remark(origin, "sharedHex", "Systems share a hex", f"{names} in {hex_name(at)}")


def _lookup(systems: list[Thing]) -> Lookup[Named]:
    named = [Named.model_construct(id=system.fields["id"], name=system.title) for system in systems]
    return Lookup(named, "system", "in these files")
