"""Merging one file's connections, whose stops are ids by now, into those of the earlier files."""

from collections.abc import Callable
from itertools import count

from leygate.maps.importing.findings import Thing
from leygate.maps.importing.job import Job
from leygate.maps.importing.merging import KEYS, candidates, give_ids, hide_with, update
from leygate.names import slug, suggestion


def merge_connections(known: list[Thing], new: list[Thing], hidden_systems: set[str], job: Job) -> None:
    form = job.form
    job.limits.seconds_left()

    def is_unseen(connection: Thing) -> bool:
        return connection.hidden or sum(stop not in hidden_systems for stop in connection.fields[form.stops]) < 2

    matches = _match(known, new, job)
    for connection, old in matches.items():
        hide_with(old, connection)
        _drop_stale_lists(old, connection, job)
        update(old, connection, False, job)
    fresh = [connection for connection in new if connection not in matches and form.stops in connection.fields]
    for connection in new:
        if connection not in matches and form.stops not in connection.fields:
            job.note(connection.origin.refuse(_nothing_to_update(connection, known, is_unseen, job)))
    if form.named:
        _number_unnamed(known, fresh, is_unseen, job)
        give_ids(fresh, known, is_unseen)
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


def _match(known: list[Thing], new: list[Thing], job: Job) -> dict[Thing, Thing]:
    """By id or name. One with neither matches its like between the same stops, or else the only one there."""
    stops = job.form.stops

    def ends(thing: Thing) -> object:
        return min(tuple(thing.fields[stops]), tuple(reversed(thing.fields[stops])))

    def start(thing: Thing) -> object:
        return thing.fields[stops][0] if thing.fields.get("oneWay") else None

    def terms(thing: Thing) -> frozenset[object]:
        apart = (stops, "hidden", "id", "name")
        return frozenset((key, str(value)) for key, value in thing.fields.items() if value and key not in apart)

    def like(thing: Thing) -> object:
        return ends(thing), start(thing), terms(thing)

    def twin(thing: Thing) -> object:
        return like(thing), thing.hidden

    named = [each for each in new if each.title]
    nameless = [each for each in new if not each.title and stops in each.fields]
    # Two tables of one file may list a public and a secret connection between the same stops.
    earlier = [old for old in known if old.origin.number != new[0].origin.number]
    matches: dict[Thing, Thing] = {}
    by_names = [("id", "id"), ("name", "id or name"), ("id or name", "id or name")]
    passes = [(known, named, KEYS[old], KEYS[new]) for old, new in by_names]
    for olds, things, old_key, new_key in [*passes, (known, nameless, twin, twin), (earlier, nameless, like, like)]:
        for thing, waiting in candidates(olds, things, matches, old_key, new_key):
            matches[thing] = waiting.pop()
    for thing, waiting in candidates(earlier, nameless, matches, ends, ends):
        # One-way connections in opposite directions are two, not a change of one.
        near = [old for old in waiting[:20] if len({start(old), start(thing)} - {None}) < 2]
        if not near:
            continue
        reveals = near[0].hidden and thing.fields.get("hidden") is False
        is_secret_rival = thing.hidden and not near[0].hidden and not terms(thing) <= terms(near[0])
        if len(near) > 1 or reveals or is_secret_rival:
            cause = f"This may be a new {job.form.noun}, or a change to one between the same stops in an earlier file."
            job.note(thing.origin.refuse(f"{cause} List those here too, unchanged, or edit them there."))
        matches[thing] = near[0]
        waiting.remove(near[0])
    return matches
