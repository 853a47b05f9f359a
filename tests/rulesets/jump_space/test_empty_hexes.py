from xml.etree import ElementTree

import pytest

from leygate.maps.drawing.svg import RADIUS
from tests.oracles.hexes import distance
from tests.rulesets.jump_space.voyages import at, fly, kinds, leg, misjump, plan, refused, roll, trip, world
from tests.support import call, codes, refusal

RIFT = {"systems": [world("a", 0, "A"), world("b", 3, "A"), world("c", 6, "A")]}
THREE_PARSECS = {"fuelCapacity": 60}


def stops(route):
    ends = [each["destination"] for each in route["legs"] if each["kind"] == "jump"]
    return [end["system"] or end["hex"]["row"] for end in ends]


def test_a_rift_is_crossed_on_one_tank_if_the_request_allows():
    request = trip("a", "c", map=RIFT, ship=THREE_PARSECS, allowEmptyHexes=True)
    route = plan(**request)
    assert (stops(route), route["systems"], route["feasible"]) == ([1, 2, "b", 4, 5, "c"], ["a", "b", "c"], True)
    assert route["summary"].endswith("It stops in the empty hexes 0001, 0002, 0004 and 0005.")
    assert roll(**request) == roll(**request, legs=route["legs"])
    found = refusal("planRoute", "jumpSpace", **request | {"ship": {"fuelCapacity": 40}})
    assert (found.code, "A `fuelCapacity` of 60 tons would cross each rift" in found.detail) == ("noRoute", True)


def test_a_reach_lists_no_empty_hex():
    reach = call("findReach", "jumpSpace", map=RIFT, origin=at("a"), ship=THREE_PARSECS, allowEmptyHexes=True)
    assert [(each["system"], each["feasible"]) for each in reach["systems"]] == [("b", True), ("c", True)]


def test_a_route_keeps_to_the_rectangle_of_the_visible_stars():
    """The only way round b is through the next column, which a hidden star does not bring in."""
    chart = {"systems": [world("a", 0, "A"), world("b", 1), world("c", 2, "A"), world("den", 0, col=1, hidden=True)]}
    request = trip("a", "c", map=chart, ship=THREE_PARSECS, allowEmptyHexes=True, avoid=["b"])
    assert refused(**request)[0] == "noRoute"
    assert len(stops(plan(**request, includeHidden=True))) == 3


def test_a_lost_ship_stops_in_empty_hexes_only_until_its_first_star():
    assert stops(plan(**trip((0, -3), "a", map=RIFT, ship=THREE_PARSECS))) == [-2, -1, "a"]
    chart = {"systems": [*RIFT["systems"][:2], world("d", 4, "A")]}
    route = plan(**trip((0, 1), "d", map=chart, ship=THREE_PARSECS))
    assert stops(route) == [2, "b", "d"]
    calls = [{"place": at("a")}]
    assert refused(**trip((0, -3), "b", map=RIFT, ship=THREE_PARSECS, calls=calls))[0] == "noRoute"


def test_so_does_a_crew_that_carries_on_after_a_misjump():
    chart = {"systems": [world("a", 0, "A"), world("b", 1, "A"), world("far", 9)]}
    request = trip("a", "b", map=chart, ship={"fuelCapacity": 80}, houseRules={"jumpRoll": "always"}, carryOn=True)
    luck = {f"{number}.{name}": 12 for number in (1, 2, 3) for name in ("check", "jump")}
    voyage = roll(misjump(2, 2, 4) | luck, **request)
    assert (voyage["status"], voyage["attempts"], voyage["ship"]["fuel"]) == ("arrived", 2, 0)


@pytest.mark.parametrize(("ship", "advice"), [(THREE_PARSECS, "`allowEmptyHexes`"), ({}, "`jumpRating` of 3 would")])
def test_no_route_suggests_the_flag_to_a_ship_whose_tank_holds_more_than_a_jump(ship, advice):
    assert advice in refusal("planRoute", "jumpSpace", **trip("a", "b", map=RIFT, ship=ship)).detail


