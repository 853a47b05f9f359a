import ast
import dataclasses
import itertools
import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from typing import Literal

import httpx
import pytest

from leygate import conformance
from leygate import plugin as lg
from leygate.engine.journeys.spending import Spending
from leygate.refusals import PluginError
from leygate.registry import Registry
from leygate.rulesets import aether
from leygate.web.graphql.schema import build_schema
from tests.fixtures import skip_drive_0_2_0
from tests.support import LEYGATE, REGISTRY, ROOT, code_blocks, running_server

EXAMPLE = ROOT / "examples" / "skip-drive"
sys.path.append(str(EXAMPLE))
import skip_drive  # noqa: E402

RULESETS = {**REGISTRY.rulesets, "skipDrive": skip_drive.RULESET}
MANUAL = (ROOT / "docs" / "writing-a-ruleset.md").read_text(encoding="utf-8")
SYSTEMS = [{"name": "Sails"}, {"name": "Hold"}]
MORE_TRIPS = {
    "aether": [
        {
            "legs": [
                {"kind": "leyLine", "line": "x", "rank": 2, "hexes": 1, "trim": True},
                {"kind": "withinRegion", "trim": True},
                {"kind": "refuel"},
                {"kind": "betweenRegions", "rushed": True, "rollSeparately": True},
            ],
            "ship": {"systems": SYSTEMS},
        },
    ],
    "jumpSpace": [
        {
            "legs": [{"kind": "skim"}, {"kind": "jump", "parsecs": 1}, {"kind": "transit", "size": 3}],
            "ship": {"fuel": 0, "fuelScoops": True, "driveHits": 1},
            "navigator": {"skill": 2},
        },
    ],
    "spikeDrill": [
        {
            "legs": [
                {"kind": "betweenRegions", "trim": True},
                {"kind": "drill", "hexes": 2, "trim": True, "rushed": True},
                {"kind": "refuel"},
                {"kind": "drill", "hexes": 1, "uncharted": True},
                {"kind": "scoop"},
            ],
            "ship": {"driveRating": 2, "fuelScoops": True, "systems": [{"name": "Spike drive"}, {"name": "Hold"}]},
            "navigator": {"skill": 2},
        },
    ],
    "voidGate": [
        {
            "legs": [
                {"kind": "districtApproach"},
                {"kind": "wait", "minutes": 9},
                {"kind": "gateless", "mapped": False},
                {"kind": "withinRegion"},
            ],
            "ship": {"driveRating": 1, "rechargeMinutes": 17000, "systems": SYSTEMS},
            "navigator": {"skill": 40},
        },
    ],
}


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("name", RULESETS)
def test_every_ruleset_passes_every_check(name, check):
    assert check(RULESETS[name], MORE_TRIPS.get(name, ())) is None


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_a_ruleset_written_for_the_last_release_passes_every_check(check):
    """The fixture is the example of release 0.2.0. It must never be edited."""
    assert check(skip_drive_0_2_0.RULESET) is None


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"stores": ["range"]}, "`stores` must map each field to a function"),
        ({"stores": {"range": "hexes"}}, "`stores` must map each field to a function"),
        ({"stores": {"fuel": str}}, 'It has no "fuel"'),
        ({"cooldown": "rechargeMinutes"}, 'It has no "rechargeMinutes"'),
    ],
)
def test_stores_of_the_wrong_shape_are_refused_at_load(attributes, cause):
    travel = type("Faulty", (skip_drive.SkipDrive,), attributes)
    with pytest.raises(PluginError, match=cause):
        Registry([dataclasses.replace(skip_drive.RULESET, travel=travel)])


def _drifts(self, log, clock=itertools.count()):  # noqa: B008
    log.step("skip", next(clock), "")


def _slower_when_named(self, log):
    log.step("skip", 4000 if log.way else 3000, "")


def _harms_when_named(self, log):
    log.step("skip", 3000, "")
    if log.way:
        log.mark_damaged()


