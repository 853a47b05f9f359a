"""Choosing between attempts that differ in time and in their shared check."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from leygate.engine.journeys.spots import Spots
from leygate.engine.journeys.steps import Attempt, Spot, Step
from leygate.engine.odds.counts import branches_under, fates_of
from leygate.engine.rules.harm import HARDY, after_blows
from leygate.engine.search.ceilings import Checks
from leygate.engine.search.tolls import LOST_SHIP_MINUTES

# On a small map a ship is thrown back among the same few stars again and again, so the crew must look far ahead.
_SMALL_MAP = 40
_ATTEMPTS_AHEAD_THERE = 12


class _Outcome(NamedTuple):
    minutes: float
    """The mean time of one attempt, however it ends."""
    spots: dict[Spot | None, float]
    """The chance of each that it may leave the ship at."""


class Foresight:
    """A crew takes the attempt with the least mean journey, as far as it can see.

    It weighs every mishap of the attempt, and then its best choice from each spot, and so on for some attempts. Past
    those it guesses. That depends on the spot alone, so a roll and a plan come to the same choice.
    """

    def __init__(
        self, checks: Checks, spots: Spots, choices: Callable[[Spot], Sequence[Attempt]], systems: int
    ) -> None:
        self._checks, self._spots, self._choices = checks, spots, choices
        self._ahead = _ATTEMPTS_AHEAD_THERE if systems <= _SMALL_MAP else 0
        self._outcomes: dict[Attempt, _Outcome] = {}
        self._minutes: list[dict[Spot | None, float]] = [{None: LOST_SHIP_MINUTES} for _ in range(self._ahead + 1)]

    def best(self, attempts: Sequence[Attempt]) -> Attempt:
        if not self._ahead:
            # What is slower without a mishap than another is guessed to be with them is not worth weighing.
            enough = min(map(self._guess, attempts))
            attempts = [attempt for attempt in attempts if attempt.minutes <= enough]
        if len(attempts) == 1:
            return attempts[0]
        return min(attempts, key=lambda attempt: self._journey(attempt, self._ahead))

    def _journey(self, attempt: Attempt, ahead: int) -> float:
        total, spots = self._outcomes.get(attempt) or self._outcomes.setdefault(attempt, self._outcome(attempt))
        known = self._minutes[ahead]
        for spot, chance in spots.items():
            if spot and spot not in known:
                journeys = [
                    self._journey(each, ahead - 1) if ahead else self._guess(each) for each in self._choices(spot)
                ]
                known[spot] = min(journeys, default=LOST_SHIP_MINUTES)
            total += chance * known[spot]
        return total

    def _guess(self, attempt: Attempt) -> float:
        """As if each mishap put the ship back where it began."""
        return attempt.minutes / self._checks.arrival(attempt.check)

    def _outcome(self, attempt: Attempt) -> _Outcome:
        struck = attempt.first.struck if isinstance(attempt.first, Step) else None
        if struck is None:
            return _Outcome(attempt.minutes, {})
        check, minutes = self._checks.check(attempt.check), attempt.minutes - struck.minutes
        rest = struck.following.minutes if isinstance(struck.following, Step) else 0
        spots: dict[Spot | None, float] = {}
        for _, chance, branch in branches_under(check, tuple(fates_of(check).chances), struck.move):
            if branch.blows and not after_blows(branch.blows, HARDY):
                continue
            minutes += chance * branch.time.mean
            if branch.strayed is None or branch.wrecked:
                minutes += chance * rest
                continue
            for spot, more, share in self._spots.landings(struck, branch.strayed):
                minutes, spots[spot] = minutes + chance * share * more, spots.get(spot, 0) + chance * share
        return _Outcome(minutes, spots)
