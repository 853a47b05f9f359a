"""How likely a journey is to outrun the purse."""

from collections.abc import Hashable, Sequence

from leygate.budget import Budget
from leygate.engine.journeys.attempts import Attempt
from leygate.engine.rules.moves import Passage

# It decides only whether a summary warns, so rarer branches are not followed.
_RAREST = 0.0001

_Purse = tuple[int, frozenset[Hashable]]
"""The credits left, and what has been bought."""


def chance_of_running_short(first: Attempt, chosen: Sequence[Attempt | None], credits: int, budget: Budget) -> float:
    if not any(passage.move.credits for attempt in chosen if attempt for passage in attempt.passages):
        return 0
    short = 0.0
    under_way: dict[tuple[Attempt, _Purse], float] = {(first, (credits, frozenset())): 1.0}
    while under_way:
        following: dict[tuple[Attempt, _Purse], float] = {}
        for (attempt, purse), chance in under_way.items():
            if attempt is not first and _after(purse, attempt.passages)[0] < 0:
                short += chance
                continue
            budget.odds(20 + 3 * len(attempt.spots))
            for chances, _, _, table, legs, _ in attempt.outlets:
                left = _after(purse, attempt.passages[:legs])
                for spot, share in zip(table.spots, table.chances, strict=True) if table else ():
                    if onward := chosen[spot]:
                        following[onward, left] = following.get((onward, left), 0) + chance * chances.whole * share
        under_way = {key: chance for key, chance in following.items() if chance >= _RAREST}
    return short


def _after(purse: _Purse, passages: Sequence[Passage]) -> _Purse:
    credits, bought = purse
    for passage in passages:
        if passage.buys not in bought:
            credits -= passage.move.credits
        if passage.buys:
            bought |= {passage.buys}
    return credits, bought
