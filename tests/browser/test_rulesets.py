"""The page knows a ruleset by its schema alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import SYSTEMS, Desk, export
from tests.support import ROOT, running_server

# The check, the jump, its time, one hex by 1 x 1, and down the column.
MISJUMP = [("2d6", 1, 1), ("2d6", 1, 1), ("6d6", *[1] * 6), ("distance", 1), ("distance", 1), ("direction", 4)]


@pytest.fixture
def desk_with_plugin(browser, tmp_path):
    (tmp_path / "skip-1.dist-info").mkdir()
    (tmp_path / "skip-1.dist-info" / "METADATA").write_text("Name: skip\nVersion: 1\n")
    (tmp_path / "skip-1.dist-info" / "entry_points.txt").write_text(
        "[leygate.rulesets]\nskipDrive = skip_drive:RULESET\n"
    )
    with (
        running_server(PYTHONPATH=f"{tmp_path}:{ROOT / 'examples' / 'skip-drive'}") as server,
        browser.new_context(base_url=server.url) as context,
    ):
        page = context.new_page()
        page.goto("/")
        yield Desk(page)


def test_the_example_plugin_has_its_forms_and_is_flown(desk_with_plugin):
    desk = desk_with_plugin
    desk.mode("Skip Drive")
    desk.press("Open an example")
    expect(desk.star("pebble")).to_be_visible()
    desk.pick({"systems": SYSTEMS})
    desk.press("Replace")
    desk.click("anvil", "bellows")
    desk.outfit(credits=1000)
    desk.control("Range").fill("1")
    expect(desk.page.locator("#routes .problem")).to_be_visible()
    desk.control("Range").fill("2")
    expect(desk.cards.first.locator(".path")).to_have_text("Anvil › Bellows")
    desk.roll_at_the_table()
    desk.throw("2d6", 6, 6)
    # 100 credits for each of 2 hexes.
    expect(desk.status).to_contain_text("at Bellows")
    expect(desk.status).to_contain_text("800 credits")


def test_spike_drills_fly_an_export_as_it_is_and_buy_fuel_and_a_rutter(desk):
    desk.mode("Spike Drill")
    desk.load(export())
    desk.outfit(driveRating=2, credits=2000)
    desk.click("anvil", "bellows")
    desk.roll_at_the_table()
    desk.throw("2d6", 6, 6)
    # 6 days a hex, halved by the drive.
    expect(desk.status).to_contain_text(re.compile("at Bellows.*Day 7, 00:30.*fuel 0/1"))
    desk.mode("Stars")
    desk.click("bellows")
    desk.control("Colonized").check()
    desk.mode("Courses")
    desk.click("bellows", "anvil")
    desk.control("Fee").fill("300")
    desk.mode("Plan a trip")
    desk.unfold("Between voyages")
    desk.press("Buy the rutter")
    expect(desk.field("/ship/rutters/0/ageYears")).to_have_value("0.5")
    desk.press("Buy fuel")
    expect(desk.status).to_contain_text("1,200 credits · fuel 1/1")


def test_the_spike_drill_example_can_be_crossed(desk):
    desk.mode("Spike Drill")
    desk.press("Open an example")
    desk.click("clinker")
    desk.page.get_by_role("button", name="Plan a trip to").last.click()
    expect(desk.cards.first).to_contain_text("At first try")


def test_only_a_ruleset_that_needs_connections_offers_to_draw_them(desk):
    desk.load(export())
    desk.mode("Plan a trip")
    desk.click("anvil", "bellows")
    expect(desk.button("Draw ley-lines")).to_be_visible()
    desk.mode("Spike Drill")
    desk.load(export())
    desk.click("anvil", "bellows")
    expect(desk.page.locator("#routes .problem")).to_contain_text("Drive rating")
    expect(desk.button("Draw courses")).to_have_count(0)


def sector_file(*worlds):
    rows = [f"{hex}\t{name}\t{port}400555-9\t500" for hex, name, port in worlds]
    return "\n".join(["Hex\tName\tUWP\tPBG", *rows]).encode()


def test_a_dropped_sector_file_is_flown_from_port_to_port_and_out_of_a_misjump(desk, page):
    desk.pick(sector_file(("0101", "Ash", "A"), ("0103", "Birch", "A")), "wood.tab")
    desk.press("Use Jump Space")
    desk.outfit(credits=30_000, processorTons=0)
    expect(desk.field("/ship/fuel")).to_have_accessible_name("Fuel (tons)")
    for end, name in (("From", "Ash"), ("To", "Birch")):
        desk.control(f"{end} system").select_option(label=name)
    desk.press("Roll route A")
    # A berth costs 100, and two parsecs burn 40 tons.
    expect(desk.status).to_contain_text(re.compile("at Birch port.*29,900 credits · fuel 0/40"))
    desk.unfold("Between voyages")
    page.locator("#port").get_by_label("Unrefined").check()
    desk.press("Buy fuel")
    expect(desk.status).to_contain_text("25,900 credits · fuel 40/40 · unrefined")
    desk.control("To system").select_option(label="Ash")
    desk.roll_at_the_table("We roll them all")
    for prompt, *faces in MISJUMP:
        desk.throw(prompt, *faces)
    expect(desk.status).to_contain_text("at empty hex 0104")
    expect(page.locator("#chart .ship")).to_have_count(1)


def test_a_rift_is_crossed_through_an_empty_hex_once_the_drive_is_repaired(desk, page):
    desk.pick(sector_file(("0101", "Ash", "A"), ("0105", "Birch", "A")), "rift.tab")
    desk.press("Use Jump Space")
    desk.outfit(fuelCapacity=80, driveHits=2)
    expect(desk.field("/ship/fuelScoops")).to_be_checked()
    desk.field("/ship/fuelScoops").uncheck()
    for end, name in (("From", "Ash"), ("To", "Birch")):
        desk.control(f"{end} system").select_option(label=name)
    desk.unfold("Options")
    desk.field("/allowEmptyHexes").check()
    expect(desk.status).to_contain_text("2 drive hits")
    expect(desk.cards.first).to_contain_text("cannot be flown")
    assert desk.body("planRoute")["ship"]["fuelScoops"] is False
    desk.press("Repair all")
    desk.press("Repair")
    expect(desk.cards.first).to_contain_text("empty hex 0103")
    desk.press("Roll route A")
    expect(desk.status).to_contain_text(re.compile("at Birch port.*fuel 0/80"))


def test_on_a_whole_sector_the_names_can_be_read_and_the_players_screen_follows_the_ship(desk, page):
    worlds = [(f"{col:02}{row:02}", f"W{col}x{row}", "C") for col in range(2, 33, 3) for row in range(1, 41, 3)]
    desk.mode("Jump Space")
    desk.pick(sector_file(*worlds), "wide.tab")
    screen = desk.players_screen()
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    for name in ("W32x40", "W2x22"):
        desk.look()
        desk.control("From system").select_option(label=name)
        for window in (page, screen):
            window.bring_to_front()
            label = window.locator(".star .name", has_text=name)
            expect(label).to_be_in_viewport()
            assert label.evaluate(size) >= 11


def test_a_place_is_typed_as_sector_and_hex_and_namesakes_are_told_apart(desk, page):
    desk.mode("Jump Space")
    desk.pick(b"# 0,0\n# Name: Fen\n" + sector_file(("3210", "Tarn", "A")), "fen.tab")
    expect(desk.control("From hex")).to_be_visible()
    desk.pick(b"# 1,0\n# Name: Moor\n" + sector_file(("0110", "Tarn", "A")), "moor.tab")
    desk.press("Merge")
    expect(desk.control("To system").locator("option")).to_contain_text(["Tarn (Fen 3210)", "Tarn (Moor 0110)"])
    for end, label in (("From", "fen 3211"), ("To", "0505")):
        desk.control(f"{end} hex").fill(label)
        page.keyboard.press("Enter")
    expect(desk.status).to_contain_text("at empty hex Fen 3211")
    expect(page.locator("#trip .bad")).to_have_text("Say which sector is meant: Fen 0505 or Moor 0505.")
    desk.control("To hex").fill("Fen 3210")
    page.keyboard.press("Enter")
    expect(desk.cards.first).to_be_visible()
    expect(desk.control("To system").locator("option:checked")).to_have_text("Tarn (Fen 3210)")
