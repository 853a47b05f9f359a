"""Every voyage and every change of the ship counts, once."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, SYSTEMS, VOID_GATE


@pytest.fixture
def at_the_gate(desk):
    desk.load(VOID_GATE)
    desk.outfit(credits=50_000, driveRating=3)
    desk.click("anvil", "dross")


@pytest.fixture
def off_course(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.field("/deadlineMinutes").fill("30")
    desk.roll_at_the_table("We roll them all")
    desk.throw("Roll 2d6", 1, 1)
    # 10 is off course, and Bellows is the only star between the ends.
    desk.throw("Roll 3d6", 3, 3, 4)
    desk.throw("Roll 1d4", 4)
    expect(desk.status).to_contain_text("at Bellows")


@pytest.mark.usefixtures("at_the_gate")
def test_credits_added_after_a_voyage_add_to_what_is_left(desk):
    desk.press("Roll route A")
    expect(desk.voyage).to_contain_text("Arrives at Dross after 21 days. It cost 18,000 credits.")
    expect(desk.field("/ship/credits")).to_have_value("32000")
    desk.unfold("Between voyages")
    desk.control("Credits gained").fill("1000")
    desk.press("Write in the log")
    desk.press("Go on from here")
    expect(desk.status).to_contain_text("33,000 credits")
    expect(desk.status).to_contain_text("Day 22, 00:00")


def test_credits_and_fuel_added_during_a_voyage_add_up_too(desk):
    line = AETHER["leyLines"][0] | {"rutter": {"source": "readings", "feeCredits": 18_000}}
    desk.load(AETHER | {"leyLines": [line]})
    desk.outfit(credits=50_000, fuel=5)
    desk.click("anvil", "clinker")
    desk.field("/origin/surface").check()
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Roll 2d6")
    desk.outfit(credits=51_000, fuel=7)
    desk.throw("Roll 2d6", 6, 6)
    # The ascent burns 1.
    expect(desk.status).to_contain_text("33,000 credits · fuel 6/10")


@pytest.mark.usefixtures("at_the_gate")
def test_two_voyages_in_a_row_both_count(desk):
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("at Dross")
    desk.click("anvil")
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("14,000 credits")
    # The drive recharges for 3 days between them.
    expect(desk.status).to_contain_text("Day 46, 00:00")
    desk.press("Read: From Anvil to Dross")
    expect(desk.voyage).to_contain_text("Arrives at Dross after 21 days")
    expect(desk.button("Strike from the log")).to_have_count(0)


@pytest.mark.usefixtures("at_the_gate")
def test_edits_stay_when_the_move_is_taken_back_and_undo_and_redo_outlast_a_reload(desk, page):
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("at Dross")
    desk.outfit(thrusterRating=2, credits=33_000)
    desk.press("Strike from the log")
    expect(desk.status).to_contain_text(re.compile("at Anvil.*51,000 credits"))
    expect(desk.field("/ship/thrusterRating")).to_have_value("2")
    page.reload()
    desk.press("Undo striking out")
    expect(desk.status).to_contain_text(re.compile("at Dross.*33,000 credits"))
    desk.press("Undo correction")
    page.reload()
    desk.press("Redo")
    expect(desk.status).to_contain_text("33,000 credits")


def test_a_figure_typed_key_by_key_is_one_entry_and_one_step(desk):
    desk.load(VOID_GATE)
    desk.field("/ship/credits").press_sequentially("2500")
    expect(desk.log).to_have_text([re.compile("Credits: 2,500")])
    desk.press("Undo correction")
    expect(desk.field("/ship/credits")).to_have_value("")


@pytest.mark.usefixtures("off_course")
def test_a_ship_off_course_goes_on_to_the_same_place_with_less_time(desk):
    desk.press("Go on from here")
    expect(desk.cards.locator(".path")).to_have_text(["Bellows › Clinker"])
    # It sailed 2 hexes at rank 2, after 30 minutes of entry.
    assert desk.body("planRoute")["deadlineMinutes"] == 26 * 1440 - 30
    desk.press("Roll route A")
    desk.throw("Roll 2d6", 6, 6)
    desk.throw("Roll 1d4", 1)
    expect(desk.voyage).to_contain_text(re.compile(r"The whole journey: .* in 2 voyages"))


@pytest.mark.usefixtures("off_course")
def test_a_destination_chosen_off_course_is_the_one_gone_on_to(desk):
    desk.control("To system").select_option("anvil")
    desk.press("Go on from here")
    expect(desk.cards.locator(".path")).to_have_text(["Bellows › Anvil"])


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_on_roll_is_one_voyage_with_no_reroll(desk, page, is_slow):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.button("Roll route A").hover()
    page.mouse.down()
    page.mouse.up()
    if is_slow:
        # Whatever has come to be under the pointer.
        desk.voyage.get_by_role("button", name="Re-roll").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(desk.page.locator("#voyage[aria-busy=false]")).to_be_visible()
    voyages = [entry for entry in desk.download("campaign")["log"] if entry["kind"] == "voyage"]
    assert [voyage["request"].get("rerolls") for voyage in voyages] == [None]


@pytest.mark.usefixtures("at_the_gate")
def test_a_halt_is_said_once(desk):
    desk.outfit(credits=500)
    expect(desk.cards).to_contain_text("cannot be flown")
    expect(desk.cards).not_to_contain_text("100%")
    desk.press("Roll route A")
    expect(desk.voyage.locator("h2")).to_have_text("Halted")
    assert desk.voyage.inner_text().count("17,500") == 1


@pytest.mark.usefixtures("at_the_gate")
def test_each_ship_has_its_own_place_purse_and_log(desk):
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("at Dross")
    desk.press("Add another ship")
    desk.control("Ship's name").fill("Tern")
    desk.click("bellows")
    expect(desk.status).to_contain_text(re.compile("at Bellows.*Day 22"))
    expect(desk.log).to_have_count(0)
    desk.control("Ship").select_option(label="The ship")
    expect(desk.status).to_contain_text(re.compile("at Dross.*32,000 credits"))


@pytest.mark.usefixtures("at_the_gate")
def test_planning_from_elsewhere_does_not_move_a_ship_that_has_flown(desk):
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("at Dross")
    desk.control("From system").select_option("bellows")
    expect(desk.page.locator("#trip")).to_contain_text("The ship is at Dross")
    desk.press("Move the ship there")
    expect(desk.status).to_contain_text("at Bellows")


@pytest.mark.usefixtures("at_the_gate")
def test_the_campaign_is_one_file_and_the_log_is_markdown(desk, page):
    desk.press("Roll route A")
    expect(desk.status).to_contain_text("at Dross")
    markdown = desk.downloaded(lambda: desk.press("Export as Markdown"))
    assert "### Day 1, 00:00: From Anvil to Dross\n\nArrives at Dross after 21 days." in markdown
    saved = desk.download("campaign")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.reload()
    desk.pick(saved | {"version": 3})
    expect(page.locator("#import-status")).to_contain_text("from a later Leygate")
    desk.pick(saved | {"map": saved["map"] | {"gates": [None]}})
    expect(page.locator("#import-status")).to_contain_text("damaged at /map/gates/0")
    desk.load(saved)
    expect(desk.status).to_contain_text(re.compile("at Dross.*Day 22.*32,000 credits"))
    assert desk.download("campaign") == saved
    assert saved["map"]["systems"] == SYSTEMS


def test_the_timeline_tells_of_damage_that_the_summary_names_too(desk):
    desk.load(VOID_GATE)
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    desk.throw("d100", "00")
    expect(desk.voyage.locator(".outcome")).to_contain_text("Damaged: ")
    expect(desk.voyage.locator(".timeline")).to_contain_text("Damaged: ")


def test_pay_opens_a_purse_and_a_debt_is_asked_about_and_shown(desk):
    desk.load(VOID_GATE)
    desk.pay(100)
    desk.pay(1000)
    desk.pay(-600)
    desk.press("Strike out: Credits: 100 → 1,100")
    expect(desk.status).to_contain_text("in debt by 500 credits")
    desk.pay(-1)
    desk.press("Enter the debt")
    expect(desk.log).to_contain_text(["\u2212500 → \u2212501", "100 → \u2212500", "Credits: 100"])


def test_fuel_that_does_not_fit_waits_for_the_tank(desk, page):
    desk.load(AETHER)
    desk.field("/ship/fuel").press_sequentially("30")
    expect(page.locator("#ship .problem")).to_contain_text("A tank of 10 cannot hold 30")
    expect(desk.status).to_contain_text("fuel 10/10")
    desk.field("/ship/fuelCapacity").press_sequentially("300")
    expect(desk.status).to_contain_text("fuel 30/300")
    expect(desk.log).to_have_text([re.compile("Fuel: 30; Tank.*: 300")])


def test_a_strike_that_would_overfill_the_tank_asks_first(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    desk.field("/origin/surface").check()
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.status).to_contain_text("fuel 9/10")
    desk.outfit(fuel=10)
    desk.press("Strike from the log")
    expect(page.get_by_role("dialog")).to_contain_text("cannot hold 11")
    desk.press("Go on")
    expect(desk.status).to_contain_text(re.compile("at Anvil.*fuel 10/10"))
    expect(desk.cards).to_have_count(1)


def test_a_refused_number_leaves_the_old_one_in_force(desk, page):
    desk.load(VOID_GATE)
    desk.outfit(credits=5)
    credits = desk.field("/ship/credits")
    credits.select_text()
    credits.press_sequentially("9" * 11)
    expect(page.locator("#ship .bad")).to_contain_text("It is still 5.")
    expect(desk.log).to_have_text([re.compile("Credits: 5")])


def test_choosing_the_origin_before_the_first_voyage_is_not_logged(desk, page):
    desk.load(AETHER)
    desk.control("From system").focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    expect(desk.status).to_contain_text("at Clinker")
    expect(desk.log).to_have_count(0)


def test_a_deleted_star_keeps_its_name_in_the_log(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 6, 6)
    screen = desk.players_screen()
    desk.mode("Stars")
    desk.click("bellows")
    desk.press("Delete star")
    desk.press("Delete")
    expect(screen.locator(".star")).to_have_count(3)
    expect(screen.locator(".timeline")).to_contain_text("Passes Bellows.")


def test_the_gm_is_reminded_to_download_after_an_evening(desk, page):
    page.evaluate("navigator.storage.persist = async () => (window.wasAsked = true); 0")
    desk.load(VOID_GATE)
    desk.pay(100)
    page.wait_for_function("() => window.wasAsked")
    expect(page.locator("#reminder")).to_have_count(0)
    page.evaluate("const now = Date.now; Date.now = () => now() + 3 * 3600_000; 0")
    desk.pay(100)
    expect(page.locator("#reminder")).to_contain_text("never been downloaded")
    desk.downloaded(lambda: desk.press("Download it now"))
    expect(page.locator("#reminder")).to_have_count(0)
    desk.pay(100)
    expect(page.locator("#menu")).to_contain_text(re.compile("Last downloaded .*, 1 change ago"))
