"""Jump space, restated from its rules with icepool and networkx. It shares no code with the ruleset."""

import itertools
import math
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import networkx
from icepool import Die, d6

from tests.oracles.hexes import distance

JUMP_MINUTES = (148 + 6 @ d6) * 60
DRIFT_MINUTES = d6 * 1440
MISJUMP_HEXES = d6 * d6


class Spot(NamedTuple):
    """`at` is a system's id, or the column and row of an empty hex."""

    at: str | tuple
    in_port: bool
    fuel: int
    unrefined: bool


class Step(NamedTuple):
    kind: str
    to: Spot
    credits: int
    minutes: Die | int
    """For a jump, without any drift."""


@cache
def jump_results(bonus):
    """The chances of an accurate jump, an inaccurate one and a misjump."""
    effect = 2 @ d6 + bonus - 8
    total = 2 @ d6 + effect
    return (
        total.probability(">=", 8),
        total.probability(">=", 1) - total.probability(">=", 8),
        total.probability("<=", 0),
    )


@cache
def mean(minutes):
    return float(minutes.mean()) if isinstance(minutes, Die) else minutes


@cache
def walk(layout, col, row, direction, hexes):
    """Hex by hex on a map of columns: 1 is up, 2 up and to the right, and so on round."""
    for _ in range(hexes):
        sits_lower = (col % 2 == 1) == (layout == "oddQ")
        if direction in (1, 4):
            row += -1 if direction == 1 else 1
            continue
        upward = direction in (2, 6)
        row += (0 if upward else 1) if sits_lower else (-1 if upward else 0)
        col += 1 if direction in (2, 3) else -1
    return col, row


