"""The places and states that mishaps can leave a ship in, each with the attempts that it may make from there."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.attempts import Attempt, Mishaps, Table, table_of
from leygate.engine.odds.tally import condition_of
from leygate.engine.rules.moves import Passage, State
from leygate.engine.search.labels import NOTHING_BOUGHT, Bought
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import paid


@dataclass(slots=True)
class Spot:
    state: State[Any, Any]
    stage: int
    cooldown: Spread
    attempts: list[Attempt] = field(default_factory=list)
    """Along each sensible route. With none, the ship is stranded."""


class Spots:
    def __init__(self, planner: Planner, needs_stores: bool) -> None:
        self._planner, self._needs_stores = planner, needs_stores
        self._condition = condition_of(planner.state.ship)
        self.all: list[Spot] = []
        self._numbers: dict[Hashable, int] = {}
        self._landed: dict[Hashable, dict[Any, int]] = {}
        self._tables: dict[Hashable, tuple[Passage, Table]] = {}
        self._landings: dict[tuple[int, Hashable], Any] = {}
        self._explored = 0

    def attempt(self, passages: Sequence[Passage], cooldown: Spread, stage: int) -> Attempt:
        stages = [stage]
        for passage in passages:
            stages.append(self._planner.stage_at(passage.end, stages[-1]))

        def tabulate(passage: Passage, number: int, time: Spread, cooldown: Spread | None, mishaps: Mishaps) -> Table:
            key = id(passage), stages[number], time, mishaps
            if key not in self._tables:
                # The passage is kept, so that its `id` stays its own.
                self._tables[key] = passage, self._table(passage, stages[number], time, cooldown or NO_TIME, mishaps)
            return self._tables[key][1]

        return Attempt(passages, cooldown, self._condition, tabulate, self._planner.budget)

    def explore(self) -> None:
        """Find the attempts from every spot that is known, and so from every spot that those can lead to."""
        while self._explored < len(self.all):
            spot = self.all[self._explored]
            self._explored += 1
            for _, passages in self.routes(spot.state, spot.stage, spot.cooldown, self._planner.state.ship.credits):
                spot.attempts.append(self.attempt(passages, spot.cooldown, spot.stage))

    def routes(
        self,
        state: State[Any, Any],
        stage: int,
        cooldown: Spread,
        credits: int | None,
        bought: Bought = NOTHING_BOUGHT,
    ) -> list[tuple[Path | None, list[Passage]]]:
        """The sensible ones from a place."""
        planner = self._planner
        assert state.place
        if planner.is_there(state.place.system, stage):
            course = planner.course(None, state)
            return [] if self._needs_stores and course.is_short_of_stores else [(None, course.passages)]
        for ranking in planner.rankings:
            start = ranking.start(state, cooldown, stage)._replace(credits=credits, bought=bought)
            if paths := ranking.sensible(start, self._needs_stores):
                return [(path, planner.passages(path, planner.goal)) for path in paths]
        return []

    def _table(self, passage: Passage, stage: int, time: Spread, cooldown: Spread, mishaps: Mishaps) -> Table:
        planner, travel = self._planner, self._planner.travel
        ship = paid(passage)[0].ship
        stores = tuple([getattr(ship, store) for store in travel.stores])
        # Where things are bought, each leg may leave the crew holding others.
        holding = id(passage) if planner.network.has_purchases else None
        numbers = self._landed.setdefault((stage, cooldown, stores, holding), {})

        def landings(mishap: Hashable) -> list[tuple[int, int]]:
            if (id(passage), mishap) not in self._landings:
                self._landings[id(passage), mishap] = travel.landings(passage, mishap)
            found = self._landings[id(passage), mishap]
            planner.budget.odds(10 + 4 * len(found.spots))
            for spot in found.spots:
                if spot not in numbers:
                    place = travel.place_of(spot) or passage.state.place
                    numbers[spot] = self._number(place, ship, stores, stage, cooldown)
            spots = [numbers[spot] for spot in found.spots]
            return list(zip(spots, found.minutes or [0] * len(spots), strict=True))

        return table_of(time, mishaps, landings)

    def _number(self, place: Any, ship: Any, stores: tuple[int, ...], stage: int, cooldown: Spread) -> int:
        """The purse and purchases make no spot of their own: a later attempt buys again what it needs.

        Only in the destination's system, where nothing more is sold, do they count, by what they do for the last legs.
        """
        planner, travel = self._planner, self._planner.travel
        stage, last_legs = planner.stage_at(place, stage), None
        if planner.is_there(place.system, stage):
            course = planner.course(None, travel.resume(place, ship))
            last_legs = tuple([passage.move.check for passage in course.passages])
        key = place, stores, stage, cooldown, last_legs
        if key not in self._numbers:
            if last_legs is None:
                first = planner.state.ship
                ship = first.model_copy(
                    update={**travel.at_rest(first), **dict(zip(travel.stores, stores, strict=True))}
                )
            self._numbers[key] = len(self.all)
            self.all.append(Spot(travel.resume(place, ship), stage, cooldown))
        return self._numbers[key]
