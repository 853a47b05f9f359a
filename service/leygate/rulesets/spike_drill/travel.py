"""The spike drill rules as the engine sees them, and the legs that lead from place to place."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from leygate.plugin import Chart, Forecast, Landings, Log, Passage, Refusal, State, Travel, Way, phrases
from leygate.rulesets.spike_drill import drills, in_system, schema, words
from leygate.rulesets.spike_drill.rutters import Courses, Pair, is_better, rutter_row
from leygate.rulesets.spike_drill.schema import SpikeDrillLeg as Leg
from leygate.rulesets.spike_drill.schema import SpikeDrillPlace as Place
from leygate.rulesets.spike_drill.schema import SpikeDrillShip as Ship
from leygate.rulesets.spike_drill.schema import SpikeDrillTrip as Trip


class SpikeDrillTravel(Travel[Trip]):
    """A state's memo is true until the drill that the plan is to rush."""

    trip_type, route_fields, crossing_fields = Trip, schema.RouteFields, schema.CrossingFields
    move_types = (drills.Drill, in_system.Crossing, in_system.Hop, in_system.Purchase, in_system.Scoop, in_system.Wait)
    purposes = ("mishap", "system", "distance", "star")
    first_attempt_options = ("rushed",)
    gambles = ({"trim": False}, {"trim": True})
    stores = {"fuel": in_system.fuel_words}  # noqa: RUF012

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
            raise self._ship.lacks("fuel_scoops", "fuelScoopsRequired", "Scooping needs scoops")
        start, scene = state.place, ""
        if leg.kind in ("refuel", "scoop"):
            end = start
        elif end is None and start and leg.kind == "withinRegion":
            end = Place(system=start.system, region=start.region)
        elif leg.kind == "betweenRegions" and start and start.region and not (end and end.region):
            end, scene = Place(system=start.system), " out to the rim"
        move = in_system.move_in_system(leg, start, self.chart.system(start), state.ship, self.trip)
        return Passage(state, leg, move, end, memo=state.memo, scene=scene)

    def landings(self, passage: Passage, mishap: int) -> Landings:
        start, end = passage.state.place, passage.end
        return drills.landings(self.chart, start and start.system, end and end.system, mishap)

    def ways(self, origin: Place, stops: Sequence[str]) -> Iterator[Way]:
        self.require_hexes(stops, "drill")
        for pair in self._known_pairs:
            first, second = sorted(pair)
            yield self._way((first, second), self.chart.hexes(first, second) or 1, pair)
        yield from self._open_ways

    def neighbours(self, place: Place) -> dict[Way, list[str]]:
        system = place.system or ""
        same_hex, *rings = self.chart.rings(system, len(self._open_ways)) or [[], []]
        rings[0] += same_hex
        if known := self._partners.get(system):
            rings = [[other for other in ring if other not in known] for ring in rings]
        return dict(zip(self._open_ways, rings, strict=False))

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

    def port(self, system: str) -> int | None:
        """The price of a load, if any is sold."""
        seller = self.chart[system]
        return seller.fuel_price(self.trip.house_rules.fuel_price_credits) if seller.fuel_for_sale else None

    def has_fuel(self, system: str) -> bool:
        return self._scoops or self.chart[system].fuel_for_sale

    def before(self, state: State[Place, Ship], mode: str) -> list[list[Leg]]:
        here, ship = state.place, state.ship
        assert here
        stops: list[list[Leg]] = [[]]
        if self.chart[here.system or ""].fuel_for_sale:
            for loads in range(1, ship.fuel_capacity - (ship.fuel or 0) + 1):
                stops.append([Leg(kind="refuel", origin=here, destination=here, units=loads)])
        # Scooping takes as long for a full tank as for a drop, so it can always wait until the tank is dry.
        if self._scoops and not ship.fuel:
            stops.append([Leg(kind="scoop", origin=here, destination=here)])
        to_the_rim = self.after(state, Place(system=here.system))
        return [stop + to_the_rim for stop in stops]

    def top_up(self, state: State[Place, Ship], units: int) -> list[list[Leg]]:
        here = state.place
        assert here
        runs = [[Leg(kind="scoop", origin=here, destination=here)]] if self._scoops else []
        if self.chart[here.system or ""].fuel_for_sale:
            runs.append([Leg(kind="refuel", origin=here, destination=here, units=units)])
        return runs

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

    def leg_in_words(self, leg: Leg) -> str | None:
        return words.leg_in_words(self.chart, leg)

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        return {"fuel": sum(isinstance(passage.move, drills.Drill) for passage in forecast.passages)}

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        return {"mishaps": [{"leg": leg, "row": row} for leg, row in log.mishaps]}

    def _way(self, stops: Sequence[str], hexes: int, pair: Pair) -> Way:
        rutters = self._courses.offer(pair, self._held.get(pair))
        terms = [(rutter_row(rutter), rutter and rutter.fee_credits) for rutter in rutters]
        return Way(stops, (hexes, *terms), rutters, sells=pair or None)

    @cached_property
    def _open_ways(self) -> list[Way]:
        """One for each length of drill between stars that have no rutter of their own."""
        return [self._way((), hexes, frozenset()) for hexes in range(1, drills.rating_of(self.trip) + 1)]

    @cached_property
    def _known_pairs(self) -> list[Pair]:
        """The stars in range of each other that the map lists a course for, or that the crew holds a rutter for."""
        pairs, rating = [], drills.rating_of(self.trip)
        for pair in {**self._courses.listed, **self._held}:
            hexes = self.chart.hexes(*pair) if len(pair) == 2 else None
            if hexes is not None and hexes <= rating:
                pairs.append(pair)
        return pairs

    @cached_property
    def _partners(self) -> dict[str, set[str]]:
        partners: dict[str, set[str]] = {}
        for pair in self._known_pairs:
            for system in pair:
                partners.setdefault(system, set()).update(pair)
        return partners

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
