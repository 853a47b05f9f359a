"""`importMap` and `drawMap`: a world's port, size and fuel, from its profile or from columns of their own."""

import re
from collections.abc import Iterator

from leygate.plugin import MapFormat, cells
from leygate.rulesets.jump_space.schema import JumpSpaceSystem

# A profile's figures go on from 9 with letters, less I. Any other sign means that the figure is unknown.
_FIGURES = {sign: value for value, sign in enumerate("0123456789ABCDEFGHJKL")}
# The seas under an exotic, corrosive or insidious atmosphere are not of water.
_NO_WATER_UNDER = "ABC"
_PORTS = {
    "A": "class A port: refined fuel",
    "B": "class B port: refined fuel",
    "C": "class C port: unrefined",
    "D": "class D port: unrefined",
    "E": "class E port: no fuel",
}


def _profile(cell: str) -> str:
    return re.sub(r"[\s-]", "", cell).upper()


def _uwp(cell: str) -> dict[str, object]:
    profile = _profile(cell)
    if not re.match(r"[0-9A-Z?.]{7}", profile):
        raise ValueError("a world's profile, such as B564500-9")
    port, size, atmosphere, seas = list(profile[:4])
    return {
        "starport": port if port in _PORTS else "X",
        "size": _FIGURES.get(size, 0),
        "water": _FIGURES.get(seas, 0) > 0 and atmosphere not in _NO_WATER_UNDER,
    }


def _unknown_in_uwp(cell: str) -> str | None:
    if not cell:
        return "No profile is given, so there is no port unless another column or file gives one"
    port, size, _, seas = list(_profile(cell).ljust(4)[:4])
    has_figures = size in _FIGURES and seas in _FIGURES
    if port not in _PORTS and not has_figures:
        return "A profile that is unknown is taken as no port, and its unknown figures as 0"
    if port not in (*_PORTS, "X"):
        return "A starport that is unknown, or not of class A to E, is taken as no port"
    return None if has_figures else "A size or hydrographics that is unknown is taken as 0"


def _pbg(cell: str) -> dict[str, object]:
    """The last figure counts the gas giants. A spreadsheet may have dropped the zeros in front."""
    if not (found := re.fullmatch(r"(?i)[0-9A-Z?.-]{0,2}([0-9A-Z?.-])(\.0+)?", cell)):
        raise ValueError("three figures, such as 703")
    return {"gasGiant": _FIGURES.get(found[1].upper(), 0) > 0}


def _unknown_in_pbg(cell: str) -> str | None:
    if cell and cell[-1].upper() not in _FIGURES:
        return "An unknown number of gas giants is taken as none"
    return None


_class = cells.one_of(*_PORTS, "X", also={"none": "X"})


def _starport(cell: str) -> str:
    return _class(re.sub(r"(?i)^class\b", "", cell))


def _size(cell: str) -> int:
    return _FIGURES[cell.upper()] if cell.upper() in _FIGURES else cells.whole(cell)


def _any(cell: str) -> bool:
    """A flag, or a count."""
    if cells.key(cell) == "none":
        return False
    return int(cell) > 0 if re.fullmatch(r"[0-9]{1,3}", cell) else cells.flag(cell)


def _gas_giant(cell: str) -> bool:
    """The books mark one with a G."""
    return cells.key(cell) in ("g", "gg", "gasgiant", "present") or _any(cell)


MAP_FORMAT = MapFormat(
    hex_layout="evenQ",
    system_columns=[
        cells.Column("starport", ("Starport", "Starport class"), _starport),
        cells.Column("size", ("Size", "World size"), _size),
        cells.Column("water", ("Water",), _any),
        cells.Column("gasGiant", ("Gas giant", "Gas giants", "GG", "Has gas giant", "Gas giant present"), _gas_giant),
        cells.FUEL_PRICE,
        cells.Column("uwp", ("UWP", "UPP"), _uwp, implies=True, assumes=_unknown_in_uwp),
        cells.Column("pbg", ("PBG",), _pbg, implies=True, assumes=_unknown_in_pbg),
    ],
    guess_system=lambda level: [("starport", "B", why) for _, _, why in cells.guess_colonized(level)],
    guess_station=[("starport", "B", why) for _, _, why in cells.STATION_SELLS_FUEL],
)


def marks(system: JumpSpaceSystem) -> Iterator[tuple[str, str, str]]:
    if system.starport in _PORTS:
        yield system.starport, _PORTS[system.starport], "#7df0c8" if system.starport in "ABCD" else "#8e9ab8"
    if system.gas_giant:
        yield "●", "gas giant", "#ff8f5e"
    if system.water:
        yield "≈", "water", "#5cb8ff"
