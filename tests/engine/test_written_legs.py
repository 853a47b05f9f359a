"""Legs that are flown first, and the planner going on from where they end."""

import pytest

from tests.rulesets.aether import voyages as aether
from tests.rulesets.spike_drill.voyages import MAP, drill, hop, kinds, plan, refused, roll, trip
from tests.support import DAY, call, codes, place, rolled

SURE = {"navigator": {"skill": 9}, "ship": {"fuelCapacity": 9}}
DRILL = 30 + 6 * DAY


def test_a_repair_and_a_trip_are_one_request():
    ship = {"credits": 100, "systems": [{"name": "Spike drive", "state": "destroyed"}]}
    request = trip("b", "a", ship=ship, carryOn=True)
    assert plan(**request)["feasible"] is False
    request["legs"] = [{"kind": "repair", "minutes": DAY, "credits": 70}]
    route, voyage = plan(**request), roll({"1.check": 12}, **request)
    assert (kinds(route), route["feasible"], route["costCredits"]) == ("repair drill", True, 70)
    assert (voyage["status"], voyage["minutes"], voyage["ship"]["credits"]) == ("arrived", DAY + DRILL, 30)


def test_the_planner_has_the_fuel_and_the_purse_that_the_legs_leave():
    request = trip("b", "d", legs=[hop("b", "c"), {"kind": "repair", "credits": 1}], ship={"credits": 500})
    route = plan(**request)
    assert (kinds(route), route["shortfall"]) == ("drill repair refuel drill", {"fuel": 0, "credits": 1})


def test_legs_that_lead_away_are_flown_all_the_same():
    assert plan(**trip("b", "c", legs=[hop("b", "a")], **SURE))["systems"] == ["b", "a", "b", "c"]


def test_the_legs_and_the_way_on_share_one_check():
    route = aether.plan(**aether.trip("a", "north", legs=[aether.along("main", "a", "b")]))
    assert [check["legs"] for check in route["checks"]] == [[0, 1, 2]]


@pytest.mark.parametrize(("via", "systems"), [(["b"], "abc"), (["b", "a"], "ababc"), (["d", "b"], "abcdcbc")])
def test_stops_that_the_legs_make_in_turn_count_as_made(via, systems):
    assert plan(**trip("a", "c", legs=[hop("a", "b")], via=via, **SURE))["systems"] == list(systems)


def test_next_clears_the_legs_and_the_stops_that_they_made():
    request = trip("a", "d", legs=[hop("a", "b"), hop("b", "c")], via=["b", "c"], ship={"fuelCapacity": 9})
    onward = roll({"0.check": 12, "1.check": 2, "1.mishap": 3, "1.distance": 1, "1.star": 1}, **request)["next"]
    assert (onward["legs"], place(onward["origin"]), onward["via"]) == (None, "b", ["c"])


def test_legs_that_stray_are_carried_on_from_to_where_they_would_have_ended():
    totals = {"0.check": 2, "0.mishap": 10, "0.bleedOff": 2, "1.check": 12}
    voyage = aether.fly([aether.along("main", "a", "b")], totals, map=aether.MAP, carryOn=True)
    assert (voyage["status"], voyage["attempts"], voyage["minutes"]) == ("arrived", 2, 2 * (30 + 3 * DAY) + 60)


def test_legs_that_end_between_stars_are_carried_on_only_to_a_destination():
    legs = [aether.along("main", "b", "c") | {"destination": aether.between("b", "c", 1)}]
    assert aether.refused(legs, map=aether.MAP, carryOn=True) == ("invalidTrip", "/destination")
    assert aether.plan(**aether.trip("b", "north", legs=legs, carryOn=True))["systems"] == ["b", "c", "north"]


@pytest.mark.parametrize(
    "fields",
    [
        {"origin": {"system": "a"}},
        {"objective": "safest"},
        {"maxRoutes": 3},
        {"trim": True},
        {"rushed": True},
        {"avoid": ["a"]},
        {"avoidTags": ["red"]},
        {"allowUncharted": True},
        {"callOrder": "best"},
        {"routeIndex": 0},
        {"reserveFuel": 1},
    ],
)
def test_a_planning_option_changes_no_written_leg(fields):
    (route,) = call("planRoute", "spikeDrill", legs=[drill()], **fields)["routes"]
    assert (route["legs"], route["odds"]) == (plan(legs=[drill()])["legs"], plan(legs=[drill()])["odds"])
    voyage = roll({"0.check": 7}, legs=[drill()], **fields)
    assert (voyage["minutes"], rolled(voyage), codes(voyage)) == (DRILL, ["0.check"], [])


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"legs": [drill()], "carryOn": True}, "/map"),
        ({"legs": [drill()], "map": MAP, "destination": {"system": "c"}}, "/origin"),
        (trip("a", "c", legs=[drill()]), "/legs/0/destination"),
        (trip("a", "c", legs=[hop("b", "c")]), "/legs/0/origin"),
    ],
)
def test_the_planner_must_know_where_the_legs_begin_and_end(fields, pointer):
    error = refused(**fields)
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", pointer)
