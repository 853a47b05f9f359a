import pytest

from leygate import load_map
from leygate.maps.chart import Chart
from tests.importing.files import error_of, export, imported, result_of
from tests.importing.test_tables import TRAVELLER
from tests.support import ROOT


def worlds(*files):
    systems = result_of(*files, ruleset="jumpSpace").map.systems
    return [(each.starport, each.size, each.water, each.gas_giant) for each in systems]


@pytest.mark.parametrize(
    ("uwp", "pbg", "world"),
    [
        ("A788899-C", "703", ("A", 7, True, True)),
        ("cA60000-0", "110", ("C", 10, False, False)),
        ("E8B5000-0", "1", ("E", 8, False, True)),
        ("X???????-?", "???", ("X", 0, False, False)),
        ("XXXXXXX-X", "X--", ("X", 0, False, False)),
        ("YS00000-0", "00A", ("X", 0, False, True)),
    ],
)
def test_a_world_from_its_profile(uwp, pbg, world):
    assert worlds(f"Name,Hex,UWP,PBG\nAsh,0101,{uwp},{pbg}") == [world]


@pytest.mark.parametrize("form", ["tabs", "no header, name first"])
def test_a_sector_file_gives_its_worlds(form):
    assert worlds(TRAVELLER[form]) == [("B", 5, True, True), ("C", 3, False, False), ("X", 0, False, False)]


def test_columns_of_their_own_win_over_the_profile():
    sheet = "Name,UWP,PBG,STARPORT,size,Water,gasGiant\nA,A788899-C,703,Class d,A,no,0\nB,A788899-C,703,,,,"
    sheet += "\n,,,,,FALSE,FALSE"
    assert worlds(sheet) == [("D", 10, False, False), ("A", 7, True, True)]


def test_a_sheet_lies_as_travellers_do_unless_it_joins_a_map_that_does_not():
    sheet = "Name,Hex,Starport,fuelPriceCredits\nAsh,0101,B,800"
    result = result_of(sheet, ruleset="jumpSpace")
    assert (result.map.hex_layout, result.map.systems[0].fuel_price_credits) == ("evenQ", 800)
    assert result.summary == "The map has 1 system, 0 regions and 0 sites."
    stored = {"systems": [{"id": "b", "hex": {"col": 2, "row": 2}}]}
    assert result_of(stored, sheet, ruleset="jumpSpace").map.hex_layout == "oddQ"


@pytest.mark.parametrize(("column", "cell"), [("UWP", "big"), ("PBG", "seven"), ("Starport", "Q"), ("Size", "99")])
def test_a_faulty_figure_is_named(column, cell):
    assert error_of(f"Name,{column}\nAsh,{cell}", ruleset="jumpSpace").startswith(f"file0, row 2: {column} must be")


def test_connections_are_left_out():
    chart, report = imported("Name\nA\nB", "From,To\nA,B", ruleset="jumpSpace")
    assert (list(chart), [code for code, _, _ in report]) == (["systems"], ["leftOut"])


def test_an_exports_colonies_and_stations_are_ports():
    sector = export() | {"refuelingStation": {"r": {"name": "Depot", "parent": "b1"}}}
    assert [port for port, *_ in worlds(sector)] == ["B", "B", "X", "X"]


@pytest.mark.parametrize(("file", "ruleset"), [("tallow-main.tab", "jumpSpace"), ("kiln-verge.json", "spikeDrill")])
def test_an_example_map_hangs_together_at_two_hexes(file, ruleset):
    chart = Chart(load_map(ROOT / "examples" / "maps" / file, ruleset=ruleset))
    reached = [chart.systems[0].id]
    for system in reached:
        reached += [other for other in chart.within(system, 2) if other not in reached]
    assert len(reached) == len(chart.systems) > 20
