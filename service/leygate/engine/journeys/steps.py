"""A route as a ship goes along it: each step knows the next, so routes that end alike share their steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine.odds.counts import count_passing
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, Passage, State
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.ceilings import Checks
from leygate.engine.search.itinerary import Itinerary


@dataclass(slots=True, eq=False)
class Spot:
    """Where a mishap or a call has left a ship, which must now choose its way on."""

    state: State[Any, Any]
    stage: int


@dataclass(slots=True, eq=False)
class Called:
    """The ship has got to a call."""

    call: int
    stay: Spread
    following: "Step | Called | Spot | None"
    is_muster: bool = False
    """A crippled ship halts here."""
    is_planned: bool = False


@dataclass(slots=True, eq=False)
class Step:
    """A leg, and all that follows it until the next call or the destination."""

    move: Move
    following: "Step | Called | None"
    """None at the destination."""
    stage: int
    passage: Callable[[], Passage]
    """Made only for a leg that can stray."""
    refit: Condition | None = None
    is_planned: bool = False
    """It is part of a first attempt."""
    check: int = field(init=False)
    """The number of the check that these legs share."""
    struck: "Step | None" = field(init=False)
    minutes: float = field(init=False)
    """Of these legs themselves, on average, if that check passes."""
    needs_drive: bool = field(init=False)

    def linked(self, checks: Checks) -> "Step":
        own = 0 if self.move.separately else checks.number(self.move)
        self.check, self.struck = own, self if own else None
        self.minutes, self.needs_drive = count_passing(self.move).time.mean, self.move.is_driven
        if isinstance(rest := self.following, Step):
            self.check = checks.joined(own, rest.check)
            if rest.struck and (not own or checks.difficulty(checks.number(rest.struck.move)) > checks.difficulty(own)):
                self.struck = rest.struck
            self.minutes, self.needs_drive = self.minutes + rest.minutes, self.needs_drive or rest.needs_drive
        return self


def first_attempt(
    passages: Sequence[Passage], schedule: Schedule, itinerary: Itinerary, checks: Checks
) -> Step | Called | None:
    stays = {stay.leaves - 1: stay for stay in schedule.stays}
    stages, musters = [0], schedule.musters()
    for number, passage in enumerate(passages):
        stages.append(stages[-1] + 1 if number in stays else itinerary.stage_at(passage.end, stages[-1]))
    following: Step | Called | None = None
    for number, passage in reversed(list(enumerate(passages))):
        if stay := stays.get(number):
            is_wait = stay.arrives == number
            time = count_passing(passage.move).time if is_wait else Spread.fixed(stay.minutes)
            following = Called(stay.call, time, following, stay.leaves in musters, is_planned=True)
            if is_wait:
                continue
        refit = schedule.refits.get(number)
        following = Step(passage.move, following, stages[number], lambda each=passage: each, refit, True).linked(checks)  # type: ignore[misc]
    return following
