from fractions import Fraction

import pytest

from tests.rulesets.spike_drill.voyages import MAP, SYSTEMS, drill, fly, hop, plan, roll, star, trip
from tests.support import DAY, codes, place, rolled

ROWS = (
    ["energySpike"]
    + ["shearSurge"] * 2
    + ["powerSpike"] * 3
    + ["offCourse"] * 4
    + ["caughtEarly"] * 3
    + ["twiceAsLong"] * 2
    + ["blindLuck"]
)
WRECK = ["destroyed"] * 3


def mishap(total, totals=(), **fields):
    """A failed drill from b to c."""
    request = {"map": MAP, "ship": {"systems": SYSTEMS}, **fields}
    return fly([hop("b", "c")], {"0.check": 2, "0.mishap": total, **dict(totals)}, **request)


def options(voyage, purpose):
    return next(each["options"] for each in voyage["rolls"] if each["id"] == f"legs.0.{purpose}")


def states(voyage):
    return [system["state"] for system in voyage["ship"]["systems"]]


def ending(voyage):
    return voyage["status"], place(voyage["location"]), (voyage["minutes"] - 30) / DAY


@pytest.mark.parametrize(("total", "row"), list(enumerate(ROWS, 3)))
def test_every_total_has_its_row(total, row):
    assert mishap(total)["mishaps"][0] == {"leg": 0, "row": row}


@pytest.mark.parametrize(("distance", "stars"), [(1, "bd"), (2, "abd"), (3, "abde"), (6, "abde")])
def test_an_energy_spike_wrecks_the_ship_near_the_target(distance, stars):
    voyage = mishap(3, {"0.distance": distance, "0.star": 2})
    assert options(voyage, "star") == list(stars)
    assert (ending(voyage), states(voyage)) == (("displaced", stars[1], 6), WRECK)
    assert "shipCrippled" in codes(voyage)


def test_with_no_star_near_the_target_the_ship_is_back_at_its_origin():
    totals = {"0.check": 2, "0.mishap": 3, "0.distance": 6}
    voyage = fly([hop("e", "far")], totals, map=MAP, ship={"driveRating": 8})
    assert ending(voyage) == ("displaced", "e", 6)


def test_no_mishap_lands_at_a_hidden_star():
    chart = {"systems": [star("veil", 1, hidden=True), *MAP["systems"]]}
    assert options(mishap(3, {"0.distance": 1}, map=chart), "star") == ["b", "d"]
    assert place(mishap(4, {"0.system.1": 2}, map=chart)["location"]) == "a"


def test_a_shear_surge_disables_systems_and_lands_near_the_origin():
    voyage = mishap(4, {"0.system.0": 1, "0.system.1": 2, "0.system.2": 2})
    assert (ending(voyage), states(voyage)) == (("displaced", "a", 6), ["disabled", "working", "working"])


@pytest.mark.parametrize(("order", "landing"), [(1, "b"), (-1, "d")])
def test_a_tie_for_the_nearest_star_goes_by_map_order(order, landing):
    chart = {"systems": MAP["systems"][::order]}
    voyage = fly([hop("c", "a")], {"0.check": 2, "0.mishap": 5}, map=chart, ship={"driveRating": 2})
    assert place(voyage["location"]) == landing


@pytest.mark.parametrize(("total", "hit"), [(5, {"0.system.1": 1}), (6, {"0.system": 2})])
def test_losing_the_drive_is_an_energy_spike(total, hit):
    voyage = mishap(total, {**hit, "0.distance": 1, "0.star": 2})
    assert (ending(voyage), states(voyage)) == (("displaced", "d", 6), WRECK)


def test_a_power_spike_disables_a_system_and_costs_the_base_time():
    voyage = mishap(8, {"0.system": 3, "0.check.2": 7})
    assert (ending(voyage), states(voyage)) == (("arrived", "c", 12), ["working", "working", "disabled"])


