"""Hexes as people write them: "0304" or, on a map of several sectors, "Spinward Marches 1910"."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from leygate.maps.hexes import SECTOR_COLUMNS, SECTOR_ROWS, hex_label, sector_of
from leygate.maps.models import MAX_COORDINATE, Hex, Map, Sector, System
from leygate.names import fold
from leygate.phrases import listing

Position = tuple[int, int]
_LABEL = re.compile(r"(?:(?P<sector>.+?)[ ,:]+)??(?:(?P<figures>[0-9]{4})|(?P<pair>-?[0-9]{1,7}, ?-?[0-9]{1,7}))")


def is_label(text: str) -> bool:
    """Whether it has the form of one, on any map."""
    return bool(_LABEL.fullmatch(fold(text)))


def labels_of(source: Map[Any], systems: Iterable[System[Any]]) -> "HexLabels":
    """For one who knows of these `systems`."""
    stars = (system.hex for system in systems if system.hex)
    return HexLabels(source.labels_by_sector, source.sectors or (), stars, source.name)


class HexLabels:
    """Each hex has one label, which means no other hex.

    The map is the sectors that it lists and those that hold the `stars`. A hex outside them is counted on from the
    nearest, as a column and a row: "Fen 34,10" is two columns past Fen 3210.
    """

    def __init__(self, by_sector: bool, sectors: Sequence[Sector], stars: Iterable[Hex], map_name: str | None) -> None:
        self._by_sector = by_sector
        listed = {(each.x, each.y): each for each in sectors if by_sector or (each.x, each.y) == (0, 0)}
        self._has_sectors = by_sector or bool(listed)
        with_stars = {sector_of(at.col, at.row) for at in stars} if by_sector else set()
        self._positions = sorted(with_stars.union(listed)) or [(0, 0)]
        self._called: dict[str, list[Position]] = {}
        for position in self._positions:
            names = [_by_position(position)]
            if sector := listed.get(position):
                names += [sector.name, sector.abbreviation or sector.name]
            elif map_name and len(self._positions) == 1:
                names.append(map_name)
            for name in set(map(fold, names)):
                self._called.setdefault(name, []).append(position)
        self._names = {position: _by_position(position) for position in self._positions}
        for position, sector in listed.items():
            if len(self._called[fold(sector.name)]) == 1:
                self._names[position] = sector.name

    def label(self, at: Hex) -> str:
        position = sector_of(at.col, at.row)
        if position in self._names or not self._by_sector:
            label = hex_label(at.col, at.row, self._by_sector)
        else:
            position = min(self._positions, key=lambda each: _gap(at, each))
            label = f"{at.col - position[0] * SECTOR_COLUMNS},{at.row - position[1] * SECTOR_ROWS}"
        return f"{self._names[position]} {label}" if len(self._names) > 1 else label

    def hexes(self, text: str) -> list[Hex]:
        """Those that a text may mean: several, if it does not say which sector."""
        found = _LABEL.fullmatch(fold(text))
        if not found:
            return []
        if figures := found["figures"]:
            col, row = int(figures[:2]), int(figures[2:])
            # Such a slip would otherwise mean a hex of the next sector.
            if sector_of(col, row) != (0, 0) and (self._by_sector or (found["sector"] and self._has_sectors)):
                return []
        else:
            col, row = map(int, found["pair"].split(","))
        positions = self._called.get(found["sector"], []) if found["sector"] else self._positions
        cells = [(col + x * SECTOR_COLUMNS, row + y * SECTOR_ROWS) for x, y in positions]
        return [Hex(col=col, row=row) for col, row in cells if max(abs(col), abs(row)) <= MAX_COORDINATE]

    def why_no_star(self, text: str) -> str | None:
        """For a text that names nothing, and was most likely meant as a label."""
        found, hexes = _LABEL.fullmatch(fold(text)), self.hexes(text)
        if not (found and self._has_sectors):
            return None
        if len(hexes) == 1:
            return f"The hex {self.label(hexes[0])} is empty. Name a system."
        if hexes:
            return f"Say which sector is meant: {listing([self.label(at) for at in hexes], 'or')}."
        if found["sector"] and found["sector"] not in self._called:
            return f"Before a hex, name one of the map's sectors: {listing(list(self._names.values()), 'or')}."
        return f"A sector's hexes go from 0101 to {SECTOR_COLUMNS}{SECTOR_ROWS}."


def _by_position(position: Position) -> str:
    return f"Sector ({position[0]},{position[1]})"


def _gap(at: Hex, sector: Position) -> int:
    """The columns and rows from a hex to the middle of a sector, doubled to keep them whole."""
    across = 2 * at.col - (2 * sector[0] + 1) * SECTOR_COLUMNS - 1
    down = 2 * at.row - (2 * sector[1] + 1) * SECTOR_ROWS - 1
    return abs(across) + abs(down)
