"""Merging one file's connections, whose stops are ids by now, into those of the earlier files."""

from collections.abc import Callable

from leygate.maps.importing.findings import Thing
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.merging import give_ids, update
from leygate.maps.importing.models import Remark
from leygate.names import fold

_Key = Callable[[Thing], object]


def merge_connections(known: list[Thing], new: list[Thing], form: MapFormat, report: list[Remark]) -> None:
    matches = _Matcher(known, form).match(new)
    for connection, old in matches.items():
        # A list such as the lengths of the hops belongs to the stops that it came with.
        if old.fields[form.stops] != connection.fields[form.stops]:
            for field in [key for key, value in old.fields.items() if isinstance(value, list)]:
                if field not in connection.fields:
                    del old.fields[field]
                    text = f"{old.title} has new stops, so its `{field}` is dropped."
                    report.append(connection.origin.remark("leftOut", text))
        update(old, connection, False, report)
    fresh = [connection for connection in new if connection not in matches]
    if form.named:
        # Numbered, since a name made of its stops could give a hidden one away.
        for number, connection in enumerate((each for each in fresh if not each.title), len(known) + 1):
            connection.fields["name"] = f"{form.noun.capitalize()} {number}"
            report.append(connection.origin.remark("guess", f"{connection.title} stands for a missing name."))
        give_ids(fresh, {each.fields["id"] for each in known})
    known += fresh


class _Matcher:
    """By id or name. One with neither matches its like between the same stops, or else the only one there."""

    def __init__(self, known: list[Thing], form: MapFormat) -> None:
        self._form = form
        self._free = dict.fromkeys(reversed(known))
        self._matches: dict[Thing, Thing] = {}

    def match(self, new: list[Thing]) -> dict[Thing, Thing]:
        named, nameless = [each for each in new if each.title], [each for each in new if not each.title]
        self._pair(named, lambda old: old.fields.get("id"), lambda thing: thing.fields.get("id", ""))
        self._pair(named, lambda old: fold(old.title), _id_or_name)
        self._pair(named, _id_or_name, _id_or_name)
        self._pair(nameless, self._terms_and_secrecy, self._terms_and_secrecy)
        self._pair(nameless, self._terms, self._terms)
        rest = self._index(self._ends)
        for thing in nameless:
            if thing not in self._matches and (near := rest.get(self._ends(thing))):
                self._pair_by_ends(thing, near[:20])
        return self._matches

    def _pair(self, things: list[Thing], old_key: _Key, new_key: _Key) -> None:
        index = self._index(old_key)
        for thing in things if index else ():
            if thing not in self._matches and (waiting := index.get(new_key(thing))):
                self._take(thing, waiting.pop())

    def _pair_by_ends(self, thing: Thing, near: list[Thing]) -> None:
        # One-way connections in opposite directions are two, not a change of one.
        near = [old for old in near if old in self._free and len({self._start(old), self._start(thing)} - {None}) < 2]
        if len(near) > 1 or any(old.fields.get("hidden") and thing.fields.get("hidden") is False for old in near):
            cause = (
                f"This may be a new {self._form.noun}, or a change to one between the same stops in an earlier file."
            )
            raise thing.origin.refuse(f"{cause} List those here too, unchanged, or edit them there.")
        if near:
            self._take(thing, near[0])

    def _take(self, thing: Thing, old: Thing) -> None:
        self._matches[thing] = old
        del self._free[old]

    def _index(self, key: _Key) -> dict[object, list[Thing]]:
        index: dict[object, list[Thing]] = {}
        for old in self._free:
            index.setdefault(key(old), []).append(old)
        return index

    def _ends(self, thing: Thing) -> object:
        stops = tuple(thing.fields[self._form.stops])
        return min(stops, stops[::-1])

    def _start(self, thing: Thing) -> object:
        return thing.fields[self._form.stops][0] if thing.fields.get("oneWay") else None

    def _terms(self, thing: Thing) -> object:
        apart = (self._form.stops, "hidden", "id", "name")
        stated = frozenset((key, str(value)) for key, value in thing.fields.items() if value and key not in apart)
        return self._ends(thing), self._start(thing), stated

    def _terms_and_secrecy(self, thing: Thing) -> object:
        return self._terms(thing), bool(thing.fields.get("hidden"))


def _id_or_name(thing: Thing) -> str:
    return fold(thing.fields.get("id") or thing.title)
