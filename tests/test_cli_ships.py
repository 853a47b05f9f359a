import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from leygate.cli import main, ship_lock
from tests.rulesets.spike_drill.voyages import MAP, hop, table_dice
from tests.support import DAY, LEYGATE, ROOT, call

NEW = ["--ruleset", "spikeDrill", "--map", "map.json", "--from", "a", "--credits", "2000", "--tank", "3"]
SHIP = ["--ship", "ship.json"]
SURE = ["--starfarer", "1"]
BROKE = ["--fuel", "0", "--credits", "0"]
DRILL = 6 * DAY + 30


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.json").write_text(json.dumps(MAP))

    def printed(*arguments, code=0):
        assert main(arguments) == code
        return "".join(capsys.readouterr())

    return printed


def kept():
    return json.loads(Path("ship.json").read_text(encoding="utf-8"))


def dice(totals):
    return ["--seed", "s", "--set", f"rolls={json.dumps(table_dice(totals))}"]


def test_voyages_from_the_file_are_those_of_the_returned_ship(run):
    request = {"map": MAP, "origin": {"system": "a"}, "navigator": {"skill": 2}}
    request["ship"], minute = {"credits": 2000, "fuelCapacity": 3, "fuelScoops": True}, 0
    run("ship", "ship.json", *NEW, "--skill", "2", "--scoops")
    for seed, goal in enumerate("cadb"):
        due = call("resolveCrossing", "spikeDrill", **request, destination={"system": goal}, seed=f"s{seed}")
        assert json.loads(run("resolve", *SHIP, "--to", goal, "--seed", f"s{seed}", "--json")) == due
        request |= {"origin": due["location"], "ship": due["ship"]}
        minute += due["minutes"]
    assert kept()["minute"] == minute > 0


def test_resolve_makes_the_file_and_the_clock_runs_on(run):
    run("resolve", *SHIP, *NEW, *SURE, "--to", "b")
    lines = run("resolve", *SHIP, "--to", "c").splitlines()
    assert lines[2].startswith("day   6 00:30  Enters")
    assert lines[-2:] == ["Ship at c: credits 2000, fuel 1, fuelCapacity 3", "Date: day 12 01:00"]
    assert "no plan left" in run("resolve", *SHIP, code=2)


def test_only_a_settled_roll_changes_the_file(run):
    run("ship", "ship.json", *NEW)
    before = Path("ship.json").read_bytes()
    assert "b: 6 days 30 minutes" in run("reach", *SHIP)
    assert "3 days" in run("plan", *SHIP, "--to", "b", "--drive", "2")
    assert "<svg" in run("draw", *SHIP)
    assert "credits 2000" in run("ship", "ship.json")
    asking = ["--seed", "s", "--set", 'askFor=["check"]']
    assert "Waiting for" in run("resolve", *SHIP, "--to", "b", "--credits", "1", *asking)
    run("resolve", *SHIP, "--to", "nowhere", code=2)
    run("ship", "ship.json", "--to", "far", code=3)
    run("ship", "ship.json", "--earn", "-2001", code=2)
    assert "spikeDrill" in run("resolve", *SHIP, "--ruleset", "aether", "--to", "b", code=2)
    assert Path("ship.json").read_bytes() == before


def test_a_wreck_is_mended_and_goes_on_with_its_plan(run):
    wreck = dice({"0.check": 2, "0.mishap": 3, "0.distance": 1, "0.star": 1})
    assert "Still to reach c" in run("resolve", *SHIP, *NEW, "--to", "c", "--deadline-days", "30", *wreck)
    assert "Still to reach c, by day 30 00:00" in run("resolve", *SHIP)
    run("repair", *SHIP, "spike drive", "--days", "0.5", "--price", "300")
    assert [each["state"] for each in kept()["ship"]["systems"]] == ["working"] + ["destroyed"] * 5
    run("repair", *SHIP)
    run("refuel", *SHIP, "--units", "1")
    assert "Still to reach c, by day 30 00:00" in run("wait", *SHIP, "--days", "2")
    assert (kept()["ship"]["credits"], kept()["ship"]["fuel"]) == (1200, 3)
    # Buying from the rim takes two crossings of two days.
    assert kept()["plan"]["deadlineMinutes"] == 30 * DAY - DRILL - DAY // 2 - 4 * DAY - 2 * DAY
    assert json.loads(run("resolve", *SHIP, *SURE, "--json"))["deadlineMet"] is True
    assert (kept()["location"], kept()["plan"]) == ({"system": "c"}, {})


