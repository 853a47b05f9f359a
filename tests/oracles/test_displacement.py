"""Where each mishap can put the ship, against the rulings restated."""

import itertools

import networkx as nx

from tests.oracles import maps, trips, visible
from tests.oracles.aether_rules import ENTRY_MINUTES, line_minutes
from tests.oracles.brute_force import BETWEEN
from tests.oracles.cases import Reached, seeded, showing, some
from tests.support import call, codes

MISHAPS = {"energySpike": [3], "shearSurge": [4, 5], "powerSpike": [6, 7, 8], "offCourse": [9, 10, 11, 12]}
# The leg's difficulty is 7 + 2 + 3, and the power spike's check is 2 harder.
HARD_LEG = {"rutter": {"source": "atlas"}, "difficultyModifier": 3}
RECOVERY_TARGET = 14


def three_nearest(trip, distances, leave_out):
    order = [star for star in visible.systems(trip) if star in distances and star not in leave_out]
    nearest = sorted(order, key=distances.get)[:3]
    return [star for star in order if star in nearest]


def along(line, mark):
    return {stop: abs(own - mark) for stop, own in line.marks.items()}


def by_any_line(trip, line, mark):
    graph = nx.Graph()
    hops = [
        (a, b, each.marks[b] - each.marks[a]) for each in visible.lines(trip) for a, b in itertools.pairwise(each.marks)
    ]
    # Of two lines between the same stars, the one that is added last stands.
    graph.add_weighted_edges_from(sorted(hops, key=lambda hop: -hop[2]))
    graph.add_weighted_edges_from((BETWEEN, stop, hexes) for stop, hexes in along(line, mark).items())
    return nx.single_source_dijkstra_path_length(graph, BETWEEN)


def stars_at(line, *marks):
    return {stop for stop, mark in line.marks.items() if mark in marks}


def off_course(trip, line, start, end):
    """The days to each star that the ship may drift to, by the quickest way or by the house rule."""
    stretch = [stop for stop, mark in line.marks.items() if min(start, end) <= mark <= max(start, end) and mark != end]
    ways = [(stop, abs(line.marks[stop] - start) * line.rank) for stop in stretch]
    for (fork, days), branch in itertools.product(list(ways), visible.lines(trip)):
        if branch.id != line.id and fork in branch.marks:
            ways += [(star, days + hexes * branch.rank) for star, hexes in along(branch, branch.marks[fork]).items()]
    quickest = dict(sorted(ways, key=lambda way: -way[1]))
    if trip.get("houseRules", {}).get("driftTime") == "legTime":
        quickest = dict.fromkeys(quickest, abs(end - start) * line.rank)
    stars = set(quickest) - stars_at(line, start, end)
    return {star: quickest[star] for star in visible.systems(trip) if star in stars}


def overshoots(line, end, stars):
    before = [stop for stop, mark in line.marks.items() if mark < end]
    after = [stop for stop, mark in line.marks.items() if mark > end]
    return [onward[:stars][-1] for onward in (before[::-1], after) if onward]


def mishap(rng, trip, leg):
    """A row, the margin by which a recovery fails, and the request that throws both."""
    row, margin = rng.choice(list(MISHAPS)), rng.choice([2, 2, 3, 4, 12])
    # With this bonus a recovery can fail by as little as 1, and the first check still fails on a 2.
    navigator, margin = {"skill": 1}, margin - 1
    totals = {"check": 2, "mishap": rng.choice(MISHAPS[row]), "recovery": RECOVERY_TARGET - 1 - margin}
    rolls = [{"id": f"legs.0.{purpose}", "total": total} for purpose, total in totals.items()]
    return row, margin, trip | {"legs": [leg | HARD_LEG], "navigator": navigator, "rolls": rolls, "seed": "astray"}


def assert_choice(request, purpose, places):
    """Face n of the choice leads to the nth place, and one place needs no roll. Returns each face's result."""
    results = []
    for face, place in enumerate(places, start=1):
        roll = {"id": f"legs.0.{purpose}", "faces": [face]}
        result = call("resolveCrossing", "aether", **request | {"rolls": [*request["rolls"], roll]})
        assert result["status"] == "displaced"
        assert {field: result["location"][field] for field in place} == place
        choices = [each for each in result["rolls"] if each["options"]]
        assert [(each["id"], len(each["options"])) for each in choices] == [(roll["id"], len(places))] * (
            len(places) > 1
        )
        if choices and purpose != "direction":
            assert choices[0]["options"] == [each.get("region") or each["system"] for each in places]
        results.append(result)
    return results


def charted(rng):
    return {"map": maps.aether_map(rng, rng.randint(3, 12), rng.randint(1, 5))} | some(rng, 0.15, includeHidden=[True])


def end_on(rng, line):
    """A star of the line or a point between two, and its hexes from the line's start."""
    point = maps.point_on(rng, line) if rng.random() < 0.4 else None
    if point:
        return point, visible.mark_of(line, point["between"])
    star = rng.choice(list(line.marks))
    return {"system": star}, line.marks[star]


