import contextlib
import json
import resource
import subprocess
from pathlib import Path

import pytest

from leygate.cli import main
from tests.support import LEYGATE, ROOT, call

AETHER = ["--ruleset", "aether", "--map", str(ROOT / "examples/maps/lantern-reach.json")]
SHEETS = ROOT / "examples" / "sheets"


def test_a_quote_from_flags(capsys):
    assert main(["quote", "--drive", "2", "--time", "5", "--unit", "weeks", "--credits", "9000"]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert first == "10,000 credits for 3 weeks in the gate, then 2 days to recharge. The ship is 1,000 credits short."
    assert second.startswith("Fee: 1,000 (base fee) × 1")


def test_flags_and_settings_override_a_request_file(tmp_path, capsys):
    request = {"legs": [{"kind": "ascent"}], "ship": {"fuel": 1, "credits": 5}}
    (tmp_path / "trip.json").write_text("\ufeff" + json.dumps({"ruleset": "aether", **request}), encoding="utf-8")
    assert main(["resolve", str(tmp_path / "trip.json"), "--seed", "7", "--set", "ship.fuel=0", "--json"]) == 0
    expected = call("resolveCrossing", "aether", **{**request, "ship": {"fuel": 0, "credits": 5}}, seed="7")
    assert json.loads(capsys.readouterr().out) == expected
    assert expected["status"] == "halted"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (
            ["plan", *AETHER, "--from", "talow", "--to", "beacon"],
            2,
            'unknownPlace at /origin/system: No system on the map is called "talow"',
        ),
        (["plan", *AETHER, "--from", "tallow", "--to", "noon", "--avoid", "brazier", "--avoid", "sable"], 3, "noRoute"),
        (["plan", "missing.json"], 2, "missing.json: No such file"),
        (["plan", "--from", "a"], 2, "--ruleset aether, jumpSpace, spikeDrill or voidGate"),
        (["quote", "--time", "1", "--unit", "weeks"], 3, "On the command line: --drive."),
        (["quote", "--set", "ship"], 2, "FIELD=VALUE"),
    ],
)
def test_exit_codes_tell_bad_input_from_what_cannot_be_done(arguments, code, words, capsys):
    assert main(arguments) == code
    printed = capsys.readouterr()
    assert (printed.out, words in printed.err) == ("", True)


def test_import_prints_the_map_and_reports_apart():
    command = [LEYGATE, "import", SHEETS / "systems.csv", SHEETS / "ley-lines.csv", "--ruleset", "aether"]
    done = subprocess.run(command, capture_output=True, check=True, env={"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"})
    assert json.loads(done.stdout)["systems"][0]["name"] == "Île Claire"
    assert done.stderr.splitlines()[-1] == b"The map has 5 systems, 8 regions, 0 sites and 3 ley-lines."


def test_a_file_in_another_encoding_is_named_with_its_row(tmp_path, capsys):
    (tmp_path / "old.csv").write_bytes("Name\nAsh\nÎle\n".encode("cp1252"))
    assert main(["import", str(tmp_path / "old.csv"), "--ruleset", "aether"]) == 2
    assert "old.csv, row 3: This is not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_name_cannot_steer_the_terminal(flags, capsys):
    legs = json.dumps([{"kind": "combat", "origin": {"system": "\x1b[2J\x9b"}}])
    assert main(["resolve", "--ruleset", "aether", "--set", f"legs={legs}", *flags]) == 0
    printed = capsys.readouterr().out
    assert "[2J" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


def test_a_command_offers_only_flags_that_its_request_has(capsys):
    with pytest.raises(SystemExit):
        main(["resolve-lock", "--help"])
    shown = capsys.readouterr().out
    assert ("--credits" in shown, "--drive" in shown, "--via" in shown) == (True, False, False)


def test_a_reader_that_leaves_early_causes_no_traceback():
    with subprocess.Popen([LEYGATE, "draw", *AETHER], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (400_000_000, 400_000_000))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["plan", "/dev/zero"], 3, "/dev/zero is past the limit of 16,777,216 bytes"),
        (["plan", "-"], 3, "past the limit"),
        (["import", "/dev/zero", "--ruleset", "aether"], 3, "past the limit"),
        (["quote", "--set", "ship=" + "[" * 100_000], 2, "--set ship is nested too deeply"),
        (["quote", "--set", "ship" + ".a" * 50_000 + "=1"], 2, "invalidRequest"),
        (["quote", "--set", b"seed=\xff"], 2, "invalidRequest"),
        (["quote", "--set", b"\xff=1"], 2, "invalidRequest"),
    ],
    ids=range(7),
)
def test_endless_and_deep_input_is_refused_under_a_cap_on_memory(arguments, code, words):
    with Path("/dev/zero").open("rb") as endless:
        done = subprocess.run(
            [LEYGATE, *arguments], stdin=endless, capture_output=True, text=True, preexec_fn=cap_memory, timeout=120
        )
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (code, True, False)


@pytest.mark.parametrize("mark", ["\n", "\r", "\x85", "\u2028", "\u202e", "\u2067"])
def test_a_name_cannot_forge_a_line(mark, tmp_path, capsys):
    name = f"Ash{mark}Forged"
    chart = {"systems": [{"id": name, "name": name, "hex": {"col": 0, "row": 0}}]}
    path = tmp_path / f"{name}.json"
    path.write_text(json.dumps(chart))
    on_map = ["--ruleset", "aether", "--map", str(path)]
    legs = ["--set", "legs=" + json.dumps([{"kind": "combat", "origin": {"system": name}}])]
    for arguments in (
        ["plan", "--ruleset", "aether", *legs],
        ["resolve", "--ruleset", "aether", *legs, "--seed", name],
        ["resolve", "--ruleset", "aether", *legs, "--json"],
        ["plan", *on_map, "--from", "Ash Forge", "--to", "Ash Forge"],
        ["draw", *on_map],
        ["import", str(path), "--ruleset", "aether"],
        ["plan", str(path) + ".missing"],
        ["quote", "request.json", name],
    ):
        with contextlib.suppress(SystemExit):
            main(arguments)
        printed = "".join(capsys.readouterr())
        assert ("Forged" in printed, mark + "Forged" in printed) == (True, False), arguments
