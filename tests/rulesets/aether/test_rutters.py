"""The cross line sells readings (difficulty 7) for 70 credits. Its atlas is difficulty 9, and no rutter 13."""

from fractions import Fraction

import pytest

from leygate.rulesets.aether.maps import AetherMap
from tests.rulesets.aether.voyages import MAP, PASS, along, between, changed, fly, line, plan, trip
from tests.support import DAY, call, codes

YEAR = 365 * DAY
NO_ATLAS = changed("cross", inAtlas=False)


def held(source, line="cross", **fields):
    return {"rutters": [{"line": line, "source": source, **fields}]}


def terms(route):
    return route["costCredits"], route["checks"][0]["target"]


def arrival(passes, recovers):
    """From the 36ths that pass the check and the recovery. Of 216 mishaps, 10 arrive, 46 may and 46 repeat."""
    fails = 1 - Fraction(passes, 36)
    return (1 - fails + fails * (10 + 46 * Fraction(recovers, 36)) / 216) / (1 - fails * Fraction(46, 216))


@pytest.mark.parametrize(
    ("fields", "cost", "target"),
    [
        ({}, 70, 7),
        ({"objective": "fastest"}, 70, 7),
        ({"objective": "safest"}, 70, 7),
        ({"objective": "cheapest"}, 0, 9),
        ({"ship": {"credits": 70}}, 70, 7),
        ({"ship": {"credits": 69}}, 0, 9),
        ({"navigator": {"autoSuccessUpTo": 10}}, 0, 9),
        ({"ship": held("survey")}, 0, 6),
        ({"ship": held("readings")}, 0, 7),
        ({"ship": held("survey", line="CROSS")}, 0, 6),
        ({"ship": held("survey", line="main")}, 70, 7),
        ({"ship": held("survey", ageYears=2)}, 70, 7),
        ({"ship": held("survey", ageYears=2), "objective": "cheapest"}, 0, 8),
        ({"map": NO_ATLAS, "objective": "cheapest"}, 70, 7),
        ({"map": NO_ATLAS, "objective": "cheapest", "allowUncharted": True}, 0, 13),
        ({"map": NO_ATLAS, "objective": "cheapest", "ship": held("atlas")}, 0, 9),
    ],
)
def test_the_planner_weighs_held_bought_and_atlas(fields, cost, target):
    route = plan(**trip("north", "c", **fields))
    assert (terms(route), route["feasible"]) == ((cost, target), True)


def test_a_rutter_is_not_bought_when_another_leg_sets_the_difficulty():
    assert terms(plan(**trip("north", "d"))) == (0, 9)
    assert terms(plan(**trip("north", "d", ship=held("survey", line="main")))) == (70, 7)


def test_out_and_back_takes_one_fee_from_the_purse():
    route = plan(**trip("north", "north", via=["south"], ship={"credits": 70}))
    assert (terms(route), route["feasible"], route["shortfall"]) == ((70, 7), True, None)
    result = fly(route["legs"], PASS, ship={"credits": 70})
    assert (result["status"], result["ship"]["credits"], len(result["ship"]["rutters"])) == ("arrived", 0, 1)


def test_the_returned_ship_sails_free_on_what_it_bought():
    there = fly(None, PASS, **trip("north", "c", ship={"credits": 200}))
    assert [(each["line"], each["source"]) for each in there["ship"]["rutters"]] == [("cross", "readings")]
    assert terms(plan(**trip(there["location"], "south", ship=there["ship"]))) == (0, 7)
    onward = fly([along("cross", "c", "south")], PASS, map=MAP, ship=there["ship"])
    assert (onward["ship"]["credits"], onward["checks"][0]["target"]) == (130, 7)


def test_a_displaced_ship_keeps_the_rutter_that_it_paid_for():
    result = fly(None, {"0.check": 2, "0.mishap": 10}, **trip("north", "c", ship={"credits": 70}))
    assert (result["status"], result["ship"]["credits"], len(result["ship"]["rutters"])) == ("displaced", 0, 1)


def test_a_ship_that_cannot_pay_gets_no_rutter():
    result = fly(None, **trip("north", "c", map=NO_ATLAS, ship={"credits": 69}))
    assert (result["status"], result["ship"]["credits"], result["ship"]["rutters"]) == ("halted", 69, [])


def test_a_better_rutter_replaces_the_crews_own():
    result = fly(None, PASS, **trip("north", "c", ship=held("survey", ageYears=9)))
    (rutter,) = result["ship"]["rutters"]
    assert (rutter["source"], rutter["ageYears"]) == ("readings", pytest.approx((30 + 4 * DAY) / YEAR, abs=1e-6))


def test_a_written_leg_sails_on_the_crews_own_rutter_before_it_buys():
    route = plan(legs=[along("cross", "north", "c")], map=MAP, ship=held("survey", ageYears=2))
    assert terms(route) == (0, 8)


@pytest.mark.parametrize(("days", "age", "target"), [(73, 0.7, 6), (365, 1.5, 8), (5 * 365, 5.5, 9)])
def test_rutters_age_with_each_voyage(days, age, target):
    ship = fly([{"kind": "wait", "minutes": days * DAY}], ship=held("survey", line="main", ageYears=0.5))["ship"]
    assert ship["rutters"][0]["ageYears"] == pytest.approx(age)
    assert terms(plan(**trip("a", "b", ship=ship))) == (0, target)


def test_a_rutter_ages_only_as_the_voyage_ends():
    legs = [{"kind": "wait", "minutes": 2 * YEAR}, along("main", "a", "b")]
    assert terms(plan(legs=legs, map=MAP, ship=held("survey", line="main"))) == (0, 6)


