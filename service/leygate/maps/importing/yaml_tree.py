"""YAML as plain text values, so that a system called No or a hex 0304 stays as it was typed."""

from collections.abc import Iterator
from typing import Any

import yaml

from leygate.budget import Budget
from leygate.maps.importing.findings import Origin, quoted

_DEEPEST = 20
_STEPS_PER_NODE = 4
_CHARACTERS_PER_STEP = 4


class YamlTree:
    """Built from the parser's events: the library's own loaders drop repeated keys, and forget the rows."""

    def __init__(self, origin: Origin, text: str, budget: Budget) -> None:
        self._origin, self._budget = origin, budget
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._expanded = 0
        """The steps that the text so far would cost with its aliases written out."""
        self.rows: dict[int, int] = {}
        """The row on which each mapping starts, by its `id()`."""
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        try:
            documents = [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or "it holds a control character"
            raise origin._replace(row=mark and mark.line + 1).refuse(f"This is not YAML: {cause}.") from None
        documents = [document for document in documents if document is not None]
        if len(documents) != 1:
            raise origin.refuse("The file must hold exactly one YAML document.")
        self.value = documents[0]

    def _node(self, event: Any, depth: int) -> Any:
        at, before = self._origin._replace(row=event.start_mark.line + 1), self._expanded
        self._budget.document(_STEPS_PER_NODE)
        self._expanded += _STEPS_PER_NODE
        if depth > _DEEPEST:
            raise at.refuse("It is nested more deeply than any map.")
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise at.refuse(f"The anchor {quoted(event.anchor or '')} is not defined above.")
            value, steps = self._anchors[event.anchor]
            self._budget.document(steps)
            self._expanded += steps
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null", "Null", "NULL") else event.value
            self._expanded += len(event.value) // _CHARACTERS_PER_STEP
        else:
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._node(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self._mapping(at, items)
        if event.anchor:
            self._anchors[event.anchor] = value, self._expanded - before
        return value

    def _mapping(self, at: Origin, items: list[Any]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, str) or key in mapping:
                raise at.refuse(
                    f"The key {quoted(key)} is given twice." if isinstance(key, str) else "A key is not text."
                )
            mapping[key] = value
        if isinstance(mapping.get("<<"), dict):
            mapping = mapping.pop("<<") | mapping
        self.rows[id(mapping)] = at.row or 0
        return mapping
