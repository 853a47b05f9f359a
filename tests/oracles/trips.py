"""Generated trips of bare legs, with the crews and house rules that fly them."""

from tests.oracles import aether_rules, void_gate_rules
from tests.oracles.aether_rules import ENTRY_MINUTES, POOLS
from tests.oracles.cases import some
from tests.oracles.void_gate_rules import GRADES
from tests.support import DAY

AETHER_KINDS = ["leyLine", "betweenRegions", "withinRegion", "surface", "ascent", "descent", "combat", "refuel", "wait"]
VOID_GATE_KINDS = ["withinRegion", "betweenRegions", "gateless", "gate", "districtApproach", "wait"]
# 0.003125 leaves exactly half a minute on odd days; 0.9999 rounds short legs up to the one-minute floor.
REDUCTIONS = [0.25, 0.5, 0.33, 0.3333333333, 0.9999, 0.003125, 0.999]


def rutter(rng):
    sources = ["none", "atlas", "readings", "readings", "survey", "survey", "survey"]
    return some(rng, 0.85, source=sources) | some(rng, 0.5, ageYears=[0.5, 1, 1.01, 5, 5.5], feeCredits=[50, 100, 300])


def pilot(rng):
    return some(rng, 0.6, skill=[-1, 0, 1, 2, 4], attribute=[-2, 0, 1, 2], modifier=[-3, 1, 5], pool=list(POOLS))


def held_rutter(rng, line):
    return {"line": line, "source": rng.choice(["readings", "survey"])} | some(rng, 0.5, ageYears=[0.5, 3, 9])


def fittings(rng, drive_names):
    """A drive and a part whose name comes close to the drive's, in any state."""
    found = [{"name": rng.choice(drive_names)}, {"name": "Sailors' drive-in"}][rng.randint(0, 1) :]
    for system in found:
        system |= some(rng, 0.8, state=["damaged", "disabled", "destroyed"]) | some(rng, 0.2, essential=[True, False])
    return found


def _add_damage(rng, trip, drive_names):
    trip["ship"]["systems"] = fittings(rng, drive_names)
    trip["ship"] |= some(rng, 0.25, wrecked=[True])
    if rng.random() < 0.7:
        repair = {"kind": "repair"} | some(rng, 0.6, system=[trip["ship"]["systems"][0]["name"]])
        repair |= some(rng, 0.7, minutes=[20, DAY], credits=[60, 5000])
        trip["legs"].insert(rng.choice([0, 0, 1]), repair)


def escaped(rng):
    return {"inAether": True} | some(rng, 0.5, rushedJump=[True])


def aether_crew(rng):
    house = some(rng, 0.25, mishap16=["caughtEarly"], noRollBelow=[0, 8, 9, 12], fuelPriceCredits=[0, 75])
    if "fuelPriceCredits" in house:
        # It has no draw of its own, which would shift the seeded trips that reach the rare cases.
        house["driftTime"] = "legTime"
    ship = some(rng, 0.5, speedReduction=REDUCTIONS, chargeMinutes=[10, 45, 120, 700, 3000])
    return {
        "navigator": pilot(rng) | some(rng, 0.2, autoSuccessUpTo=[8, 10], starfarer=[1, 2]),
        "houseRules": house,
        "ship": ship,
    }


def _aether_leg(rng, kind):
    leg = {"kind": kind}
    if kind in ("leyLine", "betweenRegions"):
        leg |= some(rng, 0.8, rutter=[rutter(rng)]) | some(rng, 0.4, entry=list(ENTRY_MINUTES), trim=[True])
        leg |= some(rng, 0.2, rushed=[True], rollSeparately=[True], difficultyModifier=[-4, -1, 1, 3])
    if kind == "leyLine":
        leg |= {"rank": rng.randint(1, 5), "hexes": rng.randint(1, 4)} | some(rng, 0.2, avoidDropZones=[True])
        if rng.random() < 0.6:
            # With a line and no destination, the leg would be an early exit.
            leg |= {"line": rng.choice(["red", "red", "blue"]), "destination": {"system": f"star{rng.random()}"}}
    if kind in ("withinRegion", "surface"):
        leg |= some(rng, 0.5, trim=[True])
    if kind in ("ascent", "descent"):
        leg |= some(rng, 0.4, lowGravity=[True])
    if kind == "refuel":
        leg |= some(rng, 0.6, units=[0, 1, 3, 40])
    if kind == "wait":
        leg["minutes"] = rng.choice([0, 7, 45, 100, 1000])
    return leg


