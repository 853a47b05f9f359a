"""The mishap table: each row, what it does to the ship, and where the ship comes out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from leygate.plugin import Check, Landings, Log, phrases
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.schema import AetherPlace, DriftTime, Row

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


def befall(log: Log, fate: Fate, where: str | None = None) -> None:
    """As the struck leg ends. `where` is given if the ship has strayed already."""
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
        log.step(fate.row, 0, f"The ship comes out {where or log.stray(fate).where}.")


class Stretch(NamedTuple):
    """The part of a line that a leg sails. Each field is None where the request or the map does not say."""

    line: Line | None
    origin: AetherPlace | None
    destination: AetherPlace | None
    rank: int
    hexes: int
    minutes: Callable[[int], int]
    """For so many days of sailing."""


def off_a_line(lines: LeyLines, stretch: Stretch, fate: Fate, drift_time: DriftTime) -> Landings:
    line, origin, destination = stretch.line, stretch.origin, stretch.destination
    start, end = (line.mark(origin), line.mark(destination)) if line else (None, None)
    back = origin and (origin.system or origin)
    if fate.row == "energySpike":
        if line is None or end is None:
            return _undecided(f"one of the {NEAREST} stars of this line nearest the destination")
        return Landings(lines.nearest_along(line, end, NEAREST))
    if fate.row == "shearSurge":
        if not (origin and lines.chart.has_map):
            return _undecided(f"one of the {NEAREST} stars nearest the origin, other than the destination")
        return Landings(lines.nearest(origin, NEAREST, but=destination.system if destination else None) or [back])
    if fate.row == "powerSpike":
        if line is None or end is None:
            stars = phrases.count(fate.recovery_missed_by, "star")
            return _undecided(f"a direction, and go {stars} from the destination along the ley-line, or to its end")
        return _thrown_along(line, end, fate.recovery_missed_by)
    ordinary = [stretch.minutes(stretch.hexes * stretch.rank)]
    if line is None or start is None or end is None:
        pick = "a star between the leg's ends, or on a line that branches from that stretch"
        return Landings([None], minutes=ordinary, undecided=pick)
    days = lines.astray(line, stretch.rank, start, end)
    if not days:
        return Landings([back], minutes=ordinary)
    minutes = ordinary * len(days) if drift_time == "legTime" else list(map(stretch.minutes, days.values()))
    return Landings(list(days), minutes=minutes, passes=partial(lines.drift, line, stretch.rank, start, end))


def off_a_crossing(lines: LeyLines, end: AetherPlace | None, fate: Fate) -> Landings:
    """For a leg between regions."""
    system = lines.chart.system(end)
    if fate.row == "energySpike":
        if system is None:
            return _undecided(f"one of the {NEAREST} stars nearest this one on its ley-line (with no line, a region)")
        if through := lines.through(system.id):
            return Landings(lines.nearest_along(through[0], through[0].marks[system.id], NEAREST))
    regions = []
    for region in lines.chart.visible(system.regions) if system else ():
        if end and region.id != end.region:
            regions.append(AetherPlace(system=end.system, region=region.id))
    if not regions:
        return Landings([end and end.system], undecided="a region of the system other than the destination")
    return Landings(regions, "region", "the region where the ship comes out")


def _thrown_along(line: Line, mark: int, stars: int) -> Landings:
    spots, ends = [], []
    for forward in (False, True):
        if beyond := line.beyond(mark, forward):
            spots.append(beyond[:stars][-1])
            ends.append(beyond[-1])
    return Landings(spots, "direction", "the end of the line that the ship is thrown toward", faces=ends)


def _undecided(pick: str) -> Landings:
    return Landings([None], undecided=pick)
