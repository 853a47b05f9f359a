"""The Aether rules as the engine sees them."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from leygate.plugin import Chart, Forecast, Landings, Log, Passage, State, Travel, Way
from leygate.rulesets.aether import advice, mishaps, realspace, rutters, words
from leygate.rulesets.aether.jumps import Cross, Sail, sailing_minutes
from leygate.rulesets.aether.legs import AetherState, Daring, Legs, Memo, out_of_aether
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.place_to_place import PlaceToPlace
from leygate.rulesets.aether.places import arrival_region
from leygate.rulesets.aether.schema import AetherLeg, AetherPlace, AetherShip, AetherTrip, CrossingFields, RouteFields

_UNDER_WAY = Memo(has_jumped=True)


class AetherTravel(Travel[AetherTrip]):
    trip_type, route_fields, crossing_fields = AetherTrip, RouteFields, CrossingFields
    move_types = (Sail, Cross, *realspace.MOVES)
    purposes = ("mishap", "recovery", "time", "bleedOff", "system", "star", "region", "direction")
    first_attempt_options = ("rushed",)
    gambles = ({"trim": False}, {"trim": True})
    stores = {"fuel": realspace.fuel_words, "kick_bombs": realspace.bomb_words}  # noqa: RUF012
    cooldown = "charge_minutes"

    def __init__(self, trip: AetherTrip, chart: Chart[AetherSystem]) -> None:
        super().__init__(trip, chart)
        self.chart: Chart[AetherSystem]
        self._ship = trip.ship.with_tank_filled_in()
        self._lines = LeyLines(chart, trip.map)
        self._legs = Legs(trip, self._lines)
        self._local = PlaceToPlace(trip, chart)

    def locate(self, place: AetherPlace, pointer: str) -> AetherPlace:
        return self._lines.locate(place, pointer)

    def start(self, place: AetherPlace | None) -> AetherState:
        return State(place, self._ship, Memo(hurried=self.trip.rushed))

    def take(self, state: AetherState, leg: AetherLeg, end: AetherPlace | None, pointer: str) -> Passage:
        return self._legs.take(state, leg, end, pointer)

    def landings(self, passage: Passage, mishap: mishaps.Fate) -> Landings:
        move = passage.move
        if not isinstance(move, Sail):
            return mishaps.off_a_crossing(self._lines, passage.end, mishap)
        line, minutes = self._legs.line(passage.leg), partial(sailing_minutes, speed_reduction=move.speed_reduction)
        stretch = mishaps.Stretch(line, passage.state.place, passage.end, move.rank, move.hexes, minutes)
        return mishaps.off_a_line(self._lines, stretch, mishap, self.trip.house_rules.drift_time)

    def ways(self, origin: AetherPlace, stops: Sequence[str]) -> Iterator[Way]:
        for line in self._lines.all:
            free, for_sale = offer = self._legs.offer(self._ship, line)
            sale = for_sale and (rutters.rutter_row(for_sale), for_sale.fee_credits)
            way = Way(line.stops, (line.source.rank, rutters.rutter_row(free), sale), (line, offer), line.hops)
            way.sells = line.source.id
            if origin.between and origin.between.line == line.source.id:
                way.stops, way.hexes = _with_a_stop_at(line, line.mark(origin) or 0)
            yield way

    def moves(self, state: AetherState, way: Way, hexes: int) -> list[Sail]:
        self._legs.require_pilot()
        line, offer = way.source
        entry, rushed = self._local.entry(state)
        trim = self.trip.trim and line.source.rank > 1
        daring = Daring(None if state.ship.in_aether else entry, trim, rushed, self.trip.avoid_drop_zones)
        return [self._legs.sail(line.source.rank, hexes, rutter, daring) for rutter in offer if rutter]

    def leg(self, state: AetherState, way: Way, move: Sail, destination: AetherPlace) -> AetherLeg:
        line, offer = way.source
        rutter = offer.for_sale if move.purchase else offer.free
        if not move.purchase and self._legs.holds(state.ship, line):
            # Rutters age, so the leg takes it from the ship as it is by then.
            rutter = None
        return AetherLeg(
            kind="leyLine",
            origin=state.place,
            destination=destination,
            line=line.source.id,
            rank=move.rank,
            hexes=move.hexes,
            rutter=rutter,
            entry=self._local.entry(state)[0],
            trim=move.trim,
            rushed=move.rushed,
            avoid_drop_zones=self.trip.avoid_drop_zones,
        )

    def landfall(self, ship: AetherShip, system: str, mode: str, goal: AetherPlace | None) -> AetherState:
        area = None if self.trip.avoid_drop_zones else arrival_region(self.chart, system, goal.region if goal else None)
        place = AetherPlace(system=system, region=area)
        if ship.in_aether:
            ship = ship.model_copy(update=out_of_aether(ship))
        return State(place, ship, _UNDER_WAY)

    def port(self, system: str) -> int | None:
        """The price of a unit, if any is sold and the ship may need it."""
        return self._fuel_prices[system] if system in self._fuel_prices and self._may_run_short else None

    def has_fuel(self, system: str) -> bool:
        return system in self._fuel_prices

    def before(self, state: AetherState, mode: str) -> list[list[AetherLeg]]:
        may_buy = state.system in self._fuel_prices and self._may_run_short
        return self._local.to_a_line(state, self._fuel_for_later if may_buy else ())

    def top_up(self, state: AetherState, units: int) -> list[list[AetherLeg]]:
        here = state.place
        assert here
        is_sold = here.system and self.has_fuel(here.system)
        return [[AetherLeg(kind="refuel", origin=here, destination=here, units=units)]] if is_sold else []

    def after(self, state: AetherState, goal: AetherPlace) -> list[AetherLeg]:
        return self._local.to_the_goal(state, goal)

    def at_rest(self, ship: AetherShip) -> dict[str, Any]:
        return out_of_aether(ship)

    def aged(self, ship: AetherShip, minutes: int) -> AetherShip:
        return ship.model_copy(update={"rutters": rutters.aged(ship.rutters, minutes)}) if ship.rutters else ship

    def leg_in_words(self, leg: AetherLeg) -> str | None:
        return words.leg_in_words(self.chart, leg)

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        review = advice.on_route(self.trip, self._ship, forecast)
        review["notices"] += advice.unused_rutters(self._ship, self._lines)
        return review

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        return advice.on_voyage(self._ship, passages, log)

    @cached_property
    def _fuel_prices(self) -> dict[str, int]:
        usual = self.trip.house_rules.fuel_price_credits
        return {system.id: system.fuel_price(usual) for system in self.chart.systems if system.fuel_for_sale}

    @cached_property
    def _fuel_for_later(self) -> list[int]:
        """The amounts that a ship may want as it takes a line, most first: for its stops, and for a reserve too."""
        trip, burnt = self.trip, 0
        stops = {f"/calls/{index}/place": call.place for index, call in enumerate(trip.calls)}
        if end := trip.destination or (trip.legs[-1].destination if trip.legs else None):
            stops["/destination"] = end
        for pointer, place in stops.items():
            if not (goal := self.locate(place, pointer)).system:
                continue
            burnt += self._local.fuel_to_the_goal(self.landfall(self._ship, goal.system, "", goal), goal)
            if pointer != "/destination":
                burnt += self._local.fuel_to_leave(goal) + realspace.ThrusterRun.fuel
            elif not self.has_fuel(goal.system):
                burnt += self._local.fuel_to_leave(goal)
        reserves = {0, trip.reserve_fuel or 0}
        return sorted({reserve + amount for reserve in reserves for amount in range(burnt + 1)}, reverse=True)

    @cached_property
    def _may_run_short(self) -> bool:
        """Written legs may burn any amount first."""
        return bool(self.trip.legs) or (self._ship.fuel or 0) < realspace.Ascent.fuel + self._fuel_for_later[0]


def _with_a_stop_at(line: Line, mark: int) -> tuple[list[str | None], list[int]]:
    """The line's stops and hops, with the ship's own place between two stars as one more stop."""
    before = len(line.beyond(mark, False))
    past = mark - line.marks[line.stops[before - 1]]
    stops: list[str | None] = [*line.stops[:before], None, *line.stops[before:]]
    return stops, [*line.hops[: before - 1], past, line.hops[before - 1] - past, *line.hops[before:]]
