"""Brute force by the name of the ruleset."""

from tests.oracles import (
    aether_planner,
    aether_rules,
    brute_force,
    spike_drill_planner,
    void_gate_planner,
    void_gate_rules,
)

ESSENCES = {
    "aether": aether_planner.essence,
    "spikeDrill": spike_drill_planner.essence,
    "voidGate": void_gate_planner.essence,
}


def every_route(ruleset, trip):
    """Each route that the ship may fly, as the list of its variants."""
    if ruleset == "spikeDrill":
        return spike_drill_planner.routes(trip)
    rules, planner = aether_rules, aether_planner.AetherPlanner
    if ruleset == "voidGate":
        rules, planner = void_gate_rules, void_gate_planner.VoidGatePlanner
    return brute_force.flyable(trip, rules, planner(trip))[0]


def top_tier(trip, routes):
    variants = [variant for variants in routes for variant in variants]
    top = min(brute_force.tier(trip, variant) for variant in variants)
    return [variant for variant in variants if brute_force.tier(trip, variant) == top]


def sensible(trip, routes):
    """Those that no other of their tier beats in both time and chance of arrival, quickest first."""

    def order(route):
        return route.minutes, -route.arrival, route.bill.credits, -route.safe, route.last_ties

    found = []
    for route in sorted(top_tier(trip | {"objective": "best"}, routes), key=order):
        if not found or route.arrival > found[-1].arrival:
            found.append(route)
    return found
