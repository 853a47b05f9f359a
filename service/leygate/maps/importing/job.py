"""One import under way: the ruleset that it is for, and the remarks and mistakes so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.maps.importing.findings import Findings, Mistake, Origin, Thing
from leygate.maps.importing.formats import MapFormat
from leygate.maps.importing.models import Remark
from leygate.maps.models import Map
from leygate.names import fold
from leygate.parsing import MAX_FAULTS
from leygate.phrases import listing
from leygate.refusals import Refusal


class _Entry(NamedTuple):
    source: Origin | Thing
    code: str
    text: str
    name: str | None


@dataclass
class Job:
    form: MapFormat
    model: type[Map[Any]]
    budget: Budget
    mistakes: list[Mistake] = field(default_factory=list)
    findings: list[Findings] = field(default_factory=list)
    system_names: set[str] = field(default_factory=set)
    connection_names: set[str] = field(default_factory=set)
    _entries: list[_Entry] = field(default_factory=list)

    def add(self, found: Findings) -> None:
        """The names tell whether a later sheet of bare names is of systems or of connections."""
        self.findings.append(found)
        for names, things in ((self.system_names, found.systems), (self.connection_names, found.connections)):
            for thing in things:
                names.update((fold(thing.title), fold(thing.fields.get("id", ""))))
            names.discard("")

    def remark(self, source: Origin | Thing, code: str, text: str, name: str | None = None) -> None:
        """Remarks with a `name` that are otherwise alike become one, which lists the names."""
        self._entries.append(_Entry(source, code, text, name))

    def report(self) -> list[Remark]:
        remarks: dict[object, Remark] = {}
        names: dict[object, list[str]] = {}
        for source, code, text, name in self._entries:
            origin = source.origin if isinstance(source, Thing) else source
            hidden = origin.hidden or source.hidden
            kind = origin.file, code, text, hidden
            if kind not in remarks:
                remarks[kind] = Remark(code=code, file=origin.file, row=origin.row, text=text, hidden=hidden)
            if name is not None:
                names.setdefault(kind, []).append(name)
        for kind_listed, listed in names.items():
            remarks[kind_listed].text += f": {listing(listed)}."
        return list(remarks.values())

    def note(self, mistake: Mistake) -> None:
        """Keep a mistake for later, so that the GM can mend them all at once."""
        self.mistakes.append(mistake)
        if len(self.mistakes) >= MAX_FAULTS:
            raise self.refusal()

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.note(mistake)

    def refusal(self) -> Refusal:
        in_order = sorted(self.mistakes, key=lambda each: (each.origin.number, each.origin.file, each.origin.row or 0))
        first, *others = [mistake.faults[0] for mistake in in_order]
        return Refusal("invalidFile", first.pointer, first.detail, others=others)
