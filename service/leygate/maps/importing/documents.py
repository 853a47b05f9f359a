"""JSON and YAML, turned into values. YAML's stay text, so that a system called No or a hex 0304 is as it was typed."""

import json
import re
from collections import Counter
from functools import partial
from itertools import takewhile
from typing import Any

import yaml
from pydantic_core import from_json

from leygate.maps.importing.findings import Origin, quoted
from leygate.maps.importing.limits import Limits

_DEEPEST = 20


def read_json(origin: Origin, text: str, limits: Limits) -> object:
    limits.count("entries", text.count("{"))
    try:
        document = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        raise origin.at(int(line[1]) if line else None).refuse(f"This is not JSON: {error}.") from None
    json.loads(text, object_pairs_hook=partial(_with_unique_keys, origin), parse_int=str)
    return document


def _with_unique_keys(origin: Origin, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A parser keeps only the last, without a word."""
    if len(mapping := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise origin.refuse(f"The key {quoted(key)} is given twice in one object. Keep one.")
    return mapping


class YamlMapping(dict[str, Any]):
    row: int | None = None


def read_yaml(origin: Origin, text: str, limits: Limits) -> object:
    """Built from the parser's events: the library's own loaders drop repeated keys, and forget the rows."""
    # A browser's PyYAML has no compiled parser.
    events: Any = yaml.parse(text, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader)
    anchors: dict[str, Any] = {}

    def value_of(event: Any, depth: int) -> Any:
        at = origin.at(event.start_mark.line + 1)
        limits.count("cells", 1)
        if depth > _DEEPEST:
            raise at.refuse("It is nested more deeply than any map.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise at.refuse(f"The anchor {quoted(event.anchor or '')} is not defined above.")
            return _counted_again(anchors[event.anchor], limits)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null", "Null", "NULL") else event.value
        else:
            limits.count("entries", 1)
            inside = takewhile(lambda each: not isinstance(each, yaml.CollectionEndEvent), events)
            items = [value_of(each, depth + 1) for each in inside]
            value = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(at, items)
        anchors[event.anchor] = value
        return value

    try:
        documents = [value_of(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a control character"
        raise origin.at(mark and mark.line + 1).refuse(f"This is not YAML: {cause}.") from None
    except (ValueError, OverflowError):
        # The parser that is written in Python lets these through.
        raise origin.refuse("This is not YAML: an escape stands for no character.") from None
    documents = [document for document in documents if document is not None]
    if len(documents) != 1:
        raise origin.refuse("The file must hold exactly one YAML document.")
    return documents[0]


def _counted_again(value: Any, limits: Limits) -> Any:
    """An alias counts as what it stands for, written out."""
    parts = [value]
    for part in parts:
        limits.count("characters", len(part) if isinstance(part, str) else 0)
        if isinstance(part, dict | list):
            limits.count("entries", 1)
            limits.count("cells", len(part))
            parts += part.values() if isinstance(part, dict) else part
    return value


def _mapping(at: Origin, items: list[Any]) -> YamlMapping:
    stated = _with_unique_keys(at, list(zip(map(str, items[::2]), items[1::2], strict=True)))
    inherited = stated.pop("<<") if isinstance(stated.get("<<"), dict) else {}
    mapping = YamlMapping(inherited | stated)
    mapping.row = at.row
    return mapping
