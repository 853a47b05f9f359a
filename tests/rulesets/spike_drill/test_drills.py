from fractions import Fraction

import pytest

from tests.rulesets.spike_drill.voyages import MAP, PASS, drill, fly, hop, kinds, plan, refused, star, targets, trip
from tests.support import DAY, HOUR, call, place, rolled


@pytest.mark.parametrize(
    ("hexes", "rating", "minutes"),
    [(1, 1, 6 * DAY), (1, 2, 3 * DAY), (2, 2, 6 * DAY), (2, 3, 4 * DAY), (1, 7, 1234), (2, 7, 2469)],
)
def test_a_drill_takes_30_minutes_then_6_days_a_hex_over_the_rating(hexes, rating, minutes):
    assert fly([drill(hexes)], PASS, ship={"driveRating": rating})["minutes"] == 30 + minutes


def test_a_rushed_entry_takes_15_minutes():
    assert fly([drill(rushed=True)], PASS)["minutes"] == 15 + 6 * DAY


def test_a_drill_ends_at_the_rim_as_far_away_as_the_map_says():
    voyage = fly([hop("c", "a")], PASS, map=MAP, ship={"driveRating": 4})
    assert (place(voyage["location"]), voyage["minutes"]) == ("a", 30 + 3 * DAY)


def test_the_hexes_of_a_written_leg_stand_against_the_map():
    assert fly([hop("a", "e", hexes=1)], PASS, map=MAP)["minutes"] == 30 + 6 * DAY


def test_two_stars_in_one_hex_are_a_hex_apart():
    twins = {"systems": [star("a", 0), star("twin", 0)]}
    assert plan(**trip("a", "twin", map=twins))["minutes"]["min"] == 30 + 6 * DAY


@pytest.mark.parametrize("leg", [drill(2), drill(2, trim=True), hop("a", "c")])
def test_the_rating_is_the_range_even_with_trim(leg):
    assert refused(legs=[leg], map=MAP).code == "outOfReach"


@pytest.mark.parametrize("end", ["origin", "destination"])
def test_a_drill_has_no_end_in_a_region(end):
    leg = hop("b", "b") | {end: {"system": "a", "region": "home"}}
    assert refused(legs=[leg], map=MAP).code == "invalidTrip"


def test_a_plan_adds_the_crossings_to_and_from_the_rim():
    moon = {"system": "a", "region": "home", "site": "moon"}
    assert kinds(plan(**trip(moon, "b"))) == "betweenRegions drill"
    inbound = plan(**trip("b", moon))
    assert kinds(inbound) == "drill betweenRegions withinRegion"
    assert inbound["minutes"]["min"] == 30 + 6 * DAY + 48 * HOUR + 6 * HOUR


@pytest.mark.parametrize(
    ("totals", "days"),
    [
        (PASS, 3),
        ({"0.check": 2, "0.mishap": 13, "0.check.2": 9}, 3),
        ({"0.check": 2, "0.mishap": 9, "0.check.2": 9}, 6 + 3),
        ({"0.check": 2, "0.mishap": 16}, 12),
        ({"0.check": 2, "0.mishap": 18}, 6),
    ],
)
def test_trim_pays_off_only_on_a_pass(totals, days):
    assert fly([drill(trim=True)], totals)["minutes"] == 30 + days * DAY


@pytest.mark.parametrize(
    ("leg", "target"),
    [
        (drill(1), 7),
        (drill(2), 8),
        (drill(3), 8),
        (drill(4), 9),
        (drill(trim=True), 9),
        (drill(rushed=True), 9),
        (drill(difficultyModifier=3), 10),
        (drill(6, trim=True, rushed=True, uncharted=True), 20),
    ],
)
def test_the_difficulty(leg, target):
    assert targets(plan(legs=[leg], ship={"driveRating": 6})) == [target]


def test_each_drill_has_its_own_check():
    voyage = fly([drill(), drill(trim=True)], {"0.check": 7, "1.check": 9}, ship={"fuelCapacity": 2})
    assert rolled(voyage) == ["0.check", "1.check"]
    assert [(check["target"], check["outcome"]) for check in voyage["checks"]] == [(7, "success"), (9, "success")]


