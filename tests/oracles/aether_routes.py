"""What else a planned Aether route promises: its advice on rutters, and the ship and place that it ends with."""

import itertools

import pytest

from tests.oracles import aether_rules
from tests.oracles.aether_planner import AetherPlanner
from tests.oracles.aether_rules import source_of
from tests.oracles.figures import assert_chance
from tests.support import DAY, call

YEAR = 365 * DAY


def check_route(trip, route, due, reached):
    planner = AetherPlanner(trip)
    runs = [leg for leg in due.legs if leg["kind"] == "leyLine"]
    bought = {leg["line"] for leg in runs if leg["rutter"].get("feeCredits")}
    offered = {leg["line"] for leg in runs} & set(planner.for_sale)
    _check_advice(planner, route, due, bought, offered)
    if route["feasible"] and (bought or reached["flown"] < reached["routes"] / 4):
        reached["flown"] += 1
        _check_voyage(planner, route, due, bought, reached)
    reached["routes"] += 1
    held = {rutter["line"] for rutter in trip["ship"].get("rutters", [])}
    lines = [leg["line"] for leg in runs]
    kinds = " ".join(leg["kind"] for leg in due.legs)
    reached.note(
        buys=bought,
        buys_some=bought and offered - bought,
        sails_on_the_atlas=any(leg["line"] in offered and leg["rutter"] == {"source": "atlas"} for leg in runs),
        in_no_atlas=any(leg["line"] in offered - bought and leg["rutter"] == {"source": "none"} for leg in runs),
        sails_on_its_own=any("line" in leg["rutter"] for leg in runs),
        replaces_its_own=bought & held,
        pays_once=any(lines.count(line) > 1 for line in bought),
        purse_covers_one_fee=any(lines.count(line) > 1 for line in bought)
        and trip["ship"].get("credits") == due.bill.credits,
        refuels_on_the_way="leyLine refuel leyLine" in kinds,
        breaks_a_run=_breaks_a_run(trip, runs),
        short_of_fuel=due.bill.missing_fuel,
        from_between="between" in trip["origin"],
        already_in_the_aether=trip["ship"].get("inAether"),
    )


def _breaks_a_run(trip, runs):
    return "via" not in trip and any(a["line"] == b["line"] for a, b in itertools.pairwise(runs))


def _with_rutters(planner, legs, basket):
    rutters = planner.free | {line: planner.for_sale[line] for line in basket}
    found = []
    for leg in legs:
        if leg["kind"] == "leyLine":
            leg = leg | {"rutter": rutters[leg["line"]]}
        if leg["kind"] == "betweenRegions":
            leg = leg | {"rutter": planner.local_rutter(planner.trip["destination"]["system"], rutters)}
        found.append(leg)
    return planner.trip | {"legs": found}


def _check_advice(planner, route, due, bought, offered):
    assert sorted(advice["line"] for advice in route["rutterAdvice"]) == sorted(offered)
    for advice in route["rutterAdvice"]:
        line = advice["line"]
        assert (advice["bought"], advice["feeCredits"]) == (line in bought, planner.for_sale[line]["feeCredits"])
        for field, basket in (("arrivalWith", bought | {line}), ("arrivalWithout", bought - {line})):
            assert_chance(advice[field], aether_rules.arrival(_with_rutters(planner, due.legs, basket))[0])


def _check_voyage(planner, route, due, bought, reached):
    """Flies the route's own legs with a navigator who cannot fail."""
    trip = planner.trip
    kept = {
        field: trip[field] for field in ("map", "ship", "houseRules", "includeHidden", "discovered") if field in trip
    }
    result = call("resolveCrossing", "aether", **kept, legs=route["legs"], navigator={"modifier": 20}, seed="sure")
    assert (result["status"], result["costCredits"]) == ("arrived", due.bill.credits)
    if not due.legs:
        return
    came_by_line = any(leg["kind"] == "leyLine" for leg in due.legs)
    location, region = (
        result["location"],
        planner.place_at(trip["origin"], trip["destination"], came_by_line).get("region"),
    )
    assert (location["system"], location["region"]) == (trip["destination"]["system"], region)
    reached.note(ends_in_an_arrival_area=region and "region" not in trip["destination"])

    owned = {rutter["line"]: rutter for rutter in trip["ship"].get("rutters", [])}
    owned |= {line: planner.for_sale[line] for line in bought}
    returned = {rutter["line"]: rutter for rutter in result["ship"]["rutters"]}
    assert sorted(returned) == sorted(owned)
    for line, rutter in owned.items():
        assert returned[line]["source"] == source_of(rutter)
        age = rutter.get("ageYears", 0) + result["minutes"] / YEAR
        assert returned[line]["ageYears"] == pytest.approx(age, abs=1e-4)
    assert not result["ship"]["inAether"]
