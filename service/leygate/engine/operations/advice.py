"""What a GM should know of fuel and money beyond a route's own bill."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.operations.candidates import Candidate
from leygate.engine.operations.choose import Choice
from leygate.engine.rules.moves import AnyState
from leygate.engine.search.edges import Hop
from leygate.engine.search.links import Links
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import with_options
from leygate.engine.search.ranking import Tiers
from leygate.engine.search.reserve import Reserves, has_a_tank, top_ups
from leygate.engine.search.routes import Proposals
from leygate.engine.voyages.course import Course, amounts, course_of, systems_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.names import fold
from leygate.phrases import count, listing, rough_duration
from leygate.wire import Notice

# A route that fuel or money keeps out is worth a word if it takes under this share of the time.
_FAR_QUICKER = 0.75


class FuelAdvice(NamedTuple):
    notices: list[Notice]
    """If the ship ends with too little."""
    risk: str
    """The summary's words for that."""
    reserve: str
    """What keeping it adds, if anything."""


def cannot_leave(choice: Choice, end: AnyState, legs: int) -> list[Notice]:
    """For a ship that has come to rest in that state after so many legs."""
    travel = choice.travel
    place, ship, _ = end
    if not (has_a_tank(travel) and travel.chart.has_map and place and legs) or ship.fuel == ship.fuel_capacity > 1:
        return []
    if choice.is_planned and (place.system or place == choice.written.origin):
        reserves = choice.planner.graph.reserves
    else:
        reserves = Reserves(Links(travel, travel.ways(place, []), place, choice.outset.budget))
    fuel = travel.stores["fuel"]
    need = reserves.to_more_fuel(place)
    why = ""
    if need and need > ship.fuel:
        takes = "more than the tank holds" if need > ship.fuel_capacity else fuel(need)
        why = f"the way to more takes {takes}"
    elif not need and ship.fuel < (least := reserves.to_leave(place) or 0):
        purchases = [course_of(travel, end, legs) for legs in top_ups(travel, end, least)]
        if need is None:
            why = "none is sold there"
        elif purchases and all("credits" in each.lacking for each in purchases):
            why = "cannot pay for more"
    if not why:
        return []
    where = travel.chart.name(place.system) if place.system else travel.chart.title(place)
    text = f"The ship cannot leave {where}: it has {fuel(ship.fuel)} left, and {why}."
    return [Notice(code="cannotLeave", text=text, leg=legs - 1)]


def on_fuel(choice: Choice, route: Candidate) -> FuelAdvice:
    """For a planned route."""
    end = route.course.end
    legs = len(route.course.passages)
    notices = cannot_leave(choice, end, legs)
    risk = ""
    if notices and end.place:
        risk = f"cannot leave {choice.travel.chart.title(end.place)} for want of fuel"
    elif route.tier.misses_reserve:
        reserve, left = map(choice.travel.stores["fuel"], (choice.planner.reserve, route.course.fuel_left))
        text = f"This route cannot keep a reserve of {reserve}: it leaves {left}."
        notices = [Notice(code="cannotLeave", text=text, leg=legs - 1 if legs else None)]
        risk = "cannot keep its reserve of fuel"
    return FuelAdvice(notices, risk, _cost_of_the_reserve(choice, route))


def better_route(choice: Choice, first: Candidate) -> list[Notice]:
    """Of the route that would come first if fuel and money were no object, if it is far quicker than the first."""
    if not (first.path and first.course.passages):
        return []
    planner = choice.planner
    chosen = first.forecast.mean_if_passing
    unhindered = planner.carefree if "lack" in planner.graph.measures else planner
    if unhindered is planner and planner.tiers.purse == inf:
        return []
    rich = Tiers(choice.candidates.tiers.allow_uncharted or first.course.is_uncharted)
    paths = Proposals(unhindered.trees, unhindered.start, rich).routes([choice.searched_for])
    # Stops for fuel can only slow it.
    if not paths or paths[0].cost.minutes >= _FAR_QUICKER * chosen:
        return []
    other = _along(choice, paths[0], rich)
    lacking = dict(other.lacking)
    purpose = "for it"
    if not (lacking or paths[0].turns == first.path.turns or first.tier.misses_reserve):
        short = planner.reserve - other.fuel_left
        lacking = {"fuel": short} if short > 0 else {}
        purpose = "to keep its reserve that way"
    if not lacking or (minutes := _minutes(choice, other)) >= _FAR_QUICKER * chosen:
        return []
    through = [choice.travel.chart.name(system) for system in systems_of(other)[1:-1]]
    way = f"The way by {listing(through, most=3)}" if through else "The direct way"
    text = f"{way} takes {rough_duration(minutes)}, not {rough_duration(chosen)}, but the ship is short of "
    return [Notice(code="betterRoute", text=f"{text}{amounts(choice.travel, lacking)} {purpose}.")]


def remedy(choice: Choice, course: Course) -> str:
    """The ruleset's advice on the mildest change with which a trip that lacks something could be flown."""
    for changes, words in choice.travel.remedies() if choice.is_planned and course.lacking else ():
        if Choice(with_options(choice.travel, {**changes, "carry_on": False}), choice.outset.budget).can_be_flown:
            return words
    return ""


def add_a_remedy(choice: Choice, course: Course, notices: list[Notice]) -> None:
    """To the first notice that the ship cannot pay, if there is one."""
    unpaid = [notice for notice in notices if notice.code == "cannotPay"]
    if unpaid and (words := remedy(choice, course)):
        unpaid[0].text += f" {words}"


def unused_tags(travel: AnyTravel) -> list[Notice]:
    """A slip in a tag would otherwise send the ship through what the GM meant to avoid."""
    if not (travel.trip.avoid_tags and travel.chart.has_map):
        return []
    tags = {fold(tag) for system in travel.chart.systems for tag in system.tags}
    unused = [f'"{tag}"' for tag in travel.trip.avoid_tags if fold(tag) not in tags]
    text = f"No system on the map is tagged {listing(unused, 'or')}, so that avoids nothing."
    return [Notice(code="unusedTag", text=text)] if unused else []


def _cost_of_the_reserve(choice: Choice, route: Candidate) -> str:
    """Words on what it adds to the same route without it, if anything."""
    if route.path is None or route.tier.misses_reserve or not (reserve := choice.planner.reserve):
        return ""
    without = _along(choice, route.path, choice.candidates.tiers._replace(keeps_reserve=False))
    added = []
    credits = route.course.credits - without.credits
    if (minutes := route.forecast.mean_if_passing - _minutes(choice, without)) >= 1:
        added.append(rough_duration(minutes))
    if credits > 0:
        added.append(count(credits, "credit"))
    return f"including {listing(added)} to keep {choice.travel.stores['fuel'](reserve)} in reserve" if added else ""


def _along(choice: Choice, route: Path, tiers: Tiers) -> Course:
    """The route as a crew with these tiers would fly it: a search on a map that has only its ways."""
    planner = choice.planner
    ways = []
    for hop in route.parts():
        if isinstance(hop, Hop):
            stops, hexes = hop.stretch()
            ways.append(replace(hop.way, stops=stops, hexes=hexes, one_way=True))
    links = Links(planner.travel, ways, planner.written.end.place, choice.outset.budget)
    proposals = Proposals(planner.trees_over(links, planner.avoid), planner.start, tiers)
    return planner.course(proposals.routes([choice.searched_for])[0])


def _minutes(choice: Choice, course: Course) -> float:
    return RouteOdds(course.schedule, choice.outset).mean_if_passing
