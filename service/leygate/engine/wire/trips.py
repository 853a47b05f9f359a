"""The parts of a request that every ruleset has."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel
from typing_extensions import TypeAliasType

from leygate.dice.models import DiceFields
from leygate.maps.models import Map, PlaceT
from leygate.names import fold
from leygate.refusals import Refusal
from leygate.wire import MAX_INT, Amount, HouseRulesT, Model, Name, Request, all_defaults

MAX_LEGS = 250
MAX_ROUTES = 10
MAX_CALLS = 12

Objective = TypeAliasType("Objective", Literal["best", "fastest", "cheapest", "safest", "onTime"])
SystemState = TypeAliasType("SystemState", Literal["working", "damaged", "disabled", "destroyed"])
BROKEN: tuple[SystemState, ...] = ("disabled", "destroyed")
CallOrder = TypeAliasType("CallOrder", Literal["given", "best"])
Deadline = Annotated[int, Field(ge=-MAX_INT, le=MAX_INT)]
"""Minutes from the start. It is negative once it has been missed."""


class ShipSystem(Model):
    """A fitting, weapon or defence that a mishap can harm."""

    model_config = ConfigDict(frozen=True)

    name: Name
    id: Name | None = None
    """Your own key for it, local to this ship. `damage` uses this, else the name."""
    state: SystemState = "working"
    essential: bool | None = None
    """No voyage starts a jump without it. By default, true if it is named for the rules' own drive."""

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def works(self) -> bool:
        return self.state not in BROKEN

    def is_named_for(self, pattern: str | None) -> bool:
        return pattern is not None and re.search(pattern, fold(self.name)) is not None


class Ship(Model, interface=True):
    """A ship's state. Send the one from a result with the next request."""

    model_config = ConfigDict(frozen=True)

    DRIVE: ClassVar[str | None] = None
    """A pattern for the names, in lower case, of the systems that are essential by default."""
    HARMABLE: ClassVar[tuple[SystemState, ...]] = ("working",)
    """The states of the systems that a mishap may pick."""
    FITTINGS: ClassVar[dict[str, str]] = {}
    """The flags that stand for fittings, each with a pattern for the names, in lower case, of such a system."""
    MAX_SYSTEMS: ClassVar[int] = 100

    credits: Amount | None = None
    """Without this, money is counted but never runs out."""
    systems: list[ShipSystem] = Field(default_factory=list, max_length=MAX_SYSTEMS)
    wrecked: bool = False
    """A mishap has wrecked it while it listed no systems. It starts no jump until a `repair` that names no system."""

    @staticmethod
    def system_named(name: str) -> ShipSystem:
        return ShipSystem(name=name)

    def is_essential(self, system: ShipSystem) -> bool:
        if system.essential is not None:
            return system.essential
        return system.is_named_for(self.DRIVE)

    def fittings(self, legs: Sequence["Leg[Any]"] | None = None) -> frozenset[str]:
        """The flags of the fittings that work, once any repairs that a request's `legs` open with are made."""
        mended: set[int] = set()
        for leg in takewhile(lambda leg: leg.kind in ("repair", "refuel", "wait"), legs or ()):
            if leg.kind == "repair":
                mended.update(self.to_repair(leg.system))
        working = set()
        for flag, pattern in self.FITTINGS.items():
            listed = [
                system.works or index in mended
                for index, system in enumerate(self.systems)
                if system.is_named_for(pattern)
            ]
            if any(listed) if listed else getattr(self, flag):
                working.add(flag)
        return frozenset(working)

    def broken(self, flag: str) -> ShipSystem | None:
        """A system that is named for this fitting, and does not work."""
        return next((each for each in self.systems if each.is_named_for(self.FITTINGS[flag]) and not each.works), None)

    def lacks(self, flag: str, code: str, needs: str) -> Refusal:
        """The refusal of a leg that `needs` a fitting, in words such as "Scooping needs scoops"."""
        if broken := self.broken(flag):
            detail = f'{needs}, and "{broken.name}" is {broken.state}. Repair it first.'
            return Refusal(code, f"/ship/systems/{self.systems.index(broken)}/state", detail)
        return Refusal(code, f"/ship/{to_camel(flag)}", f"{needs}. Set `ship.{to_camel(flag)}`.")

    def to_repair(self, name: str | None) -> list[int]:
        """The indices of the systems that a repair mends. With no name, that is all that need it.

        A name fits by id, else by name. Among namesakes, it means the first that needs the repair.
        """
        harmed = [index for index, system in enumerate(self.systems) if system.state != "working"]
        if name is None:
            return harmed
        fits = [index for index, system in enumerate(self.systems) if system.id == name]
        fits = fits or [
            index for index, system in enumerate(self.systems) if fold(name) in (fold(system.name), fold(system.key))
        ]
        return ([index for index in fits if index in harmed] or fits)[:1]

    def also_mended(self, name: str | None) -> dict[str, tuple[Any, str]]:
        """A ruleset's own fields that a repair of this name sets right: each with its new value, and words for it."""
        return {}

    def with_tank_filled_in(self) -> Self:
        """For a ship with `fuel` and `fuel_capacity`: the tank is full unless the request says otherwise."""
        fuel = self.__dict__["fuel"]
        capacity = self.__dict__["fuel_capacity"]
        if fuel is None:
            return self.model_copy(update={"fuel": capacity})
        if fuel > capacity:
            detail = f"The tank holds only {capacity}. Lower `fuel`, or raise `fuelCapacity`."
            raise Refusal("invalidTrip", "/ship/fuel", detail)
        return self

    def crippling(self) -> str | None:
        """Why the ship cannot start a jump, in words."""
        if self.wrecked:
            return "it is a wreck"
        for system in self.systems:
            if not system.works and self.is_essential(system):
                return f"an essential system, {system.name}, is {system.state}"
        if self.systems and all(system.state == "destroyed" for system in self.systems):
            return "all its systems are destroyed"
        return None


