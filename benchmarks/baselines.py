"""The least that a Starlette or a Strawberry service can do with the same body, for a browser."""

import strawberry
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from strawberry.asgi import GraphQL


@strawberry.input
class Ship:
    drive_rating: int
    credits: int


@strawberry.input
class Gate:
    time: int
    unit: str


@strawberry.input
class Terms:
    ship: Ship
    gate: Gate


@strawberry.input
class QuoteGateJumpInput:
    void_gate: Terms


@strawberry.type
class Echo:
    cost_credits: int
    time: int
    unit: str
    minutes: int


@strawberry.type
class Query:
    @strawberry.field
    def quote_gate_jump(self, input: QuoteGateJumpInput) -> Echo:
        ship, gate = input.void_gate.ship, input.void_gate.gate
        return Echo(cost_credits=ship.credits, time=gate.time, unit=gate.unit, minutes=ship.drive_rating)


async def echo(request: Request) -> JSONResponse:
    return JSONResponse(await request.json())


app = Starlette(
    routes=[Route("/v1/{operation}", echo, methods=["POST"]), Route("/graphql", GraphQL(strawberry.Schema(Query)))],
    middleware=[Middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])],
)
