"""The nodes and edges of the search, less the systems that they are in.

A ship goes round one cycle: from a *stance*, a *preparation* makes it *ready*, and a *ride* along a way leaves it in
a stance again. None of these names a system, so the ruleset is asked about each once for the whole map.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leygate.dice.spread import Spread
from leygate.engine.rules.moves import Move, Passage, State, Way
from leygate.engine.search.itinerary import Stop
from leygate.engine.search.tolls import Toll


@dataclass(slots=True, eq=False)
class Stance:
    """A ship that has stopped, with its stores and its cooldown."""

    ship: Any
    cooldown: Spread
    mode: str = ""
    """Of the way that it came by."""
    fittings: Hashable = None
    start: State[Any, Any] | None = None
    """The whole state, for a ship that is setting out. No ride leads to such a stance, so no sweep holds it."""
    preparations: dict[Hashable, list["Preparation"]] = field(default_factory=dict)
    """By supply, or by port."""
    rides_in: dict[Hashable, list["Ride"]] = field(default_factory=dict)
    """By kind of way."""

    @property
    def place(self) -> Any:
        """Where it sets out from. Only then can a ship be in no system."""
        assert self.start
        return self.start.place


@dataclass(slots=True, eq=False)
class Ready:
    """A ship that is ready for the ways of one mode."""

    state: State[Any, Any]
    mode: str
    wait: int
    """The ticks until its cooldown is over."""
    sets_out: bool
    """It comes of a stance with a `start`."""
    rides: dict[Hashable, list["Ride"]] = field(default_factory=dict)
    """By kind of way."""
    preparations_in: dict[Hashable, list["Preparation"]] = field(default_factory=dict)
    """By supply, or by port."""


class Port(NamedTuple):
    """A ruleset's `port`, told apart from its `supplies`."""

    key: Hashable


@dataclass(slots=True, eq=False)
class Preparation:
    """One of the runs of legs that `before` or `stopovers` offers."""

    stance: Stance
    service: Hashable
    """The port or the supply."""
    choice: int
    moves: Sequence[Move]
    toll: Toll
    ready: Ready


@dataclass(slots=True, eq=False)
class Ride:
    """One of the moves that `moves` offers."""

    ready: Ready
    choice: int
    toll: Toll
    """A ride of n hexes takes `toll.ticks + n * rate`, or at least that if it is not `even`."""
    rate: int
    even: bool
    price: int
    """The part of its credits that is paid only once for each way."""
    end: Stance
    moves: dict[int, Move]
    """By hexes, as far as they are known."""


class Hop(NamedTuple):
    """A part of a route: a preparation, and one unbroken ride from one system to another."""

    preparation: Preparation
    ride: Ride
    way: Way
    start: Any
    end: Any
    hexes: int


@dataclass(slots=True, eq=False)
class Approach:
    """A part of a route: the legs from a stop's system to its place."""

    stance: Stance
    stop: Stop
    legs: list[Any]
    passages: list[Passage]
    toll: Toll
    fuel: int
    """What is left."""
    onward: Stance | None
    """In which the ship goes on from a call."""

    @property
    def moves(self) -> list[Move]:
        return [passage.move for passage in self.passages]


Route = list[Hop | Approach]
