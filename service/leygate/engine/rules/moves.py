"""The terms in which a ruleset describes travel: states, moves, passages and ways."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self

from leygate.engine.rules.log import Log
from leygate.engine.wire.trips import ShipT
from leygate.maps.models import PlaceT
from leygate.wire import MAX_NAME

NOTHING: Mapping[Any, Any] = MappingProxyType({})


class State(NamedTuple, Generic[PlaceT, ShipT]):
    """Where a voyage stands between two legs."""

    place: PlaceT | None
    """None where the request does not say."""
    ship: ShipT
    """Its purse, its stores, its cooldown and whatever else the crew holds."""
    memo: Any = None
    """Anything more that the ruleset must remember from leg to leg. It must be hashable."""

    @property
    def system(self) -> str | None:
        return self.place.system if self.place else None


AnyState = State[Any, Any]


class SharedCheck(Hashable, Protocol):
    """One check that several moves may share. It must be hashable, and a harder one must never be safer.

    Its result, the *fate*, is any hashable value. Every move under the check reads it, but damage and straying
    may fall only on the *struck* move: the one whose own check is hardest, or the first of those.
    """

    @property
    def difficulty(self) -> int: ...

    @property
    def passed(self) -> Hashable:
        """The fate of a pass."""

    def joined(self, later: Self) -> Self:
        """The one check that stands for this and a later move's."""

    def announce(self, log: Log, legs: int) -> None:
        """Explain the difficulty, before the first throw."""

    def settle(self, log: Log) -> Hashable:
        """Throw once. Returns the fate, or None to throw again."""


@dataclass(frozen=True, kw_only=True)
class Move:
    """What one leg does, wherever it is flown. Subclass it as a frozen dataclass for each kind of leg.

    Moves that compare equal are counted once, so `fly` may depend only on the subclass's own fields and on the log.
    """

    kind: ClassVar[str]
    """The leg's `kind`."""
    title: ClassVar[str]
    """Such as "the ascent"."""
    needs: ClassVar[Sequence[str]] = ()
    """Fields that the leg must have."""
    allows: ClassVar[Sequence[str]] = ()
    """Fields that it may have, besides its two ends."""
    jumps: ClassVar[bool] = False
    """It may end in another system."""
    needs_drive: ClassVar[bool] = False
    """A crippled ship cannot begin it. That holds for every jump in any case."""
    minds_damage: ClassVar[bool] = False
    """`fly` acts on whether the harm that it did struck an essential system."""

    credits: int = field(default=0, compare=False)
    """Paid as the leg begins."""
    purchase: bool = field(default=False, compare=False)
    """The credits buy something that the crew keeps, so a route pays them once for each way."""
    uncharted: bool = field(default=False, compare=False)
    """A route with this move ranks after those with none, unless the request allows it."""
    last_resort: bool = field(default=False, compare=False)
    """Among the routes that the ship can fuel and pay for, one with this move ranks last."""
    uses: Mapping[str, int] = field(default_factory=dict, compare=False)
    """What it takes from each of the ship's stores. A negative number adds."""
    check: SharedCheck | None = field(default=None, compare=False)
    separately: bool = field(default=False, compare=False)
    """It shares its `check` with no other move. Only for hand-written legs."""

    @property
    def is_driven(self) -> bool:
        return self.jumps or self.needs_drive

    def fly(self, log: Log) -> "Move | None":
        """Roll the dice and write the steps. To go on with another turn of the same leg, return the move for it."""
        raise NotImplementedError


class Passage(NamedTuple):
    """A leg in its voyage: the move, and what it leads to if the ship arrives."""

    state: AnyState
    """As the leg begins, had all gone well so far."""
    leg: Any
    """With what it left out filled in."""
    move: Move
    end: Any
    """The place, or None where the request does not say."""
    passes: Mapping[str, float] = NOTHING
    """The systems that it passes without stopping, each with the share of the way that is then behind the ship."""
    gains: Mapping[str, Any] = NOTHING
    """Fields of the ship that it changes, besides the purse, the stores and the cooldown."""
    memo: Any = None
    """For the next state."""
    scene: Any = None
    """Whatever `fly` needs to name things. It reads it as `log.scene`."""
    buys: Hashable = None
    """What the crew keeps of a `purchase`: the `sells` of its way."""


class Landings(NamedTuple):
    """Where a ship that strays may come out. Without `weights`, each spot is equally likely."""

    spots: Sequence[Any]
    """The id of a system, or a whole place. None is a place that the request does not reveal."""
    purpose: str = "star"
    about: str = "the star where the ship comes out"
    minutes: Sequence[int] = ()
    """For each spot, the time that reaching it adds. The move must spend it."""
    faces: Sequence[str] = ()
    """For each spot, the system that its face of the die stands for, if that is not the spot itself."""
    undecided: str = ""
    """What the GM must pick, where the request lacks what the choice needs."""
    passes: Callable[[Any], Mapping[str, float]] | None = None
    """Gives the `passes` of the way to a spot."""
    weights: Sequence[int] = ()
    """For each spot, how many equally likely falls of the dice lead there. It needs a `roll`."""
    roll: Callable[[Log], Any] | None = None
    """Throws the ruleset's own dice, and gives the spot. `spots` then serve the odds alone."""


class Stopover(NamedTuple):
    """A run of legs that takes on fuel before a way. It is told by its moves, since most are only weighed."""

    moves: Sequence[Move]
    gains: Mapping[str, Any]
    """Fields of the ship that it changes, besides the purse and the stores."""
    legs: Callable[[], Sequence[Any]]


class Waypoint(str):
    """A place in no system where a route may stop, such as an empty hex. It stands where the id of a system would.

    It is a text, since a search looks those up far faster than places. Equal places have equal waypoints.
    """

    __slots__ = ("place",)
    place: Any

    def __new__(cls, place: Any) -> Self:
        # No system's id is so long.
        waypoint = super().__new__(cls, place.model_dump_json().ljust(MAX_NAME + 1))
        waypoint.place = place
        return waypoint


class InTurn(tuple[Any, ...]):
    """The kind of a *long* way: the kinds of some open ways, which a ship rides in turn by its `waypoints`."""


@dataclass(slots=True, eq=False)
class Way:
    """A connection on the map: a gate between two stops, or a line that a ship rides as far as it likes."""

    stops: Sequence[Any]
    """Ids of systems. None stands for an origin that is in no system. An *open* way has none: see `neighbours`."""
    kind: Any
    """All that its moves depend on besides the length, hashable. Ways of one kind are counted once."""
    source: Any = None
    """The ruleset's own object, to make a leg from."""
    hexes: Sequence[int] = ()
    """For a line, the length of each hop. Only a ride's time may depend on its length, and must grow evenly with it."""
    one_way: bool = False
    mode: str = ""
    """Tells apart ways that need other legs before them, or that set the ship down otherwise."""
    from_stop: bool = False
    """Only for leaving a stop that the request names."""
    to_stop: bool = False
    """Only for reaching one. With both flags, either will do."""
    sells: Hashable = None
    """Names what a `purchase` along it buys, so that a journey pays for that once."""

    @property
    def kinds(self) -> Sequence[Any]:
        """Of each ride that it takes."""
        return self.kind if isinstance(self.kind, InTurn) else [self.kind]

    def serves(self, origin: str | None, goal: str | None) -> bool:
        """Whether a route may take it between two stops of the request."""
        if self.from_stop and self.stops[0] == origin:
            return True
        if self.to_stop:
            return bool(self.stops[-1] == goal)
        return not self.from_stop
