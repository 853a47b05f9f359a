"""Which legs of a voyage share a check."""

from collections.abc import Sequence
from typing import NamedTuple

from leygate.engine.rules.moves import Move, SharedCheck


class Cover(NamedTuple):
    """One check and the legs that it covers."""

    check: SharedCheck
    legs: list[int]
    struck: int
    """The leg that gives the rolls their ids, and on which a mishap falls."""


def covers(moves: Sequence[Move]) -> list[Cover]:
    """In the order that they are settled."""
    found: list[Cover] = []
    shared, hardest = None, 0
    for number, move in enumerate(moves):
        if move.check is None:
            continue
        if move.separately or shared is None:
            if not move.separately:
                shared, hardest = len(found), move.check.difficulty
            found.append(Cover(move.check, [number], number))
            continue
        check, legs, struck = found[shared]
        if move.check.difficulty > hardest:
            struck, hardest = number, move.check.difficulty
        found[shared] = Cover(check.joined(move.check), [*legs, number], struck)
    return found