def test_a_new_goal_says_what_it_gives_up(run):
    run("ship", "ship.json", *NEW, *SURE, "--to", "d", "--via", "c")
    assert "No longer to stop at c\nNo longer to reach d\n" in run("resolve", *SHIP, "--to", "b")
    run("ship", "ship.json", "--to", "d")
    assert "No longer to reach d" in run("ship", "ship.json", "--no-plan")
    assert kept()["plan"] == {}


def test_flags_win_and_are_kept_but_lists_grow(run):
    run("ship", "ship.json", *NEW, "--set", 'ship.systems=[{"name": "Drive", "state": "damaged"}]', "--discovered", "a")
    run("ship", "ship.json", "--earn", "50", "--system", "drive", "--system", "Scoops", "--discovered", "b")
    run("ship", "ship.json", "--fuel", "0")
    run("leg", "scoop", *SHIP)
    run("leg", "betweenRegions", "trim=false", "--to", "belt", *SHIP)
    ship = kept()["ship"]
    assert ship["systems"] == [{"name": "Drive", "state": "damaged"}, {"name": "Scoops", "state": "working"}]
    assert (ship["credits"], ship["fuel"], kept()["discovered"], kept()["minute"]) == (2050, 3, ["a", "b"], 6 * DAY)
    assert kept()["location"] == {"system": "a", "region": "belt"}


def test_dice_and_the_gms_eyes_are_not_kept(run):
    run("resolve", *SHIP, *NEW, "--to", "c", *BROKE, "--anyway", "--include-hidden", "--seed", "xyz")
    assert kept()["plan"] == {"destination": {"system": "c"}}
    assert "xyz" not in json.dumps(kept())


def test_the_map_is_found_from_the_files_own_folder(run, monkeypatch):
    Path("ships").mkdir()
    run("ship", "ships/ship.json", *NEW)
    monkeypatch.chdir("ships")
    assert "Route 1" in run("plan", *SHIP, "--to", "b")


