"""The Markov chain of an Aether journey: every route from every landing by brute force, and linear equations."""

import heapq
import json
import math
from collections import Counter
from typing import NamedTuple

from tests.oracles import aether_rules, attempts, brute_force
from tests.oracles.aether_planner import NO_RUTTER, AetherPlanner
from tests.oracles.aether_rules import burn, in_aether, rutter_row

NEGLIGIBLE = 1e-6


class Undecided(Exception):
    """The rules leave a choice between attempts that end differently."""


class State(NamedTuple):
    """Where a mishap has left the ship, and with what."""

    place: str  # As JSON, to be hashable.
    via: tuple
    fuel: int
    bombs: int
    local_rutter: str  # As JSON: what a ship in the destination's system has for a leg between its regions.


class Branch(NamedTuple):
    chance: float
    row: str
    throws: tuple
    state: State | None  # None for an arrival.


class Attempt(NamedTuple):
    route: brute_force.Route
    branches: list


class Figures(NamedTuple):
    arrives: float
    minutes: float  # The mean, with 0 for each journey that never arrives.
    attempts: float
    undamaged: float
    wrecked: float

    @property
    def mean(self):
        return self.minutes / self.arrives

    @property
    def score(self):
        return self.mean / self.arrives if self.arrives else math.inf


ARRIVED = Figures(arrives=1, minutes=0, attempts=0, undamaged=1, wrecked=0)


class LaterPlanner(AetherPlanner):
    """Of the rutters bought on the way, the figures keep only one that serves the last legs."""

    def __init__(self, trip, kept):
        super().__init__(trip)
        self.kept = kept

    def local_rutter(self, system, rutters):
        return min(super().local_rutter(system, rutters), self.kept, key=rutter_row)


def every_route(planner):
    """Each route, as the list of its variants."""
    trip = planner.trip
    candidates = brute_force.candidates(trip, planner)
    return [[brute_force.measured(trip, aether_rules, hops, legs) for legs in each] for hops, each in candidates]


def _with_stores(planner):
    return [variant for variants in every_route(planner) for variant in variants if variant.bill.has_stores]


def top_tier(trip, routes):
    variants = [variant for variants in routes for variant in variants]
    top = min(brute_force.rank(trip, variant)[:3] for variant in variants)
    return [variant for variant in variants if brute_force.rank(trip, variant)[:3] == top]


def sensible(trip, routes):
    """Those that no other of their tier beats in both time and chance of arrival, quickest first."""

    def order(route):
        return route.minutes, -route.arrival, route.bill.credits, -route.safe, route.last_ties

    found = []
    for route in sorted(top_tier(trip | {"objective": "best"}, routes), key=order):
        if found and order(route) == order(found[-1]) and route.legs != found[-1].legs:
            raise Undecided
        if not found or route.arrival > found[-1].arrival:
            found.append(route)
    return found


def _state_after(planner, legs, ending):
    trip = planner.trip
    ship, via = trip["ship"], list(trip.get("via", []))
    stops = [trip["origin"].get("system")]
    stops += [leg["destination"]["system"] for leg in legs[: ending.legs_done] if leg["kind"] == "leyLine"]
    for stop in [*stops, ending.place.get("system")]:
        while via and via[0] == stop:
            via.pop(0)
    begun = aether_rules.as_flown(trip | {"legs": legs})[: ending.legs_done + 1]
    fuel = ship.get("fuel", ship.get("fuelCapacity", 10)) + sum(leg.get("units", 0) - burn(leg) for leg in begun)
    bombs = ship.get("kickBombs", 0) - sum(in_aether(leg) and leg.get("entry") == "adrift" for leg in begun)
    local, goal = NO_RUTTER, trip["destination"]["system"]
    if ending.place.get("system") == goal and not via:
        sailed_on = {leg["line"]: leg["rutter"] for leg in begun if leg["kind"] == "leyLine"}
        local = planner.local_rutter(goal, planner.free | sailed_on)
    return State(json.dumps(ending.place), tuple(via), fuel, bombs, json.dumps(local, sort_keys=True))


def attempt(planner, route, charge):
    branches = []
    for ending in attempts.endings(planner.trip, route.legs, charge):
        state = _state_after(planner, route.legs, ending) if ending.place else None
        branches.append(Branch(ending.chance, ending.row, ending.throws, state))
    return Attempt(route, branches)


def _solved(steps, gains):
    """The x for which x = gains + steps · x, by Gauss-Jordan elimination."""
    rows = {state: Counter(step) for state, step in steps.items()}
    values = dict(gains)
    for state, row in rows.items():
        leaves = 1 - row.pop(state, 0)
        values[state] /= leaves
        for onward in row:
            row[onward] /= leaves
        for other, other_row in rows.items():
            weight = other_row.pop(state, 0)
            if weight:
                values[other] += weight * values[state]
                other_row.update({onward: weight * chance for onward, chance in row.items()})
    return values


