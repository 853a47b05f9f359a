"""`resolvePursuit`: the race between a jump and an interception."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from leygate.plugin import Amount, Chance, Log, Rolled, Roller, phrases
from leygate.rulesets.aether.escape import Encounter, EncounterStatus, Hunted
from leygate.rulesets.aether.opposed import Contest, SideRoll, chance_first_wins, side_roll
from leygate.rulesets.aether.schema import AetherHouseRules, AetherPlace, AetherShip

RESPITE = 6 * phrases.HOUR

Ending = Literal["escaped", "caught", "stillPursued"]


class Runner(Roller):
    """One side of a chase, with Int/Pilot."""

    drive_rating: int = Field(default=0, ge=0, le=100)
    place: AetherPlace | None = None
    """If both sides give one, they must be in the same region."""


class PursuitRequest(Encounter):
    """A chase inside one region."""

    pursuer: Runner = Field(default_factory=Runner)
    quarry: Runner = Field(default_factory=Runner)
    intercept_minutes: Amount = Field(title="Time to intercept")
    """How long the pursuer needs to close, as the GM judges it."""


class Pursuit(Rolled[AetherHouseRules]):
    """How a chase ended."""

    status: EncounterStatus
    winner: Literal["pursuer", "quarry"] | None
    """Null while awaiting a roll."""
    outcome: Ending | None
    """`stillPursued`: the quarry won six hours, but needs longer to jump. Null while awaiting a roll."""
    chance: Chance
    """That the quarry wins, before any dice."""
    escape_chance: Chance
    """That it reaches the Aether, before any dice."""
    jump_minutes: int | None
    """Charge left and entry time, from the start. Null if it cannot jump."""
    sides: list[SideRoll]
    ship: AetherShip | None
    """The quarry's new state. Null while awaiting a roll."""


def resolve_pursuit(request: PursuitRequest) -> Pursuit:
    hunted = Hunted(request, {"pursuer": request.pursuer.place, "quarry": request.quarry.place}, in_one_region=True)
    log = Log(request, ("pursuer", "quarry"))
    pursuer = side_roll("pursuer", request.pursuer, ("drive rating", request.pursuer.drive_rating))
    quarry = side_roll("quarry", request.quarry, ("drive rating", request.quarry.drive_rating))
    contest = Contest.between("pursuit", pursuer, quarry, first_wins_ties=True)
    to_jump, intercept = None if hunted.barrier else hunted.minutes_to_jump, request.intercept_minutes
    respite_is_enough = to_jump is not None and to_jump <= intercept + RESPITE
    outcome: Ending | None = None
    summary = ""
    if to_jump is not None and to_jump < intercept:
        outcome, chance = "escaped", Fraction(1)
        hunted.jump(log, "pursuit")
        lead = phrases.duration(intercept - to_jump)
        summary = f"The quarry jumps after {phrases.duration(to_jump)}, {lead} ahead of the pursuer."
    else:
        chance = 1 - chance_first_wins(contest)
        with log:
            caught, pursuer.total, quarry.total = contest.throw(log)
            outcome = "escaped" if respite_is_enough else "stillPursued"
            if caught:
                outcome = "caught"
            summary = _finish(hunted, intercept, outcome, log)
            summary += f" Its chance to win was {phrases.percent(float(chance))}."
    winner: Literal["pursuer", "quarry"] = "pursuer" if outcome == "caught" else "quarry"
    return Pursuit(
        **log.record(summary),
        status="awaitingRoll" if log.pending else "resolved",
        winner=None if log.pending else winner,
        outcome=outcome,
        chance=Chance.of(chance),
        escape_chance=Chance.of(chance if respite_is_enough else Fraction()),
        jump_minutes=to_jump,
        sides=[pursuer, quarry],
        ship=hunted.after(log),
    )


def _finish(hunted: Hunted, intercept: int, outcome: Ending, log: Log) -> str:
    if outcome == "escaped":
        hunted.jump(log, "pursuit")
        return f"The quarry stays ahead, and jumps after {phrases.duration(log.minutes)}."
    if outcome == "caught":
        log.step("pursuit", intercept, "The pursuer closes in.")
        return f"The quarry is caught {f'after {phrases.duration(intercept)}' if intercept else 'at once'}."
    why = hunted.barrier or f"it needs {phrases.duration(hunted.minutes_to_jump)}"
    log.step("pursuit", intercept + RESPITE, "The quarry holds the pursuer off for 6 hours more.")
    return f"The quarry gains 6 hours, but cannot jump by then, as {why}."
