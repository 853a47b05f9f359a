"""Spike drill odds, plans and landings, against the restated rules and brute force."""

import bisect
import itertools
import math

import pytest

from tests.oracles import brute_force, fuel, spike_drill_planner, spike_drill_trips
from tests.oracles import spike_drill_rules as rules
from tests.oracles.bills import assert_bill
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.figures import assert_chance
from tests.oracles.maps import OBJECTIVES
from tests.oracles.promises import Promises
from tests.oracles.spike_drill_planner import essence
from tests.oracles.test_objectives import check_better_route, note_reserve, split_by_purse
from tests.support import call, codes, refusal


def assert_odds(route, trip):
    arrival, safe = rules.odds(trip)
    assert_chance(route["odds"]["arrival"], arrival)
    assert_chance(route["odds"]["safeArrival"], safe)


def assert_times(route, trip, times):
    """Where there are very many, the rules let them be 1% out: of the mean, for the earlier ones."""
    arrival, order, stated = sum(times.values()), sorted(times), route["minutes"]
    totals = [0, *itertools.accumulate(times[minutes] for minutes in order)]
    mean = sum(minutes * times[minutes] for minutes in order) / arrival
    leeway = 0.01 if len(order) > 300 else 0

    def chances_by(minutes):
        """The least and the most that may be stated for this time."""
        out_by = leeway * max(mean, minutes)
        return [totals[bisect.bisect_right(order, end)] for end in (minutes - out_by, minutes + out_by)]

    assert stated["min"] == order[0]
    assert stated["mean"] == pytest.approx(mean, rel=max(3e-6, leeway))
    assert stated["median"] == pytest.approx(
        order[bisect.bisect_left(totals, arrival / 2 - 1e-12) - 1], rel=leeway, abs=0
    )
    # All but one in a million are in by `max`, and not long before it.
    assert 1 - chances_by(stated["max"])[1] / arrival < 1.5e-6
    assert 1 - chances_by(stated["max"] - 1)[0] / arrival > 0.5e-6
    curve = [(point["minutes"], point["chance"]) for point in route["arrivalBy"]]
    for minutes, chance in [*curve, (trip["deadlineMinutes"], route["odds"]["byDeadline"]["value"])]:
        least, most = chances_by(minutes)
        assert least - 2e-6 <= chance <= most + 2e-6


def assert_checks(route, trip):
    checked = {}
    for number, leg in enumerate(trip["legs"]):
        if leg["kind"] == "drill" or leg.get("trim"):
            checked[f"legs.{number}.check"] = leg
    assert [check["rollId"] for check in route["checks"]] == list(checked)
    for check in route["checks"]:
        leg = checked[check["rollId"]]
        assert check["target"] == sum(part["value"] for part in check["parts"]) == rules.difficulty(trip, leg)
        assert_chance(check["chance"], rules.pass_chance(trip, leg))


def test_the_figures_of_bare_legs():
    reached = Reached()
    for rng in seeded("spike drill odds", 24):
        trip = spike_drill_trips.bare_trip(rng)
        times = rules.arrival_times(trip)
        # On a possible time or a minute short of it, where an off-by-one would show.
        trip["deadlineMinutes"] = rng.choice(sorted(times)[:8]) - rng.randint(0, 1)
        with showing(trip):
            (route,) = call("planRoute", "spikeDrill", **trip)["routes"]
            assert_checks(route, trip)
            assert_odds(route, trip)
            assert_times(route, trip, times)
            assert_bill(route, rules.bill(trip))
        reached.update(field for leg in trip["legs"] for field in (leg["kind"], *leg))
        reached.update([*trip["houseRules"], *trip["navigator"]])
        reached.note(
            no_roll=any(check["dice"] is None for check in route["checks"]),
            hopeless=any(check["chance"]["value"] == 0 for check in route["checks"]),
            losses_carry_over=all(rules.drives_and_spares(trip)) and len(rules.drills(trip)) > 1,
            short=not route["feasible"],
        )
    reached.check(
        "trim", "rushed", "uncharted", "scoop", "refuel", "withinRegion", "pool", "starfarer", "noRollBelow", at_least=1
    )


