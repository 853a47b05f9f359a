"""A variable is sent once but may be used many times, so inputs are measured with their variables written out."""

from collections.abc import Iterator
from typing import Any

from graphql import (
    FieldNode,
    ListValueNode,
    ObjectValueNode,
    OperationDefinitionNode,
    ValueNode,
    VariableNode,
    value_from_ast_untyped,
)
from pydantic_core import to_json

from leygate.parsing import MAX_OBJECTS
from leygate.refusals import Refusal


def with_defaults(operation: OperationDefinitionNode, given: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for definition in operation.variable_definitions or ():
        name = definition.variable.name.value
        values[name] = None
        if name in given:
            values[name] = given[name]
        elif definition.default_value:
            values[name] = value_from_ast_untyped(definition.default_value)
    return values


def substituted_bytes(fields: list[FieldNode], values: dict[str, Any], max_bytes: int) -> int:
    """What the variables add to all the fields. Each field is one operation, and has the limits of a REST body."""
    sizes = {}
    for name, value in values.items():
        text = to_json(value)
        sizes[name] = len(text), text.count(b"{") - text.count(b"{}")
    total = 0
    for field in fields:
        size = objects = 0
        for argument in field.arguments or ():
            for name in _uses(argument.value):
                size += sizes[name][0]
                objects += sizes[name][1]
        if size > max_bytes or objects > MAX_OBJECTS:
            detail = (
                f"With each use of a variable written out, the input of {field.name.value} is past the limit of "
                f"{max_bytes:,} bytes or {MAX_OBJECTS:,} JSON objects. Send a smaller map."
            )
            raise Refusal("limitExceeded", "", detail)
        total += size
    return total


def _uses(value: ValueNode) -> Iterator[str]:
    pending = [value]
    while pending:
        node = pending.pop()
        if isinstance(node, VariableNode):
            yield node.name.value
        elif isinstance(node, ListValueNode):
            pending += node.values
        elif isinstance(node, ObjectValueNode):
            pending += [field.value for field in node.fields]