def test_a_long_detour_suggests_it_too():
    way_round = [world(f"{col}.{row}", row, "A", col=col) for col, row in ((1, -1), (2, 0), (2, 1), (2, 2), (1, 2))]
    request = trip("a", "b", map={"systems": [world("a", 0, "A"), world("b", 2, "A"), *way_round]})
    assert codes(plan(**request, ship={"fuelCapacity": 40})) == ["longDetour"]
    assert codes(plan(**request)) == []
    assert kinds(plan(**request, ship={"fuelCapacity": 40}, allowEmptyHexes=True)) == "jump jump"


def test_a_stranded_ship_is_told_so_and_not_to_buy_a_better_drive():
    told = "The nearest star, a, is 4 parsecs away, which takes 80 tons of fuel, and the ship has 0. The GM can"
    voyage = roll(misjump(2, 2, 1), **trip("a", "b"), houseRules={"jumpRoll": "always"})
    assert any(told in notice["text"] for notice in voyage["notices"] if notice["code"] == "stranded")
    detail = refusal("planRoute", "jumpSpace", **trip("a", "b") | voyage["next"]).detail
    assert (told in detail, "jumpRating" in detail) == (True, False)


def test_fuel_can_be_brought_to_an_empty_hex_but_not_skimmed_there():
    assert refused(**trip("a", "b"), legs=[leg("jump", "a", (0, -1)), {"kind": "skim"}]) == (
        "invalidTrip",
        "/legs/1",
    )
    assert fly([leg("refuel", (0, -1)), leg("jump", (0, -1), "a")], ship={"fuel": 0})["status"] == "arrived"


def test_with_the_flag_a_call_or_the_destination_may_be_an_empty_hex():
    request = trip("a", (0, -2), map=RIFT, ship={"fuelCapacity": 80}, reserveFuel=0, allowEmptyHexes=True)
    assert (stops(plan(**request)), roll(**request)["location"]["hex"]["row"]) == ([-1, -2], -2)
    run = request | {"calls": [{"place": at((0, -2)), "stayMinutes": 60}, {"place": at("b")}], "destination": None}
    run |= {"ship": {"fuelCapacity": 140}, "carryOn": True, "houseRules": {"jumpRoll": "always"}}
    route = plan(**run)
    assert (stops(route), [each["index"] for each in route["calls"]]) == ([-1, -2, -1, "a", 1, 2, "b"], [0, 1])
    assert plan(**run, legs=route["legs"])["legs"] == route["legs"]
    found = refusal("planRoute", "jumpSpace", **request | {"allowEmptyHexes": False})
    assert (found.code, found.faults[0].pointer) == ("invalidTrip", "/destination")
    assert "`allowEmptyHexes`" in found.detail


@pytest.mark.parametrize("carry_on", [False, True])
def test_a_run_that_ends_with_a_call_in_an_empty_hex_can_be_sent_back(carry_on):
    run = {"map": RIFT, "origin": at("a"), "calls": [{"place": at((0, 1))}], "ship": THREE_PARSECS}
    run |= {"allowEmptyHexes": True, "carryOn": carry_on}
    route = plan(**run)
    assert plan(**run, legs=route["legs"]) == route
    assert roll(**run, legs=route["legs"]) == roll(**run)


def test_a_crew_carries_on_to_the_empty_hex_where_its_written_legs_end():
    request = {"map": RIFT, "ship": THREE_PARSECS, "allowEmptyHexes": True, "houseRules": {"jumpRoll": "always"}}
    luck = {"1.check": 12, "1.jump": 12}
    voyage = roll(misjump(1, 2, 4) | luck, **request, legs=[leg("jump", "a", (0, 1))], carryOn=True)
    assert (voyage["status"], voyage["attempts"], voyage["location"]["hex"]["row"]) == ("arrived", 2, 1)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_crew_comes_back_from_a_misjump_off_the_map(allowed):
    request = trip("a", "b", ship={"fuelCapacity": 100}, houseRules={"jumpRoll": "always"}, carryOn=True)
    luck = {f"{number}.{name}": 12 for number in range(1, 9) for name in ("check", "jump")}
    voyage = roll(misjump(3, 1, 1) | luck, **request, allowEmptyHexes=allowed)
    assert (voyage["status"], voyage["attempts"]) == ("arrived", 2)


