"""Rutters: those that the map lists, and those that the crew holds."""

from typing import Any

from leygate.plugin import Chart, Refusal, phrases
from leygate.rulesets.spike_drill.schema import Course, Rutter, SpikeDrillMap, SpikeDrillShip, SpikeDrillSystem

Pair = frozenset[str]
UNDER_A_YEAR = Rutter()


def rutter_row(rutter: Rutter | None) -> tuple[str, int]:
    if rutter is None:
        return "no rutter", 6
    if rutter.age_years < 1 / 12:
        return "rutter under a month old", -2
    if rutter.age_years < 1:
        return "rutter under a year old", 0
    if rutter.age_years <= 5:
        return "rutter of 1 to 5 years", 1
    return "rutter over five years old", 2


def is_better(rutter: Rutter | None, than: Rutter | None) -> bool:
    return rutter_row(rutter)[1] < rutter_row(than)[1]


class Courses:
    def __init__(self, chart: Chart[SpikeDrillSystem], source: SpikeDrillMap | None) -> None:
        self._chart = chart
        self.listed: dict[Pair, list[Course]] = {}
        for position, course in enumerate(source.courses if source else ()):
            pointer = f"/map/courses/{position}/between"
            ends = chart.stops(course.between, pointer) if chart.shows(course) else [None]
            if None in ends:
                continue
            if ends[0] == ends[1]:
                raise Refusal("invalidMap", f"{pointer}/1", "A course joins two different systems. Mend one end.")
            self.listed.setdefault(frozenset(filter(None, ends)), []).append(course)
        unlisted = source and source.unlisted_courses
        self.unlisted = UNDER_A_YEAR if unlisted == "charted" or not (unlisted or self.listed) else None

    def pair(self, names: list[str]) -> Pair:
        """A name that the map does not show stays as it is, so its rutter is carried along unused."""
        return frozenset([self._chart.id_of(name) or phrases.fold(name) for name in names])

    def held(self, ship: SpikeDrillShip) -> dict[Pair, Rutter]:
        oldest_first = sorted(ship.rutters, key=lambda held: -held.age_years)
        return {self.pair(held.between): Rutter(age_years=held.age_years) for held in oldest_first}

    def offer(self, pair: Pair, held: Rutter | None) -> list[Any]:
        """The best rutter that the crew holds or gets free, or None; then any better ones that are for sale."""
        listed = [Rutter(age_years=each.age_years, fee_credits=each.fee_credits) for each in self.listed.get(pair, ())]
        free = [rutter for rutter in listed if not rutter.fee_credits]
        best = min([held, *(free or (self.unlisted,))], key=lambda rutter: rutter_row(rutter)[1])
        return [best, *[rutter for rutter in listed if is_better(rutter, best)]]
