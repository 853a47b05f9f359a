"""Trips across several sectors are answered within the limits, and their figures hold."""

import numpy as np
import pytest

from leygate.budget import ODDS_STEPS, Budget
from leygate.refusals import Refusal
from tests.rulesets.jump_space.voyages import JUMP, plan, trip, world
from tests.support import REGISTRY

HOUR = 60


def hours_of(jumps, inaccurate):
    """The chance of each number of hours beyond 148 a jump: 6d6, and 1d6 days after one that is inaccurate."""
    drift = np.zeros(6 * 24 + 1)
    drift[0] = 1 - inaccurate
    drift[24::24] = inaccurate / 6
    chances = np.ones(1)
    for part in [[0, *[1 / 6] * 6]] * 6 * jumps + [drift] * jumps:
        chances = np.convolve(chances, part)
    return chances


@pytest.mark.parametrize(("jumps", "rule"), [(40, "whenRisky"), (90, "whenRisky"), (60, "always")])
def test_the_chance_of_a_deadline_holds_after_many_jumps(jumps, rule):
    request = {"ship": {"tons": 100, "fuelCapacity": 1000}, "houseRules": {"jumpRoll": rule}}
    one = plan(legs=[JUMP], **request)["odds"]
    in_by = hours_of(jumps, 1 - one["safeArrival"]["value"] / one["arrival"]["value"]).cumsum()
    for share in (0.02, 0.16, 0.5, 0.84, 0.98):
        hours = int(in_by.searchsorted(share))
        odds = plan(legs=[JUMP] * jumps, deadlineMinutes=(148 * jumps + hours) * HOUR, **request)["odds"]
        assert odds["byDeadline"]["value"] / odds["arrival"]["value"] == pytest.approx(in_by[hours], abs=0.005)


def test_a_journey_of_eighty_jumps_is_compared_well_within_the_limit():
    worlds = [world(f"{col}-{row}", row, "X", col, water=True) for col in range(3) for row in range(81)]
    ship = {"jumpRating": 1, "fuelCapacity": 60}
    request = trip("1-0", "1-80", map={"systems": worlds}, ship=ship, navigator={"skill": 4})
    request |= {"ruleset": "jumpSpace", "carryOn": True, "compare": True, "maxRoutes": 3}
    routes = REGISTRY.call("planRoute", request, Budget(odds_steps=ODDS_STEPS // 4)).model_dump()["routes"]
    assert [len(route["systems"]) > 80 for route in routes] == [True] * 3
    assert all(route["journey"]["arrives"] >= route["odds"]["arrival"]["value"] for route in routes)


def test_a_ship_that_is_cut_off_needs_no_search_of_the_whole_map():
    worlds = [world(f"{col}-{row}", row, "A", col) for col in range(40) for row in range(40)]
    worlds += [world("lone", 60, "A"), world("twin", 61, "A")]
    request = trip("lone", "0-0", map={"systems": worlds}, ship={"jumpRating": 1})
    with pytest.raises(Refusal) as raised:
        REGISTRY.call("planRoute", {"ruleset": "jumpSpace", **request}, Budget(search_steps=2 * len(worlds)))
    assert raised.value.code == "noRoute"


def test_a_search_stops_soon_after_its_limit_where_many_stars_are_equally_near():
    worlds = [world(str(number), 1, "A") for number in range(2000)]
    request = trip("far", "0", map={"systems": [*worlds, world("near", 2, "A"), world("far", 3, "A")]})
    budget = Budget(search_steps=10_000)
    with pytest.raises(Refusal, match="steps of search"):
        REGISTRY.call("planRoute", {"ruleset": "jumpSpace", **request, "ship": {"jumpRating": 1}}, budget)
    assert budget.search_steps > -10_000
