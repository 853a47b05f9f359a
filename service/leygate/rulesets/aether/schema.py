"""An Aether trip and its results on the wire."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from typing_extensions import TypeAliasType

from leygate.plugin import Amount, Chance, FuelFields, Leg, Model, Name, Navigator, Place, Ship, Trip, phrases
from leygate.rulesets.aether.maps import AetherMap, Entry, Rank, Rutter

Row = TypeAliasType(
    "Row",
    Literal["energySpike", "shearSurge", "powerSpike", "offCourse", "caughtEarly", "twiceAsLong", "blindLuck"],
)
DriftTime = Literal["waySailed", "legTime"]
Modifier = Annotated[int, Field(ge=-100, le=100)]
Stock = Annotated[int, Field(ge=0, le=1_000_000)]


class AetherHouseRules(Model):
    """Aether rulings that a table may read otherwise."""

    mishap16: Literal["twiceAsLong", "caughtEarly"] = Field(default="twiceAsLong", title="Mishap on a 16")
    """The mishap row of a 16."""
    no_roll_below: int = Field(default=6, ge=-100, le=100, title="No roll below difficulty")
    """A Pilot check under this difficulty passes without a roll."""
    fuel_price_credits: Amount = 50
    """The price of a unit of fuel."""
    drift_time: DriftTime = Field(default="waySailed", title="Time of a drift")
    """A ship that goes off course on a ley-line takes the time of the way that it sails, or that of its leg."""


class Between(Model):
    """A point on a ley-line, between two stars."""

    model_config = ConfigDict(frozen=True)

    line: Name
    origin: Name
    """The stop behind the ship."""
    toward: Name
    """The stop ahead of it."""
    hexes: Amount
    """From the stop behind."""


class AetherPlace(Place):
    """Where a ship is. `system` or `region` may be left out when the rest is unique on the map."""

    surface: bool = Field(default=False, title="On the surface")
    """On the ground, not in orbit."""
    low_gravity: bool = False
    """Landing and lifting off here burn no fuel."""
    between: Between | None = None
    """For a place in no system."""

    def in_words(self, name: Callable[[str], str]) -> str | None:
        if self.between is None:
            return None
        hexes = phrases.count(self.between.hexes, "hex", "hexes")
        return f"a point {hexes} past {name(self.between.origin)} toward {name(self.between.toward)}"


class HeldRutter(Model):
    """A line's rutter that the crew holds."""

    model_config = ConfigDict(frozen=True)

    line: Name
    source: Literal["atlas", "readings", "survey"] = "survey"
    age_years: float = Field(default=0, ge=0, le=1_000_000)


class AetherShip(Ship):
    """A ship's state. Send the one from a result with the next request."""

    DRIVE = r"\b(main)?sails?\b"

    fuel: Stock | None = None
    """Without it, a full tank."""
    fuel_capacity: Stock = Field(default=10, title="Tank")
    speed_reduction: float = Field(default=0, ge=0, lt=1, title="Time saved on lines")
    """The share of ley-line time that the ship saves, such as 0.25."""
    charge_minutes: Amount = Field(default=0, title="Charge left")
    """Time left until the last jump's charge has bled off."""
    kick_bombs: Stock = 0
    nav_crew: Stock = Field(default=3, title="Navigation crew")
    """Crew who can stand a watch in the Aether."""
    rutters: list[HeldRutter] = Field(default_factory=list, max_length=1000)
    """Those that the crew has bought or been given. They age with each voyage."""
    in_aether: bool = Field(default=False, title="In the Aether")
    """It has escaped by jumping, so its next Aether leg neither waits nor enters."""
    rushed_jump: bool = Field(default=False, title="Its jump was rushed")
    """That jump was rushed, which makes the leg's check harder."""


class AetherNavigator(Navigator):
    """Who makes the Int/Pilot checks."""


class AetherLeg(Leg[AetherPlace]):
    """One part of a voyage. A field that its `kind` does not use must be absent, null or false."""

    kind: Literal[
        "leyLine",
        "betweenRegions",
        "withinRegion",
        "surface",
        "ascent",
        "descent",
        "combat",
        "refuel",
        "wait",
        "repair",
    ]
    line: Name | None = None
    """The ley-line. With a map, it supplies the `rank`, `hexes` and `rutter` that the leg leaves out."""
    rank: Rank | None = None
    hexes: Annotated[int, Field(ge=1, le=2**31 - 1)] | None = None
    toward: Name | None = None
    """For a leg with no `destination`: any stop of the line that lies ahead."""
    rutter: Rutter | None = None
    entry: Entry | None = Field(default=None, title="Enters from")
    """Where the ship enters the Aether. The default is `outer`, or `deep` between stars."""
    trim: bool = Field(default=False, title="Trim the course")
    """Trim the course: a harder check for a shorter time."""
    rushed: bool = Field(default=False, title="Rush the jump")
    """Jump without waiting out the charge."""
    avoid_drop_zones: bool = False
    roll_separately: bool = Field(default=False, title="A check of its own")
    """Give this leg a Pilot check of its own."""
    difficulty_modifier: Modifier | None = None
    low_gravity: bool = False
    """An `ascent` or `descent` that burns no fuel."""
    units: Stock | None = None
    """Fuel to buy on a `refuel`. The default is what the tank and the purse allow."""


class AetherTrip(Trip[AetherMap, AetherLeg, AetherPlace, AetherShip, AetherHouseRules], FuelFields):
    """A `map` and an `origin` with a `destination` or `calls`; or `legs`; or both."""

    navigator: AetherNavigator = Field(default_factory=AetherNavigator)
    trim: bool = Field(default=False, title="Trim the course")
    """Planning: trim every Aether leg but a rank-1 ley-line."""
    avoid_drop_zones: bool = False
    """Planning: avoid the drop-down zones on every ley-line leg."""
    rushed: bool = Field(default=False, title="Rush the jump")
    """Planning: rush the first Aether leg."""


class TrimAdvice(Model):
    """The route's Aether legs with and without trim."""

    text: str
    minutes_saved: int
    """On average, when every check passes."""
    arrival_trimmed: Chance
    arrival_untrimmed: Chance
    safe_arrival_trimmed: Chance
    safe_arrival_untrimmed: Chance


class RutterAdvice(Model):
    """The route with and without one rutter that is for sale."""

    text: str
    line: str
    fee_credits: int
    bought: bool
    arrival_with: Chance
    arrival_without: Chance


class RouteFields(Model):
    """What Aether adds to a route."""

    fuel: int = 0
    """Units burnt."""
    trim_advice: TrimAdvice | None = None
    """Null on a route with no Aether leg."""
    rutter_advice: list[RutterAdvice] = Field(default_factory=list)


class Mishap(Model):
    """A row rolled on the mishap table."""

    leg: int
    row: Row


class CrossingFields(Model):
    """What Aether adds to a rolled voyage."""

    mishaps: list[Mishap] = Field(default_factory=list)
    """In the order rolled."""
