"""A Void Gate trip and its results on the wire."""

from typing import Annotated, Literal

from pydantic import Field

from leygate.plugin import Amount, Leg, Model, Place, Ship, Trip
from leygate.rulesets.void_gate.maps import Grade, StandardTime, Unit, VoidGateMap

Rating = Annotated[int, Field(ge=0, le=100)]


class VoidGateHouseRules(Model):
    """Void Gate rulings that a table may read otherwise."""

    fee_basis: Literal["standardTime", "actualTime"] = "standardTime"
    """Whether a gate's fee counts its standard time, or the time after the drive."""
    days_per_month: int = Field(default=30, ge=1, le=1000)
    """The length of a month, for gates and for recharge."""
    gateless_critical: Literal["oneDie", "twoDice"] = "oneDie"
    """Whether a critical takes 1d4 or 2d4 days off a gateless jump."""
    herculean_divisor: int = Field(default=5, ge=1, le=100)
    """What a herculean grade divides the skill by. Mythras core uses 10."""


class VoidGatePlace(Place):
    """Where a ship is. With no region, it is at the system's gate."""

    at_district_gate: bool = Field(default=False, title="At the district gate")
    """Far out, past the long approach. Such a place has no region."""


class VoidGateShip(Ship):
    """A ship's state. Send the one from a result with the next request."""

    DRIVE = r"\bvoid[ -]?drives?\b"
    FITTINGS = {"cryo_tubes": "cryo"}  # noqa: RUF012

    drive_rating: Rating = 0
    """The Void Drive. A jump needs 1 or more."""
    thruster_rating: Rating = 0
    cryo_tubes: bool = False
    """Needed for a gate between districts."""
    recharge_minutes: Amount = Field(default=0, title="Recharge left")
    """Time left until the drive can jump again."""


class VoidGateNavigator(Model):
    """Who makes the Astronavigation checks."""

    skill: int = Field(ge=0, le=1000, title="Astronavigation (%)")
    """In percent."""


class VoidGateLeg(Leg[VoidGatePlace]):
    """One part of a voyage. A field that its `kind` does not use must be absent, null or false."""

    kind: Literal["withinRegion", "betweenRegions", "gateless", "gate", "districtApproach", "wait", "repair"]
    time: StandardTime | None = Field(default=None, title="Standard time")
    """A gate's standard time, before the drive."""
    unit: Unit | None = None
    inter_district: bool = Field(default=False, title="Between districts")
    grade: Grade | None = None
    """The grade of the leg's check. The default is `standard`."""
    mapped: bool | None = None
    """False for a gateless jump to an unmapped system."""


class VoidGateTrip(Trip[VoidGateMap, VoidGateLeg, VoidGatePlace, VoidGateShip, VoidGateHouseRules]):
    """A `map` and an `origin` with a `destination` or `calls`; or `legs`; or both."""

    navigator: VoidGateNavigator | None = None
    """Without one, thruster legs take their standard time and gateless jumps are refused."""
