"""What a GM should know of fuel and money beyond a route's own bill."""

from typing import Any

from leygate.dice.spread import NO_TIME
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.operations.choice import Choice
from leygate.engine.operations.standings import Candidate
from leygate.engine.rules.moves import State
from leygate.engine.search.links import Links
from leygate.engine.search.paths import Path, Start
from leygate.engine.search.reserve import Reserves, has_a_tank
from leygate.engine.search.tolls import ticks_of
from leygate.engine.voyages.course import Course, amounts, course_of, systems_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.phrases import count, listing, rough_duration
from leygate.wire import Notice

# A route that fuel or money keeps out is worth a word if it takes under this share of the time.
_FAR_QUICKER = 0.75


def cannot_leave(travel: AnyTravel, choice: Choice, end: State[Any, Any], legs: int) -> list[Notice]:
    """For a ship that has come to rest in that state after so many legs."""
    place, ship, _ = end
    if not (has_a_tank(travel) and travel.chart.has_map and place and legs) or ship.fuel == ship.fuel_capacity > 1:
        return []
    if choice.is_planned and (place.system or place == choice.planner.origin):
        reserves = choice.planner.reserves
    else:
        reserves = Reserves(travel, Links(travel, place, [], choice.outset.sums.budget))
    fuel, where = travel.stores["fuel"], travel.chart.name(place.system) if place.system else travel.chart.title(place)
    need, why = reserves.to_more_fuel(place), ""
    if need and need > ship.fuel:
        takes = "more than the tank holds" if need > ship.fuel_capacity else fuel(need)
        why = f"it has {fuel(ship.fuel)} left, and the way to more takes {takes}"
    elif not need and ship.fuel < (least := reserves.to_leave(place) or 0):
        top_ups = [course_of(travel, end, legs) for legs in travel.top_up(end, least - ship.fuel)]
        if need is None or (top_ups and all("credits" in each.lacking for each in top_ups)):
            why = (
                f"it has {fuel(ship.fuel)} left, and {'none is sold there' if need is None else 'cannot pay for more'}"
            )
    return [Notice(code="cannotLeave", text=f"The ship cannot leave {where}: {why}.", leg=legs - 1)] if why else []


def reserve_not_kept(travel: AnyTravel, choice: Choice, route: Candidate) -> list[Notice]:
    reserve, left = map(travel.stores["fuel"], (choice.planner.reserve, route.course.end.ship.fuel))
    text = f"This route cannot keep a reserve of {reserve}: it leaves {left}."
    legs = len(route.course.passages)
    return [Notice(code="cannotLeave", text=text, leg=legs - 1 if legs else None)]


def cost_of_the_reserve(travel: AnyTravel, choice: Choice, route: Candidate) -> str:
    """Words on what it adds to the same route without it, if anything."""
    if route.path is None or route.misses_reserve or not choice.planner.reserve:
        return ""
    without = _along(choice, choice.planner.start, route.path, route.course)
    if without is None:
        return ""
    added, credits = [], route.course.credits - without.credits
    if (minutes := _minutes(choice, route.course) - _minutes(choice, without)) >= 1:
        added.append(rough_duration(minutes))
    if credits > 0:
        added.append(count(credits, "credit"))
    return (
        f"including {listing(added)} to keep {travel.stores['fuel'](choice.planner.reserve)} in reserve"
        if added
        else ""
    )


def better_route(travel: AnyTravel, choice: Choice, routes: list[Candidate]) -> list[Notice]:
    """Of the route that would come first if fuel and money were no object, if it is far quicker than the first."""
    if not choice.is_planned or not routes[0].course.passages:
        return []
    planner, first = choice.planner, routes[0].course
    network, start = planner.network, planner.start
    if network.all.lack:
        state = planner.written.end
        dry = state._replace(ship=state.ship.model_copy(update=dict.fromkeys(travel.stores, 0)))
        start = start._replace(stance=network.start(dry, NO_TIME))
    elif start.purse is None or not network.all.credits:
        return []
    uncharted = choice.allows_uncharted or first.is_uncharted
    path = planner.ranking.carefree(start, choice.one_attempt_objective, uncharted)
    if path is None:
        return []
    # The first route itself may be quicker, if the purse kept the crew from a rutter or from buying its fuel.
    is_rich = start.purse is None or path.credits + path.turns * network.all.credits <= start.purse
    is_the_first = path.ties()[:2] == routes[0].turns
    if is_the_first and is_rich:
        return []
    outset = planner.start._replace(purse=None)
    # Stops for fuel can only slow it.
    chosen, carefree = _minutes(choice, first), sum([network.ticks_of(part) for part in path.route()])
    if carefree >= ticks_of(_FAR_QUICKER * chosen) or not (other := _along(choice, outset, path, first)):
        return []
    lacking, purpose = dict(other.lacking), "for it"
    if (
        not (lacking or is_the_first or routes[0].misses_reserve)
        and getattr(other.end.ship, "fuel", 0) < planner.reserve
    ):
        lacking, purpose = {"fuel": planner.reserve - other.end.ship.fuel}, "to keep its reserve that way"
    minutes = _minutes(choice, other)
    if not lacking or minutes >= _FAR_QUICKER * chosen:
        return []
    through = [travel.chart.name(system) for system in systems_of(other)[1:-1]]
    way = f"The way by {listing(through, most=3)}" if through else "The direct way"
    text = f"{way} takes {rough_duration(minutes)}, not {rough_duration(chosen)}, but the ship is short of "
    return [Notice(code="betterRoute", text=f"{text}{amounts(travel, lacking)} {purpose}.")]


def _along(choice: Choice, start: Start, route: Path, rival: Course) -> Course | None:
    """It saves no fee by going without a rutter, unless its rival may."""
    planner, uncharted = choice.planner, choice.allows_uncharted or rival.is_uncharted
    path = planner.ranking.along(start, choice.one_attempt_objective, route.turns_taken(), uncharted)
    return course_of(planner.travel, planner.written.state_after(0), planner.all_legs(path.route())) if path else None


def _minutes(choice: Choice, course: Course) -> float:
    return RouteOdds(course.schedule, choice.outset).mean_if_passing
