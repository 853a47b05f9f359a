"""Where a mishap may set a ship down, as far as the chain follows that."""

from collections.abc import Iterator
from itertools import repeat
from math import ceil
from typing import Any

from leygate.engine import tuning
from leygate.engine.rules.moves import Landings

_GOLDEN = 0.6180339887


def followed(landings: Landings, samples: float, serial: int) -> Iterator[tuple[Any, int, float]]:
    """Each place, the minutes that reaching it adds, and its share of the chance. A place of None strands the ship.

    Where the places are many, and more than the `samples`, a few that are evenly spaced in the list take the weight of
    the rest. The first of those is elsewhere for each `serial`, so the errors of many mishaps cancel out.
    """
    weights = landings.weights or [1] * len(landings.spots)
    whole = sum(weights)
    placed = sum([weight for place, weight in zip(landings.spots, weights, strict=True) if place])
    kept = ceil(min(samples, whole) * placed / whole) or 1
    is_thinned = len(weights) > max(kept, tuning.MANY_LANDINGS)
    gap = placed / kept
    so_far = gap * (serial * _GOLDEN % 1)
    for place, minutes, weight in zip(landings.spots, landings.minutes or repeat(0), weights, strict=False):
        share: float = weight
        if place and is_thinned:
            gaps, so_far = divmod(so_far + weight, gap)
            share = gaps * gap
        if share:
            yield place, minutes, share / whole
