"""Makes the project's virtual environment from pinned versions, once."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")


def prepare(requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Leygate needs Python 3.11 or later.")
    pins = b"".join((ROOT / name).read_bytes() for name in (requirements, "pyproject.toml"))
    digest, stamp = hashlib.sha256(pins + bytes(ROOT)).hexdigest(), FOLDER / f"{requirements}.installed"
    if not (stamp.exists() and stamp.read_text() == digest):
        print(f"Installing {requirements} into .venv ...", file=sys.stderr, flush=True)
        venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
        pip = ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run(*pip, "--requirement", requirements)
        run(*pip, "--no-deps", "--editable", ".")
        stamp.write_text(digest)


def run(program: str, *arguments: str, folder: Path = ROOT) -> None:
    """Run one of the environment's programs, and stop if it fails."""
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if code := subprocess.call([PROGRAMS / program, *arguments], cwd=folder, env={**os.environ, "PATH": path}):
        sys.exit(code)
