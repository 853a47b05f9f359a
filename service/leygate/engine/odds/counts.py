"""What a move or a shared check comes to, over every fall of its dice. Each shape is counted once."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from leygate.dice.checks import PASSES, Outcome
from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.odds.amounts import (
    Books,
    Share,
    Timing,
    add_to,
    exact_chance,
    exact_timing,
    quick_share,
    quick_timing,
)
from leygate.engine.odds.tally import Tally, falls
from leygate.engine.rules.harm import CRIPPLED, HARDY, Blows, Condition, Struck
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.wire.plans import OutcomeChance
from leygate.remembering import remembered_property
from leygate.wire import Chance

CERTAIN = Fraction(1)
NEVER = Fraction(0)
# Where a wreck comes out does not matter to any figure, so all wrecks that stray are counted as one mishap.
_WRECK = object()


FirstThrow = dict[str, Any] | None
"""The fields of a `PlannedCheck` that do not depend on the route. None if no check is made."""


class Result(NamedTuple):
    """What one turn of a move may come to."""

    onward: "Count | None"
    """The next turn, if the move goes on."""
    strayed: Hashable = None
    """The mishap, or None if the ship arrives."""
    damaged: bool = False
    wrecked: bool = False
    blows: Blows = ()


class Branch(NamedTuple):
    """One way that a turn may go, in a journey."""

    chance: float
    time: Spread
    result: Result
    fate: Hashable = None


class Count:
    """A move's dice are thrown every way once, and the figures for a ship in any condition follow from that."""

    def __init__(self, move: Move, fate: Hashable, struck: bool) -> None:
        self._falls: dict[Result, Timing] = {}
        """The chances leave out those of the blows, which depend on the ship."""
        self.endless = False
        """It may repeat for ever, and lose time at each turn."""
        seen = []
        smooth = Share(0.0, 0.0)
        for onward, tally in falls(move.fly, fate, struck):
            after = None if onward is None else self if onward == move else count(onward, fate, struck)
            strayed = _WRECK if tally.wrecked and tally.strayed is not None else tally.strayed
            result = Result(after, strayed, tally.damaged, tally.wrecked, tally.blows)
            add_to(self._falls.setdefault(result, Timing()), tally.minutes, tally.chance)
            if (after is self and tally.minutes) or (after and after.endless):
                self.endless = True
            if not (tally.eventful or tally.damaged or after is self) and strayed is None:
                smooth += quick_share(tally.chance, tally.minutes + (after.smooth_minutes if after else 0))
            # Each harm is followed both ways, and the first throw must count it once.
            if not any(essential for _, essential in tally.blows):
                seen.append(tally)
        self.waits: bool = seen[0].waits
        """The move begins by waiting out the cooldown."""
        self.cooldown: Spread | None = seen[0].new_cooldown
        """The new one. Without it, the old one runs down during the move."""
        self.first_throw = _first_throw(seen)
        self.smooth_minutes: Any = smooth.moment / smooth.chance if smooth.chance else self.time.mean
        """The mean time if all goes well: with no mishap and no damage. For a pilot who never has that, the mean."""

    @lru_cache(maxsize=4096)  # noqa: B019
    def arrivals(self, condition: Condition, books: Books, if_undamaged: bool = False) -> dict[Condition, Any]:
        """Follows the move through all its turns, to each condition that the ship may arrive in.

        A turn that leads back to itself is a geometric series, which comes before its other results. Every other turn
        must lead onward.
        """
        turns: dict[Any, Any] = {}
        for (onward, strayed, damaged, wrecked, blows), timing in self._falls.items():
            if strayed is None and not (damaged and if_undamaged):
                for after, share in Struck(blows).chances(condition).items():
                    for minutes, chance in timing.items():
                        add_to(turns, (onward, CRIPPLED if wrecked else after), books(chance * share, minutes))
        again = turns.pop((self, condition), None)
        repeats = again.repeated() if again else books(CERTAIN, 0)
        found: dict[Condition, Any] = {}
        for (onward, after), amount in turns.items():
            rests = onward.arrivals(after, books, if_undamaged) if onward else {after: books(CERTAIN, 0)}
            for end, rest in rests.items():
                add_to(found, end, amount * rest)
        return {end: repeats * amount for end, amount in found.items()}

    @lru_cache(maxsize=2048)  # noqa: B019
    def arrival(self, condition: Condition) -> tuple[float, float]:
        """Its chance, and its mean time."""
        share = sum(self.arrivals(condition, quick_share).values(), Share(0.0, 0.0))
        return share.chance, share.moment / share.chance if share.chance else self.time.mean

    @remembered_property
    def chance(self) -> Fraction:
        """Of arriving, for a ship that cannot be crippled."""
        return sum([share.chance for share in self.arrivals(HARDY, exact_chance).values()], NEVER)

    @remembered_property
    def safe_chance(self) -> Fraction:
        """Of arriving undamaged, which is the same in any condition."""
        return sum([share.chance for share in self.arrivals(HARDY, exact_chance, True).values()], NEVER)

    @remembered_property
    def is_sure(self) -> bool:
        return self.safe_chance == 1

    @remembered_property
    def time(self) -> Spread:
        """Of the arrivals of a ship that cannot be crippled. It is exact unless it is endless."""
        chances = sum(self.arrivals(HARDY, quick_timing if self.endless else exact_timing).values(), Timing())
        if not chances:
            return NO_TIME
        return Spread.rounded(chances, endless=True) if self.endless else Spread.of(chances)

    @remembered_property
    def branches(self) -> list[Branch]:
        """A turn that only leads on to a last one is joined with it, which spares a journey's chain a node."""
        joined: dict[Result, Timing] = {}
        for result, timing in self._falls.items():
            last = result.onward
            if last and result == Result(last) and not any(each.onward for each in last._falls):
                for outcome, later in last._falls.items():
                    add_to(joined, outcome, timing * later)
            else:
                add_to(joined, result, timing)
        return [Branch(float(sum(each.values())), Spread.of(each), result) for result, each in joined.items()]