def _wrecks_when_named(self, log):
    log.step("skip", 3000, "")
    if log.roll("time", "1d6", "") == 1:
        log.stray("fellBack")
        if log.way:
            log.wreck("skip")


def _leaks(self, state, leg, end, pointer):
    raise lg.Refusal("outOfRange", pointer, str([system.id for system in self.trip.map.systems]))


def _weights_swapped(self, state, way, hexes):
    """The search sees a long skip as a short one, and a short one as long."""
    return [dataclasses.replace(self.skip(4 - way.kind), credits=skip_drive.FARE * way.kind)]


def _true_leg(self, state, way, move, destination):
    return skip_drive.Leg(kind="skip", hexes=way.kind, origin=state.place, destination=destination)


@pytest.mark.parametrize(
    ("check", "faults"),
    [
        (conformance.contracts_hold, {"Skip.fly": _drifts}),
        (conformance.replays, {"Skip.fly": _drifts}),
        (conformance.timelines_add_up, {"Skip.fly": lambda self, log: log.step("unlisted", 1, "")}),
        (conformance.odds_match_rolls, {"Skip.fly": _slower_when_named}),
        (conformance.journeys_match_rolls, {"Skip.fly": _slower_when_named}),
        (conformance.journeys_match_rolls, {"Skip.fly": _harms_when_named}),
        (conformance.journeys_match_rolls, {"Skip.fly": _wrecks_when_named}),
        (conformance.runs_match_rolls, {"Skip.fly": _slower_when_named}),
        (conformance.routes_are_ranked, {"SkipDrive.moves": _weights_swapped, "SkipDrive.leg": _true_leg}),
        (conformance.hidden_stays_hidden, {"SkipDrive.take": _leaks}),
    ],
)
@pytest.mark.usefixtures("fresh_counts")
def test_each_check_catches_its_fault(check, faults, monkeypatch):
    for name, fault in faults.items():
        monkeypatch.setattr(f"skip_drive.{name}", fault)
    with pytest.raises(conformance.Nonconforming):
        check(skip_drive.RULESET)


def test_figures_that_leave_out_the_purse_are_caught(monkeypatch):
    monkeypatch.setattr(Spending, "plenty", lambda *_: 0)
    with pytest.raises(conformance.Nonconforming):
        conformance.tight_purses_match_rolls(skip_drive.RULESET)


def test_a_ruleset_that_flies_a_hidden_connection_is_caught(monkeypatch):
    monkeypatch.setattr(lg.Chart, "shows", lambda self, thing: not (thing.hidden and isinstance(thing, lg.System)))
    with pytest.raises(conformance.Nonconforming, match="`leyLines` counts while it is hidden"):
        conformance.hidden_is_as_if_absent(aether.RULESET)


def test_the_interface_is_small_and_all_in_the_manual():
    assert len(lg.__all__) <= 48
    assert [name for name in lg.__all__ if not re.search(rf"`{name}[`.(\[]", MANUAL)] == []


def test_every_class_that_the_manual_names_is_in_the_interface():
    classes = set(re.findall(r"`([A-Z][a-z]\w*)[`.(\[]", MANUAL)) - {"Literal", "None"}
    assert {"SharedCheck", "Landings"} <= classes <= set(lg.__all__)
    assert [name for name in lg.__all__ if not hasattr(lg, name)] == []


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    """Runs `leygate` with the manual's ruleset installed, as its steps say."""
    folder = tmp_path_factory.mktemp("ferry")
    for name, language in (("ferry.py", "python"), ("pyproject.toml", "toml")):
        (folder / name).write_text("\n\n".join(code_blocks("docs/writing-a-ruleset.md", language)), encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "site", folder], check=True, capture_output=True)

    def run(*arguments, request=None):
        environment = os.environ | {"PYTHONPATH": str(folder / "site")}
        return subprocess.check_output([LEYGATE, *arguments], input=json.dumps(request), env=environment, text=True)

    return run


def test_the_manuals_ruleset_passes_every_check(ferry):
    lines = ferry("check-ruleset", "ferry").splitlines()
    assert [line.split()[0] for line in lines] == ["ok"] * len(conformance.CHECKS)


