import pytest

from tests.rulesets.spike_drill.voyages import MAP, SYSTEMS, fly, hop, kinds, plan, trip
from tests.support import DAY, HOUR, rolled


@pytest.mark.parametrize(
    ("kind", "rating", "hours"),
    [("betweenRegions", 1, 48), ("betweenRegions", 3, 16), ("withinRegion", 1, 6), ("withinRegion", 4, 1.5)],
)
def test_a_crossing_takes_its_hours_over_the_rating_and_no_fuel(kind, rating, hours):
    voyage = fly([{"kind": kind}], ship={"driveRating": rating, "fuel": 0})
    assert (voyage["status"], voyage["minutes"], rolled(voyage)) == ("arrived", hours * HOUR, [])


@pytest.mark.parametrize(
    ("kind", "check", "hours"),
    [("betweenRegions", 9, 16), ("betweenRegions", 8, 48), ("withinRegion", 9, 2), ("withinRegion", 8, 6)],
)
def test_trim_is_a_check_at_9_that_adds_to_the_rating_or_doubles_the_time(kind, check, hours):
    voyage = fly([{"kind": kind, "trim": True}], {"0.check": check}, ship={"driveRating": 2})
    assert (voyage["minutes"], rolled(voyage)) == (hours * HOUR, ["0.check"])


def test_a_ship_that_has_lost_its_drive_keeps_its_speed():
    wreck = {"driveRating": 3, "systems": [{"name": "Spike drive", "state": "destroyed"}]}
    assert fly([{"kind": "betweenRegions"}], ship=wreck)["minutes"] == 16 * HOUR


def test_the_rim_counts_as_a_region():
    home, belt = {"system": "a", "region": "home"}, {"system": "a", "region": "belt"}
    for ends in (("a", home), (home, "a"), (home, belt)):
        route = plan(**trip(*ends))
        assert (kinds(route), route["minutes"]["max"]) == ("betweenRegions", 48 * HOUR)


def test_a_plan_trims_every_drill_and_rushes_the_first():
    route = plan(**trip({"system": "a", "region": "home"}, "c", trim=True, rushed=True, ship={"fuelCapacity": 2}))
    assert [(leg["trim"], leg["rushed"]) for leg in route["legs"]] == [(False, False), (True, True), (True, False)]


@pytest.mark.parametrize("mishap", [3, 4, 18])
def test_any_returned_ship_can_wait_without_a_map(mishap):
    chart = MAP | {"courses": [{"between": ["a", "b"], "feeCredits": 5}]}
    totals = {"0.check": 2, "0.mishap": mishap}
    ship = fly([hop("a", "b")], totals, map=chart, ship={"systems": SYSTEMS, "credits": 5})["ship"]
    waited = fly([{"kind": "wait", "minutes": 365 * DAY}], ship=ship)
    assert (waited["status"], waited["minutes"]) == ("arrived", 365 * DAY)
    assert waited["ship"]["rutters"][0]["ageYears"] == pytest.approx(ship["rutters"][0]["ageYears"] + 1)
    assert waited["ship"] | {"rutters": []} == ship | {"rutters": []}
