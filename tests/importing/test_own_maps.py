import json
import subprocess
import sys

import pytest
import yaml

from tests.importing.files import error_of, imported
from tests.support import REGISTRY, ROOT
from tests.trips import MAPS


@pytest.mark.parametrize(
    "save", [json.dumps, yaml.safe_dump, lambda chart: "\ufeff" + yaml.safe_dump(chart).replace("\n", "\r\n")]
)
@pytest.mark.parametrize("ruleset", MAPS)
def test_a_map_opens_whole(ruleset, save):
    whole = REGISTRY.rulesets[ruleset].map.model_validate(MAPS[ruleset]).model_dump(exclude_defaults=True)
    assert imported(save(MAPS[ruleset]), ruleset=ruleset) == (whole, [])
    assert imported(whole, whole, ruleset=ruleset) == (whole, [])


def test_yaml_keeps_names_as_typed_and_may_use_anchors():
    text = """
systems:
  - {id: 0304, name: No, hidden: yes, hex: ~}
  - {id: 1e3}
leyLines:
  - &first {id: a, rank: 2, stops: [no, 1e3], hopHexes: [1]}
  - {<<: *first, id: b}
"""
    result, _ = imported(text)
    assert result["systems"] == [{"id": "0304", "name": "No", "hidden": True}, {"id": "1e3"}]
    assert result["leyLines"] == [{"id": name, "rank": 2, "stops": ["0304", "1e3"], "hopHexes": [1]} for name in "ab"]


def test_systems_with_their_own_ids_stay_apart_though_they_share_a_name():
    first, second = ({"systems": [{"id": name, "name": "Twin"}]} for name in ("east", "west"))
    assert [system["id"] for system in imported(first, second)[0]["systems"]] == ["east", "west"]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        (
            "m.yaml",
            "systems:\n  - id: a\n  - id: b\n    hiden: yes",
            'm.yaml, row 3: `hiden` is not a known field. Did you mean "hidden"?',
        ),
        ("m.yaml", "systems:\n  - id: a\n    id: b", 'm.yaml, row 2: The key "id" is given twice'),
        ("m.yaml", "systems:\n\t- id: a", "m.yaml, row 2: This is not YAML"),
        ("m.yaml", "systems:\n  - id: a\n  - id: a", 'm.yaml, row 3: The id "a" is used twice'),
        ("m.yaml", "[" * 30 + "]" * 30, "m.yaml, row 1: It is nested more deeply"),
        ("m.yaml", BOMB, "The request is past the limit"),
        ("m.json", '{"systems": [\n{"id": "a"},\n]}', "m.json, row 3: This is not JSON"),
        ("m.json", '{"systems": [{"id": "a", "hex": {"col": 1}}]}', "m.json, /systems/0/hex/row: `row` is required"),
        (
            "m.json",
            '{"systems": [{"id": "a", "regions": [{"id": "r"}, {"id": "r"}]}]}',
            'm.json, /systems/0/regions/1: The id "r" is used twice',
        ),
        ("m.json", '{"systems": [], "gates": []}', "m.json: This map is for another ruleset"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_says_where(name, text, start):
    assert error_of((name, text)).startswith(start)


@pytest.mark.parametrize(
    "document",
    [
        {"systems": {"s1": {"name": "Ash"}}, "lanes": []},
        {"systems": [{"id": "a"}], "lanes": [{"ends": ["a"]}]},
        {"name": "A module", "version": "1.0"},
        [{"name": "Ash"}],
    ],
)
def test_another_programs_json_is_refused_as_such(document):
    error = error_of(("m.json", document))
    assert error.startswith("m.json: This is not a Leygate map")
    assert "Leygate reads" in error


@pytest.mark.parametrize("document", [MAPS["voidGate"], {"systems": [{"id": "a", "district": "Core"}]}])
def test_a_map_of_another_ruleset_names_it(document):
    assert "switch to Void Gate" in error_of(document)


ALIASED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20, 400 * 2**20))
from tests.importing.files import error_of
print(error_of("name: &long " + "x" * 300_000 + "\\nsystems: [" + "{id: *long}, " * 19_000 + "]"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory needs Linux.")
def test_an_alias_costs_what_it_would_written_out():
    done = subprocess.run([sys.executable, "-c", ALIASED], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "past the limit of 16,777,216 characters" in done.stdout
