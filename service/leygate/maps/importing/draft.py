"""The map that the files add up to."""

import re
from collections import defaultdict
from contextlib import suppress

from leygate.maps.hexes import hex_label
from leygate.maps.importing import cells
from leygate.maps.importing.connections import merge_connections
from leygate.maps.importing.findings import Findings, Thing, quoted
from leygate.maps.importing.formats import Fields
from leygate.maps.importing.job import Job
from leygate.maps.importing.merging import merge, merge_inside, require_same_sector, suffix_namesakes, with_unique_ids
from leygate.maps.importing.sectors import Body, add_fuel_seller
from leygate.maps.labels import HexLabels
from leygate.maps.models import Sector
from leygate.names import fold, suggestion
from leygate.phrases import listing, ordinal


class Draft:
    """All the files' systems are merged first, so that a connection or a planet may name one of any file."""

    def __init__(self, job: Job) -> None:
        self._job, files = job, job.findings
        self.settings: Fields = {}
        self.systems: list[Thing] = []
        self.connections: list[Thing] = []
        self._index: dict[tuple[object, ...], list[Thing]] = defaultdict(list)
        """The systems by each thing that they may be called: see `_called`."""
        for found in files:
            self._add_systems(found)
        faulty = {mistake.origin.file for mistake in job.mistakes}
        self.systems_are_sound = not any(found.systems and found.origin.file in faulty for found in files)
        self.systems_are_implied = not self.systems
        if self.systems_are_implied:
            self._systems_from_stops(files)
        suffix_namesakes(self.systems)
        sectors = [Sector.model_construct(**each) for each in self.settings.get("sectors", ())]
        self._labels = HexLabels(bool(self.settings.get("labelsBySector")), sectors, (), None)
        for system in self.systems:
            names = {("name", fold(system.fields["id"])), ("name", fold(system.title))}
            for key in (("id", system.fields["id"]), *names, ("hex", system.label), ("at", system.hex)):
                self._index[key].append(system)
        for system in self.systems:
            for field in job.form.system_references:
                self._name_by_id(system, field)
        hidden = {system.fields["id"] for system in self.systems if system.hidden}
        for found in files:
            if found.regions:
                self._add_regions(found.regions)
            if sound := [each for each in found.connections if self._name_by_id(each, job.form.stops)]:
                merge_connections(self.connections, with_unique_ids(sound, job), hidden, job)
        if self.systems_are_implied:
            # One that only hidden connections name is hidden too, now that every file has had its say.
            shown = {stop for each in self.connections if not each.hidden for stop in each.fields[job.form.stops]}
            for system in self.systems:
                system.fields["hidden"] = system.fields["id"] not in shown
        self._remark_on_hexes(files)

    def _add_systems(self, found: Findings) -> None:
        job, before = self._job, self.settings
        if found.is_export:
            require_same_sector(self.systems, self.settings.get("name"), found)
        if "hexLayout" in found.settings and any(system.hex for system in self.systems):
            before = {"hexLayout": "oddQ", **before}
        for field, value in found.settings.items():
            if before.get(field, value) != value:
                job.remark(found.origin, "changed", f"The map's `{field}` is now {value}.")
        self.settings |= found.settings
        systems = with_unique_ids(found.systems, job)
        names = [(system.fields.get("id"), system.title) for system in systems]
        merged = merge(self.systems, systems, found.is_export, job)
        for (given, title), new, system in zip(names, systems, merged, strict=True):
            self._index[found.origin.number, given] = [system]
            self._index["was", fold(title)] = self._index["was", fold(given or system.fields["id"])] = [system]
            if isinstance(new, Body):
                add_fuel_seller(system, new, job)

    def _add_regions(self, regions: list[Thing]) -> None:
        # Every system gets a list, so that players cannot tell one with only hidden regions from one with none.
        inside: dict[str, list[Thing]] = {system.fields["id"]: [] for system in self.systems}
        for region in regions:
            if self._name_by_id(region, "system"):
                inside[region.fields.pop("system")[0]].append(region)
        for system in self.systems:
            merge_inside(system, inside[system.fields["id"]], False, self._job, 1)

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
            # The last file may be a sector's metadata, which is not at fault.
            empty = next((found.origin for found in files if found.is_traveller), self._job.last_file)
            raise empty.refuse("There is no system to import. Add the systems sheet, or your map.")
        merge(self.systems, list(systems.values()), False, self._job)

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
        """By an id of the same file, an id, a name, a name from before a renaming, or a hex, in that order."""
        self._job.limits.seconds_left()
        keys: list[tuple[object, ...]] = [(by.origin.number, name), ("id", name), ("name", fold(name))]
        keys.append(("was", fold(name)))
        with suppress(ValueError):
            col, row = cells.hex_label(name).values()
            keys.append(("hex", hex_label(col, row, by_sector=False)))
        if len(hexes := self._labels.hexes(name)) == 1:
            keys.append(("at", (hexes[0].col, hexes[0].row)))
        systems = next((self._index[key] for key in keys if key in self._index), [])
        return [system for system in systems if by.hidden or not system.hidden] or systems

    def _not_found(self, name: str, systems: list[Thing]) -> str:
        """Suggests and lists only what is not hidden."""
        if systems:
            ids = [f'"{system.fields["id"]}"' for system in systems if not system.hidden]
            return f"{quoted(name)} fits more than one system. Use the id{': ' * bool(ids)}{listing(ids, 'or')}."
        if re.fullmatch(r"[0-9]{3,4}", name):
            return f"No system in these files is in the hex {name.zfill(4)}. Add it to the systems sheet."
        shown = [system.title for system in self.systems if not system.hidden]
        advice = suggestion(name, shown, f"Name one of: {listing(shown, 'or')}." if shown else "Add it.")
        return f"No system in these files is called {quoted(name)}. {advice}"

    def _remark_on_hexes(self, files: list[Findings]) -> None:
        job = self._job
        by_hex = defaultdict(list)
        for system in self.systems:
            if system.hex:
                by_hex[system.hex].append(system)
        unsaid = [found.origin for found in files if found.assumes_layout]
        if by_hex and (unsaid or self.systems_are_implied) and "hexLayout" not in self.settings:
            is_all_unsaid = all(found.assumes_layout for found in files if any(each.hex for each in found.systems))
            layout = self.settings["hexLayout"] = job.form.hex_layout if is_all_unsaid else "oddQ"
            text = f"The hexes are read as `{layout}`: {layout[:-1]} columns sit lower. For another layout, add a JSON"
            job.remark([*unsaid, job.last_file][0], "guess", text + ' file such as {"hexLayout": "oddR"}.')
        for systems in by_hex.values():
            visible = [system for system in systems if not system.hidden]
            for group in (visible, systems) if len(visible) < len(systems) else (visible,):
                if len(group) > 1:
                    at, names = group[-1].origin._replace(hidden=group is systems), [each.title for each in group]
                    job.remark(at, "sharedHex", "Systems share a hex", f"{listing(names)} in {group[0].label}")
