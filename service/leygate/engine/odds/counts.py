"""What a move or a shared check comes to, over every fall of its dice. Each shape is counted once."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from math import fsum, inf
from typing import Any, NamedTuple, TypeVar, get_args

from leygate.dice.checks import PASSES, Check, Outcome
from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.odds.amounts import Amount, Share, Timing
from leygate.engine.odds.tally import Given, Tally, falls
from leygate.engine.rules.harm import CRIPPLED, HARDY, Blows, Condition, after_blows
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.wire.plans import OutcomeChance
from leygate.wire import Chance

AmountT = TypeVar("AmountT", bound=Amount)
CERTAIN = Fraction(1)
NEVER = Fraction(0)
# Where a wreck comes out does not matter to any figure, so all wrecks that stray are counted as one mishap.
_WRECK = object()


class Ending(NamedTuple):
    strayed: Hashable
    """The mishap, or None if the ship arrives."""
    damaged: bool
    wrecked: bool
    condition: Condition


class FirstThrow(NamedTuple):
    check: Check
    passes: Chance
    outcomes: list[OutcomeChance]


class _Fall(NamedTuple):
    """What some falls of one turn's dice have in common."""

    onward: "Count | None"
    strayed: Hashable
    blows: Blows
    damaged: bool
    wrecked: bool
    eventful: bool
    minutes: int


class Branch(NamedTuple):
    """One way that a move can go. The chance leaves out that of its blows, which depends on the ship."""

    chance: float
    time: Spread
    onward: "Count | None"
    strayed: Hashable
    blows: Blows
    damaged: bool
    wrecked: bool


class _Turn(NamedTuple):
    counted: "Count"
    condition: Condition
    damaged: bool