def test_a_large_tank_brings_back_the_ships_that_are_thrown_no_further_than_it_reaches():
    """One jump leaves fuel for 20 parsecs. Of 36 throws of the distance, 30 are 20 or less, and 6 are 24 or more."""
    ship = {"jumpRating": 3, "fuelCapacity": 20 * 21}
    route = plan(**trip("a", "b", ship=ship, houseRules={"jumpRoll": "always"}, carryOn=True), navigator={"skill": 3})
    misjumps = 1 - route["odds"]["arrival"]["value"]
    assert route["journey"]["stranded"] / misjumps == pytest.approx(6 / 36, abs=0.01)


def test_the_flag_is_not_suggested_for_a_rift_that_is_wider_than_the_tank():
    chart = {"systems": [world("a", 0, "A"), world("b", 900, "A", col=900)]}
    found = refusal("planRoute", "jumpSpace", **trip("a", "b", map=chart, ship=THREE_PARSECS))
    assert (found.code, "allowEmptyHexes" in found.detail) == ("noRoute", False)


def test_a_star_with_no_hex_has_a_port_but_no_neighbours():
    chart = {"systems": [world("a", 0), {"id": "lost"}]}
    assert kinds(plan(**trip("lost", "lost/port", map=chart))) == "transit"
    assert call("findReach", "jumpSpace", map=chart, origin=at("lost"))["systems"] == []


def test_a_lost_crew_passes_over_a_nearer_star_that_leads_nowhere():
    """It comes out in 0006, two parsecs from `lone` and five from `b`."""
    chart = {"systems": [world("a", 0, "A"), world("b", 1, "A"), world("lone", 8, "A")]}
    request = trip("a", "b", map=chart, ship={"fuelCapacity": 120}, houseRules={"jumpRoll": "always"}, carryOn=True)
    luck = {f"{number}.{name}": 12 for number in range(1, 6) for name in ("check", "jump")}
    voyage = roll(misjump(2, 3, 4) | luck, **request)
    assert (voyage["status"], voyage["systems"], voyage["ship"]["fuel"]) == ("arrived", ["a", "b"], 0)


def test_a_chart_draws_a_route_through_its_empty_hexes_and_not_past_them():
    route = plan(**trip("a", "c", map=RIFT, ship=THREE_PARSECS, allowEmptyHexes=True))
    svg = call("drawMap", "jumpSpace", map=RIFT, route=route["systems"], legs=route["legs"])["svg"]
    drawn = ElementTree.fromstring(svg).find(".//*[@class='route']")
    assert len(drawn.findall("{*}path")) == 6
    rows = [float(ring.get("cy")) / (RADIUS * 3**0.5) for ring in drawn.findall("{*}circle")]
    assert rows == pytest.approx([1, 2, 4, 5], abs=0.01)


@pytest.mark.parametrize("layout", ["oddQ", "evenQ", "oddR", "evenR"])
@pytest.mark.parametrize("far", [(0, 7), (7, 0), (7, 1), (1, 7)])
def test_a_rift_is_crossed_by_the_fewest_jumps_on_a_map_of_any_shape(layout, far):
    chart = {"hexLayout": layout, "systems": [world("a", 0, "A"), world("b", far[1], "A", col=far[0])]}
    route = plan(**trip("a", "b", map=chart, ship={"jumpRating": 3, "fuelCapacity": 160}, allowEmptyHexes=True))
    assert (kinds(route), route["parsecs"]) == ("jump jump jump", distance(layout, (0, 0), far))
    for each in route["legs"][:2]:
        assert each["destination"]["hex"]["col"] in range(far[0] + 1)
        assert each["destination"]["hex"]["row"] in range(far[1] + 1)


def test_a_ship_stops_short_of_a_star_that_it_avoids():
    """A whole jump would end at `red`. In one column, the four parsecs then take three jumps."""
    chart = {"systems": [world("a", 0, "A"), world("red", 2), world("b", 4, "A")]}
    request = trip("a", "b", map=chart, ship={"jumpRating": 2, "fuelCapacity": 80}, allowEmptyHexes=True)
    assert stops(plan(**request)) == ["red", "b"]
    assert stops(plan(**request, avoid=["red"])) == [1, 3, "b"]


