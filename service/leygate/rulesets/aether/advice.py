"""What the Aether rules add to a plan and to a rolled voyage: advice, and notices for the GM."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from leygate.plugin import Chance, Forecast, Log, Move, Notice, Passage, phrases
from leygate.rulesets.aether.checks import PilotCheck
from leygate.rulesets.aether.jumps import Jump, Sail
from leygate.rulesets.aether.schema import AetherShip, Mishap, TrimAdvice

FULL_WATCH = 3


def on_route(ship: AetherShip, forecast: Forecast) -> dict[str, Any]:
    moves = [passage.move for passage in forecast.passages]
    notices = _idle_trims(moves) + _crippled(ship.systems)
    jumps = {number: move for number, move in enumerate(moves) if isinstance(move, Jump)}
    if jumps and ship.nav_crew < FULL_WATCH:
        minutes = sum([forecast.passing_minutes[number] - jump.entry_minutes for number, jump in jumps.items()])
        notices.append(_short_crew(ship, f"about {phrases.duration(float(minutes))}"))
    return {
        "fuel": sum([max(0, move.uses.get("fuel", 0)) for move in moves]),
        "trim_advice": _trim_advice(forecast, moves) if jumps else None,
        "notices": notices,
    }


def on_voyage(ship: AetherShip, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
    notices = _idle_trims([passage.move for passage in passages]) + _crippled(log.systems)
    if not log.pending:
        text = "The voyage ended before the leg on which the mishap would have fallen, so it does no harm."
        for leg, fate in log.fates.items():
            if fate.harms and leg >= log.flown:
                notices.append(Notice(code="mishapNeverFell", text=text, leg=leg))
    if not log.pending and ship.nav_crew < FULL_WATCH:
        minutes = sum([step.minutes for step in log.timeline if step.rule in ("leyLine", "betweenRegions")])
        if minutes:
            notices.append(_short_crew(ship, phrases.duration(minutes)))
    mishaps = [Mishap.model_validate({"leg": leg, "row": row}) for leg, row in log.mishaps]
    return {"mishaps": mishaps, "notices": notices}


def _trim_advice(forecast: Forecast, moves: Sequence[Move]) -> TrimAdvice:
    jumps = [move for move in moves if isinstance(move, Jump)]
    trimmed = forecast.instead([_with_trim(move, True) for move in moves])
    plain = forecast.instead([_with_trim(move, False) for move in moves])
    saved = round(sum(plain.passing_minutes) - sum(trimmed.passing_minutes))
    arrival, plain_arrival = Chance.of(trimmed.arrival), Chance.of(plain.arrival)
    if not saved:
        text = f"Trimming saves nothing {'on a rank-1 line' if all(map(_is_rank_1, jumps)) else 'here'}."
    else:
        verb = "saves" if all(move.trim or _is_rank_1(move) for move in jumps) else "would save"
        text = f"Trimming {verb} {phrases.duration(saved)} when the check passes. "
        if arrival == plain_arrival:
            text += "It does not change the odds."
        else:
            with_it, without = phrases.percent(arrival.value), phrases.percent(plain_arrival.value)
            text += f"The ship arrives {with_it} of the time with it, {without} without."
    return TrimAdvice(
        text=text,
        minutes_saved=saved,
        arrival_trimmed=arrival,
        arrival_untrimmed=plain_arrival,
        safe_arrival_trimmed=Chance.of(trimmed.safe_arrival),
        safe_arrival_untrimmed=Chance.of(plain.safe_arrival),
    )


def _with_trim(move: Move, trim: bool) -> Move:
    if not isinstance(move, Jump) or move.trim == trim or (trim and _is_rank_1(move)):
        return move
    assert isinstance(move.check, PilotCheck)
    return replace(move, trim=trim, check=move.check._replace(trim=trim))


def _is_rank_1(move: Move) -> bool:
    return isinstance(move, Sail) and move.rank == 1


def _idle_trims(moves: Sequence[Move]) -> list[Notice]:
    text = "No line is stronger than rank 1, so this trim raises the difficulty and saves nothing."
    notices = []
    for number, move in enumerate(moves):
        if isinstance(move, Sail) and move.trim and move.rank == 1:
            notices.append(Notice(code="trimGainsNothing", text=text, leg=number))
    return notices


def _crippled(systems: Sequence[Any]) -> list[Notice]:
    if systems and all(system.state != "working" for system in systems):
        return [Notice(code="shipCrippled", text="None of the ship's systems works. Whether it flies is up to the GM.")]
    return []


def _short_crew(ship: AetherShip, time: str) -> Notice:
    text = (
        f"A navigation crew of {ship.nav_crew} cannot cover every watch for {time} in the Aether. "
        "What the stimulants cost them is up to the GM."
    )
    return Notice(code="shortCrew", text=text)
