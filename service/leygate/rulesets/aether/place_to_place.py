"""The legs that a planned route has inside a system."""

from collections.abc import Sequence

from leygate.plugin import Chart
from leygate.rulesets.aether.legs import AetherState, Memo
from leygate.rulesets.aether.maps import AetherSystem, Entry
from leygate.rulesets.aether.places import entry_from
from leygate.rulesets.aether.realspace import fuel_burnt
from leygate.rulesets.aether.schema import AetherLeg, AetherPlace, AetherTrip
from leygate.rulesets.aether.surfaces import ground, orbit


class PlaceToPlace:
    def __init__(self, trip: AetherTrip, chart: Chart[AetherSystem]) -> None:
        self._trip, self._chart = trip, chart

    def entry(self, state: AetherState) -> tuple[Entry, bool]:
        """Where the next Aether leg enters, and whether it is rushed."""
        memo = state.memo or Memo()
        if memo.has_jumped:
            return "outer", False
        rushed = state.ship.rushed_jump if state.ship.in_aether else memo.hurried
        return entry_from(self._chart, state.place), rushed

    def to_a_line(self, state: AetherState, amounts: Sequence[int]) -> list[list[AetherLeg]]:
        """With each of these amounts of fuel bought for later, and last with none bought at all."""
        assert state.place
        ascent, runs = self._ascent(state.place), []
        for legs in [*[self._fuelled(state, ascent, amount) for amount in amounts], ascent]:
            if legs not in runs:
                runs.append(legs)
        return runs

    def fuel_to_leave(self, place: AetherPlace) -> int:
        return sum(map(fuel_burnt, self._ascent(place)))

    def to_the_goal(self, state: AetherState, goal: AetherPlace) -> list[AetherLeg]:
        return self._fuelled(state, self._inside(state, goal), 0)

    def fuel_to_the_goal(self, state: AetherState, goal: AetherPlace) -> int:
        return sum(map(fuel_burnt, self._inside(state, goal)))

    def _inside(self, state: AetherState, goal: AetherPlace) -> list[AetherLeg]:
        assert state.place
        legs, here = self._ascent(state.place), orbit(self._chart, state.place)
        if goal.region and not self._chart.same_region(here, goal):
            there = AetherPlace(system=goal.system, region=goal.region)
            entry, rushed = self.entry(state)
            trim = self._trip.trim
            legs.append(
                AetherLeg(kind="betweenRegions", origin=here, destination=there, entry=entry, trim=trim, rushed=rushed)
            )
            here = there
        above = orbit(self._chart, goal)
        if (goal.region or goal.site) and not self._chart.same_site(here, above):
            there = AetherPlace(system=goal.system, region=here.region, site=above.site)
            legs.append(AetherLeg(kind="withinRegion", origin=here, destination=there))
            here = there
        if not goal.surface:
            return legs
        if state.place.surface and len(legs) == 1:
            # Both ends are on one body.
            if not (goal.region or goal.site) or self._chart.same_site(state.place, goal):
                return []
            return [AetherLeg(kind="surface", origin=state.place, destination=goal)]
        below = ground(
            self._chart, here.model_copy(update={"site": here.site or goal.site, "low_gravity": goal.low_gravity})
        )
        return [*legs, AetherLeg(kind="descent", origin=here, destination=below, low_gravity=below.low_gravity)]

    def _fuelled(self, state: AetherState, legs: list[AetherLeg], needed_later: int) -> list[AetherLeg]:
        """Where fuel is sold, the legs with just what is missing bought as early as the tank has room for it."""
        fuel, system = state.ship.fuel or 0, self._chart.system(state.place)
        missing = sum(map(fuel_burnt, legs)) + needed_later - fuel
        if missing <= 0 or system is None or not system.fuel_for_sale:
            return legs
        fuelled: list[AetherLeg] = []
        # A ship that is in the Aether already would have to drop out of it to buy.
        here, can_stop = state.place, not state.ship.in_aether or bool(legs and legs[0].kind != "betweenRegions")
        for leg in [*legs, None]:
            units = min(missing, state.ship.fuel_capacity - fuel)
            if units > 0 and can_stop:
                fuelled.append(AetherLeg(kind="refuel", origin=here, destination=here, units=units))
                fuel, missing = fuel + units, missing - units
            if leg:
                fuelled.append(leg)
                fuel, here, can_stop = max(0, fuel - fuel_burnt(leg)), leg.destination, True
        return fuelled

    def _ascent(self, place: AetherPlace) -> list[AetherLeg]:
        if not place.surface:
            return []
        above = orbit(self._chart, place)
        return [AetherLeg(kind="ascent", origin=place, destination=above, low_gravity=place.low_gravity)]
