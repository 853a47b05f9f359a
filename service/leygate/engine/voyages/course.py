"""From legs to a course: each leg checked, completed and paid for, as if all went well."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, get_args

from pydantic.alias_generators import to_camel

from leygate.engine.rules.harm import Condition, condition_of
from leygate.engine.rules.moves import AnyState, Move, Passage, State
from leygate.engine.rules.schedule import Schedule, Stay
from leygate.engine.voyages.repair import NO_SYSTEM, Repair, take_repair
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import Leg
from leygate.maps.models import Place
from leygate.parsing import inner_model
from leygate.phrases import count, listing, ordinal
from leygate.refusals import Refusal

_ON_ANY_LEG = ("kind", "origin", "destination", "call")


class Halt(NamedTuple):
    """A leg that the ship cannot begin, and why."""

    leg: int
    code: str
    crippling: str = ""
    lacks: Mapping[str, int] = {}

    def text(self, travel: AnyTravel, passage: Passage, number: int) -> str:
        """`number` is that of the leg in its whole journey."""
        leg = f"its {ordinal(number + 1)} leg, {passage.move.title}{travel.chart.way(passage.state.place, passage.end)}"
        if self.lacks:
            return f"The ship is short of {amounts(travel, self.lacks)} for {leg}."
        return f"The ship cannot begin {leg}: {self.crippling}."


class Course(NamedTuple):
    """Paying takes no dice, so it is worked out once, for plans and rolls alike."""

    passages: list[Passage]
    end: AnyState
    """The state after the last leg. Its purse may be overdrawn."""
    halts: list[Halt]
    """The first for each cause, in order."""
    lacking: Counter[str]
    """How much of each store the ship is short of, over all the legs."""
    stays: list[Stay]

    @property
    def moves(self) -> list[Move]:
        return [passage.move for passage in self.passages]

    @property
    def origin(self) -> Any:
        return self.state_after(0).place

    @property
    def legs(self) -> list[Any]:
        """With what they left out filled in."""
        return [passage.leg for passage in self.passages]

    @property
    def credits(self) -> int:
        return sum([move.credits for move in self.moves])

    @property
    def fuel_left(self) -> int:
        return getattr(self.end.ship, "fuel", 0)

    @property
    def stores_lacking(self) -> int:
        return self.lacking.total() - self.lacking["credits"]

    @property
    def is_uncharted(self) -> bool:
        return any(move.uncharted for move in self.moves)

    @property
    def is_last_resort(self) -> bool:
        return any(move.last_resort for move in self.moves)

    @property
    def needs_drive(self) -> bool:
        return any(move.is_driven for move in self.moves)

    @property
    def schedule(self) -> Schedule:
        refits: dict[int, Condition] = {}
        moves = self.moves
        for number, move in enumerate(moves):
            if isinstance(move, Repair) and any(each.is_driven for each in moves[:number]):
                ship = self.state_after(number + 1).ship
                if move.index is None or (move.index != NO_SYSTEM and ship.is_essential(ship.systems[move.index])):
                    refits[number] = condition_of(ship)
        return Schedule(moves, self.stays, refits)

    @property
    def fitted_ship(self) -> Any:
        """The ship as it first needs its drive, after any repairs that come before that."""
        return next((each.state.ship for each in self.passages if each.move.is_driven), self.end.ship)

    def state_after(self, legs: int) -> AnyState:
        return self.passages[legs].state if legs < len(self.passages) else self.end


def course_of(travel: AnyTravel, state: AnyState, legs: Sequence[Leg[Any]]) -> Course:
    passages: list[Passage] = []
    halts: dict[str, Halt] = {}
    lacking: Counter[str] = Counter()
    stays = []
    for number, leg in enumerate(legs):
        pointer = f"/legs/{number}"
        if leg.origin and leg.origin is not state.place:
            state = State(leg.origin, state.ship, state.memo)
        end = _end(travel, state.place, leg, pointer)
        if leg.kind == "repair":
            passage = take_repair(state, leg, end, pointer, travel.at_rest(state.ship))
        else:
            passage = travel.take(state, leg, end, pointer)
        passages.append(passage)
        if passage.move.is_driven and (why := state.ship.crippling()):
            halts.setdefault("shipCrippled", Halt(number, "shipCrippled", why))
        state, lacks = paid(passage)
        if lacks:
            halts.setdefault("cannotPay", Halt(number, "cannotPay", lacks=lacks))
            lacking.update(lacks)
        if leg.call is not None:
            stays.append(_stay(travel, leg, number))
            state = travel.resume(state.place, state.ship)
    return Course(passages, state, list(halts.values()), lacking, stays)


def _stay(travel: AnyTravel, leg: Any, number: int) -> Stay:
    """A `wait` that ends a call is its stay. After any other leg, the request's `calls` say how long that is."""
    calls = travel.trip.calls
    minutes = 0
    deadline = None
    if leg.call < len(calls):
        minutes = calls[leg.call].stay_minutes
        deadline = calls[leg.call].deadline_minutes
    if leg.kind == "wait":
        return Stay(leg.call, number, number + 1, 0, deadline)
    return Stay(leg.call, number + 1, number + 1, minutes, deadline)


