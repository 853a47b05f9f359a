"""The `repair` leg, which is the same in every ruleset that lists it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from leygate.engine.rules.log import Log
from leygate.engine.rules.moves import Move, Passage, State
from leygate.engine.wire.trips import Leg, ShipSystem
from leygate.names import fold, suggestion
from leygate.phrases import count, duration
from leygate.refusals import Refusal


@dataclass(frozen=True, kw_only=True)
class Repair(Move):
    kind, title = "repair", "the repair"
    needs = ("system",)
    allows = ("minutes", "credits")

    index: int
    minutes: int

    def fly(self, log: Log) -> None:
        log.mend(self.index)
        price = count(self.credits, "credit") if self.credits else "no fee"
        log.step("repair", self.minutes, f"Repairs {log.scene}{log.way}: {duration(self.minutes)}, {price}.")


def take_repair(state: State[Any, Any], leg: Leg[Any], end: Any, pointer: str, gains: Mapping[str, Any]) -> Passage:
    systems = list(state.ship.systems)
    index = _find(systems, leg.system or "", f"{pointer}/system")
    systems[index] = systems[index].model_copy(update={"state": "working"})
    move = Repair(index=index, minutes=leg.minutes or 0, credits=leg.credits or 0)
    return Passage(
        state, leg, move, end, gains={**gains, "systems": systems}, memo=state.memo, scene=systems[index].name
    )


def _find(systems: list[ShipSystem], name: str, pointer: str) -> int:
    """By id, else by name. Among namesakes, the first that needs the repair."""
    fits = [index for index, system in enumerate(systems) if system.id == name]
    fits = fits or [
        index for index, system in enumerate(systems) if fold(name) in (fold(system.name), fold(system.key))
    ]
    if not fits:
        advice = suggestion(name, [system.name for system in systems], "Name one of `ship.systems`.")
        raise Refusal("invalidTrip", pointer, f'The ship has no system called "{name}". {advice}')
    return next((index for index in fits if systems[index].state != "working"), fits[0])