class Leg(Model, Generic[PlaceT], interface=True):
    """One part of a voyage. A field that its `kind` does not use must be absent, null or false."""

    model_config = ConfigDict(frozen=True)

    kind: str
    origin: PlaceT | None = None
    destination: PlaceT | None = None
    minutes: Amount | None = None
    """The length of a `wait` or a `repair`."""
    system: Name | None = None
    """For a `repair`: the id or the name of one of `ship.systems`. Without it, the whole ship is mended."""
    credits: Amount | None = None
    """The price of a `repair`."""
    call: Annotated[int, Field(ge=0, lt=MAX_CALLS)] | None = None
    """The index of the call that this leg ends. The legs after it are a new attempt."""


class Call(Model, Generic[PlaceT]):
    """A place that the ship flies to, stays at, and goes on from."""

    place: PlaceT
    stay_minutes: Amount = 0
    deadline_minutes: Deadline | None = None
    """For getting there, counted from the start."""


class FuelFields(Model):
    """The options of a trip for a ship with a tank."""

    reserve_fuel: Amount | None = Field(default=None, title="Fuel to keep")
    """Planning: the fuel to have left at the end. By default, what it takes to get from there to more."""


MapT = TypeVar("MapT", bound=Map[Any])
LegT = TypeVar("LegT", bound=Leg[Any])
ShipT = TypeVar("ShipT", bound=Ship)


class Trip(Request[HouseRulesT], DiceFields, Generic[MapT, LegT, PlaceT, ShipT, HouseRulesT]):
    """`legs`, or `map` with `origin` and a `destination` or `calls`, or both."""

    map: MapT | None = None
    """With `legs` it is optional, and lets mishaps name places."""
    include_hidden: bool = False
    """Use what the map marks `hidden`. For the GM's eyes."""
    discovered: list[Name] = Field(default_factory=list, max_length=1000)
    """Hidden things that this crew knows of. They count as on the map."""
    ship: ShipT = all_defaults()
    legs: Annotated[list[LegT], Field(max_length=MAX_LEGS)] | None = None
    """Flown first, in order. A planned route's legs fit here unchanged."""
    origin: PlaceT | None = None
    destination: PlaceT | None = None
    objective: Objective | None = None
    """How routes are ranked. The default, `best`, is the least time for each arrival."""
    via: list[Name] = Field(default_factory=list, max_length=10)
    """Systems to touch, in order. To dock and stay, use `calls`."""
    avoid: list[Name] = Field(default_factory=list, max_length=20_000, fail_fast=True)
    """Systems that the route neither stops at nor passes."""
    avoid_tags: list[Name] = Field(default_factory=list, max_length=100)
    """Avoid every system with one of these tags, but for the trip's own stops."""
    calls: list[Call[PlaceT]] = Field(default_factory=list, max_length=MAX_CALLS)
    """Places to call at on the way. With these, `destination` may be left out."""
    call_order: CallOrder | None = None
    """The default is `given`. `best` takes up to 8 calls."""
    allow_uncharted: bool = False
    """Rank a route that goes without a rutter like any other, and not last."""
    max_routes: Annotated[int, Field(ge=1, le=MAX_ROUTES)] | None = None
    """How many routes to return, best first. The default is 1."""
    compare: bool = False
    """Return the winner of every objective, `best` first."""
    deadline_minutes: Deadline | None = None
    """Gives the chance of arriving in time, and whether a voyage did."""
    route_index: Annotated[int, Field(ge=0, le=MAX_ROUTES - 1)] | None = None
    """Which of the planned routes `resolveCrossing` flies, from 0."""
    carry_on: bool = False
    """After a mishap the crew tries again from where it came out, until it is at its destination."""
