"""What a plan says of the whole journey, of a deadline and of the systems in reach, worked by hand."""

import itertools

import pytest

from tests.rulesets.aether.voyages import MAP, changed, plan, trip
from tests.support import DAY, call, refusal
from tests.trips import MAPS
from tests.web.test_doors import both

ATTEMPT = 30 + 6 * DAY
# At difficulty 9, 10 throws in 36 pass. Of the 216 mishap rolls 46 repeat, 9 double the time, 1 is luck, 1 a wreck
# and 9 a shear surge. 46 are a power spike, from which 3 throws in 36 recover.
SETTLED = 1 - 26 / 36 * 46 / 216
EACH_MISHAP = 26 / 36 / 216 / SETTLED
PASSES = 10 / 36 / SETTLED
ARRIVES = PASSES + (9 + 1 + 46 * 3 / 36) * EACH_MISHAP
ARRIVES_UNDELAYED = ARRIVES - 9 * EACH_MISHAP
# A wreck ends the journey. After any other attempt that fails, the crew waits 75 minutes on average and tries again.
RETRIES = 1 - ARRIVES - EACH_MISHAP
EVER_ARRIVES = ARRIVES / (1 - RETRIES)
MEAN = (ATTEMPT + RETRIES * 75) / (1 - RETRIES) + 9 * EACH_MISHAP / ARRIVES * 6 * DAY
FOR_SALE = {"source": "survey", "feeCredits": 100}


def two_stars(line=None, **fields):
    """Every mishap leaves the ship where it began."""
    chart = {"systems": [{"id": "a"}, {"id": "b"}]}
    chart["leyLines"] = [{"id": "l", "rank": 3, "stops": ["a", "b"], "hopHexes": [2], **(line or {})}]
    return trip("a", "b", map=chart, **fields)


def test_the_journey_between_two_stars():
    journey = plan(**two_stars(carryOn=True, deadlineMinutes=2 * ATTEMPT + 60))["journey"]
    assert journey["minutes"]["mean"] == pytest.approx(MEAN, abs=0.1)
    assert journey["attempts"] == pytest.approx(1 / (1 - RETRIES), abs=1e-4)
    ends = [journey[field] for field in ("arrives", "crippled", "wrecked", "stranded")]
    assert ends == pytest.approx([EVER_ARRIVES, 1 - EVER_ARRIVES, 1 - EVER_ARRIVES, 0], abs=1e-4)
    drifts = 104 * EACH_MISHAP
    assert journey["undamaged"] == pytest.approx((PASSES + 10 * EACH_MISHAP) / (1 - drifts), abs=1e-4)
    # A second attempt is in time after a bleed-off of 30 or 60 minutes. One of 90 makes the median.
    second = RETRIES * ARRIVES_UNDELAYED
    assert journey["byDeadline"] == pytest.approx(ARRIVES + second * 2 / 4, abs=0.005)
    assert ARRIVES + second * 2 / 4 < EVER_ARRIVES / 2 < ARRIVES + second * 3 / 4
    assert journey["minutes"]["median"] in (2 * ATTEMPT + 60, 2 * ATTEMPT + 90)


def test_a_ship_whose_only_system_is_its_sails_is_crippled_by_any_harm():
    journey = plan(**two_stars(carryOn=True, ship={"systems": [{"name": "Sails"}]}))["journey"]
    # Half the shear surges spare the sails. A power spike that the navigator recovers from still arrives.
    retries = (104 + 9 / 2) * EACH_MISHAP
    assert journey["arrives"] == pytest.approx(ARRIVES / (1 - retries), abs=1e-4)
    assert journey["crippled"] == pytest.approx((1 + 9 / 2 + 46 * 33 / 36) * EACH_MISHAP / (1 - retries), abs=1e-4)
    assert journey["wrecked"] == pytest.approx(EACH_MISHAP / (1 - retries), abs=1e-4)


def test_each_system_lost_leaves_the_sails_likelier_to_be_next():
    journey = plan(**two_stars(carryOn=True, ship={"systems": [{"name": "Sails"}, {"name": "Galley"}]}))["journey"]
    sails_alone = ARRIVES / (1 - (104 + 9 / 2) * EACH_MISHAP)
    # A shear surge spares both one time in four, and the sails alone as often. Half the power spikes take the galley.
    loses_the_galley = (9 / 4 + 46 * 33 / 36 / 2) * EACH_MISHAP
    arrives = (ARRIVES + loses_the_galley * sails_alone) / (1 - (104 + 9 / 4) * EACH_MISHAP)
    assert journey["arrives"] == pytest.approx(arrives, abs=1e-4)


def test_systems_that_are_not_essential_change_no_figure():
    listed = plan(**two_stars(carryOn=True, ship={"systems": [{"name": "Galley"}]}))["journey"]
    assert (listed["arrives"], listed["minutes"]["mean"]) == pytest.approx((EVER_ARRIVES, MEAN), rel=1e-4)


