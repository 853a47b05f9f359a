"""The OpenAPI 3.1 document, made from the installed operations."""

from collections.abc import Mapping
from importlib.metadata import version

from leygate.catalogue import Catalogue
from leygate.offers import Offer
from leygate.registry import Registry
from leygate.web.json_schemas import Schema, definitions
from leygate.web.replies import Problem
from leygate.wire import Model

_BASE = "#/components/schemas/"
_DESCRIPTION = """\
Plans, rolls and prices space travel in tabletop role-playing games. The request is the whole state.

Time is in whole minutes and money in whole credits. An optional field that is null counts as absent. \
A mishap or an empty purse is a result, never an error. Each operation is also a query field at `/graphql`."""
_REFUSALS = {
    "400": "`invalidRequest`: not JSON, or against the schema.",
    "413": "`tooLarge`: the body is past the limit.",
    "422": "Fits the schema but cannot be done. `code` says why.",
    "503": "`busy`: too many large jobs are waiting. Try again after `Retry-After` seconds.",
}


def document(registry: Registry) -> Schema:
    _, schemas = definitions([Problem, Catalogue], "serialization", "", _BASE)
    names: dict[tuple[str, type[Model]], str] = {}
    for name, offers in registry.offers.items():
        requests, inputs = definitions([each.request for each in offers], "validation", name, _BASE, "Input")
        results, outputs = definitions([each.result for each in offers], "serialization", name, _BASE)
        schemas |= inputs | outputs
        for model, title in (requests | results).items():
            names[name, model] = title
            tag = {"type": "string", "enum": [name], "description": "The ruleset."}
            others = {key: value for key, value in schemas[title]["properties"].items() if key != "ruleset"}
            schemas[title]["properties"] = {"ruleset": tag, **others}
            schemas[title]["required"] = list(dict.fromkeys(["ruleset", *schemas[title].get("required", ())]))
    paths = {f"/v1/{name}": {"post": _operation(name, offers, names)} for name, offers in registry.operations.items()}
    catalogue = {"application/json": {"schema": {"$ref": f"{_BASE}Catalogue"}}}
    paths["/v1/rulesets"] = _get("listRulesets", "The installed rulesets, with their rules and rulings.", catalogue)
    text = {"text/plain": {"schema": {"type": "string"}}}
    paths["/healthz"] = _get("health", "Answers while the process is alive.", text)
    paths["/readyz"] = _get("readiness", "Answers once the rulesets are loaded.", text)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Leygate", "version": version("leygate"), "description": _DESCRIPTION},
        "tags": [{"name": "Rules"}, {"name": "Service"}],
        "paths": paths,
        "components": {"schemas": dict(sorted(schemas.items()))},
    }


def _operation(name: str, offers: Mapping[str, Offer], names: Mapping[tuple[str, type[Model]], str]) -> Schema:
    examples = {
        f"{ruleset}{number if number > 1 else ''}": {"value": {"ruleset": ruleset, **example}}
        for ruleset, offer in offers.items()
        for number, example in enumerate(offer.examples, 1)
    }
    request = _one_of({ruleset: names[ruleset, offer.request] for ruleset, offer in offers.items()})
    result = _one_of({ruleset: names[ruleset, offer.result] for ruleset, offer in offers.items()})
    problem = {"application/problem+json": {"schema": {"$ref": f"{_BASE}Problem"}}}
    description = next(iter(offers.values())).description
    return {
        "operationId": name,
        "tags": ["Rules"],
        "summary": description.partition(". ")[0].removesuffix("."),
        "description": description,
        "requestBody": {"required": True, "content": {"application/json": {"schema": request, "examples": examples}}},
        "responses": {
            "200": {"description": "The result.", "content": {"application/json": {"schema": result}}},
            **{status: {"description": text, "content": problem} for status, text in _REFUSALS.items()},
        },
    }


def _one_of(titles: Mapping[str, str]) -> Schema:
    refs = {ruleset: _BASE + title for ruleset, title in titles.items()}
    if len(refs) == 1:
        return {"$ref": next(iter(refs.values()))}
    return {
        "oneOf": [{"$ref": ref} for ref in refs.values()],
        "discriminator": {"propertyName": "ruleset", "mapping": refs},
    }


def _get(name: str, summary: str, content: Schema) -> Schema:
    responses = {"200": {"description": "OK.", "content": content}}
    return {"get": {"operationId": name, "tags": ["Service"], "summary": summary, "responses": responses}}
