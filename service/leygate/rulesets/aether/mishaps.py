"""The mishap table: each row, what it does to the ship, and where the ship comes out."""

from collections.abc import Sequence
from typing import NamedTuple

from leygate.plugin import Check, Landings, Log, phrases
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.schema import AetherPlace, Row

# The highest 3d6 total of each row, and what a GM would call it.
ROWS: dict[Row, tuple[int, str]] = {
    "energySpike": (3, "a catastrophic energy spike"),
    "shearSurge": (5, "a shear surge"),
    "powerSpike": (8, "a power spike"),
    "offCourse": (12, "a drift that nobody caught"),
    "caughtEarly": (15, "a drift that is caught early"),
    "twiceAsLong": (17, "slow currents that double the travel time"),
    "blindLuck": (18, "a blunder that blind luck makes good"),
}
RECOVERY = 2
NEAREST = 3


class Fate(NamedTuple):
    """How a Pilot check ends. Without a row it passed."""

    row: Row | None = None
    recovery_missed_by: int = 0

    @property
    def strays(self) -> bool:
        return self.row in ("energySpike", "shearSurge", "offCourse") or self.recovery_missed_by > 0

    @property
    def harms(self) -> bool:
        return self.strays or self.row == "powerSpike"


def roll_mishap(log: Log, failed: Check, mishap16: Row) -> Fate | None:
    """None if the check is to be made again."""
    total = log.roll("mishap", "3d6", "the mishap")
    row = mishap16 if total == 16 else next(row for row, (highest, _) in ROWS.items() if total <= highest)
    log.mishap(row, f"Mishap roll of {total}: {ROWS[row][1]}.")
    if row == "caughtEarly":
        return None
    if row == "powerSpike":
        recovery = failed._replace(title=f"recovery check ({RECOVERY} harder)", rule=row)
        return Fate(row, log.missed_by(recovery.against(("difficulty", failed.target + RECOVERY)), "recovery"))
    return Fate(row)


def befall(log: Log, fate: Fate) -> None:
    """As the struck leg ends."""
    if fate.row is None:
        return
    if fate.row == "powerSpike" and not fate.strays:
        log.highlight(f"Mishap: {ROWS[fate.row][1]}, from which the navigator recovered.")
    else:
        log.highlight(f"Mishap: {ROWS[fate.row][1]}.")
    if fate.row == "energySpike":
        log.wreck(fate.row)
    elif fate.row == "shearSurge":
        log.disable_half(fate.row)
    elif fate.row == "powerSpike":
        log.harm_one(fate.row, "disabled")
    if fate.strays:
        log.step(fate.row, 0, f"The ship comes out {log.stray(fate).where}.")


def off_a_line(lines: LeyLines, line: Line | None, origin: str | None, destination: str | None, fate: Fate) -> Landings:
    """The ends are None where the map does not have them."""
    if fate.row == "energySpike":
        if not (line and destination):
            return _undecided(f"one of the {NEAREST} stars of this line nearest the destination")
        return _stars(lines.nearest_along(line, destination, NEAREST), origin)
    if fate.row == "shearSurge":
        if not origin:
            return _undecided(f"one of the {NEAREST} stars nearest the origin, other than the destination")
        return _stars(lines.nearest(origin, NEAREST, but=destination), origin)
    if fate.row == "powerSpike":
        if not (line and destination):
            stars = phrases.count(fate.recovery_missed_by, "star")
            return _undecided(f"a direction, and go {stars} from the destination along the ley-line, or to its end")
        return _thrown_along(line, destination, fate.recovery_missed_by)
    if not (line and origin and destination):
        return _undecided("a star between the leg's ends, or on a line that branches from that stretch")
    return _stars(lines.astray(line, origin, destination), origin)


def off_a_crossing(lines: LeyLines, end: AetherPlace | None, fate: Fate) -> Landings:
    """For a leg between regions."""
    system = lines.chart.system(end)
    if fate.row == "energySpike":
        if system is None:
            return _undecided(f"one of the {NEAREST} stars nearest this one on its ley-line (with no line, a region)")
        if through := lines.through(system.id):
            return Landings(lines.nearest_along(through[0], system.id, NEAREST))
    regions = []
    for region in lines.chart.visible(system.regions) if system else ():
        if end and region.id != end.region:
            regions.append(AetherPlace(system=end.system, region=region.id))
    if not regions:
        return Landings([end and end.system], undecided="a region of the system other than the destination")
    return Landings(regions, "region", "the region where the ship comes out")


def _stars(stars: Sequence[str], origin: str | None) -> Landings:
    return Landings(stars or [origin])


def _thrown_along(line: Line, destination: str, stars: int) -> Landings:
    at, last = line.stops.index(destination), len(line.stops) - 1
    spots, ends = [], []
    if at > 0:
        spots.append(line.stops[max(0, at - stars)])
        ends.append(line.stops[0])
    if at < last:
        spots.append(line.stops[min(last, at + stars)])
        ends.append(line.stops[last])
    return Landings(spots, "direction", "the end of the line that the ship is thrown toward", faces=ends)


def _undecided(pick: str) -> Landings:
    return Landings([None], undecided=pick)
