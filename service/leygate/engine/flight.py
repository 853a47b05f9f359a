"""Flying a course with real dice."""

from collections.abc import Hashable
from typing import Any

from leygate.budget import Budget
from leygate.engine.course import Course
from leygate.engine.covers import Cover, covers
from leygate.engine.crossings import Status
from leygate.engine.log import Landing, Log
from leygate.engine.moves import Move, Passage, State
from leygate.engine.routes import cooldown_of
from leygate.engine.travel import AnyTravel
from leygate.engine.trips import ShipSystem
from leygate.refusals import Refusal


class Flight(Log):
    """The log of a voyage, which knows the leg being flown and the map."""

    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        super().__init__(travel.trip, travel.purposes)
        self._travel, self._budget = travel, budget
        self.spent = 0
        self.jumped_last = False
        self._strayed = False

    def fly(self, course: Course) -> tuple[Status, State[Any, Any]]:
        """How the voyage ends, and in what state."""
        state = course.state_after(0)
        self._ship, self._bound_for = state.ship, course.end.place
        self.place, self.systems = state.place, list(state.ship.systems)
        self.cooldown = cooldown_of(self._travel, state)
        moves = [passage.move for passage in course.passages]
        cover_of = {leg: cover for cover in covers(moves) for leg in cover.legs}
        for number, passage in enumerate(course.passages):
            self.leg = self._rolling_for = number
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

    def stray(self, mishap: Hashable) -> Landing:
        chart = self._travel.chart
        landings = self._travel.landings(self._passage, mishap)
        self._budget.search(len(landings.spots))
        chosen = 0
        if landings.undecided:
            advice = f"Pick at random {landings.undecided}."
            self.notice("gmDecides", f"The request does not say where the ship can come out. {advice}")
        elif len(landings.spots) > 1:
            options = []
            for face in landings.faces or landings.spots:
                options.append((face, chart.name(face)) if isinstance(face, str) else (face.region, chart.title(face)))
            chosen = self.choose(landings.purpose, options, landings.about)
        spot = landings.spots[chosen]
        self.place = self._travel.trip.place_type()(system=spot) if isinstance(spot, str) else spot
        self._strayed = True
        if self._bound_for and spot and spot == self._bound_for.system and not landings.undecided:
            text = f"The mishap leaves the ship at {chart.name(spot)}, the very star that it was bound for."
            self.notice("strayedToDestination", text)
            self.highlight(text)
        where = f"at {chart.title(self.place)}" if self.place and not landings.undecided else "where the GM decides"
        return Landing(where, landings.minutes[chosen] if landings.minutes else 0)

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
        self.place, self.jumped_last = passage.end, passage.move.jumps
        turn: Move | None = passage.move
        while turn:
            turn = turn.fly(self)

    def _state(self, planned: State[Any, Any]) -> State[Any, Any]:
        """The planned state, with what the dice made of it."""
        changes: dict[str, Any] = {"systems": self.systems}
        if self._travel.cooldown:
            changes[self._travel.cooldown] = self.cooldown
        return State(self.place, self._travel.aged(planned.ship.model_copy(update=changes), self.minutes))
