"""The exact odds of bare legs, against icepool."""

import pytest

from tests.oracles import aether_rules, trips, void_gate_rules
from tests.oracles.bills import assert_bill
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.figures import assert_chance, assert_figures
from tests.support import call, codes


def planned(rng, ruleset, rules, trip):
    if rng.random() < 0.8:
        # On a possible time or a minute short of it, where an off-by-one would show.
        trip["deadlineMinutes"] = max(0, rng.choice(sorted(rules.arrival_times(trip))) - rng.randint(0, 1))
    with showing(trip):
        (route,) = call("planRoute", ruleset, **trip)["routes"]
        assert_figures(route, rules, trip)
        assert_bill(route, rules.bill(trip))
        assert ("uncharted" in codes(route)) == rules.uncharted(trip)
    return route


def fees(legs):
    return sum(leg.get("rutter", {}).get("feeCredits", 0) for leg in legs)


def repaired_in_time(rules, trip):
    unrepaired = trip | {"legs": [leg for leg in trip["legs"] if leg["kind"] != "repair"]}
    return rules.bill(unrepaired).crippled and not rules.bill(trip).crippled


def test_aether_odds():
    reached = Reached()
    for rng in seeded("aether odds", 80):
        trip = trips.aether_trip(rng)
        route = planned(rng, "aether", aether_rules, trip)
        groups = aether_rules.aether_checks(trip["legs"])
        reached.update(field for leg in trip["legs"] for field in (leg["kind"], *leg))
        reached.update([*trip["houseRules"], *trip["ship"], trip["navigator"].get("pool", "2d6")])
        reached.note(
            shared_check=any(len(group) > 1 for group in groups),
            several_checks=len(groups) > 1,
            realspace_trim=len(route["checks"]) > len(groups),
            no_roll=any(check["dice"] is None for check in route["checks"]),
            hopeless=any(check["chance"]["value"] == 0 for check in route["checks"]),
            damage_risk=route["odds"]["arrival"] != route["odds"]["safeArrival"],
            thinned=len(route["arrivalBy"]) > 30,
            short=not route["feasible"],
            crippled="shipCrippled" in codes(route),
            repaired_in_time=repaired_in_time(aether_rules, trip),
            fee_waived=fees(trip["legs"]) > fees(aether_rules.as_flown(trip)),
            several_units_short=aether_rules.bill(trip).missing_fuel > 1,
            rushed_escape=trip["ship"].get("rushedJump") and aether_rules.in_aether(trip["legs"][0]),
            drops_back=trip["ship"].get("inAether") and not aether_rules.in_aether(trip["legs"][0]),
        )
    flags = [*aether_rules.RISKS, "rollSeparately", "difficultyModifier", "lowGravity", "chargeMinutes"]
    reached.check(*trips.AETHER_KINDS, *flags, *aether_rules.POOLS, "mishap16", "noRollBelow", "fuelPriceCredits")


def test_void_gate_odds():
    reached = Reached()
    for rng in seeded("void gate odds", 120):
        trip = trips.void_gate_trip(rng)
        route = planned(rng, "voidGate", void_gate_rules, trip)
        reached.update(leg[field] for leg in trip["legs"] for field in ("kind", "grade", "unit") if field in leg)
        reached.update([*trip["houseRules"], *trip["ship"]])
        reached.note(
            no_navigator="navigator" not in trip,
            over_100=any(check["target"] > 100 for check in route["checks"]),
            under_5=any(check["target"] < 5 for check in route["checks"]),
            unmapped=any(leg.get("mapped") is False for leg in trip["legs"]),
            district=any(leg.get("interDistrict") for leg in trip["legs"]),
            short=not route["feasible"],
            crippled="shipCrippled" in codes(route),
            repaired_in_time=repaired_in_time(void_gate_rules, trip),
        )
    house = ["feeBasis", "daysPerMonth", "gatelessCritical", "herculeanDivisor"]
    reached.check(*trips.VOID_GATE_KINDS, *void_gate_rules.GRADES, *house, "years", "rechargeMinutes")


def with_trim(trip, trim):
    """Advice adds no trim to a rank-1 line, but keeps one that the caller wrote there."""

    def advised(leg):
        return leg | {"trim": trim and (leg.get("rank") != 1 or "trim" in leg)}

    return trip | {"legs": [advised(leg) if aether_rules.in_aether(leg) else leg for leg in trip["legs"]]}


def test_trim_advice():
    reached = Reached()
    for rng in seeded("trim advice", 100):
        trip = trips.aether_trip(rng)
        with showing(trip):
            advice = call("planRoute", "aether", **trip)["routes"][0]["trimAdvice"]
            reached.note(no_advice=advice is None)
            if not any(map(aether_rules.in_aether, trip["legs"])):
                assert advice is None
                continue
            trimmed, plain = with_trim(trip, True), with_trim(trip, False)
            saved = aether_rules.planning_minutes(plain) - aether_rules.planning_minutes(trimmed)
            assert advice["minutesSaved"] == pytest.approx(saved, abs=0.5)
            for name, variant in (("Trimmed", trimmed), ("Untrimmed", plain)):
                arrival, safe = aether_rules.arrival(variant)
                assert_chance(advice[f"arrival{name}"], arrival)
                assert_chance(advice[f"safeArrival{name}"], safe)
            reached.note(saves=saved, saves_nothing=not saved, already_trimmed=trimmed["legs"] == trip["legs"])
    reached.check()
