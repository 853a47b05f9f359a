"""The figures of whole journeys and the choices made by them, against an independent chain."""

import itertools

import pytest

from tests.oracles import attempts, brute_force, journeys, maps, visible, void_gate_rules
from tests.oracles.aether_planner import AetherPlanner, essence
from tests.oracles.cases import Reached, seeded, showing, some
from tests.oracles.test_discovered import answer
from tests.support import call

HALF_A_POINT = 0.005
# The chain lists every route from every landing, so it is kept to trips with few.
MOST_ROUTES = 12


def request(rng):
    trip = maps.aether_request(rng) | {"carryOn": True, "maxRoutes": rng.choice([1, 1, 3])}
    trip |= some(rng, 0.6, objective=["best"])
    trip["ship"] |= some(rng, 0.25, credits=[0, 100, 300])
    trip["ship"].pop("navCrew", None)
    return trip


def steady_request(rng):
    """A crew that needs few attempts, on whole days, so that few different times are possible."""
    trip = request(rng) | {"navigator": {"skill": rng.randint(1, 3)}, "houseRules": {}}
    trip["ship"].pop("speedReduction", None)
    return trip


def request_with_a_choice(rng):
    """The quicker a line is, the worse its rutter, so that several routes are sensible."""
    trip = {"map": maps.aether_map(rng, rng.randint(4, 6), 4), "includeHidden": True, "carryOn": True, "maxRoutes": 3}
    for line in trip["map"]["leyLines"]:
        rank, source = rng.choice([(1, "none"), (2, "atlas"), (2, "atlas"), (3, "readings"), (4, "survey")])
        line |= {"rank": rank, "rutter": {"source": source}, "stops": line["stops"][:3]}
        line["hopHexes"] = rng.choices([1, 2], k=len(line["stops"]) - 1)
    start, end, other = rng.sample([system["id"] for system in trip["map"]["systems"]], 3)
    trip |= {"origin": {"system": start}, "destination": {"system": end}, "navigator": {"skill": rng.randint(0, 2)}}
    return trip | {"ship": {}} | some(rng, 0.3, allowUncharted=[True], avoid=[[other]])


def request_short_of_stores(rng):
    """The last leg is the hardest, and its mishap may leave the ship adrift."""
    trip = request(rng) | {"trim": True, "via": []}
    system = visible.systems(trip)[trip["destination"]["system"]]
    goal, *others = system["regions"]
    for region in others:
        region["zone"] = rng.choice(["adrift", "outer"])
    goal["arrivalArea"] = False
    trip["destination"] = {"system": system["id"], "region": goal["id"], "surface": True}
    trip["ship"] |= {"kickBombs": rng.randint(0, 2), "fuel": rng.choice([0, 1, 1])}
    return trip


def for_each_trip(name, count, generate, check, reached):
    for rng in seeded(name, count):
        trip = generate(rng)
        try:
            routes = journeys.every_route(AetherPlanner(trip))
            if routes and len(routes) <= MOST_ROUTES:
                with showing(trip):
                    check(rng, trip, routes, reached)
        except (brute_force.TooManyRoutes, journeys.Undecided):
            continue


def restated(route, routes):
    """The brute-force route that has the legs of a planned one."""
    legs = list(map(essence, route["legs"]))
    found = [variant for variants in routes for variant in variants if list(map(essence, variant.legs)) == legs]
    assert found, "No route has these legs."
    return found[0]


def way_of(route):
    """Its systems and lines, whatever it buys."""
    return route.last_ties[1:]


def check_means(_rng, trip, routes, reached):
    planned = call("planRoute", "aether", **trip)["routes"]
    chain = journeys.Chain(trip)
    for route in planned:
        first = restated(route, routes)
        if not first.bill.has_stores:
            return
        due, journey = chain.figures(chain.first(first)), route["journey"]
        assert journey["minutes"]["mean"] == pytest.approx(due.mean, rel=0.001, abs=0.05)
        if not chain.has_a_close_call():
            assert journey["attempts"] == pytest.approx(due.attempts, rel=0.001)
            stated = journey["undamaged"], journey["wrecked"], journey["stranded"]
            # Tighter than promised, since half a point is more than most chances of a wreck.
            assert stated == pytest.approx((due.undamaged, due.wrecked, 1 - due.arrives), abs=0.0005)
        reached.note(stranded=due.arrives < 0.99, many_attempts=due.attempts > 5, uncharted=first.uncharted)
    if trip.get("objective", "best") == "best":
        check_best(trip, routes, planned, chain, reached)
    reached.update(list(trip))
    reached.note(
        gives_up_avoid=chain.gave_up_avoid,
        later_choice=any(len(options) > 1 for options in chain.options.values()),
        later_purchase=any(chosen.route.bill.credits for chosen in chain.chosen.values()),
        makes_a_stop=len({state.via for state in chain.options}) > 1,
    )


