"""Traveller's subsectors, A to P. Referees often number each one's hexes by itself, from 0101 to 0810."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import chain, pairwise

from leygate.maps.hexes import SECTOR_COLUMNS, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS, hex_label
from leygate.maps.importing.findings import Findings, Thing
from leygate.maps.importing.job import Job
from leygate.names import fold
from leygate.phrases import listing

_WORD = re.compile(r"(?i)sub-?sector(?!s)")
_HEADING = re.compile(r"(?i)[\s\"#/=-]*(sub-?sector\b[^,;\t\"]*|[\w' ]+ sub-?sector\b(?=[\s\",;=-]*$))")
_HEADER = re.compile(r"(?i)\bu[wp]p\b")
_LETTERS = (r"sub-?sector[\s_:(-]*([a-p])(?![^\W_]|')", r"^([a-p])(?:$|\s*[:.)–—-])", r"\(([a-p])\)")


def note_headings(sheets: list[Findings], lines: list[str]) -> None:
    """Puts each star of a text file in the subsector that a line above it names."""
    headings = {}
    for number, line in enumerate(lines, 1):
        if (named := _HEADING.match(line[:100])) and not _HEADER.search(line):
            headings[number] = named[1]
    numbers = list(headings)
    for star in chain.from_iterable(found.systems for found in sheets if not _WORD.search(found.title)):
        above = bisect(numbers, star.origin.row or 0)
        # A run of such lines only lists the sector's subsectors.
        if above and numbers[above - 1] - 1 not in headings:
            star.fields.setdefault("subsector", headings[numbers[above - 1]].strip())


def place_subsectors(files: list[Findings], job: Job) -> None:
    """Of the files of one sector. Moves the stars of each subsector that would lie over another."""
    groups = defaultdict(list)
    for found in files:
        subsector = _title(found)
        for star in found.systems:
            # A row need not repeat the subsector of the one above.
            subsector = star.fields.pop("subsector", subsector)
            if star.hex:
                groups[_letter(subsector) or subsector].append(star)
    others = groups.pop("", [])
    # A subsector that a stored map has already stays where it is.
    known = {(fold(star.title), star.hex) for star in others if not star.is_unnamed}
    alone = {title: stars for title, stars in groups.items() if _is_numbered_alone(stars, known)}
    if len(alone) > 1 and not all(map(_letter, alone)):
        _refuse_unlettered(alone)
    if len(groups) > 1 or others:
        for title, stars in alone.items():
            if _letter(title) not in ("", "A"):
                _move(stars, title, job)
    if not groups:
        _remark_on_overlaps(files, job)


def _title(found: Findings) -> str:
    """Of its table or its file, if that is a subsector's."""
    if _WORD.search(found.title) or (found.is_traveller and _letter(found.title)):
        return found.title
    return found.origin.file if _WORD.search(found.origin.file) else ""


def _letter(title: str) -> str:
    for pattern in _LETTERS:
        if found := re.search(pattern, fold(title)):
            return found[1].upper()
    return ""


def _is_numbered_alone(stars: list[Thing], known: set[tuple[str, tuple[int, int] | None]]) -> bool:
    return all(star.subsector == (0, 0) and (fold(star.title), star.hex) not in known for star in stars)


def _refuse_unlettered(groups: dict[str, list[Thing]]) -> None:
    titles = [stars[0].origin.quote(title) for title, stars in groups.items()]
    cause = f"The subsectors {listing(titles)} each number their hexes from 0101, and would lie over each other."
    cure = 'Give each its letter, as in "Subsector B", or number the hexes across the sector.'
    raise list(groups.values())[-1][0].origin.refuse(f"{cause} {cure}")


def _remark_on_overlaps(files: list[Findings], job: Job) -> None:
    """Tables under bare names may be subsectors, or parts of one."""
    sheets = [found for found in files if found.is_traveller]
    in_the_first = [found for found in sheets if {star.subsector for star in found.systems} == {(0, 0)}]
    for earlier, found in pairwise(in_the_first):
        if {star.hex for star in earlier.systems}.isdisjoint(star.hex for star in found.systems):
            text = "These worlds are taken to be in the same subsector as those before them. If they are not, give"
            job.remark(found.origin, "guess", f'{text} each table or file its letter, as in "Subsector B".')


def _move(stars: list[Thing], letter: str, job: Job) -> None:
    down, across = divmod(ord(letter) - ord("A"), SECTOR_COLUMNS // SUBSECTOR_COLUMNS)
    columns, rows = across * SUBSECTOR_COLUMNS, down * SUBSECTOR_ROWS
    first = hex_label(columns + 1, rows + 1, by_sector=False)
    text = f"The hexes of subsector {letter} are moved to its place in the sector: 0101 is now {first}."
    for star in stars:
        star.move(columns, rows)
        job.remark(star, "guess", text)
