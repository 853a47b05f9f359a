"""Figures as a GM would read them aloud."""

from collections.abc import Sequence
from functools import cache

from leygate.names import fold

__all__ = ["DAY", "HOUR", "count", "duration", "fold", "listing", "older", "percent", "rough_duration"]

HOUR = 60
DAY = 24 * HOUR


def older(years: float, minutes: int) -> float:
    """An age, so many minutes later, kept to about a second."""
    return min(1e6, round(years + minutes / (365 * DAY), 8))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def duration(minutes: float) -> str:
    days, rest = divmod(round(minutes), DAY)
    if not days:
        return _under_a_day(rest) or "no time"
    return f"{count(days, 'day')} {_under_a_day(rest)}" if rest else count(days, "day")


def rough_duration(minutes: float) -> str:
    """For a figure that is not exact: to the hour, once it is over two days."""
    return duration(round(minutes / HOUR) * HOUR if minutes > 2 * DAY else minutes)


@cache
def _under_a_day(minutes: int) -> str:
    units = ((minutes // HOUR, "hour"), (minutes % HOUR, "minute"))
    return " ".join([count(number, unit) for number, unit in units if number])


def percent(chance: float) -> str:
    """Never rounds a risk away, nor a slim hope."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def listing(items: Sequence[str], joint: str = "and", most: int = 10) -> str:
    if len(items) > most + 1:
        return f"{', '.join(items[:most])} {joint} {len(items) - most:,} more"
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