def aether_trip(rng):
    legs, grounded = [], False
    for kind in rng.choices(AETHER_KINDS, [6, 4, 2, 1, 1, 1, 1, 1, 2], k=rng.randint(1, 5)):
        if grounded and kind in ("leyLine", "betweenRegions"):
            legs.append(_aether_leg(rng, "ascent"))
            grounded = False
        legs.append(_aether_leg(rng, kind))
        grounded = kind in ("descent", "surface") or (grounded and kind != "ascent")
    trip = aether_crew(rng) | {"legs": legs}
    trip["ship"] |= some(rng, 0.3, fuel=[0, 1, 2, 4], fuelCapacity=[4, 12], credits=[0, 100, 400])
    trip["ship"] |= some(rng, 0.6, kickBombs=[1, 3], systems=[[{"name": "Keel"}, {"name": "Galley"}]])
    trip["ship"] |= some(rng, 0.3, rutters=[[held_rutter(rng, "red")]])
    if rng.random() < 0.2:
        trip["ship"] |= escaped(rng)
    if rng.random() < 0.25:
        _add_damage(rng, trip, aether_rules.DRIVE_NAMES)
    return trip


def void_gate_crew(rng):
    house = some(
        rng, 0.3, feeBasis=["actualTime"], daysPerMonth=[7, 28, 31], gatelessCritical=["twoDice"], herculeanDivisor=[10]
    )
    ship = {"driveRating": rng.choice([1, 1, 2, 3, 5, 9]), "cryoTubes": True}
    ship |= some(
        rng, 0.5, thrusterRating=[1, 2, 4, 5, 8], rechargeMinutes=[90, 2 * DAY, 5 * DAY + 1, 11 * DAY, 70 * DAY]
    )
    skill = rng.choice([0, 3, 50, 51, 67, 95, 100, 101, 150, 600, rng.randint(1, 130), rng.randint(1, 130)])
    return {"navigator": {"skill": skill}, "houseRules": house, "ship": ship}


def gate_terms(rng, times):
    if rng.random() < 0.25:
        return {"time": rng.choice(times), "unit": rng.choice(["months", "months", "years"]), "interDistrict": True}
    return {"time": rng.choice(times), "unit": rng.choices(["weeks", "months", "years"], [12, 3, 1])[0]}


def _void_gate_leg(rng, kind):
    leg = {"kind": kind}
    if kind in ("withinRegion", "betweenRegions", "gateless"):
        leg |= some(rng, 0.7, grade=GRADES)
    if kind == "gateless":
        leg |= some(rng, 0.5, mapped=[False, False, True])
    if kind == "gate":
        leg |= gate_terms(rng, range(1, 9))
    if kind == "wait":
        leg["minutes"] = rng.choice([0, 100, DAY, 4 * DAY])
    return leg


def void_gate_trip(rng):
    kinds = rng.choices(VOID_GATE_KINDS, [2, 3, 2, 4, 1, 1], k=rng.randint(1, 5))
    trip = void_gate_crew(rng) | {"legs": [_void_gate_leg(rng, kind) for kind in kinds]}
    trip["ship"] |= some(rng, 0.3, credits=[0, 6000, 40_000], systems=[[{"name": "Keel"}]])
    if rng.random() < 0.25:
        _add_damage(rng, trip, void_gate_rules.DRIVE_NAMES)
    if "gateless" not in kinds and rng.random() < 0.2:
        del trip["navigator"]
    return trip
