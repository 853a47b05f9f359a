"""Every way in which one throw of a spike drill can go, and how to read an attempt from a rolled timeline."""

import re

from tests.oracles import spike_drill_rules as rules
from tests.oracles.outcomes import CRIPPLED, Outcome, halved


class SpikeDrillAttempts:
    ruleset = "spikeDrill"
    charge = (0,)

    def __init__(self, trip):
        self.trip, self.stars = trip, rules.stars(trip)
        self.drives, spares = rules.drives_and_spares(trip)
        self.spares = spares if self.drives else 0
        self.stores = rules.first_fuel(trip), 0
        self.landings = {}

    @staticmethod
    def needs_drive(leg):
        return leg["kind"] == "drill"

    def as_flown(self, legs):
        return legs

    def stores_after(self, stores, leg):
        return rules.fuel_after(self.trip, stores[0], leg), 0

    def outcomes(self, legs, number, spares, _charge, _ends):
        leg = legs[number]
        if leg["kind"] != "drill":
            times = rules.plain_times(self.trip, leg)
            return [Outcome(chance, ((minutes,),), spares, number + 1) for minutes, chance in times.items()]
        drill, found = rules.drill_of(self.trip, leg), []
        for chance, minutes, row, outcome, left in rules.throw(drill, spares):
            # The entry is made once, so it is counted with the last throw.
            throws = ((minutes if outcome == "again" else minutes + drill.entry,),)
            if outcome == "sheared":
                mishap = {"damaging": True, "place": self._landing(leg), "dice": {"check": 2, "mishap": 5}}
                found += [Outcome(chance * share, throws, n, number, **mishap) for n, share in halved(left).items()]
            elif outcome == "wrecked":
                found.append(Outcome(chance, throws, CRIPPLED, number, damaging=True, wrecked=True))
            else:
                onward = number + (outcome == "arrived")
                found.append(Outcome(chance, throws, left, onward, damaging=row == "powerSpike"))
        return found

    def _landing(self, leg):
        ends = leg["origin"]["system"], leg["destination"]["system"]
        if ends not in self.landings:
            self.landings[ends] = {"system": rules.surge_landing(self.trip, *ends)}
        return self.landings[ends]

    def harm_dice(self, _outcome, _earlier):
        """A surge takes all but the drive, since no other loss may change a later attempt."""
        listed = self.trip["ship"].get("systems", [])
        essential = [system.get("essential", system["name"] in rules.DRIVE_NAMES) for system in listed]
        if self.drives and not any(essential):
            essential += [True] + [False] * (5 - len(listed))
        return {f"system.{index}": 2 if is_drive else 1 for index, is_drive in enumerate(essential)}

    def read(self, steps, origin, _target):
        """A leg from its steps in a timeline, by rule."""
        if "inSystem" in steps:
            step = steps["inSystem"]
            return {"kind": "wait" if "Waits" in step["text"] else "flight", "minutes": step["minutes"]}
        if "drill" not in steps:
            bought = re.search(r"Buys (\d+)", steps["fuel"]["text"])
            return {"kind": "refuel", "units": int(bought[1]), "origin": origin} if bought else {"kind": "scoop"}
        start, end = origin["system"], steps["drill"]["location"]["system"]
        leg = {"kind": "drill", "origin": {"system": start}, "destination": {"system": end}}
        leg |= {"hexes": max(1, rules.apart(self.trip, self.stars[start], self.stars[end]))}
        leg |= {"trim": self.trip.get("trim"), "uncharted": "+6" in steps["pilotCheck"]["text"]}
        if "rutter" in steps:
            leg["rutter"] = {"feeCredits": 1}
        # The rutter's age is not in the timeline, but what it does to the difficulty is.
        stated = int(re.search(r"ifficulty (-?\d+)", steps["pilotCheck"]["text"])[1])
        return leg | {"difficultyModifier": stated - rules.difficulty(self.trip, leg)}
