"""What `resolveCrossing`, and any other operation that rolls dice, returns."""

from typing import Generic, Literal

from typing_extensions import TypeAliasType

from leygate.dice.checks import Outcome
from leygate.dice.models import PendingRoll, Roll
from leygate.engine.trips import ShipT, SystemState
from leygate.maps.models import PlaceT
from leygate.wire import HouseRulesT, Model, Notice, Result

Status = TypeAliasType("Status", Literal["arrived", "displaced", "halted", "awaitingRoll"])


class Step(Model):
    """One entry of the timeline."""

    leg: int
    rule: str
    """The id of a rule that `GET /v1/rulesets` lists."""
    start_minute: int
    minutes: int
    text: str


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


class Crossing(Rolled[HouseRulesT], Generic[PlaceT, ShipT, HouseRulesT], interface=True):
    """A voyage as the dice had it."""

    status: Status
    cost_credits: int
    location: PlaceT | None
    """Where the ship is now. Null if the request did not say enough, or while awaiting a roll."""
    ship: ShipT | None
    """Its new state. Null while awaiting a roll."""
    checks: list[CheckMade]
    damage: list[Damage]
