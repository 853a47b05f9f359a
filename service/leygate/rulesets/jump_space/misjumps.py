"""Where a misjump leaves the ship."""

from collections import Counter
from functools import partial

from leygate.plugin import Hex, Landings, Log, phrases
from leygate.rulesets.jump_space.legs import Sector
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place

FACES = range(1, 7)
DISTANCES = Counter(first * second for first in FACES for second in FACES)


def landings(chart: Sector, origin: Hex | None, parsecs_left: int) -> Landings:
    """`parsecs_left` is the longest jump that the ship can still make. `origin` is None if the request does not say."""
    roll = partial(_roll, chart, origin)
    if origin is None:
        return Landings([None], roll=roll)
    spots: list[str | Place] = []
    weights = []
    hopeless, hopeless_ways = origin, 0
    for direction in FACES:
        for hexes, ways in DISTANCES.items():
            at = chart.toward(origin, direction, hexes)
            star = chart.system_at(at)
            if star or (parsecs_left and any(chart.rings(at, parsecs_left))):
                spots.append(star or Place(hex=at))
                weights.append(ways)
            else:
                # To the odds, all hexes that the ship cannot leave are one.
                hopeless, hopeless_ways = at, hopeless_ways + ways
    if hopeless_ways:
        spots.append(Place(hex=hopeless))
        weights.append(hopeless_ways)
    return Landings(spots, weights=weights, roll=roll)


def _roll(chart: Sector, origin: Hex | None, log: Log) -> str | Place | None:
    first = log.roll("distance", "1d6", "the misjump's distance, which the next die multiplies")
    second = log.roll("distance", "1d6", "the misjump's distance, which multiplies the last die")
    direction = log.roll("direction", "1d6", "the misjump's direction, clockwise from 1 for up the column")
    thrown = f"{phrases.count(first * second, 'hex', 'hexes')} ({first} × {second}) in direction {direction}"
    log.step("misjump", 0, f"The ship is thrown {thrown}.")
    if origin is None:
        log.notice("gmDecides", f"The request does not give the jump's first hex. Move the ship {thrown} from it.")
        return None
    at = chart.toward(origin, direction, first * second)
    return chart.system_at(at) or Place(hex=at)
