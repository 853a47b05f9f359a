"""Every way in which the Aether legs under one check can end, and how to read an attempt from a rolled timeline."""

import re
from collections import Counter
from functools import cache

from icepool import d6

from tests.oracles import aether_rules, visible
from tests.oracles.aether_rules import DRIVE_NAMES, ENTRY_MINUTES, POOLS, ROW_TOPS, difficulty, in_aether, line_minutes
from tests.oracles.outcomes import CRIPPLED, Outcome, halved
from tests.oracles.test_displacement import by_any_line, off_course, overshoots, stars_at, three_nearest
from tests.support import HOUR

# A throw is a tuple of equally likely minutes.
BLEED_OFF = (30, 60, 90, 120)
WITHIN_REGION = tuple(face * 6 * HOUR for face in range(1, 7))
BETWEEN_REGIONS = tuple(face * 12 * HOUR for face in range(1, 7))
TRIMMED_BETWEEN_REGIONS = tuple(min(first, second) for first in BETWEEN_REGIONS for second in BETWEEN_REGIONS)
ARRIVING = ("success", "twiceAsLong", "blindLuck", "recovered")
DAMAGING = ("energySpike", "shearSurge", "powerSpike", "recovered")


@cache
def _results(pilot, target, sixteen):
    """The chance of each (row, stars missed by) once every repeat is settled."""
    pool, bonus, free_up_to = pilot
    if target <= free_up_to:
        return {("success", 0): 1.0}
    totals, rows = POOLS[pool] + bonus, Counter()
    passes = float(totals.probability(">=", target))
    rows["success", 0] = passes
    for roll, ways in (3 @ d6).items():
        row = next(row for row, top in ROW_TOPS.items() if roll <= top)
        rows[sixteen if roll == 16 else row, 0] += (1 - passes) * ways / 216
    spike = rows.pop(("powerSpike", 0))
    for total in totals:
        missed_by = max(0, target + 2 - total)
        rows["powerSpike" if missed_by else "recovered", missed_by] += spike * float(totals.probability(total))
    settled = 1 - rows.pop(("caughtEarly", 0))
    return {result: chance / settled for result, chance in rows.items() if chance}


def _shared_check(legs, jumps):
    """The leg on which a mishap falls, and the difficulty. Legs that were read from a timeline state both."""
    if "target" in legs[jumps[0]]:
        struck = max(jumps, key=lambda number: legs[number]["target"])
        return struck, legs[struck]["target"]
    struck = max(jumps, key=lambda number: difficulty([legs[number]]))
    return struck, difficulty([legs[number] for number in jumps])


