"""Ports of call, in every ruleset. Every figure is worked by hand."""

import dataclasses
import itertools

import pytest

from leygate import plugin as lg
from leygate.refusals import Refusal
from leygate.registry import Registry
from tests.fixtures import skip_drive_0_2_0 as skip_drive
from tests.rulesets.aether import voyages as aether
from tests.rulesets.jump_space import voyages as jumps
from tests.rulesets.spike_drill.voyages import MAP, hop, kinds, plan, refused, roll, star
from tests.rulesets.void_gate import voyages as gates
from tests.support import DAY, WEEK, call, codes, example_map, place

DRILL = 30 + 6 * DAY
SURE = {"navigator": {"skill": 9}, "ship": {"fuelCapacity": 9}}


def at(system, stay=0, by=None):
    return {"place": {"system": system}, "stayMinutes": stay, "deadlineMinutes": by}


def run(origin, *calls, **fields):
    return {"map": MAP, "origin": {"system": origin}, "calls": list(calls), **fields}


def made(voyage):
    return [tuple(each.values()) for each in voyage["calls"]]


def order(route):
    return [each["index"] for each in route["calls"]]


def test_the_ship_flies_to_each_place_stays_and_goes_on():
    request = run("a", at("b", DAY, DRILL), at("c", 60, 2 * DRILL), destination={"system": "a"}, **SURE)
    route, voyage = plan(**request), roll(**request)
    assert [(leg["kind"], leg["call"]) for leg in route["legs"] if leg["call"] is not None] == [
        ("wait", 0),
        ("wait", 1),
    ]
    figures = [(each["index"], each["minutes"]["p90"], each["arrives"], each["byDeadline"]) for each in route["calls"]]
    assert figures == [(0, DRILL, 1, 1), (1, 2 * DRILL + DAY, 1, 0)]
    assert made(voyage) == [(0, DRILL, True), (1, 2 * DRILL + DAY, False)]
    assert [step["startMinute"] for step in voyage["timeline"] if step["rule"] == "call"] == [DRILL, 2 * DRILL + DAY]
    assert (voyage["minutes"], voyage["systems"]) == (4 * DRILL + DAY + 60, list("abcba"))


def test_a_call_at_a_region_is_flown_in_to_and_fuel_is_bought_there_with_no_extra_crossing():
    request = run("b", {"place": {"region": "home"}}, at("b"), navigator={"skill": 9}, reserveFuel=0)
    route = plan(**request)
    assert kinds(route) == "drill betweenRegions refuel betweenRegions drill"
    assert route["minutes"]["max"] == 2 * DRILL + 4 * DAY


def test_fuel_is_bought_where_it_is_cheap_for_later():
    systems = [
        star("a", 0, sellsFuel=True, fuelPriceCredits=10),
        star("b", 1, sellsFuel=True),
        star("c", 2, sellsFuel=True),
    ]
    fields = {"map": {"systems": systems}, "ship": {"fuel": 0, "fuelCapacity": 3}, "objective": "cheapest"}
    route = plan(**run("a", at("b"), at("c"), at("b"), **fields))
    assert (kinds(route), route["costCredits"]) == ("refuel drill drill drill", 30)


def test_a_call_where_the_ship_is_already_is_made_at_once():
    voyage = roll(**run("a", at("a", 60, 0), at("a", by=59), at("b"), **SURE))
    assert made(voyage) == [(0, 0, True), (1, 60, False), (2, 60 + DRILL, None)]


def test_each_stretch_has_its_own_shared_check():
    route = aether.plan(**run("a", at("b"), at("north"), map=aether.MAP))
    assert [check["legs"] for check in route["checks"]] == [[0], [1, 2]]
    first, second = (each["arrives"] for each in route["calls"])
    assert second == pytest.approx(first**2, abs=1e-4)


def test_a_stay_counts_toward_the_drives_recharge():
    # With drive 2, the gates take 1 and 2 weeks, and the drive 2 days to recharge.
    for stay, minutes in ((0, 3 * WEEK + 2 * DAY), (DAY, 3 * WEEK + 2 * DAY), (3 * DAY, 3 * WEEK + 3 * DAY)):
        request = run("a", at("b", stay), at("c"), map=gates.MAP)
        assert gates.plan(**request)["calls"][1]["minutes"]["mean"] == minutes
        assert made(gates.fly(None, **request)) == [(0, WEEK, None), (1, minutes, None)]


