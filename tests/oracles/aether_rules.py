"""The Aether rules for a list of legs, restated on icepool. A trip is a request body."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cache

from icepool import Die, Reroll, d4, d6

from tests.oracles import bills, clock, fuel, visible
from tests.support import DAY, HOUR

POOLS = {"2d6": 2 @ d6, "3d6kh2": d6.highest(3, 2), "4d6kh2": d6.highest(4, 2)}
ENTRY_MINUTES = {"habitable": 10, "outer": 30, "deep": 60, "adrift": 60}
DRIVE_NAMES = ["Sails", "main sail"]
RISKS = {"rushed": 3, "trim": 2, "avoidDropZones": 2}
ROW_TOPS = {
    "energySpike": 3,
    "shearSurge": 5,
    "powerSpike": 8,
    "offCourse": 12,
    "caughtEarly": 15,
    "twiceAsLong": 17,
    "blindLuck": 18,
}


def in_aether(leg):
    return leg["kind"] in ("leyLine", "betweenRegions")


def source_of(rutter):
    return rutter.get("source", "readings" if "ageYears" in rutter else "atlas")


def rutter_row(rutter):
    source, age = source_of(rutter or {}), (rutter or {}).get("ageYears", 0)
    if source == "none":
        return 6
    if source == "atlas" or age > 5:
        return 2
    if age > 1:
        return 1
    return 0 if source == "readings" else -1


def bonus(person):
    return sum(person.get(field, 0) for field in ("skill", "attribute", "modifier"))


def difficulty(legs):
    worst = max(rutter_row(leg.get("rutter")) + leg.get("difficultyModifier", 0) for leg in legs)
    return 7 + worst + sum(extra for risk, extra in RISKS.items() if any(leg.get(risk) for leg in legs))


def as_flown(trip):
    """The legs with what the ship brings to them: its rutters, and a jump that it has already begun."""
    ship, legs = trip.get("ship", {}), []
    held = {rutter["line"]: rutter for rutter in ship.get("rutters", [])}
    for leg in trip["legs"]:
        own, stated = held.get(leg.get("line")), leg.get("rutter")
        if own and stated is None:
            leg = leg | {"rutter": own | {"feeCredits": 0}}
        elif stated and stated.get("feeCredits") and "line" in leg:
            if own and rutter_row(own) <= rutter_row(stated):
                leg = leg | {"rutter": own | {"feeCredits": 0}}
            elif stated.get("source") != "none":
                held[leg["line"]] = stated
        legs.append(leg)
    if ship.get("inAether") and legs and in_aether(legs[0]):
        legs[0] = legs[0] | {"entry": None, "rushed": legs[0].get("rushed") or ship.get("rushedJump")}
    return legs


def stretches(legs):
    """The leg numbers of each attempt: a call ends one."""
    found = [[]]
    for number, leg in enumerate(legs):
        found[-1].append(number)
        if "call" in leg:
            found.append([])
    return found


def aether_checks(legs):
    """The leg numbers under each check."""
    found = []
    for stretch in stretches(legs):
        flown = [number for number in stretch if in_aether(legs[number])]
        shared = [number for number in flown if not legs[number].get("rollSeparately")]
        found += [[number] for number in flown if number not in shared] + ([shared] if shared else [])
    return found


def pilot(trip, *, may_skip=True):
    navigator, house = trip.get("navigator", {}), trip.get("houseRules", {})
    free_up_to = house.get("noRollBelow", 6) - 1
    if may_skip:
        free_up_to = max(free_up_to, navigator.get("autoSuccessUpTo", free_up_to))
    focus = navigator.get("starfarer", 0) if may_skip else 0
    if focus:
        free_up_to = max(free_up_to, 10)
    doubled = max(0, navigator.get("skill", 0)) if focus == 2 else 0
    return navigator.get("pool", "2d6"), bonus(navigator) + doubled, free_up_to


def _passes(flier, target):
    pool, added, free_up_to = flier
    return Die([True]) if target <= free_up_to else POOLS[pool] + added >= target


def _sixteen(trip):
    return trip.get("houseRules", {}).get("mishap16", "twiceAsLong")


@cache
def _first_throw(flier, target, sixteen):
    rows = (3 @ d6).map(lambda roll: sixteen if roll == 16 else next(r for r, top in ROW_TOPS.items() if roll <= top))
    return _passes(flier, target).if_else("success", rows)


@cache
def _fates(flier, target, sixteen):
    ends = {
        "energySpike": "lost",
        "shearSurge": "lost",
        "offCourse": "lost",
        "powerSpike": _passes(flier, target + 2).if_else("damaged", "lost"),
        "caughtEarly": Reroll,
    }
    fates = _first_throw(flier, target, sixteen).map(ends)
    return {fate: fates.probability(fate) for fate in fates if fate != "lost" and fates.quantity(fate)}


def _check_fates(trip, legs, numbers):
    return _fates(pilot(trip), difficulty([legs[number] for number in numbers]), _sixteen(trip))


def arrival(trip):
    """The chances of arriving, and of arriving with no damage result."""
    legs = as_flown(trip)
    fates = [_check_fates(trip, legs, numbers) for numbers in aether_checks(legs)]
    return (
        math.prod((sum(each.values()) for each in fates), start=Fraction(1)),
        math.prod((sum(each.values()) - each.get("damaged", 0) for each in fates), start=Fraction(1)),
    )


def checks(trip):
    """By roll id: the legs covered, the target, and the die of the first throw."""
    legs, found = as_flown(trip), {}
    for numbers in aether_checks(legs):
        hardest = max(numbers, key=lambda number: difficulty([legs[number]]))
        target = difficulty([legs[number] for number in numbers])
        found[f"legs.{hardest}.check"] = numbers, target, _first_throw(pilot(trip), target, _sixteen(trip))
    for number, leg in enumerate(legs):
        if leg.get("trim") and not in_aether(leg):
            throw = _passes(pilot(trip, may_skip=False), 8).if_else("success", "failure")
            found[f"legs.{number}.check"] = [number], 8, throw
    return found


@cache
def line_minutes(rank, hexes, reduction):
    # Through the text, because a GM who types 0.33 means that decimal and not the nearest float.
    return max(1, math.floor(hexes * rank * DAY * (1 - Fraction(str(reduction))) + Fraction(1, 2)))


def _jump(charge, rushed, entry, fixed_minutes, trimmed, stretch):
    travel = Die([fixed_minutes]) if fixed_minutes else (d6.lowest(2, 1) if trimmed else d6) * (12 * HOUR)
    before = 0
    if entry:
        before = (0 if rushed else charge) + ENTRY_MINUTES[entry]
    return travel.map(lambda minutes: d4.map(lambda bleed: (before + minutes * stretch, bleed * 30)))


def _realspace(charge, kind, trimming_pilot):
    minutes = d6 * (6 * HOUR) if kind == "withinRegion" else d4 * HOUR
    if trimming_pilot:
        minutes = _passes(trimming_pilot, 8).if_else(minutes // 2, minutes)
    return clock.cooling(charge, minutes)


def _step(trip, leg, fate):
    kind = leg["kind"]
    if kind in ("withinRegion", "surface"):
        return _realspace, kind, pilot(trip, may_skip=False) if leg.get("trim") else None
    if not in_aether(leg):
        return clock.cooling, leg.get("minutes", 0)
    trimmed = bool(leg.get("trim")) and fate == "success"
    fixed = None
    if kind == "leyLine":
        reduction = trip.get("ship", {}).get("speedReduction", 0)
        fixed = line_minutes(max(1, leg["rank"] - trimmed), leg["hexes"], reduction)
    return _jump, bool(leg.get("rushed")), leg.get("entry", "outer"), fixed, trimmed, 2 if fate == "twiceAsLong" else 1


def _charge(trip):
    return trip.get("ship", {}).get("chargeMinutes", 0)


def planning_minutes(trip):
    """The mean time if every Aether check passes."""
    return clock.mean(_charge(trip), [_step(trip, leg, "success") for leg in as_flown(trip)])


def arrival_times(trip):
    """The chance of arriving at each minute. They add up to the chance of arriving."""
    legs = as_flown(trip)
    groups, by_steps, times = aether_checks(legs), Counter(), Counter()
    for fates in itertools.product(*(_check_fates(trip, legs, numbers).items() for numbers in groups)):
        fate_of = {number: fate for numbers, (fate, _) in zip(groups, fates, strict=True) for number in numbers}
        steps = tuple(_step(trip, leg, fate_of.get(number)) for number, leg in enumerate(legs))
        by_steps[steps] += math.prod(chance for _, chance in fates)
    for steps, chance in by_steps.items():
        die = clock.total(_charge(trip), steps)
        times.update({minutes: chance * die.probability(minutes) for minutes in die if die.quantity(minutes)})
    return times


def burn(leg):
    if leg["kind"] in ("ascent", "descent"):
        return int(not leg.get("lowGravity"))
    trim = int(bool(leg.get("trim")))
    return {"withinRegion": 1 + trim, "surface": trim, "combat": 1}.get(leg["kind"], 0)


def tank(trip):
    """The fuel in it, and its capacity."""
    capacity = trip.get("ship", {}).get("fuelCapacity", 10)
    return trip.get("ship", {}).get("fuel", capacity), capacity


def fuel_to_leave(trip):
    """Lines burn nothing, so only an ascent can lie between the trip's end and a seller."""
    end = fuel.last_place(trip)
    if not end.get("surface") or end.get("lowGravity"):
        return 0
    ways = [pair for line in visible.lines(trip) for pair in itertools.pairwise(line.marks)]
    return 1 if fuel.ways_to_a_seller(trip, ways) else 0


