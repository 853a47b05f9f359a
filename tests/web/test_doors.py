import pytest
from hypothesis import given, settings

from tests.support import REGISTRY, call
from tests.trips import MAPS, trips
from tests.web.queries import ask

LINE = {"kind": "leyLine", "rank": 2, "hexes": 1}
EXAMPLES = [
    (name, ruleset, example)
    for name, offers in REGISTRY.operations.items()
    for ruleset, offer in offers.items()
    for example in offer.examples
]


def rest(http, operation, ruleset, body):
    return http.post(f"/v1/{operation}", json={"ruleset": ruleset, **body})


def both(http, operation, ruleset, body):
    """One answer, which both doors and this process give."""
    answer = rest(http, operation, ruleset, body).json()
    assert ask(http, operation, ruleset, body).json() == {"data": {operation: answer}}
    assert call(operation, ruleset, **body) == answer
    return answer


@pytest.mark.parametrize(("operation", "ruleset", "example"), EXAMPLES, ids=lambda value: str(value)[:16])
def test_both_doors_agree_on_every_example(http, operation, ruleset, example):
    answer = both(http, operation, ruleset, example)
    assert (answer["ruleset"], answer["rulesVersion"], bool(answer["houseRules"])) == (
        ruleset,
        REGISTRY.rulesets[ruleset].rules_version,
        True,
    )


@settings(max_examples=25)
@given(drawn=trips())
def test_both_doors_agree_and_take_back_legs_and_ships(http, drawn):
    ruleset, trip = drawn
    legs = both(http, "planRoute", ruleset, {**trip, "maxRoutes": 2})["routes"][0]["legs"]
    ship = both(http, "resolveCrossing", ruleset, trip)["ship"]
    onward = {"legs": legs, "ship": ship, "navigator": trip["navigator"], "seed": "next"}
    assert both(http, "planRoute", ruleset, onward)["routes"][0]["legs"] == legs
    both(http, "resolveCrossing", ruleset, onward)


def test_typenames_that_a_client_added_go_back_in(http):
    trip = {"legs": [LINE], "ship": {"systems": [{"name": "Sails"}]}, "seed": "s", "navigator": {"skill": 9}}
    ship = ask(http, "resolveCrossing", "aether", trip, ("__typename",)).json()["data"]["resolveCrossing"]["ship"]
    assert ship["systems"][0]["__typename"] == "ShipSystem"
    assert both(http, "planRoute", "aether", {**trip, "ship": ship})["routes"][0]["feasible"]


def test_shared_fields_need_no_fragment(http):
    query = """{
      a: planRoute(input: {aether: {legs: [{kind: ascent}]}}) { ruleset routes { legs { kind origin { system } } } }
      b: resolveCrossing(input: {voidGate: {legs: [], ship: {credits: 4}}}) { status ship { credits } }
      c: quoteGateJump(input: {voidGate: {gate: {time: 1, unit: years}, ship: {driveRating: 1}}}) { time unit }
    }"""
    assert http.post("/graphql", json={"query": query}).json()["data"] == {
        "a": {"ruleset": "aether", "routes": [{"legs": [{"kind": "ascent", "origin": None}]}]},
        "b": {"status": "arrived", "ship": {"credits": 4}},
        "c": {"time": 11, "unit": "months"},
    }


def test_null_is_absent_and_a_whole_decimal_is_an_integer(http):
    loose = {
        "legs": [{**LINE, "rank": 2.0, "trim": None}],
        "ship": {"fuelCapacity": None},
        "houseRules": None,
        "via": None,
    }
    assert both(http, "planRoute", "aether", loose) == call("planRoute", "aether", legs=[LINE])


