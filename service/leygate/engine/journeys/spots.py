"""The places and states that mishaps can leave a ship in."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from math import ceil
from typing import Any

from leygate.engine.journeys.steps import Spot, Step
from leygate.engine.rules.moves import Landings, Passage
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import paid

_STEPS_A_MISHAP = 300
# A mishap with more landings than this is thinned, until each has about this chance.
_MANY = 24
_FINEST = 0.0003
_GOLDEN = 0.6180339887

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
    landings: dict[Hashable, Landings] = field(default_factory=dict)


class Spots:
    """The purse and purchases make no spot of their own: a later attempt is chosen for the ship as it set out, with
    the stores that it has left. Only in the system of its next stop, where nothing more is sold, does what it has
    bought count.
    """

    def __init__(self, planner: Planner, is_dry: bool) -> None:
        """A ship for which stores are no object `is_dry`: it carries none."""
        self._planner, self._travel = planner, planner.travel
        first = planner.written.state_after(0).ship
        self._first_ship = first.model_copy(update={"systems": planner.written.end.ship.systems})
        self._emptied = dict.fromkeys(planner.travel.stores if is_dry else (), 0)
        self._fleets: dict[Hashable, _Fleet] = {}
        self._thinnings = 0
        self._aftermaths: dict[tuple[Hashable, int], _Aftermath] = {}

    def at(self, place: Any, ship: Any, stage: int) -> Spot:
        return self._spot(self._fleet(ship, stage), place, ship)

    def landings(self, step: Step, mishap: Hashable, chance: float = 1) -> list[Landing]:
        """Of a mishap with that chance."""
        after = self._aftermaths.get((step.flight, step.stage))
        if after is None:
            passage = step.passage()
            ship = paid(passage)[0].ship
            after = self._aftermaths[step.flight, step.stage] = _Aftermath(passage, ship, self._fleet(ship, step.stage))
        if mishap not in after.landings:
            after.landings[mishap] = self._travel.landings(after.passage, mishap)
            self._planner.network.budget.odds(_STEPS_A_MISHAP + len(after.landings[mishap].spots))
        landings = after.landings[mishap]
        weights: Sequence[float] = landings.weights or [1] * len(landings.spots)
        whole = sum(weights)
        if len(weights) > _MANY:
            weights = self._thinned(landings.spots, weights, chance / whole)
        found = []
        for where, minutes, weight in zip(landings.spots, landings.minutes or repeat(0), weights, strict=False):
            if weight:
                found.append((where and self._spot(after.fleet, where, after.ship), minutes, weight / whole))
        return found

    def _thinned(self, spots: Sequence[Any], weights: Sequence[float], chance: float) -> Sequence[float]:
        """A few landings, evenly spaced in the list, take the weight of the rest. `chance` is that of a weight of 1.

        The first is elsewhere each time, so the errors of many mishaps cancel out.
        """
        whole = sum([weight for spot, weight in zip(spots, weights, strict=True) if spot])
        kept = ceil(whole * chance / _FINEST) + 1
        if kept >= len(spots):
            return weights
        self._thinnings += 1
        gap, thinned = whole / kept, []
        so_far = gap * (self._thinnings * _GOLDEN % 1)
        for spot, weight in zip(spots, weights, strict=True):
            marks, so_far = divmod(so_far + weight, gap) if spot else (weight / gap, so_far)
            thinned.append(marks * gap)
        return thinned

    def _fleet(self, ship: Any, stage: int) -> _Fleet:
        fittings = self._planner.network.fittings(ship.model_copy(update=self._emptied) if self._emptied else ship)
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