def stretch_of(rng, line):
    """A leg along the line, with the marks of its ends. One that ends between stars is an early exit."""
    (origin, start), (destination, end) = end_on(rng, line), end_on(rng, line)
    while start == end:
        destination, end = end_on(rng, line)
    leg = {"kind": "leyLine", "line": line.id, "origin": origin}
    if "system" in destination and rng.random() < 0.8:
        return leg | {"destination": destination}, start, end
    ahead = [stop for stop, mark in line.marks.items() if (mark - start) * (end - start) > 0]
    return leg | {"hexes": abs(end - start), "toward": rng.choice(ahead)}, start, end


def place_at(line, start, end):
    """Where a ship is that has sailed from one mark to another."""
    sailed = sorted(line.marks, key=line.marks.get, reverse=end < start)
    for behind, ahead in itertools.pairwise(sailed):
        if (line.marks[behind] - end) * (line.marks[ahead] - end) < 0:
            point = {"line": line.id, "origin": behind, "toward": ahead, "hexes": abs(end - line.marks[behind])}
            return {"system": None, "between": point}
    return {"system": stars_at(line, end).pop(), "between": None}


def test_where_a_leg_ends():
    reached = Reached()
    for rng in seeded("early exits", 200):
        trip = charted(rng)
        if not visible.lines(trip):
            continue
        line = rng.choice(visible.lines(trip))
        leg, start, end = stretch_of(rng, line)
        request = trip | {"legs": [leg], "navigator": {"autoSuccessUpTo": 13}, "seed": "exit"}
        expected = place_at(line, start, end)
        with showing(request):
            result = call("resolveCrossing", "aether", **request)
            assert {field: result["location"][field] for field in expected} == expected
            assert result["minutes"] == entry_minutes(leg) + line_minutes(line.rank, abs(end - start), 0)
        reached[bool(leg["origin"].get("between")), "toward" in leg, bool(expected["between"])] += 1
    reached.check(*itertools.product([False, True], [True], [False, True]), (True, False, False))


def entry_minutes(leg):
    return ENTRY_MINUTES["deep" if "between" in leg["origin"] else "outer"]


def test_displacement_on_a_ley_line():
    reached = Reached()
    for rng in seeded("displaced on a line", 250):
        trip = charted(rng) | {"ship": some(rng, 0.4, speedReduction=trips.REDUCTIONS)}
        trip["houseRules"] = some(rng, 0.3, driftTime=["legTime"])
        if not visible.lines(trip):
            continue
        line = rng.choice(visible.lines(trip))
        leg, start, end = stretch_of(rng, line)
        row, margin, request = mishap(rng, trip, leg)
        drift = off_course(trip, line, start, end) if row == "offCourse" else {}
        stars = {
            "energySpike": three_nearest(trip, along(line, end), stars_at(line, end)),
            "shearSurge": three_nearest(trip, by_any_line(trip, line, start), stars_at(line, start, end)),
            "powerSpike": overshoots(line, end, margin),
            "offCourse": list(drift),
        }[row]
        ordinary, reduction = abs(end - start) * line.rank, trip["ship"].get("speedReduction", 0)
        with showing(request):
            places = [{"system": star, "region": None} for star in stars] or [{"system": leg["origin"].get("system")}]
            for result in assert_choice(request, "direction" if row == "powerSpike" else "star", places):
                days = drift.get(result["location"]["system"], ordinary)
                assert result["minutes"] == entry_minutes(leg) + line_minutes(1, days, reduction)
                assert "strayedToDestination" not in codes(result)
                if result["location"]["between"]:
                    assert visible.mark_of(line, result["location"]["between"]) == start
                reached.note(drifts_longer=days > ordinary, drifts_less=days < ordinary)
        reached[row, min(len(stars), 2)] += 1
        reached[row, "from between"] += "between" in leg["origin"]
        reached[row, "to between"] += not stars_at(line, end)
    reached.check(*itertools.product(MISHAPS, [1, 2]), ("shearSurge", 0), ("offCourse", 0))


def test_displacement_between_regions():
    reached = Reached()
    for rng in seeded("displaced in a system", 300):
        trip = charted(rng)
        star, system = rng.choice(list(visible.systems(trip).items()))
        regions = [region["id"] for region in visible.shown(trip, system["regions"])]
        goal = rng.choice(regions)
        leg = {"kind": "betweenRegions", "origin": {"system": star}, "destination": {"system": star, "region": goal}}
        row, _, request = mishap(rng, trip, leg)
        line = next((line for line in visible.lines(trip) if star in line.marks), None)
        purpose, places = "region", [{"system": star, "region": region} for region in regions if region != goal]
        if row == "energySpike" and line:
            nearest = three_nearest(trip, along(line, line.marks[star]), {star})
            purpose, places = "star", [{"system": near} for near in nearest]
        with showing(request):
            assert_choice(request, purpose, places or [{"system": star, "region": None}])
            if not places:
                assert "gmDecides" in [each["code"] for each in call("resolveCrossing", "aether", **request)["notices"]]
        reached[row, purpose] += 1
        reached.note(no_other_region=not places, one_place=len(places) == 1)
    reached.check(*itertools.product(MISHAPS, ["region"]), ("energySpike", "star"))