def reserve(trip):
    return trip["reserveFuel"] if "reserveFuel" in trip else fuel_to_leave(trip)


def bill(trip):
    ship, legs = trip.get("ship", {}), as_flown(trip)
    (left, capacity), credits, missing_fuel = tank(trip), 0, 0
    for leg in legs:
        credits += (leg.get("rutter") or {}).get("feeCredits", 0) + leg.get("credits", 0)
        if leg["kind"] == "refuel":
            units, price = min(leg.get("units", capacity), capacity - left), fuel.price(trip, leg, 50)
            if "units" not in leg and "credits" in ship and price:
                units = min(units, max(0, ship["credits"] - credits) // price)
            left += units
            credits += units * price
        missing_fuel += max(0, burn(leg) - left)
        left = max(0, left - burn(leg))
    bombs = sum(leg.get("entry") == "adrift" for leg in legs)
    return bills.Bill(
        credits=credits,
        fuel=sum(map(burn, legs)),
        missing_credits=bills.missing_credits(trip, credits),
        missing_fuel=missing_fuel,
        missing_bombs=max(0, bombs - ship.get("kickBombs", 0)),
        crippled=bills.starts_a_jump_crippled(trip, ("leyLine", "betweenRegions"), DRIVE_NAMES),
        fuel_left=left,
    )


def uncharted(trip):
    return any(leg["kind"] == "leyLine" and leg.get("rutter", {}).get("source") == "none" for leg in as_flown(trip))


def lacks(trip):
    """The refusals that these legs earn this ship."""
    return {"noPilot"} if trip.get("ship", {}).get("navCrew") == 0 and any(map(in_aether, trip["legs"])) else set()
