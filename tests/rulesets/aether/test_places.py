import pytest

from tests.rulesets.aether.voyages import MAP, PASS, fly, plan, refused
from tests.support import place

HOME = {"region": "home"}
GROUND = {**HOME, "surface": True}


@pytest.mark.parametrize(
    ("origin", "destination", "fields", "kinds"),
    [
        (GROUND, GROUND, {}, ""),
        (GROUND, HOME, {}, "ascent"),
        (HOME, GROUND, {}, "descent"),
        (HOME, {"system": "a"}, {}, ""),
        (GROUND, {"site": "moon", "surface": True}, {}, "ascent withinRegion descent"),
        ({"site": "moon"}, HOME, {}, "withinRegion"),
        ({"region": "belt"}, {"site": "moon"}, {}, "betweenRegions withinRegion"),
        (HOME, {"region": "roads"}, {}, "leyLine"),
        (HOME, {"region": "roads"}, {"avoidDropZones": True}, "leyLine betweenRegions"),
        (GROUND, {"region": "port"}, {}, "ascent leyLine betweenRegions"),
        (HOME, {"system": "south"}, {}, "leyLine leyLine"),
        (HOME, HOME, {"via": ["b"]}, "leyLine leyLine betweenRegions"),
        ({"system": "b", "region": "Any Name"}, {"system": "b", "region": "any  name"}, {}, ""),
    ],
)
def test_the_legs_between_two_places(origin, destination, fields, kinds):
    route = plan(map=MAP, origin=origin, destination=destination, **fields)
    assert " ".join(leg["kind"] for leg in route["legs"]) == kinds


def test_only_the_first_jump_is_rushed_or_enters_from_the_origins_zone():
    legs = plan(map=MAP, origin=GROUND, destination={"system": "south"}, rushed=True)["legs"]
    assert [(leg["entry"], leg["rushed"]) for leg in legs] == [(None, False), ("habitable", True), ("outer", False)]


@pytest.mark.parametrize(
    ("system", "region", "source"),
    [("e", "port", "survey"), ("c", "c1", "atlas"), ("a", "belt", "atlas"), ("lone", "l1", "none")],
)
def test_a_crossing_between_regions_has_the_best_free_local_rutter(system, region, source):
    destination = {"system": system, "region": region}
    planned = plan(map=MAP, origin={"system": system}, destination=destination)
    written = plan(map=MAP, legs=[{"kind": "betweenRegions", "destination": destination}])
    for route in (planned, written):
        assert (route["legs"][0]["rutter"]["source"], route["costCredits"]) == (source, 0)


def test_the_location_can_be_the_next_origin():
    goal = {"site": "moon", "surface": True, "lowGravity": True}
    landed = fly(None, map=MAP, origin=HOME, destination=goal)
    assert (place(landed["location"]), landed["ship"]["fuel"]) == ("a/home/moon", 9)
    onward = plan(map=MAP, origin=landed["location"], destination={"system": "b"}, ship=landed["ship"])
    assert (onward["legs"][0]["kind"], onward["fuel"]) == ("ascent", 0)


def test_the_summary_can_be_read_aloud():
    totals = {**PASS, "0.bleedOff": 2, "1.time": 1}
    result = fly(None, totals, map=MAP, origin={"system": "a"}, destination={"region": "port"})
    assert result["summary"] == "Arrives at Port after 21 days 14 hours."


def test_a_route_that_cannot_be_paid_for_says_what_is_short_and_where():
    chart = {**MAP, "leyLines": [{**line, "inAtlas": line["id"] == "main"} for line in MAP["leyLines"]]}
    route = plan(map=chart, origin=GROUND, destination={"system": "south"}, ship={"credits": 50})
    (notice,) = route["notices"]
    assert (route["feasible"], notice["code"], notice["leg"]) == (False, "cannotPay", 2)
    assert "short of 20 credits for its 3rd leg, the ley-line from c to south" in notice["text"]


@pytest.mark.parametrize(("kind", "surface"), [("descent", True), ("surface", True), ("ascent", False)])
def test_a_leg_to_a_named_place_ends_on_the_ground_or_in_orbit_as_its_kind_says(kind, surface):
    result = fly([{"kind": kind, "destination": {**HOME, "surface": not surface}}], map=MAP)
    assert result["location"]["surface"] == surface


def test_low_gravity_holds_for_as_long_as_the_ship_stays():
    legs = [{"kind": "ascent", "origin": {**GROUND, "lowGravity": True}}, {"kind": "descent"}, {"kind": "ascent"}]
    assert fly(legs)["ship"]["fuel"] == 10


def test_a_leg_inside_a_system_stays_in_it():
    leg = {"kind": "betweenRegions", "origin": {"system": "x", "region": "p"}, "destination": {"region": "q"}}
    assert place(fly([leg], PASS)["location"]) == "x/q"
    assert place(fly([leg], {"0.check": 2, "0.mishap": 10})["location"]) == "x"
    assert refused([{**leg, "destination": {"system": "y"}}]) == ("invalidTrip", "/legs/0/destination/system")


def test_a_hidden_stop_past_the_end_of_a_line_needs_no_hex():
    systems = [{"id": name, "hex": {"col": 0, "row": row}} for name, row in (("a", 0), ("b", 4))]
    lines = [{"id": "l", "rank": 1, "stops": ["a", "b", "h"]}]
    chart = {"systems": [*systems, {"id": "h", "hidden": True}], "leyLines": lines}
    assert plan(map=chart, origin={"system": "a"}, destination={"system": "b"})["legs"][0]["hexes"] == 4
