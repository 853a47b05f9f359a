"""The Aether legs: entering, sailing a ley-line or crossing between regions, and bleeding off the charge."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from leygate.plugin import Log, Move, phrases
from leygate.rulesets.aether.maps import Entry
from leygate.rulesets.aether.mishaps import Fate, befall

ENTRIES: dict[Entry, tuple[int, str]] = {
    "habitable": (10, "from the habitable zone"),
    "outer": (30, "from the outer system"),
    "deep": (60, "from deep space, near the ley-line"),
    "adrift": (60, "with a kick bomb"),
}
_ON_ANY_JUMP = ("rutter", "entry", "trim", "rushed", "roll_separately", "difficulty_modifier")


class Scene(NamedTuple):
    """The words of an Aether leg."""

    line: str = "the ley-line"
    toward: str = ""
    """Its way, for a ship that never gets there."""
    leaves_early: bool = False


def bleed_off(log: Log) -> int:
    return log.roll("bleedOff", "1d4", "the bleed-off, at 30 minutes a pip") * 30


def sailing_minutes(days: int, speed_reduction: float) -> int:
    """Reads the decimal that the caller wrote, not its nearest binary fraction, so halves round up as on paper."""
    minutes = days * phrases.DAY
    if speed_reduction:
        minutes = int(minutes * (1 - Fraction(str(speed_reduction))) + Fraction(1, 2))
    return max(1, minutes)


@dataclass(frozen=True, kw_only=True)
class Jump(Move):
    """What the two Aether legs have in common."""

    entry: Entry
    trim: bool
    rushed: bool

    @property
    def entry_minutes(self) -> int:
        return ENTRIES[self.entry][0]

    def fly(self, log: Log) -> None:
        scene = log.scene or Scene()
        if self.credits:
            log.step("rutter", 0, f"Pays {phrases.count(self.credits, 'credit')} for the rutter.")
        fate, struck = log.shared_fate()
        self._enter(log)
        way = log.way
        if struck and fate.strays:
            way = scene.toward or way
        self.travel(log, fate, scene, way)
        if scene.leaves_early and not fate.strays:
            log.step("earlyExit", 0, "Leaves the ley-line between stars.")
        charge = log.cool(bleed_off)
        log.step("bleedOff", 0, f"Drops to realspace with {phrases.duration(charge)} of charge to bleed off.")
        if struck:
            befall(log, fate)

    def travel(self, log: Log, fate: Fate, scene: Scene, way: str) -> None:
        raise NotImplementedError

    def _enter(self, log: Log) -> None:
        if self.rushed:
            log.step("bleedOff", 0, "Jumps without waiting for the charge to bleed off.")
        else:
            log.wait_out("bleedOff", "to bleed off the charge")
        minutes, words = ENTRIES[self.entry]
        log.step("entry", minutes, f"Enters the Aether {words}: {phrases.duration(minutes)}.")

    def _spend(self, log: Log, fate: Fate, minutes: int, text: str, notes: list[str]) -> None:
        if fate.row == "twiceAsLong":
            minutes, notes = 2 * minutes, [*notes, "doubled"]
        working = f" ({', '.join(notes)})" if notes else ""
        log.step(self.kind, minutes, f"{text}: {phrases.duration(minutes)}{working}.")


@dataclass(frozen=True, kw_only=True)
class Sail(Jump):
    kind = "leyLine"
    title = "the ley-line"
    allows = ("line", "rank", "hexes", "avoid_drop_zones", *_ON_ANY_JUMP)
    jumps = True

    rank: int
    hexes: int
    speed_reduction: float

    def travel(self, log: Log, fate: Fate, scene: Scene, way: str) -> None:
        rank, notes = self.rank, [f"{phrases.count(self.hexes, 'hex', 'hexes')} at rank {self.rank}"]
        if self.speed_reduction:
            notes.append(f"less {phrases.percent(self.speed_reduction)}")
        if self.trim and fate.row is None and rank > 1:
            rank -= 1
            notes.append("trimmed")
        minutes = sailing_minutes(self.hexes * rank, self.speed_reduction)
        self._spend(log, fate, minutes, f"Sails {scene.line}{way}", notes)


@dataclass(frozen=True, kw_only=True)
class Cross(Jump):
    kind = "betweenRegions"
    title = "the crossing between regions"
    allows = _ON_ANY_JUMP

    def travel(self, log: Log, fate: Fate, scene: Scene, way: str) -> None:
        die, notes = log.roll("time", "1d6", "the crossing's time, at 12 hours a pip"), []
        if self.trim and fate.row is None:
            die = min(die, log.roll("time", "1d6", "the trimmed crossing's time; the lower die counts"))
            notes.append("trimmed")
        self._spend(log, fate, die * 12 * phrases.HOUR, f"Crosses the system{way}", notes)