def check_best(trip, routes, planned, chain, reached):
    choices = [chain.first(route) for route in journeys.sensible(trip, routes)]
    chosen = restated(planned[0], routes)
    assert chosen.legs in [choice.route.legs for choice in choices]
    assert chain.score(chain.first(chosen)) <= min(map(chain.score, choices)) * 1.001
    plain = [variants[0] for variants in brute_force.ranked(trip, routes)]
    choices.sort(key=chain.score)
    scores = list(map(chain.score, choices))
    if all(better * 1.001 < worse for better, worse in itertools.pairwise(scores)):
        ways = []
        for route in [choice.route for choice in choices] + plain:
            if way_of(route) not in ways:
                ways.append(way_of(route))
        assert [way_of(restated(route, routes)) for route in planned] == ways[: trip["maxRoutes"]]
    reached.note(first_choice=len(choices) > 1, journey_changes_the_route=way_of(plain[0]) != way_of(chosen))


def test_means_and_best_routes_match_the_chain():
    reached = Reached()
    for_each_trip("journeys", 55, request, check_means, reached)
    for_each_trip("journeys short of stores", 20, request_short_of_stores, check_means, reached)
    for_each_trip("journeys with a choice", 70, request_with_a_choice, check_means, reached)
    reached.check("via", "avoid", "trim", "rushed", "avoidDropZones", "allowUncharted", at_least=1)


def chance_by(arrived, minutes):
    return sum(chance for minute, chance in arrived.items() if minute <= minutes)


def check_times(rng, trip, routes, reached):
    due = journeys.sensible(trip, routes)[0]
    # Arrivals cluster just after the first attempt's time and its multiples, where a coarse grid is furthest out.
    trip["deadlineMinutes"] = int(due.minutes * rng.choice([1, 1.5, 2, 3])) + rng.choice([0, 30, 90, 200])
    check_curve(trip, routes, reached)


def check_curve(trip, routes, reached):
    route = call("planRoute", "aether", **trip)["routes"][0]
    chain, first, journey = journeys.Chain(trip), restated(route, routes), route["journey"]
    if not first.bill.has_stores:
        return
    first = chain.first(first)
    figures = chain.figures(first)
    if chain.has_a_close_call() or figures.attempts > 4:
        return
    curve = journey["arrivalBy"]
    arrived, lost = chain.arrivals(first, max(trip["deadlineMinutes"], curve[-1]["minutes"] * 1.01))
    slack = HALF_A_POINT + lost
    assert journey["byDeadline"] == pytest.approx(chance_by(arrived, trip["deadlineMinutes"]), abs=slack)
    for point in curve:
        assert point["chance"] == pytest.approx(chance_by(arrived, point["minutes"]), abs=slack)
    assert curve[-1]["chance"] >= 0.99 * figures.arrives - HALF_A_POINT
    for name, share in (("median", 0.5), ("p90", 0.9)):
        minutes = journey["minutes"][name]
        assert chance_by(arrived, minutes * 1.01) >= share * figures.arrives - slack
        assert chance_by(arrived, minutes * 0.99 - 1) <= share * figures.arrives + slack
    reached.note(followed_closely=lost < 0.001, later_attempts_count=journey["byDeadline"] > first.route.arrival + 0.02)


def test_deadlines_curves_and_quantiles_match_the_chain():
    reached = Reached()
    for_each_trip("journey times", 16, steady_request, check_times, reached)
    reached.check()


def test_many_thin_branches_that_arrive_together():
    # Three Aether legs split each attempt finely, and the arrivals bunch at steps of 12 hours.
    systems = [{"id": star, "regions": [{"id": "x"}, {"id": "y"}, {"id": "z"}, {"id": "w"}]} for star in "abcd"]
    first = {"id": "l", "rank": 1, "stops": ["c", "b", "a"], "hopHexes": [1, 3], "rutter": {"source": "readings"}}
    chart = {"systems": systems, "leyLines": [first, first | {"id": "m", "stops": ["c", "d"], "hopHexes": [1]}]}
    trip = {"map": chart, "origin": {"system": "a"}, "via": ["b"], "destination": {"system": "d", "region": "x"}}
    trip |= {"navigator": {"skill": 1}, "ship": {}, "trim": True, "carryOn": True, "deadlineMinutes": 12_840}
    check_curve(trip, journeys.every_route(AetherPlanner(trip)), Reached())