class Chain:
    """The later attempts of one trip. It explores only the states that the first attempts given to it can reach."""

    def __init__(self, trip):
        self.trip = trip
        self.options = {}  # The sensible attempts from each state. None strands the ship.
        self.chosen = {}
        self.values = {None: ARRIVED}
        self.gave_up_avoid = False

    def first(self, route):
        found = attempt(AetherPlanner(self.trip), route, (self.trip["ship"].get("chargeMinutes", 0),))
        known = len(self.options)
        self._explore(found)
        if len(self.options) > known:
            self._choose()
        return found

    def _later_trip(self, state):
        ship = self.trip["ship"] | {"fuel": state.fuel, "kickBombs": state.bombs}
        ship |= {"inAether": False, "rushedJump": False, "chargeMinutes": 0}
        return self.trip | {"origin": json.loads(state.place), "via": list(state.via), "ship": ship, "rushed": False}

    def _explore(self, origin):
        for branch in origin.branches:
            if branch.state is None or branch.state in self.options:
                continue
            trip = self._later_trip(branch.state)
            planner = LaterPlanner(trip, json.loads(branch.state.local_rutter))
            routes = _with_stores(planner)
            if not routes:
                routes = _with_stores(LaterPlanner(trip | {"avoid": []}, planner.kept))
                self.gave_up_avoid |= bool(routes)
            able = sensible(trip, [routes]) if routes else []
            self.options[branch.state] = [attempt(planner, route, attempts.BLEED_OFF) for route in able]
            for option in self.options[branch.state]:
                self._explore(option)

    def _choose(self):
        """Policy iteration, from the safest attempts."""
        self.chosen = {state: options[-1] for state, options in self.options.items() if options}
        for _ in range(50):
            self._evaluate()
            better = {state: min(self.options[state], key=self.score) for state in self.chosen}
            if all(self.score(better[state]) >= self.score(self.chosen[state]) for state in better):
                return
            self.chosen = better
        raise Undecided

    def _total(self, gain, counts=lambda branch: True):
        """The sum of `gain` over each state's journey, as far as its branches count."""
        steps = {state: Counter() for state in self.options}
        gains = dict.fromkeys(self.options, 0)
        for state, chosen in self.chosen.items():
            for branch in chosen.branches:
                gains[state] += branch.chance * gain(chosen, branch)
                if branch.state and counts(branch):
                    steps[state][branch.state] += branch.chance
        return _solved(steps, gains)

    def _evaluate(self):
        arrives = self._total(lambda _, branch: branch.state is None) | {None: 1}
        columns = (
            arrives,
            self._total(lambda _, branch: attempts.mean(branch.throws) * arrives[branch.state]),
            self._total(lambda chosen, _: bool(chosen.route.legs)),
            self._total(lambda _, branch: branch.state is None and _harmless(branch), _harmless),
            self._total(lambda _, branch: _wrecks(branch), lambda branch: not _wrecks(branch)),
        )
        for state in self.options:
            self.values[state] = Figures(*(column[state] for column in columns))

    def figures(self, first):
        arrives = minutes = later_attempts = undamaged = wrecked = 0
        for branch in first.branches:
            onward = self.values[branch.state]
            arrives += branch.chance * onward.arrives
            minutes += branch.chance * (attempts.mean(branch.throws) * onward.arrives + onward.minutes)
            later_attempts += branch.chance * onward.attempts
            undamaged += branch.chance * onward.undamaged * _harmless(branch)
            wrecked += branch.chance * (1 if _wrecks(branch) else onward.wrecked)
        return Figures(arrives, minutes, bool(first.route.legs) + later_attempts, undamaged, wrecked)

    def score(self, first):
        return self.figures(first).score

    def has_a_close_call(self):
        """Whether a mean that is right to 0.1% could pick another later attempt."""
        for options in self.options.values():
            scores = sorted(map(self.score, options))
            if len(scores) > 1 and scores[1] < scores[0] * 1.001:
                return True
        return False

    def arrivals(self, first, horizon):
        """The chance of arriving at each minute up to the horizon, and the chance that was too thin to follow."""
        moves = {state: _moves(chosen) for state, chosen in self.chosen.items()} | {"start": _moves(first)}
        arrived, lost = Counter(), 0
        waiting, minutes = {0: Counter(start=1.0)}, [0]
        while minutes:
            now = heapq.heappop(minutes)
            for state, chance in waiting.pop(now).items():
                if chance < NEGLIGIBLE:
                    lost += chance
                    continue
                for (taken, onward), share in moves.get(state, []):
                    then = now + taken
                    if then > horizon:
                        break
                    if onward is None:
                        arrived[then] += chance * share
                        continue
                    if then not in waiting:
                        waiting[then] = Counter()
                        heapq.heappush(minutes, then)
                    waiting[then][onward] += chance * share
        return arrived, lost


def _moves(chosen):
    """Each (minutes, next state) with its chance, soonest first."""
    found = Counter()
    for branch in chosen.branches:
        for minutes, chance in attempts.spread(branch.throws).items():
            found[minutes, branch.state] += branch.chance * chance
    return sorted(found.items(), key=lambda move: move[0][0])


def _harmless(branch):
    return branch.row not in attempts.DAMAGING


def _wrecks(branch):
    return branch.row == "energySpike"
