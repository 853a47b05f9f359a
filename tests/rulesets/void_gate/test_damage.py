"""Crippled ships, and repairs."""

import pytest

from tests.rulesets.void_gate.voyages import CREW, fly, gate, plan
from tests.support import DAY, WEEK, codes

LAB = {"name": "Lab"}


def ship(*systems, **fields):
    return {**CREW["ship"], "systems": list(systems), **fields}


@pytest.mark.parametrize(
    ("systems", "crippled"),
    [
        ([{"name": "Void Drive", "state": "damaged"}], False),
        ([{"name": "void drive", "state": "disabled"}, LAB], True),
        ([{"name": "Void Drive", "state": "disabled", "essential": False}], False),
        ([{"name": "Sails", "state": "destroyed"}, LAB], False),
        ([{"name": "Reactor", "state": "destroyed", "essential": True}, LAB], True),
        ([{"name": "Lab", "state": "destroyed"}], True),
    ],
)
@pytest.mark.parametrize("leg", [gate(), {"kind": "gateless"}])
def test_a_crippled_ship_starts_no_jump(leg, systems, crippled):
    result, route = fly([leg], ship=ship(*systems)), plan(legs=[leg], ship=ship(*systems))
    assert (result["status"], route["feasible"]) == ("halted" if crippled else "arrived", not crippled)
    assert ("shipCrippled" in codes(result)) == ("shipCrippled" in codes(route)) == crippled


def test_it_flies_to_the_gate_on_thrusters_and_pays_nothing_there():
    broken = ship({"name": "Void Drive", "state": "destroyed"}, LAB)
    result = fly([{"kind": "betweenRegions"}, gate()], {"0.check": 80}, ship=broken)
    assert (result["status"], result["minutes"], result["costCredits"]) == ("halted", 6 * DAY, 0)


def test_the_drive_recharges_during_its_repair():
    broken = ship({"name": "Void Drive", "state": "destroyed"}, rechargeMinutes=2 * DAY)
    result = fly([{"kind": "repair", "system": "Void Drive", "minutes": DAY, "credits": 700}, gate()], ship=broken)
    assert (result["status"], result["minutes"], result["costCredits"]) == ("arrived", 2 * DAY + 3 * WEEK, 10_700)
    assert result["ship"]["systems"][0]["state"] == "working"