def chance_in_time(chain, route):
    deadline = chain.trip["deadlineMinutes"]
    if chain.trip["carryOn"]:
        return sum(chain.arrivals(chain.first(route), deadline)[0].values())
    found = 0
    for ending in attempts.endings(chain.trip, route.legs, (chain.trip["ship"].get("chargeMinutes", 0),)):
        if ending.place is None:
            found += ending.chance * chance_by(attempts.spread(ending.throws), deadline)
    return found


def check_on_time(rng, trip, _routes, reached):
    trip |= {"objective": "onTime", "carryOn": rng.random() < 0.4, "maxRoutes": 1}
    routes, weighed = [], []
    for trim in (False, True):
        plain = trip | {"objective": "best", "trim": trim}
        own = journeys.every_route(AetherPlanner(plain))
        weighed += journeys.sensible(plain, own) + [variants[0] for variants in brute_force.ranked(plain, own)[:3]]
        routes += own
    weighed = journeys.top_tier(trip | {"objective": "best"}, [weighed])
    if not weighed[0].bill.has_stores:
        return
    trip["deadlineMinutes"] = int(rng.choice(weighed).minutes * rng.choice([1, 1, 1.2, 2])) + rng.choice([0, 200])
    route = call("planRoute", "aether", **trip)["routes"][0]
    chosen, chain = restated(route, routes), journeys.Chain(trip)
    assert chosen in journeys.top_tier(trip | {"objective": "best"}, routes)
    chance, most = chance_in_time(chain, chosen), max(chance_in_time(chain, each) for each in weighed)
    if not trip["carryOn"]:
        assert route["odds"]["byDeadline"]["value"] == pytest.approx(chance)
        assert chance >= most - 1e-9
    elif not chain.has_a_close_call():
        assert route["journey"]["byDeadline"] == pytest.approx(chance, abs=HALF_A_POINT)
        assert chance >= most - HALF_A_POINT
    trims = any(leg.get("trim") for leg in chosen.legs)
    reached.note(
        trims_unasked=trims and not trip.get("trim"),
        drops_trim=trip.get("trim") and not trims,
        buys=chosen.bill.credits,
        carries_on=trip["carryOn"],
    )


def test_on_time_has_the_best_chance_of_the_routes_that_it_weighs():
    reached = Reached()
    for_each_trip("on time", 50, steady_request, check_on_time, reached)
    reached.check()


def test_a_void_gate_journey_is_its_one_attempt():
    reached = Reached()
    for rng in seeded("void gate journeys", 40):
        trip = maps.void_gate_request(rng) | {"maxRoutes": 1}
        planned = answer("planRoute", "voidGate", trip)
        if not isinstance(planned, dict) or not planned["routes"][0]["legs"]:
            continue
        (alone,) = planned["routes"]
        trip |= {"carryOn": True, "deadlineMinutes": alone["minutes"]["median"]}
        with showing(trip):
            (route,) = call("planRoute", "voidGate", **trip)["routes"]
            assert route["legs"] == alone["legs"]
            legs = [{field: value for field, value in leg.items() if value is not None} for leg in route["legs"]]
            flown, journey = trip | {"legs": legs}, route["journey"]
            times, safe = void_gate_rules.arrival_times(flown), void_gate_rules.arrival(flown)[1]
            assert (journey["attempts"], journey["wrecked"], journey["stranded"]) == (1, 0, 0)
            assert journey["undamaged"] == pytest.approx(safe, abs=0.0005)
            assert journey["byDeadline"] == pytest.approx(chance_by(times, trip["deadlineMinutes"]), abs=HALF_A_POINT)
            assert journey["minutes"]["mean"] == pytest.approx(void_gate_rules.planning_minutes(flown), rel=0.001)
            for name, share in (("median", 0.5), ("p90", 0.9)):
                quantile = journey["minutes"][name]
                assert chance_by(times, quantile * 0.99) - HALF_A_POINT <= share
                assert chance_by(times, quantile * 1.01) + HALF_A_POINT >= share
        reached.note(may_be_damaged=safe < 1, varies=len(times) > 10)
    reached.check()