def written_legs(travel: AnyTravel) -> list[Leg[Any]]:
    """The request's own legs, with their fields checked and their places located."""
    legs = []
    for number, leg in enumerate(travel.trip.legs or ()):
        pointer = f"/legs/{number}"
        _require_fitting_fields(leg, move_types(type(travel))[leg.kind], pointer)
        located = {}
        for end in ("origin", "destination"):
            if place := getattr(leg, end):
                located[end] = travel.locate(place, f"{pointer}/{end}")
        legs.append(leg.model_copy(update=located) if located else leg)
    return legs


@cache
def move_types(travel: type[AnyTravel]) -> dict[str, type[Move]]:
    kinds = get_args(inner_model(travel.trip_type, "legs").model_fields["kind"].annotation)
    moves: list[type[Move]] = [*travel.move_types, Repair]
    return {move.kind: move for move in moves if move.kind in kinds}


def _require_fitting_fields(leg: Leg[Any], move: type[Move], pointer: str) -> None:
    for field in move.needs:
        if getattr(leg, field) is None:
            detail = f"A `{leg.kind}` leg needs `{to_camel(field)}`. Add it."
            raise Refusal("invalidTrip", f"{pointer}/{to_camel(field)}", detail)
    for field in sorted(leg.model_fields_set.difference(_ON_ANY_LEG, move.needs, move.allows)):
        value = getattr(leg, field)
        if value is not None and value is not False:
            detail = f"A `{leg.kind}` leg does not use `{to_camel(field)}`. Remove it."
            raise Refusal("invalidTrip", f"{pointer}/{to_camel(field)}", detail)


def _end(travel: AnyTravel, start: Place | None, leg: Leg[Any], pointer: str) -> Place | None:
    end: Place | None = leg.destination
    if end is None:
        return start if leg.kind in ("wait", "repair") else None
    if start is None or move_types(type(travel))[leg.kind].jumps:
        return end
    if not end.system and start.system:
        return end.model_copy(update={"system": start.system})
    if leg.origin and start.system and not travel.chart.same_system(start, end):
        detail = f"A `{leg.kind}` leg stays in one system. Add a jump before it, or mend its ends."
        raise Refusal("invalidTrip", f"{pointer}/destination/system", detail)
    return end


def drawn(ship: Any, moves: Sequence[Move]) -> tuple[dict[str, int], dict[str, int]]:
    """What is left of each store that some moves draw on, and what they lacked of it. An empty store stays empty."""
    left: dict[str, int] = {}
    lacks: dict[str, int] = {}
    for move in moves:
        for store, amount in move.uses.items():
            rest = left.get(store, getattr(ship, store)) - amount
            left[store] = max(0, rest)
            if rest < 0:
                lacks[store] = lacks.get(store, 0) - rest
    return left, lacks


def paid(passage: Passage) -> tuple[AnyState, dict[str, int]]:
    """The state after a passage, and what the ship lacked for it."""
    ship = passage.state.ship
    move = passage.move
    left, lacks = drawn(ship, [move])
    changes = {**passage.gains, **left}
    if move.credits and ship.credits is not None:
        changes["credits"] = ship.credits - move.credits
        if move.credits > ship.credits:
            lacks = {"credits": move.credits - max(0, ship.credits), **lacks}
    if changes:
        ship = ship.model_copy(update=changes)
    return State(passage.end, ship, passage.memo), lacks


def amounts(travel: AnyTravel, lacks: Mapping[str, int]) -> str:
    words = []
    for store, amount in lacks.items():
        words.append(count(amount, "credit") if store == "credits" else travel.stores[store](amount))
    return listing(words)


def systems_of(course: Course) -> list[str]:
    """First to last, with those passed without stopping."""
    passed = []
    for passage in course.passages:
        passed += [passage.state.system, *passage.passes, passage.end and passage.end.system]
    passed.append(course.end.system)
    return [system for system, _ in groupby(filter(None, passed))]
