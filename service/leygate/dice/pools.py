"""Handfuls of dice, as a rulebook writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple


class Pool(NamedTuple):
    """`number` dice of `sides` sides, of which the highest `keep` count."""

    number: int
    sides: int
    keep: int

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces)[-self.keep :])


@lru_cache(maxsize=1024)
def pool_of(dice: str) -> Pool:
    """Reads `2d6`, or `3d6kh2` for the highest two of three."""
    written = re.fullmatch(r"(\d+)d(\d+)(?:kh(\d+))?", dice)
    if not written:
        raise ValueError(f"Write dice as 2d6 or 3d6kh2, not as {dice}.")
    number, sides, keep = written.groups()
    return Pool(int(number), int(sides), int(keep or number))


@lru_cache(maxsize=256)
def ways_to_throw(dice: str) -> Counter[int]:
    """How many throws give each total."""
    pool = pool_of(dice)
    totals: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.number):
        orders = factorial(pool.number) // prod(map(factorial, Counter(faces).values()))
        totals[pool.total(faces)] += orders
    return totals
