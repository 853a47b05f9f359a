"""What a door hands back to the server."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from leygate.refusals import Fault, Refusal
from leygate.wire import Model


class Call(NamedTuple):
    """One operation's outcome, for logs and metrics. No part of it is the caller's own text."""

    operation: str
    ruleset: str = "none"
    code: str = "ok"


class Reply(NamedTuple):
    status: int
    body: bytes
    calls: Sequence[Call]
    media_type: bytes = b"application/json"


class Problem(Model):
    """A refusal, as RFC 9457 has it."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    """An open set, such as `invalidRequest`, `unknownPlace` or `noRoute`."""
    detail: str
    errors: list[Fault]


def internal_error() -> Refusal:
    detail = "Leygate has a fault. Please report it, with the request that caused it."
    return Refusal("internalError", "", detail, status=500)


def problem(refusal: Refusal, operation: str = "none", ruleset: str = "none") -> Reply:
    # Python renamed these two phrases, and every replica must give the same bytes.
    title = {413: "Content Too Large", 422: "Unprocessable Content"}.get(refusal.status)
    body = Problem(
        title=title or HTTPStatus(refusal.status).phrase,
        status=refusal.status,
        code=refusal.code,
        detail=refusal.detail,
        errors=refusal.faults,
    )
    calls = [Call(operation, ruleset, refusal.code)]
    return Reply(refusal.status, body.model_dump_json().encode(), calls, b"application/problem+json")
