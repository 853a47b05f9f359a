"""Spike drill odds, plans and landings, against the restated rules and brute force."""

import itertools
import math

import pytest

from tests.oracles import brute_force, spike_drill_planner, spike_drill_trips, visible
from tests.oracles import spike_drill_rules as rules
from tests.oracles.bills import assert_bill
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.figures import assert_chance
from tests.oracles.maps import OBJECTIVES
from tests.oracles.spike_drill_planner import essence
from tests.oracles.test_objectives import split_by_purse
from tests.support import call, codes, refusal


def assert_odds(route, trip):
    arrival, safe = rules.odds(trip)
    assert_chance(route["odds"]["arrival"], arrival)
    assert_chance(route["odds"]["safeArrival"], safe)


def assert_times(route, trip, times):
    arrival, order = sum(times.values()), sorted(times)
    by = dict(zip(order, itertools.accumulate(times[minutes] for minutes in order), strict=True))
    stated = route["minutes"]
    assert stated["min"] == order[0]
    assert stated["mean"] == pytest.approx(sum(minutes * times[minutes] for minutes in order) / arrival, rel=3e-6)
    assert stated["median"] == next(minutes for minutes in order if by[minutes] >= arrival / 2 - 1e-12)
    # All but one in a million are in by `max`, and not long before it.
    assert 1 - by[stated["max"]] / arrival < 1.5e-6
    assert 1 - (by[stated["max"]] - times[stated["max"]]) / arrival > 0.5e-6
    for point in route["arrivalBy"]:
        assert point["chance"] == pytest.approx(by[point["minutes"]], abs=2e-6)
    assert route["odds"]["byDeadline"]["value"] == pytest.approx(
        sum(times[minutes] for minutes in order if minutes <= trip["deadlineMinutes"]), abs=2e-6
    )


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
    for rng in seeded("spike drill odds", 60):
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
    reached.check("trim", "rushed", "uncharted", "scoop", "refuel", "withinRegion", "pool", "starfarer", "noRollBelow")


def chosen(route, variants):
    """The variant that the service flies."""
    stated = list(map(essence, route["legs"]))
    matches = [variant for variant in variants if list(map(essence, variant.legs)) == stated]
    assert matches, f"{stated} is not among the likes of {list(map(essence, variants[0].legs))}"
    return matches[0]


def cannot_leave(trip, route):
    ship, fuel = trip["ship"], rules.first_fuel(trip)
    for leg in route.legs:
        fuel = rules.fuel_after(trip, fuel, leg)
    sold = visible.systems(trip)[trip["destination"]["system"]].get("colonized")
    can_pay = ship.get("credits", math.inf) >= route.bill.credits + trip["houseRules"].get("fuelPriceCredits", 500)
    return not (fuel or rules.has(trip, "fuelScoops") or (sold and can_pay))


def check_plan(rng, trip, reached):
    routes = spike_drill_planner.routes(trip)
    if not routes:
        assert refusal("planRoute", "spikeDrill", **trip).code == "noRoute"
        reached["noRoute"] += 1
        return
    free_choice = split_by_purse(rng, trip, routes)
    ranked = brute_force.ranked(trip, routes)[: trip["maxRoutes"]]
    actual = call("planRoute", "spikeDrill", **trip)["routes"]
    for route, variants in zip(actual, ranked, strict=True):
        if not variants[0].bill.has_stores:
            # The rules leave open what a route that must run dry buys, and so its rank among others that do.
            assert route["shortfall"]["fuel"]
            variants = next(each for each in routes if each[0].systems == route["systems"])
        assert route["systems"] == variants[0].systems
        due = chosen(route, variants)
        flown = trip | {"legs": due.legs}
        assert_bill(route, rules.bill(flown))
        assert_odds(route, flown)
        assert ("uncharted" in codes(route)) == due.uncharted
        if route["feasible"] and len(due.systems) > 1:
            assert ("cannotLeave" in codes(route)) == cannot_leave(trip, due)
        reached.update([*codes(route), *(leg["kind"] for leg in due.legs)])
        reached.note(
            buys_a_rutter=any(leg.get("rutter", {}).get("feeCredits") for leg in due.legs),
            buys_several_loads=any(leg.get("units", 0) > 1 for leg in due.legs),
        )
    reached.update([trip["objective"], *trip])
    reached.note(purse_changes_choice=ranked[0][0] != free_choice, list_cut_short=len(routes) > len(ranked))


def test_plans_match_brute_force():
    reached = Reached()
    for rng in seeded("spike drill plans", 200):
        trip = spike_drill_trips.request(rng)
        try:
            with showing(trip):
                check_plan(rng, trip, reached)
        except brute_force.TooManyRoutes:
            continue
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
