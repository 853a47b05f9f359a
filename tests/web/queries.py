"""GraphQL queries that select every field, made from the committed schema."""

from functools import cache

import graphql

from tests.support import ROOT

SCHEMA = graphql.build_schema((ROOT / "schema" / "schema.graphql").read_text(encoding="utf-8"))


def _selection(kind, ruleset, extra):
    kind = graphql.get_named_type(kind)
    if graphql.is_leaf_type(kind):
        return ""
    if graphql.is_interface_type(kind):
        (kind,) = [each for each in SCHEMA.get_possible_types(kind) if each.name.lower().startswith(ruleset.lower())]
        return f"{{ ... on {kind.name} {_selection(kind, ruleset, extra)} }}"
    return (
        "{"
        + " ".join([*extra, *[name + _selection(field.type, ruleset, extra) for name, field in kind.fields.items()]])
        + "}"
    )


@cache
def whole(operation, ruleset, extra=()):
    field = SCHEMA.query_type.fields[operation]
    selection = _selection(field.type, ruleset, extra)
    return f"query($i: {field.args['input'].type}) {{ {operation}(input: $i) {selection} }}"


def ask(http, operation, ruleset, body, extra=()):
    return http.post("/graphql", json={"query": whole(operation, ruleset, extra), "variables": {"i": {ruleset: body}}})