def test_a_run_in_jump_space():
    systems = [star(name, row, starport="A") for row, name in enumerate("abc")]
    request = run("a", at("c", DAY), at("b"), map={"systems": systems}, ship={"jumpRating": 1}, callOrder="best")
    (route,) = call("planRoute", "jumpSpace", **request)["routes"]
    voyage = call("resolveCrossing", "jumpSpace", **request, seed="s")
    assert (order(route), order(voyage), voyage["systems"]) == ([1, 0], [1, 0], list("abc"))


@pytest.mark.parametrize("carry_on", [False, True])
def test_a_crippled_ship_halts_at_its_call(carry_on):
    request = run("a", at("b", 60), at("c"), map=aether.MAP, ship={"systems": [{"name": "Sails"}]}, carryOn=carry_on)
    voyage = aether.fly(None, {"0.check": 2, "0.mishap": 7, "0.recovery": 12}, **request)
    assert (voyage["status"], place(voyage["location"]), codes(voyage)) == ("halted", "b", ["shipCrippled"])
    assert (made(voyage), [each["place"]["system"] for each in voyage["next"]["calls"]]) == (
        [(0, 30 + 3 * DAY, None)],
        ["c"],
    )


def test_the_odds_count_that_halt():
    request = run("a", at("b"), at("c"), map=aether.MAP, ship={"systems": [{"name": "Sails"}]})
    # Of 36 * 216 falls, 26 * 46 repeat the check. 10 * 216 pass, and 26 * 10 arrive by luck or late.
    # Of the 26 * 46 power spikes, one in 12 arrives with its sails disabled.
    whole, unharmed = 36 * 216 - 26 * 46, 10 * 216 + 26 * 10
    arrives = (unharmed + 26 * 46 / 12) / whole
    expected = [arrives, unharmed / whole * arrives]
    assert [each["arrives"] for each in aether.plan(**request)["calls"]] == pytest.approx(expected, abs=1e-4)


def test_a_mishap_after_a_call_does_not_undo_it():
    request = run("a", at("b", by=4 * DAY), at("c", 60, 20 * DAY), at("d", by=5), map=aether.MAP)
    # The shear surge throws the ship to a. The first leg's bleed-off takes an hour.
    totals = {"0.check": 12, "0.bleedOff": 2, "1.check": 2, "1.mishap": 4, "1.star": 1}
    voyage, minutes = aether.fly(None, totals, **request), 30 + 3 * DAY + 60 + 30 + 6 * DAY
    assert (made(voyage), voyage["minutes"], place(voyage["location"])) == ([(0, 30 + 3 * DAY, True)], minutes, "a")
    left = [(each["place"]["system"], each["stayMinutes"], each["deadlineMinutes"]) for each in voyage["next"]["calls"]]
    assert (left, voyage["next"]["destination"]) == ([("c", 60, 20 * DAY - minutes), ("d", 0, 5 - minutes)], None)
    whole = aether.fly(None, totals | {"2.check": 12, "4.check": 12}, **request, carryOn=True)
    assert (whole["status"], whole["attempts"], order(whole), whole["systems"]) == (
        "arrived",
        2,
        [0, 1, 2],
        list("ababcd"),
    )


@pytest.mark.parametrize(
    ("calls", "fields", "expected"),
    [
        ([at("d"), at("a"), at("c")], {}, [1, 2, 0]),
        ([at("a"), at("d")], {}, [0, 1]),
        ([at("a"), at("d")], {"destination": {"system": "a"}}, [1, 0]),
        ([at("d", by=2 * DRILL), at("a"), at("c", 1)], {}, [0, 2, 1]),
        # Two deadlines that can both be met count for more than one.
        ([at("d", by=2 * DRILL), at("a", by=DRILL), at("c", by=DRILL)], {}, [2, 0, 1]),
        ([at("d", by=-1), at("a"), at("c")], {}, [1, 2, 0]),
    ],
)
def test_the_best_order_is_the_quickest_that_meets_the_most_deadlines(calls, fields, expected):
    assert order(plan(**run("b", *calls, callOrder="best", **fields, **SURE))) == expected


