"""The installed rulesets, and the one way to call their operations."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Self

from leygate.budget import Budget
from leygate.offers import Offer, offers_of
from leygate.parsing import inner_model
from leygate.phrases import listing
from leygate.refusals import PluginError, Refusal, invalid_request
from leygate.ruleset import Ruleset
from leygate.wire import Request, Result

ENTRY_POINT_GROUP = "leygate.rulesets"
# A name is a path segment, a GraphQL field and a metric's label all at once.
_NAME = re.compile(r"[a-z][A-Za-z0-9]*")


class Registry:
    def __init__(self, rulesets: Iterable[Ruleset] = ()) -> None:
        self.rulesets: dict[str, Ruleset] = {}
        self.offers: dict[str, list[Offer]] = {}
        """By ruleset."""
        self.operations: dict[str, dict[str, Offer]] = {}
        """By operation, then by ruleset."""
        for ruleset in rulesets:
            self._add(ruleset)

    @classmethod
    def installed(cls) -> Self:
        registry = cls()
        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
            try:
                registry._add(entry.load())
            except Exception as error:
                plugin = f'The ruleset plugin "{entry.name}" ({entry.value})'
                raise PluginError(f"{plugin} cannot be used: {type(error).__name__}: {error}") from error
        return registry

    def build_models(self) -> None:
        """All at once, so that a broken one shows now and no request waits for them."""
        for offers in self.offers.values():
            for offer in offers:
                offer.build_models()

    def offer(self, operation: str, ruleset: object) -> Offer:
        offers = self._offering(operation)
        if isinstance(ruleset, str) and ruleset in offers:
            return offers[ruleset]
        choices = listing([f'"{name}"' for name in offers], "or")
        raise invalid_request("/ruleset", f"For {operation}, set `ruleset` to {choices}.")

    def offer_taking(self, operation: str, request: Request[Any]) -> Offer:
        for offer in self._offering(operation).values():
            trip = offer.ruleset.travel.trip_type
            # An offer's trip is a subclass of the one that its ruleset wrote.
            if isinstance(request, trip if issubclass(offer.request, trip) else offer.request):
                return offer
        raise invalid_request("", f"No installed ruleset takes a {type(request).__name__} for {operation}.")

    def call(self, operation: str, body: Mapping[str, Any], budget: Budget | None = None) -> Result[Any]:
        """Answer a body as REST takes it, or raise a `Refusal`."""
        data = dict(body)
        return self.offer(operation, data.pop("ruleset", None)).call(data, budget or Budget())

    def _offering(self, operation: str) -> dict[str, Offer]:
        if operation not in self.operations:
            detail = f"No installed ruleset offers {operation}. Use {listing(list(self.operations), 'or')}."
            raise Refusal("notFound", "", detail, status=404)
        return self.operations[operation]

    def _add(self, ruleset: Ruleset) -> None:
        if not isinstance(ruleset, Ruleset):
            raise PluginError("an entry point must name a leygate.plugin.Ruleset.")
        if ruleset.name in self.rulesets:
            raise PluginError(f'another ruleset is already called "{ruleset.name}".')
        _check_stores(ruleset)
        offers = offers_of(ruleset, self.rulesets.values())
        names = [offer.name for offer in offers]
        for name in (ruleset.name, *names):
            if not _NAME.fullmatch(name) or name == "rulesets":
                raise PluginError(f'"{name}" is no name for a ruleset or an operation: use camelCase.')
        for offer in offers:
            if names.count(offer.name) > 1:
                raise PluginError(f'"{ruleset.name}" offers {offer.name} twice.')
            if not (issubclass(offer.request, Request) and issubclass(offer.result, Result)):
                raise PluginError(f"{offer.name} must take a Request and return a Result.")
            self.operations.setdefault(offer.name, {})[ruleset.name] = offer
        self.rulesets[ruleset.name], self.offers[ruleset.name] = ruleset, offers


def _check_stores(ruleset: Ruleset) -> None:
    """Their words are needed only once a ship runs short, which the examples may never show."""
    travel = ruleset.travel
    if not (isinstance(travel.stores, Mapping) and all(map(callable, travel.stores.values()))):
        example = '{"fuel": lambda amount: f"{amount} tons of fuel"}'
        raise PluginError(f"`stores` must map each field to a function that words an amount of it, as in {example}.")
    fields = inner_model(travel.trip_type, "ship").model_fields
    for field in (*travel.stores, *filter(None, [travel.cooldown])):
        if field not in fields:
            raise PluginError(f'`stores` and `cooldown` name fields of the ship, in snake_case. It has no "{field}".')


@cache
def installed() -> Registry:
    return Registry.installed()
