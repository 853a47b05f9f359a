"""Void Gate: paid gates and gateless jumps, on d100."""

from leygate.plugin import VOYAGE_RULE, Operation, Ruleset, read_rules, travel_operations
from leygate.rulesets.void_gate import examples
from leygate.rulesets.void_gate.drawing import DRAW_MAP
from leygate.rulesets.void_gate.importing import IMPORT_MAP, MAP_FORMAT
from leygate.rulesets.void_gate.legs import LEG_KINDS
from leygate.rulesets.void_gate.maps import VoidGateMap
from leygate.rulesets.void_gate.models import VoidGateHouseRules
from leygate.rulesets.void_gate.quote import QuoteRequest, VoidGateQuote, quote_gate_jump
from leygate.rulesets.void_gate.travel import VoidGateTravel

RULESET = Ruleset(
    name="voidGate",
    title="Void Gate",
    description="Paid gates, gateless jumps and districts: the Void Gate rules, as we read them on Mythras Imperative.",
    rules_version=1,
    map=VoidGateMap,
    house_rules=VoidGateHouseRules,
    leg_kinds=list(LEG_KINDS),
    rules=[VOYAGE_RULE, *read_rules(__name__)],
    operations=[
        *travel_operations(VoidGateTravel, examples.TRIPS),
        Operation(
            name="quoteGateJump",
            description="Price one gate: its fee, its time and the recharge after it.",
            request=QuoteRequest,
            result=VoidGateQuote,
            run=quote_gate_jump,
            examples=[examples.QUOTE],
        ),
        IMPORT_MAP,
        DRAW_MAP,
    ],
    map_format=MAP_FORMAT,
)
