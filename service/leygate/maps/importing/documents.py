"""JSON and YAML, turned into values. YAML's stay text, so that a system called No or a hex 0304 is as it was typed."""

import json
import re
from collections import Counter
from functools import partial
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


class YamlTree:
    """Built from the parser's events: the library's own loaders drop repeated keys, and forget the rows."""

    def __init__(self, origin: Origin, text: str, limits: Limits) -> None:
        self._origin, self._limits = origin, limits
        self._anchors: dict[str, Any] = {}
        self.rows: dict[int, int] = {}
        """The row on which each mapping starts, by its `id()`."""
        self._events: Any = yaml.parse(text, yaml.CBaseLoader)
        try:
            documents = [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or "it holds a control character"
            raise origin.at(mark and mark.line + 1).refuse(f"This is not YAML: {cause}.") from None
        documents = [document for document in documents if document is not None]
        if len(documents) != 1:
            raise origin.refuse("The file must hold exactly one YAML document.")
        self.value = documents[0]

    def _node(self, event: Any, depth: int) -> Any:
        at = self._origin.at(event.start_mark.line + 1)
        self._limits.count("cells", 1)
        if depth > _DEEPEST:
            raise at.refuse("It is nested more deeply than any map.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise at.refuse(f"The anchor {quoted(event.anchor or '')} is not defined above.")
            return self._counted_again(self._anchors[event.anchor])
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null", "Null", "NULL") else event.value
        else:
            self._limits.count("entries", 1)
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._node(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self._mapping(at, items)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _counted_again(self, value: Any) -> Any:
        """An alias counts as what it stands for, written out."""
        parts = [value]
        for part in parts:
            self._limits.count("characters", len(part) if isinstance(part, str) else 0)
            if isinstance(part, dict | list):
                self._limits.count("entries", 1)
                self._limits.count("cells", len(part))
                parts += part.values() if isinstance(part, dict) else part
        return value

    def _mapping(self, at: Origin, items: list[Any]) -> dict[str, Any]:
        mapping = _with_unique_keys(at, list(zip(map(str, items[::2]), items[1::2], strict=True)))
        if isinstance(mapping.get("<<"), dict):
            mapping = mapping.pop("<<") | mapping
        self.rows[id(mapping)] = at.row or 0
        return mapping