def test_the_manuals_ruleset_has_the_figures_of_its_rules(ferry):
    """26 throws in 36 make 6. A storm takes a day more, and can end only at Ash, as Cedar is hidden."""
    lanes = [{"id": "a", "between": ["ASH", "Birch"], "days": 2}, {"id": "b", "between": ["Birch", "Cedar"], "days": 3}]
    chart = {"systems": [{"id": "Ash"}, {"id": "Birch"}, {"id": "Cedar", "hidden": True}], "lanes": lanes}
    trip = {"ruleset": "ferry", "map": chart, "origin": {"system": "Ash"}, "destination": {"system": "Birch"}}
    route = json.loads(ferry("plan", "-", "--json", "--carry-on", request=trip))["routes"][0]
    storms = 10 / 26
    drawing = ferry("draw", "-", request={"ruleset": "ferry", "map": chart})
    assert ("<title>a</title>" in drawing, "<title>b</title>" in drawing) == (True, False)
    assert "Finds nothing to repair" in ferry(
        "resolve", "-", request={"ruleset": "ferry", "legs": [{"kind": "repair"}]}
    )
    assert (route["costCredits"], route["odds"]["arrival"]["fraction"]) == (100, "13/18")
    assert route["journey"]["minutes"]["mean"] == pytest.approx((2 + 3 * storms) * 1440, abs=0.1)
    assert route["journey"]["meanCostCredits"] == pytest.approx(100 * (1 + storms), abs=0.1)


@pytest.mark.parametrize("module", ["phrases", "cells"])
def test_every_helper_that_the_manual_lists_is_in_its_module(module):
    sentences = MANUAL.partition(f"`{module}` ")[2].partition("\n\n")[0]
    names = set(re.findall(r"`(\w+)`", sentences)) - set(lg.__all__)
    assert names
    assert [name for name in names if not hasattr(getattr(lg, module), name)] == []


