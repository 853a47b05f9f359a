"""Two answers to what a crew does after a mishap: what the service rolls, and the best of every sensible route."""

import itertools
import json
import re

from tests.oracles.journeys import Attempt, Flying, Undecided
from tests.oracles.planners import every_route, sensible
from tests.support import call, codes

MORE_LEGS = 12  # That a later attempt may have than the first.
NO_LEG = ("journey", "voyage")  # The rules of the steps that start and halt an attempt.
BLIND_LUCK = {"check": 2, "mishap": 18}  # It arrives at any difficulty, where a 12 may fail.


def as_rolled(attempts, first_legs):
    """Rolls the request with the dice that lead to a spot, and with luck after that, and reads what was flown."""
    request = {field: value for field, value in attempts.trip.items() if field not in ("maxRoutes", "compare")}

    def later(spot, history):
        numbers = range(history.first_leg + len(first_legs) + MORE_LEGS)
        luck = {f"legs.{number}.{name}": total for number in numbers for name, total in BLIND_LUCK.items()}
        rolls = [{"id": name, "total": total} for name, total in (luck | history.totals).items()]
        voyage = call("resolveCrossing", attempts.ruleset, **request, legs=first_legs, rolls=rolls, seed="later")
        return [Attempt(_read(attempts, voyage, spot, history.first_leg), _end(voyage))]

    return later


def _end(voyage):
    if voyage["status"] == "arrived":
        return "arrived"
    assert (voyage["status"], True) in (
        ("halted", "shipCrippled" in codes(voyage)),
        ("halted", "cannotPay" in codes(voyage)),
        ("displaced", "stranded" in codes(voyage)),
    )
    return "stranded" if {"stranded", "cannotPay"} & set(codes(voyage)) else "crippled"


def _read(attempts, voyage, spot, first_leg):
    place = [step for step in voyage["timeline"] if step["leg"] < first_leg][-1]["location"]
    landed = json.loads(spot.place)
    assert (place["system"], place["region"]) == (landed.get("system"), landed.get("region"))
    assert not [mishap for mishap in voyage["mishaps"] if mishap["leg"] >= first_leg and mishap["row"] != "blindLuck"]
    targets = {check["rollId"]: check["target"] for check in voyage["checks"]}
    legs, calls_made = [], spot.calls_made
    flown = [step for step in voyage["timeline"] if step["leg"] >= first_leg and step["rule"] not in NO_LEG]
    for number, steps in itertools.groupby(flown, lambda step: step["leg"]):
        by_rule = {}
        for step in steps:
            earlier = by_rule.get(step["rule"], {"text": ""})
            by_rule[step["rule"]] = step | {"text": earlier["text"] + step["text"]}
        leg = attempts.read(by_rule, place, targets.get(f"legs.{number}.check", 0))
        prices = re.findall(r"([\d,]+) credit", " ".join(step["text"] for step in by_rule.values()))
        leg["price"] = sum(int(price.replace(",", "")) for price in prices)
        legs.append(leg | {"call": calls_made} if "call" in by_rule else leg)
        calls_made += "call" in by_rule
        place = step["location"]
    return legs


def every_sensible(attempts):
    """The sensible routes that the ship has the stores for, giving up `avoid` if there are none."""
    trip, known = attempts.trip, {}

    def fuelled(later):
        routes = every_route(attempts.ruleset, later)
        return [variant for variants in routes for variant in variants if variant.bill.has_stores]

    def later(spot, _history):
        key = spot.place, spot.via, spot.stores
        if key not in known:
            ship = trip["ship"] | {"fuel": spot.stores[0], "kickBombs": spot.stores[1], "chargeMinutes": 0}
            ship |= {"inAether": False, "rushedJump": False}
            onward = trip | {"origin": json.loads(spot.place), "via": list(spot.via), "ship": ship, "rushed": False}
            routes = fuelled(onward) or fuelled(onward | {"avoid": []})
            known[key] = [Attempt(route.legs) for route in sensible(onward, [routes])] if routes else []
        return known[key] or [Attempt([], "crippled" if spot.crippled else "stranded")]

    return later


def best_choices(journey):
    """By policy iteration from the safest: at each spot, the least mean time for each arrival."""
    fittest, chosen = {}, {}
    for node in sorted(journey.landings, key=lambda node: node.spares):
        fittest[node.spot] = node
    for _ in range(20):
        chain = journey.chain(chosen)
        arrives, means = chain.chance_and_mean(lambda node: node == "arrived")
        better = {}
        for spot, node in fittest.items():
            starts = [Flying(spot, option, 0, node.spares, node.charge) for option in range(len(journey.options[spot]))]
            scores = [means[number] / max(arrives[number], 1e-12) for number in map(chain.number.get, starts)]
            better[spot] = scores.index(min(scores))
        if better == chosen:
            return chain
        chosen = better
    raise Undecided
