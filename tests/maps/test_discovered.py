"""What a crew has discovered is on its map, and nothing gives away the rest.

home -1- (ghost) -2- port -1- (tail)      (main, rank 2)
home -1- port                             (secret, hidden, rank 1)
"""

import pytest

from leygate.refusals import Refusal
from tests.support import DAY, call, codes, place, refusal

DEN = {"id": "den", "name": "The Den", "hidden": True, "arrivalArea": True, "zone": "deep"}
SKY = {
    "systems": [
        {"id": "home"},
        {"id": "ghost", "name": "Ghost Light", "hidden": True, "colonized": True, "regions": [{"id": "lair"}, DEN]},
        {"id": "port", "regions": [DEN, {"id": "quay", "sites": [{"id": "vault", "hidden": True}]}]},
        {"id": "tail", "hidden": True},
    ],
    "leyLines": [
        {"id": "main", "rank": 2, "stops": ["home", "ghost", "port", "tail"], "hopHexes": [1, 2, 1]},
        {
            "id": "secret",
            "name": "Rat Run",
            "hidden": True,
            "rank": 1,
            "stops": ["home", "port"],
            "hopHexes": [1],
            "rutter": {"source": "survey", "feeCredits": 9},
        },
    ],
}
# The same sky, as it would be written for a crew that has discovered nothing.
PLAIN_SKY = {
    "systems": [{"id": "home"}, {"id": "port", "regions": [{"id": "quay", "sites": []}]}],
    "leyLines": [{"id": "main", "rank": 2, "stops": ["home", "port"], "hopHexes": [3]}],
}
GATES = {
    "systems": [{"id": "a", "name": "Anvil"}, {"id": "b"}, {"id": "c"}, {"id": "ghost", "hidden": True}],
    "gates": [
        {"between": ["a", "b"], "time": 3, "unit": "weeks"},
        {"between": ["b", "c"], "time": 3, "unit": "weeks"},
        {"between": ["a", "c"], "time": 2, "unit": "weeks", "hidden": True},
        {"between": ["c", "ghost"], "time": 2, "unit": "weeks"},
    ],
}
HOME, PORT = {"system": "home"}, {"system": "port"}
SURE = {"navigator": {"autoSuccessUpTo": 13}, "seed": "s"}


def route(discovered, destination=PORT):
    return call("planRoute", "aether", map=SKY, discovered=discovered, origin=HOME, destination=destination)["routes"][
        0
    ]


def sail(hexes, **fields):
    return [{"kind": "leyLine", "line": "main", "origin": HOME, "hexes": hexes, **fields}]


def point(**fields):
    return {"between": {"line": "main", "origin": "home", "toward": "port", "hexes": 1, **fields}}


@pytest.mark.parametrize("name", ["ghost", "Ghost Light", " ghost  LIGHT"])
def test_a_star_is_discovered_by_id_or_name(name):
    assert route([])["systems"] == ["home", "port"]
    assert route([name])["systems"] == ["home", "ghost", "port"]


def test_a_discovered_line_is_sailed():
    assert [route(known)["legs"][0]["line"] for known in ([], ["ghost"], ["Rat Run"])] == ["main", "main", "secret"]


def test_what_is_hidden_inside_a_discovery_stays_hidden():
    request = {"map": SKY, "origin": HOME, "destination": {"system": "ghost"}, **SURE}
    ends = [
        call("resolveCrossing", "aether", **request, discovered=known) for known in (["ghost"], ["ghost", "ghost/den"])
    ]
    assert [place(end["location"]) for end in ends] == ["ghost", "ghost/den"]


def test_a_site_is_discovered_by_its_path():
    assert route(["port/quay/vault"], {"site": "vault"})["legs"][-1]["kind"] == "withinRegion"


@pytest.mark.parametrize(("name", "systems"), [("b", "abc"), ("a > c", "ac"), ("c>Anvil", "ac")])
def test_a_gate_is_discovered_by_its_ends(name, systems):
    request = {"map": GATES, "origin": {"system": "a"}, "destination": {"system": "c"}, "ship": {"driveRating": 1}}
    assert call("planRoute", "voidGate", **request, discovered=[name])["routes"][0]["systems"] == list(systems)


