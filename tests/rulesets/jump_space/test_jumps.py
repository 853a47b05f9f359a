import pytest

from tests.rulesets.jump_space.voyages import (
    JUMP,
    MAP,
    NEITHER,
    SHORTEST_JUMP,
    at,
    fly,
    kinds,
    leg,
    misjump,
    plan,
    refused,
    roll,
    trip,
    world,
)
from tests.support import DAY, HOUR, call, codes, rolled

ALWAYS = {"houseRules": {"jumpRoll": "always"}}


def test_a_routine_jump_rolls_only_its_time_and_burns_a_tenth_of_the_hull_a_parsec():
    voyage = fly([leg("jump", "a", "c")], {"0.time": 21}, ship={"tons": 300, "jumpRating": 3})
    assert (rolled(voyage), voyage["minutes"]) == (["0.time"], 169 * HOUR)
    assert (voyage["ship"]["fuel"], voyage["ship"]["fuelCapacity"]) == (30, 90)


@pytest.mark.parametrize(
    ("fields", "origin", "penalty"),
    [
        (ALWAYS, "a", 0),
        ({"ship": {"unrefined": True}}, "a", 2),
        ({"ship": {"driveHits": 1, "unrefined": True}}, "a", 4),
        ({"ship": {"unrefined": True}}, "a/port", 10),
    ],
)
@pytest.mark.parametrize(("total", "mishaps"), [(8, []), (7, ["inaccurate"]), (1, ["inaccurate"]), (0, ["misjump"])])
def test_the_jump_roll_adds_the_effect_and_the_penalties(fields, origin, penalty, total, mishaps):
    # The check is 6 + 1 + skill, so its effect is skill - 1, and the jump's dice are 5.
    navigator = {"skill": total + penalty - 4, "attribute": 1}
    voyage = fly([leg("jump", origin, "b")], {"0.check": 6, "0.jump": 5}, navigator=navigator, **fields)
    assert [mishap["row"] for mishap in voyage["mishaps"]] == mishaps
    assert ("gmDecides" in codes(voyage)) == bool(mishaps)
    assert voyage["ship"]["driveHits"] == fields.get("ship", {}).get("driveHits", 0)


def test_an_inaccurate_jump_arrives_some_days_late():
    voyage = fly([leg("jump", "a", "b")], {"0.check": 8, "0.jump": 7, "0.time": 6, "0.drift": 4}, **ALWAYS)
    assert (voyage["status"], voyage["minutes"]) == ("arrived", SHORTEST_JUMP + 4 * DAY)


def test_a_plan_gives_each_jumps_odds():
    # 4d6 + 1 - 8 - 2: of 1,296 throws, 126 are 9 or less and 310 are 17 or more.
    route = plan(legs=[JUMP], ship={"unrefined": True}, navigator={"skill": 1})
    (jump,) = route["jumpRolls"]
    assert [jump[result]["fraction"] for result in ("accurate", "inaccurate", "misjump")] == [
        "155/648",
        "215/324",
        "7/72",
    ]
    assert jump["penalties"] == [{"label": "unrefined fuel", "value": -2}]
    assert (route["odds"]["arrival"]["fraction"], route["odds"]["safeArrival"]["fraction"]) == ("65/72", "155/648")
    assert plan(legs=[JUMP])["jumpRolls"] == []


@pytest.mark.parametrize(
    ("layout", "hexes"),
    [
        ("oddQ", [(0, -3), (3, -2), (3, 1), (0, 3), (-3, 1), (-3, -2)]),
        ("evenQ", [(0, -3), (3, -1), (3, 2), (0, 3), (-3, 2), (-3, -1)]),
        ("oddR", [(-2, -3), (1, -3), (3, 0), (1, 3), (-2, 3), (-3, 0)]),
        ("evenR", [(-1, -3), (2, -3), (3, 0), (2, 3), (-1, 3), (-3, 0)]),
    ],
)
def test_a_misjump_goes_clockwise_from_up_the_column(layout, hexes):
    chart = {"hexLayout": layout, "systems": MAP["systems"][:2]}
    voyages = [fly([leg("jump", "a", "b")], misjump(3, 1, way), map=chart, **ALWAYS) for way in range(1, 7)]
    assert [voyage["location"]["hex"] for voyage in voyages] == [at(each)["hex"] for each in hexes]
    assert {(each["status"], each["minutes"], each["location"]["system"]) for each in voyages} == {
        ("displaced", SHORTEST_JUMP, None)
    }


