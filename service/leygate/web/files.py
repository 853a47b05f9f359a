"""What is the same for every request: the pages, the files that they load, and the contracts."""

import os
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from leygate.web.compression import compressed

_STATIC = Path(__file__).parent / "static"
PAGE_POLICY = "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'"
_PAGE_HEADERS = {"content-security-policy": PAGE_POLICY, "x-content-type-options": "nosniff"}


class Fixed:
    """An endpoint whose answer never changes."""

    def __init__(self, body: bytes, media_type: str, headers: dict[str, str] | None = None) -> None:
        self._body, self._media_type, self._headers = body, media_type, headers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Middleware changes the headers of a response, so each request gets its own.
        response = Response(self._body, headers=self._headers, media_type=self._media_type)
        await compressed(response)(scope, receive, send)


def page(name: str) -> Fixed:
    return Fixed((_STATIC / name).read_bytes(), "text/html", _PAGE_HEADERS)


class Files(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_STATIC)
        # Python's own table, without the system's: the Windows registry can make `.js` plain text.
        self._types = MimeTypes()
        self._types.add_type("text/javascript", ".js")

    def file_response(self, full_path: str | os.PathLike[str], *arguments: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *arguments, **named)
        # A browser must ask each time, or an upgrade could mix old and new modules.
        response.headers["cache-control"] = "no-cache"
        if "content-type" in response.headers:
            media_type = self._types.guess_type(Path(full_path).name)[0] or "application/octet-stream"
            if media_type.startswith("text/"):
                media_type += "; charset=utf-8"
            response.headers["content-type"] = media_type
        return response
