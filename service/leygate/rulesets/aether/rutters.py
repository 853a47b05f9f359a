"""Rutters: the records of a course."""

from collections.abc import Iterable
from typing import NamedTuple

from leygate.plugin import phrases
from leygate.rulesets.aether.maps import AetherSystem, LeyLine, Rutter
from leygate.rulesets.aether.schema import HeldRutter

ATLAS = Rutter()
NONE = Rutter(source="none")
_SURVEY = Rutter(source="survey")


def rutter_row(rutter: Rutter) -> tuple[str, int]:
    if rutter.source == "atlas":
        return "rutter from an atlas", 2
    if rutter.source == "none":
        return "no rutter", 6
    if rutter.age_years > 5:
        return "rutter over five years old", 2
    if rutter.age_years > 1:
        return "rutter over a year old", 1
    if rutter.source == "readings":
        return "fresh rutter from ships' readings", 0
    return "fresh rutter from a survey", -1


class Offer(NamedTuple):
    """The rutters that a crew can have for one line."""

    free: Rutter
    """The best that it holds or gets for nothing."""
    for_sale: Rutter | None
    """Only if it is better."""


def is_better(rutter: Rutter, than: Rutter) -> bool:
    return rutter_row(rutter)[1] < rutter_row(than)[1]


def best_of(rutters: Iterable[Rutter]) -> Rutter:
    return min(rutters, key=lambda rutter: rutter_row(rutter)[1], default=NONE)


def offer_for(line: LeyLine, held: Rutter | None) -> Offer:
    listed = line.rutter
    free = ATLAS if line.in_atlas else NONE
    if listed and not listed.fee_credits:
        free = listed
    if held and not is_better(free, held):
        free = held
    if listed and listed.fee_credits and is_better(listed, free):
        return Offer(free, listed)
    return Offer(free, None)


def local_rutter(system: AetherSystem, of_its_lines: Iterable[Rutter]) -> Rutter:
    """For a crossing between a system's regions."""
    return _SURVEY if system.colonized else best_of(of_its_lines)


def aged(rutters: Iterable[HeldRutter], minutes: int) -> list[HeldRutter]:
    return [each.model_copy(update={"age_years": phrases.older(each.age_years, minutes)}) for each in rutters]
