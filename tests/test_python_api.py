import copy
import subprocess
import sys

import pytest

import leygate
from leygate.rulesets.aether.schema import AetherLeg, AetherShip, AetherTrip
from leygate.rulesets.void_gate.quote import QuoteRequest
from tests.support import DAY, REGISTRY, ROOT

SHEETS = ROOT / "examples" / "sheets"
LINE = {"kind": "leyLine", "rank": 3, "hexes": 2}
EXAMPLES = [(offer, example) for offers in REGISTRY.offers.values() for offer in offers for example in offer.examples]


@pytest.mark.parametrize(("offer", "example"), EXAMPLES, ids=lambda value: getattr(value, "name", ""))
def test_a_dict_and_a_model_get_the_same_answer_and_neither_is_changed(offer, example):
    body = {"ruleset": offer.ruleset.name, **copy.deepcopy(example)}
    model = offer.request.model_validate(example)
    before = copy.deepcopy((body, model))
    function = getattr(leygate, "".join(f"_{each.lower()}" if each.isupper() else each for each in offer.name))
    assert function(body) == function(model) == function(model)
    assert (body, model) == before


def test_a_second_run_does_not_spend_the_ships_credits_again():
    ship = AetherShip(credits=500, fuel=0, systems=[{"name": "Hold"}])
    trip = AetherTrip(legs=[AetherLeg(kind="refuel", units=2)], ship=ship)
    assert [leygate.resolve_crossing(trip).ship.credits for _ in range(2)] == [400, 400]
    assert (ship.credits, ship.fuel) == (500, 0)


def test_a_run_goes_on_by_next_with_its_calls():
    chart = leygate.load_map(SHEETS / "gates.csv", ruleset="voidGate")
    calls = [{"place": {"system": name}} for name in ("Reckon", "Tally")]
    trip = {"ruleset": "voidGate", "map": chart, "origin": {"system": "Tally"}, "calls": calls}
    fare = leygate.plan_route(trip | {"ship": {"driveRating": 1}}).routes[0].leg_figures[0].cost_credits
    voyage = leygate.resolve_crossing(trip | {"ship": {"driveRating": 1, "credits": fare}})
    assert (voyage.status, voyage.systems, len(voyage.next.calls)) == ("halted", ["tally", "reckon"], 1)
    voyage = leygate.resolve_crossing(trip | voyage.next.model_dump() | {"ship": {"driveRating": 1}})
    assert (voyage.status, voyage.systems, voyage.next) == ("arrived", ["reckon", "tally"], None)


def test_a_loaded_map_goes_into_a_request():
    chart = leygate.load_map(SHEETS / "gates.csv", ruleset="voidGate")
    ends = {"origin": {"system": "Tally"}, "destination": {"system": "Reckon"}}
    plan = leygate.plan_route({"ruleset": "voidGate", "map": chart, "ship": {"driveRating": 1}, **ends})
    assert plan.routes[0].systems == ["tally", "reckon"]


@pytest.mark.parametrize("typed", [False, True])
def test_play_out_asks_for_each_check_in_turn(typed):
    asked, throws = [], iter([[1, 1], 12])

    def throw(pending, so_far):
        asked.append((pending.id, so_far.status))
        return next(throws)

    trip = {"legs": [LINE], "rolls": [{"id": "legs.0.mishap", "total": 14}]}
    voyage = leygate.play_out(AetherTrip.model_validate(trip) if typed else {"ruleset": "aether", **trip}, throw)
    assert asked == [("legs.0.check", "awaitingRoll"), ("legs.0.check.2", "awaitingRoll")]
    assert (voyage.status, voyage.minutes, len(trip["rolls"])) == ("arrived", 6 * DAY + 30, 1)


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: leygate.plan_route({"legs": []}), "invalidRequest"),
        (lambda: leygate.plan_route("Tallow"), "invalidRequest"),
        (lambda: leygate.plan_route(QuoteRequest()), "invalidRequest"),
        (lambda: leygate.plan_route({"ruleset": "aether", "legs": [{"kind": "warp"}]}), "invalidRequest"),
        (lambda: leygate.plan_route({"ruleset": "aether"}), "invalidTrip"),
        (lambda: leygate.call("fly", {}), "notFound"),
        (lambda: leygate.load_map("missing.csv", ruleset="aether"), "invalidFile"),
        (lambda: leygate.load_map(SHEETS / "gates.csv", ruleset="warp"), "invalidRequest"),
        (lambda: leygate.play_out({"ruleset": "aether", "legs": [LINE]}, lambda *_: [7, 1]), "invalidRoll"),
    ],
)
def test_every_error_is_of_one_family(attempt, code):
    with pytest.raises(leygate.LeygateError) as raised:
        attempt()
    assert raised.value.code == code


def test_no_web_framework_is_imported():
    program = (
        "import sys, leygate; leygate.plan_route({'ruleset': 'aether', 'legs': []}); "
        "print(sorted({'starlette', 'strawberry', 'graphql', 'uvicorn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_a_typed_trip_takes_calls():
    sky = leygate.load_map(SHEETS.parent / "maps" / "lantern-reach.json", ruleset="aether")
    fields = {"map": sky, "origin": {"system": "Tallow"}, "calls": [{"place": {"system": "Cresset"}, "stayMinutes": 9}]}
    route = leygate.plan_route(AetherTrip(**fields)).routes[0]
    assert route == leygate.plan_route({"ruleset": "aether", **fields}).routes[0]
    assert (route.legs[-1].minutes, route.legs[-1].call) == (9, 0)
