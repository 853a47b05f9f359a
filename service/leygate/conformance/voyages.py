"""Requests go through, and a rolled voyage is a true record."""

from collections.abc import Iterator

from pydantic import ValidationError

from leygate.catalogue import rules_of
from leygate.conformance.trials import (
    SEEDS,
    Body,
    Nonconforming,
    Trips,
    all_trips,
    by_its_legs,
    call,
    first_route,
    registry_of,
    require,
)
from leygate.dice.models import DiceFields
from leygate.refusals import PluginError
from leygate.ruleset import Ruleset
from leygate.web.graphql.schema import build_schema
from leygate.web.openapi import document


def contracts_hold(ruleset: Ruleset, trips: Trips = ()) -> None:
    """REST and GraphQL can be built, every example succeeds, and legs and ships go back in."""
    try:
        registry = registry_of(ruleset)
        build_schema(registry)
        document(registry)
    except PluginError as error:
        raise Nonconforming(str(error)) from error
    for operation in registry_of(ruleset).offers[ruleset.name]:
        require(bool(operation.examples), f"{operation.name} has no example.")
        for example in operation.examples:
            call(ruleset, operation.name, example)
            if issubclass(operation.request, DiceFields):
                try:
                    call(ruleset, operation.name, {**example, "seed": SEEDS[0], "askFor": ["all"]})
                except ValidationError as error:
                    advice = "Give the result's own fields defaults."
                    raise Nonconforming(f"{operation.name} cannot wait for a roll. {advice}") from error
    for trip in all_trips(ruleset, trips):
        by_legs = by_its_legs(trip, first_route(ruleset, trip))
        rolled, again = (call(ruleset, "resolveCrossing", {**each, "seed": SEEDS[0]}) for each in (trip, by_legs))
        require(rolled["timeline"] == again["timeline"], "A route's legs roll otherwise than the route.")
        call(ruleset, "planRoute", {**trip, "ship": rolled["ship"]})


def replays(ruleset: Ruleset, trips: Trips = ()) -> None:
    """A seed gives the same voyage again, and so do its dice when thrown by hand."""
    for trip, voyage in _voyages(ruleset, trips):
        require(call(ruleset, "resolveCrossing", trip) == voyage, f"Seed {trip['seed']} gave two voyages.")
        faces = {roll["id"]: roll["faces"] for roll in voyage["rolls"]}
        by_hand: Body = {**trip, "seed": "another", "askFor": ["all"], "rolls": []}
        while pending := (result := call(ruleset, "resolveCrossing", by_hand))["pending"]:
            require(pending["id"] in faces, f"{pending['id']} is asked for, but seed {trip['seed']} never rolled it.")
            by_hand["rolls"].append({"id": pending["id"], "faces": faces[pending["id"]]})
        for field in voyage.keys() - {"seed", "rolls"}:
            require(result[field] == voyage[field], f"Thrown by hand, seed {trip['seed']} has another `{field}`.")


def timelines_add_up(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Each step follows on from the last and names a listed rule, and no roll id is used twice."""
    rules = {rule.id for rule in rules_of(ruleset)}
    for _, voyage in _voyages(ruleset, trips):
        minute = 0
        for step in voyage["timeline"]:
            require(step["rule"] in rules, f'The rule "{step["rule"]}" is not among the ruleset\'s rules.')
            require(step["startMinute"] == minute and step["minutes"] >= 0, f"A step is out of time: {step}")
            minute += step["minutes"]
        require(minute == voyage["minutes"], "The timeline does not add up to the total.")
        ids = [roll["id"] for roll in voyage["rolls"]]
        require(len(set(ids)) == len(ids), f"Two rolls share an id, and so their dice: {ids}")


def _voyages(ruleset: Ruleset, trips: Trips) -> Iterator[tuple[Body, Body]]:
    for trip in all_trips(ruleset, trips):
        for seed in SEEDS:
            yield {**trip, "seed": seed}, call(ruleset, "resolveCrossing", {**trip, "seed": seed})
