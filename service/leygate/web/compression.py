"""Gzip, for clients that accept it."""

import re

from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware, IdentityResponder
from starlette.types import ASGIApp, Receive, Scope, Send

# Anything smaller fits in one packet as it is.
SMALLEST_COMPRESSED = 1400

# Starlette looks only for the word, and so takes a weight of zero for a yes.
_GZIP_REFUSED = re.compile(r"gzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


def compressed(app: ASGIApp) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        responder: ASGIApp
        if _GZIP_REFUSED.search(Headers(scope=scope).get("accept-encoding", "")):
            responder = IdentityResponder(app, SMALLEST_COMPRESSED)
        else:
            responder = GZipMiddleware(app, SMALLEST_COMPRESSED, compresslevel=3)
        await responder(scope, receive, send)

    return respond
