"""A reach is the first route of a plan to each system."""

import json

import pytest

from tests.oracles import hexes, visible
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.test_discovered import GENERATORS, answer
from tests.support import DAY, call


def distance(trip, start, end):
    stars = visible.systems(trip)
    if start is None or "hex" not in stars[start]:
        return None
    at = [(stars[star]["hex"]["col"], stars[star]["hex"]["row"]) for star in (start, end)]
    return hexes.distance(trip["map"].get("hexLayout", "oddQ"), *at)


def planned_to_each(ruleset, trip):
    found, start = [], trip["origin"].get("system")
    for star in visible.systems(trip):
        planned = answer("planRoute", ruleset, trip | {"destination": {"system": star}})
        if star != start and isinstance(planned, dict):
            figures = {field: planned["routes"][0][field] for field in ("minutes", "costCredits", "odds", "feasible")}
            found.append({"system": star, "hexes": distance(trip, start, star)} | figures)
    return found


@pytest.mark.parametrize(("ruleset", "generate"), GENERATORS, ids=["aether", "voidGate"])
def test_a_reach_is_the_first_route_to_each_system(ruleset, generate):
    reached = Reached()
    for rng in seeded(f"{ruleset} reaches", 30):
        trip = {field: value for field, value in generate(rng).items() if field not in ("destination", "via")}
        trip |= {"maxRoutes": 1} | some(rng, 0.3, deadlineMinutes=[5 * DAY, 30 * DAY])
        trip["ship"] |= some(rng, 0.3, credits=[0, 100, 6000])
        with showing(trip):
            expected = planned_to_each(ruleset, trip)
            result = call("findReach", ruleset, **trip)
            assert result["systems"] == expected
            hidden = {system["id"] for system in trip["map"]["systems"]} - set(visible.systems(trip))
            assert [star for star in hidden if star in json.dumps(result)] == []
            if expected:
                minutes, credits = rng.choice(expected)["minutes"]["median"], rng.choice(expected)["costCredits"]
                near = call("findReach", ruleset, **trip, withinMinutes=minutes, withinCredits=credits)["systems"]
                quick = [each for each in expected if each["minutes"]["median"] <= minutes]
                assert near == [each for each in quick if each["costCredits"] <= credits]
                reached.note(too_far=quick != expected, too_dear=near != quick)
        reached.note(
            hidden=hidden,
            out_of_reach=len(expected) < len(visible.systems(trip)) - 1,
            cannot_pay=any(not each["feasible"] for each in expected),
        )
    reached.check()
