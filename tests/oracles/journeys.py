"""A journey as a chain: each attempt, throw by throw, and another from each spot where a mishap leaves the ship."""

import heapq
import itertools
import json
from typing import NamedTuple

from tests.oracles import brute_force
from tests.oracles.chains import Chain, Edge
from tests.oracles.outcomes import CRIPPLED

ENDS = ("arrived", "wrecked", "crippled", "stranded", "displaced", "unexplored")
NEGLIGIBLE = 1e-6  # A spot that only rarer displacements lead to is left unexplored.


class Undecided(Exception):
    """This trip shows nothing: the rules leave a choice open, or too much of its chain is unexplored."""


class Spot(NamedTuple):
    """Where an attempt starts, and with what."""

    place: str  # As JSON, to be hashable.
    via: tuple
    calls_made: int
    stores: tuple  # Fuel and kick bombs.
    bought: frozenset  # The rutters, each as its line or its two ends.
    crippled: bool = False
    spent: int = 0  # As an attempt starts, it is 0 for a crew whose money never runs out.


class Attempt(NamedTuple):
    legs: list
    end: str = "arrived"  # If they are all flown.


class History(NamedTuple):
    """How a roll gets to a node."""

    totals: dict  # By roll id, for the checks that did not just arrive.
    first_leg: int  # The number in the voyage of the attempt's first leg.


class Landed(NamedTuple):
    spot: Spot
    spares: int
    charge: tuple


class Flying(NamedTuple):
    spot: Spot | None  # None for the first attempt.
    option: int
    leg: int
    spares: int
    charge: tuple


def with_calls_apart(legs):
    """Numbers the legs, and gives each call a `wait` of its own, so that the ship is at the call as that begins."""
    found = []
    for number, leg in enumerate(legs):
        if "call" in leg and leg["kind"] != "wait":
            found.append({field: value for field, value in leg.items() if field != "call"} | {"number": number})
            leg = {"kind": "wait", "minutes": 0, "call": leg["call"]}
        found.append(leg | {"number": number})
    return found


