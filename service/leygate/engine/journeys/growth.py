"""Growing a chain as far as the figures need.

The likeliest nodes get their edges first. A long journey on a large map also has far too many rare ones, which together
still matter. So those are put in small groups, and one node of each is followed as the *stand-in* for the others.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from math import fsum
from random import Random

from leygate.engine import tuning
from leygate.engine.journeys.chain import ARRIVED, Chain
from leygate.engine.journeys.solve import Equations

_STEPS_AN_EDGE = 40
_EDGES_A_SAMPLE = 40_000


def solutions(chain: Chain, starts: list[int]) -> Iterator[Equations]:
    """Grow the chain and solve it, in rounds, until it is large enough for the journeys from these nodes.

    Growing misses the chance that comes round again to a node, so the solved visits say where to go on, and how far.
    """
    stand_ins: dict[int, int] = {}
    _grow(chain, dict.fromkeys(starts, 1.0), tuning.FIRST_GROUP)
    least = 0.0
    while True:
        equations = Equations(chain, stand_ins)
        yield equations
        if not equations.frontier:
            return
        visits = equations.visits(*starts)
        chances = {node: visits[node] for node in equations.frontier if visits[node]}
        unfollowed = fsum(chances.values())
        leeway = min(
            tuning.LEEWAY * (visits[ARRIVED] + unfollowed),
            tuning.LEEWAY_OF_LATER * (equations.new_attempts(*starts) + unfollowed),
        )
        if unfollowed <= leeway / 2:
            return
        # A sample has mishaps of its own. A large chain is slow to solve, so it takes several samples in a row.
        for _ in range(1 + len(chain.edges) // _EDGES_A_SAMPLE):
            unfollowed = max(leeway / 2, fsum(chances.values()))
            # The error of a sample falls with the square root of its size. A fine round would not mend a coarse one.
            least = max(least, unfollowed / tuning.MOST_GROUPS)
            group_chance = max(least, leeway * leeway / unfollowed)
            dice = Random(len(chain.edges))
            for group in _groups(chain, chances, group_chance):
                shares = [chances.pop(node) for node in group]
                (chosen,) = dice.choices(group, shares)
                stand_ins |= dict.fromkeys(group, chosen)
                chances[chosen] = max(fsum(shares), group_chance)
            _grow(chain, chances, group_chance)
            chances = {node: chances[node] for node in chances if node in chain.frontier and node not in stand_ins}


def _groups(chain: Chain, chances: dict[int, float], group_chance: float) -> list[list[int]]:
    """The nodes of each are much alike, and have about that chance together."""
    groups = defaultdict(list)
    so_far = 0.0
    for stage, step, _, node in sorted([(*chain.likeness(node), node) for node in chances]):
        if chances[node] < group_chance:
            so_far += chances[node]
            groups[stage, step, so_far // group_chance].append(node)
    return list(groups.values())


def _grow(chain: Chain, chances: dict[int, float], group_chance: float) -> None:
    """From these nodes, likeliest first, while a third of a group's chance goes on. First attempts are grown whole."""
    queue = sorted([(-chance, node) for node, chance in chances.items()])
    while queue:
        node = heappop(queue)[1]
        samples = chances[node] / group_chance
        is_wanted = samples >= 1 / 3 or node in chain.planned or len(chain.numbers) < tuning.SMALL_CHAIN
        if is_wanted and node in chain.frontier:
            for edge in chain.expand(node, samples):
                chain.outset.budget.odds(_STEPS_AN_EDGE)
                if edge.target in chain.frontier:
                    chances[edge.target] = chances.get(edge.target, 0) + chances[node] * edge.chance
                    heappush(queue, (-chances[edge.target], edge.target))