def test_a_misjump_ends_at_the_star_in_its_hex_unless_that_is_hidden():
    assert fly([leg("jump", "a", "b")], misjump(2, 3, 4), **ALWAYS)["location"]["system"] == "bare"
    chart = {"systems": [*MAP["systems"][:2], world("secret", 6, hidden=True)]}
    voyage = fly([leg("jump", "a", "b")], misjump(2, 3, 4), map=chart, **ALWAYS)
    assert (voyage["location"]["hex"], "secret" in str(voyage)) == ({"col": 0, "row": 6}, False)
    assert "the empty hex 0006" in voyage["summary"]


def test_without_a_hex_a_misjump_tells_the_gm_how_far():
    voyage = roll(misjump(2, 3, 4), legs=[JUMP], **ALWAYS)
    assert (voyage["status"], voyage["location"]) == ("displaced", None)
    assert any("6 hexes (2 × 3) in direction 4" in notice["text"] for notice in voyage["notices"])


def test_a_crew_carries_on_from_an_empty_hex_if_it_has_the_fuel():
    dice = misjump(5, 1, 4) | {"1.check": 12, "1.jump": 12}
    voyage = roll(dice, **trip("a", "b", ship={"jumpRating": 4, "fuelCapacity": 100}, carryOn=True), **ALWAYS)
    assert (voyage["status"], voyage["attempts"], voyage["ship"]["fuel"]) == ("arrived", 2, 0)
    dry = roll(misjump(5, 1, 4), **trip("a", "b", carryOn=True), **ALWAYS)
    assert (dry["status"], "stranded" in codes(dry), dry["next"]["origin"]["hex"]["row"]) == ("displaced", True, 5)


def test_the_planner_leaves_an_empty_hex_but_does_not_stop_in_one():
    assert kinds(plan(**trip((0, 5), "bare/port", reserveFuel=0))) == "jump transit"
    assert refused(**trip("ocean", "bare", ship={"fuelCapacity": 40}))[0] == "noRoute"
    assert refused(**trip("ocean", (0, 5)))[1].startswith("/destination")
    assert fly([leg("jump", "ocean", (0, 5))])["location"]["hex"] == {"col": 0, "row": 5}


def test_a_hex_with_a_star_is_that_system_and_a_region_is_its_port():
    route = plan(map=MAP, origin={"region": "home"}, destination=at((0, 1)))
    assert (kinds(route), route["systems"]) == ("transit jump", ["a", "b"])


def test_reach_counts_parsecs_from_an_empty_hex():
    reach = call("findReach", "jumpSpace", map=MAP, origin=at((0, 5)), ship=NEITHER | {"credits": 0})
    assert [each["system"] for each in reach["systems"] if each["feasible"]] == ["ocean", "bare"]


@pytest.mark.parametrize(
    ("legs", "expected"),
    [
        ([leg("jump", "a", "c")], ("outOfReach", "/legs/0/parsecs")),
        ([{"kind": "jump"}], ("invalidTrip", "/legs/0/parsecs")),
        ([leg("jump", "a", "b/port")], ("invalidTrip", "/legs/0/destination")),
        ([leg("transit", "a", "a")], ("invalidTrip", "/legs/0/destination")),
        ([leg("transit", (0, 5))], ("invalidTrip", "/legs/0")),
        ([leg("refuel", "a", "a/port")], ("invalidTrip", "/legs/0/destination")),
        ([leg("skim", "ocean")], ("fuelScoopsRequired", "/ship/fuelScoops")),
        ([leg("jump", "a", parsecs=1)], ("invalidTrip", "/legs/0/destination")),
        ([leg("refine", "a")], ("fuelProcessorRequired", "/ship/processorTons")),
        ([JUMP | {"origin": at("a") | at((0, 0))}], ("invalidTrip", "/legs/0/origin/hex")),
        ([JUMP | {"origin": at((0, 5)) | {"inPort": True}}], ("invalidTrip", "/legs/0/origin/inPort")),
    ],
)
def test_a_leg_that_cannot_be_flown_names_its_field(legs, expected):
    assert refused(legs=legs, map=MAP, ship=NEITHER) == expected


