"""The odds of a rule, found by running it on every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVar

from leygate.dice.checks import Check, Outcome
from leygate.dice.pools import ways_to_throw
from leygate.dice.spread import Spread
from leygate.dice.table import Option
from leygate.engine.odds.amounts import add_to
from leygate.engine.rules.harm import Blows, DisableHalf, Harm, HarmOne
from leygate.engine.rules.log import Landing, Log
from leygate.engine.wire.trips import SystemState
from leygate.refusals import Refusal
from leygate.remembering import remembered_property

T = TypeVar("T")
_Result = tuple[Outcome, int]
"""The level of a check, and its margin."""

# A rule with more falls than this should be split into turns.
_MOST_FALLS = 200_000


class _Script(NamedTuple):
    results: tuple[Any, ...]
    weight: int
    out_of: int


def falls(rule: Callable[[Log], T], *given: Any) -> Iterator[tuple[T, "Tally"]]:
    """Each way that a rule can run: what it returns, and a tally of what it did, with the chance of that.

    A move under a shared check is `given` its fate, and whether it is the struck one.
    """
    scripts = [_Script((), 1, 1)]
    for _ in range(_MOST_FALLS):
        tally = Tally(scripts.pop(), scripts, given)
        yield rule(tally), tally
        if not scripts:
            return
    raise Refusal("limitExceeded", "", f"A leg's dice can fall in over {_MOST_FALLS:,} ways, too many to count.")


def outcomes(rule: Callable[[Log], T]) -> dict[T, Fraction]:
    """The chance of each value that a rule returns."""
    chances: dict[T, Fraction] = {}
    for value, tally in falls(rule):
        add_to(chances, value, tally.chance)
    return chances


class Tally(Log):
    """A log for counting. Its dice follow a script; past its end they take one result and queue the others."""

    def __init__(self, script: _Script, queue: list[_Script], given: Any) -> None:
        self._script = script
        self._queue = queue
        self._given = given
        self._forks = 0
        self.minutes = 0
        self.waits = False
        self.new_cooldown: Spread | None = None
        self.strayed: Hashable = None
        self.damaged = self.wrecked = self.eventful = False
        self.blows: Blows = ()
        """`chance` leaves out the chance of these."""
        self.first_check: Check | None = None
        self.first_result = ""
        """The level of the first check, or the mishap row that followed it."""

    @remembered_property
    def chance(self) -> Fraction:
        """Once the rule has run."""
        return Fraction(self._script.weight, self._script.out_of)

    def roll(self, purpose: str, dice: str, about: str, bonus: int | None = None) -> int:
        return self._fork(ways_to_throw(dice)) + (bonus or 0)

    def choose(self, purpose: str, options: Sequence[Option], about: str) -> int:
        return self._fork(dict.fromkeys(range(len(options)), 1))

    def check(self, check: Check, purpose: str = "check") -> Outcome:
        return self._fork_on(check, -inf)[0]

    def missed_by(self, check: Check, purpose: str = "check") -> int:
        return -self._fork_on(check, 0)[1]

    def margin(self, check: Check, purpose: str = "check") -> int:
        return self._fork_on(check, inf)[1]

    def shared_fate(self) -> Any:
        return self._given

    def step(self, rule: str, minutes: int, text: str) -> None:
        self.minutes += minutes

    def wait_out(self, rule: str, reason: str) -> None:
        self.waits = True

    def cool(self, minutes: int | Callable[[Log], int]) -> int:
        # Its dice are counted apart, which is what makes a cooldown independent of all else.
        self.new_cooldown = Spread.fixed(minutes) if isinstance(minutes, int) else _spread_of(minutes)
        return 0

    def mishap(self, row: str, text: str) -> None:
        self.eventful = True
        if self.first_check and self.first_check.rows and self.first_result == "failure":
            self.first_result = row

    def stray(self, mishap: Hashable) -> Landing:
        self.strayed = mishap
        return Landing("", 0)

    def harm_one(self, rule: str, state: SystemState) -> bool:
        return self._suffer(HarmOne(state))

    def disable_half(self, rule: str) -> bool:
        return self._suffer(DisableHalf())

    def wreck(self, rule: str) -> None:
        self.damaged = self.wrecked = True

    def mend(self, index: int | None) -> list[str]:
        """Odds count the ship as it set out."""
        return []

    def notice(self, code: str, text: str) -> None:
        """Odds keep no words."""

    def highlight(self, sentence: str) -> None:
        """Odds keep no words."""

    def _fork_on(self, check: Check, most: float) -> _Result:
        """Margins over the `most` that a rule can tell apart count as one."""
        result = self._fork(_results(check, most))
        if self.first_check is None:
            self.first_check = check
            self.first_result = result[0]
        return result

    def _suffer(self, harm: Harm) -> bool:
        # Both answers are followed unweighed, so that one count serves the ship in every condition.
        essential = self._fork({True: 1, False: 1}, weighed=False)
        self.damaged = True
        self.blows = (*self.blows, (harm, essential))
        return essential

    def _fork(self, weights: Mapping[T, int], weighed: bool = True) -> T:
        results, weight, out_of = self._script
        if self._forks == len(results):
            out_of *= sum(weights.values()) if weighed else 1
            self._queue += [_Script((*results, each), weight * ways, out_of) for each, ways in weights.items() if ways]
            self._script = self._queue.pop()
        self._forks += 1
        result: T = self._script.results[self._forks - 1]
        return result


@lru_cache(maxsize=1024)
def _results(check: Check, most: Any) -> Mapping[_Result, int]:
    if not check.is_rolled:
        return {("success", 0): 1}
    results: Counter[_Result] = Counter()
    for thrown, ways in ways_to_throw(check.dice).items():
        total = thrown + check.bonus
        results[check.judge(total, check.target), min(most, total - check.target)] += ways
    return results


@lru_cache(maxsize=64)
def _spread_of(rule: Callable[[Log], int]) -> Spread:
    return Spread.of(outcomes(rule))
