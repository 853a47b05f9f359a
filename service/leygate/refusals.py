"""The one family of errors that callers see."""

from collections.abc import Sequence

from leygate.wire import MAX_INT, Model


class Fault(Model):
    """One thing to mend in a request."""

    pointer: str
    """A JSON Pointer into the request."""
    detail: str
    """What is wrong, and how to mend it."""


class LeygateError(Exception):
    """The base of every error that Leygate raises on purpose."""


class PluginError(LeygateError):
    """A ruleset that is broken, or that clashes with another. It stops start-up."""


class Refusal(LeygateError):
    """A request that cannot be answered. The default status says that it fits the schema."""

    def __init__(
        self, code: str, pointer: str, detail: str, *, status: int = 422, others: Sequence[Fault] = ()
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.status = status
        self.faults = [Fault(pointer=pointer, detail=detail), *others]
        self.detail = f"{detail} ({len(others)} more in `errors`.)" if others else detail

    @classmethod
    def limit(cls, total: int, unit: str, pointer: str = "") -> int:
        """Pass a total through, unless it is too large for the wire."""
        if total > MAX_INT:
            detail = f"The total of {unit} is past the limit of {MAX_INT:,}. Split the trip, or use smaller figures."
            raise cls("limitExceeded", pointer, detail)
        return total


def invalid_request(pointer: str, detail: str, others: Sequence[Fault] = ()) -> Refusal:
    return Refusal("invalidRequest", pointer, detail, status=400, others=others)
