"""What a ruleset tells the importer about its maps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from leygate.maps.chart import Chart
from leygate.maps.importing.cells import Column

Fields = dict[str, Any]
Guess = tuple[str, object, str]
"""A field, its value, and the reason in words."""


@dataclass(frozen=True, eq=False)
class MapFormat:
    connections: str = ""
    """The map's field that lists them, such as `gates`, if it has one."""
    noun: str = "connection"
    """One of them, in words."""
    stops: str = "between"
    """A connection's field that names its systems."""
    named: bool = False
    """Whether a connection has an id. If not, its two ends identify it."""
    connection_columns: Sequence[Column] = ()
    check: Callable[[Chart[Any], Any], object] = lambda chart, source: None
    """Raises a `Refusal` for a map that cannot be used."""
    needs_connections: bool = True
    """False if a map of systems alone is ready to fly on, though it may have connections."""
    system_columns: Sequence[Column] = ()
    system_references: Sequence[str] = ()
    """A system's fields that name other systems."""
    guess_region: Callable[[str], Sequence[Guess]] = lambda kind: ()
    """For a region of a Sectors Without Number export, given the site's word for it, such as `deepSpaceStation`."""
    guess_system: Callable[[int], Sequence[Guess]] = lambda tech_level: ()
    """For an exported system with a visible, inhabited planet, given the highest tech level of those."""
    guess_station: Sequence[Guess] = ()
    """For an exported system with a visible refuelling station."""
    region_columns: Sequence[Column] = ()
    hex_layout: Literal["oddQ", "evenQ"] = "oddQ"
    """For a map that is all from sheets, which cannot say."""


class OtherFormat(NamedTuple):
    """That of another ruleset, for which a file may have been written."""

    form: MapFormat
    model: Any
    """Of its map."""
    advice: str
    """On how to switch to it."""
