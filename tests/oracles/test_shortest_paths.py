"""Maps too large for brute force, against networkx."""

import itertools

import networkx as nx

from tests.oracles import aether_rules, void_gate_rules
from tests.oracles.cases import Reached, seeded, showing
from tests.support import DAY, call, refusal

CHANGE_MINUTES = 75 + 30  # The mean bleed-off, and entry from the outer system.


def sector(rng):
    """Stars, and walks between near ones, so that routes are long."""
    grid = nx.grid_2d_graph(rng.randint(7, 14), rng.randint(7, 14))
    grid = nx.relabel_nodes(grid, lambda cell: f"x{cell[0]}y{cell[1]}")
    walks = []
    for start in rng.sample(list(grid), len(grid) * 2 // 3):
        walk = [start]
        for _ in range(rng.randint(1, 7)):
            if onward := [star for star in grid[walk[-1]] if star not in walk]:
                walk.append(rng.choice(onward))
        walks.append(walk)
    start, end, *avoid = rng.sample(list(grid), rng.choice([2, 2, 6]))
    trip = {"origin": {"system": start}, "destination": {"system": end}, "avoid": avoid}
    return trip | {"map": {"systems": [{"id": star} for star in grid]}}, walks


def line_graph(trip, objective):
    """A node for each star, and one for each stop of each line: boarding a line has its own price."""
    graph = nx.DiGraph()
    graph.add_nodes_from(system["id"] for system in trip["map"]["systems"])
    for line in trip["map"]["leyLines"]:
        for stop in line["stops"]:
            boarding = CHANGE_MINUTES if objective == "fastest" else line["rutter"]["feeCredits"]
            graph.add_edge(stop, (stop, line["id"]), weight=boarding)
            graph.add_edge((stop, line["id"]), stop, weight=0)
        for (a, b), length in zip(itertools.pairwise(line["stops"]), line["hopHexes"], strict=True):
            weight = length * line["rank"] * DAY * (1 - trip["ship"]["speedReduction"]) * (objective == "fastest")
            nx.add_path(graph, [(a, line["id"]), (b, line["id"]), (a, line["id"])], weight=weight)
    graph.remove_nodes_from([node for node in graph if node in trip["avoid"] or node[0] in trip["avoid"]])
    return graph


def test_aether_least_time_and_cost():
    reached = Reached()
    for rng in seeded("aether networkx", 25):
        trip, walks = sector(rng)
        trip["map"]["leyLines"] = [
            {
                "id": f"line{number}",
                "rank": rng.randint(1, 5),
                "stops": walk,
                "hopHexes": rng.choices([1, 2, 3], k=len(walk) - 1),
                "rutter": {"source": rng.choice(["readings", "survey"]), "feeCredits": rng.randint(1, 400)},
                # With no atlas to fall back on, the cheapest charted route buys each line that it sails.
                "inAtlas": False,
            }
            for number, walk in enumerate(walks)
        ]
        # Both give whole minutes on every hop, so that legs add up without rounding.
        trip |= {"ship": {"speedReduction": rng.choice([0, 0.25])}, "objective": rng.choice(["fastest", "cheapest"])}
        graph, ends = line_graph(trip, trip["objective"]), (trip["origin"]["system"], trip["destination"]["system"])
        with showing(trip):
            if not nx.has_path(graph, *ends):
                assert refusal("planRoute", "aether", **trip).code == "noRoute"
                continue
            (route,) = call("planRoute", "aether", **trip)["routes"]
            least = nx.dijkstra_path_length(graph, *ends)
            if trip["objective"] == "cheapest":
                assert route["costCredits"] == least
            else:
                legs = [{field: leg[field] for field in ("kind", "rank", "hexes")} for leg in route["legs"]]
                # The first leg has no bleed-off to wait for.
                assert aether_rules.planning_minutes(trip | {"legs": legs}) == least - 75
        reached.update([trip["objective"]])
        reached.note(long=len(route["legs"]) > 4, passes_stars=len(route["systems"]) > len(route["legs"]) + 1)
    reached.check("fastest", "cheapest")


def test_void_gate_five_shortest_paths():
    reached, lists = Reached(), []
    for rng in seeded("void gate networkx", 25):
        trip, walks = sector(rng)
        drive, objective = rng.randint(1, 4), rng.choice(["fastest", "cheapest"])
        trip |= {"ship": {"driveRating": drive}, "objective": objective, "maxRoutes": 5}
        graph, trip["map"]["gates"] = nx.DiGraph(), []
        for pair in sorted({tuple(sorted(pair)) for walk in walks for pair in itertools.pairwise(walk)}):
            a, b = rng.sample(pair, 2)
            gate = {"time": rng.randint(1, 9), "unit": rng.choice(["weeks", "weeks", "months"])}
            trip["map"]["gates"].append(gate | {"between": [a, b], "oneWay": (one_way := rng.random() < 0.2)})
            weight = void_gate_rules.fee(trip, gate)
            if objective == "fastest":
                weight = void_gate_rules.planning_minutes(trip | {"legs": [gate | {"kind": "gate"}]}) + drive * DAY
            nx.add_path(graph, [a, b] if one_way else [a, b, a], weight=weight)
        graph.remove_nodes_from(trip["avoid"])
        ends = trip["origin"]["system"], trip["destination"]["system"]
        if not all(end in graph for end in ends):
            continue  # Gateless systems are left to brute force.
        with showing(trip):
            if not nx.has_path(graph, *ends):
                assert refusal("planRoute", "voidGate", **trip).code == "noRoute"
                continue
            routes = call("planRoute", "voidGate", **trip)["routes"]
            paths = itertools.islice(nx.shortest_simple_paths(graph, *ends, "weight"), 5)
            least = [nx.path_weight(graph, path, "weight") for path in paths]
            weights = [nx.path_weight(graph, route["systems"], "weight") for route in routes]
            assert (weights[0], weights) == (least[0], sorted(weights))
            assert len({tuple(route["systems"]) for route in routes}) == len(routes)
            lists.append(weights == least)
            # The last recharge is no part of the voyage.
            stated = [
                r["minutes"]["mean"] + drive * DAY if objective == "fastest" else r["costCredits"] for r in routes
            ]
            assert stated == weights
        reached.update([objective])
        reached.note(long=len(routes[0]["legs"]) > 8, five=len(routes) == 5)
    # Runners-up need not be the exact next best, though they mostly are.
    assert sum(lists) >= 0.8 * len(lists)
    reached.check("fastest", "cheapest")
