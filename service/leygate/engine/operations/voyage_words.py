"""A rolled voyage's summary, to be read aloud: where it ends, what befell it, and its cost, in three sentences."""

from itertools import islice
from typing import Any

from leygate.engine.rules.moves import Passage
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.maps.chart import Chart
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing, sentence

MOST_SENTENCES = 3
_MOST_HIGHLIGHTS = 3
_MOST_ERRAND_STEPS = 6


def voyage_summary(chart: Chart[Any], log: Flight, status: Status, location: Place | None, deadline: int | None) -> str:
    last = [] if deadline is None else [_deadline(deadline, log.minutes, status == "arrived")]
    if status == "arrived" and log.passages and all(map(is_errand, log.passages)):
        return " ".join([*_fitted(_errands(log), MOST_SENTENCES - len(last)), *last])
    verb = {"halted": "Halts", "displaced": "Comes out off course"}.get(status, "Arrives")
    at = f" at {landfall(chart, location, log.jumped_last)}" if location else ""
    after = f" after {duration(log.minutes)}" if log.minutes else ""
    attempts = f", on attempt {log.attempts}" if log.attempts > 1 else ""
    if late := sum([call.deadline_met is False for call in log.calls]):
        last.insert(0, f"It was late for {count(late, 'call')}.")
    if log.spent:
        last.insert(0, f"It cost {count(log.spent, 'credit')}.")
    events = [*_highlights(log), *_damage(log)]
    last = _fitted(last, 1 if events else 2)
    return " ".join([f"{verb}{at}{after}{attempts}.", *_fitted(events, MOST_SENTENCES - 1 - len(last)), *last])


def is_errand(passage: Passage) -> bool:
    """A wait, a repair, a purchase, or other work that burns nothing and leaves the ship where it is."""
    move = passage.move
    if passage.leg.kind in ("wait", "repair"):
        return True
    if move.is_driven or any(amount > 0 for amount in move.uses.values()):
        return False
    return bool(move.uses or (passage.end and passage.end == passage.state.place))


def landfall(chart: Chart[Any], place: Place, by_a_jump: bool) -> str:
    """A crew that jumps to a star knows it by the star's name, whichever region it is set down in."""
    if by_a_jump and place.system and place.region:
        return f"{chart.name(place.system)} ({chart.title(place)})"
    return chart.title(place)


def _errands(log: Flight) -> list[str]:
    texts = [step.text for step in log.timeline]
    if len(texts) > _MOST_ERRAND_STEPS + 1:
        return [*texts[:_MOST_ERRAND_STEPS], f"The timeline has {len(texts) - _MOST_ERRAND_STEPS} more steps."]
    return texts


def _highlights(log: Flight) -> list[str]:
    """The last few, since those decide how the voyage ends. The timeline has them all."""
    told = []
    for highlight in islice(dict.fromkeys(reversed(log.highlights)), _MOST_HIGHLIGHTS):
        times = log.highlights.count(highlight)
        told.append(highlight if times == 1 else f"{highlight.rstrip('.')} ({times} times).")
    return told[::-1]


def _damage(log: Flight) -> list[str]:
    names = {system.key: system.name for system in log.systems}
    states = {each.system: each.state for each in log.damage}
    sentences = []
    for state in dict.fromkeys(states.values()):
        harmed = [names[key] for key in states if states[key] == state]
        sentences.append(sentence(f"{state}: {listing(harmed)}"))
    return sentences


def _deadline(deadline: int, minutes: int, arrived: bool) -> str:
    left = deadline - minutes
    if left < 0:
        return f"The deadline is missed by {duration(-left)}." if arrived else "The deadline has passed."
    return (
        f"The deadline is met with {duration(left)} to spare." if arrived else f"The deadline is {duration(left)} away."
    )


def _fitted(sentences: list[str], room: int) -> list[str]:
    """Where there are too many, the first ones become clauses of one."""
    if len(sentences) <= room:
        return sentences
    joined = len(sentences) - room + 1
    clauses = [each[:1].lower() + each[1:].removesuffix(".") for each in sentences[:joined]]
    return [sentence("; ".join(clauses)), *sentences[joined:]]
