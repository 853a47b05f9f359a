"""Crippled ships, and repairs."""

import pytest

from tests.rulesets.aether.voyages import MAP, PASS, fly, line, plan, refused, trip
from tests.support import DAY, codes, place

LAB = {"name": "Lab"}
TORN = {"systems": [{"name": "Sails", "id": "s", "state": "disabled"}, LAB]}


@pytest.mark.parametrize(
    ("systems", "crippled"),
    [
        ([], False),
        ([{"name": "Sails", "state": "damaged"}], False),
        ([{"name": "Sails", "state": "disabled"}, LAB], True),
        ([{"name": "Fore SAIL", "state": "destroyed"}, {"name": "Aft sail"}], True),
        ([{"name": "Sailors' mess", "state": "destroyed"}, LAB], False),
        ([{"name": "Void Drive", "state": "destroyed"}, LAB], False),
        ([{"name": "Sails", "state": "disabled", "essential": False}], False),
        ([{"name": "Helm", "state": "disabled", "essential": True}, LAB], True),
        ([{"name": "Lab", "state": "destroyed"}], True),
        ([{"name": "Lab", "state": "destroyed"}, {"name": "Gun", "state": "disabled"}], False),
    ],
)
@pytest.mark.parametrize("leg", [line(), {"kind": "betweenRegions"}])
def test_a_crippled_ship_starts_no_jump(leg, systems, crippled):
    ship = {"systems": systems}
    result, route = fly([leg], navigator={"autoSuccessUpTo": 10}, ship=ship), plan(legs=[leg], ship=ship)
    assert (result["status"], route["feasible"]) == ("halted" if crippled else "arrived", not crippled)
    assert codes(result) == codes(route) == (["shipCrippled"] if crippled else [])
    assert route["shortfall"] is None


def test_it_halts_before_any_wait_roll_or_fee():
    result = fly(None, **trip("north", "c", ship={**TORN, "credits": 70, "chargeMinutes": 60}))
    assert (result["minutes"], result["rolls"], place(result["location"])) == (0, [], "north")
    assert (result["ship"]["credits"], result["ship"]["rutters"]) == (70, [])


def test_it_still_flies_on_thrusters():
    assert fly([{"kind": "withinRegion"}, {"kind": "descent"}], ship=TORN)["status"] == "arrived"


def test_damage_on_the_way_stops_the_next_voyage_but_not_this_one():
    totals = {"0.check": 2, "0.mishap": 7, "0.recovery": 12}
    result = fly(None, totals, **trip("b", "south", ship={"systems": [{"name": "Sails"}]}))
    assert (result["status"], place(result["location"]), codes(result)) == ("arrived", "south", ["shipCrippled"])
    assert fly(None, **trip(result["location"], "c", ship=result["ship"]))["status"] == "halted"


@pytest.mark.parametrize("name", ["Sails", "sails", "s"])
def test_a_repair_takes_the_gms_time_and_price_and_frees_the_jump(name):
    legs = [{"kind": "repair", "system": name, "minutes": 100, "credits": 40}, line()]
    ship = {**TORN, "credits": 50, "chargeMinutes": 120}
    result = fly(legs, {"1.check": 12}, ship=ship)
    assert (result["status"], result["minutes"], result["ship"]["credits"]) == ("arrived", 120 + 30 + 2 * DAY, 10)
    assert (result["ship"]["systems"][0]["state"], plan(legs=legs, ship=ship)["feasible"]) == ("working", True)


def test_a_repair_with_no_figures_is_free_and_leaves_the_ship_where_it_is():
    result = fly([{"kind": "repair", "system": "Sails", "origin": {"site": "moon"}}], ship=TORN, map=MAP)
    assert (result["minutes"], result["costCredits"], place(result["location"])) == (0, 0, "a/home/moon")


def test_a_repair_that_the_purse_does_not_cover_is_not_made():
    result = fly([{"kind": "repair", "system": "Sails", "credits": 51}], ship={**TORN, "credits": 50})
    assert (result["status"], result["ship"]["systems"][0]["state"]) == ("halted", "disabled")


def test_repairing_another_system_frees_nothing():
    assert fly([{"kind": "repair", "system": "Lab"}, line()], PASS, ship=TORN)["status"] == "halted"


def test_a_repair_names_one_of_the_ships_systems():
    assert refused([{"kind": "repair", "system": "Keel"}], ship=TORN) == ("invalidTrip", "/legs/0/system")


def test_a_repair_that_names_no_system_mends_them_all():
    systems = [{"name": "Sails", "state": "destroyed"}, {"name": "Hold"}, {"name": "Lab", "state": "damaged"}]
    voyage = fly([{"kind": "repair", "minutes": 60, "credits": 5}], ship={"systems": systems})
    assert [system["state"] for system in voyage["ship"]["systems"]] == ["working"] * 3
    assert (voyage["minutes"], voyage["costCredits"]) == (60, 5)
    assert "Repairs Sails and Lab" in voyage["timeline"][0]["text"]
    assert "nothing to repair" in fly([{"kind": "repair"}])["timeline"][0]["text"]


def test_a_repair_that_names_no_system_mends_what_broke_earlier_in_the_voyage():
    totals = {"0.check": 2, "0.mishap": 7, "0.recovery": 12}
    voyage = fly([line(), {"kind": "repair"}], totals, ship={"systems": [{"name": "Sails"}]})
    assert (voyage["ship"]["systems"][0]["state"], codes(voyage)) == ("working", [])
    assert voyage["timeline"][-1]["text"] == "Repairs Sails: no time, no fee."