def test_a_name_that_fits_nothing_is_refused_without_a_hint():
    error = refusal("planRoute", "aether", map=SKY, discovered=["ghost", "Rat Ru"], origin=HOME, destination=PORT)
    assert (error.code, error.faults[0].pointer) == ("unknownPlace", "/discovered/1")
    assert "Rat Run" not in error.detail + error.faults[0].detail


def test_a_name_that_fits_two_hidden_things_discovers_neither_and_names_neither():
    error = refusal("planRoute", "aether", map=SKY, discovered=["The Den"], origin=HOME, destination=PORT)
    assert error.code == "ambiguousPlace"
    assert "ghost" not in (error.detail + error.faults[0].detail).lower()


def test_an_exit_on_top_of_a_hidden_star_is_between_stars_until_it_is_discovered():
    unaware, aware = (
        call("resolveCrossing", "aether", map=SKY, legs=sail(1), discovered=d, **SURE) for d in ([], ["ghost"])
    )
    assert (unaware["location"]["between"], codes(unaware)) == (point()["between"], [])
    assert (place(aware["location"]), aware["minutes"]) == ("ghost", 30 + 2 * DAY)


def test_a_place_from_before_a_discovery_still_serves():
    request = {"map": SKY, "origin": point(hexes=2), "destination": HOME, "discovered": ["ghost"]}
    (back,) = call("planRoute", "aether", **request)["routes"]
    assert (back["systems"], back["legs"][0]["hexes"]) == (["ghost", "home"], 2)


def test_an_escape_from_a_discovered_region_has_its_zone():
    target = {"place": {"system": "port", "region": "den"}}
    assert (
        call("resolveLock", "aether", map=SKY, discovered=["port/den"], target=target, evasion="jump")["minutes"] == 60
    )


def test_the_drawing_shows_a_discovery_and_no_other_secret():
    svg = call("drawMap", "aether", map=SKY, discovered=["ghost"])["svg"]
    assert ("Ghost Light" in svg, "Rat Run" in svg, ">tail" in svg) == (True, False, False)


def answer(operation, **body):
    try:
        return call(operation, "aether", **body)
    except Refusal as error:
        return error.code, error.detail, error.faults


@pytest.mark.parametrize(
    "trip",
    [
        {"legs": sail(1)},
        {"legs": sail(4)},
        {"legs": sail(1, toward="ghost")},
        {"legs": sail(1, toward="tail")},
        {"legs": sail(1, line="secret")},
        {"legs": sail(1, line="secrt")},
        {"legs": sail(1, origin=PORT)},
        {"origin": point(), "destination": PORT},
        {"origin": point(toward="ghost"), "destination": PORT},
        {"origin": point(line="secret"), "destination": PORT},
        {"origin": point(hexes=4), "destination": HOME},
        {"origin": HOME, "destination": PORT, "avoid": ["ghost"]},
        {"origin": HOME, "destination": PORT, "via": ["ghost"]},
        {"origin": HOME, "destination": {"region": "quay", "surface": True}, "ship": {"fuel": 0}},
        {"origin": PORT, "destination": {"region": "quay"}, "ship": {"rutters": [{"line": "secret"}]}},
        {"origin": HOME, "destination": PORT, "ship": {"rutters": [{"line": "Rat Run"}]}},
    ],
    ids=str,
)
def test_no_result_or_error_differs_from_that_on_a_map_without_the_secrets(trip):
    assert answer("planRoute", map=SKY, **trip) == answer("planRoute", map=PLAIN_SKY, **trip)
    for mishap in (3, 4, 7, 10, 18):
        rolls = [{"id": "legs.0.check", "total": 2}, {"id": "legs.0.mishap", "total": mishap}]
        veiled, plain = (
            answer("resolveCrossing", map=each, **trip, rolls=rolls, seed="s") for each in (SKY, PLAIN_SKY)
        )
        assert veiled == plain


@pytest.mark.parametrize("where", [{"system": "ghost"}, {"region": "den"}, {"region": "The Dn"}, point(toward="ghost")])
def test_locks_and_chases_give_nothing_away(where):
    calls = {
        "resolveLock": {"target": {"place": where}},
        "resolvePursuit": {"quarry": {"place": where}, "interceptMinutes": 9},
    }
    for operation, body in calls.items():
        veiled, plain = (answer(operation, map=each, **body) for each in (SKY, PLAIN_SKY))
        assert (veiled, veiled[0]) == (plain, "unknownPlace")
