"""Every way in which one planned Aether attempt can end, and how long it then has taken."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from icepool import d6

from tests.oracles import aether_rules, visible
from tests.oracles.aether_rules import ENTRY_MINUTES, POOLS, difficulty, in_aether, line_minutes
from tests.oracles.test_displacement import along, by_any_line, off_course, overshoots, stars_at, three_nearest
from tests.support import HOUR

# A throw is a tuple of equally likely minutes.
BLEED_OFF = (30, 60, 90, 120)
WITHIN_REGION = tuple(face * 6 * HOUR for face in range(1, 7))
BETWEEN_REGIONS = tuple(face * 12 * HOUR for face in range(1, 7))
TRIMMED_BETWEEN_REGIONS = tuple(min(first, second) for first in BETWEEN_REGIONS for second in BETWEEN_REGIONS)
ARRIVING = ("success", "twiceAsLong", "blindLuck", "recovered")
DAMAGING = ("energySpike", "shearSurge", "powerSpike", "recovered")


class Ending(NamedTuple):
    chance: float
    row: str
    throws: tuple  # Their sum is the time.
    place: dict | None  # None for an arrival.
    legs_done: int


def mean(throws):
    return sum(sum(throw) / len(throw) for throw in throws)


@cache
def spread(throws):
    """The chance of each total."""
    totals = {0: 1.0}
    for throw in throws:
        added = Counter()
        for so_far, chance in totals.items():
            for minutes in throw:
                added[so_far + minutes] += chance / len(throw)
        totals = added
    return totals


@cache
def _results(pool, bonus, target, sixteen):
    """The chance of each (row, stars missed by) once every repeat is settled."""
    totals, rows = POOLS[pool] + bonus, Counter()
    passes = float(totals.probability(">=", target))
    rows["success", 0] = passes
    for roll, ways in (3 @ d6).items():
        row = next(row for row, top in aether_rules.ROW_TOPS.items() if roll <= top)
        rows[sixteen if roll == 16 else row, 0] += (1 - passes) * ways / 216
    spike = rows.pop(("powerSpike", 0))
    for total in totals:
        missed_by = max(0, target + 2 - total)
        rows["powerSpike" if missed_by else "recovered", missed_by] += spike * float(totals.probability(total))
    settled = 1 - rows.pop(("caughtEarly", 0))
    return {result: chance / settled for result, chance in rows.items() if chance}


def results(trip, target):
    navigator, house = trip.get("navigator", {}), trip.get("houseRules", {})
    if target < house.get("noRollBelow", 6) or target <= navigator.get("autoSuccessUpTo", 0):
        return {("success", 0): 1.0}
    sixteen = house.get("mishap16", "twiceAsLong")
    return _results(navigator.get("pool", "2d6"), aether_rules.bonus(navigator), target, sixteen)


def _sailing(trip, days):
    return (line_minutes(1, days, trip["ship"].get("speedReduction", 0)),)


def _travel(trip, leg, row):
    trimmed = leg["trim"] and row == "success"
    if leg["kind"] == "leyLine":
        throw = _sailing(trip, leg["hexes"] * (leg["rank"] - trimmed))
    else:
        throw = TRIMMED_BETWEEN_REGIONS if trimmed else BETWEEN_REGIONS
    if row == "twiceAsLong":
        return tuple(2 * minutes for minutes in throw)
    return throw


def _throws(trip, legs, row, charge):
    """The last throw of an Aether leg is its travel."""
    throws = []
    for leg in legs:
        if leg["kind"] == "withinRegion":
            throws.append(WITHIN_REGION)
        if not in_aether(leg):
            continue
        entry = leg.get("entry", "outer")
        if entry:
            throws.append((ENTRY_MINUTES[entry],))
        if entry and not leg.get("rushed"):
            throws.append(charge)
        throws.append(_travel(trip, leg, row))
        charge = BLEED_OFF
    return throws


def _on_a_line(trip, leg, row, missed_by):
    """Equally likely places, each with the days sailed to it."""
    line = next(line for line in visible.lines(trip) if line.id == leg["line"])
    if leg["origin"]["system"] in line.marks:
        origin, start = leg["origin"], line.marks[leg["origin"]["system"]]
    else:
        origin, start = trip["origin"], visible.mark_of(line, trip["origin"]["between"])
    end, ordinary = line.marks[leg["destination"]["system"]], leg["hexes"] * leg["rank"]
    if row == "offCourse":
        days = off_course(trip, line, start, end)
    elif row == "powerSpike":
        days = dict.fromkeys(overshoots(line, end, missed_by), ordinary)
    elif row == "energySpike":
        days = dict.fromkeys(three_nearest(trip, along(line, end), stars_at(line, end)), ordinary)
    else:
        days = dict.fromkeys(three_nearest(trip, by_any_line(trip, line, start), stars_at(line, start, end)), ordinary)
    found = [({"system": star}, _sailing(trip, sailed)) for star, sailed in days.items()]
    return found or [(origin, _sailing(trip, ordinary))]


def _in_a_system(trip, row):
    star, goal = trip["destination"]["system"], trip["destination"]["region"]
    line = next((line for line in visible.lines(trip) if star in line.marks), None)
    if row == "energySpike" and line:
        places = [{"system": near} for near in three_nearest(trip, along(line, line.marks[star]), {star})]
    else:
        regions = visible.shown(trip, visible.systems(trip)[star]["regions"])
        places = [{"system": star, "region": region["id"]} for region in regions if region["id"] != goal]
    return [(place, BETWEEN_REGIONS) for place in places or [{"system": star}]]


def endings(trip, legs, charge):
    """`charge` is the throw of the charge that the ship starts with."""
    legs = aether_rules.as_flown(trip | {"legs": legs})
    jumps = [number for number, leg in enumerate(legs) if in_aether(leg)]
    if not jumps:
        return [Ending(1.0, "success", tuple(_throws(trip, legs, "success", charge)), None, len(legs))]
    struck = max(jumps, key=lambda number: difficulty([legs[number]]))
    found = []
    for (row, missed_by), chance in results(trip, difficulty([legs[number] for number in jumps])).items():
        if row in ARRIVING:
            found.append(Ending(chance, row, tuple(_throws(trip, legs, row, charge)), None, len(legs)))
            continue
        before = _throws(trip, legs[: struck + 1], row, charge)[:-1]
        if legs[struck]["kind"] == "leyLine":
            landings = _on_a_line(trip, legs[struck], row, missed_by)
        else:
            landings = _in_a_system(trip, row)
        for place, travel in landings:
            found.append(Ending(chance / len(landings), row, (*before, travel), place, struck))
    return found
