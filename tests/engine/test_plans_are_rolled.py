"""What must hold of every trip: the plan is what gets rolled."""

import re
from statistics import fmean

import pytest

from tests.engine.drawn import RULESETS, drawn_trip
from tests.rulesets.spike_drill import voyages as drills
from tests.support import DAY, call, codes

FIGURES = ("legs", "systems", "feasible", "shortfall", "costCredits", "minutes", "odds", "checks", "legFigures")


def sentences(summary):
    return len(re.findall(r"\.( |$)", summary))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_route_that_is_sent_back_keeps_its_figures_and_its_dice(ruleset, seed):
    trip = drawn_trip(ruleset, seed)
    *earlier, route = call("planRoute", ruleset, **trip)["routes"]
    back = trip | {"legs": route["legs"], "compare": False, "maxRoutes": None}
    (again,) = call("planRoute", ruleset, **back)["routes"]
    assert {field: again[field] for field in FIGURES} == {field: route[field] for field in FIGURES}
    for planned, same in zip(route["calls"], again["calls"], strict=True):
        assert (same["index"], same["arrives"]) == (planned["index"], pytest.approx(planned["arrives"], abs=0.001))
    if journey := route["journey"]:
        assert journey["arrives"] + journey["crippled"] + journey["stranded"] == pytest.approx(1, abs=1e-9)
        assert route["odds"]["arrival"]["value"] - 1e-5 <= journey["arrives"] >= journey["undamaged"]
        assert again["journey"]["arrives"] == pytest.approx(journey["arrives"], abs=0.001)
        assert again["journey"]["minutes"]["mean"] == pytest.approx(journey["minutes"]["mean"], rel=0.002)
    assert max(sentences(each["summary"]) for each in (*earlier, route)) <= 3
    assert route["summary"].startswith("This route cannot be flown") != route["feasible"]
    for dice in "ab":
        voyage = call("resolveCrossing", ruleset, **trip, seed=dice, routeIndex=len(earlier))
        assert call("resolveCrossing", ruleset, **back, seed=dice) == voyage
        assert sentences(voyage["summary"]) <= 3


@pytest.mark.parametrize("seed", range(12, 20))
@pytest.mark.parametrize("ruleset", ["aether", "spikeDrill", "voidGate"])
def test_going_on_by_next_ends_and_makes_each_call_once(ruleset, seed):
    trip = drawn_trip(ruleset, seed) | {"carryOn": False}
    to_make, made = len(trip.get("calls", ())), 0
    for attempt in range(60):
        voyage = call("resolveCrossing", ruleset, **trip | {"seed": str(attempt)})
        made += len(voyage["calls"])
        if not voyage["next"]:
            break
        assert made + len(voyage["next"]["calls"]) == to_make
        trip |= voyage["next"]
    assert (voyage["status"], made) == ("arrived", to_make) or (voyage["status"], voyage["minutes"]) == ("halted", 0)


def test_a_ship_that_burns_its_last_load_may_be_stranded():
    # Of 36 * 216 falls at difficulty 7, 21 * 216 pass and 15 * 10 arrive late or by luck. A ship with nothing but its
    # drive is wrecked by 15 * (1 + 9 / 2 + 46), and thrown back to where it began by the other 15 * 9 / 2 shear surges.
    arrives, wrecked, thrown = 21 * 216 + 15 * 10, 15 * (1 + 9 / 2 + 46), 15 * 9 / 2
    chart = {"systems": [drills.star("a", 0), drills.star("b", 1)]}
    for scoops, stranded in ((False, thrown), (True, 0)):
        ship = {"systems": [{"name": "Spike drive"}], "fuelScoops": scoops}
        journey = drills.plan(**drills.trip("a", "b", map=chart, ship=ship, carryOn=True))["journey"]
        expected = [falls / (arrives + wrecked + stranded) for falls in (arrives, wrecked, stranded)]
        assert [journey[end] for end in ("arrives", "crippled", "stranded")] == pytest.approx(expected, abs=1e-4)


def test_rolled_journeys_end_as_the_plan_says():
    """So many rolls have a standard error of half a point at most, so they can tell two points."""
    for_sale = {"rank": 2, "rutter": {"source": "readings", "feeCredits": 200}, "inAtlas": False}
    lines = [{"id": stops, "stops": list(stops), "hopHexes": [1] * (len(stops) - 1)} for stops in ("abc", "ad", "ae")]
    chart = {"systems": [{"id": star} for star in "abcde"], "leyLines": [line | for_sale for line in lines]}
    calls = [{"place": {"system": "b"}, "stayMinutes": DAY}, {"place": {"system": "c"}, "deadlineMinutes": 8 * DAY}]
    ship = {"credits": 300, "systems": [{"name": "Sails"}, {"name": "Hold"}]}
    trip = {"map": chart, "origin": {"system": "a"}, "calls": calls, "ship": ship, "carryOn": True}
    (route,) = call("planRoute", "aether", **trip)["routes"]
    voyages = [call("resolveCrossing", "aether", **trip, legs=route["legs"], seed=str(seed)) for seed in range(10_000)]
    journey = route["journey"]
    for chance, happened in (
        (journey["arrives"], lambda each: each["status"] == "arrived"),
        (journey["crippled"], lambda each: each["status"] == "halted" and "cannotPay" not in codes(each)),
        (journey["stranded"], lambda each: each["status"] == "halted" and "cannotPay" in codes(each)),
        (route["calls"][0]["arrives"], lambda each: bool(each["calls"])),
        (route["calls"][1]["byDeadline"], lambda each: any(made["deadlineMet"] for made in each["calls"])),
    ):
        assert 0.01 < chance < 0.99
        assert fmean(map(happened, voyages)) == pytest.approx(chance, abs=0.013)
    times = [each["minutes"] for each in voyages if each["status"] == "arrived"]
    assert fmean(times) == pytest.approx(journey["minutes"]["mean"], rel=0.015)
    assert fmean(each["costCredits"] for each in voyages) == pytest.approx(journey["meanCostCredits"], rel=0.02)
