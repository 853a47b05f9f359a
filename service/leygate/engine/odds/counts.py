"""What a move or a shared check comes to, over every fall of its dice. Each shape is counted once."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar, get_args

from leygate.budget import Budget
from leygate.dice.checks import PASSES, Check, Outcome
from leygate.dice.spread import NO_TIME, Spread, total_of
from leygate.engine.odds.tally import Condition, Given, Tally, falls
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.wire.plans import OutcomeChance
from leygate.wire import Chance

K = TypeVar("K")
CERTAIN = Fraction(1)
NEVER = Fraction(0)


class Share(NamedTuple):
    """Some of the ways that things can go: their chance, and the time that they take."""

    chance: Fraction
    time: Spread


def merged(shares: Iterable[Share]) -> Share:
    listed = list(shares)
    if not listed:
        return Share(NEVER, NO_TIME)
    return Share(sum([share.chance for share in listed[1:]], listed[0].chance), Spread.mix(listed))


def merged_by_key(shares: dict[K, list[Share]]) -> dict[K, Share]:
    return {key: merged(each) for key, each in shares.items()}


class Ending(NamedTuple):
    strayed: Hashable
    """The mishap, or None if the ship arrives."""
    damaged: bool
    wrecked: bool
    condition: Condition | None


class FirstThrow(NamedTuple):
    check: Check
    passes: Chance
    outcomes: list[OutcomeChance]


@dataclass
class Count:
    endings: dict[Ending, Share]
    waits: bool
    """The move begins by waiting out the cooldown."""
    cooldown: Spread | None
    """The new one. Without it, the old one runs down during the move."""
    first_throw: FirstThrow | None
    work: int
    """The steps that counting took. A request is charged them whether or not the count was at hand."""

    @cached_property
    def arrival(self) -> Share:
        return merged(share for ending, share in self.endings.items() if ending.strayed is None)

    @cached_property
    def safe_arrival(self) -> Fraction:
        safe = [share.chance for end, share in self.endings.items() if end.strayed is None and not end.damaged]
        return sum(safe, NEVER)


class _Turn(NamedTuple):
    move: Move
    condition: Condition | None
    damaged: bool


@lru_cache(maxsize=8192)
def count(move: Move, given: Given) -> Count:
    """Follows a move through all its turns.

    A turn that leads back to itself, with the chance q, is a geometric series: its other results have their
    chances divided by 1 - q, and the time of the repeats comes before theirs. Every other turn must lead onward.
    """
    budget = Budget()
    endings: dict[Ending, list[Share]] = {}
    turns = {_Turn(move, given.condition, False): Share(CERTAIN, NO_TIME)}
    first_falls: list[tuple[Tally, Fraction]] = []
    while turns:
        following: dict[_Turn, list[Share]] = {}
        for turn, so_far in turns.items():
            seen, results = _results(turn, given)
            first_falls = first_falls or seen
            budget.odds(len(seen))
            if again := results.pop(turn, None):
                lost = again.time.repeated(again.chance, budget)
                so_far = Share(so_far.chance / (1 - again.chance), total_of([so_far.time, lost], budget))
            for result, share in results.items():
                share = Share(so_far.chance * share.chance, total_of([so_far.time, share.time], budget))
                if isinstance(result, _Turn):
                    following.setdefault(result, []).append(share)
                else:
                    endings.setdefault(result, []).append(share)
        turns = merged_by_key(following)
    tally = first_falls[0][0]
    work = Budget().odds_steps - budget.odds_steps
    return Count(merged_by_key(endings), tally.waits, tally.new_cooldown, _first_throw(first_falls), work)


def _results(turn: _Turn, given: Given) -> tuple[list[tuple[Tally, Fraction]], dict[_Turn | Ending, Share]]:
    seen = []
    results: dict[_Turn | Ending, list[Share]] = {}
    for onward, tally, chance in falls(turn.move.fly, Given(given.fate, given.struck, turn.condition)):
        seen.append((tally, chance))
        damaged = turn.damaged or tally.damaged
        result: _Turn | Ending
        if onward:
            result = _Turn(onward, tally.condition, damaged)
        elif tally.strayed is None:
            result = Ending(None, damaged, tally.wrecked, tally.condition)
        else:
            result = Ending(tally.strayed, damaged, tally.wrecked, None)
        results.setdefault(result, []).append(Share(chance, Spread.fixed(tally.minutes)))
    return seen, merged_by_key(results)


class Fates(NamedTuple):
    chances: dict[Hashable, Fraction]
    """With the repeats shared out among the other results."""
    first_throw: FirstThrow | None


@lru_cache(maxsize=1024)
def fates_of(check: SharedCheck) -> Fates:
    seen = []
    chances: dict[Hashable, Fraction] = {}
    for fate, tally, chance in falls(check.settle, Given()):
        seen.append((tally, chance))
        chances[fate] = chances.get(fate, NEVER) + chance
    settled = 1 - chances.pop(None, NEVER)
    return Fates({fate: chance / settled for fate, chance in chances.items()}, _first_throw(seen))


class CoverOdds(NamedTuple):
    arrival: Fraction
    safe_arrival: Fraction
    arriving: dict[Hashable, Fraction]
    """For each fate, the chance of having it and arriving."""


@lru_cache(maxsize=2048)
def cover_odds(check: SharedCheck, struck: Move) -> CoverOdds:
    arriving, safe = {}, NEVER
    for fate, chance in fates_of(check).chances.items():
        counted = count(struck, Given(fate, True))
        if counted.arrival.chance:
            arriving[fate] = chance * counted.arrival.chance
            safe += chance * counted.safe_arrival
    return CoverOdds(sum(arriving.values(), NEVER), safe, arriving)


@lru_cache(maxsize=4096)
def times_under(move: Move, fates: tuple[Hashable, ...], struck: bool) -> tuple[Spread, ...]:
    """The time in which a move arrives, under each of some fates."""
    return tuple([count(move, Given(fate, struck)).arrival.time for fate in fates])


def count_passing(move: Move, condition: Condition | None) -> Count:
    """As if any shared check passed, which is how the search sees a move."""
    fate = move.check.passed if move.check else None
    return count(move, Given(fate, False, condition if move.minds_damage else None))


def _first_throw(seen: list[tuple[Tally, Fraction]]) -> FirstThrow | None:
    check = seen[0][0].first_check
    if check is None:
        return None
    chances: dict[str, Fraction] = {}
    for tally, chance in seen:
        chances[tally.first_result] = chances.get(tally.first_result, NEVER) + chance
    listed = ["success", *check.rows]
    if not check.rows:
        listed = [level for level in get_args(Outcome.__value__) if level in chances or level in ("success", "failure")]
    return FirstThrow(
        check,
        Chance.of(sum([chances.get(level, NEVER) for level in PASSES], NEVER)),
        [OutcomeChance(outcome=result, chance=Chance.of(chances.get(result, NEVER))) for result in listed],
    )
