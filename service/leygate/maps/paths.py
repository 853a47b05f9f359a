"""A place written as one text: `System/Region/Site`, and perhaps an ending such as `/surface`."""

from collections.abc import Callable, Collection
from typing import Any

from leygate.names import fold
from leygate.refusals import invalid_request

ENDINGS = {"surface": "surface", "port": "in_port"}
"""The words that may end a path, and the flags of a place that they set."""
_LEVELS = ("system", "region", "site")


def read_path(text: str, fields: Collection[str], is_name: Callable[[str], bool], pointer: str) -> dict[str, Any]:
    """The fields of the place. An ending counts only if its flag is among the `fields` that such a place has."""
    names = _names(text, is_name)
    ending = {}
    flag = ENDINGS.get(fold(names[-1]))
    if len(names) > 1 and flag and flag in fields:
        ending[flag] = True
        names.pop()
    if len(names) > len(_LEVELS):
        raise invalid_request(pointer, f'"{text}" has too many parts for a place. Write SYSTEM/REGION/SITE.')
    return {level: name for level, name in zip(_LEVELS, names, strict=False) if name} | ending


def _names(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """The text is cut at each slash, but for those inside a real name."""
    parts = text.split("/")
    names = []
    while parts:
        length = len(parts)
        while length > 1 and not is_name("/".join(parts[:length])):
            length -= 1
        names.append("/".join(parts[:length]).strip())
        parts = parts[length:]
    return names