OURS = {"format": "leygate-ship", "version": 1, "ruleset": "spikeDrill"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "not a ship file"),
        ("My notes", "not a ship file"),
        (MAP, "not a ship file"),
        ({"ruleset": "spikeDrill", "ship": {}}, "not a ship file"),
        (OURS | {"version": 2}, "`version` is not"),
        (OURS | {"ship": {"fule": 1}}, 'Did you mean "fuel"? (At /ship/fule.)'),
        (OURS | {"plan": {"via": "a"}}, "`via` must be a list. (At /plan/via.)"),
        (OURS | {"cargo": "tea"}, "`cargo` is not a known field"),
        (OURS | {"ruleset": "warp"}, "`ruleset`"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(run, content, words):
    text = content if isinstance(content, str) else json.dumps(content)
    Path("ship.json").write_text(text)
    printed = run("resolve", *SHIP, *NEW, "--to", "b", code=2)
    assert ("invalidFile: ship.json: " in printed, words in printed) == (True, True)
    assert Path("ship.json").read_text() == text


def test_a_file_of_version_1_opens(run):
    stored = OURS | {"maps": ["map.json"], "minute": 1440, "location": {"system": "b"}, "discovered": []}
    stored |= {"ship": {"credits": 7, "driveRating": 2}, "navigator": {"starfarer": 1}}
    stored |= {"houseRules": {"fuelPriceCredits": 1}, "plan": {"destination": {"system": "c"}, "deadlineMinutes": 9}}
    Path("ship.json").write_text("\ufeff" + json.dumps(stored), encoding="utf-8")
    assert run("resolve", *SHIP).endswith("Ship at c: credits 7, driveRating 2, fuel 0\nDate: day 4 00:30\n")
    assert kept()["houseRules"] == stored["houseRules"]


def test_a_failed_write_shows_no_roll_and_leaves_the_old_file(run, monkeypatch):
    run("ship", "ship.json", *NEW)
    before = Path("ship.json").read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    printed = run("resolve", *SHIP, "--to", "b", code=2)
    assert ("No space left" in printed, "Drills" in printed) == (True, False)
    assert Path("ship.json").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["map.json", "ship.json"]


def test_a_link_and_a_private_file_stay_so(run):
    run("ship", "ship.json", *NEW)
    Path("ship.json").chmod(0o600)
    Path("link.json").symlink_to("ship.json")
    run("wait", "--ship", "link.json", "--days", "1")
    assert (Path("link.json").is_symlink(), Path("ship.json").stat().st_mode & 0o777) == (True, 0o600)
    assert kept()["minute"] == DAY


def test_a_flag_that_the_ruleset_lacks_is_named(run):
    assert "spikeDrill has no use for --tons" in run("plan", *NEW, "--to", "b", "--tons", "200", code=2)


def test_a_run_shows_the_day_of_each_call_and_keeps_those_that_are_left(run):
    run("ship", "ship.json", *NEW, *SURE)
    run("wait", *SHIP, "--days", "100")
    calls = ["--call", "c", "--by-days", "13.5", "--call", "b", "--stay-days", "2", "--by-days", "7"]
    run("ship", "ship.json", *calls, "--best-order")
    assert run("plan", *SHIP).splitlines()[1:3] == [
        "  Call at b: typically day 106, gets there 100%, in time 100% (due day 107 00:00)",
        "  Call at c: typically day 114, gets there 100%, in time 0% (due day 113 12:00)",
    ]
    wreck = dice({"0.check": 12, "2.check": 2, "2.mishap": 3, "2.distance": 1, "2.star": 2})
    lines = run("resolve", *SHIP, "--starfarer", "0", *wreck).splitlines()
    assert lines[-4] == "Called at b on day 106 00:30, in time"
    assert lines[-2:] == ["Date: day 114 01:00", "Still to call at c, overdue by 13 hours"]
    run("repair", *SHIP, "--days", "1")
    assert "Called at c on day 121 01:30, late by 7 days 13 hours 30 minutes" in run("resolve", *SHIP, *SURE)
    assert kept()["plan"] == {}


@pytest.mark.parametrize(
    "flags", [["--stay-days", "1"], ["--call", "b", "--by-days", "1", "--by-days", "2"], ["--deadline-days", "nan"]]
)
def test_days_that_belong_to_no_call_or_are_no_number_are_refused(run, flags):
    with pytest.raises(SystemExit, match="2"):
        run("plan", *NEW, *flags)


def test_flags_for_the_reserve_the_tags_and_the_objectives(run):
    assert (
        json.loads(run("resolve", *NEW, *SURE, "--to", "b", "--fuel", "1", "--reserve", "2", "--json"))["ship"]["fuel"]
        == 2
    )
    assert "Route 1 (best, fastest, cheapest and safest)." in run("plan", *NEW, "--to", "b", "--compare")
    systems = [system | {"tags": ["Red"]} if system["id"] == "b" else system for system in MAP["systems"]]
    Path("map.json").write_text(json.dumps({"systems": systems}))
    assert "noRoute" in run("plan", *NEW, "--to", "c", "--avoid-tag", "red", code=3)


def test_a_port_ends_a_place_only_under_rules_that_have_one(run):
    Path("map.json").write_text(json.dumps({"systems": [{"id": "a", "regions": [{"id": "port"}]}]}))
    for ruleset, place in (("jumpSpace", {"inPort": True}), ("voidGate", {"region": "port"})):
        run("ship", "ship.json", "--ruleset", ruleset, "--map", "map.json", "--from", "a/port")
        assert kept()["location"] == {"system": "a", **place}
        Path("ship.json").unlink()


def test_the_manuals_campaign_can_be_played(run):
    Path("examples").symlink_to(ROOT / "examples")
    (session,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/command-line.md").read_text(encoding="utf-8"), re.DOTALL)
    printed = [run(*shlex.split(line, comments=True)[1:]) for line in session.replace("\\\n", "").splitlines()]
    assert "".join(printed).count("Called at") == 2


def test_a_ship_at_a_hidden_star_is_not_given_away(run):
    systems = [*MAP["systems"], {"id": "Lair", "hidden": True, "hex": {"col": 1, "row": 0}}]
    Path("map.json").write_text(json.dumps({"systems": systems}))
    run("resolve", *SHIP, *NEW, *SURE, "--to", "Lair", "--include-hidden")
    for command in (["reach", *SHIP], ["draw", *SHIP], ["refuel", *SHIP], ["ship", "ship.json"]):
        printed = run(*command, code=2)
        assert ("--discovered" in printed, "Lair" in printed) == (True, False)
    run("ship", "ship.json", "--discovered", "Lair")
    assert "From Lair" in run("reach", *SHIP)


def files_here():
    return sorted(path.name for path in Path().iterdir())


def test_commands_at_once_each_see_the_others_change(run):
    run("ship", "ship.json", *NEW, *SURE)
    Path("link.json").symlink_to("ship.json")
    commands = [["ship", "ship.json", "--earn", "1"], ["ship", "link.json", "--earn", "20"]]
    commands += [["repair", *SHIP, "--price", "300"], ["resolve", *SHIP, "--to", "b"]]
    processes = [subprocess.Popen([LEYGATE, *command], stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0] * 4
    assert (kept()["ship"]["credits"], kept()["minute"]) == (2000 + 1 + 20 - 300, DRILL)
    assert files_here() == ["link.json", "map.json", "ship.json"]


CHANGES = [["ship", "ship.json", "--earn", "1"], ["wait", *SHIP, "--days", "1"], ["resolve", *SHIP, "--to", "b"]]
READINGS = [["ship", "ship.json"], ["plan", *SHIP, "--to", "b"], ["reach", *SHIP], ["draw", *SHIP]]


def test_a_file_in_use_can_be_read_but_not_changed(run, monkeypatch):
    run("ship", "ship.json", *NEW)
    monkeypatch.setattr(ship_lock, "WAIT_SECONDS", 0)
    with ship_lock.changing(Path("ship.json")):
        for command in CHANGES:
            assert "Another command is changing ship.json" in run(*command, code=3)
        for command in READINGS:
            run(*command)
        run("ship", "other.json", *NEW)


def test_a_command_that_dies_does_not_lock_the_file_for_ever(run):
    run("ship", "ship.json", *NEW)
    source = "import os, pathlib, leygate.cli.ship_lock as lock\n"
    source += "with lock.changing(pathlib.Path('ship.json')): os._exit(0)"
    subprocess.run([sys.executable, "-c", source], check=True)
    assert len(files_here()) == 3
    run("ship", "ship.json", "--earn", "1")
    assert files_here() == ["map.json", "ship.json"]


def test_a_read_only_file_is_not_replaced(run):
    run("ship", "ship.json", *NEW)
    before = Path("ship.json").read_bytes()
    Path("ship.json").chmod(0o444)
    for command in CHANGES:
        assert "it is read-only" in run(*command, code=2)
    for command in READINGS:
        run(*command)
    assert Path("ship.json").read_bytes() == before


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("x" * 300, "File name too long"),
        ("loop", "Too many levels of symbolic links"),
        ("loop/ship.json", "Too many levels of symbolic links"),
        ("map.json/ship.json", "Not a directory"),
        (".", "Is a directory"),
        pytest.param(
            "shut/ship.json",
            "Permission denied",
            marks=pytest.mark.skipif(os.geteuid() == 0, reason="root may read all"),
        ),
    ],
    ids=range(6),
)
def test_a_path_that_the_system_refuses_is_bad_input(run, path, cause):
    Path("loop").symlink_to("loop")
    Path("shut").mkdir(mode=0)
    run("ship", "ship.json", *NEW)
    commands = [[path if word == "ship.json" else word for word in command] for command in CHANGES + READINGS]
    commands += [[*command, "--map", path] for command in CHANGES + READINGS]
    commands += [["quote", "--ship", path], ["plan", path], ["import", path, "--ruleset", "aether"]]
    for command in [*commands, ["check-ruleset", "aether", path]]:
        assert cause in run(*command, code=2), command
    Path("ship.json").write_text(json.dumps(kept() | {"maps": [path]}))
    assert cause in run("reach", *SHIP, code=2)
    Path("shut").rmdir()


def test_a_ship_may_have_the_longest_name_but_not_a_missing_folder(run):
    assert "its folder does not exist" in run("ship", "fleet/ship.json", *NEW, code=2)
    run("ship", "x" * 255, *NEW)
    assert files_here() == ["map.json", "x" * 255]


# The drill to c burns the one load, and another costs 500 credits.
SHORT = ["--from", "b", "--to", "d", "--reserve", "0", "--fuel", "1", "--credits", "0"]


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--json"],
        ["--one-attempt"],
        ["--seed", "s", "--set", 'askFor=["check"]'],
        dice({"0.check": 2, "0.mishap": 3, "0.distance": 1, "0.star": 1}),
    ],
)
def test_a_ship_does_not_set_out_on_what_it_cannot_pay_for_whatever_the_dice(run, flags):
    printed = run("resolve", *SHIP, *NEW, *SHORT, *flags, code=3)
    assert printed.startswith("leygate: cannotPay: The ship is short of 500 credits")
    assert (printed.count("\n"), files_here()) == (1, ["map.json"])


