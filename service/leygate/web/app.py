"""The ASGI application. Every request takes one path: CORS, the router, an endpoint."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from leygate.catalogue import catalogue
from leygate.phrases import listing
from leygate.refusals import Refusal
from leygate.registry import Registry
from leygate.settings import Settings
from leygate.web.compression import compressed
from leygate.web.endpoint import Endpoint
from leygate.web.files import Files, Fixed, page
from leygate.web.foundry import foundry_routes
from leygate.web.graphql.door import GraphqlDoor
from leygate.web.graphql.endpoint import GraphqlEndpoint
from leygate.web.lanes import Lanes
from leygate.web.metrics import Metrics
from leygate.web.openapi import document
from leygate.web.replies import problem
from leygate.web.rest import RestDoor


def create_app(registry: Registry, settings: Settings) -> ASGIApp:
    registry.build_models()
    return CORSMiddleware(
        _Site(routes_of(registry, settings), registry),
        allow_origins=settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["x-request-id", "retry-after"],
    )


def routes_of(registry: Registry, settings: Settings) -> list[BaseRoute]:
    lanes, metrics = Lanes(settings), Metrics()

    async def show_metrics(request: Request) -> Response:
        return Response(metrics.page(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    routes: list[BaseRoute] = []
    for name in registry.operations:
        endpoint = Endpoint("rest", RestDoor(registry, name), lanes, metrics)
        routes.append(Route(f"/v1/{name}", endpoint, methods=["POST"]))
    graphql = GraphqlEndpoint(GraphqlDoor(registry, settings.max_body_bytes), lanes, metrics, page("graphiql.html"))
    return [
        *routes,
        Route("/graphql", graphql, methods=["GET", "POST"]),
        Route("/v1/rulesets", Fixed(to_json(catalogue(registry)), "application/json"), methods=["GET"]),
        Route("/openapi.json", Fixed(to_json(document(registry)), "application/json"), methods=["GET"]),
        Route("/healthz", Fixed(b"ok\n", "text/plain"), methods=["GET"]),
        Route("/readyz", Fixed(b"ok\n", "text/plain"), methods=["GET"]),
        Route("/metrics", show_metrics),
        Route("/", page("index.html"), methods=["GET"]),
        Route("/players", page("players.html"), methods=["GET"]),
        Route("/docs", page("docs.html"), methods=["GET"]),
        *foundry_routes(),
        Mount("/static", compressed(Files())),
    ]


class _Site:
    """The router, with our own answers where no route fits."""

    def __init__(self, routes: list[BaseRoute], registry: Registry) -> None:
        self._router = Router(routes, redirect_slashes=False)
        self._operations = listing([f"/v1/{name}" for name in registry.operations], "or")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With an application in the scope, Starlette raises its errors and does not answer them in plain text.
        scope["app"] = self
        try:
            await self._router(scope, receive, send)
        except HTTPException as error:
            await self._no_such_route(scope, error)(scope, receive, send)

    def _no_such_route(self, scope: Scope, error: HTTPException) -> Response:
        if error.status_code == 405:
            allowed = (error.headers or {}).get("Allow", "GET")
            refusal = Refusal("methodNotAllowed", "", f"This address takes {allowed}.", status=405)
        elif location := self._without_closing_slash(scope):
            return RedirectResponse(location)
        else:
            refusal = Refusal("notFound", "", f"Nothing is at this address. POST to {self._operations}.", status=404)
        reply = problem(refusal)
        return Response(reply.body, reply.status, error.headers, reply.media_type.decode())

    def _without_closing_slash(self, scope: Scope) -> str | None:
        """Where `/docs/` leads. It is relative, so it keeps the scheme, host and prefix that a proxy has hidden."""
        given: str = scope["raw_path"].decode()
        path = given.rstrip("/")
        known = any(isinstance(route, Route) and route.path == path for route in self._router.routes)
        if path == given or not known:
            return None
        location = "../" * (len(given) - len(path)) + path.rpartition("/")[2]
        if scope["query_string"]:
            location += "?" + scope["query_string"].decode("latin-1")
        return location