class Journey:
    """`later(spot, history)` lists the attempts that may be made from a spot. Without it, a mishap ends the trip."""

    def __init__(self, attempts, legs, later=None):
        self.attempts, self.later, self.trip = attempts, later, attempts.trip
        self.places = brute_force.places(self.trip)
        via = _less(tuple(self.trip.get("via", [])), self.trip["origin"].get("system"))
        self.origin = Spot(json.dumps(self.trip["origin"]), via, 0, attempts.stores, frozenset())
        self.options = {None: [Attempt(with_calls_apart(attempts.as_flown(legs)))]}
        self.start = Flying(None, 0, 0, attempts.spares, attempts.charge)
        self.edges = {end: [] for end in ENDS}
        self.landings = []  # Their edges depend on the choice at their spot.
        self._progress = {}
        self._explore()

    def chain(self, chosen=None):
        """`chosen` gives a spot's option, which is otherwise its last."""
        edges = dict(self.edges)
        for node in self.landings:
            option = (chosen or {}).get(node.spot, len(self.options[node.spot]) - 1)
            edges[node] = [Edge(1, (), Flying(node.spot, option, 0, node.spares, node.charge))]
        return Chain(edges)

    def starts_an_attempt(self, node):
        if isinstance(node, Landed) and node.spot in self.options:
            legs = self.options[node.spot][-1].legs
            return legs and not self._halts(legs, node.spares)
        return False

    def at_call(self, index):
        def is_there(node):
            legs = self._attempt(node).legs[node.leg :] if isinstance(node, Flying) else []
            return legs and legs[0].get("call") == index

        return is_there

    def _attempt(self, node):
        return self.options[node.spot][node.option]

    def _explore(self):
        """Likeliest first, so that each node is met by its likeliest way."""
        order, likeliest = itertools.count(), {}
        waiting = [(-1.0, next(order), self.start, History({}, 0), None)]
        while waiting:
            chance, _, node, history, mishap = heapq.heappop(waiting)
            if node in self.edges:
                continue
            if mishap:
                history = self._after(history, *mishap)
            for edge, cause in self._land(node, -chance, history) if isinstance(node, Landed) else self._fly(node):
                self.edges.setdefault(node, []).append(edge)
                # The many ways to fly on unharmed add up, so only a displacement counts as making a node rarer.
                onward = chance * edge.chance if cause else chance
                if edge.to not in self.edges and onward < likeliest.get(edge.to, 0):
                    likeliest[edge.to] = onward
                    heapq.heappush(waiting, (onward, next(order), edge.to, history, cause))

    def _after(self, history, outcome, number):
        number += history.first_leg
        dice = outcome.dice | self.attempts.harm_dice(outcome, history.totals)
        return History(history.totals | {f"legs.{number}.{name}": total for name, total in dice.items()}, number + 1)

    def _land(self, node, chance, history):
        spot = node.spot
        goal = spot.via[0] if spot.via else self.places[spot.calls_made + 1]["system"]
        if spot.crippled and json.loads(spot.place).get("system") != goal:
            return [(Edge(1, (), "crippled"), None)]
        if spot not in self.options:
            if chance < NEGLIGIBLE:
                return [(Edge(1, (), "unexplored"), None)]
            options = self.later(spot, history)
            self.options[spot] = [option._replace(legs=with_calls_apart(option.legs)) for option in options]
        self.landings.append(node)
        starts = [Flying(spot, option, 0, node.spares, node.charge) for option in range(len(self.options[spot]))]
        return [(Edge(1, (), start), None) for start in starts]

    def _halts(self, legs, spares):
        """A crippled ship begins no stretch that needs the drive."""
        stretch = itertools.takewhile(lambda leg: "call" not in leg, legs)
        return spares == CRIPPLED and any(map(self.attempts.needs_drive, stretch))

    def _fly(self, node):
        """Each edge, and for a displacement its outcome and its leg's number."""
        legs, end = self._attempt(node)
        if node.leg == len(legs):
            return [(Edge(1, (), "crippled" if end == "stranded" and node.spares == CRIPPLED else end), None)]
        if "call" in legs[node.leg]:
            stay = legs[node.leg]["minutes"]
            onward = node._replace(leg=node.leg + 1, charge=tuple(max(0, wait - stay) for wait in node.charge))
            return [(Edge(1, ((stay,),), onward), None)]
        if self._halts(legs[node.leg :], node.spares):
            return [(Edge(1, (), "crippled"), None)]
        before, found = self._spots(node)[node.leg], []
        ends = json.loads(before.place), self.places[min(before.calls_made + 1, len(self.places) - 1)]
        for outcome in self.attempts.outcomes(legs, node.leg, node.spares, node.charge, ends):
            cause = None
            if outcome.wrecked:
                onward = "wrecked"
            elif outcome.place is None:
                onward = node._replace(leg=outcome.leg, spares=outcome.spares, charge=outcome.charge)
            elif self.later is None:
                onward = "displaced"
            else:
                onward, cause = self._landed(node, outcome), (outcome, legs[outcome.leg]["number"])
            paid = self._spots(node)[outcome.leg + bool(outcome.wrecked or outcome.place)].spent - before.spent
            found.append((Edge(outcome.chance, outcome.throws, onward, outcome.damaging, paid), cause))
        return found

    def _landed(self, node, outcome):
        """The leg of the mishap is paid for, but its stop is not made."""
        flown, paid = self._spots(node)[outcome.leg : outcome.leg + 2]
        via, crippled = _less(flown.via, outcome.place.get("system")), outcome.spares == CRIPPLED
        spent = paid.spent if "credits" in self.trip["ship"] else 0
        spot = Spot(json.dumps(outcome.place), via, flown.calls_made, paid.stores, paid.bought, crippled, spent)
        return Landed(spot, outcome.spares, outcome.charge)

    def _spots(self, node):
        """Before each leg of the node's attempt and after the last: its spot, with all but the place up to date."""
        key = node.spot, node.option
        if key not in self._progress:
            legs, spot = self._attempt(node).legs, node.spot or self.origin
            self._progress[key] = list(itertools.accumulate(legs, self._flown, initial=spot))
        return self._progress[key]

    def _flown(self, spot, leg):
        spot = spot._replace(
            stores=self.attempts.stores_after(spot.stores, leg), spent=spot.spent + leg.get("price", 0)
        )
        if leg["kind"] in ("leyLine", "drill"):
            spot = spot._replace(via=_less(spot.via, leg["destination"]["system"]))
        if (leg.get("rutter") or {}).get("feeCredits"):
            rutter = leg.get("line") or frozenset((leg["origin"]["system"], leg["destination"]["system"]))
            spot = spot._replace(bought=spot.bought | {rutter})
        return spot._replace(calls_made=spot.calls_made + ("call" in leg))


def _less(via, system):
    return tuple(itertools.dropwhile(lambda stop: stop == system, via))
