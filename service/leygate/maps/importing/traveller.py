"""Traveller's sectors. Each numbers its own hexes, so only their positions can set them side by side."""

from collections import defaultdict

from leygate.maps.hexes import SECTOR_COLUMNS, SECTOR_ROWS, sector_of
from leygate.maps.importing.findings import Findings, SectorNote, Thing
from leygate.maps.importing.job import Job
from leygate.maps.importing.sector_notes import Metadata
from leygate.maps.importing.subsectors import place_subsectors
from leygate.names import fold
from leygate.phrases import listing

Position = tuple[int, int]
_CURE = (
    "Give each sector a file, and its position: an <X> and a <Y> in XML metadata under the same name, "
    'such as west.tab and west.xml, or a line such as "# -1,0" above its worlds.'
)
_TWO_SECTORS = f"These are two sectors, which would lie over each other. {_CURE}"


def place_sectors(job: Job) -> None:
    """Moves each file's stars to its sector, lists the sectors on the map, and refuses two in one place."""
    metadata = _metadata(job)
    files = [found for found in job.findings if not isinstance(found, Metadata)]
    for found in files:
        _complete_note(found, metadata.get(found.origin.stem), job)
    is_wide = _is_wide(files, metadata, job)
    by_position = defaultdict(list)
    for found in files:
        by_position[found.sector.place].append(found)
    for together in by_position.values():
        place_subsectors(together, job)
    known: list[Thing] = []
    sectors: dict[Position, SectorNote] = {}
    for found in files:
        job.limits.seconds_left()
        for each in found.settings.pop("sectors", ()):
            sectors[each["x"], each["y"]] = SectorNote(each["name"], each.get("abbreviation", ""))
        stars = [star for star in found.systems if star.hex]
        was_wide = found.settings.pop("labelsBySector", False)
        if stars and is_wide and not was_wide:
            _move(found, stars, sectors, known)
        for star in stars:
            star.is_in_sector = is_wide or (found.is_traveller and sector_of(*star.hex or ()) == (0, 0))
        if stars and (found.is_traveller or found.origin.stem in metadata):
            place = sector_of(*stars[0].hex or ()) if is_wide else (0, 0)
            earlier = sectors.get(place, SectorNote())
            if found.is_traveller and _is_another_sector(found.sector, earlier, stars, known):
                raise found.origin.refuse(_TWO_SECTORS)
            sectors[place] = found.sector.completed_by(earlier)
        _make_guesses(found, metadata.get(found.origin.stem), job)
        known += stars
    _describe_the_map(sectors, is_wide, job)


def _metadata(job: Job) -> dict[str, SectorNote]:
    """By the name of the files that each is for."""
    stems = {found.origin.stem for found in job.findings if found.systems or found.is_traveller}
    metadata = {}
    for found in job.findings:
        if isinstance(found, Metadata):
            if found.origin.stem not in stems or found.origin.stem in metadata:
                raise found.origin.refuse(f"No file of systems goes with this metadata. {_CURE}")
            metadata[found.origin.stem] = found.sector
    return metadata


def _complete_note(found: Findings, metadata: SectorNote | None, job: Job) -> None:
    """The metadata comes first, then the file's comments, then its Sector column, then its name."""
    column = {fold(name): name[:100] for star in found.systems if (name := star.fields.pop("sector", ""))}
    if len(column) > 1 and any(star.hex for star in found.systems):
        raise found.origin.refuse(_TWO_SECTORS)
    note = found.sector
    if metadata:
        if metadata.place and note.place not in (None, metadata.place):
            job.remark(found.origin, "leftOut", "The position above the worlds, as the metadata gives another.")
        note = metadata.completed_by(note)
    short = next(iter(column.values()), "")
    found.sector = note.completed_by(SectorNote(abbreviation=short))
    if metadata or note.place:
        found.sector = found.sector.completed_by(SectorNote(name=found.origin.title[:100]))


def _is_wide(files: list[Findings], metadata: dict[str, SectorNote], job: Job) -> bool:
    """Whether hexes count across sectors. One sector's comment does not move it away from files that have none."""
    if any(found.settings.get("labelsBySector") for found in files) or any(each.place for each in metadata.values()):
        return True
    places = {found.sector.place for found in files if any(star.hex for star in found.systems)}
    if None in places and len(places) == 2:
        for found in files:
            if found.sector.place:
                job.remark(found.origin, "leftOut", "The sector's position, as the other files have none.")
                found.sector = found.sector._replace(place=None)
        return False
    return any(places)


def _move(found: Findings, stars: list[Thing], sectors: dict[Position, SectorNote], known: list[Thing]) -> None:
    if found.sector.place:
        places = {found.sector.place}
    else:
        named = {place for place, sector in sectors.items() if sector.names & found.sector.names}
        places = named or {sector_of(*star.hex or ()) for star in known}
        # A Leygate map has its hexes on the wide grid already.
        if places and not found.assumes_layout:
            return
    if len(places) != 1:
        raise found.origin.refuse(f"Nothing says which sector these hexes are in. {_CURE}")
    ((x, y),) = places
    for star in stars:
        if sector_of(*star.hex or ()) != (0, 0):
            raise star.origin.refuse(f"`hex` must be from 0101 to {SECTOR_COLUMNS}{SECTOR_ROWS} in a sector.")
        star.move(x * SECTOR_COLUMNS, y * SECTOR_ROWS)


def _is_another_sector(note: SectorNote, earlier: SectorNote, stars: list[Thing], known: list[Thing]) -> bool:
    """Than the one that is in its place. Unless their names agree, that is for the stars to tell."""
    if not known or note.names & earlier.names:
        return False
    subsectors = {star.subsector for star in stars}
    taken = {(star.hex, fold(star.title)) for star in known if star.subsector in subsectors and not star.is_unnamed}
    hexes, names = {at for at, _ in taken}, {name for _, name in taken}
    named = [(star.hex, fold(star.title)) for star in stars if not star.is_unnamed]
    met = [(at, name) for at, name in named if at in hexes or name in names]
    # Of the stars whose hex or name is taken in the same subsectors, under a third are the same star.
    clashes = 3 * len(taken.intersection(met)) < len(met)
    if note.names and earlier.names:
        return clashes or not met
    return clashes and len(stars) > 1


def _make_guesses(found: Findings, metadata: SectorNote | None, job: Job) -> None:
    if found.sector.place and not (metadata and metadata.place):
        x, y = found.sector.place
        text = f"The comment's y is read as counting up the chart, so the sector is at <X> {x} and <Y> {y}."
        job.remark(found.origin, "guess", text)
    if found.is_traveller or (metadata and found.assumes_layout):
        found.settings["hexLayout"] = "evenQ"
        text = "The sheet is Traveller's, so its hexes are read as `evenQ`: even columns sit lower."
        job.remark(found.origin, "guess", text)


def _describe_the_map(sectors: dict[Position, SectorNote], is_wide: bool, job: Job) -> None:
    if not job.findings:
        return
    settings = job.findings[0].settings
    if title := listing(sorted({found.sector.name for found in job.findings} - {""}), most=2)[:100]:
        settings.setdefault("name", title)
    if is_wide:
        settings["labelsBySector"] = True
    for (x, y), note in sectors.items():
        if note.names:
            entry = {"name": note.name or note.abbreviation, "abbreviation": note.abbreviation or None, "x": x, "y": y}
            settings.setdefault("sectors", []).append(entry)
