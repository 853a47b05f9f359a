"""One crossing, and the price of one gate, with no map."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER


def stored_campaigns(page):
    return page.evaluate("Object.entries(localStorage).filter(([key]) => key.endsWith('.campaign'))")


@pytest.mark.parametrize("ruleset", ["Aether", "Void Gate", "Spike Drill", "Jump Space"])
def test_a_crossing_is_rolled_on_the_next_click_and_makes_no_campaign(desk, page, ruleset):
    desk.mode(ruleset)
    desk.press("Roll one crossing")
    expect(page.locator("#odds .time")).to_be_visible()
    desk.press("Roll the crossing")
    expect(desk.voyage.locator("h2")).to_have_text(re.compile("Arrived|Off course|Halted"))
    assert stored_campaigns(page) == []


def test_the_odds_follow_the_typing_and_the_table_throws_beside_a_campaign_that_stays(desk, page):
    desk.load(AETHER)
    before = stored_campaigns(page)
    desk.menu("Roll one crossing")
    # 2d6 + 1 against 7 and 2 for the atlas: 15 throws in 36.
    expect(page.locator("#odds")).to_contain_text("against 9, passes 41.7%")
    desk.control("Rutter source").select_option("survey")
    desk.control("Hexes").fill("4")
    # Against 6: 30 in 36.
    expect(page.locator("#odds")).to_contain_text("against 6, passes 83.3%")
    desk.control("Dice").select_option("check mishap")
    desk.press("Roll the crossing")
    desk.throw("Roll 2d6", 6, 6)
    # 4 hexes at rank 3, and the entry.
    expect(desk.voyage.locator(".outcome")).to_contain_text("after 12 days 30 minutes")
    desk.press("Back to the campaign")
    desk.drawn()
    assert stored_campaigns(page) == before


def test_a_gate_is_priced(desk, page):
    desk.mode("Void Gate")
    desk.press("Price one gate")
    desk.control("Standard time").fill("6")
    desk.control("Drive rating").fill("3")
    expect(page.locator("#quote .outcome")).to_contain_text("18,000 credits for 3 weeks")
    desk.control("Between districts").check()
    expect(desk.control("Unit")).to_have_value("months")
    assert stored_campaigns(page) == []


def test_the_form_has_what_a_long_jump_and_a_district_gate_need(desk, page):
    desk.mode("Jump Space")
    desk.press("Roll one crossing")
    desk.control("Jump rating").fill("6")
    desk.control("Parsecs").fill("6")
    # A tenth of a hull of 200 tons for each parsec.
    expect(page.locator("#odds tr", has_text="Fuel").locator("td")).to_have_text("120")
    expect(page.locator("#odds")).not_to_contain_text("Arrives")
    desk.mode("Void Gate")
    desk.control("Between districts").check()
    desk.control("Cryo tubes").check()
    desk.press("Roll the crossing")
    expect(desk.voyage.locator("h2")).to_have_text("Arrived")
