"""What the jump space rules add to a plan: the odds of each rolled jump, and notices for the GM."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from leygate.plugin import Chance, Notice, Part, Passage, phrases
from leygate.rulesets.jump_space import jumps, schema
from leygate.rulesets.jump_space.empty_hexes import why_stranded
from leygate.rulesets.jump_space.in_system import rounded_up
from leygate.rulesets.jump_space.legs import Sector, hex_of

TO_CROSS_A_RIFT = "The tank holds more than one jump, so with `allowEmptyHexes` the ship can stop between stars."
# A route is a long detour if it has so many times the jumps of a straight line, and at least so many more.
_DETOUR, _MORE_JUMPS = 1.5, 2


def on_route(chart: Sector, passages: Sequence[Passage], may_cross_a_rift: bool) -> dict[str, Any]:
    parsecs, fuel, rolls = 0, 0, []
    for number, passage in enumerate(passages):
        if isinstance(passage.move, jumps.Jump):
            parsecs += passage.leg.parsecs
            fuel += passage.move.uses["fuel"]
            if passage.move.firing:
                rolls.append(_jump_roll(number, passage.move))
    notices = _risks(rolls) + _red_zones(chart, passages)
    if parsecs and may_cross_a_rift:
        notices += _detour(chart, passages)
    first_jump = next((each.state for each in passages if each.move.jumps), None)
    if first_jump and (why := why_stranded(chart, first_jump.place, first_jump.ship)):
        notices.append(Notice(code="stranded", text=why))
    summary = _empty_stops(chart, passages)
    return {"parsecs": parsecs, "fuel": fuel, "jump_rolls": rolls, "notices": notices, "summary": summary}


def _empty_stops(chart: Sector, passages: Sequence[Passage]) -> list[str]:
    """The rest of the summary names only systems, and the trip's own stops."""
    own = _own_stops(passages)
    ends = [each.end for each in passages if each.move.jumps and each.end and each.end.hex]
    hexes = [chart.name(end.hex) for end in ends if end not in own]
    noun = "hex" if len(hexes) == 1 else "hexes"
    return [f"It stops in the empty {noun} {phrases.listing(hexes, most=4)}."] if hexes else []


def _jump_roll(leg: int, jump: jumps.Jump) -> schema.JumpRoll:
    chances = jumps.chances(jump)
    penalties = [Part(label=label, value=value) for label, value in jump.penalties]
    return schema.JumpRoll(leg=leg, penalties=penalties, **{key: Chance.of(value) for key, value in chances.items()})


def _risks(rolls: Sequence[schema.JumpRoll]) -> list[Notice]:
    """Why jumps are rolled, and their odds. Like jumps share a notice."""
    alike = defaultdict(list)
    for roll in rolls:
        alike[phrases.listing([part.label for part in roll.penalties])].append(roll)
    notices = []
    for causes, (first, *others) in alike.items():
        rolled = f"{1 + len(others)} jumps are rolled" if others else "1 jump is rolled"
        inaccurate, misjump = phrases.percent(first.inaccurate.value), phrases.percent(first.misjump.value)
        odds = f"{'Each' if others else 'It'} misjumps {misjump} of the time, and is inaccurate {inaccurate}."
        text = f"{rolled}, with a penalty for {causes}. {odds}" if causes else f"{rolled}. {odds}"
        notices.append(Notice(code="riskyJump", text=text, leg=first.leg))
    return notices


def _own_stops(passages: Sequence[Passage]) -> list[Any]:
    """The places of a route's two ends and of its calls, in order."""
    calls = [each.end for each in passages if each.leg.call is not None]
    return [passages[0].state.place, *calls, passages[-1].end] if passages else []


def _red_zones(chart: Sector, passages: Sequence[Passage]) -> list[Notice]:
    own = {place.system for place in _own_stops(passages) if place}
    first_stops: dict[str, int] = {}
    for number, passage in enumerate(passages):
        system = chart.system(passage.end)
        if system and system.id not in own and "red" in map(phrases.fold, system.tags):
            first_stops.setdefault(system.id, number)
    if not first_stops:
        return []
    zones = "a red zone" if len(first_stops) == 1 else "red zones"
    names = phrases.listing([chart.name(system) for system in first_stops])
    text = f"The route stops in {zones}: {names}. To keep out, add `red` to `avoidTags`."
    return [Notice(code="redZone", text=text, leg=min(first_stops.values()))]


def _detour(chart: Sector, passages: Sequence[Passage]) -> list[Notice]:
    """To search the empty hexes would slow every plan, so this goes by the straight line."""
    hexes = [hex_of(chart, place) for place in _own_stops(passages)]
    straight = 0
    for first, second in pairwise(hexes):
        if not (first and second):
            return []
        straight += rounded_up(chart.apart(first, second), passages[0].state.ship.jump_rating)
    flown = sum([passage.move.jumps for passage in passages])
    if flown < max(_DETOUR * straight, straight + _MORE_JUMPS):
        return []
    text = f"The route has {flown} jumps, where a straight line has {straight}. {TO_CROSS_A_RIFT}"
    return [Notice(code="longDetour", text=text)]
