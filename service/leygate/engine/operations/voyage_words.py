"""A rolled voyage's summary, to be read aloud."""

from collections import Counter
from typing import Any

from leygate.engine.rules.moves import Passage
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.maps.chart import Chart
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing


def voyage_summary(chart: Chart[Any], log: Flight, status: Status, location: Place | None, deadline: int | None) -> str:
    if status == "arrived" and log.passages and all(map(is_errand, log.passages)):
        return " ".join([step.text for step in log.timeline])
    verb = {"halted": "Halts", "displaced": "Comes out off course"}.get(status, "Arrives")
    at = f" at {landfall(chart, location, log.jumped_last)}" if location else ""
    after = f" after {duration(log.minutes)}" if log.minutes else ""
    attempts = f", on attempt {log.attempts}" if log.attempts > 1 else ""
    sentences = [f"{verb}{at}{after}{attempts}."]
    for highlight, times in Counter(log.highlights).items():
        sentences.append(highlight if times == 1 else f"{highlight.removesuffix('.')} ({times} times).")
    if log.damage:
        names = {system.key: system.name for system in log.systems}
        states = {each.system: each.state for each in log.damage}
        for state in dict.fromkeys(states.values()):
            harmed = [names[key] for key in states if states[key] == state]
            sentences.append(f"{state.capitalize()}: {listing(harmed)}.")
    if log.spent:
        sentences.append(f"It cost {count(log.spent, 'credit')}.")
    if deadline is not None:
        sentences.append(_deadline(deadline, log.minutes, status == "arrived"))
    return " ".join(sentences)


def is_errand(passage: Passage) -> bool:
    """A wait, a repair, or taking on stores."""
    return passage.leg.kind in ("wait", "repair") or any(amount < 0 for amount in passage.move.uses.values())


def _deadline(deadline: int, minutes: int, arrived: bool) -> str:
    left = deadline - minutes
    if left < 0:
        return f"The deadline is missed by {duration(-left)}." if arrived else "The deadline has passed."
    return (
        f"The deadline is met with {duration(left)} to spare." if arrived else f"The deadline is {duration(left)} away."
    )


def landfall(chart: Chart[Any], place: Place, by_a_jump: bool) -> str:
    """A crew that jumps to a star knows it by the star's name, whichever region it is set down in."""
    if by_a_jump and place.system and place.region:
        return f"{chart.name(place.system)} ({chart.title(place)})"
    return chart.title(place)
