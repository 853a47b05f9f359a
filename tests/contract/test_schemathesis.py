"""Generated requests at both doors. LEYGATE_FUZZ multiplies the number of cases."""

import os

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.support import REGISTRY
from tests.web.queries import whole

CASES = settings(max_examples=25 * int(os.environ.get("LEYGATE_FUZZ", "1")))
CODES = {
    *("invalidRequest", "invalidMap", "invalidTrip", "invalidRoll", "invalidFile", "unknownPlace", "ambiguousPlace"),
    *("noRoute", "limitExceeded", "mustAscend", "noPilot", "outOfReach"),
    *("voidDriveRequired", "cryoTubesRequired", "navigatorRequired"),
}


@pytest.fixture(scope="module")
def rest_schema(server):
    checks = {
        "positive_data_acceptance": {"expected-statuses": [200, 422]},
        "negative_data_rejection": {"expected-statuses": [400]},
    }
    return schemathesis.openapi.from_url(
        f"{server.url}/openapi.json", config=schemathesis.Config.from_dict({"checks": checks})
    )


@pytest.fixture(scope="module")
def graphql_schema(server):
    return schemathesis.graphql.from_url(f"{server.url}/graphql")


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("name", REGISTRY.operations)
def test_rest(rest_schema, name, mode):
    operation, statuses = rest_schema[f"/v1/{name}"]["POST"], set()

    @CASES
    @given(operation.as_strategy(generation_mode=mode))
    def run(case):
        response = case.call_and_validate()
        statuses.add(response.status_code)
        assert response.status_code == 200 or response.json()["code"] in CODES

    run()
    if mode is GenerationMode.NEGATIVE:
        assert statuses == {400}
        return
    # Random maps almost never hold together, so the examples make sure that results are checked too.
    for ruleset, offer in REGISTRY.operations[name].items():
        for example in offer.examples:
            case = operation.Case(body={"ruleset": ruleset, **example}, media_type="application/json")
            assert case.call_and_validate().status_code == 200


@pytest.mark.parametrize("path", ["/v1/rulesets", "/healthz", "/readyz"])
def test_rest_reads(rest_schema, path):
    assert rest_schema[path]["GET"].Case().call_and_validate().status_code == 200


@pytest.mark.parametrize("name", REGISTRY.operations)
def test_graphql(graphql_schema, name):
    operation = graphql_schema["Query"][name]

    @CASES
    @given(operation.as_strategy(generation_mode=GenerationMode.POSITIVE))
    def run(case):
        response = case.call()
        assert response.status_code < 500
        assert {error["extensions"]["code"] for error in response.json().get("errors", ())} <= CODES

    run()
    for ruleset, offer in REGISTRY.operations[name].items():
        body = {"query": whole(name, ruleset), "variables": {"i": {ruleset: offer.examples[0]}}}
        case = operation.Case(body=body["query"])
        response = case.call(json=body)
        case.validate_response(response, checks=[not_a_server_error])
        assert response.json()["data"][name]["ruleset"] == ruleset