def test_a_rutter_for_no_line_of_the_map_is_carried_along():
    result = fly(None, PASS, **trip("a", "b", ship=held("survey", line="elsewhere")))
    assert ([each["line"] for each in result["ship"]["rutters"]], result["checks"][0]["target"]) == (["elsewhere"], 9)


@pytest.mark.parametrize(
    ("fields", "target"),
    [({}, 9), ({"ship": held("readings")}, 7), ({"map": changed("cross", rutter={"source": "survey"})}, 6)],
)
def test_between_regions_only_held_and_free_rutters_count(fields, target):
    assert terms(plan(**trip({"region": "c1"}, {"region": "c2"}, **fields))) == (0, target)


@pytest.mark.parametrize(
    ("origin", "fields", "target"),
    [
        ("north", {}, 7),
        ("north", {"ship": {"inAether": True}, "objective": "fastest"}, 7),
        (between("north", "c", 1, "cross"), {"avoidDropZones": True}, 9),
    ],
)
def test_a_rutter_bought_on_the_way_serves_between_regions_too(origin, fields, target):
    assert terms(plan(**trip(origin, {"region": "c2"}, **fields))) == (70, target)


@pytest.mark.parametrize("destination", ["c", {"region": "c2"}])
@pytest.mark.parametrize(("objective", "bought"), [("best", True), ("cheapest", False)])
def test_advice_gives_the_odds_with_and_without(objective, bought, destination):
    (advice,) = plan(**trip("north", destination, objective=objective))["rutterAdvice"]
    assert (advice["line"], advice["feeCredits"], advice["bought"]) == ("cross", 70, bought)
    odds = [Fraction(advice[field]["fraction"]) for field in ("arrivalWith", "arrivalWithout")]
    assert odds == [arrival(21, 10), arrival(10, 3)]


def test_there_is_no_advice_where_nothing_better_is_for_sale():
    assert plan(**trip("a", "b"))["rutterAdvice"] == []
    assert plan(**trip("north", "c", ship=held("survey")))["rutterAdvice"] == []


def test_routes_do_not_differ_by_their_purchases():
    assert len(call("planRoute", "aether", **trip("north", "south", maxRoutes=5))["routes"]) == 1


@pytest.mark.parametrize("fields", [{"rutter": {"source": "none"}}, {"inAtlas": False}])
def test_a_line_with_no_rutter_is_uncharted_until_the_crew_holds_one(fields):
    request = trip("a", "b", map=changed("main", **fields))
    assert (terms(plan(**request)), codes(plan(**request))) == ((0, 13), ["uncharted"])
    assert codes(plan(**request, allowUncharted=True)) == ["uncharted"]
    assert codes(plan(**request, ship=held("atlas", line="main"))) == []


def test_a_ship_between_stars_buys_the_rutter_that_also_serves_at_the_end_of_its_line():
    origin, destination = between("north", "c", 1, "cross"), {"system": "north", "region": "x"}
    assert terms(plan(**trip(origin, destination, avoidDropZones=True))) == (70, 9)


def test_the_cheapest_way_across_a_grid_of_lines_that_all_have_a_fee_is_found():
    """Lines of three hops run along each row and column of a 13 by 13 grid, so corner to corner takes eight."""
    rows = [[f"{col}-{row}" for col in range(13)] for row in range(13)]
    runs = [way[at : at + 4] for way in rows + [list(each) for each in zip(*rows, strict=True)] for at in (0, 3, 6, 9)]
    sale = {"rank": 2, "hopHexes": [1, 1, 1], "inAtlas": False, "rutter": {"source": "survey", "feeCredits": 100}}
    chart = {
        "systems": [{"id": star} for row in rows for star in row],
        "leyLines": [{"id": f"l{number}", "stops": stops, **sale} for number, stops in enumerate(runs)],
    }
    assert plan(**trip("0-0", "12-12", map=chart, objective="cheapest"))["costCredits"] == 800


@pytest.mark.parametrize(("line", "notices"), [("cros", ["unusedRutter"]), ("Cross", [])])
def test_a_plan_says_when_a_held_rutter_names_no_line(line, notices):
    assert codes(plan(**trip("north", "c", ship=held("survey", line=line)))) == notices


@pytest.mark.parametrize(
    ("rutter", "target"),
    [
        ({}, 9),
        ({"ageYears": 0}, 7),
        ({"ageYears": 0.2}, 7),
        ({"ageYears": 2}, 8),
        ({"ageYears": 2, "source": "atlas"}, 9),
    ],
)
def test_a_rutter_with_an_age_and_no_source_is_readings(rutter, target):
    sky = changed("main", rutter=rutter)
    assert plan(legs=[line(rutter=rutter)])["checks"][0]["target"] == target
    assert plan(**trip("a", "b", map=sky))["checks"][0]["target"] == target
    saved = AetherMap.model_validate(sky).model_dump(exclude_defaults=True)
    assert plan(**trip("a", "b", map=saved))["checks"][0]["target"] == target


def test_a_rutter_bought_on_the_way_out_serves_on_the_way_back_though_the_atlas_would_do():
    """A rushed entry makes the atlas too hard for this navigator on the way out alone."""
    navigator = {"autoSuccessUpTo": 9}
    request = trip("north", "north", calls=[{"place": {"system": "c"}}], navigator=navigator, rushed=True)
    route = plan(**request, ship={"fuel": 9, "fuelCapacity": 9}, objective="safest")
    rutters = [leg["rutter"] for leg in route["legs"] if leg["kind"] == "leyLine"]
    assert [(each["source"], each["feeCredits"]) for each in rutters] == [("readings", 70), ("readings", 0)]
