"""The operations of a ruleset: those that the core gives it, and its own."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

from pydantic import Field, create_model

from leygate.budget import Budget
from leygate.dice.table import AwaitingRoll
from leygate.engine.operations.find_reach import find_reach
from leygate.engine.operations.plan_route import plan_route
from leygate.engine.operations.resolve_crossing import resolve_crossing
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.crossings import Crossing, Next
from leygate.engine.wire.plans import Plan, Route
from leygate.engine.wire.reaches import Reach, ReachRequest
from leygate.engine.wire.trips import Call
from leygate.maps.chart import Chart
from leygate.maps.discoveries import with_discoveries
from leygate.maps.drawing.models import Drawing, DrawRequest
from leygate.maps.drawing.operation import draw_map
from leygate.maps.importing.formats import MapFormat, OtherFormat
from leygate.maps.importing.models import ImportedMap, ImportRequest
from leygate.parsing import inner_model, parse
from leygate.refusals import PluginError
from leygate.ruleset import Operation, Ruleset
from leygate.wire import Request, Result

# A journey or a reach takes more than some tens of milliseconds once its systems times its stops come to this.
_PLAINLY_LARGE = 100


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
        if self.name == "findReach":
            kept = ("map", "ship", "navigator", "origin")
            return [{key: trip[key] for key in kept if key in trip} for trip in trips if "origin" in trip][:1]
        return trips if self.name == "resolveCrossing" else ()

    def build_models(self) -> None:
        """It is slow, so a command builds only those that it uses. A server builds all as it starts."""
        try:
            self.request.model_rebuild()
            self.result.model_rebuild()
        except Exception as error:
            models = f'The models of "{self.ruleset.name}" for {self.name}'
            raise PluginError(f"{models} cannot be used: {type(error).__name__}: {error}") from error

    def call(self, data: object, budget: Budget) -> Result[Any]:
        self.build_models()
        request = with_discoveries(parse(self.request, data))
        try:
            result = self.run(request, budget)
        except AwaitingRoll as awaiting:
            # So an operation has table dice with no code of its own.
            result = self.result(**awaiting.record)
        result.ruleset = self.ruleset.name
        result.rules_version = self.ruleset.rules_version
        result.house_rules = request.house_rules
        return result


def offers_of(ruleset: Ruleset, installed: Collection[Ruleset]) -> list[Offer]:
    """`installed` is read at each import, so that a file which was written for another of them can be told."""
    offers = []
    for offer in _offers_alone(ruleset):
        if ruleset.map_format and offer.name == "importMap":
            offers.append(replace(offer, run=partial(_import, ruleset.map_format, offer.result, installed)))
        else:
            offers.append(offer)
    return offers


@cache
def _offers_alone(ruleset: Ruleset) -> list[Offer]:
    travel, rules = ruleset.travel, ruleset.house_rules
    trip = travel.trip_type
    place, ship, leg = (inner_model(trip, field) for field in ("origin", "ship", "legs"))

    def own(base: Any, also: type | None = None, **fields: Any) -> Any:
        """A subclass in the ruleset's own module, so that its name on the wire starts with the ruleset's."""
        named = base.__pydantic_generic_metadata__["origin"] or base
        bases = (base,) if also is None else (also, base)
        return create_model(
            named.__name__,
            __base__=bases,
            __module__=trip.__module__,
            __doc__=named.__doc__,
            __cls_kwargs__={"generated": True},
            **fields,
        )

    def travelling(operation: Callable[[AnyTravel, Any, Budget], Result[Any]], result: Any) -> Any:
        def run(given: Any, budget: Budget) -> Result[Any]:
            if (given.carry_on or operation is find_reach) and _systems_by_stops(given) >= _PLAINLY_LARGE:
                budget.expect_a_large_job()
            return operation(travel(given, Chart.of(given)), result, budget)

        return run

    def of(generic: Any, *arguments: Any) -> Any:
        return generic[arguments]

    # A trip's calls need a model of the ruleset's own too, which its author is spared from writing.
    calls = of(list, own(of(Call, place)))
    trip = own(trip, calls=(calls, copy(trip.model_fields["calls"])))
    plan = own(of(Plan, own(of(Route, leg), travel.route_fields), rules))
    left: dict[str, Any] = {
        "calls": (calls, Field(description="Those still to make, with what is left of their deadlines.")),
        "legs": (of(list, leg) | None, Field(default=None, description="Null, as they have been flown.")),
    }
    onward = own(of(Next, place, ship), **left, **dict.fromkeys(travel.first_attempt_options, (bool, False)))  # type: ignore[arg-type]
    crossing = own(of(Crossing, place, ship, onward, rules), travel.crossing_fields)
    reach = own(of(Reach, rules))
    offers = [
        Offer(ruleset, "planRoute", _PLAN, trip, plan, travelling(plan_route, plan)),
        Offer(ruleset, "resolveCrossing", _RESOLVE, trip, crossing, travelling(resolve_crossing, crossing)),
        Offer(ruleset, "findReach", _REACH, own(ReachRequest, trip), reach, travelling(find_reach, reach)),
        *[_own_offer(ruleset, operation) for operation in ruleset.operations],
    ]
    if ruleset.map_format:
        imported = own(of(ImportedMap, ruleset.map, rules))
        run = partial(_import, ruleset.map_format, imported, ())
        offers.append(Offer(ruleset, "importMap", _IMPORT, own(of(ImportRequest, rules)), imported, run))
    request = own(of(DrawRequest, ruleset.map, leg, place, rules), ruleset.drawing_options)
    drawing = own(of(Drawing, rules))
    draw = partial(draw_map, ruleset.strokes, ruleset.marks, drawing)
    return [*offers, Offer(ruleset, "drawMap", _DRAW, request, drawing, draw)]


def _systems_by_stops(trip: Any) -> int:
    return len(trip.map.systems) * (1 + len(trip.calls) + len(trip.via)) if trip.map else 0


def _import(form: MapFormat, result: Any, installed: Collection[Ruleset], request: Any, budget: Budget) -> Any:
    # Imported late: the readers of files are slow to load, and most calls need none.
    from leygate.maps.importing.operation import import_map

    others = []
    for rules in installed:
        if rules.map_format and rules.map_format is not form:
            advice = f'To read it, switch to {rules.title} (the ruleset "{rules.name}").'
            others.append(OtherFormat(rules.map_format, rules.map, advice))
    return import_map(form, others, result, request, budget)


def _own_offer(ruleset: Ruleset, operation: Operation[Any, Any]) -> Offer:
    def run(request: Any, budget: Budget) -> Any:
        return operation.run(request)

    return Offer(ruleset, operation.name, operation.description, operation.request, operation.result, run)


_PLAN = "Find routes, with their exact odds, times and costs. Rolls nothing."
_RESOLVE = "Roll a voyage: the given legs, or a route that planRoute finds."
_REACH = "List the systems that a ship can get to, each with the time, cost and odds of its first route."
_IMPORT = "Read a GM's files into one map. It takes Sectors Without Number exports, sheets, workbooks, JSON and YAML."
_DRAW = "Draw a map as an SVG hex chart, with a route picked out."
