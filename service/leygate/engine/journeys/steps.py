"""A route as a ship goes along it: each step knows the next, so routes that end alike share their steps."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine.odds.counts import count_passing
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, Passage, State
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.ceilings import Checks
from leygate.engine.search.itinerary import Itinerary
from leygate.engine.search.network import Network
from leygate.engine.search.stances import Approach, Hop, Route
from leygate.engine.voyages.course import paid


@dataclass(slots=True, eq=False)
class Spot:
    """Where a mishap or a call has left a ship, which must now choose its way on."""

    system: str | None
    stage: int
    state: State[Any, Any]
    as_it_set_out: State[Any, Any]
    """The same, less anything that the crew has bought."""


@dataclass(slots=True, eq=False)
class Called:
    """The ship has got to a call."""

    call: int
    stay: Spread
    following: "Step | Called | Spot | None"
    is_muster: bool = False
    """A crippled ship halts here."""
    is_planned: bool = False


class Step:
    """A leg, and all that follows it until the next call. `following` is None at the destination."""

    __slots__ = (
        *("move", "passage", "flight", "following", "stage", "refit", "is_planned"),
        *("check", "struck", "counted", "stores", "hardest", "minutes", "needs_drive"),
    )

    def __init__(
        self, move: Move, passage: Callable[[], Passage], following: "Step | Called | None", stage: int, checks: Checks
    ) -> None:
        self.move, self.following, self.stage = move, following, stage
        self.passage = passage
        """It is made only for a leg that can stray."""
        self.flight: Hashable = self
        """The same for steps that fly one leg with the same stores, whatever follows them."""
        self.stores: Hashable = None
        """The ship's fittings after a jump."""
        self.counted = count_passing(move)
        self.refit: Condition | None = None
        self.is_planned = False
        """It is part of a first attempt."""
        own = 0 if move.separately else checks.number(move)
        self.check: int = own
        """The number of the check that these legs share."""
        self.struck: Step | None = self if own else None
        self.hardest: int = checks.difficulty(own) if own else 0
        self.minutes: float = self.counted.time.mean
        """Of these legs themselves, on average, if that check passes."""
        self.needs_drive: bool = move.is_driven
        if isinstance(following, Step):
            self.check = checks.joined(own, following.check)
            if following.struck and (not own or following.hardest > self.hardest):
                self.struck, self.hardest = following.struck, following.hardest
            self.minutes += following.minutes
            self.needs_drive |= following.needs_drive


@dataclass(slots=True, eq=False)
class Attempt:
    """The way from somewhere to the next call, or to the destination."""

    first: Step | Called | None
    part: Hop | Approach
    rest: "Attempt | None"

    @property
    def check(self) -> int:
        return self.first.check if isinstance(self.first, Step) else 0

    @property
    def minutes(self) -> float:
        return self.first.minutes if isinstance(self.first, Step) else 0

    def route(self) -> Route:
        route, attempt = [self.part], self.rest
        while attempt:
            route.append(attempt.part)
            attempt = attempt.rest
        return route


def first_attempt(
    passages: Sequence[Passage], schedule: Schedule, itinerary: Itinerary, network: Network
) -> Step | Called | None:
    stays = {stay.leaves - 1: stay for stay in schedule.stays}
    stages, musters = [0], schedule.musters()
    for number, passage in enumerate(passages):
        stages.append(stages[-1] + 1 if number in stays else itinerary.stage_at(passage.end, stages[-1]))
    following: Step | Called | None = None
    for number in reversed(range(len(passages))):
        move = passages[number].move
        if stay := stays.get(number):
            is_wait = stay.arrives == number
            time = count_passing(move).time if is_wait else Spread.fixed(stay.minutes)
            following = Called(stay.call, time, following, stay.leaves in musters, is_planned=True)
            if is_wait:
                continue
        following = Step(move, partial(passages.__getitem__, number), following, stages[number], network.checks)
        if move.jumps:
            following.stores = network.fittings(paid(passages[number])[0].ship)
        following.refit, following.is_planned = schedule.refits.get(number), True
    return following
