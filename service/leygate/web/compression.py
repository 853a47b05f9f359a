"""Gzip, for clients that accept it."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

# Anything smaller fits in one packet as it is.
SMALLEST_COMPRESSED = 1400


def compressed(app: ASGIApp) -> ASGIApp:
    return GZipMiddleware(app, minimum_size=SMALLEST_COMPRESSED, compresslevel=3)
