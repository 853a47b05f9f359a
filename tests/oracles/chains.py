"""A Markov chain whose steps take time. It knows nothing of ships."""

from typing import NamedTuple

import numpy as np

FACES = 36  # The length of every throw divides this.


class Edge(NamedTuple):
    chance: float
    throws: tuple  # Each is a tuple of equally likely minutes, and their sum is the time.
    to: object
    damaging: bool = False
    credits: int = 0


class Chain:
    """A goal is a test of a node. Each figure is given for every node, as a list in the order of `number`."""

    def __init__(self, edges):
        """`edges` has every node's, and an end has none."""
        self.number = {node: number for number, node in enumerate(edges)}
        every = [edge for own in edges.values() for edge in own]
        self.source = np.repeat(np.arange(len(edges)), [len(own) for own in edges.values()])
        self.target = np.array([self.number[edge.to] for edge in every])
        self.chance = np.array([float(edge.chance) for edge in every])
        self.damaging = np.array([edge.damaging for edge in every])
        self.credits = np.array([edge.credits for edge in every])
        totals = self._by_source(self.chance)
        assert np.allclose(totals[totals > 0], 1)
        self._table_throws(every)

    def _table_throws(self, edges):
        """`faces[throws[edge]]` has a row of minutes for each of the edge's throws, padded with rows of nothing."""
        sets, rows = {}, {(0,): 0}
        of_edge = [sets.setdefault(edge.throws, len(sets)) for edge in edges]
        table = np.zeros((len(sets), max(map(len, sets))), int)
        for number, throws in enumerate(sets):
            table[number, : len(throws)] = [rows.setdefault(throw, len(rows)) for throw in throws]
        self.throws = table[of_edge]
        self.faces = np.array([throw * (FACES // len(throw)) for throw in rows])
        self.minutes = self.faces.mean(axis=1)[self.throws].sum(axis=1)

    def _by_source(self, amounts):
        return np.bincount(self.source, amounts, len(self.number))

    def _marked(self, goal):
        return np.array([bool(goal(node)) for node in self.number])

    def _total(self, gains, chances):
        """The sum of the gains of the nodes on the way, counting one more step until that adds nothing."""
        total = added = gains.astype(float)
        while added.max() > 1e-10 * total.max():
            added = self._by_source(chances * added[self.target])
            total = total + added
        return total

    def visits(self, goal):
        """How often the goal is met, on average. For one that is met once at most, that is its chance."""
        return self._total(self._marked(goal), self.chance)

    def undamaged(self, goal):
        return self._total(self._marked(goal), self.chance * ~self.damaging)

    def mean_credits(self):
        return self._total(self._by_source(self.chance * self.credits), self.chance)

    def chance_and_mean(self, goal):
        """The mean minutes are those of the walks that get there."""
        chance = self.visits(goal)
        weight = self._total(self._by_source(self.chance * self.minutes * chance[self.target]), self.chance)
        return chance, np.divide(weight, chance, out=np.full(len(chance), np.inf), where=chance > 0)

    def walk(self, start, goal, walkers):
        """The sorted minutes of those that get there, among so many seeded walks."""
        rng, is_goal = np.random.default_rng(0), self._marked(goal)
        # Each node's chances add up to 1, so its edges share out the unit above its rank among the nodes with edges.
        tops, has_edges = np.cumsum(self.chance), self._by_source(self.chance) > 0
        floors = np.cumsum(has_edges) - 1
        nodes, minutes, done = np.full(walkers, self.number[start]), np.zeros(walkers, int), []
        while len(nodes):
            done.append(minutes[is_goal[nodes]])
            going = has_edges[nodes] & ~is_goal[nodes]
            nodes, minutes = nodes[going], minutes[going]
            edges = np.searchsorted(tops, floors[nodes] + rng.uniform(1e-7, 1 - 1e-7, len(nodes)))
            throws = self.throws[edges]
            minutes = minutes + self.faces[throws, rng.integers(FACES, size=throws.shape)].sum(axis=1)
            nodes = self.target[edges]
        return np.sort(np.concatenate(done))
