"""Work is counted in steps, not in time, so that every replica refuses the same requests."""

from dataclasses import dataclass, field

from leygate.refusals import Refusal

SEARCH_STEPS = 1_000_000
ODDS_STEPS = 10_000_000
DOCUMENT_STEPS = 1_000_000


@dataclass(slots=True)
class Budget:
    """The steps that one HTTP request has left."""

    search_steps: int = SEARCH_STEPS
    odds_steps: int = ODDS_STEPS
    document_steps: int = DOCUMENT_STEPS
    advice: str = field(default="Send a smaller request.", kw_only=True)
    """What a refusal suggests. Each operation sets its own."""
    is_hurried: bool = field(default=False, kw_only=True)
    """It is a small part of a whole budget, and a job that overruns it is begun again with the whole."""

    @property
    def spent(self) -> bool:
        return self.search_steps < 0 or self.odds_steps < 0 or self.document_steps < 0

    def expect_a_large_job(self) -> None:
        """A hurried try is given up before any work is thrown away."""
        if self.is_hurried:
            self.search(self.search_steps + 1)

    def search(self, steps: int) -> None:
        self.search_steps -= steps
        if self.search_steps < 0:
            raise _over("search", self.advice)

    def odds(self, steps: int) -> None:
        self.odds_steps -= steps
        if self.odds_steps < 0:
            raise _over("exact odds", self.advice)

    def document(self, steps: int) -> None:
        """For reading files, drawing maps and writing GraphQL answers."""
        self.document_steps -= steps
        if self.document_steps < 0:
            raise _over("reading, drawing and writing", "Send a smaller map, or ask for fewer fields.")


def _over(work: str, advice: str) -> Refusal:
    return Refusal("limitExceeded", "", f"The request is past the limit on steps of {work}. {advice}")
