"""Strawberry's execution, fitted to a query that is already checked and to a budget."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import strawberry
from graphql import DocumentNode, GraphQLLeafType
from strawberry.extensions import SchemaExtension
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from leygate.budget import Budget
from leygate.web.replies import Call


@dataclass
class Context:
    document: DocumentNode
    budget: Budget
    calls: list[Call] = field(default_factory=list)


class _AlreadyChecked(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        self.execution_context.graphql_document = self.execution_context.context.document
        self.execution_context.validation_rules = ()
        yield


class _CountingExecutor(StrawberryGraphQLCoreExecutionContext):
    """Aliases and fragments can ask for one large result many times over."""

    @classmethod
    def build(cls, *arguments: Any, **named: Any) -> Any:
        # Each error spells out the value that it is about, and the door reports only the first.
        # Strawberry has no option for this, and graphql-core passes `max_coercion_errors` by position.
        arguments = (*arguments[:9], 1, *arguments[10:])
        named["hide_suggestions"] = True
        return super().build(*arguments, **named)

    def execute_field(self, *arguments: Any, **named: Any) -> Any:
        self.context_value.budget.document(5)
        return super().execute_field(*arguments, **named)

    def complete_leaf_value(self, return_type: GraphQLLeafType, result: Any) -> Any:  # type: ignore[override]
        self.context_value.budget.document(1 + len(result) // 32 if type(result) is str else 1)
        return super().complete_leaf_value(return_type, result)


class Schema(strawberry.Schema):
    def __init__(self, query: type, types: list[type]) -> None:
        super().__init__(query, types=types, extensions=[_AlreadyChecked], execution_context_class=_CountingExecutor)

    def process_errors(self, *arguments: Any, **named: Any) -> None:
        """Strawberry would log each error's message, which may quote the request."""
