"""How soon a hunted ship can enter the Aether."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from leygate.plugin import DiceFields, Log, Refusal, Request, phrases
from leygate.rulesets.aether.jumps import ENTRIES
from leygate.rulesets.aether.maps import Entry
from leygate.rulesets.aether.realspace import with_fuel_filled_in
from leygate.rulesets.aether.schema import AetherHouseRules, AetherPlace, AetherShip

EncounterStatus = TypeAliasType("EncounterStatus", Literal["resolved", "halted", "awaitingRoll"])


class Encounter(Request[AetherHouseRules], DiceFields):
    """What a lock and a pursuit both need to know of the hunted ship."""

    ship: AetherShip = Field(default_factory=AetherShip)
    """The hunted ship. Its charge, fuel, kick bombs and crew decide how it can get away."""
    entry: Entry = "outer"
    """Where it would enter the Aether."""
    rushed: bool = False
    """It jumps without waiting out its charge. Send the crossing that follows with `rushed` too."""


class Hunted:
    """The hunted ship, for the length of one encounter."""

    def __init__(self, request: Encounter, place: AetherPlace | None) -> None:
        self.ship = with_fuel_filled_in(request.ship)
        self._place, self._entry = place, request.entry
        self._wait = 0 if request.rushed else self.ship.charge_minutes

    @property
    def barrier(self) -> str | None:
        """Why the ship cannot enter the Aether at all."""
        if not self.ship.nav_crew:
            return "it has no pilot"
        if self._place and self._place.surface:
            return "it is on the ground"
        if self._entry == "adrift" and not self.ship.kick_bombs:
            return "it is adrift with no kick bomb"
        return None

    @property
    def minutes_to_jump(self) -> int:
        return Refusal.limit(self._wait + ENTRIES[self._entry][0], "minutes", "/ship/chargeMinutes")

    def jump(self, log: Log, rule: str) -> None:
        """The time up to the jump. The crossing itself, and its kick bomb, belong to `resolveCrossing`."""
        parts = [f"{phrases.duration(self._wait)} of bleed-off"] if self._wait else []
        parts.append(f"{phrases.duration(ENTRIES[self._entry][0])} of entry")
        log.step(rule, self.minutes_to_jump, f"The hunted ship enters the Aether after {' and '.join(parts)}.")

    def after(self, log: Log, fuel: int = 0) -> AetherShip | None:
        """Its new state, once the encounter is settled."""
        if log.pending:
            return None
        charge = max(0, self.ship.charge_minutes - log.minutes)
        return self.ship.model_copy(update={"charge_minutes": charge, "fuel": (self.ship.fuel or 0) - fuel})


def require_together(first: AetherPlace | None, second: AetherPlace | None, in_one_region: bool, pointer: str) -> None:
    if first is None or second is None:
        return
    if first.system and second.system and phrases.fold(first.system) != phrases.fold(second.system):
        detail = "The two are in different systems, and neither sensors nor a chase reach that far. Move one first."
        raise Refusal("outOfReach", f"{pointer}/system", detail)
    if in_one_region and first.region and second.region and phrases.fold(first.region) != phrases.fold(second.region):
        detail = "A pursuit happens inside one region. Bring the pursuer there with `resolveCrossing` first."
        raise Refusal("outOfReach", f"{pointer}/region", detail)
