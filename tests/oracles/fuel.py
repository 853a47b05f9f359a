"""Who sells fuel and for how much, and what a plan keeps in the tank. Aether and spike drills share this."""

import networkx as nx

from tests.oracles import visible


def sells(system):
    return system.get("sellsFuel", system.get("colonized", False))


def price(trip, leg, usual):
    """Of one unit, where this `refuel` leg is."""
    usual = trip.get("houseRules", {}).get("fuelPriceCredits", usual)
    system = leg.get("origin", {}).get("system")
    return visible.systems(trip)[system].get("fuelPriceCredits", usual) if system else usual


def last_place(trip):
    return trip.get("destination") or trip["calls"][-1]["place"]


def ways_to_a_seller(trip, ways):
    """The fewest of these ways, each a pair of systems, that lead from the trip's end to a seller. None if none do."""
    graph, end = nx.Graph(ways), last_place(trip)["system"]
    graph.add_node(end)
    systems = visible.systems(trip)
    lengths = nx.single_source_shortest_path_length(graph, end)
    return min((length for system, length in lengths.items() if sells(systems[system])), default=None)
