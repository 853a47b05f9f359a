"""Rutters: the records of a course."""

from collections.abc import Sequence

from leygate.rulesets.aether.maps import AetherSystem, Rutter

ATLAS = Rutter()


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


def local_rutter(system: AetherSystem, of_its_lines: Sequence[Rutter]) -> Rutter:
    """For a crossing between a system's regions."""
    if system.colonized:
        return Rutter(source="survey")
    best = min(of_its_lines, key=lambda rutter: rutter_row(rutter)[1], default=Rutter(source="none"))
    return Rutter(source=best.source, age_years=best.age_years)
