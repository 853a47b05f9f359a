"""Mangled files give a usable map or a refusal. LEYGATE_FUZZ multiplies the number of cases."""

import json
import os
import random

import pytest
import yaml

from leygate.refusals import Refusal
from leygate.rulesets.aether import examples as aether
from leygate.rulesets.void_gate import examples as void_gate
from tests.importing.files import export, imported
from tests.importing.test_sectors import EXPORT_ALL, PLANETS_LIST
from tests.importing.test_tables import NOTE, TRAVELLER
from tests.support import ROOT, call

SHEETS = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "examples" / "sheets").iterdir())]
SHEETS += [EXPORT_ALL, PLANETS_LIST, NOTE, *TRAVELLER.values(), "Name,Age,Hidden\nThe Lamplighter,2,no"]
DOCUMENTS = {"aether": [export(), aether.MAP], "voidGate": [export(1), void_gate.MAP]}
SCRAPS = [
    *'",;\t\n\r>|:-&*![]{}#0',
    "",
    " ",
    "null",
    "-1",
    "1e999",
    "9" * 30,
    "é" * 120,
    "Hidden",
    "Id",
    "Col",
    "Stops",
    "²",
    "٣",
]
VALUES = [
    None,
    True,
    0,
    -1,
    10**30,
    1.5,
    "",
    " ",
    "x" * 200,
    "s1",
    "p1",
    "m1",
    "tallow",
    "tally",
    [],
    [[]],
    {},
    {"id": "q"},
    {"x": {}},
]


def mangled_text(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice([*SCRAPS, text[at // 2 : at]]) + text[at + chance.choice([0, 0, 1, 8]) :]
    return text


def mangled_value(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.12:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[key] = mangled_value(value[key], chance)
    return copy


@pytest.mark.parametrize("ruleset", DOCUMENTS)
def test_mangled_files(ruleset):
    chance, outcomes = random.Random(ruleset), set()
    documents = DOCUMENTS[ruleset]
    texts = [*SHEETS, *map(json.dumps, documents), yaml.safe_dump(documents[1])]
    for _ in range(600 * int(os.environ.get("LEYGATE_FUZZ", "1"))):
        broken = mangled_text(chance.choice(texts), chance)
        if chance.random() < 0.4:
            broken = json.dumps(mangled_value(chance.choice(documents), chance))
        files = [*chance.sample(texts, chance.choice([0, 1, 1, 2])), broken]
        try:
            chart, _ = imported(*chance.sample(files, len(files)), ruleset=ruleset)
        except Refusal as refusal:
            outcomes.add(refusal.code)
        else:
            outcomes.add(call("planRoute", ruleset, map=chart, legs=[], includeHidden=True)["ruleset"])
    assert outcomes == {ruleset, "invalidFile"}
