"""An attempt as a ship goes along it. Each leg knows the next, so attempts that end alike share their legs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from leygate.engine.odds.counts import count_passing
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, Passage, SharedCheck
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.costs import joined
from leygate.engine.search.edges import Approach, Hop
from leygate.engine.search.graph import Graph
from leygate.engine.search.stops import Stop, stage_after
from leygate.engine.search.tree import WayOn


@dataclass(slots=True, eq=False)
class CallAhead:
    call: int
    stay: int
    following: Any
    """In a first attempt, what lies ahead. In a later one the way on is still to choose, and this is its start."""
    needs_drive: bool = False
    """A crippled ship halts here."""


class LegAhead:
    """A leg, and all that follows it until the next call. `following` is None at the destination."""

    def __init__(self, move: Move, passage: Callable[[], Passage], stage: int, following: "Ahead") -> None:
        self.move, self.counted, self.stage, self.following = move, count_passing(move), stage, following
        self.passage = passage
        """It is called only for a leg that strays."""
        self.refit: Condition | None = None
        self.needs_drive: bool = move.is_driven
        self.own_check = None if move.separately else move.check
        self.check: SharedCheck | None = self.own_check
        """The one that these legs share."""
        self.struck: Any = self if self.own_check else None
        """The leg on which a mishap of that check falls."""
        if isinstance(following, LegAhead):
            self.needs_drive |= following.needs_drive
            self.check = joined(self.own_check, following.check)
            later = following.struck
            if later and not (self.own_check and self.own_check.difficulty >= later.own_check.difficulty):
                self.struck = later


Ahead = LegAhead | CallAhead | None


def first_attempt(passages: Sequence[Passage], schedule: Schedule, stops: Sequence[Stop]) -> Ahead:
    stays = {stay.leaves - 1: stay for stay in schedule.stays}
    stages, drive_checks = [0], schedule.drive_checks()
    for number, passage in enumerate(passages):
        stages.append(stages[-1] + 1 if number in stays else stage_after(stops, stages[-1], [passage.end]))
    ahead: Ahead = None
    for number in reversed(range(len(passages))):
        move = passages[number].move
        if stay := stays.get(number):
            is_wait = stay.arrives == number
            time = count_passing(move).time.least if is_wait else stay.minutes
            ahead = CallAhead(stay.call, time, ahead, stay.leaves in drive_checks)
            if is_wait:
                continue
        ahead = LegAhead(move, partial(passages.__getitem__, number), stages[number], ahead)
        ahead.refit = schedule.refits.get(number)
    return ahead


class _PassageOf(NamedTuple):
    """One leg of a hop. It is equal for every attempt that makes the hop, so they share what its mishaps lead to."""

    graph: Graph
    hop: Hop
    goal: Any
    number: int

    def __call__(self) -> Passage:
        return self.graph.passages(self.hop, self.goal)[self.number]


class LaterAttempts:
    def __init__(self, graph: Graph, stops: Sequence[Stop]) -> None:
        self._graph, self._stops = graph, stops
        self._known: dict[WayOn | None, Ahead] = {None: None}

    def of(self, first: WayOn, stage: int) -> Ahead:
        unknown = []
        way: Any = first
        while way not in self._known:
            unknown.append((way, stage))
            way, stage = way.rest, stage + isinstance(way.part, Approach)
        for way, stage in reversed(unknown):
            part, ahead = way.part, self._known[way.rest]
            moves, stop = self._graph.moves(part), self._stops[stage]
            if isinstance(part, Approach) and stop.call is not None:
                start = self._graph.state_at(part.onward, stop.system), stage + 1
                ahead = CallAhead(stop.call, stop.stay, start)
            for number in reversed(range(len(moves))):
                if isinstance(part, Approach):
                    passage: Any = partial(part.course.passages.__getitem__, number)
                else:
                    passage = _PassageOf(self._graph, part, stop.place if part.end == stop.system else None, number)
                ahead = LegAhead(moves[number], passage, stage, ahead)
            self._known[way] = ahead
        return self._known[first]
