"""What the map hides, no answer gives away."""

import json
from collections.abc import Mapping
from typing import Any

from leygate.conformance.trials import GOALS, SEEDS, Body, Trips, all_trips, registry_of, require, without
from leygate.names import fold
from leygate.refusals import Refusal
from leygate.ruleset import Ruleset

_SECRET = "zq-veiled"


def hidden_stays_hidden(ruleset: Ruleset, trips: Trips = ()) -> None:
    """With each system hidden in turn, no result, error or drawing names it."""
    mapped = [trip for trip in all_trips(ruleset, trips) if "map" in trip]
    require(bool(mapped), "No example has a map, so there is nothing to hide.")
    for trip in mapped:
        for position, system in enumerate(trip["map"]["systems"][:30]):
            names = {fold(system["id"]), fold(system.get("name") or system["id"])}
            veiled = _renamed(trip, names) | {"includeHidden": False}
            veiled["map"]["systems"][position]["hidden"] = True
            if _SECRET in json.dumps({**veiled, "map": None}):
                continue
            calls = [("resolveCrossing", {**veiled, "seed": seed}) for seed in SEEDS]
            calls += [("planRoute", veiled), ("planRoute", {**veiled, "destination": {"system": "zq-vailed"}})]
            calls += [("planRoute", {**veiled, "carryOn": True, "compare": True}), ("drawMap", {"map": veiled["map"]})]
            calls += [("findReach", _as_a_reach(veiled))]
            for operation, body in calls:
                try:
                    answer = registry_of(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump_json()
                except Refusal as refusal:
                    answer = str(refusal.faults)
                require(_SECRET not in answer.lower(), f"{operation} names {system['id']} while it is hidden.")


def hidden_is_as_if_absent(ruleset: Ruleset, trips: Trips = ()) -> None:
    """A hidden connection is as good as none, in plans, reaches and drawings."""
    for trip in all_trips(ruleset, trips):
        chart = trip.get("map", {})
        for field in chart.keys() - {"systems"}:
            for position, entry in enumerate(chart[field][:30] if isinstance(chart[field], list) else ()):
                others = [*chart[field][:position], *chart[field][position + 1 :]]
                hidden = [*others[:position], {**entry, "hidden": True}, *others[position:]]
                veiled, absent = (_answers(ruleset, trip, {**chart, field: each}) for each in (hidden, others))
                # A connection that has no field `hidden` cannot be hidden.
                if "invalidRequest" not in veiled:
                    require(veiled == absent, f"Entry {position} of `{field}` counts while it is hidden.")


def _as_a_reach(trip: Body) -> Body:
    return without(trip, *GOALS, "legs", "compare")


def _answers(ruleset: Ruleset, trip: Body, chart: Body) -> list[str]:
    """Of the operations that read a map, or the codes of their refusals."""
    plan = {**trip, "map": chart, "includeHidden": False}
    answers = []
    for operation, body in (("planRoute", plan), ("findReach", _as_a_reach(plan)), ("drawMap", {"map": chart})):
        try:
            answers.append(registry_of(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump_json())
        except Refusal as refusal:
            answers.append(refusal.code)
    return answers


def _renamed(value: Any, names: set[str]) -> Any:
    if isinstance(value, Mapping):
        return {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return _SECRET if isinstance(value, str) and fold(value) in names else value
