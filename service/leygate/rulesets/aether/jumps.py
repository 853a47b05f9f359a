"""The Aether legs: entering, sailing a ley-line or crossing between regions, and bleeding off the charge."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from leygate.plugin import Log, Move, phrases
from leygate.rulesets.aether.maps import Entry, Rutter
from leygate.rulesets.aether.mishaps import Fate, befall
from leygate.rulesets.aether.rutters import Offer
from leygate.rulesets.aether.schema import AetherPlace

ENTRIES: dict[Entry, tuple[int, str]] = {
    "habitable": (10, "from the habitable zone"),
    "outer": (30, "from the outer system"),
    "deep": (60, "from deep space, near the ley-line"),
    "adrift": (60, "with a kick bomb"),
}
_ON_ANY_JUMP = ("rutter", "entry", "trim", "rushed", "roll_separately", "difficulty_modifier")


class Scene(NamedTuple):
    """The words of an Aether leg, and what is for sale on it."""

    line: str = "the ley-line"
    toward: str = ""
    """Its way, for a ship that never gets there."""
    leaves_early: bool = False
    has_no_place: bool = False
    """The request does not say where that is."""
    set_down: str = ""
    """Words for the arrival area in which a passed check leaves the ship."""
    drop_zone: tuple[AetherPlace, str] | None = None
    """The one that the navigator tries to avoid, with its words."""
    offer: Offer | None = None
    local_rutters: Mapping[str, Rutter] = {}
    """By line: those that a crossing between regions took the best of."""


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

    needs_drive = True

    entry: Entry | None
    """None for a ship that is in the Aether already."""
    trim: bool
    rushed: bool

    @property
    def entry_minutes(self) -> int:
        return ENTRIES[self.entry][0] if self.entry else 0

    def fly(self, log: Log) -> None:
        scene: Scene = log.scene or Scene()
        if self.credits:
            log.step("rutter", 0, f"Pays {phrases.count(self.credits, 'credit')} for the rutter.")
        fate, struck = log.shared_fate()
        strays, where = struck and fate.strays, None
        self._enter(log)
        at = "" if strays else self._set_down(log, fate, scene)
        way = scene.toward if strays and scene.toward else log.way
        if strays and fate.row == "offCourse" and self.jumps:
            # The star decides the time, so its die is thrown before the sailing is told.
            charge = log.cool(bleed_off)
            where, minutes = log.stray(fate)
            log.travel(self.kind, minutes, f"Sails {scene.line}{way}, and drifts: {phrases.duration(minutes)}.")
        else:
            minutes, text, notes = self.crossing(log, fate, scene)
            if fate.row == "twiceAsLong":
                minutes, notes = 2 * minutes, [*notes, "doubled"]
            working = f" ({', '.join(notes)})" if notes else ""
            log.travel(self.kind, minutes, f"{text}{way}: {phrases.duration(minutes)}{working}.", arrives=not strays)
            if scene.leaves_early and not strays:
                self._leave_early(log, scene)
            charge = log.cool(bleed_off)
        log.step("bleedOff", 0, f"Drops to realspace{at} with {phrases.duration(charge)} of charge to bleed off.")
        if struck:
            befall(log, fate, where)

    def crossing(self, log: Log, fate: Fate, scene: Scene) -> tuple[int, str, list[str]]:
        """The minutes in the Aether, what the ship does, and notes on the time."""
        raise NotImplementedError

    def _enter(self, log: Log) -> None:
        if self.entry is None:
            log.step("entry", 0, "Goes on from its escape, already in the Aether.")
            return
        if self.rushed:
            log.step("bleedOff", 0, "Jumps without waiting for the charge to bleed off.")
        else:
            log.wait_out("bleedOff", "to bleed off the charge")
        minutes, words = ENTRIES[self.entry]
        log.step("entry", minutes, f"Enters the Aether {words}: {phrases.duration(minutes)}.")

    def _leave_early(self, log: Log, scene: Scene) -> None:
        log.step("earlyExit", 0, "Leaves the ley-line between stars.")
        if scene.has_no_place:
            log.notice("gmDecides", "Decide where the ship is. With a `map`, an `origin` and `toward`, it has a place.")

    def _set_down(self, log: Log, fate: Fate, scene: Scene) -> str:
        if fate.row is None or scene.drop_zone is None:
            return scene.set_down
        log.set_down(scene.drop_zone[0])
        return scene.drop_zone[1]


@dataclass(frozen=True, kw_only=True)
class Sail(Jump):
    kind = "leyLine"
    title = "the ley-line"
    allows = ("line", "rank", "hexes", "toward", "avoid_drop_zones", *_ON_ANY_JUMP)
    jumps = True

    rank: int
    hexes: int
    speed_reduction: float

    def crossing(self, log: Log, fate: Fate, scene: Scene) -> tuple[int, str, list[str]]:
        rank, notes = self.rank, [f"{phrases.count(self.hexes, 'hex', 'hexes')} at rank {self.rank}"]
        if self.speed_reduction:
            notes.append(f"less {phrases.percent(self.speed_reduction)}")
        if self.trim and fate.row is None and rank > 1:
            rank -= 1
            notes.append("trimmed")
        return sailing_minutes(self.hexes * rank, self.speed_reduction), f"Sails {scene.line}", notes


@dataclass(frozen=True, kw_only=True)
class Cross(Jump):
    kind = "betweenRegions"
    title = "the crossing between regions"
    allows = _ON_ANY_JUMP

    def crossing(self, log: Log, fate: Fate, scene: Scene) -> tuple[int, str, list[str]]:
        die, notes = log.roll("time", "1d6", "the crossing's time, at 12 hours a pip"), []
        if self.trim and fate.row is None:
            die = min(die, log.roll("time", "1d6", "the trimmed crossing's time; the lower die counts"))
            notes.append("trimmed")
        return die * 12 * phrases.HOUR, "Crosses the system", notes
