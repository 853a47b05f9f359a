"""What a later attempt costs a crew that has bought things to keep, such as rutters."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from leygate.engine.rules.moves import Move, Passage
from leygate.engine.search.edges import Hop, Part, Parts
from leygate.engine.search.graph import Graph
from leygate.engine.voyages.course import course_of
from leygate.remembering import remembered


@dataclass(eq=False)
class Purchase:
    """Something that a crew keeps."""

    sells: Hashable
    """As its way names it."""
    things: dict[str, list[Any]]
    """What it adds to each of the ship's lists."""


Holdings = frozenset[Purchase]
"""What a crew has bought since it first set out."""
NOTHING_BOUGHT = Holdings()


def holding(ship: Any, holdings: Holdings) -> Any:
    """The ship with those things too."""
    for purchase in holdings:
        lists = {name: [*getattr(ship, name), *things] for name, things in purchase.things.items()}
        ship = ship.model_copy(update=lists)
    return ship


@dataclass(eq=False)
class Bill:
    """A part of a route, as one crew flies it."""

    part: Any
    stage: int
    moves: Sequence[Move]
    passages: Callable[[], Sequence[Passage]]
    """Most are never needed."""
    holdings: Holdings
    """Once it is paid."""


class Bills:
    """The trees know only what the crew set out with. Where that is out of date, the ruleset is asked again."""

    def __init__(self) -> None:
        self._purchases: dict[Hashable, Purchase] = {}

    def of(self, graph: Graph, way: Parts, stage: int, holdings: Holdings) -> list[Bill]:
        bills = []
        for part in way:
            bills.append(self._bill(graph, part, stage, holdings))
            holdings = bills[-1].holdings
            stage += not isinstance(part, Hop)
        return bills

    def after(self, holdings: Holdings, passage: Passage) -> Holdings:
        if not passage.move.purchase:
            return holdings
        key = passage.buys, passage.move.credits
        if key not in self._purchases:
            things = {}
            for name, value in passage.gains.items():
                if isinstance(value, list):
                    things[name] = [thing for thing in value if thing not in getattr(passage.state.ship, name)]
            self._purchases[key] = Purchase(passage.buys, things)
        return holdings | {self._purchases[key]}

    @remembered
    def _bill(self, graph: Graph, part: Part, stage: int, holdings: Holdings) -> Bill:
        if isinstance(part, Hop):
            held = Holdings([each for each in holdings if each.sells == part.way.sells])
            if held and part.ride.when_bought:
                part = part._replace(ride=part.ride.when_bought)
            is_out_of_date = bool(held or part.ride.move.purchase)
        else:
            held = holdings
            is_out_of_date = bool(held and part.legs)
        if not is_out_of_date:
            return Bill(part, stage, graph.moves(part), partial(graph.passages, part), holdings)
        passages = self._passages(graph, part, held)
        moves = [passage.move for passage in passages]
        return Bill(part, stage, moves, passages.copy, reduce(self.after, passages, holdings))

    @remembered
    def _passages(self, graph: Graph, part: Part, held: Holdings) -> list[Passage]:
        state = graph.passages(part)[0].state
        legs = graph.legs(part) if isinstance(part, Hop) else part.legs
        return course_of(graph.travel, state._replace(ship=holding(state.ship, held)), legs).passages
