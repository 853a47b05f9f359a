"""A plugin's `Landings` may list whole places."""

import dataclasses
from typing import Literal

import pytest

from leygate import plugin as lg
from leygate.refusals import Refusal
from leygate.registry import Registry
from tests.fixtures import skip_drive_0_2_0 as skip_drive
from tests.support import codes, place


class Place(lg.Place):
    reef: int | None = None

    def in_words(self, name):
        return self.reef and f"reef {self.reef}"


class Leg(lg.Leg[Place]):
    kind: Literal["skip"]


class Trip(lg.Trip[skip_drive.Map, Leg, Place, skip_drive.Ship, skip_drive.HouseRules]): ...


@dataclasses.dataclass(frozen=True, kw_only=True)
class Toss(lg.Move):
    """It takes an hour, and strays on a 1 of a d2."""

    kind, title, jumps = "skip", "the skip", True

    def fly(self, log):
        astray = log.stray("tossed").minutes if log.roll("toss", "1d2", "the toss") == 1 else 0
        log.travel("skip", 60 + astray, "Skips.")


SYSTEMS = [
    {"id": "a", "name": "Ash", "regions": [{"id": "r", "sites": [{"id": "s"}, {"id": "t"}]}]},
    {"id": "b", "name": "Brine", "regions": [{"id": "q"}]},
]
TRIP = {"map": {"systems": SYSTEMS}, "origin": {"system": "a"}, "destination": {"system": "b"}, "seed": "s"}


def call(operation, landings, totals=(), **fields):
    class Tossing(lg.Travel[Trip]):
        trip_type, move_types, purposes = Trip, [Toss], ["toss", "star"]

        def take(self, state, leg, end, pointer):
            return lg.Passage(state, leg, Toss(), end)

        def ways(self, origin, stops):
            return [lg.Way(("a", "b"), kind=1)]

        def moves(self, state, way, hexes):
            return [Toss()]

        def leg(self, state, way, move, destination):
            return Leg(kind="skip", origin=state.place, destination=destination)

        def landings(self, passage, mishap):
            return landings

    registry = Registry([dataclasses.replace(skip_drive.RULESET, travel=Tossing)])
    rolls = [{"id": f"legs.{name}", "total": total} for name, total in dict(totals).items()]
    return registry.call(operation, {"ruleset": "skipDrive", **TRIP, "rolls": rolls, **fields}).model_dump()


@pytest.mark.parametrize(
    ("spot", "option", "location", "arrives"),
    [
        (Place(system="a"), "a", "a", 1),
        (Place(system="Ash"), "a", "a", 1),
        (lg.Place(system="a"), "a", "a", 1),
        (Place(system="a", region="r"), "r", "a/r", 1),
        (Place(region="r"), "r", "a/r", 1),
        (Place(system="a", region="r", site="t"), "t", "a/r/t", 1),
        # Half the skips arrive, and half of the others are thrown to b.
        (Place(reef=7), "reef 7", "", 0.75),
        (None, "unknown", None, 0.75),
    ],
)
def test_any_place_is_a_face_of_the_die(spot, option, location, arrives):
    landings = lg.Landings([spot, "b"])
    assert call("resolveCrossing", landings, {"0.toss": 1}, askFor=["star"])["pending"]["options"] == [option, "b"]
    totals = {"0.toss": 1, "0.star": 1, "1.toss": 2}
    voyage = call("resolveCrossing", landings, totals)
    assert (voyage["status"], place(voyage["location"])) == ("displaced", location)
    journey = call("resolveCrossing", landings, totals, carryOn=True)
    assert journey["status"] == ("arrived" if location else "displaced")
    figures = call("planRoute", landings, carryOn=True)["routes"][0]["journey"]
    assert figures["arrives"] == pytest.approx(arrives, abs=1e-3)


@pytest.mark.parametrize("spot", ["b", Place(system="b"), Place(system="b", region="q")])
def test_straying_to_the_destination_is_told_however_it_is_written(spot):
    assert codes(call("resolveCrossing", lg.Landings([spot]), {"0.toss": 1})) == ["strayedToDestination"]


def test_a_place_in_no_system_goes_back_into_a_request():
    landings = lg.Landings([Place(reef=7)])
    onward = call("resolveCrossing", landings, {"0.toss": 1})["next"]
    with pytest.raises(Refusal) as raised:
        call("planRoute", landings, **onward)
    assert raised.value.code == "noRoute"


@pytest.mark.parametrize(("face", "minutes"), [(1, 10), (2, 20), (3, 30)])
def test_a_spot_from_the_rulesets_own_dice_takes_its_own_time(face, minutes):
    def roll(log):
        return ["a", Place(reef=1), Place(reef=2)][log.roll("star", "1d3", "the spot") - 1]

    landings = lg.Landings(["a", Place(reef=1), None], minutes=[10, 20, 30], weights=[1, 1, 1], roll=roll)
    assert call("resolveCrossing", landings, {"0.toss": 1, "0.star": face})["minutes"] == 60 + minutes
