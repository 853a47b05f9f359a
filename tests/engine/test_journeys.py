"""Rolling a journey, and going on from a voyage that ended short. Every figure is worked by hand."""

import pytest

import leygate
from tests.rulesets.aether.voyages import changed, line, trip, with_back_way
from tests.support import DAY, call, codes, example_map, place, refusal, rolled

# From a to b is 3 days. A drift on that stretch has no star to go to, and is back at a.
ATTEMPT = 30 + 3 * DAY
DRIFT = {"0.check": 2, "0.mishap": 10, "0.bleedOff": 2}
WRECK = {"0.check": 2, "0.mishap": 3, "0.bleedOff": 2, "0.star": 1}
# A power spike whose recovery, at difficulty 11, is missed by 2 throws the ship 2 stars past b.
THROWN_TO_D = {"0.check": 2, "0.mishap": 7, "0.recovery": 9, "0.direction": 2, "0.bleedOff": 2}
# A drift between a and c may then end at b or, after 13 days, at north.
BACK_WAY = with_back_way("a", "north", hexes=[13])
SAILS = {"systems": [{"name": "Sails"}]}


def dice(totals):
    return [{"id": f"legs.{name}", "total": total} for name, total in totals.items()]


def roll(request, totals=None, **fields):
    return call("resolveCrossing", "aether", **{"seed": "s", "rolls": dice(totals or {})} | request | fields)


def journey(request, totals=None, **fields):
    return roll(request, totals, carryOn=True, **fields)


def test_the_first_attempt_has_the_dice_that_it_has_alone():
    carried_on = 0
    for seed in range(30):
        alone, whole = roll(trip("a", "north"), seed=str(seed)), journey(trip("a", "north"), seed=str(seed))
        assert whole["rolls"][: len(alone["rolls"])] == alone["rolls"]
        assert whole["timeline"][: len(alone["timeline"])] == alone["timeline"]
        assert (whole["status"], whole["location"]["system"], whole["next"]) == ("arrived", "north", None)
        if alone["status"] == "arrived":
            assert whole == alone
        carried_on += whole["attempts"] > 1
    assert carried_on > 5


def test_attempts_make_one_timeline_with_the_legs_numbered_on():
    second_drift = {"1.check": 3, "1.mishap": 9, "1.bleedOff": 4}
    result = journey(trip("a", "b"), DRIFT | second_drift | {"2.check": 9, "2.bleedOff": 1})
    assert (result["status"], result["attempts"], result["minutes"]) == ("arrived", 3, 3 * ATTEMPT + 60 + 120)
    assert rolled(result) == [*DRIFT, *second_drift, "2.check", "2.bleedOff"]
    assert [mishap["leg"] for mishap in result["mishaps"]] == [0, 1]
    sailings = [(step["leg"], step["startMinute"]) for step in result["timeline"] if step["rule"] == "leyLine"]
    assert sailings == [(0, 30), (1, ATTEMPT + 60 + 30), (2, 2 * ATTEMPT + 60 + 120 + 30)]
    assert result["ship"]["chargeMinutes"] == 30


def test_a_leg_that_was_never_flown_gives_up_its_number():
    # The shared check strikes the first of two legs, and the drift ends at b, the only star on its way.
    result = journey(trip("a", "north"), DRIFT | {"1.check": 12})
    assert rolled(result) == [*DRIFT, "1.check", "1.bleedOff", "2.bleedOff"]


def test_only_the_first_attempt_is_rushed_and_all_are_trimmed():
    result = journey(trip("a", "b", rushed=True, trim=True), DRIFT | {"1.check": 12})
    assert [check["target"] for check in result["checks"]] == [9 + 3 + 2, 9 + 2]
    assert result["minutes"] == ATTEMPT + 60 + 30 + 2 * DAY


def test_a_rutter_is_bought_once_for_all_attempts():
    chart = changed("main", rutter={"source": "survey", "feeCredits": 100})
    result = journey(trip("a", "b", map=chart, ship={"credits": 100}), DRIFT | {"1.check": 6})
    assert (result["status"], result["costCredits"], result["ship"]["credits"]) == ("arrived", 100, 0)
    assert [check["target"] for check in result["checks"]] == [6, 6]


def test_the_table_is_asked_for_each_attempts_dice():
    request, totals = trip("a", "b", askFor=["check", "mishap"]), {}
    for name, total in {"0.check": 2, "0.mishap": 10, "1.check": 4, "1.mishap": 12, "2.check": 9}.items():
        waiting = journey(request, totals)
        assert (waiting["status"], waiting["pending"]["id"]) == ("awaitingRoll", f"legs.{name}")
        assert (waiting["ship"], waiting["location"], waiting["next"]) == (None, None, None)
        totals[name] = total
    result = journey(request, totals)
    assert (result["status"], result["attempts"], codes(result)) == ("arrived", 3, [])


