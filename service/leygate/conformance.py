"""The checks that every ruleset must pass. `leygate check-ruleset NAME` runs them all."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import sqrt
from typing import Any

from pydantic import ValidationError

from leygate.budget import Budget
from leygate.catalogue import rules_of
from leygate.dice.models import DiceFields
from leygate.engine.operations.choice import Choice
from leygate.maps.chart import Chart
from leygate.names import fold
from leygate.parsing import parse
from leygate.refusals import PluginError, Refusal
from leygate.registry import Registry
from leygate.ruleset import Ruleset
from leygate.web.graphql.schema import build_schema
from leygate.web.openapi import document

Body = dict[str, Any]
Trips = Sequence[Mapping[str, Any]]

_SEEDS = [f"check-{number}" for number in range(60)]
_VOYAGES = 2000
_JOURNEYS = 600
_OBJECTIVES = ("best", "fastest", "cheapest", "safest")
# The search weighs every move for the ship as it sets out, though damage may change the odds of later ones.
_RANKING_TOLERANCE = 0.002
_SECRET = "zq-veiled"


class Nonconforming(AssertionError):
    """A ruleset that breaks a promise of the service."""


def contracts_hold(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Both doors can be built, every example succeeds, and legs and ships go back in."""
    try:
        registry = _registry(ruleset)
        build_schema(registry)
        document(registry)
    except PluginError as error:
        raise Nonconforming(str(error)) from error
    for operation in _registry(ruleset).offers[ruleset.name]:
        _require(bool(operation.examples), f"{operation.name} has no example.")
        for example in operation.examples:
            _call(ruleset, operation.name, example)
            if issubclass(operation.request, DiceFields):
                try:
                    _call(ruleset, operation.name, {**example, "seed": _SEEDS[0], "askFor": ["all"]})
                except ValidationError as error:
                    advice = "Give the result's own fields defaults."
                    raise Nonconforming(f"{operation.name} cannot wait for a roll. {advice}") from error
    for trip in _trips(ruleset, trips):
        legs = _call(ruleset, "planRoute", trip)["routes"][0]["legs"]
        planning = _planning(ruleset, trip, legs)
        by_legs = {key: trip[key] for key in trip.keys() - planning} | {"legs": legs}
        rolled, again = (_call(ruleset, "resolveCrossing", {**each, "seed": _SEEDS[0]}) for each in (trip, by_legs))
        _require(rolled["timeline"] == again["timeline"], "A route's legs roll otherwise than the route.")
        _call(ruleset, "planRoute", {**trip, "ship": rolled["ship"]})


def replays(ruleset: Ruleset, trips: Trips = ()) -> None:
    """A seed gives the same voyage again, and so do its dice when thrown by hand."""
    for trip, voyage in _voyages(ruleset, trips):
        _require(_call(ruleset, "resolveCrossing", trip) == voyage, f"Seed {trip['seed']} gave two voyages.")
        faces = {roll["id"]: roll["faces"] for roll in voyage["rolls"]}
        by_hand: Body = {**trip, "seed": "another", "askFor": ["all"], "rolls": []}
        while pending := (result := _call(ruleset, "resolveCrossing", by_hand))["pending"]:
            _require(pending["id"] in faces, f"{pending['id']} is asked for, but seed {trip['seed']} never rolled it.")
            by_hand["rolls"].append({"id": pending["id"], "faces": faces[pending["id"]]})
        for field in voyage.keys() - {"seed", "rolls"}:
            _require(result[field] == voyage[field], f"Thrown by hand, seed {trip['seed']} has another `{field}`.")


