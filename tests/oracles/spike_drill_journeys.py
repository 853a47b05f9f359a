"""A spike drill journey as a Markov chain over where each attempt starts."""

from collections import Counter
from typing import NamedTuple

from tests.oracles import spike_drill_rules as rules


class Start(NamedTuple):
    system: str
    fuel: int
    via: tuple


class End(NamedTuple):
    """One way for an attempt to end. With no `start`, it has arrived."""

    chance: float
    minutes: float
    start: Start | None
    wrecked: bool


class Outlook(NamedTuple):
    arrives: float
    weight: float  # The mean minutes of the journeys that arrive, times their chance.
    attempts: float
    wrecked: float

    @property
    def mean(self):
        return self.weight / self.arrives


ARRIVED = Outlook(1, 0, 0, 0)
STRANDED = Outlook(0, 0, 0, 0)


def _landings(trip, leg, outcome):
    origin, target = leg["origin"]["system"], leg["destination"]["system"]
    if outcome == "sheared":
        return {rules.surge_landing(trip, origin, target): 1}
    shares = Counter()
    for distance in range(1, 7):
        stars = rules.spike_landings(trip, origin, target, distance)
        for star in stars:
            shares[star] += 1 / 6 / len(stars)
    return shares


def _less(via, system):
    return via[1:] if via[:1] == (system,) else via


def attempt(trip, legs):
    """The ends of one attempt. Each drill is weighed for the ship as it set out."""
    spares, fuel = rules.drives_and_spares(trip)[1], rules.first_fuel(trip)
    via = _less(tuple(trip.get("via", [])), trip["origin"]["system"])
    ends, flying, minute = [], 1.0, 0.0
    for leg in legs:
        fuel = rules.fuel_after(trip, fuel, leg)
        if leg["kind"] != "drill":
            minute += rules.plain_mean(trip, leg)
            continue
        outcomes = rules.drill_ends(rules.drill_of(trip, leg), spares)
        for outcome, (chance, minutes) in outcomes.items():
            if outcome == "arrived":
                continue
            for star, share in _landings(trip, leg, outcome).items():
                start = Start(star, fuel, _less(via, star))
                ends.append(End(flying * chance * share, minute + minutes, start, outcome == "wrecked"))
        chance, minutes = outcomes["arrived"]
        flying *= chance
        minute += minutes
        via = _less(via, leg["destination"]["system"])
    return [*ends, End(flying, minute, None, False)]


def later_trip(trip, start):
    ship = trip["ship"] | {"fuel": start.fuel}
    fresh = {"objective": "best", "rushed": False}
    return trip | fresh | {"origin": {"system": start.system}, "ship": ship, "via": list(start.via)}


def outlook(ends, outlooks):
    """That of an attempt with these ends, given the outlook from each start."""
    arrives, weight, attempts, wrecked = 0, 0, 1, 0
    for end in ends:
        after = outlooks[end.start]
        arrives += end.chance * after.arrives
        weight += end.chance * (after.weight + end.minutes * after.arrives)
        attempts += end.chance * after.attempts
        wrecked += end.chance * (1 if end.wrecked else after.wrecked)
    return Outlook(arrives, weight, attempts, wrecked)


def solve(trip, starts, legs_from):
    """The outlook from these starts and all that they lead to. `legs_from(trip)` is None for a stranded ship."""
    outlooks, attempts, waiting = {None: ARRIVED}, {}, list(starts)
    while waiting:
        start = waiting.pop()
        if start in outlooks:
            continue
        later = later_trip(trip, start)
        legs = legs_from(later)
        outlooks[start] = ARRIVED if legs == [] else STRANDED
        if legs:
            attempts[start] = attempt(later, legs)
            waiting += [end.start for end in attempts[start]]
    # Each sweep counts one more attempt, until that adds nothing.
    growth = 1
    while growth > 1e-9:
        growth = 0
        for start, ends in attempts.items():
            better = outlook(ends, outlooks)
            growth = max(growth, better.attempts - outlooks[start].attempts, better.arrives - outlooks[start].arrives)
            outlooks[start] = better
    return outlooks