@pytest.mark.parametrize(
    ("body", "status", "code", "pointer", "words"),
    [
        ({"legs": [{**LINE, "rushd": None}]}, 400, "invalidRequest", "/legs/0/rushd", 'Did you mean "rushed"?'),
        ({"max_routes": 1}, 400, "invalidRequest", "/max_routes", 'Did you mean "maxRoutes"?'),
        ({"a/b~": 1}, 400, "invalidRequest", "/a~1b~0", "Remove it"),
        ({"legs": [{**LINE, "rank": True}]}, 400, "invalidRequest", "/legs/0/rank", "a whole number"),
        ({"legs": [{**LINE, "rank": 0}]}, 400, "invalidRequest", "/legs/0/rank", "1 or more"),
        ({"legs": [{**LINE, "hexes": 10**30}]}, 400, "invalidRequest", "/legs/0/hexes", "or less"),
        ({"legs": [{"kind": "warp"}]}, 400, "invalidRequest", "/legs/0/kind", "'leyLine'"),
        ({"legs": [{}]}, 400, "invalidRequest", "/legs/0/kind", "required"),
        ({"navigator": {"pool": "5d6"}}, 400, "invalidRequest", "/navigator/pool", "'3d6kh2'"),
        (
            {"map": {"systems": [{"id": "Veiled", "hidden": True, "hex": "Veiled"}]}},
            400,
            "invalidRequest",
            "/map/systems/0/hex",
            "an object",
        ),
        ({}, 422, "invalidTrip", "/map", "Add `map`, or `legs`"),
        (
            {"map": MAPS["aether"], "origin": {"system": "x"}, "destination": {}},
            422,
            "unknownPlace",
            "/origin/system",
            "No system",
        ),
    ],
)
def test_both_doors_refuse_alike(http, body, status, code, pointer, words):
    response = rest(http, "planRoute", "aether", body)
    problem = response.json()
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert (problem["status"], problem["code"], problem["errors"][0]["pointer"]) == (status, code, pointer)
    assert words in problem["detail"]
    answer = ask(http, "planRoute", "aether", body)
    assert [error["extensions"] for error in answer.json()["errors"]] == [{"code": code, "errors": problem["errors"]}]
    assert "Veiled" not in response.text + answer.text


def test_at_most_20_errors_are_listed(http):
    problem = rest(http, "planRoute", "aether", {"legs": [{}] * 30}).json()
    assert [error["pointer"] for error in problem["errors"]] == [f"/legs/{number}/kind" for number in range(20)]


@pytest.mark.parametrize(
    ("query", "pointer"),
    [
        (
            '{ planRoute(input: {aether: {map: {systems: [{id: "a", hex: "Veiled"}]}}}) { ruleset } }',
            "/map/systems/0/hex",
        ),
        ('{ planRoute(input: {aether: {objective: "best", legs: "Veiled"}}) { ruleset } }', "/legs"),
        ('{ planRoute(input: {aether: {objective: "best"}}) { ruleset } }', ""),
        ('{ planRoute(input: {aether: {}, voidGate: {seed: "Veiled"}}) { ruleset } }', ""),
        ('{ planRoute(input: {aether: {seed "Veiled"}}) { ruleset } }', ""),
        ("{ planRoute(input: {aether: {}}) { nothing } }", ""),
        ("mutation { planRoute }", ""),
    ],
)
def test_a_bad_query_has_a_code_and_quotes_no_value(http, query, pointer):
    response = http.post("/graphql", json={"query": query})
    extensions = response.json()["errors"][0]["extensions"]
    assert (response.status_code, extensions["code"], extensions["errors"][0]["pointer"]) == (
        400,
        "invalidRequest",
        pointer,
    )
    assert "Veiled" not in response.text


def test_one_refused_field_leaves_the_others(http):
    query = "{ a: planRoute(input: {aether: {}}) { ruleset } b: planRoute(input: {aether: {legs: []}}) { ruleset } }"
    answer = http.post("/graphql", json={"query": query}).json()
    assert (answer["data"], answer["errors"][0]["path"]) == ({"a": None, "b": {"ruleset": "aether"}}, ["a"])


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", "/v1/quoteGateJump", {"ruleset": "aether"}, 400, "invalidRequest"),
        ("POST", "/v1/planRoute", {"ruleset": ["aether"]}, 400, "invalidRequest"),
        ("POST", "/v1/plan", {}, 404, "notFound"),
        ("GET", "/v1/planRoute", None, 405, "methodNotAllowed"),
    ],
)
def test_the_wrong_address_or_ruleset(http, method, path, body, status, code):
    response = http.request(method, path, json=body)
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_the_catalogue(http):
    aether, *_, void_gate = http.get("/v1/rulesets").json()["rulesets"]
    assert ("resolveLock" in aether["operations"], "quoteGateJump" in aether["operations"]) == (True, False)
    assert "districtApproach" in void_gate["legKinds"]
    assert any(rule["rulings"] for rule in void_gate["rules"] if rule["id"] == "gateFee")
    assert [(rule["name"], rule["default"]) for rule in aether["houseRules"]] == [
        ("mishap16", "twiceAsLong"),
        ("noRollBelow", 6),
        ("fuelPriceCredits", 50),
        ("driftTime", "waySailed"),
    ]
