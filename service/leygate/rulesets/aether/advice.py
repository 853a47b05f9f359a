"""What the Aether rules add to a plan and to a rolled voyage: advice, and notices for the GM."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from leygate.plugin import Chance, Forecast, Log, Move, Notice, Passage, phrases
from leygate.rulesets.aether.checks import PilotCheck
from leygate.rulesets.aether.effects import effects_of
from leygate.rulesets.aether.jumps import Jump, Sail
from leygate.rulesets.aether.ley_lines import LeyLines
from leygate.rulesets.aether.maps import Rutter
from leygate.rulesets.aether.rutters import best_of, rutter_row
from leygate.rulesets.aether.schema import AetherShip, AetherTrip, Mishap, RutterAdvice, TrimAdvice

FULL_WATCH = 3
_FEW_RUTTERS = 3


def on_route(trip: AetherTrip, ship: AetherShip, forecast: Forecast) -> dict[str, Any]:
    moves = [passage.move for passage in forecast.passages]
    notices = _idle_trims(moves)
    jumps = {number: move for number, move in enumerate(moves) if isinstance(move, Jump)}
    if jumps and ship.nav_crew < FULL_WATCH:
        minutes = sum([forecast.passing_minutes[number] - jump.entry_minutes for number, jump in jumps.items()])
        notices.append(_short_crew(ship, f"about {phrases.duration(float(minutes))}"))
    return {
        "fuel": sum([max(0, move.uses.get("fuel", 0)) for move in moves]),
        "trim_advice": _trim_advice(trip, forecast, moves) if jumps else None,
        "rutter_advice": _rutter_advice(trip, forecast),
        "notices": notices,
    }


def on_voyage(ship: AetherShip, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
    notices = _idle_trims([passage.move for passage in passages])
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


def unused_rutters(ship: AetherShip, lines: LeyLines) -> list[Notice]:
    """A slip in a line's name would otherwise have the crew pay again, with no word of why."""
    unknown = [f'"{held.line}"' for held in ship.rutters if not lines.has(held.line)]
    if not unknown or not lines.chart.has_map:
        return []
    text = f"The map shows no one ley-line called {phrases.listing(unknown, 'or')}, so that rutter is not used."
    return [Notice(code="unusedRutter", text=text)]


def _trim_advice(trip: AetherTrip, forecast: Forecast, moves: Sequence[Move]) -> TrimAdvice:
    jumps = [move for move in moves if isinstance(move, Jump)]
    trimmed = forecast.instead([_with_trim(move, True) for move in moves])
    plain = forecast.instead([_with_trim(move, False) for move in moves])
    saved = round(sum(plain.passing_minutes) - sum(trimmed.passing_minutes))
    arrival, plain_arrival = Chance.of(trimmed.arrival), Chance.of(plain.arrival)
    if not saved:
        text = f"Trimming saves nothing {'on a rank-1 line' if all(map(_is_rank_1, jumps)) else 'here'}."
    else:
        is_taken = all(move.trim or _is_rank_1(move) for move in jumps)
        text = f"Trimming {effects_of(trip, trimmed, plain, is_taken, saved)}."
    return TrimAdvice(
        text=text,
        minutes_saved=saved,
        arrival_trimmed=arrival,
        arrival_untrimmed=plain_arrival,
        safe_arrival_trimmed=Chance.of(trimmed.safe_arrival),
        safe_arrival_untrimmed=Chance.of(plain.safe_arrival),
    )


def _rutter_advice(trip: AetherTrip, forecast: Forecast) -> list[RutterAdvice]:
    for_sale: dict[str, Passage] = {}
    for passage in forecast.passages:
        if isinstance(passage.move, Sail) and passage.scene.offer and passage.scene.offer.for_sale:
            for_sale.setdefault(passage.leg.line, passage)
    advice = []
    for line, passage in for_sale.items():
        offer = passage.scene.offer
        bought = any(each.leg.line == line and each.move.credits for each in forecast.passages)
        with_it, without = (_with_rutter(forecast, line, rutter) for rutter in (offer.for_sale, offer.free))
        rutter = f"The rutter for {passage.scene.line}, at {phrases.count(offer.for_sale.fee_credits, 'credit')},"
        effects = "does not by itself change the odds"
        if with_it.arrival != without.arrival:
            effects = effects_of(trip, with_it, without, bought, is_one_of_many=len(for_sale) > _FEW_RUTTERS)
        text = f"{rutter} {'is' if bought else 'is not'} bought: it {effects}."
        advice.append(
            RutterAdvice(
                text=text,
                line=line,
                fee_credits=offer.for_sale.fee_credits,
                bought=bought,
                arrival_with=Chance.of(with_it.arrival),
                arrival_without=Chance.of(without.arrival),
            )
        )
    return advice


def _with_rutter(forecast: Forecast, line: str, rutter: Rutter) -> Forecast:
    moves, has_it = [], False
    for passage in forecast.passages:
        move, used = passage.move, None
        if passage.leg.line == line:
            used, has_it = rutter, True
        elif has_it and isinstance(move, Jump) and line in passage.scene.local_rutters:
            used = best_of({**passage.scene.local_rutters, line: rutter}.values())
        if used and move.purchase and not used.fee_credits:
            move = replace(move, credits=0, purchase=False)
        if used and isinstance(move.check, PilotCheck) and move.check.rutter != rutter_row(used):
            move = replace(move, check=move.check._replace(rutter=rutter_row(used)))
        moves.append(move)
    return forecast.instead(moves)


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


def _short_crew(ship: AetherShip, time: str) -> Notice:
    text = (
        f"A navigation crew of {ship.nav_crew} cannot cover every watch for {time} in the Aether. "
        "What the stimulants cost them is up to the GM."
    )
    return Notice(code="shortCrew", text=text)
