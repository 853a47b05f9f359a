"""Answering a GraphQL request, with the same codes and pointers as REST."""

from typing import Any

import graphql
from graphql import FieldNode, GraphQLError, OperationType, get_operation_ast, value_from_ast_untyped
from pydantic_core import to_json

from leygate.budget import Budget
from leygate.parsing import parse, read_object
from leygate.phrases import listing
from leygate.refusals import Refusal, invalid_request
from leygate.registry import Registry
from leygate.web.graphql.documents import Checked, check, root_fields, where
from leygate.web.graphql.execution import Context
from leygate.web.graphql.schema import build_schema
from leygate.web.graphql.variables import substituted_bytes, with_defaults
from leygate.web.lanes import SMALL_BODY_BYTES
from leygate.web.replies import Call, Reply

_CACHED_QUERIES = 128
_LONGEST_CACHED = 16_000
_LONGEST_CHECKED_IN_A_HURRY = 400


class GraphqlDoor:
    def __init__(self, registry: Registry, max_bytes: int) -> None:
        self._registry = registry
        self._max_bytes = max_bytes
        self._schema = build_schema(registry)
        # Queries are checked against the schema as it is published, once each, and before Strawberry sees them.
        self._published = graphql.build_schema(self._schema.as_str(), assume_valid=True, no_location=True)
        self._checked: dict[str, Checked] = {}

    def answer(self, body: bytes, budget: Budget, hurried: bool) -> Reply | None:
        try:
            query, variables, name = _read(body)
            checked = self._checked.get(query)
            if checked is None:
                if hurried and len(query) > _LONGEST_CHECKED_IN_A_HURRY:
                    return None
                checked = self._check(query)
            operation = get_operation_ast(checked.document, name)
            if operation is None or operation.operation is not OperationType.QUERY:
                raise invalid_request("", "Send one query, or name one of several in `operationName`.")
            fields, values = root_fields(checked.document, operation), with_defaults(operation, variables)
            size = substituted_bytes(fields, values, self._max_bytes)
            if hurried and size > SMALL_BODY_BYTES:
                return None
            try:
                return self._run(checked, variables, name, budget)
            except GraphQLError as error:
                raise self._bad_input(fields, values, error) from None
        except Refusal as refusal:
            return self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> Reply:
        return Reply(refusal.status, to_json({"errors": [_error(refusal)]}), [Call("none", code=refusal.code)])

    def _check(self, query: str) -> Checked:
        checked = check(self._published, query)
        if len(query) <= _LONGEST_CACHED:
            if len(self._checked) >= _CACHED_QUERIES:
                self._checked.clear()
            self._checked[query] = checked
        return checked

    def _run(self, checked: Checked, variables: dict[str, Any], name: str | None, budget: Budget) -> Reply:
        """Raises a `GraphQLError` for a value that does not fit its type."""
        if checked.bad_values:
            # A copy, since the cache would keep this request's frames along with the error.
            raise GraphQLError("", checked.bad_values[0].nodes)
        context = Context(checked.document, budget)
        result = self._schema.execute_sync(None, variables, context, operation_name=name)
        # Report a spent budget once, not at every field that it cut short.
        budget.document(0)
        answer: dict[str, Any] = {"data": result.data}
        for error in result.errors or ():
            cause = error.original_error
            if isinstance(cause, Refusal):
                answer.setdefault("errors", []).append({**_error(cause), "path": error.path})
            elif cause and not isinstance(cause, GraphQLError) and (error.path or not error.nodes):
                raise cause
            else:
                raise error
        return Reply(200, to_json(answer), context.calls or [Call("none")])

    def _bad_input(self, fields: list[FieldNode], values: dict[str, Any], error: GraphQLError) -> Refusal:
        """GraphQL's own message has no pointer and quotes the value, so the models are asked for theirs."""
        for field in fields:
            offers = self._registry.operations.get(field.name.value)
            if not offers or not field.arguments:
                continue
            given = value_from_ast_untyped(field.arguments[0].value, values)
            if not isinstance(given, dict) or len(given) != 1 or not given.keys() <= offers.keys():
                keys = listing([f"`{ruleset}`" for ruleset in offers], "or")
                return invalid_request("", f"The `input` of {field.name.value} must have exactly one key: {keys}.")
            for ruleset, data in given.items():
                parse(offers[ruleset].request, data)
        detail = "A value does not fit its GraphQL type. A `seed` is a string, and an enum in a query has no quotes."
        return invalid_request("", detail + where(error))


def _read(body: bytes) -> tuple[str, dict[str, Any], str | None]:
    request = read_object(body)
    query, variables, name = request.get("query"), request.get("variables"), request.get("operationName")
    if not isinstance(query, str) or not isinstance(variables, dict | None) or not isinstance(name, str | None):
        raise invalid_request("", "Send `query` as a string, with any `variables` as an object.")
    if b"__typename" in body:
        _drop_typenames(variables)
    return query, variables or {}, name or None


def _drop_typenames(value: object) -> None:
    """Clients add them to results, whose legs and ships come back as input."""
    if isinstance(value, dict):
        value.pop("__typename", None)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _drop_typenames(item)


def _error(refusal: Refusal) -> dict[str, Any]:
    return {"message": refusal.detail, "extensions": {"code": refusal.code, "errors": refusal.faults}}
