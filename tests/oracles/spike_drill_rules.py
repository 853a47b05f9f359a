"""The spike drill rules for a list of legs, restated in exact fractions. A trip is a request body.

Only the ship's systems tie one drill to the next: each one lost makes the drive likelier to be hit. So a drill is
counted from a number of *spares*, the systems besides the drive that a power spike can still hit.
"""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from icepool import d6

from tests.oracles import bills, fuel, hexes, visible
from tests.oracles.aether_rules import POOLS, ROW_TOPS
from tests.support import DAY, HOUR

DRIVE_NAMES = ["Spike drive", "Drive"]
FITTINGS = {
    "fuelScoops": "Fuel scoops",
    "advancedNavComputer": "Advanced nav computer",
    "courseRegulator": "Drill course regulator",
}
MISHAPS = (3 @ d6).map(lambda roll: next(row for row, top in ROW_TOPS.items() if roll <= top))
IN_SYSTEM_MINUTES = {"betweenRegions": 48 * HOUR, "withinRegion": 6 * HOUR}
NEGLIGIBLE = 1e-14


class Drill(NamedTuple):
    passes: Fraction  # The chance at each throw.
    entry: int
    base: int
    passed: int  # The time after a pass, with any trim.
    drives: int


def rounded(minutes):
    return math.floor(minutes + Fraction(1, 2))


def starfarer(trip):
    return trip.get("navigator", {}).get("starfarer", 0)


def rating(trip):
    own = trip.get("ship", {}).get("driveRating", 1)
    return max(own, min(7, own + (starfarer(trip) == 2)))


def has(trip, flag):
    ship = trip.get("ship", {})
    states = [system.get("state") for system in ship.get("systems", []) if system["name"] == FITTINGS[flag]]
    return states[0] not in ("disabled", "destroyed") if states else ship.get(flag, False)


def tank(trip):
    return trip.get("ship", {}).get("fuelCapacity", 1)


def first_fuel(trip):
    return trip.get("ship", {}).get("fuel", tank(trip))


def drives_and_spares(trip):
    drives, spares, listed = 0, 0, trip.get("ship", {}).get("systems", [])
    if not any(system.get("essential") or system["name"] in DRIVE_NAMES for system in listed):
        drives, spares = 1, max(0, 5 - len(listed))
    for system in listed:
        if system.get("state") in ("disabled", "destroyed"):
            continue
        if system.get("essential", system["name"] in DRIVE_NAMES):
            drives += 1
        else:
            spares += 1
    return drives, spares


def rutter_row(leg):
    if leg.get("uncharted"):
        return 6
    age = (leg.get("rutter") or {}).get("ageYears", 0.5)
    if age * 12 < 1:
        return -2
    if age < 1:
        return 0
    return 1 if age <= 5 else 2


def difficulty(trip, leg):
    if leg["kind"] != "drill":
        return 9
    risks = sum(2 for risk in ("trim", "rushed") if leg.get(risk))
    computer = 2 if has(trip, "advancedNavComputer") and rutter_row(leg) <= 0 else 0
    return 7 + leg["hexes"] // 2 + risks - computer + rutter_row(leg) + (leg.get("difficultyModifier") or 0)


@cache
def _meets(pool, needed):
    return (POOLS[pool] >= needed).probability(True)


def pass_chance(trip, leg):
    navigator, target = trip.get("navigator", {}), difficulty(trip, leg)
    focus = starfarer(trip) if leg["kind"] == "drill" else 0
    if target < trip.get("houseRules", {}).get("noRollBelow", 7) or (focus and target <= 10):
        return Fraction(1)
    skill = navigator.get("skill", 0)
    plain = leg["kind"] == "drill" and not (leg.get("trim") or leg.get("uncharted"))
    if plain and has(trip, "courseRegulator") and leg["hexes"] <= 2 * skill:
        return Fraction(1)
    if focus == 2 and skill > 0:
        skill *= 2
    bonus = skill + navigator.get("attribute", 0) + navigator.get("modifier", 0)
    return _meets(navigator.get("pool", "2d6"), target - bonus)