@pytest.mark.parametrize("objective", ["best", "cheapest"])
def test_no_given_order_beats_the_best(objective):
    ends = itertools.combinations("abcde", 2)
    listed = [{"between": list(pair), "time": 3 + 7 * number % 5, "unit": "weeks"} for number, pair in enumerate(ends)]
    fields = {"map": {"systems": [{"id": name} for name in "abcde"], "gates": listed}, "objective": objective}
    calls = [at("b", DAY), at("c"), at("d", 3 * DAY), at("e")]

    def merit(route):
        return route["costCredits"] if objective == "cheapest" else route["minutes"]["mean"]

    given = [merit(gates.plan(**run("a", *each, **fields))) for each in itertools.permutations(calls)]
    assert merit(gates.plan(**run("a", *calls, callOrder="best", **fields))) == min(given) < max(given)


def test_the_order_given_stands_where_mishaps_would_lose_the_quickest_its_deadline():
    calls = [at("Rushlight", 3 * DAY), at("Verdigris", DAY, 30 * DAY), at("Amaranth", 2 * DAY, 50 * DAY)]
    request = run("Tallow", *calls, at("Cresset", 4 * DAY), map=example_map("lantern-reach"), navigator={"skill": 1})
    given, best = (aether.plan(**request, carryOn=True, callOrder=each) for each in ("given", "best"))
    in_time = [{each["index"]: each["byDeadline"] for each in route["calls"]}[1] for route in (given, best)]
    assert in_time[1] >= in_time[0] > 0.5


def test_an_order_that_cuts_a_deadline_fine_yields_to_a_quick_one_that_does_not():
    """From row 1, at 169 hours a jump. The quickest order has 5 jumps, and is in time at row 2 only half the time.

    The order given is always in time, and has 10. To make that call first takes 7.
    """
    systems = [{"id": str(row), "hex": {"col": 0, "row": row}} for row in range(5)]
    calls = [{"place": {"system": row}} for row in "2403"]
    calls[0]["deadlineMinutes"] = 3 * 169 * 60
    run = {"map": {"systems": systems}, "origin": {"system": "1"}, "calls": calls, "ship": {"fuelCapacity": 200}}
    route = call("planRoute", "jumpSpace", **run, callOrder="best")["routes"][0]
    assert (route["parsecs"], route["calls"][0]["index"], route["calls"][0]["byDeadline"]) == (7, 0, 1)


def test_a_runs_legs_make_its_calls_with_no_map():
    legs = plan(**run("a", at("b", DAY), at("c"), **SURE))["legs"]
    assert made(roll(legs=legs, **SURE)) == [(0, DRILL, None), (1, 2 * DRILL + DAY, None)]


@pytest.mark.parametrize(
    ("calls", "call_order", "expected"),
    [
        ([at("b", 60)], "given", [(0, DRILL, None)]),
        ([at("b"), at("c")], "given", [(0, DRILL, None), (1, 2 * DRILL, None)]),
        ([at("d"), at("b")], "given", [(0, 3 * DRILL, None), (1, 5 * DRILL, None)]),
        ([at("d"), at("b")], "best", [(1, DRILL, None), (0, 3 * DRILL, None)]),
    ],
)
def test_written_legs_make_the_calls_that_they_stop_at_in_turn(calls, call_order, expected):
    voyage = roll(**run("a", *calls, callOrder=call_order, legs=[hop("a", "b"), hop("b", "c")], **SURE))
    assert made(voyage) == expected


