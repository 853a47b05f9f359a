"""The chances of locks and pursuits, against icepool."""

from tests.oracles.aether_rules import DRIVE_NAMES, ENTRY_MINUTES, POOLS, bonus
from tests.oracles.bills import starts_a_jump_crippled
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.figures import assert_chance
from tests.oracles.trips import fittings, pilot
from tests.support import HOUR, call

OBSERVERS = {"fighter": 0, "frigate": 1, "cruiser": 2, "capital": 3, "minorOutpost": 2, "majorStation": 4, "planet": 5}
TARGETS = {"fighter": 3, "frigate": 2, "cruiser": 1, "capital": 0, "station": -2}


def throw(side):
    return POOLS[side.get("pool", "2d6")] + bonus(side)


def hunted(rng):
    ship = some(rng, 0.4, chargeMinutes=[30, 120, 500], kickBombs=[1]) | some(rng, 0.15, navCrew=[0, 1], fuel=[0])
    ship |= some(rng, 0.15, systems=[fittings(rng, DRIVE_NAMES)]) | some(rng, 0.05, wrecked=[True])
    return {"seed": "hunt", "ship": ship} | some(rng, 0.6, entry=list(ENTRY_MINUTES)) | some(rng, 0.2, rushed=[True])


def minutes_to_jump(request):
    ship, entry = request["ship"], request.get("entry", "outer")
    if ship.get("navCrew") == 0 or (entry == "adrift" and not ship.get("kickBombs")):
        return None
    if starts_a_jump_crippled({"ship": ship, "legs": [{"kind": "jump"}]}, ["jump"], DRIVE_NAMES):
        return None
    return ENTRY_MINUTES[entry] + (0 if request.get("rushed") else ship.get("chargeMinutes", 0))


def test_lock_chance():
    reached = Reached()
    for rng in seeded("lock", 400):
        observer = pilot(rng) | some(rng, 0.7, hull=list(OBSERVERS)) | some(rng, 0.3, passiveSensors=[True])
        target = pilot(rng) | some(rng, 0.7, hull=list(TARGETS))
        target |= some(rng, 0.3, awayFromPopulation=[True], navPlume=[True])
        request = hunted(rng) | {"observer": observer, "target": target}
        request |= some(rng, 0.5, evasion=["jump", "runCold", "shadow"])
        seeking = throw(observer) + OBSERVERS.get(observer.get("hull"), 0)
        seeking += 2 * ("navPlume" in target) - 2 * ("passiveSensors" in observer)
        hiding = throw(target) + TARGETS.get(target.get("hull"), 0) + 2 * ("awayFromPopulation" in target)
        expected, evasion = (seeking > hiding).probability(True), request.get("evasion")
        if evasion == "jump":
            expected = int(minutes_to_jump(request) is None)
        if evasion == "shadow" and request["ship"].get("fuel") == 0:
            expected = 1
        with showing(request):
            assert_chance(call("resolveLock", "aether", **request)["chance"], expected)
        reached.update([("observer", observer.get("hull")), ("target", target.get("hull")), evasion])
        reached.note(cannot_jump=evasion == "jump" and expected == 1, cannot_hide=evasion == "shadow" and expected == 1)
    reached.check(*(("observer", hull) for hull in OBSERVERS), *(("target", hull) for hull in TARGETS))


def test_pursuit_chance():
    reached = Reached()
    for rng in seeded("pursuit", 400):
        pursuer, quarry = (pilot(rng) | {"driveRating": rng.randint(0, 3)} for _ in range(2))
        request = hunted(rng) | {"pursuer": pursuer, "quarry": quarry}
        jump = minutes_to_jump(request)
        intercept = max(0, (jump or 0) + rng.choice([1, 0, -1, -6 * HOUR, -6 * HOUR - 1]))
        request["interceptMinutes"] = intercept
        wins = (throw(quarry) + quarry["driveRating"] > throw(pursuer) + pursuer["driveRating"]).probability(True)
        clean_away = jump is not None and jump < intercept
        in_reach = jump is not None and jump <= intercept + 6 * HOUR
        with showing(request):
            result = call("resolvePursuit", "aether", **request)
            assert result["jumpMinutes"] == jump
            assert_chance(result["chance"], 1 if clean_away else wins)
            assert_chance(result["escapeChance"], 1 if clean_away else wins * in_reach)
        reached.note(
            clean_away=clean_away,
            dead_heat=jump == intercept,
            last_minute=jump == intercept + 6 * HOUR,
            too_slow=jump and not in_reach,
            cannot_jump=jump is None,
        )
    reached.check()