def test_no_roll_at_6_or_less_unless_a_house_rule_says_so():
    easy = [drill(difficultyModifier=-1)]
    assert rolled(fly(easy)) == []
    assert rolled(fly([drill()], PASS)) == ["0.check"]
    assert rolled(fly(easy, PASS, houseRules={"noRollBelow": 6})) == ["0.check"]


def test_a_repeat_has_the_same_difficulty_and_needs_no_entry_or_fuel():
    totals = {"0.check": 2, "0.mishap": 9, "0.check.2": 2, "0.mishap.2": 12, "0.check.3": 7}
    voyage = fly([drill()], totals, ship={"fuelCapacity": 3})
    assert (targets(voyage), voyage["minutes"], voyage["ship"]["fuel"]) == ([7, 7, 7], 30 + 18 * DAY, 2)


UNSINKABLE = {"systems": [{"name": "Spike drive", "essential": False}]}


def test_the_odds_of_one_hex():
    # Of 36 x 216 throws, 21 x 216 pass. Of each 216 mishaps, 10 arrive, 10 displace, 46 damage and 150 only repeat.
    passes, fails = 21 * 216, 15
    odds = plan(legs=[drill()], ship=UNSINKABLE)["odds"]
    assert Fraction(odds["arrival"]["fraction"]) == Fraction(passes + fails * 10, passes + fails * 20)
    assert Fraction(odds["safeArrival"]["fraction"]) == Fraction(passes + fails * 10, passes + fails * 66)


def test_the_longest_time_leaves_out_one_arrival_in_a_million():
    # A throw loses the base time with 150 x 15 / (7,776 - 46 x 15) = 0.3175 once free repeats are set aside, and
    # 135 of 4,686 arrivals take twice as long. Past n base times lie 1.062 x 0.3175^n: 1.1e-6 for 12, 3.5e-7 for 13.
    assert plan(legs=[drill()], ship=UNSINKABLE)["minutes"]["max"] == 30 + 13 * 6 * DAY
    assert plan(legs=[drill(difficultyModifier=-1)])["minutes"]["max"] == 30 + 6 * DAY


@pytest.mark.parametrize("level", [1, 2])
def test_a_starfarer_passes_up_to_10(level):
    navigator = {"starfarer": level}
    assert rolled(fly([drill(difficultyModifier=3)], navigator=navigator)) == []
    assert rolled(fly([drill(difficultyModifier=4)], PASS, navigator=navigator)) == ["0.check"]


@pytest.mark.parametrize(("level", "skill", "bonus"), [(1, 2, 3), (2, 2, 5), (2, 0, 1), (2, -1, 0)])
def test_level_2_doubles_a_trained_skill_and_not_the_attribute(level, skill, bonus):
    navigator = {"starfarer": level, "skill": skill, "attribute": 1}
    assert plan(legs=[drill(uncharted=True)], navigator=navigator)["checks"][0]["bonus"] == bonus


def test_level_2_adds_to_the_range_and_halves_the_time_but_not_the_entry():
    assert fly([drill(2)], navigator={"starfarer": 2})["minutes"] == 30 + 3 * DAY
    assert refused(legs=[drill(2)], navigator={"starfarer": 1}).code == "outOfReach"


def test_in_a_system_the_focus_gives_only_its_rating():
    navigator = {"starfarer": 2, "skill": 2}
    assert fly([{"kind": "betweenRegions"}], navigator=navigator)["minutes"] == 24 * HOUR
    (check,) = plan(legs=[{"kind": "betweenRegions", "trim": True}], navigator=navigator)["checks"]
    assert (check["bonus"], check["chance"]["fraction"]) == (2, "7/12")


def test_the_table_is_asked_for_each_repeat():
    request = {"seed": "s", "askFor": ["check", "mishap"], "legs": [drill()], "rolls": []}
    asked = []
    for total in (2, 14, 7):
        asked.append(call("resolveCrossing", "spikeDrill", **request)["pending"]["id"])
        request["rolls"].append({"id": asked[-1], "total": total})
    assert asked == ["legs.0.check", "legs.0.mishap", "legs.0.check.2"]
    assert call("resolveCrossing", "spikeDrill", **request)["status"] == "arrived"