def timelines_add_up(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Each step follows on from the last and names a listed rule, and no roll id is used twice."""
    rules = {rule.id for rule in rules_of(ruleset)}
    for _, voyage in _voyages(ruleset, trips):
        minute = 0
        for step in voyage["timeline"]:
            _require(step["rule"] in rules, f'The rule "{step["rule"]}" is not among the ruleset\'s rules.')
            _require(step["startMinute"] == minute and step["minutes"] >= 0, f"A step is out of time: {step}")
            minute += step["minutes"]
        _require(minute == voyage["minutes"], "The timeline does not add up to the total.")
        ids = [roll["id"] for roll in voyage["rolls"]]
        _require(len(set(ids)) == len(ids), f"Two rolls share an id, and so their dice: {ids}")


def odds_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Many seeded voyages arrive as often, as soon and at the cost that the plan says."""
    for trip in _trips(ruleset, trips):
        route = _call(ruleset, "planRoute", trip)["routes"][0]
        if not route["feasible"]:
            continue
        voyages = [_call(ruleset, "resolveCrossing", {**trip, "seed": f"odds-{n}"}) for n in range(_VOYAGES)]
        arrived = [voyage for voyage in voyages if voyage["status"] == "arrived"]
        for voyage in arrived:
            within = route["minutes"]["min"] <= voyage["minutes"] <= route["minutes"]["max"]
            _require(within, f"Seed {voyage['seed']} takes {voyage['minutes']} minutes, outside {route['minutes']}.")
            _require(voyage["costCredits"] == route["costCredits"], f"Seed {voyage['seed']} costs otherwise.")
        for point in route["arrivalBy"]:
            share = sum(voyage["minutes"] <= point["minutes"] for voyage in arrived) / _VOYAGES
            _require(
                abs(share - point["chance"]) <= _strays(_VOYAGES), f"{share:.0%} of voyages are in, against {point}."
            )
        if trip.get("ship", {}).get("systems"):
            safe, said = sum(not voyage["damage"] for voyage in arrived) / _VOYAGES, route["odds"]["safeArrival"]
            _require(abs(safe - said["value"]) <= _strays(_VOYAGES), f"{safe:.0%} arrive undamaged, against {said}.")


def journeys_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Many seeded journeys, with their new attempts, are over as soon as the plan says."""
    for trip in _trips(ruleset, trips):
        if "legs" in trip:
            continue
        # The figures count on past repairs and an empty purse, which would halt a rolled journey.
        free = {**trip, "ship": {**trip.get("ship", {}), "credits": None, "systems": None}, "carryOn": True}
        route = _call(ruleset, "planRoute", free)["routes"][0]
        if not route["feasible"]:
            continue
        voyages = [_call(ruleset, "resolveCrossing", {**free, "seed": f"journey-{n}"}) for n in range(_JOURNEYS)]
        times = [voyage["minutes"] for voyage in voyages if voyage["status"] == "arrived"]
        for point in route["journey"]["arrivalBy"]:
            share = sum(minutes <= point["minutes"] for minutes in times) / _JOURNEYS
            agrees = abs(share - point["chance"]) <= _strays(_JOURNEYS)
            _require(agrees, f"{share:.0%} of journeys are in, against {point}.")


def routes_are_ranked(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Under each objective, the routes stand in the order of their own figures, and no better one is missed."""
    for trip in _trips(ruleset, trips):
        if "legs" in trip:
            continue
        free = {**trip, "ship": {**trip.get("ship", {}), "credits": None}, "maxRoutes": 10, "carryOn": False}
        lists = {each: _call(ruleset, "planRoute", {**free, "objective": each})["routes"] for each in _OBJECTIVES}
        for objective, routes in lists.items():
            merits = [_merit(ruleset, free, route, objective) for route in routes]
            for earlier, later in pairwise(merits):
                _require(not _beats(later, earlier), f"Under `{objective}`, {later} stands after {earlier}.")
            for rival in chain.from_iterable(lists.values()):
                merit = _merit(ruleset, free, rival, objective)
                _require(not _beats(merit, merits[0]), f"`{objective}` picks {merits[0]}, and misses {merit}.")


def hidden_stays_hidden(ruleset: Ruleset, trips: Trips = ()) -> None:
    """With each system hidden in turn, no result, error or drawing names it."""
    mapped = [trip for trip in _trips(ruleset, trips) if "map" in trip]
    _require(bool(mapped), "No example has a map, so there is nothing to hide.")
    for trip in mapped:
        for position, system in enumerate(trip["map"]["systems"][:30]):
            names = {fold(system["id"]), fold(system.get("name") or system["id"])}
            veiled = _renamed(trip, names) | {"includeHidden": False}
            veiled["map"]["systems"][position]["hidden"] = True
            if _SECRET in json.dumps({**veiled, "map": None}):
                continue
            calls = [("resolveCrossing", {**veiled, "seed": seed}) for seed in _SEEDS]
            calls += [("planRoute", veiled), ("planRoute", {**veiled, "destination": {"system": "zq-vailed"}})]
            calls += [("planRoute", {**veiled, "carryOn": True}), ("drawMap", {"map": veiled["map"]})]
            calls += [("findReach", {key: veiled[key] for key in veiled.keys() - {"destination", "via"}})]
            for operation, body in calls:
                try:
                    answer = _registry(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump_json()
                except Refusal as refusal:
                    answer = str(refusal.faults)
                _require(_SECRET not in answer.lower(), f"{operation} names {system['id']} while it is hidden.")


def hidden_is_as_if_absent(ruleset: Ruleset, trips: Trips = ()) -> None:
    """A hidden connection is as good as none, in plans, reaches and drawings."""
    for trip in _trips(ruleset, trips):
        chart = trip.get("map", {})
        for field in chart.keys() - {"systems"}:
            for position, entry in enumerate(chart[field][:30] if isinstance(chart[field], list) else ()):
                others = [*chart[field][:position], *chart[field][position + 1 :]]
                hidden = [*others[:position], {**entry, "hidden": True}, *others[position:]]
                veiled, absent = (_answers(ruleset, trip, {**chart, field: each}) for each in (hidden, others))
                # A connection that has no field `hidden` cannot be hidden.
                if "invalidRequest" not in veiled:
                    _require(veiled == absent, f"Entry {position} of `{field}` counts while it is hidden.")


CHECKS = (
    contracts_hold,
    replays,
    timelines_add_up,
    odds_match_rolls,
    journeys_match_rolls,
    routes_are_ranked,
    hidden_stays_hidden,
    hidden_is_as_if_absent,
)


@lru_cache(maxsize=8)
def _registry(ruleset: Ruleset) -> Registry:
    return Registry([ruleset])


def _strays(samples: int) -> float:
    """By the Dvoretzky-Kiefer-Wolfowitz bound, a true curve strays this far under once in a million runs."""
    return sqrt(14.6 / (2 * samples))


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Nonconforming(otherwise)


def _call(ruleset: Ruleset, operation: str, body: Mapping[str, Any]) -> Body:
    try:
        return _registry(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump()
    except Refusal as refusal:
        raise Nonconforming(f"{operation} refuses at {refusal.faults[0].pointer!r}: {refusal.detail}") from refusal


def _answers(ruleset: Ruleset, trip: Body, chart: Body) -> list[str]:
    """Of the operations that read a map, or the codes of their refusals."""
    plan = {**trip, "map": chart, "includeHidden": False}
    reach = {key: plan[key] for key in plan.keys() - {"destination", "via"}}
    answers = []
    for operation, body in (("planRoute", plan), ("findReach", reach), ("drawMap", {"map": chart})):
        try:
            answers.append(_registry(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump_json())
        except Refusal as refusal:
            answers.append(refusal.code)
    return answers


def _trips(ruleset: Ruleset, trips: Trips) -> list[Body]:
    examples = ruleset.examples["planRoute"]
    return [{key: trip[key] for key in trip if key != "ruleset"} for trip in (*examples, *trips)]


def _voyages(ruleset: Ruleset, trips: Trips) -> Iterator[tuple[Body, Body]]:
    for trip in _trips(ruleset, trips):
        for seed in _SEEDS:
            yield {**trip, "seed": seed}, _call(ruleset, "resolveCrossing", {**trip, "seed": seed})


def _merit(ruleset: Ruleset, trip: Body, route: Body, objective: str) -> tuple[float, ...]:
    """The first measure of an objective, from the route's legs as they are flown, with no help from the search."""
    by_legs = {key: trip[key] for key in trip.keys() - _planning(ruleset, trip, route["legs"])}
    request = parse(ruleset.travel.trip_type, {**by_legs, "legs": route["legs"]})
    travel = ruleset.travel(request, Chart.of(request))
    choice = Choice(travel, Budget())
    course, forecast = choice.written, choice.forecast(choice.written)
    minutes = float(forecast.mean_if_passing)
    measures = {
        "best": minutes / float(forecast.arrival),
        "fastest": minutes,
        "cheapest": course.credits,
        "safest": -float(forecast.safe_arrival),
    }
    shunned = course.is_uncharted and objective != "fastest" and not trip.get("allowUncharted")
    return shunned, course.stores_lacking, measures[objective]


def _beats(one: tuple[float, ...], other: tuple[float, ...]) -> bool:
    if one[:-1] != other[:-1]:
        return one < other
    return one[-1] < other[-1] - abs(other[-1]) * _RANKING_TOLERANCE


def _planning(ruleset: Ruleset, trip: Body, legs: list[Body]) -> set[str]:
    """The trip's fields that the ruleset refuses beside `legs`."""
    refused: set[str] = set()
    while True:
        body = {key: trip[key] for key in trip.keys() - refused} | {"ruleset": ruleset.name, "legs": legs}
        try:
            _registry(ruleset).call("planRoute", body)
        except Refusal as refusal:
            if (key := refusal.faults[0].pointer[1:]) in trip.keys() - refused:
                refused.add(key)
                continue
        return refused


def _renamed(value: Any, names: set[str]) -> Any:
    if isinstance(value, Mapping):
        return {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return _SECRET if isinstance(value, str) and fold(value) in names else value
