"""Merging one file's connections, whose stops are ids by now, into those of the earlier files."""

from collections.abc import Callable
from itertools import count

from leygate.maps.importing.findings import Thing, slug
from leygate.maps.importing.job import Job
from leygate.maps.importing.merging import give_ids, hide_with, update
from leygate.names import fold, suggestion

_Key = Callable[[Thing], object]


def merge_connections(known: list[Thing], new: list[Thing], hidden_systems: set[str], job: Job) -> None:
    form = job.form

    def is_unseen(connection: Thing) -> bool:
        return connection.hidden or sum(stop not in hidden_systems for stop in connection.fields[form.stops]) < 2

    job.budget.document(sum(1 + len(each.fields[form.stops]) // 4 for each in known))
    matches = _Matcher(known, job).match(new)
    for connection, old in matches.items():
        hide_with(old, connection)
        _drop_stale_lists(old, connection, job)
        update(old, connection, False, job)
    fresh = []
    for connection in new:
        if connection in matches:
            continue
        if form.stops in connection.fields:
            fresh.append(connection)
        else:
            job.note(connection.origin.refuse(_nothing_to_update(connection, known, is_unseen, job)))
    if form.named:
        _number_unnamed(known, fresh, is_unseen, job)
        give_ids(fresh, {each.fields["id"] for each in known}, is_unseen)
    known += fresh


def _drop_stale_lists(old: Thing, new: Thing, job: Job) -> None:
    """A list such as the lengths of the hops belongs to the stops that it came with."""
    stops = job.form.stops
    if new.fields.get(stops, old.fields[stops]) == old.fields[stops]:
        return
    for field, value in list(old.fields.items()):
        if isinstance(value, list) and field not in new.fields:
            del old.fields[field]
            job.remark(new, "leftOut", f"{old.title} has new stops, so its `{field}` is dropped.")


def _nothing_to_update(connection: Thing, known: list[Thing], is_unseen: Callable[[Thing], bool], job: Job) -> str:
    noun, stops = job.form.noun, job.form.stops
    if not connection.title:
        return f"`{stops}` is required: add it."
    advice = f"To add one, give it `{stops}`."
    if not connection.origin.hidden:
        job.budget.document(len(known))
        advice = suggestion(connection.title, [each.title for each in known if not is_unseen(each)], advice)
    return f"No {noun} of the earlier files is called {connection.origin.quote(connection.title)}. {advice}"


def _number_unnamed(known: list[Thing], fresh: list[Thing], is_unseen: Callable[[Thing], bool], job: Job) -> None:
    """A name made of its stops could give a hidden one away. So could a gap, so hidden ones are counted apart."""
    taken = {slug(label) for each in (*known, *fresh) for label in (each.title, each.fields.get("id", ""))}
    for unseen, word in ((False, job.form.noun.capitalize()), (True, f"Secret {job.form.noun}")):
        numbers = count(1 + sum(is_unseen(each) == unseen for each in known))
        for connection in fresh:
            if not connection.title and is_unseen(connection) == unseen:
                name = next(f"{word} {number}" for number in numbers if slug(f"{word} {number}") not in taken)
                connection.fields["name"] = name
                job.remark(connection.origin._replace(hidden=unseen), "guess", "In place of a missing name", name)


class _Matcher:
    """By id or name. One with neither matches its like between the same stops, or else the only one there."""

    def __init__(self, known: list[Thing], job: Job) -> None:
        self._job, self._form = job, job.form
        self._free = dict.fromkeys(reversed(known))
        self._matches: dict[Thing, Thing] = {}

    def match(self, new: list[Thing]) -> dict[Thing, Thing]:
        named = [each for each in new if each.title]
        nameless = [each for each in new if not each.title and self._form.stops in each.fields]
        self._pair(named, lambda old: old.fields.get("id"), lambda thing: thing.fields.get("id", ""))
        self._pair(named, lambda old: fold(old.title), _id_or_name)
        self._pair(named, _id_or_name, _id_or_name)
        self._pair(nameless, self._terms_and_secrecy, self._terms_and_secrecy)
        self._pair(nameless, self._terms, self._terms)
        rest = self._index(self._ends)
        for thing in nameless:
            if thing not in self._matches and (near := rest.get(self._ends(thing))):
                with self._job.noting():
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