def drill_of(trip, leg):
    minutes = Fraction(leg["hexes"] * 6 * DAY, 2 if starfarer(trip) == 2 else 1)
    base = rounded(minutes / rating(trip))
    passed = rounded(minutes / (rating(trip) + 1)) if leg.get("trim") else base
    return Drill(pass_chance(trip, leg), 15 if leg.get("rushed") else 30, base, passed, drives_and_spares(trip)[0])


@cache
def throw(drill, spares):
    """One check, as (chance, minutes, row, outcome, spares left). The outcome `again` has another check to come."""
    row = {name: (1 - drill.passes) * MISHAPS.probability(name) for name in ROW_TOPS}
    spike_spares_drive, surge_spares_drive = Fraction(1), Fraction(1, 2**drill.drives)
    if drill.drives:
        spike_spares_drive = Fraction(spares, spares + drill.drives)
    ways = [
        (drill.passes, drill.passed, "success", "arrived", spares),
        (1, drill.base, "blindLuck", "arrived", spares),
        (1, 2 * drill.base, "twiceAsLong", "arrived", spares),
        (1, 0, "caughtEarly", "again", spares),
        (1, drill.base, "offCourse", "again", spares),
        (spike_spares_drive, drill.base, "powerSpike", "again", spares - 1 if drill.drives else spares),
        (1 - spike_spares_drive, drill.base, "powerSpike", "wrecked", spares),
        (surge_spares_drive, drill.base, "shearSurge", "sheared", spares),
        (1 - surge_spares_drive, drill.base, "shearSurge", "wrecked", spares),
        (1, drill.base, "energySpike", "wrecked", spares),
    ]
    ways = [(share * row.get(name, 1), minutes, name, *rest) for share, minutes, name, *rest in ways]
    return [way for way in ways if way[0]]


@cache
def _settled(drill, spares):
    """By (outcome, spares left): its chance, and that times the mean minutes after the entry."""
    chances, weights, stays, stay_weight = Counter(), Counter(), 0, 0
    for chance, minutes, _, outcome, left in throw(drill, spares):
        if outcome != "again":
            chances[outcome, left] += chance
            weights[outcome, left] += chance * minutes
        elif left == spares:
            stays += chance
            stay_weight += chance * minutes
        else:
            for end, (later, weight) in _settled(drill, left).items():
                chances[end] += chance * later
                weights[end] += chance * (weight + later * minutes)
    # Repeats that change nothing are a geometric series.
    ends = {}
    for end in chances:
        chance = chances[end] / (1 - stays)
        ends[end] = chance, (weights[end] + stay_weight * chance) / (1 - stays)
    return ends


@cache
def drill_ends(drill, spares):
    """By outcome: its chance, and its mean minutes."""
    chances, weights = Counter(), Counter()
    for (outcome, _), (chance, weight) in _settled(drill, spares).items():
        chances[outcome] += chance
        weights[outcome] += weight
    return {outcome: (chance, drill.entry + weights[outcome] / chance) for outcome, chance in chances.items()}


@cache
def safe_chance(drill):
    fails = 1 - drill.passes
    arrives = drill.passes + fails * (MISHAPS.probability("twiceAsLong") + MISHAPS.probability("blindLuck"))
    return arrives / (1 - fails * (MISHAPS.probability("offCourse") + MISHAPS.probability("caughtEarly")))


def plain_times(trip, leg):
    """The chance of each time of a leg that is no drill."""
    kind = leg["kind"]
    if kind in IN_SYSTEM_MINUTES:
        minutes = Fraction(IN_SYSTEM_MINUTES[kind])
        usual = rounded(minutes / rating(trip))
        if not leg.get("trim"):
            return {usual: 1}
        passes = pass_chance(trip, leg)
        times = {rounded(minutes / (rating(trip) + 1)): passes, 2 * usual: 1 - passes}
        return {minutes: chance for minutes, chance in times.items() if chance}
    if kind == "refuel" and not leg.get("origin", {}).get("region"):
        return {2 * rounded(Fraction(48 * HOUR, rating(trip))): 1}
    if kind == "scoop":
        return {4 * DAY: 1}
    return {leg.get("minutes") or 0: 1}


def plain_mean(trip, leg):
    return sum(minutes * chance for minutes, chance in plain_times(trip, leg).items())


def drills(trip):
    return [drill_of(trip, leg) for leg in trip["legs"] if leg["kind"] == "drill"]


