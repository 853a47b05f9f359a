"""A ship that gets away by jumping, and the voyage that it goes on to."""

import pytest

from tests.rulesets.aether.voyages import MAP, PASS, between, fly, line, plan, trip
from tests.support import DAY, call, refusal


def from_a_lock(place=None, **fields):
    return call("resolveLock", "aether", evasion="jump", target={"place": place}, **fields)


def from_a_chase(place=None, **fields):
    return call("resolvePursuit", "aether", interceptMinutes=1000, quarry={"place": place}, seed="s", **fields)


escapes = pytest.mark.parametrize("escape", [from_a_lock, from_a_chase])


@escapes
@pytest.mark.parametrize(("rushed", "minutes", "target"), [(False, 120, 9), (True, 30, 12)])
def test_the_next_crossing_neither_waits_nor_enters_and_a_rush_brings_its_3(escape, rushed, minutes, target):
    away = escape(ship={"chargeMinutes": 90}, rushed=rushed)
    assert (away["minutes"], away["ship"]["inAether"], away["ship"]["rushedJump"]) == (minutes, True, rushed)
    request = trip("a", "b", ship=away["ship"])
    route, result = plan(**request), fly(None, PASS, **request)
    assert (route["checks"][0]["target"], route["minutes"]["min"]) == (target, 3 * DAY)
    assert (result["checks"][0]["target"], result["minutes"]) == (target, 3 * DAY)
    assert (result["ship"]["inAether"], result["ship"]["rushedJump"]) == (False, False)


def test_only_the_first_leg_is_spared_its_entry():
    result = fly([line(), line()], {**PASS, "0.bleedOff": 2}, ship={"inAether": True})
    assert result["minutes"] == 2 * DAY + 60 + 30 + 2 * DAY


def test_a_plan_cannot_rush_a_jump_that_is_already_made():
    assert plan(**trip("a", "b", ship={"inAether": True}, rushed=True))["checks"][0]["target"] == 9


@pytest.mark.parametrize(
    "leg", [{"kind": "wait", "minutes": 0}, {"kind": "combat"}, {"kind": "repair", "system": "Lab"}]
)
def test_a_leg_of_another_kind_drops_the_ship_back_to_realspace(leg):
    ship = {"inAether": True, "rushedJump": True, "systems": [{"name": "Lab"}]}
    dropped = fly([leg], ship=ship)
    assert (dropped["ship"]["inAether"], dropped["ship"]["rushedJump"], dropped["rolls"]) == (False, False, [])
    route = plan(legs=[leg, line()], ship=ship)
    assert (route["checks"][0]["target"], route["minutes"]["min"]) == (9, 30 + 2 * DAY)


@escapes
@pytest.mark.parametrize(
    ("place", "minutes"),
    [({"region": "home"}, 10), ({"site": "moon"}, 10), ({"system": "a"}, 30), (between("b", "c", 1), 60)],
)
def test_the_map_gives_the_entry_time(escape, place, minutes):
    assert escape(place, map=MAP)["minutes"] == minutes
    assert escape(place, map=MAP, entry="outer")["minutes"] == 30


@escapes
def test_one_kick_bomb_serves_the_escape_and_the_crossing(escape):
    ship = escape({"region": "l2"}, map=MAP, ship={"kickBombs": 1})["ship"]
    result = fly(
        None, {**PASS, "0.time": 1}, **trip({"region": "l2"}, {"region": "l1"}, ship=ship, navigator={"skill": 1})
    )
    assert (ship["kickBombs"], result["status"], result["minutes"]) == (0, "arrived", DAY // 2)


@pytest.mark.parametrize(("operation", "side"), [("resolveLock", "target"), ("resolvePursuit", "quarry")])
def test_a_place_is_checked_against_the_map(operation, side):
    fields = {"interceptMinutes": 5} if side == "quarry" else {}
    error = refusal(operation, "aether", map=MAP, **{side: {"place": {"region": "nowhere"}}}, **fields)
    assert (error.code, error.faults[0].pointer) == ("unknownPlace", f"/{side}/place/region")


def test_the_map_tells_whether_two_ships_are_in_reach():
    target = {"place": {"region": "home"}}
    assert call("resolveLock", "aether", map=MAP, observer={"place": {"region": "belt"}}, target=target)["winner"]
    assert refusal("resolveLock", "aether", map=MAP, observer={"place": {"region": "c1"}}, target=target).code == (
        "outOfReach"
    )


@escapes
def test_a_ship_without_sails_does_not_get_away(escape):
    ship = {"systems": [{"name": "Sails", "state": "disabled"}]}
    assert escape(ship=ship)["ship"]["inAether"] is False


@pytest.mark.parametrize(("quarry", "outcome"), [(7, "caught"), (8, "escaped")])
def test_only_a_quarry_that_escapes_has_jumped(quarry, outcome):
    rolls = [{"id": "pursuer", "total": 7}, {"id": "quarry", "total": quarry}]
    fields = {"interceptMinutes": 5, "entry": "adrift", "rushed": True, "ship": {"kickBombs": 1}, "rolls": rolls}
    result, jumped = call("resolvePursuit", "aether", **fields), outcome == "escaped"
    assert (result["outcome"], result["ship"]["inAether"], result["ship"]["rushedJump"]) == (outcome, jumped, jumped)
    assert result["ship"]["kickBombs"] == (0 if jumped else 1)


def test_rutters_age_while_the_ship_runs_cold():
    ship = call("resolveLock", "aether", evasion="runCold", ship={"rutters": [{"line": "main"}]})["ship"]
    assert (ship["rutters"][0]["ageYears"], ship["inAether"]) == (pytest.approx(1 / 365, abs=1e-6), False)
