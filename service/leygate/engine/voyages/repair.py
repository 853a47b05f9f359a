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


@dataclass(frozen=True, kw_only=True)
class Repair(Move):
    kind = "repair"
    title = "the repair"
    allows = ("system", "minutes", "credits")

    indices: tuple[int, ...]
    minutes: int

    def fly(self, log: Log) -> None:
        for index in self.indices:
            log.mend(index)
        price = count(self.credits, "credit") if self.credits else "no fee"
        log.step("repair", self.minutes, f"{log.scene}{log.way}: {duration(self.minutes)}, {price}.")


def take_repair(state: AnyState, leg: Leg[Any], end: Any, pointer: str, gains: Mapping[str, Any]) -> Passage:
    systems = list(state.ship.systems)
    indices = state.ship.to_repair(leg.system)
    if leg.system and not indices:
        advice = suggestion(leg.system, [system.name for system in systems], "Name one of `ship.systems`.")
        raise Refusal("invalidTrip", f"{pointer}/system", f'The ship has no system called "{leg.system}". {advice}')
    for index in indices:
        systems[index] = systems[index].model_copy(update={"state": "working"})
    move = Repair(indices=tuple(indices), minutes=leg.minutes or 0, credits=leg.credits or 0)
    scene = f"Repairs {listing([systems[index].name for index in indices])}" if indices else "Finds nothing to repair"
    return Passage(state, leg, move, end, gains={**gains, "systems": systems}, memo=state.memo, scene=scene)
