"""What a ruleset says about travel. Planning, odds and rolling are built on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.models import Place, PlaceT
from leygate.routing.network import Network, Ride
from leygate.voyage.crossings import Crossing
from leygate.voyage.forecast import Forecast
from leygate.voyage.logbook import Logbook
from leygate.voyage.plans import Plan, Route
from leygate.voyage.requests import LegT, ShipT, Trip

TripT = TypeVar("TripT", bound=Trip[Any, Any, Any, Any, Any])


class LegKind(NamedTuple):
    """A kind of leg, and the fields that it needs and may have besides `origin` and `destination`."""

    title: str
    needs: Sequence[str] = ()
    allows: Sequence[str] = ()
    jumps: bool = False
    """Only a jump may end in another system than it starts in."""


@dataclass(slots=True)
class Stretch(Generic[LegT, PlaceT]):
    """A leg in its voyage. `start` and `end` are None where the request does not say."""

    number: int
    leg: LegT
    start: PlaceT | None
    end: PlaceT | None = None
    passes: Sequence[str] = ()
    """Ids of the systems that it passes without stopping."""

    @property
    def pointer(self) -> str:
        return f"/legs/{self.number}"

    def way(self, chart: Chart[Any]) -> str:
        """Words such as " from Ash to Brine", for as much as is known."""
        first: Place | None = self.start
        last: Place | None = self.end
        if first and last and first.system and last.system and first.system != last.system:
            first, last = Place(system=first.system), Place(system=last.system)
        elif first and last and bool(first.region or first.site) != bool(last.region or last.site):
            # Inside one system, its own name says nothing.
            first, last = (first, None) if first.region or first.site else (None, last)
        start, end = first and chart.title(first), last and chart.title(last)
        if start == end:
            return f" at {start}" if start else ""
        return (f" from {start}" if start else "") + (f" to {end}" if end else "")


class Displaced(Exception):
    """Raise this from `Travel.fly` to end the voyage at a place, or at None if the GM must pick one."""

    def __init__(self, place: Any) -> None:
        self.place = place


class Travel(ABC, Generic[TripT, LegT, PlaceT, ShipT]):
    """One request's trip under one ruleset."""

    trip_type: ClassVar[type[Trip[Any, Any, Any, Any, Any]]]
    route_type: ClassVar[type[Route[Any]]]
    plan_type: ClassVar[type[Plan[Any, Any]]]
    crossing_type: ClassVar[type[Crossing[Any, Any, Any]]]
    leg_kinds: ClassVar[Mapping[str, LegKind]]
    purposes: ClassVar[Sequence[str]] = ()
    """What its rolls are for, so that a slip in `askFor` is caught."""
    planning_options: ClassVar[Sequence[str]] = ()
    """Its own fields of the trip that make no sense beside `legs`."""

    def __init__(self, trip: TripT, budget: Budget) -> None:
        self.trip = trip
        self.budget = budget
        self.chart: Chart[Any] = Chart(trip.map, trip.include_hidden)

    @abstractmethod
    def network(self, origin: PlaceT, destination: PlaceT, stops: Sequence[int]) -> Network:
        """The map's connections. `stops` are the systems of the origin, `via` and the destination."""

    @abstractmethod
    def legs_along(self, origin: PlaceT, destination: PlaceT, rides: Sequence[Ride]) -> list[LegT]:
        """The legs of a route that the search found. There are no rides if the trip stays in one system."""

    @abstractmethod
    def forecast(self, course: Sequence[Stretch[LegT, PlaceT]]) -> Forecast:
        """The exact odds. Count them with the same functions that `fly` rolls."""

    @abstractmethod
    def fly(self, stretch: Stretch[LegT, PlaceT], ship: ShipT, log: Logbook) -> None:
        """Roll one leg that has been paid for, changing the trip's ship and writing the log."""

    def complete(self, stretch: Stretch[LegT, PlaceT], earlier: Sequence[Stretch[LegT, PlaceT]]) -> None:
        """Fill in what a leg leaves out and where it ends, or refuse it."""

    def cost(self, leg: LegT, ship: ShipT) -> int:
        """The credits due as the leg begins."""
        return 0

    def lacks(self, leg: LegT, ship: ShipT) -> list[str]:
        """What else than credits the ship is short of, such as "1 unit of fuel"."""
        return []

    def draw_stores(self, leg: LegT, ship: ShipT) -> None:
        """Take what else than credits the leg uses. A plan calls this even when the ship is short."""

    def set_out(self, course: Sequence[Stretch[LegT, PlaceT]]) -> None:
        """Called once before the first leg is flown."""

    def annotate_route(self, route: Any, course: Sequence[Stretch[LegT, PlaceT]]) -> None:
        """Fill in the ruleset's own fields of a planned route."""

    def annotate_crossing(self, crossing: Any) -> None:
        """Fill in the ruleset's own fields of a rolled voyage."""


AnyTravel = Travel[Any, Any, Any, Any]
Course = list[Stretch[Any, Any]]
