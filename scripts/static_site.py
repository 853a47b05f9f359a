"""Write the page as a static site, the Foundry module, and the TypeScript client."""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from browser_engine import npm, write_engine, write_zip
from project_venv import ROOT

from leygate.web.files import PAGE_POLICY

WEB = ROOT / "service/leygate/web"
# All that it writes in the folder. The API's references are left out, as they need a server.
PAGES = ("index.html", "players.html")
STATIC = ("page", "maps")
FOLDERS = ("static", "engine", "foundry")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/standalone", description=__doc__)
    parser.add_argument("folder", type=Path, help="made if need be; one that an earlier run wrote is renewed")
    parser.add_argument(
        "address",
        nargs="?",
        default="http://localhost:8000",
        help="that the folder will have, from which Foundry installs and updates the module (default: %(default)s)",
    )
    options = parser.parse_args()
    folder: Path = options.folder
    address = options.address.rstrip("/")
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
        parser.error("give the folder's whole address, such as https://example.org/leygate")
    if folder.is_file():
        parser.error(f"{folder} is a file. Name a folder.")
    in_the_way = [name for name in (*PAGES, *FOLDERS) if (folder / name).exists()]
    if in_the_way and not (folder / "engine/packages.zip").exists():
        parser.error(f"{folder} has other files by our names, such as {in_the_way[0]}. Name an empty folder.")
    # An earlier site stays whole if this run fails.
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary)
        write_engine(site / "engine")
        write_page(site)
        write_module(site, address)
        client = pack_client(site)
        for name in FOLDERS:
            if (folder / name).exists():
                shutil.rmtree(folder / name)
            shutil.copytree(site / name, folder / name)
        for name in (*PAGES, client):
            shutil.copy(site / name, folder / name)
    print(f"Wrote {folder}. Put it at {address}/, and give Foundry {address}/foundry/module.json.", file=sys.stderr)


def write_page(site: Path) -> None:
    for name in STATIC:
        shutil.copytree(WEB / "static" / name, site / "static" / name)
    shutil.copy(WEB / "static/icon.svg", site / "static")
    # A file host sends none of the service's headers.
    policy = f'<meta http-equiv="content-security-policy" content="{PAGE_POLICY}" />'
    engine = '<meta name="leygate-engine" content="engine/" />'
    for name in PAGES:
        html = (WEB / "static" / name).read_text(encoding="utf-8")
        (site / name).write_text(html.replace("<title>", f"{policy}\n    {engine}\n    <title>"), encoding="utf-8")


def write_module(site: Path, address: str) -> None:
    manifest = json.loads((WEB / "foundry_module/module.json").read_bytes())
    manifest |= {
        "manifest": f"{address}/foundry/module.json",
        "download": f"{address}/foundry/leygate.zip",
        "flags": {"leygate": {"engine": "engine/"}},
    }
    module = site / "module"
    shutil.copytree(WEB / "foundry_module", module)
    shutil.copytree(site / "engine", module / "engine")
    # Foundry looks for updates at the address in the zip's own manifest.
    (module / "module.json").write_text(f"{json.dumps(manifest, indent=2)}\n", encoding="utf-8")
    (site / "foundry").mkdir()
    shutil.copy(module / "module.json", site / "foundry")
    write_zip(module, site / "foundry/leygate.zip")


def pack_client(site: Path) -> str:
    """The name of its tarball. That has the version, since npm keeps what it has once fetched from an address."""
    npm("pack", "--foreground-scripts=false", "--workspace", "typescript", "--pack-destination", site)
    return next(site.glob("*.tgz")).name


if __name__ == "__main__":
    main()
