"""Hidden things that one crew knows of."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from leygate.maps.labels import is_label, labels_of
from leygate.maps.models import Map, Named
from leygate.names import fold, suggestion
from leygate.refusals import Refusal
from leygate.wire import Model, ModelT


class _Thing(NamedTuple):
    model: Any
    depth: int
    """0 for a system or a connection, 1 for a region, 2 for a site."""


def with_discoveries(request: ModelT) -> ModelT:
    """The request, with what it has `discovered` on its map for all to see."""
    source, discovered = getattr(request, "map", None), getattr(request, "discovered", None)
    if not (source and discovered):
        return request
    return request.model_copy(update={"map": _revealed(source, discovered)})


def _revealed(source: Map[Any], discovered: Sequence[str]) -> Map[Any]:
    wanted = {_key(name) for name in discovered}
    fits: dict[str, list[_Thing]] = {}
    for thing, names in _things(source):
        for name in wanted.intersection(names):
            fits.setdefault(name, []).append(thing)
    known = set()
    for position, name in enumerate(discovered):
        pointer = f"/discovered/{position}"
        meant = fits.get(_key(name)) or _in_hex(source, name)
        if not meant:
            titles = [system.title for system in source.systems if not system.hidden]
            advice = suggestion(name, titles, 'Give an id, a name, or the ends of a connection as "A > B".')
            raise Refusal("unknownPlace", pointer, f'Nothing on the map is called "{name}". {advice}')
        known.update(_meant(name, meant, pointer))
    return _unhidden(source, known)


def _in_hex(source: Map[Any], label: str) -> list[_Thing]:
    hexes = labels_of(source, source.systems).hexes(label) if is_label(label) else []
    return [_Thing(system, 0) for system in source.systems if system.hex in hexes]


def _meant(name: str, fits: list[_Thing], pointer: str) -> list[int]:
    """A star often shares its name with its planet. The star is meant, and only an id tells like things apart."""
    depth = min(thing.depth for thing in fits)
    outermost = [thing.model for thing in fits if thing.depth == depth]
    exact = [model for model in outermost if isinstance(model, Named) and model.id == name]
    hidden = [model for model in exact or outermost if model.hidden]
    if len(hidden) > 1 and isinstance(hidden[0], Named):
        detail = f'"{name}" fits more than one thing. Use the id, or write "System/Region/Site".'
        raise Refusal("ambiguousPlace", pointer, detail)
    return [id(model) for model in hidden]


def _key(name: str) -> str:
    return fold(name.replace(">", " > ").replace("/", " / "))


def _names(thing: Named) -> set[str]:
    return {_key(thing.id), _key(thing.title)}


def _things(source: Map[Any]) -> Iterator[tuple[_Thing, set[str]]]:
    """Everything that can be hidden, with the names that it goes by."""
    of_system: dict[str, set[str]] = {}
    for system in source.systems:
        names = _names(system)
        of_system |= dict.fromkeys(names, names)
        yield _Thing(system, 0), names
        for region in system.regions or ():
            paths = _joined(names, " / ", _names(region))
            yield _Thing(region, 1), _names(region) | paths
            for site in region.sites or ():
                yield _Thing(site, 2), _names(site) | _joined(paths, " / ", _names(site))
    for field, value in source:
        for connection in value if field != "systems" and isinstance(value, list) else ():
            if isinstance(connection, Named):
                yield _Thing(connection, 0), _names(connection)
            elif hasattr(connection, "hidden") and hasattr(connection, "between"):
                first, second = (of_system.get(_key(end), set()) for end in connection.between)
                yield _Thing(connection, 0), _joined(first, " > ", second) | _joined(second, " > ", first)


def _joined(firsts: set[str], joint: str, seconds: set[str]) -> set[str]:
    return {first + joint + second for first, second in product(firsts, seconds)}


def _unhidden(model: ModelT, known: set[int]) -> ModelT:
    changes: dict[str, Any] = {"hidden": False} if id(model) in known else {}
    for field, value in model.__dict__.items():
        if isinstance(value, list) and value and isinstance(value[0], Model):
            items = [_unhidden(item, known) for item in value]
            if any(new is not old for new, old in zip(items, value, strict=True)):
                changes[field] = items
    return model.model_copy(update=changes) if changes else model
