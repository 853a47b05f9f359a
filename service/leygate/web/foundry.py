"""The Foundry VTT module, offered as Foundry installs one: a manifest that names a zip."""

import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_BUILT = Path(__file__).parent / "foundry_module"
_MANIFEST = "module.json"
# Both replies depend on the request's headers, so no cache may hand one to another caller.
_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


def foundry_routes() -> list[Route]:
    manifest = json.loads((_BUILT / _MANIFEST).read_bytes())
    other_files = _zip_other_files()

    def stamped_manifest(request: Request) -> bytes:
        address = _public_address(request)
        stamps = {
            "manifest": f"{address}/foundry/{_MANIFEST}",
            "download": f"{address}/foundry/leygate.zip",
            # The module calls this service until the GM names another.
            "flags": {"leygate": {"address": address}},
        }
        return json.dumps(manifest | stamps, indent=2).encode()

    async def show_manifest(request: Request) -> Response:
        return Response(stamped_manifest(request), headers=_HEADERS, media_type="application/json")

    async def send_zip(request: Request) -> Response:
        # Foundry looks for updates at the address in the zip's own manifest.
        packed = io.BytesIO(other_files)
        with ZipFile(packed, "a") as archive:
            add_to_zip(archive, _MANIFEST, stamped_manifest(request))
        return Response(packed.getvalue(), headers=_HEADERS, media_type="application/zip")

    return [Route(f"/foundry/{_MANIFEST}", show_manifest), Route("/foundry/leygate.zip", send_zip)]


def _public_address(request: Request) -> str:
    """The service's root as the caller sees it, through any proxy."""

    def forwarded(part: str) -> str:
        # Each proxy of a chain adds its own value, and the first one met the caller.
        return request.headers.get(f"x-forwarded-{part}", "").partition(",")[0].strip()

    scheme = forwarded("proto") or request.url.scheme
    host = forwarded("host") or request.url.netloc
    prefix = forwarded("prefix").strip("/")
    return f"{scheme}://{host}/{prefix}".removesuffix("/")


def _zip_other_files() -> bytes:
    names = sorted(path.relative_to(_BUILT).as_posix() for path in _BUILT.rglob("*") if path.is_file())
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in names:
            if name != _MANIFEST:
                add_to_zip(archive, name, (_BUILT / name).read_bytes())
    return packed.getvalue()


def add_to_zip(archive: ZipFile, name: str, content: bytes) -> None:
    # A bare entry has a fixed date, so that replicas and builds give the same bytes.
    entry = ZipInfo(name)
    entry.external_attr = 0o100644 << 16  # A plain file that anyone may read.
    archive.writestr(entry, content, ZIP_DEFLATED, archive.compresslevel)
