"""The places and states that mishaps can leave a ship in."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from leygate.engine.journeys.steps import Spot, Step
from leygate.engine.rules.moves import Passage
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import paid

_STEPS_A_MISHAP, _STEPS_A_LANDING = 100, 10

Landing = tuple[Spot | None, int, float]
"""A spot, or None where the request does not say; the minutes that reaching it adds; and its share of the chance."""


@dataclass(slots=True)
class _Fleet:
    """The spots of the ships that have the same stores at the same stage."""

    ship: Any
    stage: int
    spots: dict[Any, Spot] = field(default_factory=dict)


@dataclass(slots=True)
class _Aftermath:
    """What the mishaps of one leg lead to."""

    passage: Passage
    ship: Any
    fleet: _Fleet
    landings: dict[Hashable, list[Landing]] = field(default_factory=dict)


class Spots:
    """The purse and purchases make no spot of their own: a later attempt is chosen for the ship as it set out, with
    the stores that it has left. Only in the system of its next stop, where nothing more is sold, does what it has
    bought count.
    """

    def __init__(self, planner: Planner) -> None:
        self._planner, self._travel = planner, planner.travel
        first = planner.written.state_after(0).ship
        self._first_ship = first.model_copy(update={"systems": planner.written.end.ship.systems})
        self._fleets: dict[Hashable, _Fleet] = {}
        self._aftermaths: dict[tuple[Hashable, int], _Aftermath] = {}

    def at(self, place: Any, ship: Any, stage: int) -> Spot:
        return self._spot(self._fleet(ship, stage), place, ship)

    def landings(self, step: Step, mishap: Hashable) -> list[Landing]:
        after = self._aftermaths.get((step.flight, step.stage))
        if after is None:
            passage = step.passage()
            ship = paid(passage)[0].ship
            after = self._aftermaths[step.flight, step.stage] = _Aftermath(passage, ship, self._fleet(ship, step.stage))
        if mishap not in after.landings:
            after.landings[mishap] = self._landings(after, mishap)
        return after.landings[mishap]

    def _landings(self, after: _Aftermath, mishap: Hashable) -> list[Landing]:
        landings = self._travel.landings(after.passage, mishap)
        self._planner.network.budget.odds(_STEPS_A_MISHAP + _STEPS_A_LANDING * len(landings.spots))
        spots = [where and self._spot(after.fleet, where, after.ship) for where in landings.spots]
        weights = landings.weights or [1] * len(spots)
        whole = sum(weights)
        return list(zip(spots, landings.minutes or [0] * len(spots), [each / whole for each in weights], strict=True))

    def _fleet(self, ship: Any, stage: int) -> _Fleet:
        fittings = self._planner.network.fittings(ship)
        if (fittings, stage) not in self._fleets:
            self._fleets[fittings, stage] = _Fleet(self._first_ship.model_copy(update=dict(fittings)), stage)
        return self._fleets[fittings, stage]

    def _spot(self, fleet: _Fleet, where: Any, ship: Any) -> Spot:
        """`where` is a place, or the id of a system."""
        itinerary, system = self._planner.itinerary, where if isinstance(where, str) else where.system
        holdings = self._holdings(ship) if system == itinerary.stops[fleet.stage].system else None
        key = (where, str(holdings)) if holdings else where
        spot = fleet.spots.get(key)
        if spot is None:
            place = self._travel.place_of(where)
            state = plain = self._travel.resume(place, fleet.ship)
            if holdings:
                state = self._travel.resume(place, fleet.ship.model_copy(update=holdings))
            spot = fleet.spots[key] = Spot(system, itinerary.stage_at(place, fleet.stage), state, plain)
        return spot

    def _holdings(self, ship: Any) -> dict[str, Any]:
        """What the crew has gained on the way."""
        gained = {}
        for name, value in ship.__dict__.items():
            if isinstance(value, list) and name != "systems" and value != getattr(self._first_ship, name):
                gained[name] = value
        return gained
