"""Traveller's sectors. Each numbers its own hexes, so only their XML metadata can set them side by side."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import ParseError, fromstring

from leygate.maps.hexes import SECTOR_COLUMNS, SECTOR_ROWS, sector_of
from leygate.maps.importing import cells
from leygate.maps.importing.findings import WHAT_IS_READ, Findings, Origin, Thing
from leygate.maps.importing.job import Job
from leygate.names import fold
from leygate.phrases import count, listing

_CURE = "Give each sector a file, and its XML metadata under the same name, such as west.tab and west.xml."


@dataclass
class Sector(Findings):
    name: str = ""
    place: tuple[int, int] = (0, 0)
    """Counted in whole sectors."""


def read_metadata(origin: Origin, text: str, job: Job) -> None:
    if not re.search(r"<Sector[\s>]", text):
        raise origin.refuse(f"This is XML or HTML. {WHAT_IS_READ}")
    # Without one, XML can neither define an entity nor name another file.
    if "<!DOCTYPE" in text:
        raise origin.refuse("XML with a DOCTYPE is not read. Remove that.")
    job.limits.count("entries", text.count("<") - text.count("</"))
    try:
        root = fromstring(text.lstrip())
        x, y = (cells.whole(root.findtext(f"{{*}}{axis}", "")[:100]) for axis in "XY")
    except ParseError as error:
        raise origin.at(error.position[0]).refuse(f"This XML cannot be read: {error.msg}.") from None
    except ValueError:
        raise origin.refuse("The sector needs an <X> and a <Y>, as whole numbers. Add them.") from None
    job.add(Sector(origin, {"labelsBySector": True}, name=cells.text(root.findtext("{*}Name", "")[:100]), place=(x, y)))
    if routes := root.findall(".//{*}Route"):
        job.remark(origin, "leftOut", f"The sector's {count(len(routes), 'route')}.")


def place_sectors(job: Job) -> None:
    """Moves each file's stars to its sector, and refuses two sectors in one place."""
    sectors = {found.origin.stem: found for found in job.findings if isinstance(found, Sector)}
    stems = {found.origin.stem for found in job.findings if found.systems}
    for found in job.findings:
        if isinstance(found, Sector) and (found.origin.stem not in stems or sectors[found.origin.stem] is not found):
            raise found.origin.refuse(f"No file of systems goes with this metadata. {_CURE}")
    if title := listing(sorted({each.name for each in sectors.values()} - {""}), most=2)[:100]:
        job.findings[0].settings.setdefault("name", title)
    is_wide = any(found.settings.get("labelsBySector") for found in job.findings)
    known: list[Thing] = []
    sector_names: dict[tuple[int, int], str] = {}
    for found in job.findings:
        job.limits.seconds_left()
        names = {fold(star.fields.pop("sector")) for star in found.systems if "sector" in star.fields}
        stars = [star for star in found.systems if star.hex]
        sector = sectors.get(found.origin.stem)
        if stars and is_wide and not found.settings.get("labelsBySector"):
            _move(found, stars, sector, known)
        for star in stars:
            star.is_in_sector = is_wide or (found.is_traveller and sector_of(*star.hex or ()) == (0, 0))
        if found.is_traveller and stars:
            names = {fold(sector.name)} - {""} if sector and len(names) < 2 else names
            place = sector_of(*stars[0].hex or ()) if is_wide else (0, 0)
            is_named_alike = bool(names) and names == {sector_names.get(place)}
            is_named_otherwise = any(sector_names.setdefault(place, name) != name for name in names)
            if is_named_otherwise or (not is_named_alike and _clashes(known, stars)):
                raise found.origin.refuse(f"These are two sectors, which would lie over each other. {_CURE}")
        if found.is_traveller or (sector and found.assumes_layout):
            found.settings["hexLayout"] = "evenQ"
            text = "The sheet is Traveller's, so its hexes are read as `evenQ`: even columns sit lower."
            job.remark(found.origin, "guess", text)
        known += stars


def _move(found: Findings, stars: list[Thing], sector: Sector | None, known: list[Thing]) -> None:
    places = {sector.place} if sector else {sector_of(*star.hex or ()) for star in known}
    # A Leygate map has its hexes on the wide grid already.
    if places and not sector and not found.assumes_layout:
        return
    if len(places) != 1:
        raise found.origin.refuse(f"Nothing says which sector these hexes are in. {_CURE}")
    ((x, y),) = places
    for star in stars:
        at = star.fields["hex"]
        if sector_of(at["col"], at["row"]) != (0, 0):
            raise star.origin.refuse(f"`hex` must be from 0101 to {SECTOR_COLUMNS}{SECTOR_ROWS} in a sector.")
        star.fields["hex"] = {"col": at["col"] + x * SECTOR_COLUMNS, "row": at["row"] + y * SECTOR_ROWS}


def _clashes(known: list[Thing], stars: list[Thing]) -> bool:
    """Whether, of the stars whose hex or name is taken in the same subsectors, under a third are the same star."""
    subsectors = {star.subsector for star in stars}
    taken = {(star.hex, fold(star.title)) for star in known if star.subsector in subsectors and not star.is_unnamed}
    hexes, names = {at for at, _ in taken}, {name for _, name in taken}
    named = [(star.hex, fold(star.title)) for star in stars if not star.is_unnamed]
    met = [(at, name) for at, name in named if at in hexes or name in names]
    return len(stars) > 1 and 3 * len(taken.intersection(met)) < len(met)
