"""The nodes and edges of a journey's chain. No node holds the ship's condition: each stands for it in every one."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from leygate.dice.spread import Spread
from leygate.engine.journeys.steps import Called, Spot, Step
from leygate.engine.odds.counts import Count
from leygate.engine.odds.wear import Muster
from leygate.engine.rules.harm import Blows, Condition, after_blows
from leygate.engine.rules.moves import SharedCheck

# The nodes at which a journey is over.
ARRIVED, CRIPPLED, WRECKED, STRANDED = ENDS = range(4)


class Settled(NamedTuple):
    """A shared check that has been thrown. Its fates are not told apart until they make a difference."""

    check: SharedCheck
    fates: tuple[Hashable, ...]
    struck: Step | None
    """None once that leg is flown."""


class Beginning(NamedTuple):
    """A ship at its origin."""

    first: Step | Called | None
    cooldown: Spread
    serial: int


class Risking(NamedTuple):
    """A ship that begins a leg which may go wrong, or a later turn of one."""

    step: Step
    settled: Settled | None
    cooldown: Spread
    """As the leg ends."""
    turn: Count | None = None


class Straying(NamedTuple):
    """A ship that a mishap is about to set down somewhere."""

    step: Step
    mishap: Hashable
    cooldown: Spread


class SettingOut(NamedTuple):
    """A ship at a spot."""

    spot: Spot
    cooldown: Spread
    is_astray: bool


class Calling(NamedTuple):
    """A ship that has just got to a call."""

    called: Called
    cooldown: Spread


Node = Beginning | Risking | Straying | SettingOut | Calling


@dataclass(frozen=True)
class Halting:
    """The other half of a `Muster`: only a crippled ship gets through."""

    def chances(self, condition: Condition) -> Mapping[Condition, Any]:
        return {condition: 1} if condition.crippled else {}


class Struck(NamedTuple):
    blows: Blows

    def chances(self, condition: Condition) -> Mapping[Condition, Any]:
        return after_blows(self.blows, condition)


Change = Struck | Muster | Halting
"""What an edge does to the ship's condition."""


class Edge(NamedTuple):
    source: int
    target: int
    chance: float
    mean: float = 0
    """Of its time, which is the sum of `fixed`, `time` and `parts`."""
    fixed: int = 0
    time: Spread | None = None
    parts: list[Spread] | None = None
    change: Change | None = None
    is_damage: bool = False
    is_new_attempt: bool = False
