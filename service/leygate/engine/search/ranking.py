"""The best routes under an objective, tier by tier."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leygate.engine.search.astar import Search
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Path, Start, Turn
from leygate.engine.search.tolls import ORDERS, STEADY, Order, Terms


class _Effort(NamedTuple):
    wanted: int
    patience: int
    """The paths that a search may weigh before it settles for a good route."""
    is_needed: bool
    at_least: int


_PATIENCE = 40_000
# A pool is made of many searches, so each has little patience.
_FEW_FOR_A_POOL, _ONE_FOR_A_POOL = _Effort(3, 3000, True, 1), _Effort(1, 3000, False, 1)


class Ranking:
    def __init__(self, outlook: Outlook, allow_uncharted: bool, reserve: int) -> None:
        self.outlook, self._network = outlook, outlook.network
        self._allow_uncharted, self._reserve = allow_uncharted, reserve

    @property
    def steady(self) -> Order:
        """The order that comes nearest to a journey's `best`."""
        return STEADY if self._network.all.risk else ORDERS["best"]

    def tiers(self, allow_uncharted: bool = False) -> Iterator[Terms]:
        """Charted routes come first. In each half come those that the ship can fly, and then those that it cannot.

        Of those that it can fly, a last resort comes last, and a route that keeps the reserve before one that does not.
        """
        every = self._network.all
        shuns_uncharted = every.uncharted and not (allow_uncharted or self._allow_uncharted)
        for uncharted in (False, True) if shuns_uncharted else (True,):
            for last_resort in (False, True) if every.last_resort else (True,):
                for reserve in dict.fromkeys((self._reserve, 0)):
                    yield Terms(uncharted, last_resort, lacking=False, reserve=reserve)
            yield Terms(uncharted)

    def best(self, start: Start, objective: str, wanted: int, allow_uncharted: bool = False) -> list[Path]:
        """Best first."""
        self.outlook.refresh()
        found: dict[tuple[Turn, ...], Path] = {}
        for terms in self.tiers(allow_uncharted):
            for path in self._search(start, ORDERS[objective], terms, _Effort(wanted, _PATIENCE, True, wanted)):
                found.setdefault(path.turns_taken(), path)
            if len(found) >= wanted:
                break
        return list(found.values())[:wanted]

    def pool(self, start: Start) -> list[Path]:
        """The routes of the first tier that are worth a whole journey's figures, whatever the objective.

        They are the first few in each order, and the quickest under each ceiling. A route that wanders, in the hope of
        a mishap that throws it closer, is never among them.
        """
        self.outlook.refresh()
        every, ceilings = self._network.all, self._network.checks.ceilings()
        has_hazards = every.hazard or ceilings != [0]
        orders = [ORDERS["fastest"], ORDERS["safest"]] if has_hazards else []
        orders += [ORDERS["cheapest"]] if every.credits else []
        for terms in self.tiers():
            paths = self._search(start, self.steady, terms, _FEW_FOR_A_POOL)
            if not paths:
                continue
            for order in orders:
                paths += self._search(start, order, terms, _FEW_FOR_A_POOL)
            for ceiling in ceilings if len(ceilings) > 1 else ():
                paths += self._search(start, self.steady, terms._replace(ceiling=ceiling), _ONE_FOR_A_POOL)
            return paths
        return []

    def along(self, start: Start, objective: str, turns: Sequence[Turn], uncharted: bool) -> Path | None:
        """One route, with the purchases that leave it lacking least and no reserve."""
        path = Search(self.outlook, ORDERS[objective], Terms(uncharted), start._replace(purse=None)).along(turns)
        if path and start.purse is not None and path.credits > start.purse:
            return Search(self.outlook, ORDERS[objective], Terms(uncharted), start).along(turns)
        return path

    def carefree(self, start: Start, objective: str, uncharted: bool) -> Path | None:
        """The first route if fuel and money were no object."""
        self.outlook.refresh()
        terms = Terms(uncharted, counts_lack=False) if self._network.all.lack else Terms(uncharted, lacking=False)
        order = self.steady if objective == "best" else ORDERS[objective]
        paths = self._search(start._replace(purse=None), order, terms, _ONE_FOR_A_POOL)
        return paths[0] if paths else None

    def _search(self, start: Start, order: Order, terms: Terms, effort: _Effort) -> list[Path]:
        """The purse is minded only once a search without it has found a route that costs too much."""
        every = self._network.all
        if terms.lacking and not every.lack and (start.purse is None or not every.credits):
            return []
        paths = Search(self.outlook, order, terms, start._replace(purse=None)).best(*effort)
        if start.purse is not None and any(path.credits > start.purse for path in paths):
            return Search(self.outlook, order, terms, start).best(*effort)
        return paths
