"""A spike drill map, trip and result on the wire."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypeAliasType

from leygate.plugin import (
    Amount,
    FuelFields,
    FuelSystem,
    Leg,
    Map,
    Model,
    Name,
    Navigator,
    Place,
    Refusal,
    Region,
    Ship,
    Trip,
    phrases,
)

Row = TypeAliasType(
    "Row", Literal["energySpike", "shearSurge", "powerSpike", "offCourse", "caughtEarly", "twiceAsLong", "blindLuck"]
)
HIGHEST_RATING = 20
STOCK_SYSTEMS = ("Spike drive", "Sensors", "Comms", "Cargo bay", "Sick bay", "Armory")
Rating = Annotated[int, Field(ge=1, le=HIGHEST_RATING)]
Ends = Annotated[list[Name], Field(min_length=2, max_length=2)]
Years = Annotated[float, Field(ge=0, le=1_000_000)]


class SpikeDrillHouseRules(Model):
    """Spike drill figures that a table may set otherwise."""

    no_roll_below: int = Field(default=7, ge=-100, le=100)
    """A Pilot check under this difficulty passes without a roll."""
    fuel_price_credits: Amount = 500
    """The price of a load of fuel."""


class SpikeDrillSystem(FuelSystem[Region]):
    """A star system. Only one with a `hex` can be drilled to."""


class Rutter(Model):
    """The record of a course."""

    model_config = ConfigDict(frozen=True)

    age_years: Years = 0.5
    fee_credits: Amount = 0
    """The price of buying it. The crew then keeps it."""


class Course(Rutter):
    """Two systems with a rutter for the drill between them, either way."""

    between: Ends
    hidden: bool = False
    """Treated as not on the map, unless the request says `includeHidden`."""


class SpikeDrillMap(Map[SpikeDrillSystem]):
    """Systems, and any courses between them."""

    courses: list[Course] = Field(default_factory=list, max_length=Map.MAX_CONNECTIONS, fail_fast=True)
    unlisted_courses: Literal["charted", "uncharted"] | None = None
    """Whether other drills have a rutter under a year old. By default they do only if the map lists no course."""


class SpikeDrillPlace(Place):
    """Where a ship is. With no region, it is at the system's rim."""


class HeldRutter(Model):
    """A rutter that the crew holds."""

    model_config = ConfigDict(frozen=True)

    between: Ends
    age_years: Years = 0


class SpikeDrillShip(Ship):
    """A ship's state. Send the one from a result with the next request."""

    DRIVE = r"\bspike[ -]?drives?\b|^drive\b"
    HARMABLE = ("working", "damaged")
    FITTINGS = {  # noqa: RUF012
        "fuel_scoops": "scoop",
        "advanced_nav_computer": r"advanced[ -]nav",
        "course_regulator": r"course[ -]regulator",
    }

    drive_rating: Rating = 1
    """The longest drill, in hexes."""
    fuel: Annotated[int, Field(ge=0, le=20, title="Fuel (loads)")] | None = None
    """Without it, a full tank."""
    fuel_capacity: int = Field(default=1, ge=1, le=20, title="Tank (loads)")
    fuel_scoops: bool = False
    advanced_nav_computer: bool = False
    """A drill on a rutter under a year old is 2 easier."""
    course_regulator: bool = False
    """No roll for a charted, untrimmed drill of at most twice the Pilot skill in hexes."""
    rutters: list[HeldRutter] = Field(default_factory=list, max_length=1000)
    """Those that the crew has bought or been given. They age with each voyage."""

    @model_validator(mode="after")
    def _stocked(self) -> Self:
        """A ship that lists no drive gains one, and stock systems up to six, so that it runs the usual risk."""
        if any(self.is_essential(system) or system.is_named_for(self.DRIVE) for system in self.systems):
            return self
        if len(self.systems) == self.MAX_SYSTEMS:
            detail = f"The ship has {self.MAX_SYSTEMS} systems, and no room for its drive. List that among them."
            raise Refusal("invalidTrip", "/ship/systems", detail)
        taken = {phrases.fold(name) for system in self.systems for name in (system.name, system.key)}
        drive, *others = STOCK_SYSTEMS
        spare = [name for name in others if phrases.fold(name) not in taken]
        room = max(0, len(others) - len(self.systems))
        # The model is frozen, and is still being made.
        self.__dict__["systems"] = [*self.systems, *map(self.system_named, [drive, *spare[:room]])]
        return self


class SpikeDrillNavigator(Navigator):
    """Who makes the Int/Pilot checks."""


class SpikeDrillLeg(Leg[SpikeDrillPlace]):
    """One part of a voyage. A field that its `kind` does not use must be absent, null or false."""

    kind: Literal["drill", "betweenRegions", "withinRegion", "refuel", "scoop", "wait", "repair"]
    hexes: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Of a drill. With a map and both ends, it may be left out."""
    rutter: Rutter | None = None
    """Without it, the best that the crew holds, else the map's."""
    uncharted: bool = False
    """A drill with no rutter."""
    trim: bool = False
    """Trim the course: a harder check for a shorter time."""
    rushed: bool = False
    """Enter the drill in half the time, for a harder check."""
    difficulty_modifier: Annotated[int, Field(ge=-100, le=100)] | None = None
    units: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """Loads to buy on a `refuel`. The default is what the tank and the purse allow."""


class SpikeDrillTrip(
    Trip[SpikeDrillMap, SpikeDrillLeg, SpikeDrillPlace, SpikeDrillShip, SpikeDrillHouseRules], FuelFields
):
    """A `map` and an `origin` with a `destination` or `calls`; or `legs`; or both."""

    navigator: SpikeDrillNavigator = Field(default_factory=SpikeDrillNavigator)
    trim: bool = False
    """Planning: trim every drill."""
    rushed: bool = False
    """Planning: rush the first drill."""


class RouteFields(Model):
    """What spike drills add to a route."""

    fuel: int = 0
    """Loads burnt."""


class Mishap(Model):
    """A row rolled on the mishap table."""

    leg: int
    row: Row


class CrossingFields(Model):
    """What spike drills add to a rolled voyage."""

    mishaps: list[Mishap] = Field(default_factory=list)
    """In the order rolled."""
