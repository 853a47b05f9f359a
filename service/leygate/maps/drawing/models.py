"""`drawMap` on the wire, and what a ruleset tells it to draw."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from pydantic import Field

from leygate.engine.wire.trips import MAX_LEGS, LegT, MapT
from leygate.maps.models import MAX_SYSTEMS, PlaceT
from leygate.wire import HouseRulesT, Name, Request, Result


class DrawRequest(Request[HouseRulesT], Generic[MapT, LegT, PlaceT, HouseRulesT]):
    """A map to draw."""

    map: MapT
    include_hidden: bool = False
    """Draw what the map marks `hidden` too, faintly. For the GM's eyes."""
    discovered: list[Name] = Field(default_factory=list, max_length=1000)
    """Hidden things that this crew knows of. They count as on the map."""
    route: list[Name] = Field(default_factory=list, max_length=MAX_SYSTEMS, fail_fast=True)
    """Systems to pick out, in order: a planned route's `systems`."""
    legs: list[LegT] = Field(default_factory=list, max_length=MAX_LEGS)
    """That route's `legs`. They say which of two connections between the same stars it takes, and its empty hexes."""
    reach: list[Name] = Field(default_factory=list, max_length=MAX_SYSTEMS, fail_fast=True)
    """Systems to shade, such as those that `findReach` lists."""
    ship_at: PlaceT | None = None
    """Where to mark the ship: a result's `location`."""


class Drawing(Result[HouseRulesT], Generic[HouseRulesT], interface=True):
    """A hex chart."""

    svg: str
    """A whole SVG document with no script. Each star is a group with `data-system` set to its id."""
    width: int
    height: int


class Style(NamedTuple):
    """One entry of the legend. Entries are listed in their sort order."""

    order: int
    legend: str
    colour: str
    width: float


class Stroke(NamedTuple):
    """A connection to draw."""

    stops: Sequence[Any]
    """Ids of systems."""
    style: Any
    """Its entry in the legend: a place in the order, words, a colour and a width."""
    label: str
    """A few characters, written on the line."""
    title: str
    """Shown on hover."""
    one_way: bool = False
    hidden: bool = False
    ridden: bool = False
    """One of the request's legs takes it."""
    ship_at: float | None = None
    """The request's ship is on it, so many hops from its first stop: 1.5 is midway between the second and third."""
