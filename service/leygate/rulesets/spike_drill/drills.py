"""A drill: its time, its check and its mishaps."""

from dataclasses import dataclass, replace
from typing import Any

from leygate.plugin import Chart, Check, Landings, Log, Move, phrases
from leygate.rulesets.spike_drill.rutters import rutter_row
from leygate.rulesets.spike_drill.schema import Row, Rutter, SpikeDrillTrip

BASE = 7
TRIM = 2
RUSHED = 2
DAYS_A_HEX = 6
NAV_COMPUTER = -2
STARFARER_RAISES_UP_TO = 7

# The highest 3d6 total of each row, and what a GM would call it.
ROWS: dict[Row, tuple[int, str]] = {
    "energySpike": (3, "an energy spike that wrecks the ship"),
    "shearSurge": (5, "a shear surge"),
    "powerSpike": (8, "a power spike"),
    "offCourse": (12, "a drift that costs the whole time of the drill"),
    "caughtEarly": (15, "a drift that is caught early"),
    "twiceAsLong": (17, "slow going that doubles the time"),
    "blindLuck": (18, "a blunder that blind luck makes good"),
}
NEAR_THE_ORIGIN = 0
"""A ship strays to there, or else to within so many hexes of its target."""


def rating_of(trip: SpikeDrillTrip) -> int:
    rating = trip.ship.drive_rating
    return rating + 1 if trip.navigator.starfarer == 2 and rating < STARFARER_RAISES_UP_TO else rating


def divided(minutes: int, rating: int) -> int:
    """To the nearest minute, half up."""
    return (2 * minutes + rating) // (2 * rating)


@dataclass(frozen=True, kw_only=True)
class Drill(Move):
    kind, title = "drill", "the drill"
    allows = ("hexes", "rutter", "uncharted", "trim", "rushed", "difficulty_modifier")
    jumps = minds_damage = True

    hexes: int
    pilot: Check
    regulated: bool
    """The course regulator sees the ship through, with no roll."""
    entry_minutes: int
    """0 once the ship has entered, and is making its check again."""
    base_minutes: int
    passed_minutes: int

    def fly(self, log: Log) -> Move | None:
        if self.entry_minutes:
            self._enter(log)
        if self.regulated:
            log.step("fittings", 0, "The course regulator holds the ship on its course.")
        if log.check(self.pilot) == "success":
            return self._arrive(log, self.passed_minutes, "trimmed" if self.passed_minutes < self.base_minutes else "")
        total = log.roll("mishap", "3d6", "the mishap")
        row = next(row for row, (highest, _) in ROWS.items() if total <= highest)
        log.mishap(row, f"Mishap roll of {total}: {ROWS[row][1]}.")
        log.highlight(f"Mishap: {ROWS[row][1]}.")
        if row == "energySpike":
            return self._wreck(log, row)
        if row == "shearSurge":
            return self._wreck(log, row) if log.disable_half(row) else self._stray(log, row, NEAR_THE_ORIGIN)
        if row == "powerSpike" and log.harm_one(row, "disabled"):
            return self._wreck(log, row)
        if row in ("powerSpike", "offCourse"):
            log.step(row, self.base_minutes, f"Loses {phrases.duration(self.base_minutes)} before trying again.")
        if row == "twiceAsLong":
            return self._arrive(log, 2 * self.base_minutes, "doubled")
        if row == "blindLuck":
            return self._arrive(log, self.base_minutes, "")
        return replace(self, entry_minutes=0)

    def _enter(self, log: Log) -> None:
        if self.credits:
            log.step("rutter", 0, f"Pays {phrases.count(self.credits, 'credit')} for the rutter.")
        text = f"Enters drill space in {self.entry_minutes} minutes, burning a load of fuel."
        log.step("drill", self.entry_minutes, text)
        log.step("pilotCheck", 0, self.pilot.working)

    def _arrive(self, log: Log, minutes: int, note: str) -> Move | None:
        working = ", ".join(filter(None, [phrases.count(self.hexes, "hex", "hexes"), note]))
        log.travel("drill", minutes, f"Drills{log.way}: {phrases.duration(minutes)} ({working}).")
        return None

    def _wreck(self, log: Log, row: Row) -> Move | None:
        log.wreck(row)
        hexes = log.roll("distance", "1d6", "the hexes from the target within which the ship comes out")
        return self._stray(log, row, hexes)

    def _stray(self, log: Log, row: Row, mishap: int) -> Move | None:
        where = log.stray(mishap).where
        log.travel(row, self.base_minutes, f"The ship comes out {where} after {phrases.duration(self.base_minutes)}.")
        return None


def drill(
    trip: SpikeDrillTrip,
    fittings: frozenset[str],
    hexes: int,
    rutter: Rutter | None,
    trim: bool,
    rushed: bool,
    modifier: int,
) -> Drill:
    is_recent = rutter is not None and rutter.age_years < 1
    parts = [("base difficulty", BASE), rutter_row(rutter)]
    for label, value, applies in (
        ("1 for every 2 full hexes", hexes // 2, hexes >= 2),
        ("advanced nav computer", NAV_COMPUTER, is_recent and "advanced_nav_computer" in fittings),
        ("GM's modifier", modifier, modifier != 0),
        ("rushed entry", RUSHED, rushed),
        ("trimmed course", TRIM, trim),
    ):
        if applies:
            parts.append((label, value))
    navigator = trip.navigator
    minutes, rating = hexes * DAYS_A_HEX * phrases.DAY, rating_of(trip)
    pilot = navigator.pilot_check(trip.house_rules.no_roll_below, tuple(ROWS)).against(*parts)
    regulated = "course_regulator" in fittings and rutter is not None and not trim and hexes <= 2 * navigator.skill
    if regulated:
        pilot = pilot._replace(no_roll_below=pilot.target + 1)
    if navigator.starfarer == 2:
        minutes //= 2
    fee = rutter.fee_credits if rutter else 0
    return Drill(
        hexes=hexes,
        pilot=pilot,
        regulated=regulated,
        entry_minutes=15 if rushed else 30,
        base_minutes=divided(minutes, rating),
        passed_minutes=divided(minutes, rating + 1 if trim else rating),
        credits=fee,
        purchase=fee > 0,
        uncharted=rutter is None,
        uses={"fuel": 1},
    )


def landings(chart: Chart[Any], origin: str | None, target: str | None, mishap: int) -> Landings:
    """The ends are None where the request does not say."""
    if mishap == NEAR_THE_ORIGIN:
        if origin is None or chart.hexes(origin, origin) is None:
            return Landings([None], undecided="the star nearest the origin, other than the target")
        return Landings([chart.nearest(origin, but=target) or origin])
    if target is None or chart.hexes(target, target) is None:
        return Landings([None], undecided=f"a star within {phrases.count(mishap, 'hex', 'hexes')} of the target")
    return Landings(chart.within(target, mishap) or [origin])
