"""Sectors side by side, and what their columns give."""

import pytest

from leygate.maps.chart import Chart
from tests.importing.files import error_of, imported, outline, result_of
from tests.importing.test_tables import TRAVELLER


def sector(name, *stars, labelled=True):
    rows = [f"{name}\t" * labelled + f"{star.replace(' ', chr(9))}\tB564500-9" for star in stars]
    return f"{name}.tab", "\n".join(["Sector\t" * labelled + "Hex\tName\tUWP", *rows])


def metadata(name, x, y, more=""):
    return f"{name}.xml", f'<?xml version="1.0"?><Sector><Name>{name}</Name><X>{x}</X><Y>{y}</Y>{more}</Sector>'


WEST, EAST = ("3201 Ash", "0102 Junction"), ("0101 Birch", "3040 Junction")
BOTH = [sector("West", *WEST), metadata("West", -1, 0), metadata("East", 0, 0), sector("East", *EAST)]


@pytest.mark.parametrize("labelled", [True, False])
def test_two_sectors_are_not_laid_over_each_other(labelled):
    west, east = sector("West", *WEST, labelled=labelled), sector("East", *EAST, labelled=labelled)
    for files in ([west, east], [imported(west)[0], east], [west, metadata("West", -1, 0), east]):
        if labelled or len(files) == 2:
            assert "two sectors" in error_of(*files)


def test_two_sectors_in_one_file_or_one_place_are_refused():
    west, east = sector("West", *WEST), sector("East", *EAST)
    assert "two sectors" in error_of(west[1] + "\n" + east[1].split("\n", 1)[1])
    assert "two sectors" in error_of(west, east, metadata("West", 2, 2), metadata("East", 2, 2))


def test_subsectors_and_a_newer_file_of_one_sector_are_merged():
    first = sector("A", "0101 Ash", "0102 Junction", "0103 Cinder", labelled=False)
    second = sector("B", "0901 Birch", "0902 Junction", labelled=False)
    newer = sector("A", "0101 Ash", "0102 Junction", "0104 Cinder", labelled=False)
    assert outline(first, second, newer) == ["Ash 0101", "Junction 0102", "Cinder 0104", "Birch 0901", "Junction 0902"]


@pytest.mark.parametrize("step", [1, -1])
def test_metadata_sets_sectors_side_by_side(step):
    chart = Chart(result_of(*BOTH[::step]).map)
    assert sorted((each.title, chart.hex_label(each.hex)) for each in chart.systems) == [
        ("Ash", "3201"),
        ("Birch", "0101"),
        ("Junction", "0102"),
        ("Junction", "3040"),
    ]
    assert chart.hexes("ash", "birch") == 1


def test_a_sector_below_touches_the_one_above():
    files = sector("Up", "0540 Ash"), metadata("Up", 3, -2), sector("Down", "0501 Birch"), metadata("Down", 3, -1)
    assert Chart(result_of(*files).map).hexes("ash", "birch") == 1


def test_a_stored_map_takes_another_sector_and_the_same_one_again():
    whole = imported(*BOTH)[0]
    grown = imported(imported(*BOTH[:2])[0], *BOTH[2:])[0]
    assert [system.pop("id") for system in grown["systems"]] == ["ash", "junction", "birch", "junction-3040"]
    assert grown["systems"] == [{key: each[key] for key in each if key != "id"} for each in whole["systems"]]
    assert grown["sectors"] == whole["sectors"]
    assert imported(whole, *BOTH[:2])[0] == whole


def test_other_sheets_use_a_sectors_own_labels():
    chart, _ = imported(*BOTH[:2], "Name,Hex\nCinder,3202", "From,To,Rank\n3201,3202,1")
    assert (chart["systems"][2]["hex"], chart["leyLines"][0]["stops"]) == ({"col": 0, "row": 2}, ["ash", "cinder"])
    assert "Nothing says which sector" in error_of(*BOTH, "Name,Hex\nCinder,3202")


def test_routes_are_left_out_with_a_remark():
    routes = '<Routes><Route Start="3201" End="0102"/></Routes>'
    chart, report = imported(BOTH[0], metadata("West", -1, 0, routes))
    assert "leyLines" not in chart
    assert ("leftOut", None, "The sector's 1 route.") in report


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (("West.xml", '<!DOCTYPE Sector [<!ENTITY x "1">]><Sector><X>&x;</X><Y>0</Y></Sector>'), "DOCTYPE"),
        (("West.xml", "<Sector><Name>West</Name><X>1</X></Sector>"), "needs an <X> and a <Y>"),
        (("West.xml", "<Sector><X>west</X><Y>0</Y></Sector>"), "needs an <X> and a <Y>"),
        (("West.xml", "<Sector>\n<X>1</Sector>"), "row 2: This XML cannot be read"),
        (metadata("North", 0, 0), "No file of systems goes with this metadata"),
    ],
)
def test_faulty_metadata_is_refused(file, words):
    assert words in error_of(BOTH[0], file)


@pytest.mark.parametrize(
    ("form", "tags"), [("tabs", ["amber"]), ("columns", ["amber", "ImDd"]), ("no header, name first", ["amber", "Im"])]
)
def test_zone_and_allegiance_are_tags(form, tags):
    ash, _, bare = result_of(TRAVELLER[form]).map.systems
    assert (ash.tags, bare.tags) == (tags, [])


def test_tags_add_up_and_a_zone_is_one_only_in_travellers_files():
    assert result_of('Name,UWP,Zone,Tags\nAsh,X000000-0,R,"Ruins, red"').map.systems[0].tags == ["red", "Ruins"]
    assert result_of("Name,Zone,Tags\nAsh,R,Ruins").map.systems[0].tags == ["Ruins"]


@pytest.mark.parametrize("ruleset", ["aether", "spikeDrill"])
def test_a_starport_of_class_a_to_c_sells_fuel(ruleset):
    for header, cell in (("UWP", "{}564500-9"), ("Starport", "{}"), ("Starport", "Class {}")):
        sheet = f"Name,{header}\n" + "\n".join(f"S{port},{cell.format(port)}" for port in "ABCDEX")
        sells = [system.fuel_for_sale for system in result_of(sheet, ruleset=ruleset).map.systems]
        assert sells == [True, True, True, False, False, False]


def test_a_sheet_says_who_sells_fuel_and_at_what_price():
    sheet = "Name,UWP,Colonized,Sells fuel,Fuel price\nA,A564500-9,yes,no,\nB,X564500-9,,yes,800 cr"
    systems = result_of(sheet, ruleset="spikeDrill").map.systems
    assert [(each.fuel_for_sale, each.fuel_price_credits) for each in systems] == [(False, None), (True, 800)]