def test_carrying_on_changes_no_figure_of_the_attempt():
    alone, whole = plan(**two_stars()), plan(**two_stars(carryOn=True))
    changed_fields = {field for field in alone if alone[field] != whole[field]}
    assert (alone["journey"], changed_fields) == (None, {"journey", "summary", "trimAdvice"})


def test_a_crew_too_poor_for_a_rutter_sails_every_attempt_on_the_atlas():
    route = plan(**two_stars({"rutter": FOR_SALE}, ship={"credits": 99}, carryOn=True))
    assert route["journey"]["minutes"]["mean"] == pytest.approx(MEAN, abs=0.1)


def test_a_routes_journey_does_not_depend_on_the_other_routes_asked_for():
    # Trimmed, the leg between regions is the hardest. Only the first line's rutter would ease it.
    request = two_stars({"rank": 1, "rutter": FOR_SALE, "inAtlas": False}, trim=True, carryOn=True)
    request["map"]["systems"][1]["regions"] = [{"id": "x"}, {"id": "y"}]
    request["map"]["leyLines"].append({"id": "free", "rank": 1, "stops": ["a", "b"], "hopHexes": [3]})
    request["destination"]["region"] = "x"
    _, second = call("planRoute", "aether", **request, maxRoutes=2)["routes"]
    assert second["journey"] == plan(**request, objective="cheapest")["journey"]


def test_a_ship_that_is_short_of_fuel_has_the_journey_as_if_it_were_not():
    request = trip("b", {"region": "home", "surface": True}, carryOn=True, avoid=["e"])
    dry = plan(**request, ship={"fuel": 0})
    assert (dry["feasible"], dry["journey"]["stranded"]) == (False, 0)
    assert dry["journey"]["minutes"] == pytest.approx(plan(**request)["journey"]["minutes"], rel=0.01)


def test_a_dry_ship_that_a_mishap_may_bring_to_a_colony_has_a_journey():
    chart = {"systems": [{"id": "a"}, {"id": "colony", "colonized": True}, {"id": "b"}]}
    chart["leyLines"] = [
        {"id": "short", "rank": 2, "stops": ["b", "colony"], "hopHexes": [1]},
        {"id": "long", "rank": 2, "stops": ["colony", "a", "b"], "hopHexes": [1, 1]},
    ]
    ends = [{"system": star, "surface": True} for star in "ab"]
    route = plan(**trip(*ends, map=chart, navigator={"modifier": -3}, ship={"fuel": 0}, trim=True, carryOn=True))
    assert (route["feasible"], route["journey"]["stranded"]) == (False, 0)
    assert 0.99 <= route["journey"]["arrivalBy"][-1]["chance"] / route["journey"]["arrives"] <= 1


def test_the_summary_warns_of_being_stranded():
    chart = changed("lone", regions=[{"id": "l1"}, {"id": "l2", "zone": "adrift"}, {"id": "l3"}])
    route = plan(**trip({"region": "l1"}, {"region": "l3"}, map=chart, carryOn=True))
    # Uncharted, 10 attempts in 170 arrive and 1 is a wreck. The others end at l1 or, as often, adrift.
    assert route["journey"]["stranded"] == pytest.approx(159 / 2 / (159 / 2 + 10 + 1), abs=1e-4)
    assert "(else it is stranded)" in route["summary"]


@pytest.mark.parametrize("carry_on", [False, True])
@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize(("days", "trims"), [(5, True), (7, False)])
def test_on_time_decides_on_trim(days, trims, asked, carry_on):
    route = plan(**two_stars(objective="onTime", deadlineMinutes=days * DAY, trim=asked, carryOn=carry_on))
    assert route["legs"][0]["trim"] == trims


def test_on_time_buys_a_rutter_and_needs_a_deadline():
    request = two_stars({"rutter": FOR_SALE}, objective="onTime")
    assert plan(**request, deadlineMinutes=7 * DAY)["costCredits"] == 100
    assert plan(**request, deadlineMinutes=7 * DAY, ship={"credits": 99})["costCredits"] == 0
    error = refusal("planRoute", "aether", **request)
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", "/deadlineMinutes")


@pytest.mark.parametrize(("deadline", "carry_on"), list(itertools.product([None, 5 * DAY], [False, True])))
def test_advice_speaks_of_the_deadline_and_the_journey_when_asked(deadline, carry_on):
    route = plan(**two_stars({"rutter": FOR_SALE}, deadlineMinutes=deadline, carryOn=carry_on))
    for text in (route["trimAdvice"]["text"], route["rutterAdvice"][0]["text"]):
        assert ("deadline" in text, "journey" in text) == (bool(deadline), carry_on)


def test_advice_on_trim_gives_the_deadlines_chances():
    # Only a trimmed pass at difficulty 11 is in time: (3/36) / (1 - 33/36 * 46/216).
    advice = plan(**two_stars(deadlineMinutes=5 * DAY))["trimAdvice"]
    assert "raise the chance of making the deadline from 0% to 10.4%" in advice["text"]


