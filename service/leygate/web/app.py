"""The ASGI application. Every request takes one path: CORS, compression, the router, an endpoint."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from leygate.catalogue import catalogue
from leygate.phrases import listing
from leygate.refusals import Refusal
from leygate.registry import Registry
from leygate.settings import Settings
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

# Anything smaller fits in one packet as it is.
_SMALLEST_COMPRESSED = 1400


def create_app(registry: Registry, settings: Settings) -> ASGIApp:
    async def no_such_route(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        if error.status_code == 405:
            allowed = (error.headers or {}).get("Allow", "GET")
            refusal = Refusal("methodNotAllowed", "", f"This address takes {allowed}.", status=405)
        elif location := _without_closing_slash(request):
            return RedirectResponse(location)
        else:
            paths = listing([f"/v1/{name}" for name in registry.operations], "or")
            refusal = Refusal("notFound", "", f"Nothing is at this address. POST to {paths}.", status=404)
        reply = problem(refusal)
        return Response(reply.body, reply.status, error.headers, reply.media_type.decode())

    site = Starlette(routes=_routes(registry, settings), exception_handlers={HTTPException: no_such_route})
    site.router.redirect_slashes = False
    return CORSMiddleware(
        GZipMiddleware(site, minimum_size=_SMALLEST_COMPRESSED, compresslevel=3),
        allow_origins=settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["x-request-id", "retry-after"],
    )


def _routes(registry: Registry, settings: Settings) -> list[BaseRoute]:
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
        Route("/docs", page("docs.html"), methods=["GET"]),
        *foundry_routes(),
        Mount("/static", Files()),
    ]


def _without_closing_slash(request: Request) -> str | None:
    """Where `/docs/` should lead. It is relative, so it keeps the scheme, host and prefix that a proxy has hidden."""
    given = request.scope["raw_path"].decode()
    path = given.rstrip("/")
    known = any(isinstance(route, Route) and route.path_regex.match(path) for route in request.app.routes)
    if path == given or not known:
        return None
    location = "../" * (len(given) - len(path)) + path.rpartition("/")[2]
    if query := request.scope["query_string"]:
        location += "?" + query.decode("latin-1")
    return str(location)
