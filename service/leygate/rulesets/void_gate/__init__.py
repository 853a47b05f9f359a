"""Void Gate: paid gates and gateless jumps, on d100."""

from importlib.resources import files

from leygate.plugin import Operation, Ruleset
from leygate.rulesets.void_gate import examples
from leygate.rulesets.void_gate.drawing import strokes
from leygate.rulesets.void_gate.importing import MAP_FORMAT
from leygate.rulesets.void_gate.quote import QuoteRequest, VoidGateQuote, quote_gate_jump
from leygate.rulesets.void_gate.travel import VoidGateTravel

RULESET = Ruleset(
    name="voidGate",
    title="Void Gate",
    description="Paid gates, gateless jumps and districts: the Void Gate rules, as we read them on Mythras Imperative.",
    rules_version=4,
    rules=files(__name__).joinpath("rules.toml").read_text(encoding="utf-8"),
    travel=VoidGateTravel,
    map_format=MAP_FORMAT,
    strokes=strokes,
    operations=[
        Operation(
            "quoteGateJump",
            "Price one gate: its fee, its time and the recharge after it.",
            QuoteRequest,
            VoidGateQuote,
            quote_gate_jump,
        )
    ],
    examples={
        "planRoute": examples.TRIPS,
        "quoteGateJump": [examples.QUOTE],
        "importMap": [{"files": examples.FILES}],
        "drawMap": [{"map": examples.MAP, "route": ["tally", "reckon", "sum"]}],
    },
)
