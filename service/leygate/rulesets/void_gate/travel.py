"""The Void Gate rules as the engine sees them, and the legs that lead from place to place."""

from collections.abc import Iterator, Sequence
from typing import Any

from leygate.plugin import Chart, Forecast, Move, Notice, Passage, Refusal, State, Travel, Way
from leygate.rulesets.void_gate import words
from leygate.rulesets.void_gate.checks import astronavigation
from leygate.rulesets.void_gate.drive import why_no_district_gate
from leygate.rulesets.void_gate.gate_map import GateMap, require_one_district
from leygate.rulesets.void_gate.gateless import UNMAPPED, GatelessJump, gateless_jump
from leygate.rulesets.void_gate.gates import GateJump, gate_jump, require_long_unit
from leygate.rulesets.void_gate.maps import Gate, Unit, VoidGateSystem
from leygate.rulesets.void_gate.realspace import Approach, BetweenRegions, Wait, WithinRegion
from leygate.rulesets.void_gate.schema import VoidGateLeg, VoidGatePlace, VoidGateShip, VoidGateTrip

VoidGateState = State[VoidGatePlace, VoidGateShip]
# The modes of a way.
ORDINARY, DISTRICT, GATELESS = "ordinary", "district", "gateless"


class VoidGateTravel(Travel[VoidGateTrip]):
    trip_type = VoidGateTrip
    move_types = (WithinRegion, BetweenRegions, GatelessJump, GateJump, Approach, Wait)
    purposes = ("time", "sign", "system")
    cooldown = "recharge_minutes"

    def __init__(self, trip: VoidGateTrip, chart: Chart[VoidGateSystem]) -> None:
        super().__init__(trip, chart)
        self._gates = GateMap(chart, trip.map)
        self._fittings = trip.ship.fittings(trip.legs)

    def locate(self, place: VoidGatePlace, pointer: str) -> VoidGatePlace:
        place = self.chart.locate(place, pointer)
        if place.at_district_gate and (place.region or place.site):
            detail = "A district gate lies outside every region. Remove `atDistrictGate`, or the region and the site."
            raise Refusal("invalidTrip", f"{pointer}/atDistrictGate", detail)
        return place

    def take(self, state: VoidGateState, leg: VoidGateLeg, end: VoidGatePlace | None, pointer: str) -> Passage:
        """The memo says whether the ship is at a district gate, since a leg's own `origin` need not."""
        start = state.place
        if leg.kind == "gate":
            assert leg.time
            assert leg.unit
            require_long_unit(leg.unit, leg.inter_district, "invalidTrip", pointer)
            jump = self._gate_jump(leg.time, leg.unit, leg.inter_district)
            return Passage(state, leg, jump, _marked(end, leg.inter_district), memo=leg.inter_district)
        if leg.kind == "gateless":
            if system := self.chart.system(leg.destination):
                require_one_district(self.chart.system(start), system, f"{pointer}/destination")
                mapped = system.mapped if leg.mapped is None else leg.mapped
                leg = leg.model_copy(update={"mapped": mapped, "grade": leg.grade or system.grade})
            return Passage(state, leg, gateless_jump(self.trip, leg.mapped, leg.grade), end)
        if end is None and start and start.system:
            end = VoidGatePlace(system=start.system, region=start.region if leg.kind == "withinRegion" else None)
        stays = leg.kind == "wait" or (leg.kind == "withinRegion" and not (end and end.region))
        far_out = stays and _is_far_out(state)
        if leg.kind == "districtApproach":
            # The approach runs both ways: out to the gate, or in from it.
            far_out = not _is_far_out(state) and not (end and end.region)
        scene = ""
        to_the_gate = leg.destination and not (leg.destination.region or leg.destination.site)
        if leg.kind == "betweenRegions" and to_the_gate and start and start.region:
            scene = " to where it can jump"
        return Passage(state, leg, self._in_system(leg), _marked(end, far_out), memo=far_out, scene=scene)

    def ways(self, origin: VoidGatePlace, stops: Sequence[str]) -> Iterator[Way]:
        for gate, ends in self._gates.gates:
            mode = DISTRICT if gate.inter_district else ORDINARY
            yield Way(ends, (gate.time, gate.unit, gate.inter_district), gate, (), gate.one_way, mode)
        gateless = dict.fromkeys(filter(self._gates.is_gateless, stops))
        for stop in gateless:
            for other in self._gates.jumps(stop):
                yield self._gateless_way(stop, other, from_stop=True, to_stop=other in gateless)
                if other not in gateless:
                    yield self._gateless_way(other, stop, from_stop=False, to_stop=True)

    def moves(self, state: VoidGateState, way: Way, hexes: int) -> list[Move]:
        if way.mode == GATELESS:
            return [gateless_jump(self.trip, way.source.mapped, way.source.grade)]
        gate: Gate = way.source
        return [self._gate_jump(gate.time, gate.unit, gate.inter_district)]

    def leg(self, state: VoidGateState, way: Way, move: Move, destination: VoidGatePlace) -> VoidGateLeg:
        assert state.place
        if way.mode == GATELESS:
            return VoidGateLeg(kind="gateless", origin=state.place, destination=destination)
        gate: Gate = way.source
        return VoidGateLeg(
            kind="gate",
            origin=VoidGatePlace(system=state.place.system, at_district_gate=gate.inter_district),
            destination=destination,
            time=gate.time,
            unit=gate.unit,
            inter_district=gate.inter_district,
        )

    def landfall(self, ship: VoidGateShip, system: str, mode: str, goal: VoidGatePlace | None) -> VoidGateState:
        return State(VoidGatePlace(system=system, at_district_gate=mode == DISTRICT), ship)

    def before(self, state: VoidGateState, mode: str) -> list[list[VoidGateLeg]]:
        here = state.place
        assert here
        there = VoidGatePlace(system=here.system, at_district_gate=mode == DISTRICT)
        if here.at_district_gate != there.at_district_gate:
            return [[VoidGateLeg(kind="districtApproach", origin=here, destination=there)]]
        if mode == ORDINARY and here.region:
            return [[VoidGateLeg(kind="betweenRegions", origin=here, destination=there)]]
        return [[]]

    def after(self, state: VoidGateState, goal: VoidGatePlace) -> list[VoidGateLeg]:
        here, legs = state.place, []
        assert here
        there = VoidGatePlace(system=goal.system, region=goal.region, at_district_gate=goal.at_district_gate)
        if here.at_district_gate != goal.at_district_gate:
            legs.append(VoidGateLeg(kind="districtApproach", origin=here, destination=there))
            here = there
        elif not self.chart.same_region(here, goal):
            legs.append(VoidGateLeg(kind="betweenRegions", origin=here, destination=there))
            here = there
        if not self.chart.same_site(here, goal):
            legs.append(VoidGateLeg(kind="withinRegion", origin=here, destination=goal))
        return legs

    def leg_in_words(self, leg: VoidGateLeg) -> str | None:
        return words.leg_in_words(self.chart, leg)

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        notices = []
        for number, passage in enumerate(forecast.passages):
            if isinstance(passage.move, GatelessJump) and passage.move.unmapped:
                notices.append(Notice(code="gmDecides", text=UNMAPPED, leg=number))
        return {"notices": notices}

    def _gate_jump(self, time: int, unit: Unit, inter_district: bool) -> GateJump:
        jump = gate_jump(time, unit, inter_district, self.trip.ship, self.trip.house_rules)
        if inter_district and (refusal := why_no_district_gate(self.trip.ship, self._fittings)):
            raise refusal
        return jump

    def _gateless_way(self, origin: str, destination: str, from_stop: bool, to_stop: bool) -> Way:
        system = self.chart[destination]
        kind = system.mapped, system.grade
        return Way((origin, destination), kind, system, (), True, GATELESS, from_stop, to_stop)

    def _in_system(self, leg: VoidGateLeg) -> Move:
        if leg.kind == "wait":
            return Wait(minutes=leg.minutes or 0)
        if leg.kind == "districtApproach":
            return Approach()
        navigation = astronavigation(self.trip, leg.grade or "standard")
        if leg.kind == "withinRegion":
            return WithinRegion(navigation=navigation)
        return BetweenRegions(navigation=navigation, thrusters=self.trip.ship.thruster_rating)


def _is_far_out(state: VoidGateState) -> bool:
    return bool(state.memo or (state.place and state.place.at_district_gate))


def _marked(place: VoidGatePlace | None, far_out: bool) -> VoidGatePlace | None:
    if place and far_out and not (place.at_district_gate or place.region):
        return place.model_copy(update={"at_district_gate": True})
    return place
