"""A plan is printed as a GM would say it."""

import dataclasses
import json
import re
from typing import get_args

import pytest

from leygate import api, cli
from leygate.parsing import inner_model
from leygate.plugin import Notice
from leygate.registry import Registry
from tests.engine.test_journey_figures import ARRIVES, two_stars
from tests.fixtures import skip_drive_0_2_0 as skip_drive
from tests.support import DAY, REGISTRY, ROOT

MAPS = ROOT / "examples" / "maps"


@pytest.fixture
def plan(capsys):
    def printed(ruleset, *flags, **fields):
        settings = [f"--set={field}={json.dumps(value)}" for field, value in fields.items()]
        assert cli.main(["plan", "--ruleset", ruleset, *map(str, flags), *settings]) == 0
        return capsys.readouterr().out

    return printed


def legs_of(printed):
    """Without their times and prices."""
    return re.findall(r"^ +\d+\. (.*?)(?:: \d[^)\n]*)?\.$", printed, re.MULTILINE)


def test_a_voyage_in_the_aether(plan):
    trip = ["--map", MAPS / "lantern-reach.json", "--from", "/wick/surface", "--to", "Beacon//Pharos Station"]
    assert legs_of(plan("aether", *trip, "--trim")) == [
        "Climb to orbit at Wick",
        "Sail The Lamplighter from Tallow to Beacon, 8 hexes at rank 3, trimmed",
        "Cross from Beacon Roads to Hearthstone, trimmed",
        "Fly on thrusters from Hearthstone to Pharos Station",
    ]


def test_a_voyage_between_districts(plan):
    trip = ["--map", MAPS / "ledger-districts.json", "--from", "Bourse/the-floor", "--to", "Landfall/first-furrow"]
    assert legs_of(plan("voidGate", *trip, "--drive", 1, ship={"driveRating": 1, "cryoTubes": True})) == [
        "Fly out from The Floor to the district gate",
        "Take the district gate from Bourse to Landfall",
        "Fly in from the district gate to First Furrow",
    ]


def test_a_drill_has_its_time_its_price_and_its_check(plan):
    legs = [{"kind": "refuel", "units": 1}, {"kind": "drill", "hexes": 1, "uncharted": True}]
    printed = plan("spikeDrill", legs=legs, ship={"fuel": 0})
    assert legs_of(printed) == ["Buy 1 load of fuel", "Drill 1 hex, with no rutter"]
    # Buying from the rim takes two crossings of two days.
    assert "   1. Buy 1 load of fuel: 4 days, 500 credits.\n" in printed
    assert "Leg 2 has a check against 13 (base difficulty 7, no rutter +6), which passes 0% of the time." in printed


def test_a_jump_from_port_to_port(plan):
    trip = ["--map", MAPS / "tallow-main.tab", "--from", "Tallow/port", "--to", "Girandole/port", "--reserve", 0]
    assert legs_of(plan("jumpSpace", *trip, "--drive", 2)) == [
        "Fly out from Tallow port to the jump limit",
        "Jump 2 parsecs from Tallow to Girandole",
        "Fly in to Girandole port",
    ]


NEEDED = {"leyLine": {"rank": 1, "hexes": 1}, "drill": {"hexes": 1}, "jump": {"parsecs": 1}, "wait": {"minutes": DAY}}
NEEDED["gate"] = {"time": 1, "unit": "weeks"}
FITTED = {
    "aether": {"ship": {"fuel": 5}},
    "voidGate": {"ship": {"driveRating": 1, "thrusterRating": 1}, "navigator": {"skill": 50}},
    "spikeDrill": {"ship": {"fuelScoops": True, "fuelCapacity": 2, "fuel": 1}},
    "jumpSpace": {"ship": {"fuelScoops": True, "processorTons": 1, "fuelCapacity": 40, "fuel": 20}},
}


@pytest.mark.parametrize("ruleset", FITTED)
def test_every_kind_of_leg_has_words_though_it_says_as_little_as_it_may(plan, ruleset):
    leg_type = inner_model(REGISTRY.offer("planRoute", ruleset).request, "legs")
    for kind in get_args(leg_type.model_fields["kind"].annotation):
        (words,) = legs_of(plan(ruleset, legs=[{"kind": kind, **NEEDED.get(kind, {})}], **FITTED[ruleset]))
        assert not re.search(r"^The |None|\b0 |\(|[a-z][A-Z]", words), words


def test_advice_is_one_sentence(plan):
    # Trim makes rank 3 rank 2, over 2 hexes.
    printed = plan("aether", "--one-attempt", **two_stars())
    assert (
        f"  Trimming would save 2 days if the check passes, and lower the chance of arriving from {ARRIVES:.1%} to "
        in printed
    )


def install(monkeypatch, ruleset):
    registry = Registry([ruleset])
    monkeypatch.setattr(cli, "installed", lambda: registry)
    monkeypatch.setattr(api, "_installed", lambda: registry)


SKIP = {"kind": "skip", "hexes": 2, "origin": {"system": "Ash"}, "destination": {"system": "Birch"}}


def test_a_plugins_leg_is_told_by_its_title_and_its_own_fields(plan, monkeypatch):
    install(monkeypatch, skip_drive.RULESET)
    assert legs_of(plan("skipDrive", legs=[SKIP])) == ["The skip from Ash to Birch (hexes: 2)"]


def test_a_plugin_may_have_its_own_words(plan, monkeypatch):
    class Wordy(skip_drive.SkipDrive):
        def leg_in_words(self, leg):
            return f"Skip {leg.hexes} hexes{self.chart.way(leg.origin, leg.destination)}"

    install(monkeypatch, dataclasses.replace(skip_drive.RULESET, travel=Wordy))
    assert legs_of(plan("skipDrive", legs=[SKIP])) == ["Skip 2 hexes from Ash to Birch"]


def test_a_plugin_may_advise_with_the_forecasts_own_words(plan, monkeypatch):
    class Advising(skip_drive.SkipDrive):
        def review_route(self, forecast):
            return {"notices": [Notice(code="advice", text=forecast.versus(forecast).strip())]}

    install(monkeypatch, dataclasses.replace(skip_drive.RULESET, travel=Advising))
    printed = plan("skipDrive", "--deadline-days", 1, legs=[SKIP])
    assert "Note: It makes the deadline 0% of the time with it, 0% without." in printed
