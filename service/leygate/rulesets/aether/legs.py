"""From a leg to its move: filling in what it leaves out, and refusing one that cannot be flown."""

from functools import lru_cache
from typing import Any, NamedTuple

from leygate.plugin import Check, Passage, Refusal, State, phrases
from leygate.rulesets.aether.checks import PilotCheck, pilot_of
from leygate.rulesets.aether.jumps import Cross, Sail, Scene
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import Entry, Rutter
from leygate.rulesets.aether.places import arrival_area, implied_end, on_surface, stretch_end
from leygate.rulesets.aether.realspace import realspace_move
from leygate.rulesets.aether.rutters import ATLAS, Offer, best_of, is_better, local_rutter, offer_for, rutter_row
from leygate.rulesets.aether.schema import AetherLeg, AetherPlace, AetherShip, AetherTrip, HeldRutter, Row
from leygate.rulesets.aether.surfaces import ground, has_low_gravity, orbit

AetherState = State[AetherPlace, AetherShip]


class Memo(NamedTuple):
    """What the earlier legs leave to the next Aether leg."""

    grounded: bool = False
    left_line_early: bool = False
    has_jumped: bool = False
    hurried: bool = False
    """The plan is to rush the first Aether leg."""


class Daring(NamedTuple):
    """How an Aether leg is flown."""

    entry: Entry | None
    """None for a ship that is in the Aether already."""
    trim: bool
    rushed: bool
    avoid_drop_zones: bool
    modifier: int = 0
    separately: bool = False


_Terms = tuple[Check, Row, tuple[str, int], int, Daring]
"""What the two Aether legs have in common: the pilot, the row of a 16, the rutter's row and fee, and the daring."""


def _fields(terms: _Terms) -> dict[str, Any]:
    pilot, mishap16, rutter, fee, (entry, trim, rushed, avoid_drop_zones, modifier, separately) = terms
    return {
        "entry": entry,
        "trim": trim,
        "rushed": rushed,
        "check": PilotCheck(pilot, mishap16, rutter, modifier, rushed, trim, avoid_drop_zones),
        "separately": separately,
        "credits": fee,
        "uses": {"kick_bombs": 1} if entry == "adrift" else {},
    }


@lru_cache(maxsize=4096)
def _sail(rank: int, hexes: int, speed_reduction: float, uncharted: bool, terms: _Terms) -> Sail:
    """Each shape of leg is made once, as it is counted once."""
    fields = _fields(terms)
    fields |= {"purchase": fields["credits"] > 0, "uncharted": uncharted}
    return Sail(rank=rank, hexes=hexes, speed_reduction=speed_reduction, **fields)


@lru_cache(maxsize=1024)
def _cross(terms: _Terms) -> Cross:
    return Cross(**_fields(terms))


