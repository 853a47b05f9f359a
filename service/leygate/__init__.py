"""Rules for space travel in tabletop role-playing games. `docs/python.md` is the manual of these functions."""

from leygate.api import (
    call,
    draw_map,
    find_reach,
    import_map,
    load_map,
    plan_route,
    play_out,
    quote_gate_jump,
    resolve_crossing,
    resolve_lock,
    resolve_pursuit,
)
from leygate.refusals import LeygateError, PluginError, Refusal

__all__ = [
    "LeygateError",
    "PluginError",
    "Refusal",
    "call",
    "draw_map",
    "find_reach",
    "import_map",
    "load_map",
    "plan_route",
    "play_out",
    "quote_gate_jump",
    "resolve_crossing",
    "resolve_lock",
    "resolve_pursuit",
]
