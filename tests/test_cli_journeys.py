import json
import re

import pytest

from leygate.cli import main
from tests.support import DAY, ROOT

# Ids that no sentence holds, so that one in the output stands out.
CHART = {
    "systems": [
        {"id": "id-ash", "name": "Ash", "regions": [{"id": "id-hearth", "name": "Hearth"}]},
        {"id": "id-birch", "name": "Birch"},
        {"id": "id-cedar", "name": "Cedar", "regions": [{"id": "id-quay", "name": "Quay", "arrivalArea": True}]},
    ],
    "leyLines": [
        {
            "id": "id-road",
            "name": "The Road",
            "rank": 3,
            "stops": ["id-ash", "id-birch", "id-cedar"],
            "hopHexes": [2, 1],
            "rutter": {"source": "survey", "feeCredits": 100},
        }
    ],
}


@pytest.fixture
def run(tmp_path, capsys):
    path = tmp_path / "map.json"
    path.write_text(json.dumps(CHART))

    def printed(command, *flags, totals=None):
        arguments = [command, "--ruleset", "aether", "--map", str(path), "--from", "Ash/Hearth", *flags]
        if totals:
            rolls = [{"id": f"legs.{name}", "total": total} for name, total in totals.items()]
            arguments += ["--seed", "s", "--set", f"rolls={json.dumps(rolls)}"]
        assert main(arguments) == 0
        return capsys.readouterr().out

    return printed


def test_a_plan_shows_the_journey_by_default(run):
    assert "average journey" in run("plan", "--to", "Cedar")
    assert "average journey" not in run("plan", "--to", "Cedar", "--one-attempt")
    assert json.loads(run("plan", "--to", "Cedar", "--json"))["routes"][0]["journey"] is None


@pytest.mark.parametrize("flags", [["--set", 'legs=[{"kind": "ascent"}]'], ["--set", "legs=[]"]])
def test_a_plan_of_given_legs_needs_no_flag(flags, capsys):
    assert main(["plan", "--ruleset", "aether", *flags]) == 0
    assert "journey" not in capsys.readouterr().out


def test_names_are_printed_and_not_ids(run):
    drift = {"0.check": 2, "0.mishap": 10, "0.bleedOff": 1}
    outputs = [
        run("plan", "--to", "Cedar/Quay", "--via", "Birch"),
        run("resolve", "--to", "Cedar", "--one-attempt", totals=drift),
        run("resolve", "--to", "Cedar", "--carry-on", totals=drift | {"1.check": 12}),
        run("resolve", "--to", "Cedar", "--set", 'askFor=["star"]', totals=drift | {"0.mishap": 3}),
        run("reach"),
    ]
    for output in outputs:
        assert "Birch" in output
        assert re.findall(r"id-\w+", output) == []


def test_a_roll_ends_with_the_ships_state(run):
    lines = run("resolve", "--to", "Cedar", "--credits", "250", totals={"0.check": 12, "0.bleedOff": 3}).splitlines()
    assert "day   6 00:30    Passes Birch." in lines
    assert lines[-1].startswith("Ship at Cedar/Quay: ")
    for words in ("credits 150", "fuel 10", "chargeMinutes 90", "The Road"):
        assert words in lines[-1]


def test_a_roll_carries_on_unless_it_is_one_attempt_or_a_replay(run, tmp_path):
    totals = {"0.check": 2, "0.mishap": 10, "1.check": 12}
    stored = tmp_path / "request.json"
    stored.write_text("{}")
    for flags, place in (([], "Cedar"), (["--one-attempt"], "Birch"), ([str(stored)], "Birch")):
        assert run("resolve", "--to", "Cedar", *flags, totals=totals).splitlines()[-1].startswith(f"Ship at {place}")


def test_a_roll_flies_the_route_that_the_plan_shows_first(capsys):
    trip = ["--ruleset", "aether", "--map", str(ROOT / "examples/maps/lantern-reach.json"), "--skill", "1"]
    trip += ["--from", "Quench", "--to", "Verdigris"]
    passes = [{"id": f"legs.{leg}.check", "total": 12} for leg in (0, 1)]
    for flags, star in (([], "Lodestar"), (["--one-attempt"], "Amaranth")):
        for command in (["plan"], ["resolve", "--set", f"rolls={json.dumps(passes)}"]):
            assert main([*command, *trip, *flags]) == 0
            assert star in capsys.readouterr().out


def test_the_ships_systems_have_a_flag(run):
    ending = run("resolve", "--to", "Cedar", "--system", "Sails", "--system", "Hold", "--json")
    assert [each["name"] for each in json.loads(ending)["ship"]["systems"]] == ["Sails", "Hold"]


def test_a_roll_ends_with_the_id_of_the_roll_that_it_waits_for(run):
    flags = ["--to", "Cedar", "--carry-on", "--set", 'askFor=["check"]']
    assert "legs.1.check" in run("resolve", *flags, totals={"0.check": 2, "0.mishap": 10}).splitlines()[-1]


def test_a_reach_lists_the_systems_within_its_limits(run):
    # On the atlas, at difficulty 9, 7559 voyages in 19740 arrive.
    assert run("reach", "--credits", "0", "--within-days", "7").splitlines()[1:] == [
        "  Birch: 6 days 30 minutes, arrives 38.3%"
    ]
    systems = json.loads(run("reach", "--json"))["systems"]
    assert [(each["minutes"]["median"], each["costCredits"]) for each in systems] == [
        (30 + 6 * DAY, 100),
        (30 + 9 * DAY, 100),
    ]
