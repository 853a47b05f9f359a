import json
import subprocess

import jsonschema
import pytest
from openapi_spec_validator import validate

from scripts.generated import generated
from tests.support import ROOT, example_map

FILES = generated()


@pytest.mark.parametrize("path", FILES)
def test_a_generated_file_is_up_to_date(path):
    assert (ROOT / path).read_text(encoding="utf-8") == FILES[path], "Run scripts/contracts."


def test_the_served_openapi_is_the_committed_one_and_is_valid(http):
    document = http.get("/openapi.json").json()
    assert document == json.loads(FILES["openapi/openapi.json"])
    validate(document)


@pytest.mark.parametrize(
    ("slug", "name"), [("aether", "lantern-reach"), ("spike-drill", "kiln-verge"), ("void-gate", "ledger-districts")]
)
def test_a_map_schema_takes_the_example_and_catches_a_slip(slug, name):
    validator = jsonschema.Draft202012Validator(json.loads(FILES[f"schema/{slug}-map.schema.json"]))
    validator.validate(example_map(name))
    assert not validator.is_valid({"systems": [{"id": "a", "hiden": True}]})


def test_every_generated_file_is_marked_as_such():
    asked = ["git", "check-attr", "linguist-generated", "--", *FILES]
    answers = subprocess.run(asked, cwd=ROOT, capture_output=True, text=True, check=False)
    if answers.returncode:
        pytest.skip("This is no clone of the repository.")
    assert answers.stdout.splitlines() == [f"{path}: linguist-generated: set" for path in FILES]
