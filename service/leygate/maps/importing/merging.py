"""Merging one file's systems, regions or sites into those of the earlier files."""

from collections import Counter
from collections.abc import Sequence

from leygate.maps.importing.findings import Thing, slug
from leygate.maps.importing.models import Remark
from leygate.names import fold


def merge(known: list[Thing], new: Sequence[Thing], is_export: bool, report: list[Remark]) -> list[Thing]:
    """Changes `known`, and returns what each new thing has become in it."""
    matches = _match(known, new, is_export)
    if is_export:
        matched = set(matches.values())
        for thing in known:
            if thing not in matched:
                report.append(thing.origin.remark("kept", f"{thing.title} is not in the later export, and is kept."))
    for thing, old in matches.items():
        _settle_id(old, thing, report)
    fresh = [thing for thing in new if thing not in matches]
    give_ids(fresh, {thing.fields["id"] for thing in known})
    for thing in new:
        children = thing.children
        if thing in matches:
            update(matches[thing], thing, is_export, report)
        else:
            _adopt(thing, report)
            thing.children = None
            known.append(thing)
        kept = matches.get(thing, thing)
        if children is not None:
            kept.children = kept.children or []
            merge(kept.children, children, is_export, report)
    return [matches.get(thing, thing) for thing in new]


def update(old: Thing, new: Thing, is_export: bool, report: list[Remark]) -> None:
    """What a later file states wins. What it only guesses does not."""
    title = old.title or "A connection"
    for field, value in new.fields.items():
        before = old.fields.get(field)
        if field == "id" or value == before:
            continue
        # A sheet may call a thing by its id, and that is no new name.
        if (
            field == "name"
            and before
            and not is_export
            and fold(value) == fold(old.fields.get("id", "")) != fold(before)
        ):
            continue
        if field == "hidden" and is_export and not value:
            if before:
                report.append(new.origin.remark("kept", f"{title} stays hidden, though the export shows it."))
            continue
        if value is True or (before is not None and not (field == "name" and fold(before) == fold(value))):
            report.append(new.origin.remark("changed", f"{title}: `{field}` is now {_shown(value)}."))
        if field == "hidden" and before and any(child.fields.get("hidden") for child in old.children or ()):
            report.append(new.origin.remark("kept", f"What is marked hidden inside {title} stays hidden."))
        old.fields[field] = before | value if isinstance(before, dict) else value
        old.restated[field] = new.origin


def give_ids(things: Sequence[Thing], taken: set[str]) -> None:
    """From names, so that they stay the same from one import to the next."""
    taken |= {thing.fields["id"] for thing in things if "id" in thing.fields}
    # A hidden namesake must not show in the id of a visible thing.
    unnamed = sorted(
        (each for each in things if "id" not in each.fields), key=lambda each: bool(each.fields.get("hidden"))
    )
    repeats: Counter[str] = Counter()
    for thing in unnamed:
        base = chosen = slug(thing.title)
        if chosen in taken and len(at := thing.fields.get("hex", ())) == 2:
            base = chosen = f"{base}-{at['col']:02}{at['row']:02}"
        while chosen in taken:
            repeats[base] += 1
            chosen = f"{base}-{repeats[base] + 1}"
        taken.add(chosen)
        thing.fields, thing.id_is_made = {"id": chosen, **thing.fields}, True


def _settle_id(old: Thing, new: Thing, report: list[Remark]) -> None:
    given = new.fields.get("id")
    if given and old.id_is_made:
        old.fields["id"], old.id_is_made = given, False
    elif given and given != old.fields["id"]:
        report.append(new.origin.remark("changed", f'{new.title} keeps its earlier id "{old.fields["id"]}".'))


def _adopt(thing: Thing, report: list[Remark]) -> None:
    for field, value, reason in thing.guesses:
        thing.fields[field] = value
        report.append(thing.origin.remark("guess", f"{thing.title}: `{field}` is {_shown(value)}, as {reason}."))


def _match(known: Sequence[Thing], new: Sequence[Thing], is_export: bool) -> dict[Thing, Thing]:
    """By id; else by name in the same hex; else by name; else by a name that is an id or, for an export, by hex."""
    matches: dict[Thing, Thing] = {}
    taken: set[Thing] = set()
    last = (_hex, _hex) if is_export else (lambda old: fold(old.fields["id"]), _name)
    for old_key, new_key in ((_id, _id), (_name_and_hex, _name_and_hex), (_name, _name), last) if known else ():
        index: dict[object, list[Thing]] = {}
        for old in reversed(known):
            if old not in taken:
                index.setdefault(old_key(old), []).append(old)
        index.pop(None, None)
        for thing in new:
            waiting = None if thing in matches else index.get(new_key(thing))
            if not waiting or _ids_differ(waiting[-1], thing):
                continue
            # An export lists namesakes in a steady order. Anything else would be a guess.
            if len(waiting) > 1 and not is_export:
                raise thing.origin.refuse(
                    f"{thing.title} fits more than one place of the earlier files. Give its id or hex."
                )
            matches[thing] = waiting.pop()
            taken.add(matches[thing])
    return matches


def _id(thing: Thing) -> object:
    return thing.fields.get("id")


def _name(thing: Thing) -> object:
    return fold(thing.title)


def _hex(thing: Thing) -> object:
    at = thing.fields.get("hex")
    return at and (at.get("col"), at.get("row"))


def _name_and_hex(thing: Thing) -> object:
    return (at := _hex(thing)) and (_name(thing), at)


def _ids_differ(old: Thing, new: Thing) -> bool:
    """Two things that were each given an id of their own are not the same, whatever their names."""
    is_own = not old.id_is_made and old.fields["id"] != slug(old.title)
    return is_own and "id" in new.fields and fold(old.fields["id"]) != fold(new.fields["id"])


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_shown, value[:20])) + "…" * (len(value) > 20)
    return str(value).lower() if isinstance(value, bool) else str(value)
