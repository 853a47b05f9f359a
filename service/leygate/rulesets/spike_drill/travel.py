"""The spike drill rules as the engine sees them, and the legs that lead from place to place."""

from collections.abc import Iterator, Sequence
from typing import Any

from leygate.plugin import Chart, Forecast, Landings, Log, Notice, Passage, Refusal, State, Travel, Way, phrases
from leygate.rulesets.spike_drill import drills, in_system, schema
from leygate.rulesets.spike_drill.rutters import Courses, is_better, rutter_row
from leygate.rulesets.spike_drill.schema import SpikeDrillLeg as Leg
from leygate.rulesets.spike_drill.schema import SpikeDrillPlace as Place
from leygate.rulesets.spike_drill.schema import SpikeDrillShip as Ship
from leygate.rulesets.spike_drill.schema import SpikeDrillTrip as Trip


class SpikeDrillTravel(Travel[Trip]):
    """A state's memo is true until the drill that the plan is to rush."""

    trip_type, route_fields, crossing_fields = Trip, schema.RouteFields, schema.CrossingFields
    move_types = (drills.Drill, in_system.Crossing, in_system.Hop, in_system.Refuel, in_system.Scoop, in_system.Wait)
    purposes = ("mishap", "system", "distance", "star")
    planning_options, first_attempt_options = ("trim", "rushed"), ("rushed",)
    gambles = ({"trim": False}, {"trim": True})
    stores = {"fuel": in_system.fuel_words}  # noqa: RUF012
    shortage_minutes = 3650 * phrases.DAY

    def __init__(self, trip: Trip, chart: Chart[schema.SpikeDrillSystem]) -> None:
        super().__init__(trip, chart)
        self._ship = trip.ship.with_tank_filled_in()
        self._courses = Courses(chart, trip.map)
        self._fittings = self._ship.fittings(trip.legs)
        self._scoops = "fuel_scoops" in self._fittings
        self._held = self._courses.held(self._ship)

    def start(self, place: Place | None) -> State[Place, Ship]:
        return State(place, self._ship, self.trip.rushed)

    def take(self, state: State[Place, Ship], leg: Leg, end: Place | None, pointer: str) -> Passage:
        if leg.kind == "drill":
            return self._drill(state, leg, end, pointer)
        if leg.kind == "scoop" and not self._scoops:
            raise in_system.no_scoops(self._ship)
        start, scene = state.place, ""
        if leg.kind in ("refuel", "scoop"):
            end = start
        elif end is None and start and leg.kind == "withinRegion":
            end = Place(system=start.system, region=start.region)
        elif leg.kind == "betweenRegions" and start and start.region and not (end and end.region):
            end, scene = Place(system=start.system), " out to the rim"
        move = in_system.move_in_system(leg, start, state.ship, self.trip)
        return Passage(state, leg, move, end, memo=state.memo, scene=scene)

    def landings(self, passage: Passage, mishap: int) -> Landings:
        start, end = passage.state.place, passage.end
        return drills.landings(self.chart, start and start.system, end and end.system, mishap)

    def ways(self, origin: Place, stops: Sequence[str]) -> Iterator[Way]:
        for stop in stops if self.trip.destination and len(set(stops)) > 1 else ():
            if self.chart[stop].hex is None:
                detail = f"No drill can be plotted for {self.chart.name(stop)}. Give it a `hex`."
                raise Refusal("noRoute", "/map/systems", detail)
        for system in self.chart.systems:
            for other in self.chart.within(system.id, drills.rating_of(self.trip)):
                if system.id < other:
                    pair, hexes = frozenset((system.id, other)), self.chart.hexes(system.id, other) or 1
                    rutters = self._courses.offer(pair, self._held.get(pair))
                    terms = [(rutter_row(rutter), rutter and rutter.fee_credits) for rutter in rutters]
                    yield Way((system.id, other), (hexes, *terms), rutters, sells=pair)

    def moves(self, state: State[Place, Ship], way: Way, hexes: int) -> list[drills.Drill]:
        trim, rushed = self.trip.trim, bool(state.memo)
        return [drills.drill(self.trip, self._fittings, way.kind[0], rutter, trim, rushed, 0) for rutter in way.source]

    def leg(self, state: State[Place, Ship], way: Way, move: drills.Drill, destination: Place) -> Leg:
        rutter = next((each for each in way.source[1:] if each.fee_credits == move.credits), way.source[0])
        if way.sells in self._held and not move.purchase:
            # Rutters age, so the leg takes it from the ship as it is by then.
            rutter = None
        terms = {"hexes": move.hexes, "rutter": rutter, "uncharted": move.uncharted, "rushed": bool(state.memo)}
        return Leg(kind="drill", origin=state.place, destination=destination, trim=self.trip.trim, **terms)

    def port(self, system: str) -> bool:
        return bool(self.chart[system].colonized)

    def before(self, state: State[Place, Ship], mode: str) -> list[list[Leg]]:
        here, ship = state.place, state.ship
        assert here
        stops: list[list[Leg]] = [[]] if ship.fuel else []
        for loads in range(1, ship.fuel_capacity - (ship.fuel or 0) + 1) if self.port(here.system or "") else ():
            stops.append([Leg(kind="refuel", origin=here, destination=here, units=loads)])
        # Scooping takes as long for a full tank as for a drop, so it can always wait until the tank is dry.
        if self._scoops and not ship.fuel:
            stops.append([Leg(kind="scoop", origin=here, destination=here)])
        to_the_rim = self.after(state, Place(system=here.system))
        return [stop + to_the_rim for stop in stops or [[]]]

    def after(self, state: State[Place, Ship], goal: Place) -> list[Leg]:
        here, legs = state.place, []
        assert here
        if not self.chart.same_region(here, goal):
            there = Place(system=goal.system, region=goal.region)
            legs.append(Leg(kind="betweenRegions", origin=here, destination=there))
            here = there
        if not self.chart.same_site(here, goal):
            legs.append(Leg(kind="withinRegion", origin=here, destination=goal))
        return legs

    def upgrades(self) -> Iterator[tuple[dict[str, Any], str]]:
        for rating in range(self._ship.drive_rating + 1, schema.HIGHEST_RATING + 1):
            advice = f"A `driveRating` of {rating} would reach it, and this ship's is {self._ship.drive_rating}."
            yield {"ship": self._ship.model_copy(update={"drive_rating": rating})}, advice

    def aged(self, ship: Ship, minutes: int) -> Ship:
        held = [each.model_copy(update={"age_years": phrases.older(each.age_years, minutes)}) for each in ship.rutters]
        return ship.model_copy(update={"rutters": held})

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        passages = forecast.passages
        notices = self._dead_end(passages, passages[-1].end) if passages else []
        burnt = sum(isinstance(passage.move, drills.Drill) for passage in passages)
        summary = [notice.text for notice in notices]
        return {"fuel": burnt, "notices": notices, "summary": summary}

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        notices = [] if log.pending else self._dead_end(passages[: log.flown], log.place)
        return {"mishaps": [{"leg": leg, "row": row} for leg, row in log.mishaps], "notices": notices}

    def _drill(self, state: State[Place, Ship], leg: Leg, end: Place | None, pointer: str) -> Passage:
        start, ship = state.place, state.ship
        for field, place in (("origin", start), ("destination", end)):
            if place and (place.region or place.site):
                detail = "A drill runs from rim to rim. Put a `betweenRegions` leg between it and the region."
                raise Refusal("invalidTrip", f"{pointer}/{field}", detail)
        ends = [place.system for place in (start, end) if place and place.system]
        pair = self._courses.pair(ends) if len(ends) == 2 else None
        if pair and len(pair) == 1:
            raise Refusal("invalidTrip", f"{pointer}/destination", "This drill ends where it starts. Name two stars.")
        apart = self.chart.hexes(*ends) if pair else None
        hexes = leg.hexes or (None if apart is None else max(1, apart))
        if hexes is None:
            detail = "A `drill` leg needs `hexes`. Add it, or send a `map` on which both its ends have a hex."
            raise Refusal("invalidTrip", f"{pointer}/hexes", detail)
        if hexes > drills.rating_of(self.trip):
            detail = f"A drill of {hexes:,} hexes is past this ship's range of {drills.rating_of(self.trip)}. Split it."
            raise Refusal("outOfReach", f"{pointer}/hexes", detail)
        if leg.uncharted and leg.rutter:
            raise Refusal("invalidTrip", f"{pointer}/uncharted", "An uncharted drill has no `rutter`. Remove either.")
        held = self._courses.held(ship).get(pair) if pair and ship.rutters else None
        rutter, gains = leg.rutter, {}
        if rutter is None and not leg.uncharted:
            offer = self._courses.offer(pair or frozenset(), held)
            rutter = offer[0] if held else offer[-1]
        elif rutter and rutter.fee_credits and held and not is_better(rutter, held):
            rutter = held
        if pair and rutter and rutter.fee_credits:
            kept = [each for each in ship.rutters if self._courses.pair(each.between) != pair]
            gains["rutters"] = [*kept, schema.HeldRutter(between=ends, age_years=rutter.age_years)]
        leg = leg.model_copy(update={"hexes": hexes, "rutter": rutter, "uncharted": rutter is None})
        move = drills.drill(
            self.trip, self._fittings, hexes, rutter, leg.trim, leg.rushed, leg.difficulty_modifier or 0
        )
        return Passage(state, leg, move, end, gains=gains, buys=pair if gains else None)

    def _dead_end(self, flown: Sequence[Passage], place: Place | None) -> list[Notice]:
        system = self.chart.system(place)
        if not flown or system is None or self._scoops:
            return []
        ship, move = flown[-1].state.ship, flown[-1].move
        if ship.fuel > move.uses.get("fuel", 0):
            return []
        why = "none is sold there"
        if system.colonized:
            if ship.credits is None or ship.credits - move.credits >= self.trip.house_rules.fuel_price_credits:
                return []
            why = "it cannot pay for a load"
        text = f"The ship cannot leave {system.title}: it has no fuel left and no scoops, and {why}."
        return [Notice(code="cannotLeave", text=text, leg=len(flown) - 1)]