@pytest.mark.parametrize(
    ("fields", "code", "pointer"),
    [
        ({"calls": [at("b")] * 13}, "invalidRequest", "/calls"),
        ({"calls": [at("b")] * 9, "callOrder": "best"}, "limitExceeded", "/calls"),
        ({"callOrder": "shortest"}, "invalidRequest", "/callOrder"),
        ({"calls": ["b"]}, "invalidRequest", "/calls/0"),
        ({"calls": [{}]}, "invalidRequest", "/calls/0/place"),
        ({"calls": [{"place": {}}]}, "invalidTrip", "/calls/0/place"),
        ({"calls": [at("b"), at("nowhere")]}, "unknownPlace", "/calls/1/place/system"),
        ({"calls": [at("b", stay=-1)]}, "invalidRequest", "/calls/0/stayMinutes"),
        ({"calls": [at("b", by=2**31)]}, "invalidRequest", "/calls/0/deadlineMinutes"),
        ({"calls": [at("b", stay=2**31 - 1)]}, "limitExceeded", ""),
        ({"calls": [at("far"), at("b")], "callOrder": "best"}, "noRoute", "/calls/0/place"),
        ({"via": ["c"]}, "invalidTrip", "/via"),
        ({"avoid": ["b"]}, "noRoute", "/avoid/0"),
        ({"map": None}, "invalidTrip", "/map"),
        ({"calls": []}, "invalidTrip", "/destination"),
        ({"legs": [hop("a", "b", call=1)]}, "invalidTrip", "/legs/0/call"),
        ({"legs": [hop("a", "b", call=12)]}, "invalidRequest", "/legs/0/call"),
        ({"legs": [hop("a", "b"), hop("b", "c", call=0)]}, "invalidTrip", "/legs/1/call"),
        ({"legs": [hop("a", "b", call=0), {"kind": "wait", "minutes": 1, "call": 0}]}, "invalidTrip", "/legs/1/call"),
        ({"compare": "yes"}, "invalidRequest", "/compare"),
    ],
)
def test_bad_input_names_its_field(fields, code, pointer):
    error = refused(**run("a", at("b")) | fields)
    assert (error.code, error.faults[0].pointer) == (code, pointer)


class Overshoots(skip_drive.SkipDrive):
    """It has no `wait` leg, and a botched skip comes out at wake."""

    def landings(self, passage, mishap):
        return lg.Landings(["wake"])


PLUGIN = Registry([dataclasses.replace(skip_drive.RULESET, travel=Overshoots)])


def test_the_best_order_counts_on_clean_fuel_for_a_ship_that_sets_out_with_none():
    worlds = [("w", 0, "X", -1), ("port", 1, "A", -1), ("wet", 1), ("x", 2), ("y", 1, "X", 1), ("end", 2, "X", 1)]
    chart = {"hexLayout": "oddQ", "systems": [jumps.world(*each, size=4) for each in worlds]}
    ship = {"tons": 100, "fuelCapacity": 40, "fuel": 30, "unrefined": True, "processorTons": 3, "thrust": 3}
    request = jumps.trip("w", "end", map=chart, ship=ship, objective="cheapest", reserveFuel=0)
    request |= {"houseRules": {"jumpRoll": "whenRisky"}, "navigator": {"skill": 3, "attribute": 1}}
    terms = [("end", 0, 37_237), ("wet", 0, 69_774), ("w", 3 * DAY, 154)]
    calls = [at(*each) | {"place": jumps.at(f"{each[0]}/port")} for each in terms]

    def cost(**fields):
        return call("planRoute", "jumpSpace", **request, **fields)["routes"][0]["costCredits"]

    assert cost(calls=calls, callOrder="best") == min(cost(calls=list(each)) for each in itertools.permutations(calls))


def test_the_best_order_ends_at_a_dead_end_that_the_ship_has_no_fuel_to_leave():
    # Three arms meet at `hub`. The short arm first is the quickest order, but has four jumps between two ports.
    worlds = [("home", 2, "A", 1), ("hub", 2, "X", 2), ("short", 2, "X", 3), ("port", 1, "A", 2), ("long", 0, "A", 2)]
    chart = {"hexLayout": "oddQ", "systems": [jumps.world(*each) for each in worlds]}
    ship = {"tons": 100, "jumpRating": 1, "fuelCapacity": 20, "fuelScoops": False}
    request = run("home", at("short"), at("hub"), at("long"), map=chart, ship=ship, reserveFuel=0)
    assert not call("planRoute", "jumpSpace", **request)["routes"][0]["feasible"]
    route = call("planRoute", "jumpSpace", **request, callOrder="best")["routes"][0]
    assert route["feasible"]
    assert route["systems"] == ["home", "hub", "port", "long", "port", "hub", "short"]


