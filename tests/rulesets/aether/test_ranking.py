"""Two stars, and lines of one hex between them."""

import pytest

from tests.rulesets.aether.voyages import between, plan, trip
from tests.support import call, codes, refusal

ACE = {"skill": 4, "attribute": 2}
WILD = {"id": "wild", "rank": 1, "rutter": {"source": "none"}}
SLOW = {"id": "slow", "rank": 6}


def order(*lines, **fields):
    lines = [{"stops": ["a", "b"], "hopHexes": [1], "rank": 2, **line} for line in lines]
    chart = {"systems": [{"id": "a"}, {"id": "b"}], "leyLines": lines}
    routes = call("planRoute", "aether", **trip("a", "b", map=chart, maxRoutes=5, **fields))["routes"]
    assert all(("uncharted" in codes(route)) == (route["legs"][0]["line"] == "wild") for route in routes)
    return [route["legs"][0]["line"] for route in routes]


def sold(name, source, fee):
    return {"id": name, "rutter": {"source": source, "feeCredits": fee}, "inAtlas": False}


@pytest.mark.parametrize("objective", ["best", "cheapest", "safest"])
def test_an_uncharted_line_ranks_last_unless_it_is_asked_for(objective):
    # No check can fail, so only the ruling stands against the quick line.
    fields = {"objective": objective, "navigator": {"autoSuccessUpTo": 13}}
    assert order(WILD, SLOW, **fields) == ["slow", "wild"]
    assert order(WILD, SLOW, **fields, allowUncharted=True) == ["wild", "slow"]


def test_fastest_takes_the_uncharted_line():
    assert order(SLOW, WILD, objective="fastest") == ["wild", "slow"]


def test_a_charted_route_that_the_ship_cannot_pay_for_still_ranks_first():
    assert order(WILD, sold("dear", "survey", 500), ship={"credits": 0}, navigator=ACE) == ["dear", "wild"]


@pytest.mark.parametrize("objective", ["best", "safest"])
def test_cost_breaks_a_tie_in_time_and_safety(objective):
    assert order(sold("dear", "survey", 500), sold("fair", "survey", 50), objective=objective) == ["fair", "dear"]


def test_under_cheapest_time_breaks_a_tie_and_then_safety():
    safe = {"id": "safe", "rutter": {"source": "survey"}}
    assert order(SLOW, {"id": "risky"}, safe, objective="cheapest") == ["safe", "risky", "slow"]


def test_the_line_that_a_ship_starts_on_wins_no_tie_later():
    lines = [{"id": name, "rank": 1, "stops": ["a", "b"], "hopHexes": [2]} for name in ("first", "second")]
    chart = {"systems": [{"id": "a"}, {"id": "b"}], "leyLines": lines}
    route = plan(**trip(between("a", "b", 1, "second"), "b", map=chart, via=["a"]))
    assert [leg["line"] for leg in route["legs"]] == ["second", "first"]


def test_a_ship_may_leave_a_star_that_it_avoids_but_not_come_back():
    assert plan(**trip("b", "d", avoid=["b"]))["systems"] == ["b", "c", "d"]
    assert refusal("planRoute", "aether", **trip("b", "a", via=["c"], avoid=["b"])).code == "noRoute"
    assert refusal("planRoute", "aether", **trip("b", "d", avoid=["d"])).code == "noRoute"
