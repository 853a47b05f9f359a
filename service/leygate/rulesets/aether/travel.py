"""The Aether rules as the engine sees them, and the legs that lead from place to place."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from leygate.plugin import Chart, Forecast, Landings, Log, Passage, State, Travel, Way
from leygate.rulesets.aether import advice, mishaps, realspace
from leygate.rulesets.aether.jumps import Cross, Sail
from leygate.rulesets.aether.legs import AetherState, Legs, Memo
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import AetherSystem, Entry
from leygate.rulesets.aether.rutters import rutter_row
from leygate.rulesets.aether.schema import AetherCrossing, AetherLeg, AetherPlace, AetherRoute, AetherShip, AetherTrip

_UNDER_WAY = Memo(has_jumped=True)


class _Risks(NamedTuple):
    """Those that a planned leg takes."""

    trim: bool
    rushed: bool
    avoid_drop_zones: bool
    difficulty_modifier: int = 0
    roll_separately: bool = False


class AetherTravel(Travel[AetherTrip]):
    trip_type, route_type, crossing_type = AetherTrip, AetherRoute, AetherCrossing
    move_types = (Sail, Cross, *realspace.MOVES)
    purposes = ("mishap", "recovery", "time", "bleedOff", "system", "star", "region", "direction")
    planning_options = ("trim", "avoid_drop_zones", "rushed")
    stores = {"fuel": realspace.fuel_words, "kick_bombs": lambda _: "a kick bomb"}  # noqa: RUF012
    cooldown = "charge_minutes"

    def __init__(self, trip: AetherTrip, chart: Chart[AetherSystem]) -> None:
        super().__init__(trip, chart)
        self._ship = realspace.with_fuel_filled_in(trip.ship)
        self._lines = LeyLines(chart, trip.map)
        self._legs = Legs(trip, self._lines)

    def start(self, place: AetherPlace | None) -> AetherState:
        return State(place, self._ship, Memo(hurried=self.trip.rushed))

    def take(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        return self._legs.take(state, leg, end, pointer)

    def landings(self, passage: Passage, mishap: mishaps.Fate) -> Landings:
        if passage.leg.kind == "betweenRegions":
            return mishaps.off_a_crossing(self._lines, passage.end, mishap)
        origin, destination = (self.chart.system(place) for place in (passage.state.place, passage.end))
        line = self._legs.line(passage.leg)
        return mishaps.off_a_line(self._lines, line, origin and origin.id, destination and destination.id, mishap)

    def ways(self, origin: AetherPlace, stops: Sequence[str]) -> Iterator[Way]:
        for line in self._lines.all:
            rutter = line.rutter
            yield Way(line.stops, (line.source.rank, rutter_row(rutter), rutter.fee_credits), line, line.hops)

    def moves(self, state: AetherState, way: Way, hexes: int) -> list[Sail]:
        self._legs.require_pilot()
        line: Line = way.source
        entry, rushed = self._entry(state)
        risks = _Risks(self.trip.trim and line.source.rank > 1, rushed, self.trip.avoid_drop_zones)
        return [self._legs.sail(line.source.rank, hexes, line.rutter, entry, risks)]

    def leg(self, state: AetherState, way: Way, move: Sail, destination: AetherPlace) -> AetherLeg:
        line: Line = way.source
        return AetherLeg(
            kind="leyLine",
            origin=state.place,
            destination=destination,
            line=line.source.id,
            rank=move.rank,
            hexes=move.hexes,
            rutter=line.rutter,
            entry=move.entry,
            trim=move.trim,
            rushed=move.rushed,
            avoid_drop_zones=self.trip.avoid_drop_zones,
        )

    def landfall(self, ship: AetherShip, system: str, mode: str, goal: AetherPlace | None) -> AetherState:
        region = goal and self.chart.region(goal)
        if region and region.arrival_area and not self.trip.avoid_drop_zones:
            return State(AetherPlace(system=system, region=region.id), ship, _UNDER_WAY)
        return State(AetherPlace(system=system), ship, _UNDER_WAY)

    def before(self, state: AetherState, mode: str) -> list[list[AetherLeg]]:
        assert state.place
        return [_ascent(state.place)]

    def after(self, state: AetherState, goal: AetherPlace) -> list[AetherLeg]:
        assert state.place
        legs = _ascent(state.place)
        here = legs[0].destination or state.place if legs else state.place
        if goal.region and not self.chart.same_region(here, goal):
            there = AetherPlace(system=goal.system, region=goal.region)
            entry, rushed = self._entry(state)
            trim = self.trip.trim
            legs.append(
                AetherLeg(kind="betweenRegions", origin=here, destination=there, entry=entry, trim=trim, rushed=rushed)
            )
            here = there
        if (goal.region or goal.site) and not self.chart.same_site(here, goal):
            there = AetherPlace(system=goal.system, region=here.region, site=goal.site)
            legs.append(AetherLeg(kind="withinRegion", origin=here, destination=there))
            here = there
        if goal.surface and state.place.surface and len(legs) == 1:
            return []
        if goal.surface:
            ground = here.model_copy(update={"surface": True, "low_gravity": goal.low_gravity})
            legs.append(AetherLeg(kind="descent", origin=here, destination=ground, low_gravity=goal.low_gravity))
        return legs

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        return advice.on_route(self._ship, forecast)

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        return advice.on_voyage(self._ship, passages, log)

    def _entry(self, state: AetherState) -> tuple[Entry, bool]:
        """For a planned Aether leg: where it enters, and whether it is rushed."""
        memo = state.memo or Memo()
        if memo.has_jumped:
            return "outer", False
        assert state.place
        region = self.chart.region(state.place)
        return (region and region.zone) or "outer", memo.hurried


def _ascent(place: AetherPlace) -> list[AetherLeg]:
    if not place.surface:
        return []
    orbit = AetherPlace(system=place.system, region=place.region, site=place.site)
    return [AetherLeg(kind="ascent", origin=place, destination=orbit, low_gravity=place.low_gravity)]
