"""`resolveLock`: gaining a sensor lock, and shaking one off."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from leygate.plugin import Chance, Log, Rolled, Roller, phrases
from leygate.rulesets.aether.escape import Encounter, EncounterStatus, Hunted
from leygate.rulesets.aether.opposed import Contest, SideRoll, chance_first_wins, side_roll
from leygate.rulesets.aether.realspace import ThrusterRun, fuel_words
from leygate.rulesets.aether.schema import AetherHouseRules, AetherPlace, AetherShip

OBSERVER_HULL = {
    "fighter": 0,
    "frigate": 1,
    "cruiser": 2,
    "capital": 3,
    "minorOutpost": 2,
    "majorStation": 4,
    "planet": 5,
}
TARGET_HULL = {"fighter": 3, "frigate": 2, "cruiser": 1, "capital": 0, "station": -2}
PASSIVE_SENSORS = -2
NAV_PLUME = 2
AWAY_FROM_POPULATION = 2
RUN_COLD_MINUTES = phrases.DAY


class Observer(Roller):
    """Who seeks the lock, with Int/Program."""

    hull: Literal["fighter", "frigate", "cruiser", "capital", "minorOutpost", "majorStation", "planet"] | None = None
    passive_sensors: bool = Field(default=False, title="Passive sensors only")
    """Uses passive sensors only."""
    place: AetherPlace | None = None
    """If both sides give one, they must be in the same system."""


class Target(Roller):
    """Who would stay hidden, with Int/Program."""

    hull: Literal["fighter", "frigate", "cruiser", "capital", "station"] | None = None
    away_from_population: bool = False
    """Keeps away from population centres."""
    nav_plume: bool = Field(default=False, title="Left a nav-plume")
    """Has just entered or left the Aether."""
    place: AetherPlace | None = None


class LockRequest(Encounter):
    """An attempt to gain a lock or, with `evasion`, to break one."""

    observer: Observer = Field(default_factory=Observer)
    target: Target = Field(default_factory=Target)
    evasion: Literal["jump", "runCold", "shadow"] | None = None
    """How the target tries to shake off a lock that the observer holds."""


class Lock(Rolled[AetherHouseRules]):
    """Who won, and at what cost to the target."""

    status: EncounterStatus
    """`halted` when the target cannot make its evasion, so that the lock holds."""
    winner: Literal["observer", "target"] | None
    """Null while awaiting a roll."""
    chance: Chance
    """That the observer ends with a lock, before any dice."""
    sides: list[SideRoll]
    fuel: int
    """Units that the target burnt."""
    ship: AetherShip | None
    """The target's new state. Null while awaiting a roll."""


def resolve_lock(request: LockRequest) -> Lock:
    hunted = Hunted(request, {"observer": request.observer.place, "target": request.target.place}, in_one_region=False)
    log = Log(request, ("observer", "target", "time"))
    observer, target = sides = _sides(request)
    contest = Contest.between("lock", observer, target, first_wins_ties=False)
    status: EncounterStatus = "resolved"
    locked, summary, fuel = False, "", 0
    if barrier := _barrier(request, hunted):
        status, locked, chance = "halted", True, Fraction(1)
        summary = f"The lock holds: the target cannot evade, as {barrier}."
        log.step("breakingLock", 0, summary)
    elif request.evasion == "jump":
        chance = Fraction()
        hunted.jump(log, "breakingLock")
        after = phrases.duration(log.minutes)
        summary = f"The target jumps after {after} and the lock is lost. A nav-plume marks where it left."
    else:
        chance = chance_first_wins(contest)
        with log:
            fuel = _evade(request, log)
            locked, observer.total, target.total = contest.throw(log)
            summary = f"{_verdict(request, locked, log)} The observer's chance was {phrases.percent(float(chance))}."
    winner: Literal["observer", "target"] = "observer" if locked else "target"
    return Lock(
        **log.record(summary),
        status="awaitingRoll" if log.pending else status,
        winner=None if log.pending else winner,
        chance=Chance.of(chance),
        sides=sides,
        fuel=fuel,
        ship=hunted.after(log, fuel),
    )


def _sides(request: LockRequest) -> list[SideRoll]:
    observer, target = request.observer, request.target
    return [
        side_roll(
            "observer",
            observer,
            ("hull", OBSERVER_HULL.get(observer.hull or "", 0)),
            ("passive sensors only", PASSIVE_SENSORS * observer.passive_sensors),
            ("the target's nav-plume", NAV_PLUME * target.nav_plume),
        ),
        side_roll(
            "target",
            target,
            ("hull", TARGET_HULL.get(target.hull or "", 0)),
            ("away from population centres", AWAY_FROM_POPULATION * target.away_from_population),
        ),
    ]


def _barrier(request: LockRequest, hunted: Hunted) -> str | None:
    if request.evasion == "jump":
        return hunted.barrier
    if request.evasion == "shadow" and (hunted.ship.fuel or 0) < ThrusterRun.fuel:
        return "it has no fuel"
    return None


def _evade(request: LockRequest, log: Log) -> int:
    """Returns the fuel burnt."""
    if request.evasion == "runCold":
        log.step("breakingLock", RUN_COLD_MINUTES, "Runs cold for 24 hours.")
    if request.evasion != "shadow":
        return 0
    minutes = ThrusterRun().minutes(log)
    cost = f"{phrases.duration(minutes)} and {fuel_words(ThrusterRun.fuel)}"
    log.step("breakingLock", minutes, f"Slips into the shadow of a moon or asteroid: {cost}.")
    return ThrusterRun.fuel


def _verdict(request: LockRequest, locked: bool, log: Log) -> str:
    if request.evasion:
        return f"After {phrases.duration(log.minutes)} the lock {'still holds' if locked else 'is broken'}."
    return "The observer gains a lock." if locked else "The target stays hidden."
