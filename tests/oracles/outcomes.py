"""What a ruleset's attempts tell a journey."""

import math
from typing import NamedTuple

CRIPPLED = -1  # In place of the number of spares: the working systems that are not essential.


class Outcome(NamedTuple):
    """One way for the next leg or legs to go."""

    chance: float
    throws: tuple
    spares: int
    leg: int  # The next to fly, or the one on which a mishap fell.
    charge: tuple = (0,)  # The throw of what is left to wait out.
    damaging: bool = False
    wrecked: bool = False
    place: dict | None = None  # Where a displaced ship has come out.
    dice: dict | None = None  # By purpose, the totals that put it there.


def halved(spares):
    """The chance of each number of spares that a shear surge leaves."""
    return {left: math.comb(spares, left) / 2**spares for left in range(spares + 1)}
