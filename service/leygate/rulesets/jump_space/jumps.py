"""A jump: its roll, its time, and what a failure does."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from leygate.plugin import Check, Log, Move, outcomes, phrases
from leygate.rulesets.jump_space.schema import Failure, JumpSpaceShip, JumpSpaceTrip

AVERAGE = 8
ACCURATE = 8
BASE_HOURS = 148
UNREFINED, EACH_DRIVE_HIT, FROM_PORT = -2, -2, -8

Result = Failure | Literal["accurate"]
Penalties = tuple[tuple[str, int], ...]


@dataclass(frozen=True, kw_only=True)
class Jump(Move):
    kind, title = "jump", "the jump"
    allows = ("parsecs",)
    jumps = True

    parsecs: int = field(compare=False)
    firing: Check | None
    """None for a jump that is not rolled."""
    penalties: Penalties

    def fly(self, log: Log) -> Move:
        burnt = phrases.count(self.uses["fuel"], "ton")
        log.step("jump", 0, f"Fires the drive for {phrases.count(self.parsecs, 'parsec')}, burning {burnt} of fuel.")
        return Emergence(result=self.result(log))

    def result(self, log: Log) -> Result:
        if self.firing is None:
            return "accurate"
        effect = log.margin(self.firing)
        parts = (("effect", effect), *self.penalties)
        bonus = sum([value for _, value in parts])
        total = log.roll("jump", "2d6", "the jump roll", bonus)
        working = "".join([f", {label} {value:+}" for label, value in parts])
        text = f"Jump roll of {total} (dice {total - bonus}{working})"
        if total >= ACCURATE:
            log.step("jumpRoll", 0, f"{text}: accurate.")
            return "accurate"
        if total > 0:
            log.mishap("inaccurate", f"{text}: an inaccurate jump.")
            return "inaccurate"
        log.mishap("misjump", f"{text}: a misjump.")
        return "misjump"


@dataclass(frozen=True, kw_only=True)
class Emergence(Move):
    """The rest of a jump. It is a turn of its own, so that its dice are counted once for each result."""

    result: Result

    def fly(self, log: Log) -> None:
        hours = BASE_HOURS + log.roll("time", "6d6", "the hours in jump space, beyond 148")
        minutes = hours * phrases.HOUR
        if self.result == "misjump":
            where = log.stray("misjump").where
            log.travel("misjump", minutes, f"The ship comes out {where} after {phrases.duration(minutes)}.")
            log.highlight("The ship misjumps, and takes a critical hit.")
        else:
            log.travel("jump", minutes, f"Jumps{log.way}: {phrases.duration(minutes)} ({hours} hours).")
        if self.result == "inaccurate":
            days = log.roll("drift", "1d6", "the days from where the ship comes out to the jump limit")
            log.step("inaccurate", days * phrases.DAY, f"Flies on to the jump limit: {phrases.count(days, 'day')}.")
            log.highlight(f"An inaccurate jump costs {phrases.count(days, 'day')} and a critical hit.")
        if self.result != "accurate":
            log.mark_damaged()
            log.notice("gmDecides", f"The jump{log.way} costs the ship a critical hit: roll it, and mark it.")


def jump(trip: JumpSpaceTrip, ship: JumpSpaceShip, parsecs: int, from_port: bool = False) -> Jump:
    penalties = []
    if ship.unrefined:
        penalties.append(("unrefined fuel", UNREFINED))
    if ship.drive_hits:
        penalties.append((phrases.count(ship.drive_hits, "drive hit"), EACH_DRIVE_HIT * ship.drive_hits))
    if from_port:
        penalties.append(("inside the jump limit", FROM_PORT))
    firing = None
    if penalties or trip.house_rules.jump_roll == "always":
        firing = trip.navigator.check("drive check", "jumpRoll", 0).against(("an average task", AVERAGE))
    return Jump(
        parsecs=parsecs,
        firing=firing,
        penalties=tuple(penalties),
        last_resort=ship.unrefined and not trip.allow_unrefined,
        uses={"fuel": parsecs * ship.tons_a_parsec},
    )


@lru_cache(maxsize=256)
def chances(rolled: Jump) -> dict[Result, Fraction]:
    never: dict[Result, Fraction] = dict.fromkeys(("accurate", "inaccurate", "misjump"), Fraction(0))
    return never | outcomes(rolled.result)
