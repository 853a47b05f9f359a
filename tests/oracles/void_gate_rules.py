"""The Void Gate rules for a list of legs, restated on icepool. A trip is a request body."""

import math
from fractions import Fraction
from functools import cache

from icepool import Die, d, d3, d4

from tests.oracles import bills, clock
from tests.support import DAY, HOUR, WEEK

GRADES = ["veryEasy", "easy", "standard", "hard", "formidable", "herculean"]
DRIVE_NAMES = ["Void Drive", "void drive"]
CHECKED = ("withinRegion", "betweenRegions", "gateless")


def _house(trip, rule, default):
    return trip.get("houseRules", {}).get(rule, default)


def _ship(trip, field):
    return trip.get("ship", {}).get(field, 0)


def grade(leg):
    stated = leg.get("grade") or "standard"
    return max(stated, "hard", key=GRADES.index) if leg.get("mapped") is False else stated


def _target(trip, leg):
    if "navigator" not in trip or leg["kind"] not in CHECKED:
        return None
    herculean = Fraction(1, _house(trip, "herculeanDivisor", 5))
    factors = [2, Fraction(3, 2), 1, Fraction(2, 3), Fraction(1, 2), herculean]
    return math.ceil(trip["navigator"]["skill"] * factors[GRADES.index(grade(leg))])


@cache
def _levels(target):
    def level(roll):
        if roll == 100 or (roll == 99 and target <= 100):
            return "fumble"
        if roll >= 96:
            return "failure"
        if roll <= math.ceil(Fraction(target, 10)):
            return "critical"
        return "success" if roll <= max(target, 5) else "failure"

    return d(100).map(level)


def checks(trip):
    """By roll id: the legs covered, the target, and the die of the level."""
    targets = {number: _target(trip, leg) for number, leg in enumerate(trip["legs"])}
    return {f"legs.{n}.check": ([n], target, _levels(target)) for n, target in targets.items() if target is not None}


def _shift(target):
    if target is None:
        return Die([0])
    return _levels(target).map({"critical": -(2 @ d4), "success": -d4, "failure": 0, "fumble": d4})


def _within(recharge, target):
    return clock.cooling(recharge, (48 + _shift(target)) * HOUR)


def _between(recharge, target, thrusters):
    return clock.cooling(recharge, (max(1, 6 - thrusters) + _shift(target)).map(lambda days: max(1, days) * DAY))


def _approach(recharge):
    return clock.cooling(recharge, (12 + Die([-d3, d3])) * DAY)


def _gateless(recharge, target, critical_dice, drive):
    shift = _levels(target).map(
        {"critical": -(critical_dice @ d4), "success": -d4, "failure": 2 @ d4, "fumble": 2 @ d4}
    )
    return shift.map(lambda days: (recharge + (14 + days) * DAY, drive * DAY))


def _gate(recharge, minutes, next_recharge):
    return Die([(recharge + minutes, next_recharge)])


def _gate_units(trip, leg):
    """Standard and actual time, in weeks or months."""
    standard = leg["time"] * (12 if leg["unit"] == "years" else 1)
    return standard, max(1, standard - _ship(trip, "driveRating"))


def _step(trip, leg):
    drive, month = _ship(trip, "driveRating"), _house(trip, "daysPerMonth", 30) * DAY
    match leg["kind"]:
        case "withinRegion":
            return _within, _target(trip, leg)
        case "betweenRegions":
            return _between, _target(trip, leg), _ship(trip, "thrusterRating")
        case "gateless":
            dice = 2 if _house(trip, "gatelessCritical", "oneDie") == "twoDice" else 1
            return _gateless, _target(trip, leg), dice, drive
        case "districtApproach":
            return (_approach,)
        case "gate":
            minutes = _gate_units(trip, leg)[1] * (WEEK if leg["unit"] == "weeks" else month)
            return _gate, minutes, drive * (month if leg.get("interDistrict") else DAY)
    return clock.cooling, leg.get("minutes", 0)


def planning_minutes(trip):
    return clock.mean(_ship(trip, "rechargeMinutes"), [_step(trip, leg) for leg in trip["legs"]])


def arrival_times(trip):
    die = clock.total(_ship(trip, "rechargeMinutes"), [_step(trip, leg) for leg in trip["legs"]])
    return {minutes: die.probability(minutes) for minutes in die if die.quantity(minutes)}


def arrival(trip):
    """The chances of arriving, and of arriving with no damage result."""
    jumps = [_levels(_target(trip, leg)) for leg in trip["legs"] if leg["kind"] == "gateless"]
    return Fraction(1), math.prod((1 - jump.probability("fumble") for jump in jumps), start=Fraction(1))


def fee(trip, leg):
    standard, actual = _gate_units(trip, leg)
    factor = 5 if leg.get("interDistrict") else 1 if leg["unit"] == "weeks" else 2
    time = actual if _house(trip, "feeBasis", "standardTime") == "actualTime" else standard
    return 1000 * factor * time * _ship(trip, "driveRating")


def bill(trip):
    credits = sum(fee(trip, leg) if leg["kind"] == "gate" else leg.get("credits", 0) for leg in trip["legs"])
    return bills.Bill(
        credits=credits,
        fuel=None,
        missing_credits=bills.missing_credits(trip, credits),
        missing_fuel=0,
        missing_bombs=0,
        crippled=bills.starts_a_jump_crippled(trip, ("gate", "gateless"), DRIVE_NAMES),
    )


def reserve(_trip):
    return 0


def uncharted(_trip):
    return False


def lacks(trip):
    """The refusals that these legs earn this ship."""
    kinds = {leg["kind"] for leg in trip["legs"]}
    earned = {
        "voidDriveRequired": kinds & {"gate", "gateless"} and not _ship(trip, "driveRating"),
        "navigatorRequired": "gateless" in kinds and "navigator" not in trip,
        "cryoTubesRequired": any(leg.get("interDistrict") for leg in trip["legs"]) and not _ship(trip, "cryoTubes"),
    }
    return {code for code, applies in earned.items() if applies}
