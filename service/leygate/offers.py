"""The operations of a ruleset: those that the core gives it, and its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from leygate.budget import Budget
from leygate.dice.table import AwaitingRoll
from leygate.engine.crossings import Crossing
from leygate.engine.plan import plan_route
from leygate.engine.plans import Plan, Route
from leygate.engine.roll import resolve_crossing
from leygate.engine.travel import AnyTravel
from leygate.maps.chart import Chart
from leygate.maps.discoveries import revealed
from leygate.maps.drawing.models import Drawing, DrawRequest
from leygate.maps.drawing.operation import draw_map
from leygate.maps.importing.models import ImportedMap, ImportRequest
from leygate.maps.importing.operation import import_map
from leygate.parsing import inner_model, parse
from leygate.ruleset import Operation, Ruleset
from leygate.wire import Request, Result


@dataclass(frozen=True)
class Offer:
    """One ruleset's version of an operation."""

    ruleset: Ruleset
    name: str
    description: str
    request: type[Request[Any]]
    result: type[Result[Any]]
    run: Callable[[Any, Budget], Result[Any]]

    @cached_property
    def examples(self) -> Sequence[Mapping[str, Any]]:
        given: Mapping[str, Sequence[Mapping[str, Any]]] = self.ruleset.examples
        if self.name in given:
            return given[self.name]
        trips = given.get("planRoute", ())
        if self.name == "drawMap":
            return [{"map": trip["map"]} for trip in trips if "map" in trip][:1]
        return trips if self.name == "resolveCrossing" else ()

    def call(self, data: object, budget: Budget) -> Result[Any]:
        request: Any = parse(self.request, data)
        if getattr(request, "discovered", None) and request.map:
            request = request.model_copy(update={"map": revealed(request.map, request.discovered)})
        try:
            result = self.run(request, budget)
        except AwaitingRoll as awaiting:
            # So an operation has table dice with no code of its own.
            result = self.result(**awaiting.record)
        result.ruleset = self.ruleset.name
        result.rules_version = self.ruleset.rules_version
        result.house_rules = request.house_rules
        return result


@cache
def offers_of(ruleset: Ruleset) -> list[Offer]:
    travel, rules = ruleset.travel, ruleset.house_rules
    trip = travel.trip_type
    place, ship, leg = (inner_model(trip, field) for field in ("origin", "ship", "legs"))

    def own(generic: Any, *arguments: Any, also: type | None = None) -> Any:
        """A subclass in the ruleset's own module, so that its name on the wire starts with the ruleset's."""
        bases = (generic[arguments], also) if also else (generic[arguments],)
        return type(generic.__name__, bases, {"__module__": trip.__module__, "__doc__": generic.__doc__})

    def travelling(operation: Callable[[AnyTravel, Any, Budget], Result[Any]], result: Any) -> Any:
        return lambda given, budget: operation(travel(given, Chart.of(given)), result, budget)

    plan = own(Plan, travel.route_type or own(Route, leg), rules)
    crossing = travel.crossing_type or own(Crossing, place, ship, rules)
    offers = [
        Offer(ruleset, "planRoute", _PLAN, trip, plan, travelling(plan_route, plan)),
        Offer(ruleset, "resolveCrossing", _RESOLVE, trip, crossing, travelling(resolve_crossing, crossing)),
        *[_own_offer(ruleset, operation) for operation in ruleset.operations],
    ]
    if ruleset.map_format:
        imported = own(ImportedMap, ruleset.map, rules)
        run = partial(import_map, ruleset.map_format, imported)
        offers.append(Offer(ruleset, "importMap", _IMPORT, own(ImportRequest, rules), imported, run))
    request = own(DrawRequest, ruleset.map, leg, place, rules, also=ruleset.drawing_options)
    drawing = own(Drawing, rules)
    return [*offers, Offer(ruleset, "drawMap", _DRAW, request, drawing, partial(draw_map, ruleset.strokes, drawing))]


def _own_offer(ruleset: Ruleset, operation: Operation[Any, Any]) -> Offer:
    def run(request: Any, budget: Budget) -> Any:
        return operation.run(request)

    return Offer(ruleset, operation.name, operation.description, operation.request, operation.result, run)


_PLAN = "Find routes, with their exact odds, times and costs. Rolls nothing."
_RESOLVE = "Roll a voyage: the given legs, or the first route that planRoute finds."
_IMPORT = "Read a GM's files into one map. It takes Sectors Without Number exports, sheets, workbooks, JSON and YAML."
_DRAW = "Draw a map as an SVG hex chart, with a route picked out."