class Rules:
    """For one request, which must spell out its ship."""

    def __init__(self, trip):
        self.trip, self.ship = trip, trip["ship"]
        self.layout = trip["map"]["hexLayout"]
        self.worlds = {world["id"]: world for world in trip["map"]["systems"]}
        self.cells = {name: (world["hex"]["col"], world["hex"]["row"]) for name, world in self.worlds.items()}
        self.stars = {cell: name for name, cell in self.cells.items()}
        cols, rows = zip(*self.cells.values(), self.cells.get(self.start().at, self.start().at), strict=True)
        self.rectangle = set(itertools.product(range(min(cols), max(cols) + 1), range(min(rows), max(rows) + 1)))
        self.a_parsec = self.ship["tons"] // 10

    def start(self):
        origin, fuel = self.trip["origin"], self.ship["fuel"]
        at = origin.get("system") or (origin["hex"]["col"], origin["hex"]["row"])
        return Spot(at, origin.get("inPort", False), fuel, self.ship["unrefined"] and fuel > 0)

    def is_goal(self, spot):
        goal = self.trip["destination"]
        return (spot.at, spot.in_port) == (goal["system"], goal.get("inPort", False))

    def flight(self, km):
        return math.floor(2 * math.sqrt(km * 1000 / (10 * self.ship["thrust"])) / 60 + 0.5)

    def results(self, spot):
        penalty = 2 * spot.unrefined + 2 * self.ship["driveHits"] + 8 * spot.in_port
        if not penalty and self.trip["houseRules"]["jumpRoll"] == "whenRisky":
            return Fraction(1), Fraction(0), Fraction(0)
        return jump_results(self.trip["navigator"]["skill"] + self.trip["navigator"]["attribute"] - penalty)

    def in_range(self, at):
        """The parsecs to each other star that the drive can reach, and to each empty hex that the ship may stop in."""
        may_stop_anywhere = self.trip.get("allowEmptyHexes") or at not in self.cells
        return {
            self.stars.get(cell, cell): parsecs
            for cell, parsecs in _around(self.layout, self.cells.get(at, at), self.ship["jumpRating"])
            if (cell in self.stars or (may_stop_anywhere and cell in self.rectangle))
            and self.stars.get(cell) not in self.trip.get("avoid", ())
        }

    def jump(self, spot, to):
        parsecs = self.in_range(spot.at)[to]
        left = spot.fuel - parsecs * self.a_parsec
        if left < 0 or self.ship["driveHits"] >= 2:
            return None
        return Step("jump", Spot(to, False, left, spot.unrefined and left > 0), 0, JUMP_MINUTES)

    def in_system(self, spot, amounts):
        """Every other leg that the rules allow here, with each of some amounts of fuel."""
        if spot.unrefined and self.ship["processorTons"]:
            hours = math.ceil(Fraction(24 * spot.fuel, 20 * self.ship["processorTons"]))
            yield Step("refine", spot._replace(unrefined=False), 0, 60 * hours)
        world = self.worlds.get(spot.at)
        if world is None:
            return
        transit = self.flight(160_000 * world["size"] if world["size"] else 1000)
        berth = 0 if spot.in_port or world["starport"] == "X" else 100
        yield Step("transit", spot._replace(in_port=not spot.in_port), berth, transit)
        price = world.get("fuelPriceCredits", 500)
        for tons in amounts:
            if not 0 < tons <= self.ship["fuelCapacity"] - spot.fuel:
                continue
            clean, dirty = spot._replace(fuel=spot.fuel + tons), spot._replace(fuel=spot.fuel + tons, unrefined=True)
            if spot.in_port and world["starport"] in "AB":
                yield Step("refined", clean, tons * price, 0)
            if spot.in_port and world["starport"] in "ABCD":
                yield Step("unrefined", dirty, tons * price // 5, 0)
            if self.ship["fuelScoops"] and world["water"]:
                yield Step("water", dirty, 0, _skim(tons, 0 if spot.in_port else transit))
            if self.ship["fuelScoops"] and world["gasGiant"]:
                yield Step("gasGiant", dirty, 0, _skim(tons, self.flight(5_000_000)))

    def follow(self, spot, legs):
        """Each of a route's legs as a spot and a step from it. It fails on a leg that the rules do not allow."""
        for leg in legs:
            if leg["kind"] == "jump":
                end = leg["destination"]
                step = self.jump(spot, end["system"] or (end["hex"]["col"], end["hex"]["row"]))
            else:
                bought = "unrefined" if leg["unrefined"] else "refined"
                kind = {"refuel": bought, "skim": leg["source"]}.get(leg["kind"], leg["kind"])
                step = next((each for each in self.in_system(spot, [leg["units"] or 0]) if each.kind == kind), None)
            assert step, f"{leg} cannot be flown from {spot}"
            yield spot, step
            spot = step.to

    def arriving_minutes(self, spot, step):
        """The time of a step, for the ships that it takes to its end."""
        if step.kind != "jump":
            return step.minutes
        return _jump_minutes(*self.results(spot)[:2])

    def graph(self, grain, on_unrefined, starts):
        """Every spot that a ship can get to from some, taking on fuel in any multiple of `grain` tons."""
        graph, waiting = networkx.MultiDiGraph(), list(starts)
        graph.add_nodes_from(waiting)
        while waiting:
            spot = waiting.pop()
            steps = list(self.in_system(spot, range(grain, self.ship["fuelCapacity"] + 1, grain)))
            if not spot.in_port and (on_unrefined or not spot.unrefined):
                steps += filter(None, (self.jump(spot, name) for name in self.in_range(spot.at)))
            for step in steps:
                if step.to not in graph:
                    waiting.append(step.to)
                minutes = mean(self.arriving_minutes(spot, step))
                graph.add_edge(spot, step.to, step=step, credits=step.credits, minutes=minutes)
        return graph

    def least(self, weight, grain, on_unrefined):
        """The least `credits` or mean `minutes` of any flight to the destination, or None."""
        graph = self.graph(grain, on_unrefined, [self.start()])
        lengths = networkx.single_source_dijkstra_path_length(graph, self.start(), weight=weight)
        return min((length for spot, length in lengths.items() if self.is_goal(spot)), default=None)

    def misjumps(self, spot, step):
        """Where each of the 216 falls of the three dice leaves a ship that misjumps."""
        for direction in range(1, 7):
            for hexes, ways in MISJUMP_HEXES.items():
                cell = walk(self.layout, *self.cells.get(spot.at, spot.at), direction, hexes)
                yield step.to._replace(at=self.stars.get(cell, cell)), ways / 216


@cache
def _around(layout, here, parsecs):
    steps = range(-parsecs, parsecs + 1)
    cells = [(here[0] + across, here[1] + down) for across in steps for down in steps]
    return [(cell, distance(layout, here, cell)) for cell in cells if 0 < distance(layout, here, cell) <= parsecs]


@cache
def _skim(tons, flight):
    return d6 * 60 * math.ceil(tons / 40) + 2 * flight


@cache
def _jump_minutes(accurate, inaccurate):
    scale = math.lcm(accurate.denominator, inaccurate.denominator)
    return Die([JUMP_MINUTES, JUMP_MINUTES + DRIFT_MINUTES], times=[int(accurate * scale), int(inaccurate * scale)])