@lru_cache(maxsize=4096)
def count(move: Move, fate: Hashable, struck: bool) -> Count:
    return Count(move, fate, struck)


def count_passing(move: Move) -> Count:
    """As if any shared check passed, which is how the search sees a move."""
    return count(move, move.check and move.check.passed, False)


class Fates(NamedTuple):
    chances: dict[Hashable, Fraction]
    """With the repeats shared out among the other results."""
    first_throw: FirstThrow


@lru_cache(maxsize=1024)
def fates_of(check: SharedCheck) -> Fates:
    seen = []
    chances: dict[Hashable, Fraction] = {}
    for fate, tally in falls(check.settle):
        seen.append(tally)
        add_to(chances, fate, tally.chance)
    settled = 1 - chances.pop(None, NEVER)
    return Fates({fate: chance / settled for fate, chance in chances.items()}, _first_throw(seen))


class CoverOdds(NamedTuple):
    arrival: Fraction
    safe_arrival: Fraction
    arriving: dict[Hashable, Fraction]
    """For each fate, the chance of having it and arriving."""


@lru_cache(maxsize=4096)
def cover_odds(check: SharedCheck, struck: Move) -> CoverOdds:
    arriving = {}
    safe = NEVER
    for fate, chance in fates_of(check).chances.items():
        counted = count(struck, fate, True)
        if counted.chance:
            arriving[fate] = chance * counted.chance
            safe += chance * counted.safe_chance
    return CoverOdds(sum(arriving.values(), NEVER), safe, arriving)


@lru_cache(maxsize=4096)
def branches_under(check: SharedCheck, fates: Sequence[Hashable], struck: Move) -> list[Branch]:
    """Those of the struck move, given that the fate is one of these."""
    chances = fates_of(check).chances
    whole = sum([chances[fate] for fate in fates])
    found = []
    for fate in fates:
        for chance, time, result, _ in count(struck, fate, True).branches:
            found.append(Branch(chances[fate] / whole * chance, time, result, fate))
    return found


@lru_cache(maxsize=4096)
def times_under(move: Move, fates: Sequence[Hashable], struck: bool) -> list[Spread]:
    """The time in which a move arrives, under each of some fates."""
    return [count(move, fate, struck).time for fate in fates]


def _first_throw(seen: list[Tally]) -> FirstThrow:
    check = seen[0].first_check
    if check is None:
        return None
    chances: dict[str, Fraction] = defaultdict(Fraction, success=NEVER, failure=NEVER)
    for tally in seen:
        chances[tally.first_result] += tally.chance
    listed = (
        ["success", *check.rows] if check.rows else [each for each in get_args(Outcome.__value__) if each in chances]
    )
    return {
        "dice": check.dice if check.is_rolled else None,
        "bonus": check.bonus,
        "target": check.target,
        "parts": [{"label": label, "value": value} for label, value in check.parts],
        "chance": Chance.of(sum([chances[level] for level in PASSES], NEVER)),
        "outcomes": [OutcomeChance(outcome=result, chance=Chance.of(chances[result])) for result in listed],
    }
