import json

import pytest

NEW, OLD = "application/graphql-response+json", "application/json"


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        (NEW, NEW),
        (f"{NEW}; charset=utf-8, {OLD}; charset=utf-8", NEW),
        (f"{OLD};q=0.9, {NEW.upper()}", NEW),
        (f"{OLD}, {NEW};q=0.9", OLD),
        (f"{NEW};q=0, */*", OLD),
        (OLD, OLD),
        ("*/*", OLD),
        ("", OLD),
    ],
)
@pytest.mark.parametrize(("query", "status"), [("{ __typename }", 200), ("{ nothing }", 400)])
def test_the_answer_has_the_media_type_that_the_client_prefers(http, accept, media_type, query, status):
    response = http.post("/graphql", json={"query": query}, headers={"accept": accept})
    assert (response.status_code, response.headers["content-type"]) == (status, media_type)


def test_a_query_may_come_by_get(http):
    query = """query A { __typename }
        query B($gate: VoidGateGateTermsInput!) {
          quoteGateJump(input: {voidGate: {gate: $gate, ship: {driveRating: 2}}}) { costCredits }
        }"""
    variables = json.dumps({"gate": {"time": 5, "unit": "weeks"}})
    response = http.get("/graphql", params={"query": query, "variables": variables, "operationName": "B"})
    # 1,000 credits for each of 5 weeks and 2 points of drive.
    assert response.json() == {"data": {"quoteGateJump": {"costCredits": 10_000}}}
    assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "parameters",
    ["query=", "query=%ff", "variables={}", "query={__typename}&variables={", "query={__typename}&variables=[]"],
)
def test_a_bad_get_is_refused_and_never_gets_the_page(http, parameters):
    response = http.get(f"/graphql?{parameters}", headers={"accept": "text/html, */*"})
    assert (response.status_code, response.json()["errors"][0]["extensions"]["code"]) == (400, "invalidRequest")


def test_a_get_without_a_query_is_the_page(http):
    assert http.get("/graphql?from=a-link").headers["content-type"].startswith("text/html")
