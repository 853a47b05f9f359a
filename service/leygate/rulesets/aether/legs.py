"""From a leg to its move: filling in what it leaves out, and refusing one that cannot be flown."""

from typing import Any, NamedTuple

from leygate.plugin import Passage, Refusal, State
from leygate.rulesets.aether.checks import PilotCheck, pilot_of
from leygate.rulesets.aether.jumps import Cross, Sail, Scene
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import Entry, Rutter
from leygate.rulesets.aether.realspace import realspace_move
from leygate.rulesets.aether.rutters import ATLAS, local_rutter, rutter_row
from leygate.rulesets.aether.schema import AetherLeg, AetherPlace, AetherShip, AetherTrip

AetherState = State[AetherPlace, AetherShip]


class Memo(NamedTuple):
    """What the earlier legs leave to the next Aether leg."""

    grounded: bool = False
    left_line_early: bool = False
    has_jumped: bool = False
    hurried: bool = False
    """The plan is to rush the first Aether leg."""


class Legs:
    def __init__(self, trip: AetherTrip, lines: LeyLines) -> None:
        self._trip, self._lines, self._chart = trip, lines, lines.chart
        self._pilot = pilot_of(trip)

    def take(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        start, memo = state.place, state.memo or Memo()
        end = end or _implied_end(start, leg)
        if leg.kind in ("leyLine", "betweenRegions"):
            return self._jump(state, leg, end, pointer)
        on_the_ground = leg.kind in ("descent", "surface")
        if end and (on_the_ground or leg.kind == "ascent") and end.surface != on_the_ground:
            end = end.model_copy(update={"surface": on_the_ground})
        ground = {"ascent": start, "descent": end}.get(leg.kind)
        if ground and ground.low_gravity and not leg.low_gravity:
            leg = leg.model_copy(update={"low_gravity": True})
        grounded = memo.grounded or on_the_ground or _on_surface(start) or _on_surface(end)
        memo = memo._replace(grounded=grounded and leg.kind != "ascent")
        return Passage(state, leg, realspace_move(leg, state.ship, self._trip), end, memo=memo)

    def sail(self, rank: int, hexes: int, rutter: Rutter, entry: Entry, risks: Any) -> Sail:
        """`risks` has a leg's `trim`, `rushed` and so on."""
        reduction = self._trip.ship.speed_reduction
        return Sail(rank=rank, hexes=hexes, speed_reduction=reduction, **self._terms(rutter, entry, risks))

    def require_pilot(self) -> None:
        if not self._trip.ship.nav_crew:
            raise Refusal("noPilot", "/ship/navCrew", "No ship crosses the Aether without a pilot. Raise `navCrew`.")

    def line(self, leg: AetherLeg, pointer: str = "") -> Line | None:
        return self._lines.find(leg.line, pointer) if leg.line and self._chart.has_map else None

    def local_rutter(self, place: AetherPlace | None) -> Rutter:
        system = self._chart.system(place)
        if system is None:
            return ATLAS
        return local_rutter(system, [line.rutter for line in self._lines.through(system.id)])

    def _terms(self, rutter: Rutter, entry: Entry, risks: Any) -> dict[str, Any]:
        check = PilotCheck(
            self._pilot,
            self._trip.house_rules.mishap16,
            rutter_row(rutter),
            risks.difficulty_modifier or 0,
            risks.rushed,
            risks.trim,
            risks.avoid_drop_zones,
        )
        return {
            "entry": entry,
            "trim": risks.trim,
            "rushed": risks.rushed,
            "check": check,
            "separately": risks.roll_separately,
            "credits": rutter.fee_credits,
            "uses": {"kick_bombs": 1} if entry == "adrift" else {},
        }

    def _jump(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        start, memo = state.place, state.memo or Memo()
        self.require_pilot()
        if memo.grounded or _on_surface(start):
            detail = "A ship cannot enter the Aether from the ground. Put an `ascent` leg before this one."
            raise Refusal("mustAscend", pointer, detail)
        entry = leg.entry or ("deep" if memo.left_line_early else "outer")
        leaves_early = bool(leg.line and not leg.destination)
        memo = Memo(_on_surface(end), leaves_early, has_jumped=True)
        toward = f" toward {self._chart.title(end)}" if end else ""
        if leg.kind == "betweenRegions":
            rutter = leg.rutter or self.local_rutter(leg.destination)
            leg = _filled(leg, entry=entry, rutter=rutter)
            return Passage(
                state, leg, Cross(**self._terms(rutter, entry, leg)), end, memo=memo, scene=Scene("", toward)
            )
        name, rank, hexes, rutter, passes = leg.line or Scene().line, leg.rank, leg.hexes, leg.rutter or ATLAS, []
        if line := self.line(leg, f"{pointer}/line"):
            name, rank, rutter = line.source.title, rank or line.source.rank, leg.rutter or line.rutter
            origin = self._stop(line, start, f"{pointer}/origin")
            destination = self._stop(line, end, f"{pointer}/destination")
            if origin and origin == destination:
                detail = "This ley-line leg ends at the star where it starts. Name another stop."
                raise Refusal("invalidTrip", f"{pointer}/destination", detail)
            if origin and destination:
                hexes = hexes or Refusal.limit(line.hexes(origin, destination), "hexes")
                passes = line.between(origin, destination)
        if rank is None or hexes is None:
            field = "rank" if rank is None else "hexes"
            detail = f"A `leyLine` leg needs `{field}`. Add it, or send a `map` and name the `line` and both ends."
            raise Refusal("invalidTrip", f"{pointer}/{field}", detail)
        leg = _filled(
            leg, entry=entry, rutter=rutter, rank=rank, hexes=hexes, line=line.source.id if line else leg.line
        )
        move = self.sail(rank, hexes, rutter, entry, leg)
        return Passage(state, leg, move, end, passes, memo=memo, scene=Scene(name, toward, leaves_early))

    def _stop(self, line: Line, place: AetherPlace | None, pointer: str) -> str | None:
        system = self._chart.system(place)
        if system and system.id not in line.stops:
            detail = f'The ley-line "{line.source.title}" does not stop at {system.title}. Name one of its stops.'
            raise Refusal("invalidTrip", pointer, detail)
        return system.id if system else None


def _filled(leg: AetherLeg, **fields: object) -> AetherLeg:
    changes = {field: value for field, value in fields.items() if getattr(leg, field) is not value}
    return leg.model_copy(update=changes) if changes else leg


def _on_surface(place: AetherPlace | None) -> bool:
    return place is not None and place.surface


def _implied_end(start: AetherPlace | None, leg: AetherLeg) -> AetherPlace | None:
    """As much as a leg without a destination leaves known."""
    if start is None or leg.kind == "leyLine":
        return None
    if leg.kind == "betweenRegions":
        return AetherPlace(system=start.system) if start.system else None
    if leg.kind == "withinRegion":
        return AetherPlace(system=start.system, region=start.region)
    return start
