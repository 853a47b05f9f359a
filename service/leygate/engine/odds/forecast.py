"""A route's odds as a ruleset sees them, to give advice."""

from collections.abc import Callable, Sequence
from typing import Protocol

from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.rules.moves import Move, Passage
from leygate.engine.rules.schedule import Schedule
from leygate.phrases import percent, rough_duration
from leygate.remembering import remembered_property


class JourneyOdds(Protocol):
    @property
    def mean_minutes(self) -> float: ...

    def by(self, deadline: int) -> float: ...


class Forecast(RouteOdds):
    """The odds of a run of passages."""

    carry_on: Callable[["Forecast"], JourneyOdds] | None = None

    def __init__(self, passages: Sequence[Passage], schedule: Schedule, outset: Outset, deadline: int | None) -> None:
        super().__init__(schedule, outset)
        self.passages = passages
        self._deadline = deadline

    def instead(self, moves: Sequence[Move]) -> "Forecast":
        """The same route with other moves."""
        if all(new is old for new, old in zip(moves, self._moves, strict=True)):
            return self
        passages = [each._replace(move=move) for each, move in zip(self.passages, moves, strict=True)]
        other = Forecast(passages, self.schedule._replace(moves=moves), self.outset, self._deadline)
        other.carry_on = self.carry_on
        return other

    @remembered_property
    def journey(self) -> JourneyOdds | None:
        """With `carryOn`: the whole journey, if this is its first attempt."""
        return self.carry_on(self) if self.carry_on else None

    @property
    def by_deadline(self) -> float:
        """The chance of arriving in time: of the journey, if there is one."""
        assert self._deadline is not None
        return self.journey.by(self._deadline) if self.journey else float(self.timetable.by(self._deadline))

    def versus(self, without: "Forecast") -> str:
        """Sentences on the deadline and the journey, where the request asks for them, with something and without."""
        text = ""
        if self._deadline is not None:
            first = percent(self.by_deadline)
            second = percent(without.by_deadline)
            on = " on this attempt" if self.journey else ""
            text += f" It makes the deadline {first} of the time with it{on}, {second} without."
        if self.journey and without.journey:
            first = rough_duration(self.journey.mean_minutes)
            second = rough_duration(without.journey.mean_minutes)
            text += f" The whole journey takes {first} on average with it on this attempt, {second} without."
        return text