class AetherAttempts:
    ruleset = "aether"
    needs_drive = staticmethod(in_aether)

    def __init__(self, trip):
        self.trip, self.pilot = trip, aether_rules.pilot(trip)
        self.lines = {line.id: line for line in visible.lines(trip)}
        self.landings = {}
        self.essential = {}  # By index, for the systems that a mishap may pick.
        for index, system in enumerate(trip["ship"].get("systems", [])):
            if system.get("state", "working") == "working":
                self.essential[index] = system.get("essential", system["name"] in DRIVE_NAMES)
        self.drives = sum(self.essential.values())
        self.spares = len(self.essential) - self.drives if self.drives else 0
        self.stores = aether_rules.tank(trip)[0], trip["ship"].get("kickBombs", 0)
        self.charge = (trip["ship"].get("chargeMinutes", 0),)

    def as_flown(self, legs):
        return aether_rules.as_flown(self.trip | {"legs": legs})

    def stores_after(self, stores, leg):
        fuel, bombs = stores
        return fuel + leg.get("units", 0) - aether_rules.burn(leg), bombs - (leg.get("entry") == "adrift")

    def outcomes(self, legs, first, spares, charge, ends):
        """Those of the legs from the first up to the next call. `ends` are the places that they start at and seek."""
        last = next((number for number in range(first, len(legs)) if "call" in legs[number]), len(legs))
        jumps = [number for number in range(first, last) if in_aether(legs[number])]
        if not jumps:
            throws, left = self._throws(legs[first:last], "success", charge)
            return [Outcome(1, throws, spares, last, left)]
        struck, target = _shared_check(legs, jumps)
        sixteen, found = self.trip.get("houseRules", {}).get("mishap16", "twiceAsLong"), []
        for (row, missed_by), chance in _results(self.pilot, target, sixteen).items():
            if row == "energySpike":
                found.append(Outcome(chance, (), CRIPPLED, struck, damaging=True, wrecked=True))
                continue
            throws, left = self._throws(legs[first : last if row in ARRIVING else struck + 1], row, charge)
            dice = {"check": 2, "mishap": ROW_TOPS.get(row)}
            if missed_by:
                dice["recovery"] = target + 2 - self.pilot[1] - missed_by
            for after, share in self._harm(row, spares).items():
                outcome = Outcome(chance * share, throws, after, last, left, row in DAMAGING)
                if row in ARRIVING:
                    found.append(outcome)
                    continue
                purpose, landings = self._landings(legs[struck], row, missed_by, ends)
                for face, (place, travel) in enumerate(landings, start=1):
                    own = (*throws[:-1], travel), after, struck, BLEED_OFF, outcome.damaging
                    found.append(
                        Outcome(outcome.chance / len(landings), *own, place=place, dice=dice | {purpose: face})
                    )
        return found

    def _harm(self, row, spares):
        """The chance of each number of spares after this row."""
        if not self.drives or row not in DAMAGING:
            return {spares: 1}
        if row == "shearSurge":
            found = {left: chance / 2**self.drives for left, chance in halved(spares).items()}
        else:
            found = {spares - 1: spares / (spares + self.drives)} if spares else {}
        return found | {CRIPPLED: 1 - sum(found.values())}

    def harm_dice(self, outcome, earlier):
        """The totals that cripple the ship, or else spare as much as they can. `earlier` are the rolls so far."""
        cripples = outcome.spares == CRIPPLED
        if outcome.dice["mishap"] == ROW_TOPS["shearSurge"]:
            return {f"system.{index}": 1 if cripples else 2 for index in self.essential}
        if outcome.dice["mishap"] != ROW_TOPS["powerSpike"] or not self.drives:
            return {}
        working = list(self.essential.values())
        for _ in (name for name in earlier if name.endswith(".system")):
            working.remove(False)
        return {"system": working.index(cripples) + 1}

    def _sailing(self, days):
        return (line_minutes(1, days, self.trip["ship"].get("speedReduction", 0)),)

    def _travel(self, leg, row):
        trimmed = bool(leg.get("trim")) and row == "success"
        if leg["kind"] == "leyLine":
            throw = self._sailing(leg["hexes"] * (leg["rank"] - trimmed))
        else:
            throw = TRIMMED_BETWEEN_REGIONS if trimmed else BETWEEN_REGIONS
        return tuple(2 * minutes for minutes in throw) if row == "twiceAsLong" else throw

    def _throws(self, legs, row, charge):
        """The last throw of an Aether leg is its travel. Also gives the charge that is left."""
        throws = []
        for leg in legs:
            if leg["kind"] == "withinRegion":
                throws.append(WITHIN_REGION)
                charge = (0,)  # It outlasts any bleed-off.
            if not in_aether(leg):
                continue
            entry = leg.get("entry", "outer")
            if entry:
                waits = (0,) if leg.get("rushed") else charge
                throws.append(tuple(ENTRY_MINUTES[entry] + wait for wait in waits))
            throws.append(self._travel(leg, row))
            charge = BLEED_OFF
        return tuple(throws), charge

    def _landings(self, leg, row, missed_by, ends):
        """The purpose of the roll that chooses, and the place and the travel of each of its faces."""
        start, goal = ends
        if leg["kind"] == "betweenRegions":
            regions = visible.shown(self.trip, visible.systems(self.trip)[goal["system"]]["regions"])
            star = {"system": goal["system"]}
            places = [star | {"region": region["id"]} for region in regions if region["id"] != goal["region"]]
            return "region", [(place, BETWEEN_REGIONS) for place in places or [star]]
        line = self.lines[leg["line"]]
        if leg["origin"].get("system") in line.marks:
            origin, mark = {"system": leg["origin"]["system"]}, line.marks[leg["origin"]["system"]]
        else:
            origin, mark = start, visible.mark_of(line, start["between"])
        key = line.id, mark, leg["destination"]["system"], row, missed_by
        if key not in self.landings:
            self.landings[key] = self._on_a_line(line, mark, line.marks[key[2]], row, missed_by)
        found = self.landings[key] or [(origin, self._sailing(leg["hexes"] * leg["rank"]))]
        return "direction" if row == "powerSpike" else "star", found

    def _on_a_line(self, line, start, end, row, missed_by):
        ordinary = abs(end - start) * line.rank
        if row == "offCourse":
            days = off_course(self.trip, line, start, end)
        elif row == "powerSpike":
            days = dict.fromkeys(overshoots(line, end, missed_by), ordinary)
        else:
            stars = three_nearest(self.trip, by_any_line(self.trip, line, start), stars_at(line, start, end))
            days = dict.fromkeys(stars, ordinary)
        return [({"system": star}, self._sailing(sailed)) for star, sailed in days.items()]

    def read(self, steps, origin, target):
        """A leg from its steps in a timeline, by rule. `target` is that of a check that was rolled for it, or 0."""
        if "leyLine" not in steps and "betweenRegions" not in steps:
            return _read_realspace(steps)
        entry = next(entry for entry, minutes in ENTRY_MINUTES.items() if minutes == steps["entry"]["minutes"])
        leg = {"entry": "adrift" if "bomb" in steps["entry"]["text"] else entry, "target": target}
        if "betweenRegions" in steps:
            return leg | {"kind": "betweenRegions", "trim": self.trip.get("trim")}
        line = self.lines[steps["leyLine"]["text"].split()[1]]
        end = steps["leyLine"]["location"]["system"]
        start = visible.mark_of(line, origin["between"]) if origin.get("between") else line.marks[origin["system"]]
        leg |= {"kind": "leyLine", "line": line.id, "rank": line.rank, "hexes": abs(line.marks[end] - start)}
        leg |= {"origin": origin, "destination": {"system": end}, "trim": self.trip.get("trim") and line.rank > 1}
        return leg | {"rutter": line.rutter} if "rutter" in steps else leg


def _read_realspace(steps):
    if "realspace" in steps:
        step = steps["realspace"]
        return {"kind": "wait", "minutes": step["minutes"]} if "Waits" in step["text"] else {"kind": "withinRegion"}
    text = steps["fuel"]["text"]
    if bought := re.match(r"Buys (\d+)", text):
        return {"kind": "refuel", "units": int(bought[1])}
    return {"kind": "descent" if "Lands" in text else "ascent", "lowGravity": "burning" not in text}
