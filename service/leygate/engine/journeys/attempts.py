"""An attempt as a ship goes along it. Each leg knows the next, so attempts that end alike share their legs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from leygate.engine.odds.counts import count_passing
from leygate.engine.odds.forecast import Forecast
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, Passage, SharedCheck
from leygate.engine.rules.schedule import joined
from leygate.engine.search.edges import Approach, Part, Parts
from leygate.engine.search.planner import Planner
from leygate.engine.search.stops import Stop, stage_after
from leygate.remembering import remembered


@dataclass(slots=True, eq=False)
class CallAhead:
    call: int
    stay: int
    following: Any
    """In a first attempt, what lies ahead. A later one has yet to choose: it has its approach and the next stage."""
    needs_drive: bool = False
    """A crippled ship halts here."""


class LegAhead:
    """A leg, and all that follows it until the next call. `following` is None at the destination."""

    def __init__(self, move: Move, passage: Callable[[], Passage], stage: int, following: "Ahead") -> None:
        self.move = move
        self.counted = count_passing(move)
        self.stage = stage
        self.following = following
        self.passage = passage
        """It is called only for a leg that strays."""
        self.refit: Condition | None = None
        self.needs_drive: bool = move.is_driven
        self.own_check = None if move.separately else move.check
        self.check: SharedCheck | None = self.own_check
        """The one that these legs share."""
        self.struck: Any = self if self.own_check else None
        """The leg on which a mishap of that check falls."""
        self.before_struck: frozenset[Move] = frozenset()
        """The moves under that check that come before it."""
        if isinstance(following, LegAhead):
            self.needs_drive |= following.needs_drive
            self.check = joined(self.own_check, following.check)
            later = following.struck
            if later and not (self.own_check and self.own_check.difficulty >= later.own_check.difficulty):
                self.struck = later
                self.before_struck = following.before_struck | {move} if self.own_check else following.before_struck


Ahead = LegAhead | CallAhead | None


def first_attempt(first: Forecast, stops: Sequence[Stop]) -> Ahead:
    stays = first.schedule.stays_by_leg()
    stages = [0]
    drive_checks = first.schedule.drive_checks()
    for number, passage in enumerate(first.passages):
        stages.append(stage_after(stops, stages[-1] + (number in stays), [passage.end]))
    ahead: Ahead = None
    for number, move in reversed(list(enumerate(first.schedule.moves))):
        if stay := stays.get(number):
            is_wait = stay.arrives == number
            time = count_passing(move).time.least if is_wait else stay.minutes
            ahead = CallAhead(stay.call, time, ahead, stay.leaves in drive_checks)
            if is_wait:
                continue
        ahead = LegAhead(move, partial(first.passages.__getitem__, number), stages[number], ahead)
        ahead.refit = first.schedule.refits.get(number)
    return ahead


class LaterAttempts:
    def __init__(self, planner: Planner) -> None:
        self._graph = planner.graph
        self._stops = planner.stops

    def of(self, way: Parts) -> Ahead:
        return reduce(self._before, reversed(way), None)

    @remembered
    def _before(self, ahead: Ahead, part: Part) -> Ahead:
        """What lies ahead of a ship that has yet to fly one more part."""
        stop = part.stop
        stage = self._stops.index(stop)
        if isinstance(part, Approach) and stop.call is not None:
            ahead = CallAhead(stop.call, stop.stay, (part, stage + 1))
        for number, move in reversed(list(enumerate(self._graph.moves(part)))):
            ahead = LegAhead(move, self._passage(part, number), stage, ahead)
        return ahead

    @remembered
    def _passage(self, part: Part, number: int) -> Callable[[], Passage]:
        """It is the same for every attempt that has the part, so they share what its mishaps lead to."""
        graph = self._graph
        return lambda: graph.passages(part)[number]