def test_a_later_attempts_check_can_be_rolled_again():
    totals = DRIFT | {"1.check": 2}
    request = trip("a", "b", askFor=["check"], rerolls=["legs.1.check"])
    assert journey(request, totals)["pending"]["id"] == "legs.1.check.reroll"
    result = journey(request, totals | {"1.check.reroll": 9})
    assert (result["status"], result["minutes"]) == ("arrived", 2 * ATTEMPT + 60)
    assert rolled(result) == [*DRIFT, "1.check", "1.check.reroll", "1.bleedOff"]


@pytest.mark.parametrize(
    ("totals", "state"), [(WRECK, "destroyed"), (WRECK | {"0.mishap": 4, "0.system.0": 1}, "disabled")]
)
def test_a_wreck_or_disabled_sails_halt_the_next_attempt(totals, state):
    result = journey(trip("a", "b", ship=SAILS), totals)
    assert (result["status"], result["minutes"], codes(result)) == ("halted", ATTEMPT, ["shipCrippled"])
    assert (result["next"]["origin"], result["next"]["ship"]["systems"][0]["state"]) == (result["location"], state)


def test_an_empty_purse_halts_the_next_attempt():
    chart = changed("cross", inAtlas=False)
    result = journey(trip("b", "d", map=chart, ship={"credits": 69}), DRIFT | {"0.star": 2})
    assert (result["status"], place(result["location"]), codes(result)) == ("halted", "north", ["cannotPay"])


def test_a_ship_adrift_with_no_kick_bomb_is_stranded():
    chart = changed("lone", regions=[{"id": "l1"}, {"id": "l2", "zone": "adrift"}, {"id": "l3"}])
    request = trip({"region": "l1"}, {"region": "l3"}, map=chart, navigator={"skill": 4})
    totals = DRIFT | {"0.region": 2, "1.check": 12}
    result = journey(request, totals)
    assert (result["status"], place(result["next"]["origin"])) == ("displaced", "lone/l2")
    assert "stranded" in codes(result)
    assert journey(request, totals, ship={"kickBombs": 1})["status"] == "arrived"


def test_a_drift_to_the_destination_ends_the_journey():
    totals = DRIFT | {"0.star": 2}
    assert roll(trip("a", "north", map=BACK_WAY), totals)["status"] == "displaced"
    result = journey(trip("a", "north", map=BACK_WAY, deadlineMinutes=14 * DAY), totals)
    assert (result["status"], result["attempts"], result["minutes"]) == ("arrived", 1, 30 + 13 * DAY)
    assert (result["deadlineMet"], result["next"]) == (True, None)


def test_a_later_attempt_gives_up_avoid_when_nothing_else_leads_on():
    result = journey(trip("a", "b", avoid=["c"]), THROWN_TO_D | {"1.check": 12})
    assert (result["status"], result["minutes"]) == ("arrived", ATTEMPT + 60 + 30 + 9 * DAY)


def test_route_index_flies_that_route_first_and_the_best_one_after():
    chart = changed("cross", stops=["a", "b"], hopHexes=[5], rutter={"source": "atlas"})
    request = trip("a", "b", map=chart, routeIndex=1, trim=True)
    assert roll(request, {"0.check": 11})["minutes"] == 30 + 5 * DAY
    # The shear surge throws the ship to c, 2 hexes from b on the main line.
    result = journey(request, WRECK | {"0.mishap": 4, "1.check": 11})
    assert result["minutes"] == 30 + 10 * DAY + 60 + 30 + 4 * DAY
    error = refusal("resolveCrossing", "aether", **request | {"routeIndex": 2})
    assert (error.code, error.faults[0].pointer) == ("invalidTrip", "/routeIndex")


def test_next_holds_what_is_left_and_clears_the_dice():
    request = trip("a", "b", rushed=True, routeIndex=0, rerolls=["legs.0.check"], deadlineMinutes=10 * DAY)
    result = roll(request, DRIFT | {"0.check.reroll": 2})
    assert result["next"] == {
        "origin": result["location"],
        "destination": result["location"] | {"system": "b"},
        "ship": result["ship"],
        "legs": None,
        "via": [],
        "calls": [],
        "avoid": [],
        "avoidTags": [],
        "deadlineMinutes": 10 * DAY - ATTEMPT,
        "seed": None,
        "rolls": [],
        "rerolls": [],
        "routeIndex": None,
        "rushed": False,
    }
    onward = roll(request | result["next"], rolls=dice({"0.check": 9}))
    assert (onward["status"], onward["minutes"], onward["deadlineMet"]) == ("arrived", 60 + ATTEMPT, True)
    assert (onward["next"], onward["seed"] == "s") == (None, False)


@pytest.mark.parametrize(
    ("deadline", "left"), [(None, None), (ATTEMPT + 1, 1), (ATTEMPT, 0), (5, 5 - ATTEMPT), (-5, -5 - ATTEMPT)]
)
def test_what_is_left_of_the_deadline(deadline, left):
    assert roll(trip("a", "b", deadlineMinutes=deadline), DRIFT)["next"]["deadlineMinutes"] == left