def test_a_star_with_no_hex_is_out_of_reach_and_hinders_no_other():
    chart = {"systems": [*MAP["systems"][:2], {"id": "lost"}]}
    assert [each["system"] for each in call("findReach", "jumpSpace", map=chart, origin=at("a"))["systems"]] == ["b"]
    assert refused(**trip("a", "lost", map=chart)) == ("noRoute", "/map/systems")


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"ship": {"jumpRating": 2}}, []),
        # The two rolls are 4d6 - 8, less 2 here. Of 1,296 throws, 206 make 10 or less, and as many 18 or more.
        (
            {"ship": {"fuelCapacity": 40, "unrefined": True, "processorTons": 0}},
            [
                "2 jumps are rolled, with a penalty for unrefined fuel. "
                "Each misjumps 15.9% of the time, and is inaccurate 68.2%."
            ],
        ),
        # 70 make 8 or less, and 435 make 16 or more.
        (
            {"ship": {"jumpRating": 2}, "houseRules": {"jumpRoll": "always"}},
            ["1 jump is rolled. It misjumps 5.4% of the time, and is inaccurate 61%."],
        ),
    ],
)
def test_a_plan_tells_why_its_jumps_are_rolled_and_the_odds_of_a_misjump(fields, told):
    assert [notice["text"] for notice in plan(**trip("a", "c", **fields))["notices"]] == told


def test_an_empty_hex_may_be_named_as_results_name_it():
    assert plan(**trip("0005", "c", ship={"jumpRating": 3})) == plan(**trip((0, 5), "c", ship={"jumpRating": 3}))
    assert refused(**trip("0005", "c", map=MAP | {"labelsBySector": True})) == ("unknownPlace", "/origin/system")


def test_a_hidden_stars_hex_is_named_like_an_empty_one():
    chart = {"systems": [*MAP["systems"], {"id": "den", "hidden": True, "hex": {"col": 0, "row": 5}}]}
    request = trip("0005", "c", ship={"jumpRating": 3})
    assert plan(**request | {"map": chart}) == plan(**request)


LISTED = [{"name": "Hold", "state": "damaged"}, {"id": "jd", "name": "Jump drive"}]


@pytest.mark.parametrize(
    ("systems", "name", "hits_left"),
    [([], None, 0), ([], "Jump drive", 0), ([], "drive", 0), (LISTED, None, 0), (LISTED, "jd", 0), (LISTED, "Hold", 2)],
)
def test_two_hits_disable_the_drive_until_it_is_repaired(systems, name, hits_left):
    ship = {"driveHits": 2, "systems": systems}
    assert (plan(legs=[JUMP], ship=ship)["feasible"], codes(roll(legs=[JUMP], ship=ship))) == (False, ["shipCrippled"])
    voyage = roll(legs=[{"kind": "repair", "system": name}, JUMP], ship=ship)
    assert (voyage["ship"]["driveHits"], voyage["status"]) == (hits_left, "halted" if hits_left else "arrived")
    assert ("2 drive hits" in voyage["timeline"][0]["text"]) == (not hits_left)


def test_a_stop_in_a_red_zone_is_told_unless_the_trip_is_bound_there():
    chart = {"systems": [world(name, row, "A", tags=["Red"]) for row, name in enumerate("abc")]}
    (notice,) = plan(**trip("a", "c", map=chart))["notices"]
    assert (notice["code"], notice["leg"], ": b." in notice["text"]) == ("redZone", 0, True)
    assert codes(plan(**trip("a", "c", map=chart, calls=[{"place": at("b")}]))) == []
    assert codes(plan(**trip("a", "c", map=chart, ship={"jumpRating": 2}))) == []
