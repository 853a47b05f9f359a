"""What a ruleset offers: its travel, any operations of its own, and an account of its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from leygate.engine.voyages.travel import AnyTravel
from leygate.maps.chart import Chart
from leygate.maps.drawing.marks import MarksOf
from leygate.maps.drawing.models import Stroke
from leygate.maps.importing.formats import MapFormat
from leygate.parsing import inner_model
from leygate.wire import Model, Request, Result

RequestT = TypeVar("RequestT", bound=Request[Any])
ResultT = TypeVar("ResultT", bound=Result[Any])


@dataclass(frozen=True)
class Operation(Generic[RequestT, ResultT]):
    """A call of the ruleset's own. REST, GraphQL and their contracts are made from it."""

    name: str
    description: str
    request: type[RequestT]
    result: type[ResultT]
    run: Callable[[RequestT], ResultT]


@dataclass(frozen=True, eq=False)
class Ruleset:
    """The object that an entry point in the group `leygate.rulesets` names."""

    name: str
    title: str
    description: str
    rules_version: int
    rules: str
    """TOML: a `[[rule]]` table for each, with its `id`, `title`, `text` and any `rulings`."""
    travel: type[AnyTravel]
    examples: Mapping[str, Sequence[Mapping[str, object]]]
    """For each operation, requests that succeed, without `ruleset`. Those of `planRoute` serve where others lack."""
    operations: Sequence[Operation[Any, Any]] = ()
    map_format: MapFormat | None = None
    """How its maps are written in sheets. It gives `importMap`."""
    strokes: Callable[[Chart[Any], Any], Iterable[Stroke]] = field(default=lambda chart, request: ())
    """The connections that `drawMap` draws for a request."""
    drawing_options: type[Model] | None = None
    """Its own fields of that request."""
    marks: MarksOf = field(default=lambda system: ())
    """What `drawMap` writes beside a system's star: for each mark a letter or symbol, its legend and its colour."""

    @property
    def map(self) -> Any:
        return inner_model(self.travel.trip_type, "map")

    @property
    def house_rules(self) -> Any:
        return inner_model(self.travel.trip_type, "houseRules")
