"""What a ruleset tells the importer about its maps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from leygate.maps.chart import Chart
from leygate.maps.importing.cells import Column

Fields = dict[str, Any]
Guess = tuple[str, object, str]
"""A field, its value, and the reason in words."""


@dataclass(frozen=True)
class MapFormat:
    connections: str
    """The map's field that lists them, such as `gates`."""
    noun: str
    """One of them, in words."""
    stops: str
    """A connection's field that names its systems."""
    named: bool
    """Whether a connection has an id. If not, its two ends identify it."""
    connection_columns: Sequence[Column]
    check: Callable[[Chart[Any], Any], object]
    """Raises a `Refusal` for a map that cannot be used."""
    needs_connections: bool = True
    """False if a map of systems alone is ready to fly on."""
    system_columns: Sequence[Column] = ()
    system_references: Sequence[str] = ()
    """A system's fields that name other systems."""
    guess_region: Callable[[str], Sequence[Guess]] = lambda kind: ()
    """For a region of a Sectors Without Number export, given the site's word for it, such as `deepSpaceStation`."""
    guess_system: Callable[[int], Sequence[Guess]] = lambda tech_level: ()
    """For an exported system with a visible, inhabited planet, given the highest tech level of those."""