def odds(trip):
    """The chances of arriving and of arriving undamaged, with lost systems carried from drill to drill."""
    by_spares = {drives_and_spares(trip)[1]: Fraction(1)}
    for drill in drills(trip):
        before, by_spares = by_spares, Counter()
        for spares, chance in before.items():
            for (outcome, left), (later, _) in _settled(drill, spares).items():
                if outcome == "arrived":
                    by_spares[left] += chance * later
    return sum(by_spares.values()), math.prod(map(safe_chance, drills(trip)), start=Fraction(1))


@cache
def _drill_times(drill, spares):
    """By (minutes, spares left), the chance of arriving so, found throw by throw."""
    arrived, flying = Counter(), {(drill.entry, spares): 1.0}
    while flying:
        again = Counter()
        for (minute, before), chance in flying.items():
            for share, minutes, _, outcome, left in throw(drill, before):
                if outcome == "arrived":
                    arrived[minute + minutes, left] += chance * float(share)
                if outcome == "again":
                    again[minute + minutes, left] += chance * float(share)
        flying = {state: chance for state, chance in again.items() if chance > NEGLIGIBLE}
    return arrived


def arrival_times(trip):
    """The chance of arriving at each minute, less a negligible tail."""
    states, loads = {(0, drives_and_spares(trip)[1]): 1.0}, first_fuel(trip)
    for leg in trip["legs"]:
        if leg["kind"] == "refuel" and loads == tank(trip):
            continue
        loads = fuel_after(trip, loads, leg)
        before, states = states, Counter()
        for (minute, spares), chance in before.items():
            if leg["kind"] == "drill":
                ways = _drill_times(drill_of(trip, leg), spares)
            else:
                ways = {(minutes, spares): share for minutes, share in plain_times(trip, leg).items()}
            for (minutes, left), share in ways.items():
                if chance * share > NEGLIGIBLE:
                    states[minute + minutes, left] += chance * share
    times = Counter()
    for (minute, _), chance in states.items():
        times[minute] += chance
    return times


def fuel_after(trip, loads, leg):
    if leg["kind"] == "drill":
        return max(0, loads - 1)
    if leg["kind"] == "refuel":
        return min(tank(trip), loads + leg["units"])
    return tank(trip) if leg["kind"] == "scoop" else loads


def bill(trip):
    """Each `refuel` states its units, and only a leg that buys a rutter has a fee."""
    loads, credits, burnt, missing = first_fuel(trip), 0, 0, 0
    for leg in trip["legs"]:
        after = fuel_after(trip, loads, leg)
        credits += (leg.get("rutter") or {}).get("feeCredits", 0)
        if leg["kind"] == "refuel":
            credits += (after - loads) * fuel.price(trip, leg, 500)
        if leg["kind"] == "drill":
            burnt += 1
            missing += loads == 0
        loads = after
    crippled = bills.starts_a_jump_crippled(trip, ("drill",), DRIVE_NAMES)
    return bills.Bill(credits, burnt, bills.missing_credits(trip, credits), missing, 0, crippled, loads)


def fuel_to_leave(trip):
    """The loads from the trip's end to more. None if no drills lead to any."""
    if has(trip, "fuelScoops"):
        return 0
    at = stars(trip)
    ways = [(a, b) for a, b in itertools.combinations(at, 2) if apart(trip, at[a], at[b]) <= rating(trip)]
    return fuel.ways_to_a_seller(trip, ways)


def reserve(trip):
    return trip["reserveFuel"] if "reserveFuel" in trip else fuel_to_leave(trip) or 0


def stars(trip):
    """The hex of each visible system that has one, in map order."""
    found = {}
    for name, system in visible.systems(trip).items():
        if "hex" in system:
            found[name] = system["hex"]["col"], system["hex"]["row"]
    return found


def apart(trip, one, other):
    return hexes.distance(trip["map"].get("hexLayout", "oddQ"), one, other)


def spike_landings(trip, origin, target, distance):
    at = stars(trip)
    return [star for star in at if star != target and apart(trip, at[star], at[target]) <= distance] or [origin]


def surge_landing(trip, origin, target):
    at = stars(trip)
    others = [star for star in at if star not in (origin, target)]
    return min(others, key=lambda star: apart(trip, at[star], at[origin]), default=origin)
