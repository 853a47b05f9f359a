"""An Aether map on the wire."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypeAliasType

from leygate.plugin import Amount, FuelSystem, Map, Model, Name, Named, Region

Entry = TypeAliasType("Entry", Literal["habitable", "outer", "deep", "adrift"])
Source = Literal["none", "atlas", "readings", "survey"]
Rank = Annotated[int, Field(ge=1, le=100)]
HopHexes = Annotated[int, Field(ge=1, le=1_000_000)]


def _atlas(_fields: object) -> Source:
    """No fixed default, so that a dump without defaults never turns an old atlas into readings."""
    return "atlas"


class Rutter(Model):
    """The navigator's record of a course."""

    model_config = ConfigDict(frozen=True)

    source: Source = Field(default_factory=_atlas)
    """Without it, `readings` if the rutter has an age, else `atlas`."""
    age_years: float = Field(default=0, ge=0, le=1_000_000)
    fee_credits: Amount = 0
    """The price of buying it. The crew then keeps it."""

    @model_validator(mode="after")
    def _dated(self) -> Self:
        given = self.__pydantic_fields_set__
        if "source" not in given and "age_years" in given:
            self.__dict__["source"] = "readings"
        return self


class AetherRegion(Region):
    """A point of interest in a system, with its moons and stations."""

    zone: Entry | None = None
    """The `entry` of a jump that starts here. Without it, `outer`."""
    arrival_area: bool = False
    """Ships that come by ley-line drop to realspace here."""
    low_gravity: bool = False
    """Landing on its main body and lifting off burn no fuel."""


class AetherSystem(FuelSystem[AetherRegion]):
    """A star system."""

    colonized: bool = False
    """Its satellites give a fresh survey for crossings between its regions, and by default it sells fuel."""


class LeyLine(Named):
    """A line through two or more systems. It runs both ways."""

    rank: Rank = Field(title="Rank (days per hex)")
    """Days for each hex."""
    stops: list[Name] = Field(min_length=2, max_length=Map.MAX_SYSTEMS, fail_fast=True)
    """Systems in order, none twice."""
    hop_hexes: Annotated[list[HopHexes], Field(max_length=Map.MAX_SYSTEMS, fail_fast=True)] | None = None
    """The length of each hop. Without it, the hex distances between the stops."""
    rutter: Rutter | None = None
    """Without it, an atlas."""
    in_atlas: bool = Field(default=True, title="In the atlases")
    """False if no atlas has the line, so that a crew with no better rutter sails it uncharted."""


class AetherMap(Map[AetherSystem]):
    """Systems and the ley-lines between them."""

    ley_lines: list[LeyLine] = Field(default_factory=list, max_length=Map.MAX_CONNECTIONS // 2, fail_fast=True)