def test_a_mishap_that_would_throw_the_ship_to_its_goal_makes_no_difference(run):
    # A shear surge leaves the ship at the star nearest its origin, other than the drill's target.
    legs = json.dumps([hop("b", "c"), hop("c", "b"), hop("b", "a")])
    lucky = [*NEW, "--from", "b", "--fuel", "1", "--set", f"legs={legs}", "--carry-on", "--reserve", "0"]
    lucky += [*dice({"0.check": 2, "0.mishap": 4}), "--json"]
    assert json.loads(run("resolve", *lucky))["status"] == "arrived"
    run("resolve", *SHIP, *lucky, code=3)


def test_a_kept_plan_that_cannot_be_paid_for_is_flown_only_anyway(run):
    run("ship", "ship.json", *NEW, *SURE, *SHORT)
    assert "--anyway" in run("resolve", *SHIP, code=3)
    assert kept()["minute"] == 0
    run("resolve", *SHIP, "--anyway")
    assert (kept()["minute"], kept()["location"]) == (DRILL, {"system": "c"})


def test_without_a_kept_ship_a_voyage_halts_where_it_runs_short(run):
    assert json.loads(run("resolve", *NEW, *SURE, *SHORT, "--json"))["status"] == "halted"


def test_written_legs_must_be_paid_for_too(run):
    run("ship", "ship.json", *NEW, "--fuel", "0", "--credits", "600")
    before = Path("ship.json").read_bytes()
    assert "short of 100 credits" in run("repair", *SHIP, "--price", "700", code=3)
    assert "short of 400 credits" in run("refuel", *SHIP, "--units", "2", code=3)
    assert "short of 1 load of fuel" in run("leg", "drill", "--to", "b", *SHIP, code=3)
    legs = json.dumps([{"kind": "repair", "credits": 500}] * 3)
    assert "short of 900 credits" in run("resolve", *SHIP, "--set", f"legs={legs}", code=3)
    assert Path("ship.json").read_bytes() == before
    assert "short of 100 credits" in run("repair", *SHIP, "--price", "700", "--anyway")


