"""`drawMap`: gates by time."""

from typing import Any

from leygate.plugin import Chart, Stroke, phrases
from leygate.rulesets.void_gate.gate_map import GateMap
from leygate.rulesets.void_gate.maps import VoidGateSystem

_WEEKS = (1, "weeks", "#5cb8ff", 3.4)
_LONGER = (2, "months or years", "#ff8f5e", 2.2)
_DISTRICT: tuple[int, str, str, float] = (3, "between districts", "#c79bff", 5)
_SHORT = {"weeks": "wk", "months": "mo", "years": "yr"}


def strokes(chart: Chart[VoidGateSystem], request: Any) -> list[Stroke]:
    ridden = set()
    for leg in request.legs:
        if leg.origin and leg.destination:
            ridden.add((leg.origin.system, leg.destination.system, leg.time, leg.unit))
    drawn = []
    for gate, (first, second) in GateMap(chart, request.map).gates:
        time = phrases.count(gate.time, gate.unit[:-1])
        is_ridden = (first, second, gate.time, gate.unit) in ridden
        if gate.one_way:
            title = f"{chart.name(first)} to {chart.name(second)}: {time}, one way"
        else:
            title = f"{chart.name(first)} and {chart.name(second)}: {time}"
            is_ridden = is_ridden or (second, first, gate.time, gate.unit) in ridden
        style = _WEEKS if gate.unit == "weeks" else _LONGER
        if gate.inter_district:
            style = _DISTRICT
        label = f"{gate.time} {_SHORT[gate.unit]}"
        drawn.append(Stroke([first, second], style, label, title, gate.one_way, gate.hidden, is_ridden))
    return drawn