def cannot_leave(trip, route):
    """The ship ends short of its reserve, or of the fuel to get to more, or with none and no money for any."""
    needed, left = rules.fuel_to_leave(trip), route.bill.fuel_left
    if not route.keeps_reserve:
        return True
    if needed != 0 or rules.has(trip, "fuelScoops"):
        return left < (1 if needed is None else needed)
    price = fuel.price(trip, {"origin": fuel.last_place(trip)}, 500)
    return not left and trip["ship"].get("credits", math.inf) < route.bill.credits + price


def check_plan(rng, trip, reached, promises):
    routes = spike_drill_planner.routes(trip)
    if not routes:
        assert refusal("planRoute", "spikeDrill", **trip).code == "noRoute"
        reached["noRoute"] += 1
        return
    free_choice = split_by_purse(rng, trip, routes)
    ranked = brute_force.ranked(trip, routes)[: trip["maxRoutes"]]
    actual = call("planRoute", "spikeDrill", **trip)["routes"]
    expected = promises.check(essence, trip, routes, actual)
    if None in expected:
        return
    for route, due in zip(actual, expected, strict=True):
        flown = trip | {"legs": due.legs}
        assert_bill(route, rules.bill(flown))
        assert_odds(route, flown)
        assert ("uncharted" in codes(route)) == due.uncharted
        if route["feasible"] and len(due.systems) > 1:
            assert ("cannotLeave" in codes(route)) == cannot_leave(trip, due)
        reached.update([*set(codes(route)) - {"betterRoute"}, *(leg["kind"] for leg in due.legs)])
        reached.note(
            buys_a_rutter=any(leg.get("rutter", {}).get("feeCredits") for leg in due.legs),
            buys_at_the_end=due.legs and due.legs[-1]["kind"] in ("refuel", "scoop"),
            buys_several_loads=any(leg.get("units", 0) > 1 for leg in due.legs),
        )
    reached.update([trip["objective"], *trip])
    check_better_route(trip, routes, actual[0])
    note_reserve(reached, trip, routes)
    reached.note(purse_changes_choice=ranked[0][0] != free_choice, list_cut_short=len(routes) > len(ranked))


def test_plans_match_brute_force():
    reached, promises = Reached(), Promises()
    for rng in seeded("spike drill plans", 120):
        trip = spike_drill_trips.request(rng)
        try:
            with showing(trip):
                check_plan(rng, trip, reached, promises)
        except brute_force.TooManyRoutes:
            continue
    promises.hold()
    notices = ["uncharted", "cannotLeave", "cannotPay"]
    reached.check(*OBJECTIVES, *notices, "noRoute", "via", "avoid", "discovered", "refuel", "scoop", "withinRegion")


def test_where_mishaps_land():
    reached = Reached()
    for rng in seeded("spike drill landings", 150):
        trip = {"map": spike_drill_trips.sector(rng, rng.randint(2, 9), 6, 6), "ship": {"driveRating": 10}}
        origin, target = rng.sample(list(rules.stars(trip)), 2)
        mishap, distance = rng.choice([3, 3, 4, 5]), rng.randint(1, 6)
        totals = {"check": 2, "mishap": mishap}
        landings = [rules.surge_landing(trip, origin, target)]
        if mishap != 3:
            totals |= {f"system.{index}": 2 for index in range(6)}
        else:
            totals["distance"] = distance
            landings = rules.spike_landings(trip, origin, target, distance)
        face = rng.randint(1, len(landings))
        if len(landings) > 1:
            totals["star"] = face
        trip["legs"] = [{"kind": "drill", "origin": {"system": origin}, "destination": {"system": target}}]
        trip["rolls"] = [{"id": f"legs.0.{name}", "total": total} for name, total in totals.items()]
        with showing(trip):
            voyage = call("resolveCrossing", "spikeDrill", **trip)
            assert (voyage["status"], voyage["location"]["system"]) == ("displaced", landings[face - 1])
            assert [roll["id"] for roll in voyage["rolls"]] == [roll["id"] for roll in trip["rolls"]]
            if len(landings) > 1:
                assert voyage["rolls"][-1]["options"] == landings
        reached.note(choice=len(landings) > 1, back_home=landings == [origin], surge=mishap > 3)
    reached.check()