def test_a_store_other_than_fuel_counts(run):
    run("ship", "ship.json", "--ruleset", "aether")
    assert "short of a kick bomb" in run("leg", "betweenRegions", "entry=adrift", *SHIP, code=3)


@pytest.fixture
def at_the_gates(run):
    """At drive 1, a week of a gate costs 1,000 credits: 4,000 straight to c, and 6,000 by way of b."""
    gates = [{"between": list(ends), "time": time, "unit": "weeks"} for ends, time in (("ab", 3), ("bc", 3), ("ac", 4))]
    Path("map.json").write_text(json.dumps({"systems": [{"id": name} for name in "abc"], "gates": gates}))
    run("ship", "ship.json", "--ruleset", "voidGate", "--map", "map.json", "--from", "a", "--drive", "1")


def test_it_is_the_chosen_route_that_must_be_paid_for(run, at_the_gates):
    trip = [*SHIP, "--to", "c", "--credits", "5000"]
    assert "short of 1,000 credits" in run("resolve", *trip, "--route", "2", code=3)
    run("resolve", *trip)
    assert kept()["ship"]["credits"] == 1000


def test_a_quote_is_for_the_kept_ship(run, at_the_gates):
    run("ship", "ship.json", "--credits", "3500")
    before = Path("ship.json").read_bytes()
    assert re.match("4,000 credits .* 500 credits short", run("quote", *SHIP, "--to", "c"))
    assert run("quote", *SHIP, "--from", "b", "--to", "c").startswith("3,000 credits")
    assert run("quote", *SHIP, "--time", "2", "--unit", "weeks").startswith("2,000 credits")
    assert Path("ship.json").read_bytes() == before
    run("ship", "other.json", "--ruleset", "aether")
    assert "aether, which has no quoteGateJump" in run("quote", "--ship", "other.json", code=2)