def skips(operation, *calls, totals=(), **fields):
    rolls = [{"id": f"legs.{name}", "total": total} for name, total in dict(totals).items()]
    request = run("pebble", *calls, map=skip_drive.EXAMPLE["map"], rolls=rolls, seed="s", **fields)
    return PLUGIN.call(operation, {"ruleset": "skipDrive", **request}).model_dump()


def test_a_plugin_with_no_wait_leg_stays_all_the_same():
    # At this skill every skip passes, and takes 2 days and 14 hours on average.
    calls, skip = (at("ripple", DAY), at("shore", 60)), 2 * DAY + 14 * 60
    (route,) = skips("planRoute", *calls, navigator={"skill": 9})["routes"]
    assert [leg["call"] for leg in route["legs"]] == [0, 1]
    assert [each["minutes"]["mean"] for each in route["calls"]] == [skip, 2 * skip + DAY]
    assert route["minutes"]["mean"] == 2 * skip + DAY + 60
    for legs in (None, route["legs"]):
        voyage = skips("resolveCrossing", *calls, totals={"0.time": 6, "1.time": 6}, navigator={"skill": 9}, legs=legs)
        assert (made(voyage), voyage["minutes"]) == ([(0, 3 * DAY, None), (1, 7 * DAY, None)], 7 * DAY + 60)


def test_such_a_plugin_makes_a_call_that_a_mishap_brings_it_to():
    totals = {"0.check": 2, "0.time": 6, "1.check": 12, "1.time": 6}
    voyage = skips("resolveCrossing", at("wake", DAY), at("shore"), totals=totals, carryOn=True)
    assert (voyage["status"], made(voyage)) == ("arrived", [(0, 6 * DAY, None), (1, 10 * DAY, None)])


def test_such_a_plugin_cannot_plan_a_call_where_the_ship_is():
    with pytest.raises(Refusal, match="at this call already") as raised:
        skips("planRoute", at("pebble"), at("shore"))
    assert raised.value.faults[0].pointer == "/calls/0/place"


def test_a_run_with_a_deadline_is_compared_and_its_likeliest_route_wins_on_time():
    home, calls = {"system": "noon"}, ("sable", "amaranth", "pale-vigil")
    run = {"map": example_map("lantern-reach"), "origin": home, "destination": home, "navigator": {"skill": 1}}
    run |= {"calls": [{"place": {"system": each}, "stayMinutes": DAY} for each in calls], "callOrder": "best"}
    run |= {"carryOn": True, "deadlineMinutes": 120 * DAY}
    routes = call("planRoute", "aether", **run, compare=True, maxRoutes=3)["routes"]
    (winner,) = [route for route in routes if "onTime" in route["wins"]]
    assert winner["journey"]["byDeadline"] == max(route["journey"]["byDeadline"] for route in routes)
    assert aether.plan(**run, objective="onTime")["legs"] == winner["legs"]


def test_the_advice_on_a_run_keeps_to_the_first_attempt():
    start = {"map": example_map("lantern-reach"), "origin": {"system": "quench"}, "carryOn": True}
    trip = aether.plan(**start, destination={"system": "verdigris"})
    run = aether.plan(**start, calls=[{"place": {"system": "verdigris"}}])
    assert ["journey" in each["trimAdvice"]["text"] for each in (trip, run)] == [True, False]


def test_two_calls_in_one_system_may_leave_the_tank_at_a_level_that_no_jump_does():
    """The descent and the ascent burn one unit each, and the way on is then flown with what is left."""
    systems = [star("a", 0), star("b", 1, regions=[{"id": "world"}]), star("c", 2)]
    chart = {"systems": systems, "leyLines": [{"id": "line", "rank": 1, "stops": list("abc")}]}
    calls = [{"place": {"system": "b", "region": "world", "surface": surface}} for surface in (True, False)]
    request = {"map": chart, "origin": {"system": "a"}, "calls": calls, "destination": {"system": "c"}}
    route = call("planRoute", "aether", **request, ship={"fuel": 10, "fuelCapacity": 10})["routes"][0]
    assert kinds(route) == "leyLine betweenRegions descent ascent leyLine"
    assert (route["feasible"], order(route)) == (True, [0, 1])
