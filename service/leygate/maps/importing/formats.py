"""What a ruleset tells the importer about its maps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from leygate.maps.chart import Chart

Fields = dict[str, Any]


class Column(NamedTuple):
    """A column of a spreadsheet. Headers match in any case, and without spaces or punctuation."""

    field: str
    """The field on the wire, with a dot for a nested one."""
    headers: Sequence[str]
    read: Callable[[str], object]
    """Raises `ValueError`, saying what the cell should be. A dict sets several fields at once."""
    units: Sequence[str] = ()
    """What a header may say in brackets, where another unit would be misread."""
    ticked: bool = False
    """A flag that is yes by default. Where some rows say yes, a blank means no."""


class Body(NamedTuple):
    """Something in a star system of a Sectors Without Number export."""

    kind: str
    """The site's own word, such as `planet` or `deepSpaceStation`."""
    name: str
    attributes: Mapping[str, object]


class Guess(NamedTuple):
    field: str
    value: object
    reason: str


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
    """The first is one that no system has, which tells a misread sheet of connections."""
    check: Callable[[Chart[Any], Any], object]
    """Raises a `Refusal` for a map that cannot be used."""
    system_columns: Sequence[Column] = ()
    system_references: Sequence[str] = ()
    """A system's fields that name other systems."""
    guess_region: Callable[[Body], Sequence[Guess]] = lambda body: ()
    guess_system: Callable[[Sequence[Body]], Sequence[Guess]] = lambda bodies: ()
    """Sees only the bodies that are not hidden, or a guess could give one away."""
