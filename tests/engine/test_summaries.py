"""Summaries lead with what decides, and have three sentences at most."""

import pytest

from tests.rulesets.aether import voyages as aether
from tests.rulesets.spike_drill.voyages import MAP, PASS, drill, fly, plan, roll, trip
from tests.support import DAY, codes

SURE = {"skill": 9}
BROKEN = {"systems": [{"name": "Spike drive", "state": "disabled"}, {"name": "Gun", "state": "damaged"}]}
HOME = {"map": MAP, "origin": {"region": "home"}}


@pytest.mark.parametrize(
    ("ship", "cause"),
    [
        ({"fuel": 0}, "the ship is short of 1 load of fuel"),
        (BROKEN, "an essential system, Spike drive, is disabled"),
        (
            BROKEN | {"fuel": 0},
            "an essential system, Spike drive, is disabled, and the ship is short of 1 load of fuel",
        ),
    ],
)
def test_a_route_that_cannot_be_flown_says_so_first(ship, cause):
    assert plan(**trip("b", "a", ship=ship, navigator=SURE))["summary"] == (
        f"This route cannot be flown: {cause}. b to a: 6 days 30 minutes, no fees. If it could go, it always arrives."
    )


@pytest.mark.parametrize(
    ("fields", "risks"),
    [
        ({}, "always arrives"),
        ({"deadlineMinutes": 6 * DAY + 30}, "always makes the deadline"),
        ({"deadlineMinutes": -1}, "never makes the deadline"),
        ({"calls": [{"place": {"system": "a"}, "deadlineMinutes": 6 * DAY}]}, "never makes its call in time"),
        ({"reserveFuel": 2}, "cannot keep its reserve of fuel"),
    ],
)
def test_then_come_the_time_the_cost_and_the_risks(fields, risks):
    route = plan(**trip("b", "a", navigator=SURE, **fields))
    assert route["summary"] == f"b to a: 6 days 30 minutes, no fees. It {risks}."


def test_two_risks_are_told_at_most():
    request = trip("a", "b", carryOn=True, deadlineMinutes=7 * DAY, calls=[{"place": {"system": "b"}}])
    *_, risks = plan(**request)["summary"].split(". ")
    assert (risks.count("%"), risks.endswith(", and cannot leave b for want of fuel.")) == (1, True)


@pytest.mark.parametrize(
    ("legs", "ship", "summary"),
    [
        ([{"kind": "refuel"}], {"fuel": 0}, "Buys 1 load of fuel at home for 500 credits."),
        ([{"kind": "wait", "minutes": 60}], {}, "Waits 1 hour at home."),
        ([{"kind": "repair", "credits": 5}], BROKEN, "Repairs Spike drive and Gun at home: no time, 5 credits."),
        ([{"kind": "scoop"}], {"fuel": 0, "fuelScoops": True}, "Scoops 1 load of fuel at home: 4 days."),
    ],
)
def test_a_purchase_or_a_repair_says_what_was_done(legs, ship, summary):
    assert fly(legs, ship=ship, **HOME)["summary"] == summary


@pytest.mark.parametrize("where", [HOME, {}, {"map": MAP, "origin": {"system": "b"}}])
@pytest.mark.parametrize(
    ("leg", "ship", "why"),
    [
        ({}, {}, "the tank is full"),
        ({"units": 0}, {"fuel": 0}, "none was asked for"),
        ({}, {"fuel": 0, "credits": 499}, "the purse is short of the 500 credits for 1 load of fuel"),
    ],
)
def test_a_refuel_that_buys_nothing_says_why(leg, ship, why, where):
    request = {"legs": [{"kind": "refuel", **leg}], "ship": ship, **where}
    voyage, route = roll(**request), plan(**request)
    assert (voyage["summary"], voyage["minutes"], voyage["costCredits"]) == (f"Buys no fuel: {why}.", 0, 0)
    assert route["summary"].endswith(f"It buys no fuel: {why}.")
    assert "gmDecides" not in codes(voyage) + codes(route)


def test_aether_says_why_too():
    assert aether.fly([{"kind": "refuel"}])["summary"] == "Buys no fuel: the tank is full."


@pytest.mark.parametrize(
    ("deadline", "words"),
    [(20, "is missed by 40 minutes"), (-5, "is missed by 1 hour 5 minutes"), (61, "is met with 1 minute to spare")],
)
def test_an_errand_minds_the_deadline(deadline, words):
    summary = fly([{"kind": "wait", "minutes": 60}], deadlineMinutes=deadline)["summary"]
    assert summary == f"Waits 1 hour. The deadline {words}."


def test_many_errands_make_three_sentences():
    summary = fly([{"kind": "wait", "minutes": minutes} for minutes in range(2, 12)])["summary"]
    assert summary == (
        "Waits 2 minutes; waits 3 minutes; waits 4 minutes; waits 5 minutes; waits 6 minutes. Waits 7 minutes. "
        "The timeline has 4 more steps."
    )


def test_an_eventful_voyage_makes_three_sentences():
    totals = {"0.check": 2, "0.mishap": 13, "0.check.2": 2, "0.mishap.2": 7, "0.system": 2, "0.check.3": 12}
    voyage = fly([drill(rutter={"feeCredits": 40})], totals, deadlineMinutes=13 * DAY + 30)
    assert voyage["summary"] == (
        "Arrives after 12 days 30 minutes. Mishap: a drift that is caught early; mishap: a power spike; "
        "disabled: Sensors. It cost 40 credits; the deadline is met with 1 day to spare."
    )


def test_a_run_tells_of_the_calls_that_it_was_late_for():
    calls = [{"place": {"system": system}, "deadlineMinutes": 7 * DAY} for system in "bcd"]
    voyage = roll(**trip("a", "d", calls=calls, navigator=SURE, ship={"fuelCapacity": 5}))
    assert voyage["summary"] == "Arrives at d after 18 days 1 hour 30 minutes. It was late for 2 calls."


def test_a_quiet_voyage_has_a_sentence_for_each_thing():
    voyage = fly([drill(rutter={"feeCredits": 40})], PASS, deadlineMinutes=6 * DAY)
    assert (
        voyage["summary"]
        == "Arrives after 6 days 30 minutes. It cost 40 credits. The deadline is missed by 30 minutes."
    )


def test_a_run_names_the_call_whose_deadline_it_tells_of():
    calls = [{"place": {"system": "b"}, "deadlineMinutes": DAY}, {"place": {"system": "a"}}]
    route = plan(map=MAP, origin={"system": "a"}, calls=calls, ship={"fuelCapacity": 2}, navigator=SURE)
    assert route["summary"].endswith("It never makes its call at b in time.")


def test_a_call_at_a_star_has_the_stars_name_wherever_the_ship_is_set_down():
    systems = [{"id": "a"}, {"id": "b", "regions": [{"id": "Gate", "arrivalArea": True}]}]
    chart = {"systems": systems, "leyLines": [{"id": "l", "rank": 1, "stops": ["a", "b"], "hopHexes": [1]}]}
    route = aether.plan(**aether.trip("a", "a", map=chart, calls=[{"place": {"system": "b"}, "stayMinutes": DAY}]))
    assert "calling at b (Gate):" in route["summary"]
