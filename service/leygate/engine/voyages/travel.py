"""What a ruleset says about travel. Rolling, odds and search all follow from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, final

from leygate.engine.odds.forecast import Forecast
from leygate.engine.rules.log import Log
from leygate.engine.rules.moves import NOTHING, AnyState, Landings, Move, Passage, State, Stopover, Way, Waypoint
from leygate.engine.wire.trips import Trip
from leygate.maps.chart import Chart
from leygate.names import fold
from leygate.parsing import inner_model
from leygate.refusals import Refusal
from leygate.remembering import remembered_property
from leygate.wire import Model

TripT = TypeVar("TripT", bound=Trip[Any, Any, Any, Any, Any])


class Travel(ABC, Generic[TripT]):
    """One request's trip under one ruleset. No method changes anything, so the engine calls them in any order."""

    trip_type: ClassVar[type[Trip[Any, Any, Any, Any, Any]]]
    route_fields: ClassVar[type[Model] | None] = None
    """A model of the fields that `review_route` gives."""
    crossing_fields: ClassVar[type[Model] | None] = None
    """A model of the fields that `review_voyage` gives."""
    move_types: ClassVar[Sequence[type[Move]]]
    """One for each kind of leg but `repair`, which the engine flies."""
    purposes: ClassVar[Sequence[str]] = ()
    """What its rolls are for, so that a slip in `askFor` is caught."""
    first_attempt_options: ClassVar[Sequence[str]] = ()
    """Its own flags of the trip that hold for one attempt only, and that a result's `next` clears."""
    gambles: ClassVar[Sequence[Mapping[str, Any]]] = ({},)
    """The settings of its own fields that the objective `onTime` chooses between."""
    stores: ClassVar[Mapping[str, Callable[[int], str]]] = {}
    """The ship's fields that moves use up, each with the words for an amount of it."""
    cooldown: ClassVar[str | None] = None
    """The ship's field that holds the minutes until it can jump again."""
    to_stop_short: ClassVar[str] = "To stop short of one, write the `legs`."
    """The advice for a destination or a call that is in no system."""

    def __init__(self, trip: TripT, chart: Chart[Any]) -> None:
        self.trip = trip
        self.chart = chart

    def locate(self, place: Any, pointer: str) -> Any:
        """A place of the request, in ids. Override it for places that are more than a system, region and site."""
        if not place.system and place.in_words(self.chart.name):
            return place
        return self.chart.locate(place, pointer)

    def start(self, place: Any) -> AnyState:
        """The state in which the request's ship sets out."""
        return State(place, self.trip.ship)

    def resume(self, place: Any, ship: Any) -> AnyState:
        """The state in which a ship sets out again, after a mishap or a call."""
        return State(place, ship)

    @abstractmethod
    def take(self, state: AnyState, leg: Any, end: Any, pointer: str) -> Passage:
        """Complete a leg and give its move, or raise a `Refusal`. `end` is where the leg says that it ends."""

    def landings(self, passage: Passage, mishap: Any) -> Landings:
        """Where the ship may come out, once the move has called `log.stray(mishap)`. By default, where it began."""
        return Landings([passage.state.place])

    @abstractmethod
    def ways(self, origin: Any, stops: Sequence[str]) -> Iterable[Way]:
        """The map's connections, in the order that settles ties. `stops` are the systems that the request names."""

    def neighbours(self, place: Any) -> Mapping[Way, Sequence[str]]:
        """For each open way of `ways`, the systems that it joins to a place, which may be in no system.

        An open way has no stops. It serves a drive that jumps to any star in range, so that only the part of the map
        which a search gets to is looked at.

        It may add *long* ways, whose kind is an `InTurn`, and which stop between the stars. Those from a system must
        lead back too, in as many rides and for as much fuel. They have no shared check.
        """
        return NOTHING

    def waypoints(self, start: Any, way: Way, end: Any) -> Sequence[str]:
        """The stops of a long way between two places: each a `Waypoint`, or a system that is not `avoided`."""
        return ()

    @property
    def stops_anywhere(self) -> bool:
        """A call or the destination may be in no system. `neighbours` then lists it, as a `Waypoint`."""
        return False

    @abstractmethod
    def moves(self, state: AnyState, way: Way, hexes: int) -> Sequence[Move]:
        """The moves that ride so far along a way, to choose from. Raise a `Refusal` if this ship may not."""

    @abstractmethod
    def leg(self, state: AnyState, way: Way, move: Any, destination: Any) -> Any:
        """One of those moves, as a leg."""

    def landfall(self, ship: Any, system: str, mode: str, goal: Any) -> AnyState:
        """The state in which a way leaves the ship. `goal` is the destination, if the route ends in this system."""
        return State(self.place_of(system), ship)

    def port(self, system: str) -> Hashable:
        """All about a system that `before` depends on, such as whether it sells fuel."""
        return None

    def before(self, state: AnyState, mode: str) -> Sequence[Sequence[Any]]:
        """The runs of legs, to choose from, that get the ship ready for a way."""
        return [[]]

    def after(self, state: AnyState, goal: Any) -> Sequence[Any]:
        """The legs from a place in the destination's system to the destination."""
        return []

    def supplies(self, system: str) -> Sequence[Hashable]:
        """The ways to take on fuel in a system, each with all that its cost depends on. Systems share them."""
        return ()

    def stopovers(self, state: AnyState, supply: Any) -> Sequence[Stopover]:
        """The choices at one of those, besides the runs of `before`. Each leaves the ship ready for any way."""
        return ()

    def has_fuel(self, system: str) -> bool:
        """Whether this ship can buy or scoop fuel there. For a trip with `FuelFields`, it sets the reserve."""
        return False

    def top_up(self, state: AnyState, units: int) -> Sequence[Sequence[Any]]:
        """The runs of legs, to choose from, that take on so much fuel and leave the ship where it is."""
        return []

    def upgrades(self) -> Iterable[tuple[Mapping[str, Any], str]]:
        """For `noRoute`: changes to the trip that give more ways, mildest first, each with a sentence of advice.

        The first is given with which the stops are joined. Advice that changes nothing needs no such test.
        """
        return ()

    def remedies(self) -> Iterable[tuple[Mapping[str, Any], str]]:
        """Likewise, for a route that the ship lacks the stores or the money for. A plan gives the first that helps."""
        return ()

    def at_rest(self, ship: Any) -> Mapping[str, Any]:
        """The fields of a ship that change when it stops for a repair."""
        return {}

    def aged(self, ship: Any, minutes: int) -> Any:
        """The ship at the end of a voyage of so many minutes."""
        return ship

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        """The ruleset's own fields of a planned route, any `notices` to add, and sentences for its `summary`."""
        return {}

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        """The ruleset's own fields of a rolled voyage, and any `notices` to add."""
        return {}

    def leg_in_words(self, leg: Any) -> str | None:
        """A leg of a printed plan, as a GM would say it, without its time, its price or a full stop.

        With None, the plan gives the `title` of its move, its way, and the ruleset's own fields of the leg.
        """
        return None

    @final
    def place_of(self, spot: Any) -> Any:
        """The id of a system, or a place, as a located place of the ruleset's own class."""
        place_type = inner_model(self.trip_type, "origin")
        if isinstance(spot, str):
            return spot.place if isinstance(spot, Waypoint) else place_type(system=spot)
        if spot is None:
            return None
        place = spot if isinstance(spot, place_type) else place_type(**dict(spot))
        if spot.system not in self.chart.numbers and (spot.system or spot.region or spot.site):
            return self.chart.locate(place, "")
        return place

    @final
    def require_hexes(self, stops: Sequence[str], noun: str) -> None:
        """For `ways`, if they are open: no jump, or whatever the `noun` is, leads to a star with no hex."""
        is_bound = self.trip.destination or self.trip.calls
        for stop in stops if is_bound and len(set(stops)) > 1 else ():
            if self.chart[stop].hex is None:
                detail = f"No {noun} can be plotted for {self.chart.name(stop)}. Give it a `hex`."
                raise Refusal("noRoute", "/map/systems", detail)

    @remembered_property
    def avoided(self) -> dict[str, str]:
        """Each system that the trip names or tags as one to avoid, with a pointer to where it says so."""
        found = {}
        for at, name in enumerate(self.trip.avoid):
            found[self.chart.find(name, f"/avoid/{at}")] = f"/avoid/{at}"
        tags = {fold(tag): f"/avoidTags/{at}" for at, tag in enumerate(self.trip.avoid_tags)}
        for system in self.chart.systems if tags else ():
            for tag in map(fold, system.tags):
                if tag in tags:
                    found.setdefault(system.id, tags[tag])
        return found

    @property
    def can_wait(self) -> bool:
        """It has a `wait` leg, with which a ship stays at a call."""
        return any(move.kind == "wait" for move in self.move_types)

    @final
    def cooldown_of(self, ship: Any) -> int:
        return getattr(ship, self.cooldown) if self.cooldown else 0


AnyTravel = Travel[Any]
