"""Finding a star, on a chart that is larger than its frame."""

import pytest
from playwright.sync_api import expect

# Two sectors side by side, each of 32 by 40.
HEXES = [(col, row) for col in range(1, 65, 3) for row in range(1, 41, 4)]
TWO_SECTORS = {
    "labelsBySector": True,
    "sectors": [{"name": "Fen", "x": 0, "y": 0}, {"name": "Moor", "x": 1, "y": 0}],
    "systems": [
        {"id": f"s{col}-{row}", "name": f"World {col}/{row}", "hex": {"col": col, "row": row}} for col, row in HEXES
    ]
    + [{"id": "vault", "name": "Vault", "hex": {"col": 2, "row": 2}, "hidden": True}],
}


@pytest.fixture
def finder(desk):
    desk.mode("Jump Space")
    desk.load(TWO_SECTORS)
    return desk.control("Find a star")


def test_a_name_or_a_label_brings_a_star_into_view_and_serves_the_trip(desk, page, finder):
    finder.fill("world 61/37")
    expect(desk.star("s61-37")).to_be_in_viewport()
    desk.press("Start there")
    expect(desk.status).to_contain_text("at World 61/37")
    # Column 58 is the 26th of the second sector.
    finder.fill("Moor 2637")
    desk.press("Call there")
    expect(page.locator("#run li b")).to_have_text(["1. World 58/37 port"])
    finder.fill("Moor 2836")
    desk.press("Go there")
    expect(desk.control("To hex")).to_have_value("Moor 2836")
    finder.fill("world 4/1")
    expect(desk.star("s4-1")).to_be_in_viewport()
    finder.fill("40/2")
    page.locator("#finder").get_by_text("World 40/25").click()
    expect(desk.star("s40-25")).to_be_in_viewport()
    finder.fill("Vault")
    expect(page.locator("#finder")).to_contain_text("No star is called")


def test_the_chart_keeps_its_place_and_its_legend_and_can_show_all(desk, page, finder):
    desk.click("s1-1")
    expect(desk.status).to_contain_text("at World 1/1")
    finder.fill("Moor 2937")
    expect(desk.star("s61-37")).to_be_in_viewport()
    page.get_by_label("Show hidden").check()
    desk.mode("Stars")
    desk.drawn()
    expect(desk.star("s61-37")).to_be_in_viewport()
    expect(page.locator("#legend")).to_be_in_viewport()
    finder.fill("Moor 2937")
    desk.press("Change it")
    expect(desk.control("The star's hex")).to_have_value("Moor 2937")
    for _ in range(8):
        desk.press("Zoom out")
    for corner in ("s1-1", "s64-37"):
        expect(desk.star(corner)).to_be_in_viewport()
