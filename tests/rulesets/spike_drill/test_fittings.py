import pytest

from tests.rulesets.spike_drill.voyages import drill, fly, kinds, plan, refused, targets, trip
from tests.support import DAY

STOCK = ["Spike drive", "Sensors", "Comms", "Cargo bay", "Sick bay", "Armory"]
SCOOP = {"kind": "scoop"}


def named(*names):
    return [{"name": name} for name in names]


@pytest.mark.parametrize(
    ("listed", "returned"),
    [
        ([], STOCK),
        (["Fuel scoops"], ["Fuel scoops", *STOCK[:5]]),
        (["sensors", "Gun"], ["sensors", "Gun", "Spike drive", "Comms", "Cargo bay", "Sick bay"]),
        (list("abcdef"), [*"abcdef", "Spike drive"]),
        (["Lab", "Drive"], ["Lab", "Drive"]),
    ],
)
def test_a_ship_with_no_drive_gains_one_and_is_filled_up_to_six(listed, returned):
    ship = fly([], ship={"systems": named(*listed)})["ship"]
    assert [system["name"] for system in ship["systems"]] == returned
    assert fly([], ship=ship)["ship"] == ship


def test_the_stock_ship_runs_the_risk_of_six_listed_systems():
    listed = plan(legs=[drill()], ship={"systems": named("Spike drive", *"abcde")})
    assert plan(legs=[drill()])["odds"] == listed["odds"]


def test_a_full_list_must_have_its_drive():
    error = refused(legs=[], ship={"systems": named(*map(str, range(100)))})
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", "/ship/systems")


@pytest.mark.parametrize(
    ("flag", "states", "works"),
    [
        (False, [], False),
        (True, [], True),
        (False, ["working"], True),
        (False, ["damaged"], True),
        (True, ["disabled"], False),
        (True, ["destroyed"], False),
        (False, ["destroyed", "working"], True),
    ],
)
def test_scoops_work_by_their_flag_or_their_system(flag, states, works):
    ship = {"fuel": 0, "fuelScoops": flag, "systems": [{"name": "Ramscoop", "state": state} for state in states]}
    assert ("scoop" in kinds(plan(**trip("b", "c", ship=ship)))) == works
    if works:
        assert fly([SCOOP], ship=ship)["ship"]["fuel"] == 1
    else:
        error = refused(legs=[SCOOP], ship=ship)
        pointer = "/ship/systems/0/state" if states else "/ship/fuelScoops"
        assert (error.code, error.faults[0].pointer) == ("fuelScoopsRequired", pointer)


def test_scoops_work_after_the_repair_that_a_request_opens_with():
    ship = {"fuel": 0, "systems": [{"name": "Fuel scoops", "state": "destroyed"}]}
    assert fly([{"kind": "repair"}, SCOOP], ship=ship)["ship"]["fuel"] == 1
    assert refused(legs=[SCOOP, {"kind": "repair"}], ship=ship).code == "fuelScoopsRequired"
    assert refused(legs=[{"kind": "repair", "system": "Comms"}, SCOOP], ship=ship).code == "fuelScoopsRequired"


def test_scoops_that_are_lost_on_the_way_last_out_the_voyage():
    totals = {"0.check": 2, "0.mishap": 7, "0.system": 1, "0.check.2": 12}
    ship = fly([drill(), SCOOP], totals, ship={"systems": named("Fuel scoops")})["ship"]
    assert (ship["systems"][0]["state"], ship["fuel"]) == ("disabled", 1)


@pytest.mark.parametrize("ship", [{"advancedNavComputer": True}, {"systems": named("Advanced Nav Computer")}])
def test_an_advanced_nav_computer_needs_a_rutter_under_a_year_old(ship):
    legs = [*[drill(rutter={"ageYears": age}) for age in (0, 0.99, 1)], drill(uncharted=True)]
    assert targets(plan(legs=legs, ship=ship)) == [3, 5, 8, 13]


@pytest.mark.parametrize(
    ("leg", "navigator", "is_rolled"),
    [
        (drill(2, rushed=True, rutter={"ageYears": 9}), {"skill": 1}, False),
        (drill(3), {"skill": 1}, True),
        (drill(3, difficultyModifier=5), {"skill": 1, "starfarer": 2}, True),
        (drill(1), {"attribute": 2}, True),
        (drill(2, trim=True), {"skill": 1}, True),
        (drill(2, uncharted=True), {"skill": 1}, True),
    ],
)
def test_a_course_regulator_spares_the_roll(leg, navigator, is_rolled):
    route = plan(legs=[leg], navigator=navigator, ship={"driveRating": 3, "courseRegulator": True})
    assert (route["checks"][0]["dice"] is not None, route["odds"]["safeArrival"]["value"] < 1) == (is_rolled,) * 2


@pytest.mark.parametrize(("rating", "raised"), [(6, 7), (7, 7), (9, 9)])
def test_starfarer_raises_no_rating_past_seven(rating, raised):
    crew = {"ship": {"driveRating": rating}, "navigator": {"starfarer": 2}}
    assert fly([drill(raised)], {"0.check": 12}, **crew)["minutes"] == 30 + 3 * DAY
    assert refused(legs=[drill(raised + 1)], **crew).code == "outOfReach"
