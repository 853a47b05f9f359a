"""The GraphQL schema: one query field for each operation, with an input keyed by ruleset."""

from collections.abc import Mapping
from typing import Any

import strawberry
from strawberry.tools import create_type
from strawberry.types import get_object_definition

from leygate.offers import Offer
from leygate.phrases import listing
from leygate.refusals import PluginError, Refusal
from leygate.registry import Registry
from leygate.web.graphql.execution import Context, Schema
from leygate.web.graphql.types import Types, interfaces_of
from leygate.web.replies import Call
from leygate.web.type_names import capital
from leygate.wire import Result


def build_schema(registry: Registry) -> strawberry.Schema:
    try:
        return _schema(registry)
    except PluginError:
        raise
    except Exception as error:
        # Built alone, a ruleset shows whether the fault is its own.
        for ruleset in registry.rulesets.values() if len(registry.rulesets) > 1 else ():
            build_schema(Registry([ruleset]))
        names = listing([f'"{name}"' for name in registry.rulesets])
        raise PluginError(f"The models of {names} make no GraphQL schema: {error}") from error


def _schema(registry: Registry) -> strawberry.Schema:
    types = Types()
    fields = [_field(name, offers, types) for name, offers in registry.operations.items()]
    return Schema(create_type("Query", fields), types.objects)


def _field(name: str, offers: Mapping[str, Offer], types: Types) -> Any:
    def resolve(info: strawberry.Info[Context], input: Any) -> Any:
        ((ruleset, data),) = input.items()
        try:
            result = offers[ruleset].call(data, info.context.budget)
        except Refusal as refusal:
            info.context.calls.append(Call(name, ruleset, refusal.code))
            # The error is kept while the other fields run. Its frames would keep this field's whole map.
            refusal.__context__ = None
            raise refusal.with_traceback(None) from None
        info.context.calls.append(Call(name, ruleset))
        return result

    resolve.__name__ = name
    resolve.__annotations__ |= {"input": _one_of(name, offers, types), "return": _returned(offers, types) | None}
    return strawberry.field(resolve, name=name, description=next(iter(offers.values())).description)


def _one_of(name: str, offers: Mapping[str, Offer], types: Types) -> type:
    namespace: dict[str, Any] = {
        ruleset: strawberry.field(name=ruleset, default=strawberry.UNSET) for ruleset in offers
    }
    namespace["__annotations__"] = {
        ruleset: types.of(offer.request, "input", ruleset) | None for ruleset, offer in offers.items()
    }
    made = strawberry.input(type(f"{capital(name)}Input", (), namespace), one_of=True)
    # Pydantic takes the plain values. Strawberry's own conversion of a large map is several times slower.
    get_object_definition(made, strict=True).from_input = lambda cls, value, context: value
    return made


def _returned(offers: Mapping[str, Offer], types: Types) -> Any:
    """The nearest interface that all the results share, or else the one result itself."""
    results = {ruleset: offer.result for ruleset, offer in offers.items()}
    objects = [types.of(result, "output", ruleset) for ruleset, result in results.items()]
    first, *others = results.values()
    shared = next(base for base in interfaces_of(first) if all(issubclass(other, base) for other in others))
    return objects[0] if shared is Result and not others else types.of(shared, "interface", "")
