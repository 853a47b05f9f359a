"""Printing. A name from someone else's map must not steer the terminal, or forge a line."""

import json
import re
import sys
from typing import TextIO

# Control characters, Unicode's own line breaks, and the characters that override the direction of text.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(line: str, stream: TextIO | None = None) -> None:
    """Print exactly one line."""
    print(_STEERING.sub(" ", line), file=stream or sys.stdout)


def print_json(value: object) -> None:
    """Escapes what `say` would blank, so that the value is read back whole."""
    for line in json.dumps(value, indent=2, ensure_ascii=False).split("\n"):
        print(_STEERING.sub(_escape, line))


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
