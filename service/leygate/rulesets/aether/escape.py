"""How soon a hunted ship can enter the Aether."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from leygate.plugin import Chart, DiceFields, Log, Name, Refusal, Request, phrases
from leygate.rulesets.aether.jumps import ENTRIES
from leygate.rulesets.aether.ley_lines import LeyLines
from leygate.rulesets.aether.maps import AetherMap, Entry
from leygate.rulesets.aether.places import entry_from, on_surface
from leygate.rulesets.aether.rutters import aged
from leygate.rulesets.aether.schema import AetherHouseRules, AetherPlace, AetherShip

EncounterStatus = TypeAliasType("EncounterStatus", Literal["resolved", "halted", "awaitingRoll"])


class Encounter(Request[AetherHouseRules], DiceFields):
    """What a lock and a pursuit both need to know of the hunted ship."""

    ship: AetherShip = Field(default_factory=AetherShip)
    """The hunted ship. Its charge, fuel, kick bombs, crew and sails decide how it can get away."""
    map: AetherMap | None = None
    """With it, the hunted side's `place` gives the `entry`."""
    include_hidden: bool = False
    """Use what the map marks `hidden`. For the GM's eyes."""
    discovered: list[Name] = Field(default_factory=list, max_length=1000)
    """Hidden things that this crew knows of. They count as on the map."""
    entry: Entry | None = Field(default=None, title="Enters from")
    """Where it would enter the Aether. The default is the zone of its place, else `outer`."""
    rushed: bool = Field(default=False, title="Rush the jump")
    """It jumps without waiting out its charge. The returned ship remembers that for the crossing."""


class Hunted:
    """The hunted ship, for the length of one encounter."""

    def __init__(self, request: Encounter, sides: dict[str, AetherPlace | None], in_one_region: bool) -> None:
        """`sides` has the place of the hunter, then that of the hunted, by their fields of the request."""
        lines = LeyLines(Chart.of(request), request.map)
        hunter, place = (place and lines.locate(place, f"/{side}/place") for side, place in sides.items())
        if hunter and place:
            _require_together(hunter, place, in_one_region, f"/{list(sides)[1]}/place")
        self.ship = request.ship.with_tank_filled_in()
        self._place, self._rushed = place, request.rushed
        self._entry = request.entry or entry_from(lines.chart, place)
        self._wait = 0 if request.rushed else self.ship.charge_minutes
        self._has_jumped = False

    @property
    def barrier(self) -> str | None:
        """Why the ship cannot enter the Aether at all."""
        if self.ship.in_aether:
            return None
        if not self.ship.nav_crew:
            return "it has no pilot"
        if on_surface(self._place):
            return "it is on the ground"
        if self._entry == "adrift" and not self.ship.kick_bombs:
            return "it is adrift with no kick bomb"
        return self.ship.crippling()

    @property
    def minutes_to_jump(self) -> int:
        if self.ship.in_aether:
            return 0
        return Refusal.limit(self._wait + ENTRIES[self._entry][0], "minutes", "/ship/chargeMinutes")

    def jump(self, log: Log, rule: str) -> None:
        """The time up to the jump. The crossing itself belongs to `resolveCrossing`."""
        if self.ship.in_aether:
            log.step(rule, 0, "The hunted ship is in the Aether already.")
            return
        parts = [f"{phrases.duration(self._wait)} of bleed-off"] if self._wait else []
        parts.append(f"{phrases.duration(ENTRIES[self._entry][0])} of entry")
        log.step(rule, self.minutes_to_jump, f"The hunted ship enters the Aether after {' and '.join(parts)}.")
        self._has_jumped = True

    def after(self, log: Log, fuel: int = 0) -> AetherShip | None:
        """Its new state, once the encounter is settled."""
        if log.pending:
            return None
        ship = self.ship
        changes: dict[str, object] = {
            "charge_minutes": max(0, ship.charge_minutes - log.minutes),
            "fuel": (ship.fuel or 0) - fuel,
            "rutters": aged(ship.rutters, log.minutes),
        }
        if self._has_jumped:
            changes |= {"in_aether": True, "rushed_jump": self._rushed}
            if self._entry == "adrift":
                changes["kick_bombs"] = ship.kick_bombs - 1
        return ship.model_copy(update=changes)


def _require_together(first: AetherPlace, second: AetherPlace, in_one_region: bool, pointer: str) -> None:
    apart = first.system and second.system and phrases.fold(first.system) != phrases.fold(second.system)
    if apart or (first.system and second.between) or (first.between and second.system):
        detail = "The two are in different systems, and neither sensors nor a chase reach that far. Move one first."
        raise Refusal("outOfReach", f"{pointer}/system", detail)
    if in_one_region and first.region and second.region and phrases.fold(first.region) != phrases.fold(second.region):
        detail = "A pursuit happens inside one region. Fly the pursuer there first."
        raise Refusal("outOfReach", f"{pointer}/region", detail)
