"""A Python client made by openapi-python-client calls every operation, so the OpenAPI file serves other generators."""

import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic.alias_generators import to_snake

from tests.support import DAY, ROOT, code_blocks

DOCUMENT = ROOT / "openapi" / "openapi.json"
PATHS = json.loads(DOCUMENT.read_text(encoding="utf-8"))["paths"]
PACKAGE = "leygate_api"


def examples():
    for path, item in PATHS.items():
        if "post" in item:
            for name, example in item["post"]["requestBody"]["content"]["application/json"]["examples"].items():
                yield pytest.param(path, example["value"], id=f"{item['post']['operationId']}-{name}")


def module(name):
    return importlib.import_module(f"{PACKAGE}.{name}")


def model(content, ruleset):
    """The generated class for this ruleset's request or result."""
    schema = content["application/json"]["schema"]
    reference = schema.get("$ref") or schema["discriminator"]["mapping"][ruleset]
    return getattr(module("models"), reference.rpartition("/")[2])


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    """With the client in it, made by the guide's command."""
    (command,) = [block for block in code_blocks("docs/guide.md", "sh") if "openapi-python-client" in block]
    # It warns when it leaves a model or an operation out, and it tidies its code with the ruff on PATH.
    generate = [*command.replace("http://127.0.0.1:8000", server.url).split(), "--fail-on-warning"]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "*",
    }
    made = tmp_path_factory.mktemp("client")
    subprocess.run(generate, cwd=made, env=environment, check=True)
    return made


@pytest.fixture(scope="module")
def client(server, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        with module("client").Client(server.url, httpx_args={"trust_env": False}) as connected:
            yield connected


def test_the_guides_example_prints_the_fuel_of_an_ascent(server, folder):
    program = code_blocks("docs/guide.md", "py")[0].replace("http://127.0.0.1:8000", server.url)
    environment = os.environ | {"no_proxy": "*"}
    assert subprocess.check_output([sys.executable, "-c", program], cwd=folder, env=environment, text=True) == "1\n"


def test_every_operation_has_an_example_for_each_of_its_rulesets(client):
    catalogue = module("api.service.list_rulesets").sync(client=client)
    offered = {(f"/v1/{name}", each.name) for each in catalogue.rulesets for name in each.operations}
    assert {(case.values[0], case.values[1]["ruleset"]) for case in examples()} == offered


@pytest.mark.parametrize(("path", "example"), list(examples()))
def test_an_example_gives_what_plain_http_gives(client, http, path, example):
    operation = PATHS[path]["post"]
    body = model(operation["requestBody"]["content"], example["ruleset"]).from_dict(example)
    result = module(f"api.rules.{to_snake(operation['operationId'])}").sync(client=client, body=body)
    assert type(result) is model(operation["responses"]["200"]["content"], example["ruleset"])
    assert not result.additional_properties
    assert result.to_dict() == http.post(path, json=example).json()


@pytest.mark.parametrize("probe", ["health", "readiness"])
def test_a_probe_answers(client, probe):
    assert module(f"api.service.{probe}").sync(client=client) == "ok\n"


def test_a_request_can_be_built_from_the_classes(client):
    models = module("models")
    body = models.VoidGateQuoteRequestInput(
        ruleset=models.VoidGateQuoteRequestInputRuleset.VOIDGATE,
        ship=models.VoidGateShipInput(drive_rating=2),
        gate=models.VoidGateGateTermsInput(time=5, unit=models.VoidGateUnit.WEEKS),
    )
    quote = module("api.rules.quote_gate_jump").sync(client=client, body=body)
    assert (quote.cost_credits, quote.minutes) == (1000 * 5 * 2, (5 - 2) * 7 * DAY)


def test_a_refusal_is_a_problem(client):
    models = module("models")
    body = models.VoidGateTripInput.from_dict({"ruleset": "voidGate", "legs": [{"kind": "gateless"}]})
    body.ship = models.VoidGateShipInput(drive_rating=1)
    problem = module("api.rules.resolve_crossing").sync(client=client, body=body)
    assert (type(problem), problem.status, problem.code) == (models.Problem, 422, "navigatorRequired")