class Count:
    """A move's dice are thrown every way once, and the figures for a ship in any condition follow from that."""

    def __init__(self, move: Move, given: Given) -> None:
        self._falls: dict[_Fall, Fraction] = {}
        self._kept: dict[Hashable, dict[Any, Any]] = {}
        seen = []
        for onward, tally, chance in falls(move.fly, given):
            after = None if onward is None else self if onward == move else count(onward, given)
            strayed = _WRECK if tally.wrecked and tally.strayed is not None else tally.strayed
            fall = _Fall(after, strayed, tally.blows, tally.damaged, tally.wrecked, tally.eventful, tally.minutes)
            self._falls[fall] = self._falls.get(fall, NEVER) + chance
            # Each harm is followed both ways, and the first throw must count it once.
            if not any(essential for _, essential in tally.blows):
                seen.append((tally, chance))
        later = [fall.onward for fall in self._falls if fall.onward and fall.onward is not self]
        tally = seen[0][0]
        self.waits: bool = tally.waits
        """The move begins by waiting out the cooldown."""
        self.cooldown: Spread | None = tally.new_cooldown
        """The new one. Without it, the old one runs down during the move."""
        self.harms: bool = any(fall.blows for fall in self._falls) or any(each.harms for each in later)
        """It may change the ship's condition."""
        loses_time = any(fall.onward is self and fall.minutes for fall in self._falls)
        self.endless: bool = loses_time or any(each.endless for each in later)
        self.first_throw = _first_throw(seen)

    def shares(self, condition: Condition) -> dict[Ending, Share]:
        """In floats."""
        return self._follow(condition, Share, float)

    def exact(self, condition: Condition) -> dict[Ending, Share]:
        """In fractions, for the endings that arrive."""
        return self._follow(condition, Share, Fraction, arrivals_only=True)

    def timings(self, condition: Condition) -> dict[Ending, Timing]:
        """In floats, for the endings that arrive."""
        return self._follow(condition, Timing, float, arrivals_only=True)

    def arrival(self, condition: Condition) -> Share:
        """In floats."""
        return sum([share for end, share in self.shares(condition).items() if end.strayed is None], Share(0.0, 0.0))

    def undamaged(self, condition: Condition) -> float:
        ending = self.shares(condition).get(Ending(None, False, False, condition))
        return ending.chance if ending else 0.0

    @cached_property
    def chance(self) -> Fraction:
        """Of arriving, for a ship that cannot be crippled."""
        return sum([share.chance for share in self.exact(HARDY).values()], NEVER)

    @cached_property
    def safe_chance(self) -> Fraction:
        """Of arriving undamaged, which is the same in any condition."""
        return sum([share.chance for end, share in self.exact(HARDY).items() if not end.damaged], NEVER)

    @cached_property
    def is_sure(self) -> bool:
        return self.safe_chance == 1

    @cached_property
    def time(self) -> Spread:
        """Of the arrivals of a ship that cannot be crippled. It is exact unless it is endless."""
        timings = self._follow(HARDY, Timing, float if self.endless else Fraction, arrivals_only=True)
        chances = sum(timings.values(), Timing({})).chances
        if not chances:
            return NO_TIME
        return Spread.rounded(chances, endless=True) if self.endless else Spread.of(chances)

    @cached_property
    def least_minutes(self) -> float:
        """No arrival takes less."""
        falls = [fall for fall in self._falls if fall.strayed is None and fall.onward is not self]
        return min([fall.minutes + (fall.onward.least_minutes if fall.onward else 0) for fall in falls], default=inf)

    @cached_property
    def branches(self) -> list[Branch]:
        """For a journey. A move that harms is given one turn at a time, as each may change the ship's condition."""
        timings: dict[tuple[Any, ...], Timing] = {}
        if self.harms:
            for fall, chance in self._falls.items():
                key: tuple[Any, ...] = fall.onward, fall.strayed, fall.blows, fall.damaged, fall.wrecked
                timings[key] = timings.get(key, Timing({})) + Timing({fall.minutes: float(chance)})
        else:
            for (strayed, damaged, wrecked, _), timing in self._follow(HARDY, Timing, float).items():
                timings[None, strayed, (), damaged, wrecked] = timing
        branches = []
        for key, timing in timings.items():
            time = Spread.rounded(timing.chances, endless=False)
            branches.append(
                Branch(fsum(timing.chances.values()), time if time.range else Spread.fixed(time.least), *key)
            )
        return branches

    @cached_property
    def smooth_minutes(self) -> float:
        """The mean time if all goes well: with no mishap and no damage. For a pilot who never has that, the mean."""
        shares = self._follow(HARDY, Share, float, arrivals_only=True, smooth_only=True).values()
        return sum(shares, Share(0.0, 0.0)).mean if shares else self.time.mean

    def _follow(self, condition: Condition, books: type[AmountT], number: type, **only: bool) -> dict[Ending, AmountT]:
        """Follows the move through all its turns.

        A turn that leads back to itself is a geometric series, which comes before its other results. Every other turn
        must lead onward.
        """
        key = condition, books, number, *only
        if key in self._kept:
            return self._kept[key]
        endings: dict[Ending, AmountT] = {}
        turns = {_Turn(self, condition, False): books.of(number(1), 0)}
        while turns:
            following: dict[_Turn, AmountT] = {}
            for turn, so_far in turns.items():
                for result, amount in turn.counted._results(turn, books, number, **only).items():
                    into: dict[Any, AmountT] = following if isinstance(result, _Turn) else endings
                    into[result] = into[result] + so_far * amount if result in into else so_far * amount
            turns = following
        self._kept[key] = endings
        return endings

    def _results(
        self, turn: _Turn, books: type[AmountT], number: type, arrivals_only: bool = False, smooth_only: bool = False
    ) -> dict[_Turn | Ending, AmountT]:
        """Where one turn leads, once its repeats are over."""
        key = turn.condition, turn.damaged, books, number, arrivals_only, smooth_only
        if key in self._kept:
            return self._kept[key]
        results: dict[_Turn | Ending, AmountT] = {}
        for fall, chance in self._falls.items():
            if (arrivals_only and fall.strayed is not None) or (smooth_only and (fall.eventful or fall.damaged)):
                continue
            damaged = turn.damaged or fall.damaged
            for condition, share in after_blows(fall.blows, turn.condition).items():
                result: _Turn | Ending
                if fall.onward:
                    result = _Turn(fall.onward, condition, damaged)
                else:
                    result = Ending(fall.strayed, damaged, fall.wrecked, CRIPPLED if fall.wrecked else condition)
                amount = books.of(number(chance) * number(share), fall.minutes)
                results[result] = results[result] + amount if result in results else amount
        if turn in results:
            repeats = results.pop(turn).repeated()
            results = {result: repeats * amount for result, amount in results.items()}
        self._kept[key] = results
        return results


@lru_cache(maxsize=8192)
def count(move: Move, given: Given) -> Count:
    return Count(move, given)


def count_passing(move: Move) -> Count:
    """As if any shared check passed, which is how the search sees a move."""
    return count(move, Given(move.check.passed) if move.check else _NOTHING_GIVEN)


_NOTHING_GIVEN = Given()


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


@lru_cache(maxsize=4096)
def cover_odds(check: SharedCheck, struck: Move) -> CoverOdds:
    arriving, safe = {}, NEVER
    for fate, chance in fates_of(check).chances.items():
        counted = count(struck, Given(fate, True))
        if counted.chance:
            arriving[fate] = chance * counted.chance
            safe += chance * counted.safe_chance
    return CoverOdds(sum(arriving.values(), NEVER), safe, arriving)


@lru_cache(maxsize=4096)
def branches_under(
    check: SharedCheck, fates: tuple[Hashable, ...], struck: Move
) -> list[tuple[Hashable, float, Branch]]:
    """The ways that the struck move can go, each with its fate and its chance, given that the fate is one of these."""
    chances = fates_of(check).chances
    whole, found = sum([chances[fate] for fate in fates]), []
    for fate in fates:
        for branch in count(struck, Given(fate, True)).branches:
            found.append((fate, float(chances[fate] / whole) * branch.chance, branch))
    return found


@lru_cache(maxsize=4096)
def times_under(move: Move, fates: tuple[Hashable, ...], struck: bool) -> tuple[Spread, ...]:
    """The time in which a move arrives, under each of some fates."""
    return tuple([count(move, Given(fate, struck)).time for fate in fates])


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
