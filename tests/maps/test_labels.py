"""Worlds and empty hexes by sector and hex."""

from itertools import product

import pytest

from leygate.maps.chart import Chart
from leygate.maps.models import Hex
from leygate.refusals import Refusal
from leygate.rulesets.jump_space.schema import JumpSpaceMap
from tests.support import call


def star(name, col, row, **fields):
    return {"id": f"{name.lower()}-{col}", "name": name, "hex": {"col": col, "row": row}, "starport": "A", **fields}


# Far Fen has the columns -31 to 0, and Moor 1 to 32. Both have the rows -39 to 0.
FEN = {"name": "Far Fen", "abbreviation": "Fenn", "x": -1, "y": -1}
IN_FEN = [star("Sedge", 0, -30), star("Tarn", -13, -30)]
IN_MOOR = [star("Mallow", 1, -30), star("Tarn", 19, -30), star("0112", 1, -28)]
ONE = {"hexLayout": "evenQ", "labelsBySector": True, "sectors": [FEN], "systems": IN_FEN}
TWO = ONE | {"sectors": [FEN, {"name": "Moor", "x": 0, "y": -1}], "systems": IN_FEN + IN_MOOR}
UNNAMED = TWO | {"sectors": []}
ALIKE = TWO | {"sectors": [FEN, FEN | {"x": 0}]}
PLAIN = {"systems": [star("Sedge", 32, 10)], "sectors": [FEN | {"x": 0, "y": 0}]}


def chart_of(source):
    return Chart(JumpSpaceMap.model_validate(source))


def refusal_of(source, name):
    with pytest.raises(Refusal) as caught:
        chart_of(source).find(name, "")
    return caught.value.code, caught.value.detail


@pytest.mark.parametrize("source", [ONE, TWO, PLAIN])
@pytest.mark.parametrize("name", ["Far Fen 3210", "fenn  3210", "Fenn, 3210", "3210", "Fenn 3210/port"])
def test_a_world_by_sector_and_hex(source, name):
    assert chart_of(source).find(name, "") == source["systems"][0]["id"]


def test_a_map_of_one_unlisted_sector_lends_it_its_name():
    assert chart_of(ONE | {"sectors": [], "name": "Far Fen"}).find("Far Fen 3210", "") == "sedge-0"


@pytest.mark.parametrize(
    ("source", "col", "row", "label"),
    [
        (TWO, 0, -29, "Far Fen 3211"),
        (TWO, 34, -30, "Moor 34,10"),
        (TWO, -31, -41, "Far Fen 1,-1"),
        (ONE, 0, -29, "3211"),
        (ONE, 1, -30, "33,10"),
        (UNNAMED, 0, -29, "Sector (-1,-1) 3211"),
        (PLAIN, 33, 10, "3310"),
        (PLAIN, -2, 10, "-2,10"),
    ],
)
def test_the_label_of_a_hex(source, col, row, label):
    assert chart_of(source).name(Hex(col=col, row=row)) == label


@pytest.mark.parametrize("source", [ONE, TWO, UNNAMED, ALIKE, PLAIN])
def test_every_empty_hex_is_found_by_its_label(source):
    chart = chart_of(source)
    for col, row in product(range(-40, 110, 3), range(-50, 110, 7)):
        at = Hex(col=col, row=row)
        assert chart.system_at(at) or chart.empty_hex_called(chart.name(at)) == at


@pytest.mark.parametrize(
    ("source", "name", "code", "words"),
    [
        (TWO, "tarn", "ambiguousPlace", 'in hex Far Fen 1910) and Tarn (id "tarn-19", in hex Moor 1910)'),
        (TWO, "1910", "ambiguousPlace", "Tarn (hex Far Fen 1910) and Tarn (hex Moor 1910)"),
        (TWO, "0505", "unknownPlace", "Say which sector is meant: Far Fen 0505 or Moor 0505."),
        (TWO, "Fenn 0505", "unknownPlace", "The hex Far Fen 0505 is empty."),
        (TWO, "Fenn 3310", "unknownPlace", "hexes go from 0101 to 3240"),
        (PLAIN, "Fenn 3310", "unknownPlace", "hexes go from 0101 to 3240"),
        (TWO, "Heath 0110", "unknownPlace", "the map's sectors: Far Fen or Moor."),
    ],
)
def test_a_refusal_speaks_in_labels(source, name, code, words):
    refused, detail = refusal_of(source, name)
    assert (refused, words in detail) == (code, True), detail


def plan(source, origin, destination, **fields):
    places = {"origin": {"system": origin}, "destination": {"system": destination}}
    return call("planRoute", "jumpSpace", map=source, **places, **fields)


def test_a_trip_from_an_empty_hex_to_an_unnamed_star():
    summary = plan(TWO, "Moor 0111", "Moor 0112")["routes"][0]["summary"]
    assert "the empty hex Moor 0111 to Moor 0112" in summary


def test_a_ship_is_drawn_in_a_hex_that_is_named():
    by_label, by_hex = {"system": "Moor 0111"}, {"hex": {"col": 1, "row": -29}}
    assert call("drawMap", "jumpSpace", map=TWO, shipAt=by_label) == call(
        "drawMap", "jumpSpace", map=TWO, shipAt=by_hex
    )


@pytest.mark.parametrize("source", [ONE, ONE | {"sectors": []}])
def test_a_hidden_star_changes_no_label(source):
    with_dens = source | {"systems": [*IN_FEN, star("Den", 0, -29, hidden=True), star("Lair", 1, -30, hidden=True)]}
    assert plan(with_dens, "3211", "Sedge") == plan(source, "3211", "Sedge")
    for name in ("3211", "0110", "Sector (0,-1) 0110"):
        assert refusal_of(with_dens, name) == refusal_of(source, name)


def test_a_hidden_star_is_discovered_by_its_label():
    source = TWO | {"systems": [*IN_FEN, star("Den", 0, -29, hidden=True)]}
    assert plan(source, "Sedge", "Den", discovered=["Fenn 3211"])["routes"][0]["systems"] == ["sedge-0", "den-0"]