def test_a_reach_names_what_stands_in_the_way(run, at_the_gates):
    printed = run("reach", *SHIP, "--credits", "3500")
    assert ("but the ship is short of 500 credits" in printed, "fuel" in printed) == (True, False)
    broken = 'ship.systems=[{"name": "Void drive", "state": "disabled"}]'
    assert "but the ship needs repairs" in run("reach", *SHIP, "--set", broken)
    Path("map.json").write_text(json.dumps(MAP))
    assert "but the ship is short of fuel" in run("reach", *NEW, "--from", "b", "--fuel", "0")


def test_a_file_that_0_3_0_wrote_loses_nothing_and_goes_on_with_its_plan(run):
    old = (ROOT / "tests/fixtures/ship-0.3.0.json").read_text(encoding="utf-8")
    Path("ship.json").write_text(old)
    run("ship", "ship.json", "--earn", "1")
    expected = json.loads(old)
    expected["ship"] |= {"credits": 2301, "wrecked": False}
    assert kept() == expected
    assert "Called at c on day 12 01:00, in time" in run("resolve", *SHIP)


def test_a_file_of_0_3_0_keeps_its_ship_at_the_first_of_two_namesakes(run):
    worlds = [("0101", "Tarn"), ("0102", "Fell"), ("0103", "Tarn")]
    Path("fen.tab").write_text("\n".join(["Hex\tName\tUWP", *(f"{at}\t{name}\tA000000-0" for at, name in worlds)]))
    old = {"format": "leygate-ship", "version": 1, "ruleset": "jumpSpace", "maps": ["fen.tab"], "minute": 0}
    old |= {"location": {"system": "tarn"}, "plan": {"calls": [{"place": {"system": "fell"}}]}}
    old["plan"]["destination"] = {"system": "tarn"}
    Path("ship.json").write_text(json.dumps(old))
    voyage = json.loads(run("resolve", *SHIP, "--json"))
    assert (voyage["systems"], kept()["location"]) == (["tarn-0101", "fell", "tarn-0101"], {"system": "tarn-0101"})
    assert "ambiguousPlace" in run("plan", *SHIP, "--to", "tarn", code=2)
