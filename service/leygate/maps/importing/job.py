"""One import under way: the ruleset that it is for, and the remarks and mistakes so far."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from leygate.budget import Budget
from leygate.maps.importing.findings import Findings, Mistake, Origin, Thing
from leygate.maps.importing.formats import MapFormat, OtherFormat
from leygate.maps.importing.limits import Limits
from leygate.maps.importing.models import Remark
from leygate.maps.models import Map
from leygate.names import fold
from leygate.parsing import MAX_FAULTS
from leygate.phrases import listing
from leygate.refusals import Refusal


class Job:
    def __init__(
        self, form: MapFormat, model: type[Map[Any]], last_file: Origin, budget: Budget, others: Sequence[OtherFormat]
    ) -> None:
        self.form, self.model, self.last_file, self.limits = form, model, last_file, Limits(budget)
        self.others = others
        self.list_name = next((name for name, each in model.model_fields.items() if each.alias == form.connections), "")
        """The model's own name for its connections."""
        self.mistakes: list[Mistake] = []
        self.findings: list[Findings] = []
        self.system_names: set[str] = set()
        self.connection_names: set[str] = set()
        self._remarks: list[tuple[Origin | Thing, str, str, str | None]] = []

    def add(self, found: Findings) -> None:
        """The names tell whether a later sheet of bare names is of systems or of connections."""
        self.findings.append(found)
        for names, things in ((self.system_names, found.systems), (self.connection_names, found.connections)):
            names.update(fold(name) for thing in things for name in (thing.title, thing.fields.get("id")) if name)

    def remark(self, source: Origin | Thing, code: str, text: str, name: str | None = None) -> None:
        """Remarks with a `name` that are otherwise alike become one, which lists the names."""
        self.limits.seconds_left()
        self._remarks.append((source, code, text, name))

    def report(self) -> list[Remark]:
        alike = defaultdict(list)
        for source, code, text, name in self._remarks:
            origin = source.origin if isinstance(source, Thing) else source
            alike[origin.file, code, text, origin.hidden or source.hidden].append((origin.row, name))
        remarks = []
        for (file, code, text, hidden), cases in alike.items():
            if names := [name for _, name in cases if name is not None]:
                text += f": {listing(names)}."
            remarks.append(Remark(code=code, file=file, row=cases[0][0], text=text, hidden=hidden))
        return remarks

    def note(self, mistake: Mistake) -> None:
        """Keep a mistake for later, so that the GM can mend them all at once."""
        self.mistakes.append(mistake)
        if len(self.mistakes) >= MAX_FAULTS:
            raise self.refusal()

    @contextmanager
    def noting(self) -> Iterator[None]:
        self.limits.seconds_left()
        try:
            yield
        except Mistake as mistake:
            self.note(mistake)

    def refusal(self) -> Refusal:
        in_order = sorted(self.mistakes, key=lambda each: (each.origin.number, each.origin.file, each.origin.row or 0))
        first, *others = [mistake.faults[0] for mistake in in_order]
        return Refusal("invalidFile", first.pointer, first.detail, others=others)