def test_the_example_imports_only_the_plugin_interface():
    source = (EXAMPLE / "skip_drive.py").read_text(encoding="utf-8")
    imports = [
        ast.unparse(node) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    outside = [line for line in imports if line.split()[1].partition(".")[0] not in sys.stdlib_module_names]
    assert outside == ["from pydantic import Field", "from leygate import plugin as lg"]


@pytest.mark.parametrize("objective", ["best", "safest"])
@pytest.mark.parametrize("skill", [-2, 0, 2])
def test_risks_that_multiply_leg_by_leg_are_ranked_as_brute_force_would(objective, skill):
    rows = [0, 1, 3, 4, 6, 7]
    chart = {"systems": [{"id": str(row), "hex": {"col": 0, "row": row}} for row in rows]}
    throws = [sum(pair) + skill for pair in itertools.product(range(1, 7), repeat=2)]

    def key(way):
        time, arrival = Fraction(), Fraction(1)
        for hexes in (abs(there - here) for here, there in itertools.pairwise(way)):
            factors = [1 if total >= 3 + 2 * hexes else 2 for total in throws if total > 2 * hexes - 1]
            time += Fraction(sum(factors), len(factors)) * (2880 + 840)
            arrival *= Fraction(len(factors), 36)
        return (time / arrival,) if objective == "best" else (-arrival, time)

    ways = [(0, *middle, 7) for size in range(5) for middle in itertools.permutations(rows[1:-1], size)]
    ways = [way for way in ways if all(abs(there - here) <= 3 for here, there in itertools.pairwise(way))]
    trip = {"map": chart, "origin": {"system": "0"}, "destination": {"system": "7"}, "navigator": {"skill": skill}}
    plan = Registry([skip_drive.RULESET]).call(
        "planRoute", {"ruleset": "skipDrive", **trip, "objective": objective, "maxRoutes": 6}
    )
    assert [key(list(map(int, route.systems))) for route in plan.routes] == sorted(map(key, ways))[:6]


def test_once_installed_a_ruleset_is_at_both_doors(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target"]
    subprocess.run([*install, tmp_path, EXAMPLE], check=True, capture_output=True)
    with running_server(PYTHONPATH=tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        assert [each["name"] for each in http.get("/v1/rulesets").json()["rulesets"]] == [
            "aether",
            "jumpSpace",
            "skipDrive",
            "spikeDrill",
            "voidGate",
        ]
        assert "SkipDriveTripInput" in http.get("/openapi.json").json()["components"]["schemas"]
        trip = {"legs": [{"kind": "skip", "hexes": 3}], "seed": "s", "askFor": ["check"]}
        assert http.post("/v1/resolveCrossing", json={"ruleset": "skipDrive", **trip}).json()["pending"]["target"] == 9
        query = "query($t: SkipDriveTripInput!) { planRoute(input: {skipDrive: $t}) { ...Odds } }"
        query += "fragment Odds on Plan { routes { odds { arrival { fraction } } } }"
        answer = http.post("/graphql", json={"query": query, "variables": {"t": trip}}).json()
        # It arrives on 6 or more: 26 throws of 36.
        assert answer["data"]["planRoute"]["routes"][0]["odds"]["arrival"]["fraction"] == "13/18"
    checked = subprocess.run(
        [LEYGATE, "check-ruleset", "skipDrive"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (checked.returncode, checked.stdout.count("ok  ")) == (0, len(conformance.CHECKS))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("RULESET = 5", "must name a leygate.plugin.Ruleset"),
        ("from leygate.rulesets.aether import RULESET", 'already called "aether"'),
    ],
)
def test_a_broken_or_clashing_plugin_stops_start_up_by_name(source, cause, tmp_path):
    (tmp_path / "faulty.py").write_text(source)
    (tmp_path / "faulty-1.dist-info").mkdir()
    (tmp_path / "faulty-1.dist-info" / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (tmp_path / "faulty-1.dist-info" / "entry_points.txt").write_text("[leygate.rulesets]\nwarp = faulty:RULESET\n")
    done = subprocess.run(
        [LEYGATE, "serve", "--port", "0"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1
    assert done.stderr.startswith('leygate: The ruleset plugin "warp" (faulty:RULESET) cannot be used')
    assert cause in done.stderr


@pytest.mark.parametrize("kind", [dict[str, int], lg.System[lg.Region], Literal[1, 2]])
def test_a_type_that_graphql_cannot_show_names_its_ruleset(kind):
    class Odd(skip_drive.Trip):
        extras: kind

    class OddDrive(skip_drive.SkipDrive):
        trip_type = Odd

    with pytest.raises(PluginError, match=r'^The (ruleset|models of) "skipDrive" '):
        build_schema(Registry([aether.RULESET, dataclasses.replace(skip_drive.RULESET, travel=OddDrive)]))


class Scoop(lg.Request[skip_drive.HouseRules], lg.DiceFields): ...


class Scooped(lg.Rolled[skip_drive.HouseRules]):
    units: int | None = None


class ScoopedWithoutDefault(Scooped):
    units: int


def with_scoop(result):
    def run(request):
        log = lg.Log(request, ["units"])
        units = log.roll("units", "1d6", "the fuel")
        return result(**log.record(f"{units} units."), units=units)

    scoop = lg.Operation("scoopFuel", "Scoop fuel.", Scoop, result, run)
    return dataclasses.replace(
        skip_drive.RULESET, operations=[scoop], examples={**skip_drive.RULESET.examples, "scoopFuel": [{}]}
    )


def test_any_operation_has_table_dice_with_no_code_of_its_own():
    registry, body = Registry([with_scoop(Scooped)]), {"ruleset": "skipDrive", "seed": "s", "askFor": ["all"]}
    waiting = registry.call("scoopFuel", body)
    assert (waiting.pending.id, waiting.units) == ("units", None)
    assert registry.call("scoopFuel", {**body, "rolls": [{"id": "units", "total": 4}]}).units == 4
    with pytest.raises(conformance.Nonconforming, match="scoopFuel cannot wait"):
        conformance.contracts_hold(with_scoop(ScoopedWithoutDefault))
