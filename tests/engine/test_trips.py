from itertools import pairwise

import pytest
from hypothesis import given

from tests.support import call, refusal
from tests.trips import MAPS, trips

PLANNING = ("origin", "destination", "objective", "trim", "rushed")
LINE = {"kind": "leyLine", "rank": 1, "hexes": 1}


@given(trips())
def test_a_routes_legs_are_the_trip_and_need_no_map(drawn):
    ruleset, trip = drawn
    (route,) = call("planRoute", ruleset, **trip)["routes"]
    by_legs = {key: value for key, value in trip.items() if key not in PLANNING} | {"legs": route["legs"]}
    (bare,) = call("planRoute", ruleset, **{**by_legs, "map": None})["routes"]
    for field in ("legs", "odds", "minutes", "costCredits", "feasible", "checks"):
        assert bare[field] == route[field]
    if route["legs"]:
        # Only a planned trip has a `next`.
        assert call("resolveCrossing", ruleset, **by_legs) == call("resolveCrossing", ruleset, **trip) | {"next": None}


@given(trips())
def test_the_curve_rises_to_the_chance_of_arriving(drawn):
    ruleset, trip = drawn
    (route,) = call("planRoute", ruleset, **trip)["routes"]
    curve = [(point["minutes"], point["chance"]) for point in route["arrivalBy"]]
    assert len(curve) <= 40
    assert all(early < late and low <= high for (early, low), (late, high) in pairwise(curve))
    assert (curve[0][0], curve[-1]) == (
        route["minutes"]["min"],
        (route["minutes"]["max"], route["odds"]["arrival"]["value"]),
    )


def test_a_later_route_says_how_it_differs():
    gates = [{"between": list(ends), "time": time, "unit": "weeks"} for ends, time in (("ac", 4), ("ab", 3), ("bc", 3))]
    chart = {"systems": [{"id": name} for name in "abc"], "gates": gates}
    trip = {"map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}, "ship": {"driveRating": 1}}
    first, second = call("planRoute", "voidGate", **trip, maxRoutes=5)["routes"]
    assert "Compared" not in first["summary"]
    assert second["summary"].endswith("it is 8 days slower on average, costs 2,000 credits more and passes b.")


def chain(size, lines):
    stops = [f"s{number}" for number in range(size)]
    runs = [stops] if lines == 1 else list(pairwise(stops))
    return {
        "map": {
            "systems": [{"id": stop, "hex": {"col": 0, "row": row}} for row, stop in enumerate(stops)],
            "leyLines": [{"id": f"l{number}", "rank": 1, "stops": list(run)} for number, run in enumerate(runs)],
        },
        "origin": {"system": stops[0]},
        "destination": {"system": stops[-1]},
    }


def test_a_line_through_every_system_of_the_largest_map_is_one_leg():
    (route,) = call("planRoute", "aether", **chain(20_000, lines=1), maxRoutes=2)["routes"]
    assert ([leg["hexes"] for leg in route["legs"]], len(route["systems"])) == ([19_999], 20_000)


def test_a_plan_may_have_250_legs_but_no_more():
    assert len(call("planRoute", "aether", **chain(251, lines=250))["routes"][0]["legs"]) == 250
    assert refusal("planRoute", "aether", **chain(252, lines=251)).code == "limitExceeded"


def test_odds_past_the_budget_are_refused_but_the_voyage_can_still_be_rolled():
    legs = [{**LINE, "hexes": 3**power % 4999, "rollSeparately": True} for power in range(200)]
    error = refusal("planRoute", "aether", legs=legs, ship={"speedReduction": 0.137})
    assert (error.code, "exact odds" in error.detail) == ("limitExceeded", True)
    assert call("resolveCrossing", "aether", legs=legs, navigator={"skill": 7})["status"] == "arrived"


@pytest.mark.parametrize("operation", ["planRoute", "resolveCrossing"])
def test_totals_stop_at_32_bits(operation):
    waits = [{"kind": "wait", "minutes": 2**31 - 2}, {"kind": "wait", "minutes": 1}]
    assert call(operation, "voidGate", legs=waits)["rulesVersion"] == 4
    assert refusal(operation, "voidGate", legs=[*waits, waits[1]]).code == "limitExceeded"
    fees = [{**LINE, "rutter": {"feeCredits": 2**30}}] * 2
    assert refusal(operation, "aether", legs=fees, navigator={"skill": 9}).code == "limitExceeded"


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"legs": [LINE] * 251}, "/legs"),
        ({"via": ["a"] * 11}, "/via"),
        ({"maxRoutes": 11}, "/maxRoutes"),
        ({"ship": {"systems": [{"name": "x"}] * 101}}, "/ship/systems"),
        ({"rolls": [{"id": "x", "total": 1}] * 1001}, "/rolls"),
        ({"origin": {"system": "x" * 101}}, "/origin/system"),
        ({"map": {"systems": [{"id": "x"}] * 20_001}}, "/map/systems"),
    ],
)
def test_limits_that_the_schema_states(fields, pointer):
    error = refusal("planRoute", "aether", **fields)
    assert (error.code, error.faults[0].pointer) == ("invalidRequest", pointer)


def test_too_many_stops():
    lines = [{"id": str(number), "rank": 1, "stops": ["x"] * 1000} for number in range(101)]
    error = refusal("planRoute", "aether", legs=[], map={**MAPS["aether"], "leyLines": lines})
    assert (error.code, "100,000" in error.detail) == ("limitExceeded", True)


def test_a_slow_line_beside_a_quick_one_fits_the_budget():
    quick, slow = ([f"{side}{number}" for number in range(1600)] for side in "qs")
    lines = [{"id": f"rung{star}", "rank": 1, "stops": [star, other]} for star, other in zip(quick, slow, strict=True)]
    lines += [{"id": "quick", "rank": 1, "stops": quick}, {"id": "slow", "rank": 2, "stops": slow}]
    chart = {
        "systems": [{"id": star} for star in quick + slow],
        "leyLines": [line | {"hopHexes": [1] * (len(line["stops"]) - 1)} for line in lines],
    }
    plan = call("planRoute", "aether", map=chart, origin={"system": "s0"}, destination={"system": quick[-1]})
    assert plan["routes"][0]["systems"] == ["s0", *quick]


def test_a_reach_along_thousands_of_gates_stops_at_the_limit_on_legs():
    gates = [{"between": [str(number), str(number + 1)], "time": 1, "unit": "weeks"} for number in range(9000)]
    chart = {"systems": [{"id": str(number)} for number in range(9001)], "gates": gates}
    reach = call("findReach", "voidGate", map=chart, origin={"system": "0"}, ship={"driveRating": 1})
    assert [each["system"] for each in reach["systems"]] == [str(number) for number in range(1, 251)]


def test_the_longest_route_is_planned_from_deep_in_a_program():
    """Python's stack holds 1,000 calls."""

    def plan(depth):
        legs = [{"kind": "drill", "hexes": 1}] * 250
        return plan(depth - 1) if depth else call("planRoute", "spikeDrill", legs=legs, navigator={"skill": 3})

    assert len(plan(600)["routes"][0]["legs"]) == 250