@pytest.mark.parametrize(
    ("chart", "totals", "star", "via"),
    [
        (BACK_WAY, DRIFT | {"0.star": 1}, "b", ["c", "north"]),
        # A stop out of turn is not made.
        (BACK_WAY, DRIFT | {"0.star": 2}, "north", ["c", "north"]),
        # With no rutter the second leg is the hardest, and the first stop is made before it.
        (changed("cross", rutter={"source": "none"}), {"1.check": 2, "1.mishap": 10, "1.star": 1}, "a", ["north"]),
    ],
)
def test_next_has_the_stops_still_to_make(chart, totals, star, via):
    onward = roll(trip("a", "south", map=chart, via=["c", "north"]), totals)["next"]
    assert (onward["origin"]["system"], onward["via"]) == (star, via)


def test_a_halted_voyage_has_a_next_and_hand_written_legs_have_none():
    request = trip("b", {"region": "home", "surface": True}, via=["c"], avoid=["e"], ship={"fuel": 0})
    result = roll(request, {"0.check": 12})
    assert (result["status"], place(result["next"]["origin"]), result["next"]["via"]) == ("halted", "a/home", [])
    result = roll({"legs": [line()]}, DRIFT)
    assert (result["status"], result["next"]) == ("displaced", None)


def test_the_python_api_goes_on_by_next_in_void_gate_too():
    chart = {"systems": [{"id": star} for star in "abc"]}
    chart["gates"] = [{"between": list(ends), "time": 2, "unit": "weeks"} for ends in ("ab", "bc")]
    request = {"ruleset": "voidGate", "map": chart, "origin": {"system": "a"}, "destination": {"system": "c"}}
    request |= {"carryOn": True, "via": ["b"], "deadlineMinutes": 20 * DAY, "ship": {"driveRating": 1, "credits": 2000}}
    voyage = leygate.resolve_crossing(request)
    assert (voyage.status, voyage.next.origin.system, voyage.next.via) == ("halted", "b", [])
    request |= voyage.next.model_dump()
    request["ship"]["credits"] = 2000
    voyage = leygate.resolve_crossing(request)
    assert (voyage.status, voyage.minutes, request["deadlineMinutes"]) == ("arrived", (1 + 7) * DAY, 13 * DAY)


@pytest.mark.parametrize(("deadline", "met"), [(None, None), (2 * ATTEMPT + 60, True), (2 * ATTEMPT + 59, False)])
def test_the_deadline_counts_every_attempt(deadline, met):
    assert journey(trip("a", "b", deadlineMinutes=deadline), DRIFT | {"1.check": 9})["deadlineMet"] is met


def test_a_voyage_that_ends_short_has_not_met_its_deadline():
    assert roll(trip("a", "b", deadlineMinutes=99 * DAY), DRIFT)["deadlineMet"] is False


def passes(result):
    return [(each["system"], each["minute"]) for step in result["timeline"] for each in step["passes"]]


@pytest.mark.parametrize(
    ("fields", "totals", "days"),
    [
        ({}, {"0.check": 12}, [3, 9, 12]),
        ({"trim": True}, {"0.check": 12}, [2, 6, 8]),
        ({"ship": {"speedReduction": 0.5}}, {"0.check": 12}, [1.5, 4.5, 6]),
        ({}, {"0.check": 2, "0.mishap": 17}, [6, 18, 24]),
    ],
)
def test_a_sailing_gives_the_minute_of_each_star_passed(fields, totals, days):
    result = roll(trip("a", "e", **fields), totals)
    assert passes(result) == [(star, 30 + day * DAY) for star, day in zip("bcd", days, strict=True)]


def test_a_later_attempt_passes_its_stars_on_the_journeys_clock():
    # The drift passes b and c on its way to south. The way on to d is 1 hex at rank 2, then 1 at rank 3.
    result = journey(trip("a", "e"), DRIFT | {"0.star": 5, "1.check": 12, "1.bleedOff": 1})
    at_south = 30 + 11 * DAY
    at_d = at_south + 60 + 30 + 2 * DAY + 30 + 30 + 3 * DAY
    assert passes(result) == [("b", 30 + 3 * DAY), ("c", 30 + 9 * DAY), ("d", at_d)]


def test_a_hidden_star_is_not_passed():
    result = roll(trip("a", "d", map=changed("b", hidden=True)), {"0.check": 12})
    assert passes(result) == [("c", 30 + 9 * DAY)]


def test_each_step_says_where_it_leaves_the_ship():
    result = roll(trip({"region": "home", "surface": True}, {"region": "port"}), {"1.check": 12, "2.check": 12})
    steps = [(step["rule"], place(step["location"])) for step in result["timeline"]]
    assert [where for rule, where in steps if rule in ("entry", "leyLine", "betweenRegions")] == [
        "a/home",
        "e/roads",
        "e/roads",
        "e/port",
    ]
    assert result["timeline"][-1]["location"] == result["location"]


def test_no_step_of_a_long_journey_lacks_a_place():
    request = {"map": example_map("lantern-reach"), "origin": {"system": "Tallow"}, "destination": {"system": "Marrow"}}
    for seed in range(5):
        result = journey(request, seed=str(seed))
        assert all(step["location"]["system"] for step in result["timeline"])
