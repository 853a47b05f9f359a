"""Merging one file's systems, regions or sites into those of the earlier files."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from leygate.maps.importing.findings import Findings, Thing
from leygate.maps.importing.job import Job
from leygate.names import fold, slug

Key = Callable[[Thing], object]
"""What two things may be matched by. None matches nothing."""
KEYS: dict[str, Key] = {
    "id": lambda thing: thing.fields.get("id"),
    "name": lambda thing: fold(thing.title) or None,
    "id or name": lambda thing: fold(thing.fields.get("id") or thing.title),
    "hex": lambda thing: thing.hex,
    "name and hex": lambda thing: thing.hex and (fold(thing.title), thing.hex),
    "hex if unnamed": lambda thing: thing.hex if thing.is_unnamed else None,
}


def merge(known: list[Thing], new: Sequence[Thing], is_export: bool, job: Job, depth: int = 0) -> list[Thing]:
    """Changes `known`, and returns what each new thing has become in it."""
    job.limits.seconds_left()
    matches = _match(known, new, is_export, depth)
    matched = set(matches.values())
    for thing in known if is_export else ():
        if thing not in matched:
            job.remark(thing, "kept", "Kept, though the later export lacks them", thing.title)
    fresh = [thing for thing in new if thing not in matches]
    for thing in new:
        _settle(thing, matches.get(thing), job)
    give_ids(fresh, known, lambda thing: thing.hidden)
    known += fresh
    for thing in new:
        children, thing.children = thing.children, None
        if thing in matches:
            update(matches[thing], thing, is_export, job)
        if children is not None:
            merge_inside(matches.get(thing, thing), children, is_export, job, depth + 1)
    return [matches.get(thing, thing) for thing in new]


def merge_inside(parent: Thing, children: list[Thing], is_export: bool, job: Job, depth: int) -> None:
    parent.children = parent.children or []
    for child in (*parent.children, *children):
        hide_with(parent, child)
    merge(parent.children, with_unique_ids(children, job), is_export, job, depth)


def hide_with(other: Thing, thing: Thing) -> None:
    """What is said of a hidden thing, or of a thing inside it, is for the GM's eyes too."""
    if other.hidden or other.origin.hidden:
        thing.origin = thing.origin._replace(hidden=True)


def update(old: Thing, new: Thing, is_export: bool, job: Job) -> None:
    """What a later file states wins. What it only guesses does not."""
    title = old.title or f"The {job.form.noun} at {' and '.join(old.fields.get(job.form.stops, ())[:2])}"
    for field, value in new.fields.items():
        before = old.fields.get(field)
        if field == "id" or value == before:
            continue
        is_respelt = field == "name" and fold(value) == fold(before or "")
        # A sheet may call a thing by its id, and that is no new name.
        if field == "name" and before and not (is_export or is_respelt) and fold(value) == KEYS["id or name"](old):
            continue
        # In another tab of the same file, "no" may be said of a garrison there.
        is_same_file = old.restated.get(field, old.origin).number == new.origin.number
        if field == "hidden" and not value and (is_export or is_same_file):
            if before:
                source = "the export" if is_export else "another tab"
                job.remark(new, "kept", f"Still hidden, though {source} shows them", title)
            continue
        if field == "hidden" and before:
            job.remark(new, "revealed", "No longer hidden", title)
            if any(child.hidden for child in old.children or ()):
                job.remark(new, "kept", f"What is marked hidden inside {title} stays hidden.")
        elif value is True or (before is not None and not is_respelt):
            job.remark(new, "changed", f"{title}: `{field}` is now {_shown(value)}.")
        old.fields[field] = before | value if isinstance(before, dict) else value
        old.restated[field] = new.origin


def require_same_sector(known: Sequence[Thing], map_name: str | None, export: Findings) -> None:
    """An export renames a star by its hex, so one of another sector would move the GM's lines to other stars."""
    placed = [system for system in known if system.hex and not system.is_unnamed]
    names = {fold(label) for system in known for label in (system.title, system.fields["id"])}
    shared = sum(fold(star.title) in names or slug(star.title) in names for star in export.systems)
    if 3 * shared >= min(len(placed), len(export.systems)):
        return
    overlaps = not {system.hex for system in placed}.isdisjoint(star.hex for star in export.systems)
    is_called_otherwise = map_name is not None and export.settings.get("name", map_name) != map_name
    if overlaps or is_called_otherwise:
        cause = "This export seems to be of another sector: it shares hardly a star's name with the earlier files."
        raise export.origin.refuse(f"{cause} Import it by itself, as a new map.")


def with_unique_ids(things: list[Thing], job: Job) -> list[Thing]:
    """All but those that repeat an id, which are noted as mistakes."""
    first: dict[object, Thing] = {}
    for thing in things:
        earlier = first.setdefault(thing.fields.get("id", thing), thing)
        if earlier is not thing:
            hide_with(earlier, thing)
            given = thing.origin.quote(thing.fields["id"])
            job.note(thing.origin.refuse(f"The id {given} is used twice. Give each its own."))
    return list(first.values())


