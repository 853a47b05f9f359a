"""A map as one request may see it: checked, indexed, and without what is hidden."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product
from typing import Any, Generic

from leygate.maps.hexes import DIRECTIONS, Cell, axial, cell_of, distance, hex_label, offset, ring_steps, serial
from leygate.maps.labels import HexLabels, is_label, labels_of
from leygate.maps.lookup import Lookup, NamedT
from leygate.maps.models import MAX_CONNECTIONS, Hex, HexLayout, Map, Named, Place, PlaceT, Region, SystemT
from leygate.maps.paths import ENDINGS, read_path
from leygate.names import fold
from leygate.phrases import listing
from leygate.refusals import Refusal
from leygate.remembering import remembered, remembered_property


class Chart(Generic[SystemT]):
    """Rulesets know a system by its id. Without a map, every name is taken as it is given."""

    def __init__(self, source: Map[SystemT] | None, include_hidden: bool = False) -> None:
        self.has_map = source is not None
        self.include_hidden = include_hidden
        self.layout: HexLayout = source.hex_layout if source else "oddQ"
        listed = source.systems if source else []
        self.systems = self.visible(listed)
        self.numbers = {system.id: number for number, system in enumerate(self.systems)}
        """Each system's position in map order, for the engine."""
        self._source, self._listed = source, listed
        self._check_ids(listed)

    @classmethod
    def of(cls, request: Any) -> "Chart[Any]":
        """The map of a request, as it may see it."""
        return cls(request.map, request.include_hidden)

    def __getitem__(self, system: str) -> SystemT:
        return self.systems[self.numbers[system]]

    def in_map_order(self, systems: Iterable[str]) -> list[str]:
        return sorted(systems, key=self.numbers.__getitem__)

    def shows(self, thing: Any) -> bool:
        """Whether this request may see something that has a `hidden` field."""
        return self.include_hidden or not thing.hidden

    def lookup(self, things: Sequence[NamedT], noun: str) -> Lookup[NamedT]:
        """Finds one of a ruleset's own named things, as people type names."""
        return Lookup(things, noun)

    def visible(self, things: Sequence[NamedT] | None) -> list[NamedT]:
        return [thing for thing in things or () if not thing.hidden or self.shows(thing)]

    def require_unique(self, things: Sequence[NamedT], pointer: str) -> None:
        seen: set[str] = set()
        for position, thing in enumerate(things):
            if not self.shows(thing):
                continue
            if thing.id in seen:
                detail = f'The id "{thing.id}" is used twice. Give each its own.'
                raise Refusal("invalidMap", f"{pointer}/{position}/id", detail)
            seen.add(thing.id)

    def require_few(self, connections: int, pointer: str) -> None:
        if connections > MAX_CONNECTIONS:
            detail = f"The map is past the limit of {MAX_CONNECTIONS:,} stops and gates. Send a part of it."
            raise Refusal("limitExceeded", pointer, detail)

    def find(self, name: str, pointer: str, code: str = "") -> str:
        """The id of a system that the request names, by its own name, its hex, something in it or a path."""
        if name in self.numbers:
            return name
        if self._is_path(name):
            return self._follow(Place(system=name), ENDINGS.values(), pointer, code).system or ""
        return self._meanings(name, pointer, code)[0].system or ""

    def id_of(self, name: str) -> str | None:
        """The id of the one system that a name fits, if there is one."""
        if name in self.numbers:
            return name
        found = self._lookup.matches(name)
        return self.systems[found[0]].id if len(found) == 1 else None

    def stops(self, names: Sequence[str], pointer: str) -> list[str | None]:
        """The ids of the systems that a connection names, with None for a hidden one."""
        ids: list[str | None] = list(names)
        for position, name in enumerate(names):
            if name not in self.numbers:
                if self._is_hidden(name):
                    ids[position] = None
                else:
                    ids[position] = self.systems[self._lookup.find(name, f"{pointer}/{position}", "invalidMap")].id
        return ids

    def hex_hops(self, names: Sequence[str], ids: Sequence[str | None]) -> list[int] | None:
        """The hexes from each of a connection's stops to the next, hidden ones too. None if one has no hex."""
        cells: list[Any] = list(map(self._cells.get, ids))
        if not all(ids):
            cells = [
                self._cells.get(star) if star else self._hidden_cell(name)
                for name, star in zip(names, ids, strict=True)
            ]
        if not all(cells):
            return None
        return [distance(first, second) for first, second in pairwise(cells)]

    def hexes(self, first: str | None, second: str | None) -> int | None:
        """The distance between two systems, if both have a hex."""
        if first not in self._cells or second not in self._cells:
            return None
        return distance(self._cells[first], self._cells[second])

    def hex_label(self, at: Hex) -> str:
        """Such as 0304. On a map of several sectors, it is the label within its own."""
        return hex_label(at.col, at.row, bool(self._source and self._source.labels_by_sector))

    @remembered_property
    def _labels(self) -> HexLabels:
        return labels_of(self._source or Map(systems=[]), self.systems)

    def empty_hex_called(self, name: str | None) -> Hex | None:
        """The hex that a label such as "Spin 1911" means, if it has no star and nothing else is called so."""
        if not (name and self.has_map and name not in self.numbers and is_label(name)) or self._is_name(name):
            return None
        hexes = self._labels.hexes(name)
        return hexes[0] if len(hexes) == 1 and not self.system_at(hexes[0]) else None

    def within(self, system: str, hexes: int) -> list[str]:
        """The other systems so many hexes away at most, in map order."""
        if system not in self._cells:
            return []
        centre, found = self._cells[system], []
        blocks, (column, row) = self._blocks(hexes), (centre[0] // hexes, centre[1] // hexes)
        for block in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for other in blocks.get(block, ()):
                if other != system and distance(centre, self._cells[other]) <= hexes:
                    found.append(other)
        return self.in_map_order(found)

    def rings(self, at: str | Hex, hexes: int) -> list[list[str]]:
        """For each distance from 0 to so many hexes, the other systems that lie that far from a system or a hex."""
        centre = self._cells.get(at) if isinstance(at, str) else axial(at, self.layout)
        if centre is None:
            return []
        start, in_cell, rings = serial(centre), self._in_cell, []
        for steps in ring_steps(hexes):
            rings.append([system for step in steps if start + step in in_cell for system in in_cell[start + step]])
        rings[0] = [system for system in rings[0] if system != at]
        return rings

    @remembered_property
    def _in_cell(self) -> dict[int, list[str]]:
        systems: dict[int, list[str]] = {}
        for system, cell in self._cells.items():
            assert system
            systems.setdefault(serial(cell), []).append(system)
        return systems

    def nearest(self, system: str, but: str | None = None) -> str | None:
        """The nearest other system that has a hex, with ties in map order."""
        if system not in self._cells or all(other in (system, but) for other in self._cells):
            return None
        hexes = 1
        while True:
            if found := [other for other in self.within(system, hexes) if other != but]:
                return min(found, key=lambda other: distance(self._cells[system], self._cells[other]))
            hexes *= 2

    @remembered
    def _blocks(self, size: int) -> dict[tuple[int, ...], list[Any]]:
        """The systems in each square of so many cells a side. All within that distance are in the next squares."""
        blocks: dict[tuple[int, ...], list[Any]] = {}
        for system, (column, row) in self._cells.items():
            blocks.setdefault((column // size, row // size), []).append(system)
        return blocks

    @remembered_property
    def _lookup(self) -> Lookup[SystemT]:
        return Lookup(self.systems, "system")

    @remembered_property
    def _hidden(self) -> Lookup[SystemT]:
        return Lookup([each for each in self._listed if not self.shows(each)], "system")

    @remembered_property
    def _cells(self) -> dict[str | None, Cell]:
        return {system.id: axial(system.hex, self.layout) for system in self.systems if system.hex}

    def apart(self, first: Hex, second: Hex) -> int:
        return distance(axial(first, self.layout), axial(second, self.layout))

    def toward(self, start: Hex, direction: int, hexes: int) -> Hex:
        """The hex so far off in a straight line. Direction 1 is up the column, and 2 to 6 go clockwise."""
        (across, down), (column, row) = DIRECTIONS[direction - 1], axial(start, self.layout)
        return offset((column + across * hexes, row + down * hexes), self.layout)

    def sights(self, start: Hex, direction: int, distances: Iterable[int], near: int) -> list[str | Hex | None]:
        """What lies at each distance `toward` a direction: a system, or else its hex if one is within `near` hexes."""
        first = serial(axial(start, self.layout))
        step = serial(DIRECTIONS[direction - 1])
        return [self._sight(first + hexes * step, near) for hexes in distances]

    @remembered
    def _sight(self, cell: int, near: int) -> str | Hex | None:
        if cell in self._in_cell:
            return self._in_cell[cell][0]
        for ring in ring_steps(near)[1:]:
            if not self._in_cell.keys().isdisjoint(map(cell.__add__, ring)):
                return offset(cell_of(cell), self.layout)
        return None

    def system_at(self, at: Hex) -> str | None:
        """The first system in a hex, if it has any."""
        systems = self._in_cell.get(serial(axial(at, self.layout)))
        return systems[0] if systems else None

    def system(self, place: Place | None) -> SystemT | None:
        number = self.numbers.get(place.system or "") if place else None
        return None if number is None else self.systems[number]

    def locate(self, place: PlaceT, pointer: str) -> PlaceT:
        """The same place, in ids, with what it left out filled in."""
        if not self.has_map:
            return place
        if place.system and self._is_path(place.system):
            return self._follow(place, type(place).model_fields, f"{pointer}/system")
        return self._in_ids(place, pointer)

    def _in_ids(self, place: PlaceT, pointer: str) -> PlaceT:
        if not (place.system or place.region or place.site):
            raise Refusal("invalidTrip", pointer, "This place names nothing. Give a `system`, `region` or `site`.")
        if place.system and place.system not in self.numbers:
            place = self._spelt_out(place, f"{pointer}/system")
        number = self.numbers[place.system] if place.system else None
        region_id, site_id = place.region, place.site
        if (region_id or site_id) and (number is None or self.systems[number].regions is not None):
            number, region, site_id = self._inside(number, place, pointer)
            region_id = region.id
        assert number is not None
        ids = self.systems[number].id, region_id, site_id
        if ids == (place.system, place.region, place.site):
            return place
        return place.model_copy(update=dict(zip(("system", "region", "site"), ids, strict=True)))

    def region(self, place: Place) -> Any:
        """The map's entry for a located place's region, if it has one."""
        if not place.region or place.system not in self.numbers:
            return None
        regions, _ = self._regions_of(self.numbers[place.system])
        found = regions.matches(place.region)
        return regions.things[found[0]] if found else None

    def site(self, place: Place) -> Any:
        """Likewise, for its site."""
        if not place.site or not (region := self.region(place)):
            return None
        return next((site for site in self.visible(region.sites) if site.id == place.site), None)

    def same_system(self, first: Place, second: Place) -> bool:
        """Of two located places. Names that the map does not list match as people type them."""
        return _same(first.system, second.system, listed=self.has_map)

    def same_region(self, first: Place, second: Place) -> bool:
        """Likewise, of two located places in one system."""
        return _same(first.region, second.region, listed=self.region(second) is not None)

    def same_site(self, first: Place, second: Place) -> bool:
        """Likewise, of two located places in one region."""
        region = self.region(second)
        return _same(first.site, second.site, listed=region is not None and region.sites is not None)

    def way(self, first: Place | None, last: Place | None) -> str:
        """Words such as " from Ash to Brine", for as much as is known."""
        if first and last and first.system and last.system and first.system != last.system:
            return self._way(self.name(first.system), self.name(last.system))
        in_space = any(place and place.in_words(self.name) for place in (first, last))
        if first and last and not in_space and bool(first.region or first.site) != bool(last.region or last.site):
            # Inside one system, its own name says nothing.
            first, last = (first, None) if first.region or first.site else (None, last)
        return self._way(self.title(first) if first else None, self.title(last) if last else None)

    @staticmethod
    def _way(start: str | None, end: str | None) -> str:
        if start == end:
            return f" at {start}" if start else ""
        return (f" from {start}" if start else "") + (f" to {end}" if end else "")

    def name(self, system: str | Hex) -> str:
        """A system's name, or a hex's label with its sector."""
        if isinstance(system, Hex):
            return self._labels.label(system)
        if system not in self.numbers:
            return system
        title, at = self[system].title, self[system].hex
        # A star with no name is called after its hex.
        return self.name(at) if title.isdigit() and at and title == self.hex_label(at) else title

    def connection_name(self, connection: str) -> str:
        """Of one that the map lists under this id."""
        for field, value in self._source or ():
            for thing in value if field != "systems" and isinstance(value, list) else ():
                if isinstance(thing, Named) and thing.id == connection and self.shows(thing):
                    return thing.title
        return connection

    def title(self, place: Place) -> str:
        """The name of the smallest thing that a located place names."""
        thing = self.site(place) if place.site else self.region(place)
        name = thing.title if thing else place.site or place.region or self.name(place.system or "an unnamed place")
        return place.in_words(self.name) or place.titled(name)

    def _is_path(self, name: str) -> bool:
        return "/" in name and not self._is_name(name)

    def _is_name(self, name: str) -> bool:
        """Of anything that this request may see."""
        lookups = self._lookup, self._regions_of(None)[0], self._sites_of(None, ())[0]
        return any(lookup.matches(name) for lookup in lookups)

    def _follow(self, place: PlaceT, fields: Collection[str], pointer: str, code: str = "") -> PlaceT:
        """Locate a place whose `system` is a path. `pointer` is that of the path, whichever part of it is at fault."""
        named = read_path(place.system or "", fields, self._is_name, pointer)
        for level in ("region", "site"):
            if level in named and getattr(place, level):
                raise Refusal("invalidTrip", pointer, f"This path names a {level}, and so does `{level}`. Remove one.")
        try:
            return self._in_ids(place.model_copy(update={"system": None, **named}), pointer)
        except Refusal as refusal:
            raise Refusal(code or refusal.code, pointer, refusal.detail) from None

    def _meanings(self, name: str, pointer: str, code: str = "") -> list[Place]:
        """What a name may mean where a system is asked for: one place at least, and all in one system."""
        if self._lookup.matches(name):
            return [Place(system=self.systems[self._lookup.find(name, pointer, code, self._whereabouts)].id)]
        (regions, owners), (sites, homes) = self._regions_of(None), self._sites_of(None, ())
        cells = [serial(axial(at, self.layout)) for at in self._labels.hexes(name)]
        places = [Place(system=system) for cell in cells for system in self._in_cell.get(cell, ())]
        for at in regions.matches(name):
            places.append(Place(system=self.systems[owners[at]].id, region=regions.things[at].id))
        namesakes = {(place.system, place.region) for place in places}
        for at in sites.matches(name):
            number, region = homes[at]
            # A port that is named after its planet gives way to the planet.
            if (self.systems[number].id, region.id) not in namesakes:
                places.append(Place(system=self.systems[number].id, region=region.id, site=sites.things[at].id))
        if not places:
            inside = [thing.title for thing in (*regions.things, *sites.things)]
            raise self._lookup.unknown(name, pointer, code, also=inside, advice=self._labels.why_no_star(name))
        if len({place.system for place in places}) > 1:
            raise self._ambiguous(name, places, pointer, code)
        return places

    def _whereabouts(self, number: int) -> str:
        at = self.systems[number].hex
        return f"hex {self.name(at)}" if at else ""

    def _spelt_out(self, place: PlaceT, pointer: str) -> PlaceT:
        """The place with the id of its system, and the region or site if that is what its `system` named."""
        meant, *others = self._meanings(place.system or "", pointer)
        if place.region or (place.site and others):
            return place.model_copy(update={"system": meant.system})
        if others:
            raise self._ambiguous(place.system or "", [meant, *others], pointer)
        site = place.site or meant.site
        return place.model_copy(update={"system": meant.system, "region": meant.region, "site": site})

    def _ambiguous(self, name: str, places: Sequence[Place], pointer: str, code: str = "") -> Refusal:
        fits = []
        is_of_sectors = len(self._labels.hexes(name)) > 1
        for place in places:
            steps = [self.system(place), self.region(place), self.site(place)]
            path = "/".join(step.title for step in steps if step)
            fits.append(f"{path} ({self._whereabouts(self.numbers[place.system or ''])})" if is_of_sectors else path)
        which = "sector" if is_of_sectors else "system or region"
        detail = f'"{name}" fits more than one place: {listing(fits)}. Say which {which} is meant.'
        return Refusal(code or "ambiguousPlace", pointer, detail)

    def _hidden_cell(self, name: str) -> Cell | None:
        at = self._hidden.things[self._hidden.matches(name)[0]].hex
        return axial(at, self.layout) if at else None

    def _is_hidden(self, name: str) -> bool:
        found = self._hidden.matches(name)
        return bool(found) and (self._hidden.things[found[0]].id == name or not self._lookup.matches(name))

    def _inside(self, number: int | None, place: Place, pointer: str) -> tuple[int, Region, str | None]:
        regions, owners = self._regions_of(number)
        if place.region and (not place.site or len(regions.matches(place.region)) < 2):
            at = regions.find(place.region, f"{pointer}/region", owner=lambda at: self.systems[owners[at]].title)
            if not place.site or regions.things[at].sites is None:
                return owners[at], regions.things[at], place.site
        assert place.site
        sites, homes = self._sites_of(number, tuple(regions.matches(place.region)) if place.region else ())

        def home(at: int) -> str:
            return f"{homes[at][1].title}, {self.systems[homes[at][0]].title}"

        at = sites.find(place.site, f"{pointer}/site", owner=home)
        return *homes[at], sites.things[at].id

    @remembered
    def _regions_of(self, number: int | None) -> tuple[Lookup[Region], list[int]]:
        """The regions of one system or of all, and the system that each is in."""
        numbers = range(len(self.systems)) if number is None else [number]
        pairs = [(at, region) for at in numbers for region in self.visible(self.systems[at].regions)]
        return Lookup([region for _, region in pairs], "region", self._where(number)), [at for at, _ in pairs]

    @remembered
    def _sites_of(self, number: int | None, chosen: Sequence[int]) -> tuple[Lookup[Any], list[tuple[int, Region]]]:
        """The sites of those regions at some positions, or with none of all, and where each is."""
        regions, owners = self._regions_of(number)
        pairs = [(at, site) for at in chosen or range(len(owners)) for site in self.visible(regions.things[at].sites)]
        where = f"in {regions.things[chosen[0]].title}" if chosen else self._where(number)
        return Lookup([site for _, site in pairs], "site", where), [(owners[at], regions.things[at]) for at, _ in pairs]

    def _where(self, number: int | None) -> str:
        return "on the map" if number is None else f"in {self.systems[number].title}"

    def _check_ids(self, listed: Sequence[SystemT]) -> None:
        if len(self.numbers) < len(self.systems):
            self.require_unique(listed, "/map/systems")
        for position, system in enumerate(listed):
            if not system.regions or not self.shows(system):
                continue
            if len({region.id for region in system.regions}) < len(system.regions):
                self.require_unique(system.regions, f"/map/systems/{position}/regions")
            for index, region in enumerate(system.regions):
                if region.sites and len(region.sites) > 1 and self.shows(region):
                    self.require_unique(region.sites, f"/map/systems/{position}/regions/{index}/sites")


def _same(first: str | None, second: str | None, listed: bool) -> bool:
    return first == second if listed else fold(first or "") == fold(second or "")
