"""What the GraphQL over HTTP specification asks of an endpoint: queries by GET, and its own media type."""

import re

from pydantic_core import from_json, to_json
from starlette.datastructures import QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from leygate.refusals import invalid_request
from leygate.web.endpoint import Endpoint, RawHeaders
from leygate.web.lanes import Door, Lanes
from leygate.web.metrics import Metrics
from leygate.web.replies import Reply

_GRAPHQL_RESPONSE = b"application/graphql-response+json"
_PARAMETERS = {"query", "variables", "operationName", "extensions"}
_WEIGHT = re.compile(rb";\s*q=([01](?:\.\d*)?)")


class GraphqlEndpoint(Endpoint):
    def __init__(self, door: Door, lanes: Lanes, metrics: Metrics, page: ASGIApp) -> None:
        super().__init__("graphql", door, lanes, metrics)
        self._page = page

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST" and _PARAMETERS.isdisjoint(QueryParams(scope["query_string"])):
            await self._page(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    async def read(self, scope: Scope, headers: RawHeaders, receive: Receive) -> bytes:
        if scope["method"] == "POST":
            return await super().read(scope, headers, receive)
        parameters = QueryParams(scope["query_string"])
        try:
            variables = from_json(parameters.get("variables") or "null", allow_inf_nan=False)
        except ValueError as error:
            raise invalid_request("", f"`variables` is not JSON: {error}.") from None
        return to_json({**parameters, "variables": variables})

    def describe(self, reply: Reply, headers: RawHeaders) -> list[tuple[bytes, bytes]]:
        weights = _weights(headers.get(b"accept", b""))
        media_type = reply.media_type
        if _GRAPHQL_RESPONSE in weights and weights[_GRAPHQL_RESPONSE] >= weights.get(media_type, 0):
            media_type = _GRAPHQL_RESPONSE
        # A cache must not give one GET's dice to the next.
        return [(b"content-type", media_type), (b"cache-control", b"no-store")]


def _weights(accept: bytes) -> dict[bytes, float]:
    """The media types that an `Accept` header allows, each with its `q`."""
    weights = {}
    for item in accept.lower().split(b","):
        given = _WEIGHT.search(item)
        weight = float(given[1]) if given else 1
        if weight > 0:
            weights[item.partition(b";")[0].strip()] = weight
    return weights
