"""The parts of a map that every ruleset has."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import ConfigDict, Field
from typing_extensions import TypeAliasType

from leygate.wire import Amount, Model, Name

MAX_SYSTEMS = 20_000
MAX_CONNECTIONS = 100_000
MAX_TAGS = 20
MAX_SECTORS = 1_000
MAX_COORDINATE = 1_000_000

HexLayout = TypeAliasType("HexLayout", Literal["oddQ", "evenQ", "oddR", "evenR"])
Coordinate = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Hex(Model):
    """A hex, in offset coordinates. The label 0304 is column 3, row 4."""

    model_config = ConfigDict(frozen=True)

    col: Coordinate
    row: Coordinate


class Named(Model):
    """A thing on a map."""

    id: Name
    """Unique among its kind and siblings, on this map only, so it is no key for a cache. Results hold ids."""
    name: Name | None = None
    """What the text of results calls it. Defaults to the id."""
    hidden: bool = False
    """Treated as not on the map, unless the request says `includeHidden`."""

    @property
    def title(self) -> str:
        return self.name or self.id


class Site(Named):
    """A moon or station inside a region, or a place on its main body."""

    on_surface: bool = Field(default=False, title="On the surface")
    """For rules with landings: it lies on the region's main body, so a ship there is on the ground."""
    low_gravity: bool = False
    """For rules with landings: landing and lifting off here burn no fuel."""


class Region(Named):
    """A point of interest in a system, with its moons and stations."""

    sites: Annotated[list[Site], Field(fail_fast=True)] | None = None
    """Without this field, any site name is accepted."""


RegionT = TypeVar("RegionT", bound=Region)


class System(Named, Generic[RegionT]):
    """A star system."""

    hex: Hex | None = None
    regions: Annotated[list[RegionT], Field(fail_fast=True)] | None = None
    """Without this field, any region name is accepted."""
    tags: list[Name] = Field(default_factory=list, max_length=MAX_TAGS, fail_fast=True)
    """The GM's own labels, such as `red` or a faction. Their letter case does not matter."""


class FuelSystem(System[RegionT], Generic[RegionT]):
    """A star system under rules in which ships have a tank."""

    colonized: bool = False
    """It sells fuel, unless `sellsFuel` says otherwise."""
    sells_fuel: bool | None = None
    """Without it, a `colonized` system sells fuel."""
    fuel_price_credits: Amount | None = Field(default=None, title="Fuel price (credits)")
    """Its own price for a unit of fuel. Without it, the house rule's."""

    @property
    def fuel_for_sale(self) -> bool:
        return self.colonized if self.sells_fuel is None else self.sells_fuel

    def fuel_price(self, usual: int) -> int:
        return usual if self.fuel_price_credits is None else self.fuel_price_credits


SystemT = TypeVar("SystemT", bound=System[Any])


class Sector(Model):
    """A block of 32 by 40 hexes, whose name goes before a hex's label: "Spinward Marches 1910"."""

    name: Name
    abbreviation: Name | None = None
    """A request may use it for the name."""
    x: Coordinate
    """In whole sectors to the right of the one that holds the columns 1 to 32."""
    y: Coordinate
    """In whole sectors below the one that holds the rows 1 to 40."""


class Map(Model, Generic[SystemT]):
    """A GM's map."""

    MAX_SYSTEMS: ClassVar[int] = MAX_SYSTEMS
    MAX_CONNECTIONS: ClassVar[int] = MAX_CONNECTIONS

    name: Name | None = None
    hex_layout: HexLayout = "oddQ"
    """Which columns (Q) sit lower, or which rows (R) sit further right."""
    labels_by_sector: bool = False
    """The hexes span several sectors of 32 by 40, and each is labelled within its own: 0101 follows 3201."""
    sectors: Annotated[list[Sector], Field(max_length=MAX_SECTORS, fail_fast=True)] | None = None
    """The names of Traveller's sectors. Without `labelsBySector`, only the one at 0, 0 counts."""
    systems: list[SystemT] = Field(max_length=MAX_SYSTEMS, fail_fast=True)
    """Their order settles ties and numbers the options of a choice."""


class Place(Model, interface=True):
    """Where a ship is. `system` or `region` may be left out when the rest is unique on the map."""

    model_config = ConfigDict(frozen=True)

    system: Name | None = None
    region: Name | None = None
    site: Name | None = None

    def in_words(self, name: Callable[[str | Hex], str]) -> str | None:
        """For a kind of place that is in no system, given the name of each system and hex."""
        return None

    def titled(self, title: str) -> str:
        """Its name in a text, given that of the system, region or site that it is in."""
        return title


PlaceT = TypeVar("PlaceT", bound=Place)
