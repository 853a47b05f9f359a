import pytest

from tests.rulesets.aether.voyages import fly, kinds, plan
from tests.support import place

SITES = [
    {"id": "capital", "onSurface": True},
    {"id": "mine", "onSurface": True},
    {"id": "moonlet", "lowGravity": True},
]
PEBBLE = {"id": "pebble", "lowGravity": True, "sites": [{"id": "camp", "onSurface": True}, {"id": "rock"}]}
MAP = {"systems": [{"id": "sol", "regions": [{"id": "terra", "sites": SITES}, PEBBLE]}]}
CAPITAL = {"site": "capital"}


@pytest.mark.parametrize(
    ("origin", "destination", "legs", "fuel", "end"),
    [
        (CAPITAL, {"site": "mine"}, "surface", 0, "sol/terra/mine"),
        (CAPITAL, {"region": "terra", "surface": True}, "surface", 0, "sol/terra"),
        ({"region": "terra", "surface": True}, CAPITAL, "surface", 0, "sol/terra/capital"),
        (CAPITAL, CAPITAL, "", 0, None),
        (CAPITAL, {"region": "terra"}, "ascent", 1, "sol/terra"),
        ({"region": "terra"}, CAPITAL, "descent", 1, "sol/terra/capital"),
        (CAPITAL, {"site": "moonlet", "surface": True}, "ascent withinRegion descent", 2, "sol/terra/moonlet"),
        ({"site": "moonlet", "surface": True}, CAPITAL, "ascent withinRegion descent", 2, "sol/terra/capital"),
        (CAPITAL, {"site": "camp"}, "ascent betweenRegions descent", 1, "sol/pebble/camp"),
        ({"site": "camp"}, {"site": "rock", "surface": True}, "ascent withinRegion descent", 2, "sol/pebble/rock"),
    ],
)
def test_trips_between_the_ground_and_orbit(origin, destination, legs, fuel, end):
    crew = {"map": MAP, "navigator": {"autoSuccessUpTo": 20}}
    route = plan(origin=origin, destination=destination, **crew)
    assert (kinds(route), route["fuel"]) == (legs, fuel)
    voyage = fly(route["legs"], **crew)
    assert (place(voyage["location"]), voyage["ship"]["fuel"]) == (end, 10 - fuel)


def test_a_trip_across_one_planet_takes_1d4_hours():
    minutes = plan(map=MAP, origin=CAPITAL, destination={"site": "mine"})["minutes"]
    assert (minutes["min"], minutes["mean"], minutes["max"]) == (60, 150, 240)


def test_written_legs_take_the_ground_and_its_gravity_from_the_map():
    voyage = fly([{"kind": "ascent", "origin": {"site": "camp"}}], map=MAP)
    assert (place(voyage["location"]), voyage["location"]["surface"]) == ("sol/pebble", False)
    assert voyage["ship"]["fuel"] == 10
    assert fly([{"kind": "descent", "origin": {"site": "moonlet"}}], map=MAP)["ship"]["fuel"] == 10
