"""Flying a course with real dice."""

from collections.abc import Hashable
from typing import Any

from leygate.budget import Budget
from leygate.engine.rules.covers import Cover, covers
from leygate.engine.rules.log import Landing, Log, Record
from leygate.engine.rules.moves import Landings, Move, Passage, State
from leygate.engine.voyages.course import Course
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.crossings import StarPassed, Status
from leygate.engine.wire.trips import ShipSystem
from leygate.refusals import Refusal


class Flight(Log):
    """The log of a voyage or a journey, which knows the leg being flown and the map."""

    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        super().__init__(travel.trip, travel.purposes)
        self._travel, self._budget = travel, budget
        self.spent = 0
        self.attempts = 1
        self.passages: list[Passage] = []
        """By their numbers: those that earlier attempts flew, and all of the last one."""
        self.stopped_at: list[Any] = []
        """Where each leg ended."""
        self.jumped_last = False
        self._moved_at: int | None = None
        self._astray_since: int | None = None

    def fly(self, course: Course) -> tuple[Status, State[Any, Any]]:
        """One attempt: how it ends, and in what state."""
        state, first = course.state_after(0), self.flown
        self.passages[first:] = course.passages
        self._ship, self._bound_for, self._began = state.ship, course.end.place, self.minutes
        self.place, self.systems = state.place, list(state.ship.systems)
        self.cooldown = self._travel.cooldown_of(state.ship)
        cover_of: dict[int, Cover] = {}
        for check, legs, struck in covers([passage.move for passage in course.passages]):
            cover_of |= dict.fromkeys(legs, Cover(check, legs, first + struck))
        for number, passage in enumerate(course.passages):
            self.leg = self._rolling_for = first + number
            self._take_position(passage.state.place)
            if halts := [halt for halt in course.halts if halt.leg == number]:
                for halt in halts:
                    self.notice(halt.code, halt.text)
                    self.step("voyage", 0, halt.text)
                    self.highlight(halt.text)
                return "halted", self._state(passage.state)
            self._fly_leg(passage, cover_of.get(number))
            if self._strayed:
                return "displaced", self._state(course.state_after(number + 1))
        return "arrived", self._state(course.end)

    def travel(self, rule: str, minutes: int, text: str, arrives: bool = True) -> None:
        began, self._moved_at = self.minutes, len(self.timeline)
        self.place = self._end
        self.step(rule, minutes, text)
        if not (arrives or self._strayed):
            self._astray_since = self._moved_at
            return
        for system, share in self._passes.items():
            self.timeline[-1].passes.append(StarPassed(system=system, minute=began + round(minutes * share)))

    def set_down(self, place: Any) -> None:
        self._end = place

    def stray(self, mishap: Hashable) -> Landing:
        chart = self._travel.chart
        landings = self._travel.landings(self._passage, mishap)
        self._budget.search(len(landings.spots))
        chosen = self._choose_landing(landings)
        spot = landings.spots[chosen]
        self._end, self._strayed, self._astray_since = self._travel.place_of(spot), True, None
        self._passes = landings.passes(spot) if landings.passes else {}
        if self._moved_at is not None:
            self._arrive(self._moved_at)
        if self._bound_for and spot and spot == self._bound_for.system and not landings.undecided:
            text = f"The mishap leaves the ship at {chart.name(spot)}, the very star that it was bound for."
            self.notice("strayedToDestination", text)
            self.highlight(text)
        where = f"at {chart.title(self._end)}" if self._end and not landings.undecided else "where the GM decides"
        return Landing(where, landings.minutes[chosen] if landings.minutes else 0)

    def record(self, summary: str) -> Record:
        record = super().record(summary)
        if self.pending and self._astray_since is not None:
            # These steps end where a die that is yet to be thrown will say.
            record["minutes"] = self.timeline[self._astray_since].start_minute
            record["timeline"] = self.timeline[: self._astray_since]
        return record

    def _choose_landing(self, landings: Landings) -> int:
        if landings.undecided:
            advice = f"Pick at random {landings.undecided}."
            self.notice("gmDecides", f"The request does not say where the ship can come out. {advice}")
        if len(landings.spots) == 1:
            return 0
        chart, options = self._travel.chart, []
        for face in landings.faces or landings.spots:
            options.append((face, chart.name(face)) if isinstance(face, str) else (face.region, chart.title(face)))
        return self.choose(landings.purpose, options, landings.about)

    def _arrive(self, since: int) -> None:
        self.place = self._end
        for step in self.timeline[since:]:
            step.location = self._end

    def _can_be_harmed(self, system: ShipSystem) -> bool:
        return system.state in self._ship.HARMABLE

    def _is_essential(self, system: ShipSystem) -> bool:
        return bool(self._ship.is_essential(system))

    def _take_position(self, stated: Any) -> None:
        """A leg's own `origin` counts, unless it only names the system that the ship is known to be in."""
        if not (self.place and stated and stated.system == self.place.system and stated.system and not stated.region):
            self.place = stated

    def _fly_leg(self, passage: Passage, cover: Cover | None) -> None:
        self.flown += 1
        self.spent = Refusal.limit(self.spent + passage.move.credits, "credits")
        self._passage, self._cover, self._cooled = passage, cover, False
        self.way, self.scene = self._travel.chart.way(passage.state.place, passage.end), passage.scene
        self._end, self._passes, self.jumped_last = passage.end, passage.passes, passage.move.jumps
        self._strayed = False
        self._moved_at = None
        turn: Move | None = passage.move
        while turn:
            turn = turn.fly(self)
        if self._moved_at is None:
            # A move with no `travel` step gets there with its last one.
            self._arrive(max(0, len(self.timeline) - 1))
        self.stopped_at.append(self.place)

    def _state(self, planned: State[Any, Any]) -> State[Any, Any]:
        """The planned state, with what the dice made of it."""
        changes: dict[str, Any] = {"systems": self.systems}
        if self._travel.cooldown:
            changes[self._travel.cooldown] = self.cooldown
        return State(self.place, self._travel.aged(planned.ship.model_copy(update=changes), self.minutes - self._began))
