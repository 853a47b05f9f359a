"""What `resolveCrossing`, and any other operation that rolls dice, returns."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import Field, SerializeAsAny
from typing_extensions import TypeAliasType

from leygate.dice.checks import Outcome
from leygate.dice.models import PendingRoll, Roll, TableRoll
from leygate.engine.wire.trips import ShipT, SystemState
from leygate.maps.models import Place, PlaceT
from leygate.wire import HouseRulesT, Model, Notice, Result

Status = TypeAliasType("Status", Literal["arrived", "displaced", "halted", "awaitingRoll"])


class StarPassed(Model):
    """A system that the ship goes by without stopping."""

    system: str
    minute: int
    """From the start of the voyage."""


class Step(Model):
    """One entry of the timeline."""

    leg: int
    rule: str
    """The id of a rule that `GET /v1/rulesets` lists."""
    start_minute: int
    minutes: int
    text: str
    location: SerializeAsAny[Place] | None = None
    """Where the ship is as the step ends. Null where that is not known."""
    passes: list[StarPassed] = Field(default_factory=list)


class CheckMade(Model):
    """A check that was rolled, and that stands."""

    roll_id: str
    bonus: int
    target: int
    outcome: Outcome


class Damage(Model):
    """A change to one of the ship's systems."""

    leg: int
    system: str
    """Its id, else its name."""
    state: SystemState


class CallMade(Model):
    """A call that the ship got to."""

    index: int
    """In the request's `calls`."""
    minute: int
    deadline_met: bool | None
    """Null without the call's `deadlineMinutes`."""


class Rolled(Result[HouseRulesT], Generic[HouseRulesT]):
    """The record of something settled with dice."""

    summary: str
    seed: str
    """Send it with the same request to get the same result."""
    minutes: int
    timeline: list[Step]
    """Its minutes add up to the total."""
    rolls: list[Roll]
    notices: list[Notice]
    pending: PendingRoll | None
    """Set when the status is `awaitingRoll`."""


class Next(Model, Generic[PlaceT, ShipT], interface=True):
    """The fields to lay over the request, to go on. It clears the dice, or the same mishap would fall again."""

    origin: PlaceT
    destination: PlaceT | None
    """Null if the trip ends at its last call."""
    ship: ShipT
    via: list[str]
    """The stops still to make."""
    avoid: list[str]
    """Empty if nothing else leads on."""
    avoid_tags: list[str]
    """Likewise."""
    deadline_minutes: int | None
    """What is left of it: negative once it has been missed."""
    seed: str | None = None
    rolls: list[TableRoll] = Field(default_factory=list)
    rerolls: list[str] = Field(default_factory=list)
    route_index: int | None = None


NextT = TypeVar("NextT", bound=Next[Any, Any])


class Crossing(Rolled[HouseRulesT], Generic[PlaceT, ShipT, NextT, HouseRulesT], interface=True):
    """A voyage as the dice had it."""

    status: Status
    cost_credits: int
    location: PlaceT | None
    """Where the ship is now. Null if the request did not say enough, or while awaiting a roll."""
    ship: ShipT | None
    """Its new state. Null while awaiting a roll."""
    systems: list[str]
    """Ids of those that the ship really stopped at or passed, first to last."""
    calls: list[CallMade]
    """In the order made."""
    checks: list[CheckMade]
    damage: list[Damage]
    attempts: int
    """More than 1 only with `carryOn`."""
    deadline_met: bool | None
    """It has arrived in time. Null without `deadlineMinutes`, or while awaiting a roll."""
    next: NextT | None
    """Set when a planned voyage ends short of its destination, unless it could not begin its first leg."""
