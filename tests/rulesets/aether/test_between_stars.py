"""Along the main line, a is at hex 0, b at 1, c at 3, d at 4 and e at 7."""

import pytest

from tests.rulesets.aether.voyages import MAP, PASS, between, fly, kinds, line, plan, refused, trip
from tests.support import DAY, codes, place, refusal


def sail(origin, hexes, **fields):
    origin = {"system": origin} if isinstance(origin, str) else origin
    return {"kind": "leyLine", "line": "main", "origin": origin, "hexes": hexes, **fields}


@pytest.mark.parametrize(
    ("leg", "point"),
    [
        (sail("a", 2), ("b", "c", 1)),
        (sail("a", 6), ("d", "e", 2)),
        (sail("e", 1), ("e", "d", 1)),
        (sail("c", 1, toward="a"), ("c", "b", 1)),
        (sail("c", 2, toward="d"), ("d", "e", 1)),
        (sail(between("d", "e", 1), 1, toward="e"), ("d", "e", 2)),
        (sail(between("d", "e", 1), 3, toward="d"), ("c", "b", 1)),
    ],
)
def test_an_exit_lies_between_the_stop_behind_and_the_stop_ahead(leg, point):
    result = fly([leg], PASS, map=MAP)
    assert (result["status"], result["location"]["system"]) == ("arrived", None)
    assert result["location"]["between"] == between(*point)["between"]


@pytest.mark.parametrize(("leg", "star"), [(sail("a", 3), "c"), (sail("d", 4, toward="c"), "a"), (sail("a", 7), "e")])
def test_an_exit_at_a_star_is_at_that_star(leg, star):
    location = fly([leg], PASS, map=MAP)["location"]
    assert (location["system"], location["between"]) == (star, None)


def test_an_exit_at_a_star_comes_out_in_its_arrival_area():
    assert place(fly([sail("a", 7)], PASS, map=MAP)["location"]) == "e/roads"


@pytest.mark.parametrize(
    ("leg", "fields"), [(sail("c", 1), {"map": MAP}), (sail("a", 2, rank=3), {}), (sail(None, 2), {"map": MAP})]
)
def test_without_a_direction_a_map_or_an_origin_the_gm_decides(leg, fields):
    result = fly([leg], PASS, **fields)
    assert (result["status"], result["location"], codes(result)) == ("arrived", None, ["gmDecides"])


@pytest.mark.parametrize(
    ("leg", "code", "pointer"),
    [
        (sail("a", 8), "invalidTrip", "/legs/0/hexes"),
        (sail("b", 2, toward="a"), "invalidTrip", "/legs/0/hexes"),
        (sail("b", 1, toward="north"), "invalidTrip", "/legs/0/toward"),
        (sail("b", 1, toward="b"), "invalidTrip", "/legs/0/toward"),
        (sail("b", 1, toward="nowhere"), "unknownPlace", "/legs/0/toward"),
        (sail(between("north", "c", 1, "cross"), 1, toward="e"), "invalidTrip", "/legs/0/origin"),
        ({"kind": "refuel", "origin": between("b", "c", 1)}, "invalidTrip", "/legs/0"),
        ({"kind": "betweenRegions", "origin": between("b", "c", 1)}, "invalidTrip", "/legs/0"),
    ],
)
def test_a_leg_that_does_not_fit_the_line(leg, code, pointer):
    assert refused([leg], map=MAP) == (code, pointer)


@pytest.mark.parametrize(
    ("origin", "code"),
    [
        (between("a", "b", 8), "invalidTrip"),
        (between("b", "b", 1), "invalidTrip"),
        (between("b", "north", 1), "invalidTrip"),
        (between("b", "nowhere", 1), "unknownPlace"),
        (between("b", "c", 1, "nothing"), "unknownPlace"),
        ({**between("b", "c", 1), "system": "b"}, "invalidTrip"),
    ],
)
def test_a_place_that_does_not_fit_the_line(origin, code):
    error = refusal("planRoute", "aether", **trip(origin, "a"))
    assert (error.code, error.faults[0].pointer.startswith("/origin")) == (code, True)


@pytest.mark.parametrize(
    "origin", [between("b", "c", 1), between("c", "b", 1), between("a", "e", 2), between("e", "a", 5)]
)
@pytest.mark.parametrize(("goal", "hexes", "systems"), [("a", 2, ["b", "a"]), ("e", 5, ["c", "d", "e"])])
def test_the_place_is_an_origin_in_both_directions_by_any_two_stops(origin, goal, hexes, systems):
    route = plan(**trip(origin, goal))
    assert ([(leg["hexes"], leg["entry"]) for leg in route["legs"]], route["systems"]) == ([(hexes, "deep")], systems)
    assert route["minutes"]["min"] == 60 + hexes * 3 * DAY


def test_a_point_that_falls_on_a_star_is_that_star():
    route = plan(**trip(between("a", "e", 3), "south"))
    assert (route["systems"], kinds(route)) == (["c", "south"], "leyLine")


def test_the_returned_place_leads_on_and_the_routes_legs_need_no_map():
    out = fly([sail("a", 2)], {**PASS, "0.bleedOff": 1}, map=MAP)
    route = plan(**trip(out["location"], "south", ship=out["ship"]))
    for fields in ({"map": MAP}, {}):
        result = fly(route["legs"], {**PASS, "0.bleedOff": 1}, ship=out["ship"], **fields)
        assert (place(result["location"]), result["minutes"]) == ("south", 30 + 60 + 3 * DAY + 30 + 30 + 2 * DAY)


def test_the_ship_stays_at_its_point_while_it_waits():
    result = fly([sail("a", 2), {"kind": "wait", "minutes": 5}, {"kind": "combat"}], PASS, map=MAP)
    assert result["location"]["between"] == between("b", "c", 1)["between"]


@pytest.mark.parametrize(
    ("mishap", "stars"), [(3, ["b", "c", "e"]), (4, ["a", "b", "c"]), (10, ["c", "north", "south"])]
)
def test_mishaps_from_between_stars_name_their_stars(mishap, stars):
    result = fly(None, {"0.check": 2, "0.mishap": mishap}, **trip(between("b", "c", 1), "d"))
    assert [roll["options"] for roll in result["rolls"] if roll["options"]] == [stars]


@pytest.mark.parametrize(("recovery", "direction", "star"), [(10, 1, "b"), (10, 2, "c"), (9, 1, "a"), (9, 2, "d")])
def test_a_power_spike_counts_stars_outward_from_an_exit(recovery, direction, star):
    totals = {"0.check": 2, "0.mishap": 7, "0.recovery": recovery, "0.direction": direction}
    assert place(fly([sail("a", 2)], totals, map=MAP)["location"]) == star


def test_a_leg_with_no_line_is_no_early_exit():
    assert codes(fly([line()], PASS, map=MAP)) == []