def test_runners_up_differ_by_more_than_their_empty_hexes():
    chart = {"systems": [world("a", 0, "A"), world("b", 3, "A", col=3)]}
    request = trip("a", "b", map=chart, ship={"jumpRating": 3, "fuelCapacity": 120}, allowEmptyHexes=True)
    assert len(call("planRoute", "jumpSpace", **request, maxRoutes=3)["routes"]) == 1


def test_it_makes_a_short_jump_wherever_one_is_needed():
    """With rows 1, 4 and 6 barred, the only stops that are at most two parsecs apart are in rows 2, 3 and 5."""
    chart = {"systems": [world("a", 0, "A"), world("b", 7, "A"), *[world(f"x{row}", row) for row in (1, 4, 6)]]}
    request = trip("a", "b", map=chart, ship={"jumpRating": 2, "fuelCapacity": 140}, avoid=["x1", "x4", "x6"])
    assert stops(plan(**request, allowEmptyHexes=True)) == [2, 3, 5, "b"]


@pytest.mark.parametrize("credits", [None, 0])
def test_a_lost_crew_goes_straight_home_though_a_star_is_nearer(credits):
    """It comes out in 0004, three parsecs from `b`. The way by `p` has eight jumps, and needs fuel."""
    way_round = [(1, 5), (2, 5), (2, 4), (2, 3), (2, 2), (1, 1)]
    stars = [world("a", 0, "A"), world("b", 1, "A"), world("p", 5, "A")]
    chart = {"systems": stars + [world(f"{col}.{row}", row, "A", col=col) for col, row in way_round]}
    request = trip("a", "b", map=chart, ship={"fuelCapacity": 80, "credits": credits}, carryOn=True)
    luck = {f"{number}.{name}": 12 for number in range(1, 4) for name in ("check", "jump")}
    voyage = roll(misjump(1, 4, 4) | luck, **request, houseRules={"jumpRoll": "always"})
    assert (voyage["status"], voyage["systems"], voyage["costCredits"]) == ("arrived", ["a", "b"], 0)


def test_a_call_in_an_empty_hex_is_ordered_like_any_other():
    """Both orders lack fuel, as only `a` sells any. To call at `b` first takes two parsecs, and the other way three."""
    chart = {"systems": [world("a", 0, "A"), world("b", 1)]}
    calls = [{"place": at((0, 2))}, {"place": at("b")}]
    route = plan(map=chart, origin=at("a"), calls=calls, callOrder="best", allowEmptyHexes=True)
    assert [each["index"] for each in route["calls"]] == [1, 0]


@pytest.mark.parametrize("systems", [[], [world("den", 1, hidden=True)]])
def test_a_map_that_shows_no_star_has_no_route(systems):
    request = {"map": {"systems": systems}, "origin": at((0, 0)), "ship": THREE_PARSECS, "allowEmptyHexes": True}
    assert refused(**request, destination=at((0, 3))) == ("invalidTrip", "/destination")
    assert call("findReach", "jumpSpace", **request)["systems"] == []


def test_the_flag_is_not_suggested_where_an_avoided_star_fills_the_rift():
    chart = {"systems": [world("a", 0, "A"), world("x", 1), world("b", 2, "A")]}
    found = refusal("planRoute", "jumpSpace", **trip("a", "b", map=chart, ship=THREE_PARSECS, avoid=["x"]))
    assert (found.code, "allowEmptyHexes" in found.detail) == ("noRoute", False)


def test_a_stranded_ship_does_not_set_out_to_burn_its_last_fuel():
    request = trip((0, -3), "a", map=RIFT, ship={**THREE_PARSECS, "fuel": 40})
    assert "The ship is stranded" in refusal("resolveCrossing", "jumpSpace", **request).detail


def test_an_empty_hex_of_the_route_is_no_place_to_leave_for():
    """It gets to `b` with one parsec's fuel and no money, and the nearest star is three away."""
    request = trip("a", "b", map=RIFT, ship={"fuelCapacity": 80, "credits": 0}, allowEmptyHexes=True)
    assert codes(roll(**request)) == codes(roll(**request, legs=plan(**request)["legs"])) == ["cannotLeave"]
