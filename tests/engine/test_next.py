"""Where a journey ends for good, and going on by `next`."""

import pytest

from tests.engine.test_journeys import BACK_WAY, DRIFT, THROWN_TO_D, WRECK, journey, roll
from tests.rulesets.aether.voyages import changed, plan, trip
from tests.rulesets.spike_drill import voyages as drills
from tests.support import DAY, call, codes, place


def voyages(ruleset, request):
    """The loop in the docs."""
    made = [call("resolveCrossing", ruleset, **request)]
    while made[-1]["next"]:
        assert len(made) < 50
        request = request | made[-1]["next"] | {"seed": str(len(made))}
        made.append(call("resolveCrossing", ruleset, **request))
    return made


@pytest.mark.parametrize("ship", [{}, {"systems": [{"name": "Galley"}]}, {"systems": [{"name": "Sails"}]}])
def test_a_wreck_ends_a_journey_whatever_systems_the_ship_lists(ship):
    result = journey(trip("a", "b", ship=ship, deadlineMinutes=99 * DAY), WRECK)
    assert (result["status"], place(result["location"]), result["attempts"]) == ("halted", "a", 1)
    assert (codes(result).count("shipCrippled"), result["deadlineMet"]) == (1, False)
    assert result["next"]["origin"] == result["location"]


def test_a_wreck_has_not_arrived_even_at_its_destination():
    totals = {"0.check": 2, "0.mishap": 3, "0.distance": 1, "0.star": 2}
    result = drills.roll(totals, **drills.trip("a", "c", carryOn=True, deadlineMinutes=99 * DAY))
    assert (result["status"], place(result["location"]), result["deadlineMet"]) == ("halted", "c", False)
    assert ("shipCrippled" in codes(result), place(result["next"]["origin"])) == (True, "c")


def test_a_lost_drive_halts_no_ship_that_has_nothing_left_to_fly():
    # The power spike disables the sails. Only a recovery of 11 keeps the ship on its course.
    ship = {"systems": [{"name": "Sails"}]}
    totals = {"0.check": 2, "0.mishap": 7, "0.recovery": 10}
    assert journey(trip("a", "c", ship=ship), totals | {"0.direction": 1})["status"] == "halted"
    result = journey(trip("a", "b", ship=ship), totals | {"0.recovery": 11})
    assert (result["status"], codes(result), result["next"]) == ("arrived", ["shipCrippled"], None)


@pytest.mark.parametrize("carry_on", [False, True])
@pytest.mark.parametrize("ship", [{"fuel": 0}, {"systems": [{"name": "Spike drive", "state": "destroyed"}]}])
def test_a_voyage_that_halts_before_its_first_leg_has_no_next(ship, carry_on):
    result = drills.roll(**drills.trip("b", "a", ship=ship, carryOn=carry_on))
    assert (result["status"], result["minutes"], result["next"]) == ("halted", 0, None)


@pytest.mark.parametrize("carry_on", [False, True])
@pytest.mark.parametrize(
    ("totals", "cause"),
    [(drills.PASS, "cannotPay"), ({"0.check": 2, "0.mishap": 3, "0.distance": 1, "0.star": 1}, "shipCrippled")],
)
def test_the_loop_ends_for_a_ship_that_runs_dry_or_is_wrecked(totals, cause, carry_on):
    request = drills.trip("a", "c", seed="s", rolls=drills.table_dice(totals), carryOn=carry_on)
    *_, last = voyages("spikeDrill", request)
    assert (last["status"], cause in codes(last)) == ("halted", True)


def test_the_loop_ends_though_the_legs_can_be_flown_again_and_again():
    request = drills.trip("b", "a", seed="s", ship={"fuel": 0}, legs=[{"kind": "wait", "minutes": 60}])
    assert [each["minutes"] for each in voyages("spikeDrill", request)] == [60, 0]


@pytest.mark.parametrize(("left", "met"), [(30 + 13 * DAY, True), (29 + 13 * DAY, False)])
def test_a_ship_that_is_thrown_to_its_destination_late_stays_late(left, met):
    request = trip("a", "north", map=BACK_WAY, deadlineMinutes=left)
    onward = roll(request | roll(request, DRIFT | {"0.star": 2})["next"])
    assert (onward["status"], onward["minutes"], onward["deadlineMet"]) == ("arrived", 0, met)


@pytest.mark.parametrize("shunning", [{"avoid": ["c"]}, {"avoidTags": ["Red"]}])
def test_next_gives_up_avoid_only_where_nothing_else_leads_on(shunning):
    request, (field,) = trip("a", "b", map=changed("c", tags=["red"]), **shunning), shunning
    assert roll(request, DRIFT)["next"][field] == shunning[field]
    onward = roll(request, THROWN_TO_D)["next"]
    assert (onward[field], plan(**request | onward)["systems"]) == ([], ["d", "c", "b"])


def test_next_gives_up_a_tag_of_the_origin_if_the_way_now_leads_through_it():
    request = trip("c", "d", map=changed("c", tags=["red"]), avoidTags=["red"])
    onward = roll(request, THROWN_TO_D | {"0.direction": 1})["next"]
    assert plan(**request | onward)["systems"] == ["b", "c", "d"]


def test_next_gives_up_avoid_if_it_has_the_destination_that_the_ship_has_strayed_from():
    request = trip({"region": "c1"}, {"region": "c2"}, avoid=["c"])
    onward = roll(request, WRECK)["next"]
    assert plan(**request | onward)["systems"] == ["a", "b", "c"]


@pytest.mark.parametrize(("fuel", "avoid"), [(3, ["b"]), (2, [])])
def test_next_gives_up_avoid_where_the_way_round_takes_more_fuel_than_is_left(fuel, avoid):
    """From a to c is two drills by way of x, or one to b, which sells fuel, and one more."""
    stars = [drills.star("a", 0), drills.star("b", 1, colonized=True), drills.star("c", 2), drills.star("x", 1)]
    stars.append(drills.star("near", 0))
    request = drills.trip("a", "c", map={"systems": stars}, avoid=["b"], ship={"fuel": fuel, "fuelCapacity": 3})
    # The shear surge harms nothing, and throws the ship to the star that shares a's hex.
    totals = {"0.check": 2, "0.mishap": 4} | {f"0.system.{index}": 2 for index in range(6)}
    result = drills.roll(totals, **request)
    assert (place(result["location"]), result["next"]["avoid"]) == ("near", avoid)
    assert ("b" in drills.roll(totals | {"1.check": 12}, **request, carryOn=True)["systems"]) == (not avoid)
