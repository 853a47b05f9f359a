"""What a Traveller sector's XML metadata, or the comments in its file, say of its name and position."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from leygate.maps.importing import cells
from leygate.maps.importing.findings import WHAT_IS_READ, Findings, Origin, SectorNote
from leygate.maps.importing.job import Job
from leygate.phrases import count, listing

_POSITION = re.compile(r"#\s*\(?([+-]?\d{1,4})\s*,\s*([+-]?\d{1,4})\)?[\s,;]*")
# A name may be followed by its language, as in "Gur (kk)".
_NAMING = re.compile(r"(?i)#\s*(name|abbreviation)\s*:([^(,;\t]*)")


class Metadata(Findings):
    """Of an XML file. It speaks for the files of the same name."""


def read_metadata(origin: Origin, text: str, job: Job) -> None:
    if not re.search(r"<Sector[\s>]", text):
        raise origin.refuse(f"This is XML or HTML. {WHAT_IS_READ}")
    # Without one, XML can neither define an entity nor name another file.
    if "<!DOCTYPE" in text:
        raise origin.refuse("XML with a DOCTYPE is not read. Remove that.")
    job.limits.count("entries", text.count("<") - text.count("</"))
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise origin.at(error.position[0]).refuse(f"This XML cannot be read: {error.msg}.") from None
    name, abbreviation = root.findtext("{*}Name", ""), root.get("Abbreviation", "")
    note = SectorNote(cells.text(name[:100]), cells.text(abbreviation[:100]), _position(root, origin))
    job.add(Metadata(origin, sector=note))
    unread = {noun: len(root.findall(f".//{{*}}{noun.title()}")) for noun in ("route", "border", "region", "label")}
    if counts := [count(number, noun) for noun, number in unread.items() if number]:
        job.remark(origin, "leftOut", f"The sector's {listing(counts)}.")


def _position(root: Element, origin: Origin) -> tuple[int, int] | None:
    x, y = (root.findtext(f"{{*}}{axis}", "").strip()[:100] for axis in "XY")
    if not (x or y):
        return None
    try:
        return cells.whole(x), cells.whole(y)
    except ValueError:
        raise origin.refuse("The sector needs an <X> and a <Y>, as whole numbers, or neither.") from None


def read_comments(origin: Origin, lines: list[str]) -> SectorNote:
    """Lines such as `# Name: Fen` and `# 1,0`, which Traveller Map writes above a sector's worlds."""
    names: dict[str, str] = {}
    place = None
    for number, line in enumerate(lines, 1):
        # A spreadsheet puts quotes around a comment with a comma in it.
        comment = line[:100].replace('"', "").strip()
        if naming := _NAMING.match(comment):
            names.setdefault(naming[1].lower(), cells.text(naming[2]))
        elif position := _POSITION.fullmatch(comment):
            # Here y counts up the chart, and in the XML down.
            here = int(position[1]), -int(position[2])
            if place not in (None, here):
                raise origin.at(number).refuse("A second sector starts here. Give each sector a file of its own.")
            place = here
    return SectorNote(names.get("name", ""), names.get("abbreviation", ""), place)
