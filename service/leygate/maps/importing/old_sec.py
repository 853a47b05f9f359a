"""Traveller's older sector files. They have no header, so one is supplied."""

import re

from leygate.maps.importing.findings import Origin
from leygate.maps.importing.limits import Limits
from leygate.maps.importing.tables import Table, filled_rows

_LONGEST_LINE = 120
# A name and a hex, in either order, then a world's profile such as B564500-9.
_UWP = r" (?P<UWP>[A-Z?.][0-9A-Z?.]{6}-[0-9A-Z?.-])"
_ORDERS = (re.compile(r"(?P<Name>.*?)(?P<Hex>\d{4})" + _UWP), re.compile(r"(?P<Hex>\d{4})(?P<Name>.*?)" + _UWP))
_BASE = re.compile(r"\s{1,2}[A-Z](?!\S)")
_PBG = re.compile(r"\s(?P<PBG>[0-9X?][0-9A-FX?]{2})(?:\s+(?P<Allegiance>\S{2,4})(?!\S)|\s*$)")
# A letter that is close to the remarks and far from the PBG is one of the remarks.
_ZONE_BEFORE_PBG = re.compile(r"\s[A-Z]\s?$|\s\s[A-Z]\s*$")
# The oldest files have no PBG, and a G for a gas giant.
_GAS_GIANT = re.compile(r"\sG(?:\s+(?P<Allegiance>[A-Z][a-z]))?\s*$")
_LAST_ZONE = re.compile(r"\s([ARFU]|(?i:amber|red)(?: [Zz]one)?)\.?\s*$")
_OTHERS = ("Bases", "Remarks", "Zone", "PBG", "Gas giant", "Allegiance", "Stars")


def read_old_sec(origin: Origin, lines: list[str], limits: Limits) -> list[Table]:
    """Any line that is no world becomes a comment."""
    texts = [" ".join(line[:_LONGEST_LINE].split()) for line in lines]
    # A name may hold four figures too, so the whole file decides the order.
    order = max(_ORDERS, key=lambda each: sum(bool(each.match(text)) for text in texts))
    if not any(map(order.match, texts)):
        return []
    worlds: dict[int, dict[str, str]] = {}
    rests: dict[int, str] = {}
    for number, (line, text) in enumerate(zip(lines, texts, strict=True), 1):
        world = order.match(text)
        if world and not text.startswith("#"):
            worlds[number] = world.groupdict()
            rests[number] = line[:_LONGEST_LINE].partition(world["UWP"])[2].rstrip()
        elif re.search(r"(?i)\bhex\b", text) and re.search(r"(?i)\b(hidden|visible)\b", line):
            raise origin.at(number).refuse("Put a rule of dashes under the header, a run for each column.")
    has_bases = any(map(_is_in_columns, rests.values()))
    for number, rest in rests.items():
        limits.seconds_left()
        worlds[number] |= _past_the_profile(rest, has_bases)
    header = ["Name", "Hex", "UWP", *(title for title in _OTHERS if any(each.get(title) for each in worlds.values()))]
    numbered = [(0, header)]
    for number, text in enumerate(texts, 1):
        if number in worlds:
            numbered.append((number, [worlds[number].get(title, "") for title in header]))
        elif text:
            numbered.append((number, ["# No world"]))
    return [Table(origin, list(filled_rows(numbered, limits)))]


def _is_in_columns(rest: str) -> bool:
    """Whether a line is padded, and has room for a base and remarks as well as for a zone and a gas giant."""
    return len(rest) > 10 and bool(re.search(r"\s\s", rest))


def _past_the_profile(rest: str, has_bases: bool) -> dict[str, str]:
    """The cells by their titles. Bases have the same letters as zones, so only its column tells a base."""
    cells = {}
    if has_bases and (base := _BASE.match(rest)):
        cells["Bases"], rest = base[0], rest[base.end() :]
    if pbg := _PBG.search(rest):
        cells |= pbg.groupdict("") | {"Stars": rest[pbg.end() :]}
        rest = rest[: pbg.start()]
        zone = _ZONE_BEFORE_PBG.search(rest)
    else:
        if giant := _GAS_GIANT.search(rest):
            cells |= giant.groupdict("") | {"Gas giant": "yes"}
            rest = rest[: giant.start()]
        zone = _LAST_ZONE.search(rest)
    if zone:
        cells["Zone"], rest = zone[0], rest[: zone.start()]
    return cells | {"Remarks": rest.strip()}
