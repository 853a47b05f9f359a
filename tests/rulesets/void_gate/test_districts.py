import pytest

from tests.rulesets.void_gate.voyages import CREW, MAP, fly, gate, plan
from tests.support import DAY, codes, refusal

FAR_OUT = {"system": "b", "atDistrictGate": True}
APPROACH = {"kind": "districtApproach"}


def test_a_ship_that_cannot_pay_waits_at_the_gate_and_does_not_fly_out_twice():
    # The gate costs 1,000 x 5 x 6 months x drive 2, and takes 6 - 2 months.
    ends = {"map": MAP, "origin": {"system": "b"}, "destination": {"system": "x"}}
    halted = fly(None, {"0.sign": 1, "0.time": 2}, **ends, ship={**CREW["ship"], "credits": 59_999})
    assert (halted["status"], halted["minutes"], halted["location"]["atDistrictGate"]) == ("halted", 10 * DAY, True)
    ends["origin"] = halted["location"]
    onward = fly(None, {"1.sign": 2, "1.time": 1}, **ends, ship={**halted["ship"], "credits": 60_000})
    assert (onward["status"], onward["minutes"]) == ("arrived", (120 + 13) * DAY)
    assert (onward["location"]["system"], onward["location"]["atDistrictGate"]) == ("x", False)


def test_the_shortfall_counts_every_gate():
    ends = {"map": MAP, "origin": {"system": "a"}, "destination": {"system": "y"}}
    route = plan(**ends, ship={**CREW["ship"], "credits": 1000})
    assert route["shortfall"] == {"fuel": 0, "credits": 6000 + 60_000 + 120_000 - 1000}


@pytest.mark.parametrize(
    ("destination", "kinds"),
    [
        (FAR_OUT, ""),
        ({"system": "b"}, "districtApproach"),
        ({"system": "b", "region": "p"}, "districtApproach"),
        ({"system": "a"}, "districtApproach gate"),
        ({"system": "wild"}, "districtApproach gateless"),
        ({"system": "x"}, "gate districtApproach"),
        ({"system": "x", "atDistrictGate": True}, "gate"),
    ],
)
def test_from_the_district_gate_all_else_lies_past_the_approach(destination, kinds):
    assert " ".join(leg["kind"] for leg in plan(map=MAP, origin=FAR_OUT, destination=destination)["legs"]) == kinds


@pytest.mark.parametrize(
    ("legs", "far_out"),
    [
        ([{**APPROACH, "origin": {"system": "b"}}], True),
        ([{**APPROACH, "origin": FAR_OUT}], False),
        ([{"kind": "wait", "minutes": 5, "origin": FAR_OUT}], True),
        ([{"kind": "withinRegion", "origin": FAR_OUT}], True),
        ([gate(6, "months", interDistrict=True, origin=FAR_OUT, destination={"system": "x"})], True),
        ([gate(6, "months", interDistrict=True, origin=FAR_OUT, destination={"system": "x"}), APPROACH], False),
    ],
)
def test_written_legs_keep_track_of_the_district_gate(legs, far_out):
    assert fly(legs, map=MAP)["location"]["atDistrictGate"] == far_out


def test_the_district_gate_is_in_no_region():
    error = refusal("planRoute", "voidGate", **CREW, map=MAP, origin={**FAR_OUT, "region": "p"}, destination=FAR_OUT)
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", "/origin/atDistrictGate")


def jump(origin, destination):
    return {"kind": "gateless", "origin": {"system": origin}, "destination": {"system": destination}}


@pytest.mark.parametrize("operation", ["planRoute", "resolveCrossing"])
def test_no_gateless_jump_joins_two_districts_of_the_map(operation):
    error = refusal(operation, "voidGate", **CREW, map=MAP, legs=[jump("a", "x")])
    assert (error.code, error.faults[0].pointer) == ("outOfReach", "/legs/0/destination")
    following = [jump("a", "b"), {**jump("b", "x"), "origin": None}]
    assert refusal(operation, "voidGate", **CREW, map=MAP, legs=following).code == "outOfReach"


def test_a_written_jump_is_free_inside_a_district_or_without_a_map():
    assert fly([jump("a", "wild")], map=MAP)["status"] == fly([jump("a", "x")])["status"] == "arrived"


def test_a_ship_may_leave_a_star_that_it_avoids():
    route = plan(map=MAP, origin={"system": "a"}, destination={"system": "c"}, avoid=["a"])
    assert (route["systems"], codes(route)) == (["a", "b", "c"], [])


@pytest.mark.parametrize(
    ("flag", "state"), [(False, "working"), (False, "damaged"), (True, "disabled"), (True, "destroyed")]
)
def test_listed_cryo_tubes_count_while_they_work(flag, state):
    ship = {
        "driveRating": 2,
        "cryoTubes": flag,
        "systems": [{"name": "Cryogenic pods", "state": state}, {"name": "Hold"}],
    }
    leg = gate(6, "months", interDistrict=True)
    assert fly([{"kind": "repair"}, leg], ship=ship)["status"] == "arrived"
    if state in ("working", "damaged"):
        assert fly([leg], ship=ship)["status"] == "arrived"
    else:
        error = refusal("resolveCrossing", "voidGate", legs=[leg], ship=ship)
        assert (error.code, error.faults[0].pointer) == ("cryoTubesRequired", "/ship/systems/0/state")
