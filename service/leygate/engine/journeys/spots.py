"""The places and states that mishaps can leave a ship in."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from leygate.engine.journeys.steps import Spot, Step
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import paid


class Landing(NamedTuple):
    spot: Spot | None
    """None where the request does not say."""
    minutes: int
    share: float


class Spots:
    """The purse and purchases make no spot of their own: a later attempt is chosen for the ship as it set out, with
    the stores that it has left. Only in the system of its next stop, where nothing more is sold, does what it has
    bought count.
    """

    def __init__(self, planner: Planner) -> None:
        self._planner, self._travel = planner, planner.travel
        first = planner.written.state_after(0).ship
        self._first_ship = first.model_copy(update={"systems": planner.written.end.ship.systems})
        self._spots: dict[Hashable, dict[Any, Spot]] = {}
        self._landings: dict[tuple[Step, Hashable], list[Landing]] = {}

    def at(self, place: Any, ship: Any, stage: int) -> Spot:
        return self._among(self._alike(ship, stage), place, ship, stage)

    def as_it_set_out(self, ship: Any) -> Any:
        return self._first_ship.model_copy(update=dict(self._planner.network.fittings(ship)))

    def landings(self, step: Step, mishap: Hashable) -> list[Landing]:
        if (step, mishap) not in self._landings:
            passage = step.passage()
            ship, landings = paid(passage)[0].ship, self._travel.landings(passage, mishap)
            self._planner.network.budget.odds(100 + 10 * len(landings.spots))
            known, weights = self._alike(ship, step.stage), landings.weights or [1] * len(landings.spots)
            found, whole = [], sum(weights)
            for spot, minutes, weight in zip(
                landings.spots, landings.minutes or [0] * len(weights), weights, strict=True
            ):
                found.append(Landing(spot and self._among(known, spot, ship, step.stage), minutes, weight / whole))
            self._landings[step, mishap] = found
        return self._landings[step, mishap]

    def _alike(self, ship: Any, stage: int) -> dict[Any, Spot]:
        return self._spots.setdefault((self._planner.network.fittings(ship), stage), {})

    def _among(self, known: dict[Any, Spot], where: Any, ship: Any, stage: int) -> Spot:
        """`where` is a place, or the id of a system."""
        itinerary = self._planner.itinerary
        system = where if isinstance(where, str) else where.system
        holdings = self._holdings(ship) if system == itinerary.stops[stage].system else {}
        key = (where, str(holdings)) if holdings else where
        if key not in known:
            place, ship = self._travel.place_of(where), self.as_it_set_out(ship)
            state = self._travel.resume(place, ship.model_copy(update=holdings) if holdings else ship)
            known[key] = Spot(state, itinerary.stage_at(place, stage))
        return known[key]

    def _holdings(self, ship: Any) -> dict[str, Any]:
        """What the crew has gained on the way."""
        gained = {}
        for field, value in ship.__dict__.items():
            if isinstance(value, list) and field != "systems" and value != getattr(self._first_ship, field):
                gained[field] = value
        return gained