def test_each_leg_has_its_cost_and_time_for_this_ship():
    ship = {"speedReduction": 0.5, "chargeMinutes": 45}
    route = plan(**trip("north", {"region": "port"}, ship=ship, objective="safest", via=["c"]))
    assert [(leg["costCredits"], leg["minutes"]) for leg in route["legFigures"]] == [
        (0, 45 + 30 + 2 * DAY),
        (0, 75 + 30 + 6 * DAY),
        (0, 75 + 30 + 3.5 * DAY / 2),
    ]
    assert plan(**trip("north", "south"))["legFigures"] == [
        {"costCredits": 70, "minutes": 30 + 6 * DAY, "waitMinutes": 0}
    ]


def test_a_gates_figures_count_the_drive_and_its_recharge():
    gate = {"kind": "gate", "time": 5, "unit": "weeks"}
    (route,) = call("planRoute", "voidGate", legs=[gate, gate], ship={"driveRating": 2})["routes"]
    assert route["legFigures"] == [
        {"costCredits": 10_000, "minutes": (wait + 21) * DAY, "waitMinutes": wait * DAY} for wait in (0, 2)
    ]


@pytest.mark.parametrize(
    ("limits", "systems"),
    [
        ({}, "a b d e north south"),
        ({"withinMinutes": 30 + 4 * DAY}, "d north south"),
        ({"withinMinutes": 29 + 4 * DAY}, "d south"),
        ({"withinMinutes": 0}, ""),
        ({"withinCredits": 70}, "a b d e north south"),
        ({"withinCredits": 0}, "a b d e"),
        ({"withinCredits": 69, "withinMinutes": 30 + 4 * DAY}, "d"),
    ],
)
def test_a_reach_within_limits(limits, systems):
    found = call("findReach", "aether", map=MAP, origin={"system": "c"}, **limits)["systems"]
    assert [each["system"] for each in found] == systems.split()


@pytest.mark.parametrize(
    "fields",
    [{"destination": {"system": "b"}}, {"via": ["b"]}, {"carryOn": True}, {"legs": []}, {"objective": "onTime"}],
)
def test_a_reach_takes_no_option_of_one_trip(fields):
    error = refusal("findReach", "aether", map=MAP, origin={"system": "a"}, deadlineMinutes=5, **fields)
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", f"/{next(iter(fields))}")


def test_a_journey_along_a_line_of_1000_stars_is_answered():
    stars = [f"s{number}" for number in range(1000)]
    chart = {"systems": [{"id": star} for star in stars]}
    chart["leyLines"] = [{"id": "l", "rank": 1, "stops": stars, "hopHexes": [1] * (len(stars) - 1)}]
    request = trip(stars[0], stars[-1], map=chart)
    assert plan(**request)["legs"][0]["hexes"] == len(stars) - 1
    assert plan(**request, carryOn=True)["journey"]["attempts"] > 1


def test_both_doors_give_journeys_and_reaches(http):
    request = trip("a", "north", via=["b"], deadlineMinutes=20 * DAY, seed="s")
    planned = both(http, "planRoute", "aether", request | {"carryOn": True, "objective": "onTime", "maxRoutes": 2})
    assert 0 < planned["routes"][0]["journey"]["byDeadline"] < 1
    request["rolls"] = [{"id": "legs.0.check", "total": 2}, {"id": "legs.0.mishap", "total": 10}]
    assert both(http, "resolveCrossing", "aether", request | {"carryOn": True})["attempts"] > 1
    onward = both(http, "resolveCrossing", "aether", request)["next"]
    assert both(http, "planRoute", "aether", request | onward)["routes"][0]["systems"] == ["a", "b", "c", "north"]
    run = trip("a", "a", calls=[{"place": {"system": "c"}, "deadlineMinutes": -1}], avoidTags=["red"], reserveFuel=2)
    (route,) = both(http, "planRoute", "aether", run | {"compare": True, "callOrder": "best"})["routes"]
    left = both(
        http, "resolveCrossing", "aether", run | {"legs": route["legs"], "rolls": request["rolls"], "seed": "s"}
    )
    assert [each["place"]["system"] for each in left["next"]["calls"]] == ["c"]
    for ruleset, chart in MAPS.items():
        ship = {"driveRating": 1} if ruleset == "voidGate" else {}
        body = {"map": chart, "origin": {"system": chart["systems"][0]["id"]}, "ship": ship}
        assert both(http, "findReach", ruleset, body)["systems"]


def test_a_journey_across_400_systems_fits_the_budget():
    rows = [[f"{col}-{row}" for col in range(20)] for row in range(20)]
    ways = rows + [list(column) for column in zip(*rows, strict=True)]
    lines = [{"id": f"l{at}", "rank": 1, "stops": stops, "hopHexes": [1] * 19} for at, stops in enumerate(ways)]
    chart = {"systems": [{"id": star} for row in rows for star in row], "leyLines": lines}
    route = plan(**trip("0-0", "19-19", map=chart, navigator={"skill": 3}, carryOn=True))
    # 38 hexes, two entries and one bleed-off, on the first attempt.
    assert 38 * DAY + 90 <= route["journey"]["minutes"]["median"] <= 38 * DAY + 180
