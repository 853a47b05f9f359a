"""Aether: ley-line travel for Stars Without Number."""

from importlib.resources import files

from leygate.plugin import Operation, Ruleset
from leygate.rulesets.aether import examples
from leygate.rulesets.aether.drawing import strokes
from leygate.rulesets.aether.importing import MAP_FORMAT
from leygate.rulesets.aether.lock import Lock, LockRequest, resolve_lock
from leygate.rulesets.aether.pursuit import Pursuit, PursuitRequest, resolve_pursuit
from leygate.rulesets.aether.travel import AetherTravel

RULESET = Ruleset(
    name="aether",
    title="Aether",
    description=(
        "Sailing the ley-lines between stars: our reading of the Elyrion campaign's "
        "interplanetary travel rules for Stars Without Number Revised."
    ),
    rules_version=4,
    rules=files(__name__).joinpath("rules.toml").read_text(encoding="utf-8"),
    travel=AetherTravel,
    map_format=MAP_FORMAT,
    strokes=strokes,
    operations=[
        Operation("resolveLock", "Roll for a sensor lock, or to shake one off.", LockRequest, Lock, resolve_lock),
        Operation(
            "resolvePursuit",
            "Roll a chase inside one region, against the time that the quarry needs to jump.",
            PursuitRequest,
            Pursuit,
            resolve_pursuit,
        ),
    ],
    examples={
        "planRoute": examples.TRIPS,
        "resolveLock": [examples.LOCK],
        "resolvePursuit": [examples.PURSUIT],
        "importMap": [{"files": examples.FILES}],
        "drawMap": [{"map": examples.MAP, "route": ["tallow", "snuff", "beacon"]}],
    },
)
