"""A ship that lists no systems is marked `wrecked`, and stays so until it is mended."""

import dataclasses

import pytest

from leygate.registry import Registry
from tests.engine.test_journeys import WRECK, dice, roll
from tests.fixtures import skip_drive_0_2_0 as skip_drive
from tests.rulesets.aether.voyages import MAP, plan, refused, trip
from tests.support import call, codes, place

WRECKED = {"wrecked": True}
REPAIR = {"kind": "repair"}
# For each ruleset: a ship that is fit for a jump, and that jump.
JUMPS = {
    "aether": ({}, {"kind": "leyLine", "rank": 1, "hexes": 1}),
    "voidGate": ({"driveRating": 1}, {"kind": "gate", "time": 1, "unit": "weeks"}),
    "spikeDrill": ({}, {"kind": "drill", "hexes": 1}),
    "jumpSpace": ({}, {"kind": "jump", "parsecs": 1}),
}


@pytest.mark.parametrize("carry_on", [False, True])
def test_a_wreck_comes_back_marked_and_next_does_not_sail_it(carry_on):
    request = trip("a", "b", carryOn=carry_on)
    wreck = roll(request, WRECK)
    assert (wreck["ship"]["wrecked"], codes(wreck).count("shipCrippled")) == (True, 1)
    onward = roll(request | wreck["next"])
    assert (onward["status"], onward["minutes"], onward["next"]) == ("halted", 0, None)
    assert onward["ship"] == wreck["ship"]
    mended = roll(request | wreck["next"], legs=[REPAIR], rolls=dice({"1.check": 12}))
    assert (mended["status"], place(mended["location"]), mended["ship"]["wrecked"]) == ("arrived", "b", False)
    assert mended["timeline"][0]["text"] == "Repairs the wreck at a: no time, no fee."


def test_a_ship_that_lists_systems_needs_no_mark():
    ship = roll(trip("a", "b", ship={"systems": [{"name": "Galley"}]}), WRECK)["ship"]
    assert (ship["wrecked"], ship["systems"][0]["state"]) == (False, "destroyed")


@pytest.mark.parametrize("ruleset", JUMPS)
@pytest.mark.parametrize(
    ("systems", "before", "is_mended"),
    [
        ([], [], False),
        ([], [{"kind": "wait", "minutes": 5}], False),
        ([], [REPAIR | {"credits": 1_000}], True),
        ([{"name": "Hold"}], [], False),
        ([{"name": "Hold"}], [REPAIR | {"system": "Hold"}], False),
        ([{"name": "Hold"}], [REPAIR], True),
    ],
)
def test_only_a_repair_that_names_no_system_frees_the_jump(ruleset, systems, before, is_mended):
    ship, jump = JUMPS[ruleset]
    request = {"ship": ship | WRECKED | {"systems": systems}, "legs": [*before, jump], "seed": "s"}
    route = call("planRoute", ruleset, **request)["routes"][0]
    assert (route["feasible"], "shipCrippled" in codes(route)) == (is_mended, not is_mended)
    assert (call("resolveCrossing", ruleset, **request)["status"] == "halted") == (not is_mended)
    assert call("resolveCrossing", ruleset, **request | {"legs": before})["ship"]["wrecked"] == (not is_mended)


def test_a_repair_that_is_not_paid_for_mends_no_wreck():
    voyage = roll({"ship": WRECKED | {"credits": 1}, "legs": [REPAIR | {"credits": 2}]})
    assert (voyage["status"], voyage["ship"]["wrecked"]) == ("halted", True)


def test_a_wreck_has_no_system_to_name():
    assert refused([REPAIR | {"system": "Sails"}], ship=WRECKED) == ("invalidTrip", "/legs/0/system")


def test_a_wreck_has_the_figures_of_a_mended_ship_but_can_fly_nowhere():
    sound, wreck = (plan(**trip("a", "north", carryOn=True, ship=ship)) for ship in ({}, WRECKED))
    assert (wreck["feasible"], wreck["odds"], wreck["journey"]) == (False, sound["odds"], sound["journey"])
    reach = call("findReach", "aether", map=MAP, origin={"system": "a"}, ship=WRECKED)
    assert {each["feasible"] for each in reach["systems"]} == {False}


def test_a_wreck_cannot_jump_out_of_a_lock():
    lock = call("resolveLock", "aether", ship=WRECKED, evasion="jump", seed="s")
    assert (lock["status"], lock["ship"]["wrecked"]) == ("halted", True)
    assert lock["summary"] == "The lock holds: the target cannot evade, as it is a wreck."


@pytest.mark.parametrize("damage", [WRECKED, {"systems": [{"name": "Void drive", "state": "disabled"}]}])
def test_a_quote_warns_a_ship_that_cannot_jump(damage):
    quote = call("quoteGateJump", "voidGate", ship={"driveRating": 1} | damage, gate={"time": 1, "unit": "weeks"})
    assert codes(quote) == ["shipCrippled"]


@dataclasses.dataclass(frozen=True, kw_only=True)
class HardSkip(skip_drive.Skip):
    """It arrives, but as a wreck."""

    def fly(self, log):
        log.travel("skip", 60, "Skips.")
        log.wreck("skip")


class Reckless(skip_drive.SkipDrive):
    def skip(self, hexes):
        return HardSkip(hexes=hexes, skill=0, base_days=0)


def test_a_plugin_has_wrecks_with_no_code_of_its_own():
    registry = Registry([dataclasses.replace(skip_drive.RULESET, travel=Reckless)])
    request = {"ruleset": "skipDrive", "legs": [{"kind": "skip", "hexes": 1}]}
    ship = registry.call("resolveCrossing", request).ship
    again = registry.call("resolveCrossing", request | {"ship": ship.model_dump()})
    assert (ship.wrecked, again.status, again.minutes) == (True, "halted", 0)
