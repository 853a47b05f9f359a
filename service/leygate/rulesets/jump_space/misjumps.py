"""Where a misjump leaves the ship."""

from collections import Counter
from functools import partial

from leygate.plugin import Hex, Landings, Log, phrases
from leygate.rulesets.jump_space.legs import Sector
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place

FACES = range(1, 7)
DISTANCES = Counter(first * second for first in FACES for second in FACES)


def landings(chart: Sector, origin: Hex | None, parsecs_left: int) -> Landings:
    """`parsecs_left` is how far the fuel in its tank will take the ship. `origin` is None if it is not known."""
    spots: list[str | Place | None] = []
    weights = []
    if origin:
        for direction in FACES:
            sights = chart.sights(origin, direction, DISTANCES, parsecs_left)
            for sight, ways in zip(sights, DISTANCES.values(), strict=True):
                if sight:
                    spots.append(sight if isinstance(sight, str) else Place(hex=sight))
                    weights.append(ways)
    if stranding := len(FACES) ** 3 - sum(weights):
        # To the odds, all the hexes that the ship cannot leave are one.
        spots.append(None)
        weights.append(stranding)
    return Landings(spots, weights=weights, roll=partial(_roll, chart, origin))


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
