"""The `repair` leg, which is the same in every ruleset that lists it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from leygate.engine.rules.log import Log
from leygate.engine.rules.moves import AnyState, Move, Passage
from leygate.engine.wire.trips import Leg
from leygate.names import suggestion
from leygate.phrases import count, duration, listing
from leygate.refusals import Refusal

NO_SYSTEM = -1
"""The index of a repair that names something which the ship does not list, such as its drive."""


@dataclass(frozen=True, kw_only=True)
class Repair(Move):
    kind = "repair"
    title = "the repair"
    allows = ("system", "minutes", "credits")

    index: int | None
    """Of the system that it names. With None it mends the whole ship, and so what the dice have broken on the way."""
    minutes: int
    others: tuple[str, ...] = ()
    """Words for what it mends besides systems."""

    def fly(self, log: Log) -> None:
        mended = [*log.mend(self.index), *self.others]
        work = f"Repairs {listing(mended)}" if mended else "Finds nothing to repair"
        price = count(self.credits, "credit") if self.credits else "no fee"
        log.step("repair", self.minutes, f"{work}{log.way}: {duration(self.minutes)}, {price}.")


def take_repair(state: AnyState, leg: Leg[Any], end: Any, pointer: str, gains: Mapping[str, Any]) -> Passage:
    systems = list(state.ship.systems)
    indices = state.ship.to_repair(leg.system)
    others = state.ship.also_mended(leg.system)
    if leg.system and not (indices or others):
        otherwise = "Name one of `ship.systems`, or none to mend the whole ship."
        advice = suggestion(leg.system, [system.name for system in systems], otherwise)
        raise Refusal("invalidTrip", f"{pointer}/system", f'The ship has no system called "{leg.system}". {advice}')
    for index in indices:
        systems[index] = systems[index].model_copy(update={"state": "working"})
    mended = {field: value for field, (value, _) in others.items()} | {"systems": systems}
    if leg.system is None:
        mended["wrecked"] = False
    named = next(iter(indices), NO_SYSTEM) if leg.system else None
    words = tuple([words for _, words in others.values()])
    move = Repair(index=named, others=words, minutes=leg.minutes or 0, credits=leg.credits or 0)
    return Passage(state, leg, move, end, gains={**gains, **mended}, memo=state.memo)
