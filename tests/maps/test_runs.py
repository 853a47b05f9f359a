from itertools import pairwise, product
from random import Random

import pytest

from leygate.maps.models import Hex
from leygate.maps.runs import Runs
from tests.oracles.hexes import distance


def least_hexes(layout, start, stops, ends, longest, most):
    """For each end and number of jumps, the shortest way, if that is shorter than any with fewer jumps."""
    best, found, going_on = {start: 0}, set(), {start: 0}
    for jumps in range(1, most + 1):
        further = {}
        for (here, so_far), there in product(going_on.items(), {*stops, *ends}):
            apart = distance(layout, here, there)
            if apart <= longest and so_far + apart < min(best.get(there, most + 1), further.get(there, most + 1)):
                further[there] = so_far + apart
        best |= further
        found |= {(end, jumps, hexes) for end, hexes in further.items() if end in ends and jumps > 1}
        going_on = {place: hexes for place, hexes in further.items() if place in stops}
    return found


@pytest.mark.parametrize("layout", ["oddQ", "evenQ", "oddR", "evenR"])
@pytest.mark.parametrize("seed", range(8))
def test_runs_are_the_best_that_a_plain_search_finds_and_stop_only_where_they_may(layout, seed):
    dice = Random(f"{layout}{seed}")
    cells = list(product(range(-2, dice.randint(0, 6)), range(-3, 6)))
    stars = list({cells[0], cells[-1], *dice.sample(cells, len(cells) // 2)})
    barred = set(dice.sample(stars, len(stars) * 3 // 4))
    longest, most, start = dice.randint(1, 4), dice.randint(4, 12), dice.choice(cells)
    hexes = {cell: Hex(col=cell[0], row=cell[1]) for cell in cells}
    runs = Runs(layout, longest, most, {star: hexes[star] for star in stars}, barred, [])
    found = [(end, run) for run, ends in runs.ends(hexes[start]).items() for end in ends]
    expected = least_hexes(layout, start, set(cells) - barred, stars, longest, most)
    assert sorted((end, len(run), sum(run)) for end, run in found) == sorted(expected)
    for end, run in found:
        stops = [(at.col, at.row) for at in runs.stops(hexes[start], run, hexes[end])]
        assert set(stops) <= set(cells) - barred
        assert tuple(distance(layout, *jump) for jump in pairwise([start, *stops, end])) == run