class Legs:
    def __init__(self, trip: AetherTrip, lines: LeyLines) -> None:
        self._trip, self._lines, self._chart = trip, lines, lines.chart
        self._pilot, self._mishap16 = pilot_of(trip), trip.house_rules.mishap16
        self._speed_reduction = trip.ship.speed_reduction
        self._held_by: list[HeldRutter] | None = None
        self._held: dict[str, Rutter] = {}

    def take(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        start, memo = state.place, state.memo or Memo()
        if start and start.between and leg.kind in ("betweenRegions", "refuel"):
            detail = f"Between stars there are no regions and no fuel, so no `{leg.kind}` leg. Sail to a star first."
            raise Refusal("invalidTrip", pointer, detail)
        end = end or implied_end(start, leg)
        if leg.kind not in ("leyLine", "betweenRegions"):
            return self._in_realspace(state, leg, end, memo)
        self.require_pilot()
        if memo.grounded or on_surface(start):
            detail = "A ship cannot enter the Aether from the ground. Put an `ascent` leg before this one."
            raise Refusal("mustAscend", pointer, detail)
        in_deep_space = memo.left_line_early or (start and start.between)
        entry = leg.entry or ("deep" if in_deep_space else "outer")
        leg = _filled(leg, entry=entry, rushed=leg.rushed or (state.ship.in_aether and state.ship.rushed_jump))
        if leg.kind == "leyLine":
            return self._along_a_line(state, leg, end, pointer)
        rutter, local = leg.rutter or ATLAS, {}
        if leg.rutter is None and (system := self._chart.system(leg.destination)):
            if not system.colonized:
                local = {line.source.id: self.offer(state.ship, line).free for line in self._lines.through(system.id)}
            rutter = local_rutter(system, local.values())
        move = _cross(self._terms(rutter, _daring(leg, state.ship)))
        scene, memo = Scene(toward=self._toward(end), local_rutters=local), Memo(on_surface(end), has_jumped=True)
        return Passage(state, _filled(leg, rutter=rutter), move, end, {}, out_of_aether(state.ship), memo, scene)

    def sail(self, rank: int, hexes: int, rutter: Rutter, daring: Daring) -> Sail:
        uncharted = rutter.source == "none"
        return _sail(rank, hexes, self._speed_reduction, uncharted, self._terms(rutter, daring))

    def require_pilot(self) -> None:
        if not self._trip.ship.nav_crew:
            raise Refusal("noPilot", "/ship/navCrew", "No ship crosses the Aether without a pilot. Raise `navCrew`.")

    def line(self, leg: AetherLeg, pointer: str = "") -> Line | None:
        return self._lines.find(leg.line, pointer) if leg.line and self._chart.has_map else None

    def offer(self, ship: AetherShip, line: Line) -> Offer:
        return offer_for(line.source, self._holdings(ship).get(line.source.id))

    def holds(self, ship: AetherShip, line: Line) -> bool:
        return line.source.id in self._holdings(ship)

    def _holdings(self, ship: AetherShip) -> dict[str, Rutter]:
        """The best that the crew holds for each line. Worked out again only when it has gained one."""
        if ship.rutters is not self._held_by:
            self._held_by, self._held = ship.rutters, {}
            for held in ship.rutters:
                key, rutter = self._key(held.line), Rutter(source=held.source, age_years=held.age_years)
                self._held[key] = best_of([self._held.get(key, rutter), rutter])
        return self._held

    def _key(self, name: str) -> str:
        line = self._lines.has(name)
        return line.source.id if line else phrases.fold(name)

    def _terms(self, rutter: Rutter, daring: Daring) -> _Terms:
        return self._pilot, self._mishap16, rutter_row(rutter), rutter.fee_credits, daring

    def _in_realspace(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, memo: Memo) -> Passage:
        start = state.place
        on_the_ground = leg.kind in ("descent", "surface")
        if end and not end.between and (on_the_ground or leg.kind == "ascent") and end.surface != on_the_ground:
            if on_the_ground:
                end = ground(self._chart, end)
            else:
                end = end.model_copy(update={"surface": False, "site": orbit(self._chart, end).site})
        body = {"ascent": start, "descent": end}.get(leg.kind)
        if body and has_low_gravity(self._chart, body):
            leg = _filled(leg, low_gravity=True)
        grounded = memo.grounded or on_the_ground or on_surface(start) or on_surface(end)
        memo = memo._replace(grounded=grounded and leg.kind != "ascent")
        move = realspace_move(leg, self._chart.system(start), state.ship, self._trip)
        return Passage(state, leg, move, end, gains=out_of_aether(state.ship), memo=memo)

    def _along_a_line(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        line, offer = self.line(leg, f"{pointer}/line"), None
        passes: dict[str, float] = {}
        if line:
            end, hexes, passes = stretch_end(self._lines, line, state.place, end, leg, pointer)
            leg = _filled(leg, line=line.source.id, rank=leg.rank or line.source.rank, hexes=hexes)
            offer = self.offer(state.ship, line)
        if leg.rank is None or leg.hexes is None:
            field = "rank" if leg.rank is None else "hexes"
            detail = f"A `leyLine` leg needs `{field}`. Add it, or send a `map` and name the `line` and both ends."
            raise Refusal("invalidTrip", f"{pointer}/{field}", detail)
        rutter, gains = self._rutter(state.ship, leg, offer)
        move = self.sail(leg.rank, leg.hexes, rutter, _daring(leg, state.ship))
        toward, drop_zone = self._toward(end), None
        if end and (area := arrival_area(self._chart, end)):
            if leg.avoid_drop_zones:
                drop_zone = area, f" at {self._chart.title(area)}, which the navigator failed to avoid,"
                end = AetherPlace(system=end.system) if end == area else end
            else:
                end = area
        leaves_early = bool(end.between if end else leg.line)
        scene = Scene(
            line=line.source.title if line else leg.line or Scene().line,
            toward=toward,
            leaves_early=leaves_early,
            has_no_place=end is None,
            set_down=f" at {self._chart.title(end)}" if end and end.region else "",
            drop_zone=drop_zone,
            offer=offer,
        )
        memo = Memo(on_surface(end), leaves_early, has_jumped=True)
        buys = leg.line if move.purchase else None
        return Passage(state, _filled(leg, rutter=rutter), move, end, passes, gains, memo, scene, buys)

    def _rutter(self, ship: AetherShip, leg: AetherLeg, offer: Offer | None) -> tuple[Rutter, dict[str, Any]]:
        """The rutter that a leg sails on, and the ship's changes."""
        gains = out_of_aether(ship)
        held = self._holdings(ship).get(self._key(leg.line)) if leg.line else None
        rutter = leg.rutter
        if rutter is None and offer:
            rutter = offer.for_sale if offer.for_sale and not held else offer.free
        if held and (rutter is None or (rutter.fee_credits and not is_better(rutter, held))):
            rutter = held
        rutter = rutter or ATLAS
        if leg.line and rutter.fee_credits and rutter.source != "none":
            kept = [each for each in ship.rutters if self._key(each.line) != self._key(leg.line)]
            gains["rutters"] = [*kept, HeldRutter(line=leg.line, source=rutter.source, age_years=rutter.age_years)]
        return rutter, gains

    def _toward(self, end: AetherPlace | None) -> str:
        return f" toward {self._chart.title(end)}" if end else ""


def _daring(leg: AetherLeg, ship: AetherShip) -> Daring:
    entry = None if ship.in_aether else leg.entry
    return Daring(entry, leg.trim, leg.rushed, leg.avoid_drop_zones, leg.difficulty_modifier or 0, leg.roll_separately)


def out_of_aether(ship: AetherShip) -> dict[str, Any]:
    return {"in_aether": False, "rushed_jump": False} if ship.in_aether else {}


def _filled(leg: AetherLeg, **fields: object) -> AetherLeg:
    changes = {field: value for field, value in fields.items() if getattr(leg, field) is not value}
    return leg.model_copy(update=changes) if changes else leg
