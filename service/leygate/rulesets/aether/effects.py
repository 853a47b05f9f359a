"""What trim or a rutter does for a route, in one breath: to its time, and to the chance that matters most."""

from typing import NamedTuple

from leygate.plugin import Forecast, phrases
from leygate.rulesets.aether.schema import AetherTrip


class _Effect(NamedTuple):
    verb: str
    rest: str


def effects_of(
    trip: AetherTrip,
    with_it: Forecast,
    without: Forecast,
    is_taken: bool,
    minutes_saved: int = 0,
    is_one_of_many: bool = False,
) -> str:
    """Such as "would save 2 days if the check passes, and lower the chance of arriving from 95% to 80%"."""
    # To solve a whole run again, or a journey for each of many rutters, would cost more than the plan.
    is_brief = trip.carry_on and (trip.calls or is_one_of_many)
    effects = []
    if not is_brief and with_it.journey and without.journey:
        effects.append(_on_the_journey(without.journey.mean_minutes - with_it.journey.mean_minutes))
    elif minutes_saved:
        effects.append(_Effect("save", f"{phrases.duration(minutes_saved)} if the check passes"))
    if not is_brief and trip.deadline_minutes is not None:
        effects.append(_on_the_chance("making the deadline", without.by_deadline, with_it.by_deadline))
    else:
        event = "arriving at the first attempt" if trip.carry_on else "arriving"
        effects.append(_on_the_chance(event, float(without.arrival), float(with_it.arrival)))
    if is_taken:
        return ", and ".join([f"{verb}s {rest}" for verb, rest in effects])
    return "would " + ", and ".join([f"{verb} {rest}" for verb, rest in effects])


def _on_the_journey(minutes_saved: float) -> _Effect:
    time = phrases.rough_duration(abs(minutes_saved))
    if minutes_saved < 0:
        return _Effect("add", f"{time} to the average journey")
    return _Effect("save", f"{time} on the average journey")


def _on_the_chance(event: str, before: float, after: float) -> _Effect:
    first, second = phrases.percent(before), phrases.percent(after)
    if first == second:
        return _Effect("leave", f"the chance of {event} at {first}")
    return _Effect("raise" if after > before else "lower", f"the chance of {event} from {first} to {second}")