def give_ids(fresh: list[Thing], known: list[Thing], is_unseen: Callable[[Thing], bool]) -> None:
    """From names, so that they stay the same from one import to the next. A hidden namesake chooses last."""
    lacking = [thing for thing in fresh if "id" not in thing.fields]
    wanted = {slug(thing.title) for thing in lacking if not is_unseen(thing)}
    for thing in known:
        if thing.id_is_made and thing.fields["id"] in wanted and is_unseen(thing):
            del thing.fields["id"]
            lacking.append(thing)
    taken = {thing.fields.get("id") for thing in (*known, *fresh)}
    repeats: Counter[str] = Counter()
    for thing in sorted(lacking, key=is_unseen):
        base = chosen = slug(thing.title)
        if chosen in taken and thing.hex:
            base = chosen = f"{base}-{thing.label}"
        while chosen in taken:
            repeats[base] += 1
            chosen = f"{base}-{repeats[base] + 1}"
        taken.add(chosen)
        thing.fields, thing.id_is_made = {"id": chosen, **thing.fields}, True


def suffix_namesakes(systems: list[Thing]) -> None:
    """An exact id wins over a name, so no namesake is given its bare name. A visible star knows of no hidden one."""
    visible = Counter(slug(system.title) for system in systems if not system.hidden)
    every = Counter(slug(system.title) for system in systems)
    taken = {system.fields["id"] for system in systems}
    for system in systems:
        name = slug(system.title)
        if system.id_is_made and system.fields["id"] == name and (every if system.hidden else visible)[name] > 1:
            base = chosen = f"{name}-{system.label or 1}"
            repeats = count(2)
            while chosen in taken:
                chosen = f"{base}-{next(repeats)}"
            taken.add(chosen)
            system.fields["id"] = chosen


def _settle(new: Thing, old: Thing | None, job: Job) -> None:
    """A thing that is known keeps its id, unless that was only made. Guesses are for one that is not."""
    if old is None:
        if not new.title and new.hex:
            new.fields["name"] = new.label
            job.remark(new, "guess", "A star with no name is called after its hex", new.title)
        for field, value, reason in new.guesses:
            new.fields[field] = value
            job.remark(new, "guess", f"`{field}` is {_shown(value)} where {reason}", new.title)
        return
    hide_with(old, new)
    if "id" in new.fields and old.id_is_made:
        old.fields["id"], old.id_is_made = new.fields["id"], False
    elif new.fields.get("id", old.fields["id"]) != old.fields["id"]:
        job.remark(new, "changed", f'{new.title} keeps its earlier id "{old.fields["id"]}".')


def candidates(
    known: Sequence[Thing], new: Sequence[Thing], matches: dict[Thing, Thing], old_key: Key, new_key: Key
) -> Iterator[tuple[Thing, list[Thing]]]:
    """Each unmatched new thing, with the unmatched known ones of its key, last first. Pop one to match it."""
    taken = set(matches.values())
    index: dict[object, list[Thing]] = {}
    for old in reversed(known) if new else ():
        if old not in taken:
            index.setdefault(old_key(old), []).append(old)
    index.pop(None, None)
    for thing in new if index else ():
        if thing not in matches and (waiting := index.get(new_key(thing))):
            yield thing, waiting


def _match(known: Sequence[Thing], new: Sequence[Thing], is_export: bool, depth: int) -> dict[Thing, Thing]:
    """By id; else by name in the same hex; else by name; else by hex, for an export or where one has no name."""
    by_sheet = [("id or name", "name"), ("hex", "hex if unnamed"), ("hex if unnamed", "hex")]
    keys = [(key, key) for key in ("id", "name and hex", "name")] + ([("hex", "hex")] if is_export else by_sheet)
    matches: dict[Thing, Thing] = {}
    for old_key, new_key in keys if known else ():
        for thing, waiting in candidates(known, new, matches, KEYS[old_key], KEYS[new_key]):
            if _are_two(waiting[-1], thing):
                continue
            # Namesakes inside a system, and an export's stars, come in a steady order. Anything else would be a guess.
            if len(waiting) > 1 and not is_export and not depth:
                raise thing.origin.refuse("This fits more than one place of the earlier files. Give its id or hex.")
            matches[thing] = waiting.pop()
    return matches


def _are_two(old: Thing, new: Thing) -> bool:
    """Whatever their names: if each was given an id of its own, or if one file or two subsectors set them apart."""
    is_far = new.is_in_sector and old.subsector != new.subsector and "id" not in new.fields
    if old.hex and new.hex and old.hex != new.hex and (is_far or old.origin.number == new.origin.number):
        return True
    has_own_id = not old.id_is_made and old.fields["id"] != slug(old.title)
    return has_own_id and "id" in new.fields and fold(old.fields["id"]) != fold(new.fields["id"])


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_shown, value[:20])) + ("…" if len(value) > 20 else "")
    return str(value).lower() if isinstance(value, bool) else str(value)
