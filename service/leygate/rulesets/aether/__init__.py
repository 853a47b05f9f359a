"""Aether: ley-line travel for Stars Without Number."""

from leygate.plugin import VOYAGE_RULE, Operation, Ruleset, read_rules, travel_operations
from leygate.rulesets.aether import examples
from leygate.rulesets.aether.drawing import DRAW_MAP
from leygate.rulesets.aether.importing import IMPORT_MAP, MAP_FORMAT
from leygate.rulesets.aether.legs import LEG_KINDS
from leygate.rulesets.aether.lock import Lock, LockRequest, resolve_lock
from leygate.rulesets.aether.maps import AetherMap
from leygate.rulesets.aether.models import AetherHouseRules
from leygate.rulesets.aether.pursuit import Pursuit, PursuitRequest, resolve_pursuit
from leygate.rulesets.aether.travel import AetherTravel

RULESET = Ruleset(
    name="aether",
    title="Aether",
    description=(
        "Sailing the ley-lines between stars: our reading of the Elyrion campaign's "
        "interplanetary travel rules for Stars Without Number Revised."
    ),
    rules_version=1,
    map=AetherMap,
    house_rules=AetherHouseRules,
    leg_kinds=list(LEG_KINDS),
    rules=[VOYAGE_RULE, *read_rules(__name__)],
    operations=[
        *travel_operations(AetherTravel, examples.TRIPS),
        Operation(
            name="resolveLock",
            description="Roll for a sensor lock, or to shake one off.",
            request=LockRequest,
            result=Lock,
            run=resolve_lock,
            examples=[examples.LOCK],
        ),
        Operation(
            name="resolvePursuit",
            description="Roll a chase inside one region, against the time that the quarry needs to jump.",
            request=PursuitRequest,
            result=Pursuit,
            run=resolve_pursuit,
            examples=[examples.PURSUIT],
        ),
        IMPORT_MAP,
        DRAW_MAP,
    ],
    map_format=MAP_FORMAT,
)
