"""Flying a course with real dice."""

from collections.abc import Hashable
from typing import Any

from leygate.dice.table import Option
from leygate.engine.rules.log import Landing, Log, Record
from leygate.engine.rules.moves import AnyState, Landings, Move, Passage, State
from leygate.engine.rules.schedule import Cover, Stay
from leygate.engine.voyages.course import Course, Halt
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.crossings import CallMade, StarPassed, Status
from leygate.phrases import duration
from leygate.refusals import Refusal

_UNKNOWN = "where the GM decides"


class Flight(Log):
    """The log of a voyage or a journey, which knows the leg being flown and the map."""

    def __init__(self, travel: AnyTravel) -> None:
        super().__init__(travel.trip, travel.purposes)
        self._travel = travel
        self.spent = 0
        self.attempts = 1
        self.passages: list[Passage] = []
        """By their numbers: those that earlier attempts flew, and all of the last one."""
        self.stopped_at: list[Any] = []
        """Where each leg ended."""
        self.calls: list[CallMade] = []
        self.jumped_last = False
        self._cover: Cover | None = None
        self._moved_at: int | None = None
        self._astray_since: int | None = None

    def fly(self, course: Course) -> tuple[Status, AnyState]:
        """One attempt: how it ends, and in what state."""
        state = course.state_after(0)
        first = self.flown
        schedule = course.schedule
        self.passages[first:] = course.passages
        self._ship = state.ship
        self.place = state.place
        self.systems = list(state.ship.systems)
        self.marked_wrecked = state.ship.wrecked
        self.cooldown = self._travel.cooldown_of(state.ship)
        cover_of: dict[int, Cover] = {}
        for check, legs, struck in schedule.covers():
            cover_of |= dict.fromkeys(legs, Cover(check, legs, first + struck))
        drive_checks = schedule.drive_checks()
        stays = schedule.stays_by_leg()
        for stretch in schedule.stretches():
            self._bound_for = course.state_after(stretch.stop).place
            for number in stretch:
                passage = course.passages[number]
                stay = stays.get(number)
                self.leg = self._rolling_for = first + number
                self._take_position(passage.state.place)
                if halts := self._halts(course, number, number in drive_checks):
                    for halt in halts:
                        self.halt(halt.code, halt.text(self._travel, passage, self.leg))
                    return "halted", self._state(passage.state)
                if stay and stay.arrives == number:
                    # This leg is the stay itself.
                    self._make_call(stay)
                self._fly_leg(passage, cover_of.get(number))
                if self._strayed:
                    return "displaced", self._state(course.state_after(number + 1))
                if stay and stay.arrives > number:
                    self._make_call(stay)
        return "arrived", self._state(course.end)

    def call_here(self, stay: Stay, state: AnyState) -> AnyState:
        """Make a call between two attempts, with no leg."""
        self._make_call(stay)
        return self._state(state)

    def shared_fate(self) -> tuple[Any, bool]:
        assert self._cover, "The move has no `check`."
        check, legs, struck = self._cover
        if struck not in self.fates:
            check.announce(self, len(legs))
            self._rolling_for = struck
            fate = None
            while fate is None:
                fate = check.settle(self)
            self._rolling_for = self.leg
            self.fates[struck] = fate
        return self.fates[struck], struck == self.leg

    def travel(self, rule: str, minutes: int, text: str, arrives: bool = True) -> None:
        began = self.minutes
        self._moved_at = len(self.timeline)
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
        spot, minutes = self._land(landings)
        self._end = self._travel.place_of(spot)
        self._strayed = True
        self._astray_since = None
        self._passes = landings.passes(spot) if landings.passes else {}
        if self._moved_at is not None:
            self._arrive(self._moved_at)
        if self._is_at_the_star_it_was_bound_for() and not landings.undecided:
            text = f"The mishap leaves the ship at {chart.name(self._end.system)}, the very star that it was bound for."
            self.notice("strayedToDestination", text)
            self.highlight(text)
        where = f"at {chart.title(self._end)}" if self._end and not landings.undecided else _UNKNOWN
        return Landing(where, minutes)

    def record(self, summary: str) -> Record:
        record = super().record(summary)
        if self.pending and self._astray_since is not None:
            # These steps end where a die that is yet to be thrown will say.
            record["minutes"] = self.timeline[self._astray_since].start_minute
            record["timeline"] = self.timeline[: self._astray_since]
        return record

    def halt(self, code: str, text: str) -> None:
        self.notice(code, text)
        self.step("voyage", 0, text)
        self.highlight(text)

    def _halts(self, course: Course, number: int, checks_the_drive: bool) -> list[Halt]:
        halts = [halt for halt in course.halts if halt.leg == number]
        if checks_the_drive and not halts and (why := self._state(course.state_after(number)).ship.crippling()):
            return [Halt(number, "shipCrippled", why)]
        return halts

    def _make_call(self, stay: Stay) -> None:
        minute = self.minutes
        deadline = stay.deadline
        met = None if deadline is None else minute <= deadline
        self.calls.append(CallMade(index=stay.call, minute=minute, deadline_met=met))
        text = f"Makes its call at {self._travel.chart.title(self.place)}" if self.place else "Makes its call"
        if stay.minutes:
            text += f", and stays {duration(stay.minutes)}"
        if deadline is not None:
            text += ", in time" if met else f", {duration(minute - deadline)} late"
        self._cooled = False
        self.step("call", stay.minutes, f"{text}.")

    def _land(self, landings: Landings) -> tuple[Any, int]:
        """The spot that the dice pick, and the time that reaching it adds."""
        minutes = landings.minutes or [0] * len(landings.spots)
        if landings.roll:
            spot = landings.roll(self)
            # A spot of None stands for all that are not listed.
            by_spot = dict(zip(landings.spots, minutes, strict=True))
            return spot, by_spot.get(spot, by_spot.get(None, 0))
        if landings.undecided:
            advice = f"Pick at random {landings.undecided}."
            self.notice("gmDecides", f"The request does not say where the ship can come out. {advice}")
        options = [self._option(face) for face in landings.faces or landings.spots]
        chosen = self.choose(landings.purpose, options, landings.about)
        return landings.spots[chosen], minutes[chosen]

    def _option(self, spot: Any) -> Option:
        """Its id is that of the smallest thing that the spot names. A place in no system has only its words."""
        chart = self._travel.chart
        if isinstance(spot, str):
            return spot, chart.name(spot)
        if spot is None:
            return "unknown", _UNKNOWN
        place = self._travel.place_of(spot)
        title = chart.title(place)
        return place.site or place.region or place.system or title, title

    def _is_at_the_star_it_was_bound_for(self) -> bool:
        """Straying to another region of the system that the leg stays in does not count."""
        end = self._end
        if not (end and end.system and self._bound_for):
            return False
        return end.system == self._bound_for.system and (self._passage.move.jumps or not end.region)

    def _arrive(self, since: int) -> None:
        self.place = self._end
        for step in self.timeline[since:]:
            step.location = self._end

    def _take_position(self, stated: Any) -> None:
        """A leg's own `origin` counts, unless it only names the system that the ship is known to be in."""
        if not (self.place and stated and stated.system == self.place.system and stated.system and not stated.region):
            self.place = stated

    def _fly_leg(self, passage: Passage, cover: Cover | None) -> None:
        self.flown += 1
        self.spent = Refusal.limit(self.spent + passage.move.credits, "credits")
        self._passage = passage
        self._cover = cover
        self._cooled = False
        self.way = self._travel.chart.way(passage.state.place, passage.end)
        self.scene = passage.scene
        self._end = passage.end
        self._passes = passage.passes
        self.jumped_last = passage.move.jumps
        self._strayed = False
        self._moved_at = None
        turn: Move | None = passage.move
        while turn:
            turn = turn.fly(self)
        if self._moved_at is None:
            # A move with no `travel` step gets there with its last one.
            self._arrive(max(0, len(self.timeline) - 1))
        self.stopped_at.append(self.place)

    def _state(self, planned: AnyState) -> AnyState:
        """The planned state, with what the dice made of it."""
        changes: dict[str, Any] = {"systems": self.systems, "wrecked": self.marked_wrecked}
        if self._travel.cooldown:
            changes[self._travel.cooldown] = self.cooldown
        return State(self.place, planned.ship.model_copy(update=changes))
