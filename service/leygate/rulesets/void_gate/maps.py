"""A Void Gate map on the wire."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from leygate.plugin import Map, Model, Name, Region, System

Grade = TypeAliasType("Grade", Literal["veryEasy", "easy", "standard", "hard", "formidable", "herculean"])
Unit = TypeAliasType("Unit", Literal["weeks", "months", "years"])
StandardTime = Annotated[int, Field(ge=1, le=10_000)]


class VoidGateSystem(System[Region]):
    """A star system. One that no gate touches is gateless."""

    district: Name | None = None
    """Gateless jumps stay inside one district."""
    mapped: bool = True
    """A gateless jump to an unmapped system is at least hard."""
    grade: Grade | None = Field(default=None, title="Grade of a jump here")
    """The grade of a gateless jump to this system."""
    reachable_from: Annotated[list[Name], Field(max_length=Map.MAX_SYSTEMS, fail_fast=True)] | None = None
    """For a gateless system: the only systems that a plan jumps from or to."""


class GateTerms(Model):
    """What a gate's time and fee depend on."""

    time: StandardTime = Field(title="Standard time")
    """The standard time, before the drive."""
    unit: Unit
    inter_district: bool = Field(default=False, title="Between districts")


class Gate(GateTerms):
    """A gate between two systems."""

    between: list[Name] = Field(min_length=2, max_length=2)
    one_way: bool = False
    """Runs only from the first system to the second."""
    hidden: bool = False
    """Treated as not on the map, unless the request says `includeHidden`."""


class VoidGateMap(Map[VoidGateSystem]):
    """Systems and the gates between them."""

    gates: list[Gate] = Field(default_factory=list, max_length=Map.MAX_CONNECTIONS, fail_fast=True)
