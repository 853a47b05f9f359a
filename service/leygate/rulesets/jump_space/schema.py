"""Jump space on the wire."""

from collections.abc import Callable
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field

from leygate.plugin import (
    Amount,
    Chance,
    FuelFields,
    Hex,
    Leg,
    Map,
    Model,
    Part,
    Place,
    Region,
    Roller,
    Ship,
    System,
    Trip,
    phrases,
)

HIGHEST_RATING = 6
HITS_TO_DISABLE = 2
TONS_REFINED_A_DAY = 20

Starport = Literal["A", "B", "C", "D", "E", "X"]
Source = Literal["water", "gasGiant"]
Failure = Literal["inaccurate", "misjump"]
Rating = Annotated[int, Field(ge=1, le=HIGHEST_RATING)]
Size = Annotated[int, Field(ge=0, le=33)]
Tons = Annotated[int, Field(ge=0, le=1_000_000)]


class JumpSpaceHouseRules(Model):
    """Jump space rules that a table may read otherwise."""

    jump_roll: Literal["whenRisky", "always"] = "whenRisky"
    """`whenRisky` rolls a jump only on unrefined fuel, with a drive hit or from port."""


class JumpSpaceSystem(System[Region]):
    """A star system and its main world. Only one with a `hex` can be jumped to."""

    starport: Starport = "X"
    """Its class. A and B sell refined fuel, A to D unrefined, and X is no port at all."""
    size: Size = 0
    """The world's size, which sets the way between its port and its jump limit."""
    water: bool = False
    """The world has water or ice to skim."""
    gas_giant: bool = False
    fuel_price_credits: Amount | None = Field(default=None, title="Fuel price (credits)")
    """Its own price for a ton of refined fuel. Unrefined is a fifth of it."""


class JumpSpaceMap(Map[JumpSpaceSystem]):
    """Systems on a grid of one parsec to the hex."""


class JumpSpacePlace(Place):
    """Where a ship is: at a system's jump limit, in its port, or in an empty hex."""

    in_port: bool = False
    """At the main world, and not at the jump limit."""
    hex: Hex | None = None
    """For a place in no system."""

    def in_words(self, name: Callable[[str | Hex], str]) -> str | None:
        return f"the empty hex {name(self.hex)}" if self.hex else None

    def titled(self, title: str) -> str:
        return f"{title} port" if self.in_port else title


def stock_processor(tons: int, jump_rating: int) -> int:
    """The tons of one that refines a longest jump's fuel in a day."""
    return ceil(tons // 10 * jump_rating / TONS_REFINED_A_DAY)


class JumpSpaceShip(Ship):
    """A ship's state. Send the one from a result with the next request."""

    DRIVE = r"\b(jump|j)[ -]?drives?\b|^drive\b"
    FITTINGS = {"fuel_scoops": "scoop", "processor_tons": r"fuel[ -](processor|purif)"}  # noqa: RUF012

    tons: int = Field(default=200, ge=10, le=1_000_000, multiple_of=10, title="Hull (tons)")
    """Each parsec burns a tenth of it in fuel."""
    jump_rating: Rating = 1
    """The longest jump, in parsecs."""
    thrust: int = Field(default=1, ge=1, le=9)
    """In steps of 10 m/s²."""
    fuel: Annotated[Tons, Field(title="Fuel (tons)")] | None = None
    """Jump fuel. Without it, a full tank."""
    fuel_capacity: Annotated[int, Field(ge=1, le=1_000_000, title="Tank (tons)")] | None = None
    """Without it, enough for one longest jump."""
    unrefined: bool = Field(default=False, title="Unrefined fuel in the tank")
    fuel_scoops: bool = True
    processor_tons: Tons = Field(
        default_factory=lambda ship: stock_processor(ship["tons"], ship["jump_rating"]), title="Fuel processor (tons)"
    )
    """Each ton refines 20 tons of fuel a day. Without it, enough for one longest jump's fuel. Send 0 for none."""
    drive_hits: int = Field(default=0, ge=0, le=10)
    """One takes 2 from the jump roll, and two disable the drive. A repair of the drive clears them."""

    def crippling(self) -> str | None:
        if self.drive_hits >= HITS_TO_DISABLE:
            return super().crippling() or f"its jump drive is disabled by {self.drive_hits} hits"
        return super().crippling()

    def also_mended(self, name: str | None) -> dict[str, tuple[Any, str]]:
        named = [self.systems[index] for index in self.to_repair(name)] or [self.system_named(name or "drive")]
        if self.drive_hits and (name is None or named[0].is_named_for(self.DRIVE)):
            return {"drive_hits": (0, phrases.count(self.drive_hits, "drive hit"))}
        return {}

    @property
    def tons_a_parsec(self) -> int:
        return self.tons // 10

    @property
    def in_tank(self) -> int:
        return self.fuel or 0

    @property
    def parsecs_in_tank(self) -> int:
        return self.in_tank // self.tons_a_parsec

    @property
    def parsecs_a_tank(self) -> int:
        return (self.fuel_capacity or 0) // self.tons_a_parsec

    @property
    def room(self) -> int:
        return (self.fuel_capacity or 0) - self.in_tank


class JumpSpaceNavigator(Roller):
    """Whoever fires the drive."""


class JumpSpaceLeg(Leg[JumpSpacePlace]):
    """One part of a voyage. A field that its `kind` does not use must be absent, null or false."""

    kind: Literal["jump", "transit", "refuel", "skim", "refine", "wait", "repair"]
    parsecs: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Of a jump. With a map and both ends, it may be left out."""
    units: Tons | None = None
    """Tons to take on in a `refuel` or a `skim`. The default is what the tank and the purse allow."""
    unrefined: bool = False
    """A `refuel` buys unrefined fuel, even where refined is sold."""
    source: Source | None = None
    """Of a `skim`. The default is water, where there is any."""
    size: Size | None = None
    """The world's size, for a `transit` or a `skim` of water. The default is the map's, else 0."""


class JumpSpaceTrip(Trip[JumpSpaceMap, JumpSpaceLeg, JumpSpacePlace, JumpSpaceShip, JumpSpaceHouseRules], FuelFields):
    """A `map` and an `origin` with a `destination` or `calls`; or `legs`; or both."""

    navigator: JumpSpaceNavigator = Field(default_factory=JumpSpaceNavigator)
    allow_unrefined: bool = False
    """Planning: rank a route that jumps on unrefined fuel like any other, and not last."""
    allow_empty_hexes: bool = Field(default=False, title="Allow stops in empty hexes")
    """Planning: the ship may stop in an empty hex, to cross a rift on what is left in its tank."""


class JumpRoll(Model):
    """The odds of one jump that is rolled."""

    leg: int
    penalties: list[Part]
    """What is added to the roll, besides the effect of the check."""
    accurate: Chance
    inaccurate: Chance
    misjump: Chance


class RouteFields(Model):
    """What jump space adds to a route."""

    fuel: int = 0
    """Tons burnt."""
    parsecs: int = 0
    jump_rolls: list[JumpRoll] = Field(default_factory=list)


class Mishap(Model):
    """A jump that was not accurate."""

    leg: int
    row: Failure


class CrossingFields(Model):
    """What jump space adds to a rolled voyage."""

    mishaps: list[Mishap] = Field(default_factory=list)
    """In the order rolled."""
