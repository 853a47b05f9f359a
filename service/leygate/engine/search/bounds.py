"""How well a path can still turn out, by the sweeps' lower bounds."""

from leygate.engine.search.fees import Fees
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Path, Riding
from leygate.engine.search.stances import Ready
from leygate.engine.search.sweep import Sweep
from leygate.engine.search.tolls import BY_RISK, LACKING, NEVER, ORDERS, Order, Terms, first_measure, per_arrival

Rank = tuple[int, int, float, int]
"""The stores lacking, the credits lacking, the time for each arrival if the order minds it, and the cost."""
HOPELESS: Rank = NEVER // LACKING, 0, 0, NEVER


def overspent(rank: Rank) -> int:
    return rank[1]


class Bounds:
    """No way on from a path ranks better than its bound."""

    def __init__(self, outlook: Outlook, order: Order, terms: Terms, purse: int | None) -> None:
        self._outlook, self._order, self._terms, self._purse = outlook, order, terms, purse
        network = outlook.network
        self._checks, self._minds_risk = network.checks, order.per_arrival and network.all.risk > 0
        minds_credits = purse is not None or order == ORDERS["cheapest"]
        self._minds_fees = minds_credits and network.has_purchases and not outlook.counts_purchases
        self._fees: dict[int, Fees] = {}
        self._sweeps: dict[tuple[int, int], list[tuple[Sweep, int, int]]] = {}
        self._others: dict[tuple[int, Order], Sweep] = {}

    def of(self, path: Path) -> tuple[Rank, Sweep | None]:
        """With the sweep that must go further before that is the best bound there is, if one must."""
        if path.node is None:
            return self._rank(path.cost, path.credits, path.risk), None
        fees = self._fees_to_go(path) if self._minds_fees else 0
        best, unsure, so_far = HOPELESS, None, path.cost + fees * self._order.credits - self._rounding(path)
        for sweep, check_cost, check_risk in self._sweeps.get((path.stage, path.check)) or self._sweeps_for(path):
            to_go, is_final = _to_go(sweep, path)
            if to_go >= NEVER:
                continue
            waiting, credits, risk = None if is_final else sweep, path.credits + fees, path.risk + check_risk
            if self._purse is not None:
                more, waiting = self._least(ORDERS["cheapest"], path, to_go, waiting)
                credits += more
            if self._minds_risk:
                more, waiting = self._least(BY_RISK, path, to_go, waiting)
                risk += more
            cost = so_far + to_go + check_cost
            if (rank := self._rank(cost, credits, risk)) < best:
                best, unsure = rank, waiting
        return best, unsure

    def _rank(self, cost: int, credits: int, risk: int) -> Rank:
        over = 0 if self._purse is None else max(0, credits - self._purse)
        return cost // LACKING, over, per_arrival(cost, risk) if self._order.per_arrival else 0, cost

    def _sweeps_for(self, path: Path) -> list[tuple[Sweep, int, int]]:
        """For each check that its stretch may end up under: the widest sweep, and the check's cost and risk."""
        found: dict[int, tuple[Sweep, int, int]] = {}
        for ceiling in self._outlook.ceilings(self._order, self._terms):
            check = self._checks.joined(path.check, max(0, ceiling)) if ceiling != self._terms.ceiling else path.check
            toll, terms = self._checks.toll(check), self._terms._replace(ceiling=ceiling)
            if not any(self._checks.covers(wider, ceiling) for wider, each in found.items() if each[2] == toll.risk):
                found[ceiling] = self._outlook.sweep(path.stage, self._order, terms), self._order.cost(toll), toll.risk
        return self._sweeps.setdefault((path.stage, path.check), list(found.values()))

    def _least(self, order: Order, path: Path, to_go: int, waiting: Sweep | None) -> tuple[int, Sweep | None]:
        """The least that the rest can come to in another measure. That holds only among ways on that lack as much."""
        if (path.stage, order) not in self._others:
            self._others[path.stage, order] = self._outlook.sweep(path.stage, order, self._terms)
        sweep = self._others[path.stage, order]
        other, is_final = _to_go(sweep, path)
        least = first_measure(other) if other // LACKING == to_go // LACKING else 0
        return least, waiting or (None if is_final else sweep)

    def _rounding(self, path: Path) -> int:
        """A ride that has been rounded up may go on for less than its rate, so it is ranked by the straight line."""
        if not isinstance(path.last, Riding) or path.last.ride.even:
            return 0
        ride, way, *_ = path.last
        return (self._outlook.network.ticks(ride, way, path.hexes) - path.hexes * ride.rate) * self._order.ticks

    def _fees_to_go(self, path: Path) -> int:
        if path.stage not in self._fees:
            target = self._outlook.itinerary.stops[path.stage].system
            self._fees[path.stage] = Fees(self._outlook.network, self._terms, target)
        riding = [path.last.way] if isinstance(path.last, Riding) else []
        return self._fees[path.stage].to_go(path.system, [*riding, *path.bought])


def _to_go(sweep: Sweep, path: Path) -> tuple[int, bool]:
    """And whether that is final. A ship that is setting out is in no sweep, and is simply followed."""
    node, last = path.node, path.last
    if isinstance(node, Ready):
        known = 0 if node.sets_out else sweep.known(node, path.system)
    elif node is None or node.start:
        known = 0
    elif isinstance(last, Riding) and last.heading and path.is_midway:
        known = sweep.known_aboard(node, last.way, path.position)
    else:
        known = sweep.known(node, path.system)
    return (known, True) if known <= sweep.radius else (sweep.radius, False)
