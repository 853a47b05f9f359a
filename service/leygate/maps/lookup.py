"""Finding one thing among many by its id or its name."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from leygate.maps.models import Named
from leygate.names import fold, suggestion
from leygate.phrases import listing
from leygate.refusals import Refusal
from leygate.remembering import remembered_property

NamedT = TypeVar("NamedT", bound=Named)


class Lookup(Generic[NamedT]):
    """Matches an exact id, else an id or a name as people type it. Errors name only what it holds."""

    def __init__(self, things: Sequence[NamedT], noun: str, where: str = "on the map") -> None:
        self.things = things
        self._noun = noun
        self._where = where

    @remembered_property
    def _by_id(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for position, thing in enumerate(self.things):
            index[thing.id].append(position)
        return index

    @remembered_property
    def _by_name(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for position, thing in enumerate(self.things):
            for name in {fold(thing.id), fold(thing.title)}:
                index[name].append(position)
        return index

    def matches(self, name: str) -> list[int]:
        return self._by_id.get(name) or self._by_name.get(fold(name), [])

    def find(self, name: str, pointer: str, code: str = "", owner: Callable[[int], str] | None = None) -> int:
        """The position of the one match. `owner` tells apart things of the same name."""
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        if not found:
            raise self.unknown(name, pointer, code)
        homes = {at: f", in {home}" for at in found if owner and (home := owner(at))}
        fits = [f'{self.things[at].title} (id "{self.things[at].id}"{homes.get(at, "")})' for at in found]
        advice = "Use the id, or say where it is." if homes else "Use the id."
        detail = f'"{name}" fits more than one {self._noun}: {listing(fits)}. {advice}'
        raise Refusal(code or "ambiguousPlace", pointer, detail)

    def unknown(
        self, name: str, pointer: str, code: str = "", also: Sequence[str] = (), advice: str | None = None
    ) -> Refusal:
        """The refusal of a name that fits nothing. `also` has other names that would have done."""
        titles = [thing.title for thing in self.things]
        known = f"Name one of: {listing(titles, 'or')}." if titles else f"There is no {self._noun} there."
        advice = advice or suggestion(name, [*self._by_id, *titles, *also], known)
        return Refusal(code or "unknownPlace", pointer, f'No {self._noun} {self._where} is called "{name}". {advice}')