@pytest.mark.parametrize(
    ("system", "status"),
    [
        ({"id": "spikeDrive", "name": "Spike drive"}, "displaced"),
        ({"name": "Drive"}, "displaced"),
        ({"name": "Reactor", "essential": True}, "displaced"),
        ({"name": "Spike drive", "essential": False}, "arrived"),
        ({"name": "Gun"}, "arrived"),
    ],
)
def test_the_drive_is_any_essential_system(system, status):
    assert mishap(7, {"0.check.2": 7}, ship={"systems": [system]})["status"] == status


def test_each_lost_system_makes_the_drive_likelier_to_be_next():
    # No check passes, so of the 66 mishap rolls that change anything 10 arrive and 46 are power spikes.
    hopeless, ship = drill(uncharted=True), {"systems": SYSTEMS[:2], "fuelCapacity": 2}
    arrives, loses_the_gun = Fraction(10, 66), Fraction(23, 66)
    with_gun = arrives + loses_the_gun * arrives
    assert Fraction(plan(legs=[hopeless], ship=ship)["odds"]["arrival"]["fraction"]) == with_gun
    twice = arrives * with_gun + loses_the_gun * arrives * arrives
    assert Fraction(plan(legs=[hopeless, hopeless], ship=ship)["odds"]["arrival"]["fraction"]) == twice


@pytest.mark.parametrize(("total", "days"), [(9, 12), (12, 12), (13, 6), (15, 6)])
def test_a_drift_repeats_the_check_with_or_without_the_base_time(total, days):
    voyage = mishap(total, {"0.check.2": 7})
    assert (ending(voyage), states(voyage)) == (("arrived", "c", days), ["working"] * 3)
    assert rolled(voyage) == ["0.check", "0.mishap", "0.check.2"]


@pytest.mark.parametrize(("total", "days"), [(16, 12), (17, 12), (18, 6)])
def test_the_top_rows_arrive_with_no_new_check(total, days):
    voyage = mishap(total)
    assert (ending(voyage), rolled(voyage)) == (("arrived", "c", days), ["0.check", "0.mishap"])


def test_a_wreck_drills_again_only_after_a_repair():
    wreck = mishap(3)["ship"] | {"fuel": 1}
    halted = fly([drill()], ship=wreck)
    assert (halted["status"], codes(halted), halted["minutes"]) == ("halted", ["shipCrippled"], 0)
    repair = {"kind": "repair", "system": "spikeDrive", "minutes": DAY, "credits": 40}
    mended = fly([repair, drill()], {"1.check": 7}, ship=wreck)
    assert (mended["status"], mended["minutes"], mended["costCredits"]) == ("arrived", 30 + 7 * DAY, 40)


def test_a_displaced_crew_carries_on_by_way_of_new_fuel():
    totals = {"0.check": 2, "0.mishap": 4, "2.check": 8}
    voyage = roll(totals, **trip("b", "c", carryOn=True, ship={"driveRating": 2}))
    # 3 days astray to a, 2 for its fuel, and 6 to c.
    assert (voyage["status"], voyage["attempts"], voyage["minutes"]) == ("arrived", 2, 60 + 11 * DAY)


def test_a_crew_that_comes_out_dry_where_no_fuel_is_sold_is_stranded():
    voyage = roll({"0.check": 2, "0.mishap": 4}, **trip("c", "b", carryOn=True))
    assert ending(voyage) == ("displaced", "d", 6)
    assert {"stranded", "cannotLeave"} <= set(codes(voyage))


@pytest.mark.parametrize(("total", "hit"), [(4, {"0.system.0": 1}), (6, {})])
def test_a_damaged_drive_can_still_be_hit(total, hit):
    voyage = mishap(total, hit, ship={"systems": [{"name": "Spike drive", "state": "damaged"}]})
    assert (voyage["status"], states(voyage)) == ("displaced", ["destroyed"])
