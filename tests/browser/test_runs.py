"""Trading runs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER


@pytest.fixture
def calls(desk):
    """From Anvil, calling at Clinker and then at Bellows, which lies on the way. A hex takes 2 days."""
    desk.load(AETHER)
    desk.click("anvil")
    desk.control("Trading run: click the calls").check()
    desk.click("clinker", "bellows")
    desk.unfold("2 calls")
    return desk.cards.first.locator(".calls li")


def test_each_call_has_its_day_and_a_deadline_changes_the_best_order(desk, page, calls):
    desk.field("/houseRules/noRollBelow").fill("10")
    expect(calls).to_have_text(["Day 11 Clinker", "Day 17 Bellows"])
    desk.control("In the best order").check()
    desk.control("Stay, call 2").fill("3")
    expect(calls).to_have_text(["Day 5 Bellows", "Day 14 Clinker"])
    desk.control("Due in, call 1").fill("12")
    expect(calls).to_have_text(["Day 11 Clinker in time 100%", "Day 17 Bellows"])
    expect(page.locator("#run .figures").last).to_have_text("Day 17 · arrives 100%")
    desk.press("Roll route A")
    expect(desk.status).to_contain_text(re.compile("at Bellows.*Day 20"))
    expect(desk.voyage.locator(".made li")).to_contain_text(["Clinker", "Bellows"])
    expect(desk.voyage.locator(".made li").first).to_contain_text("in time")
    expect(page.locator("#run li")).to_have_count(0)


def test_a_mishap_leaves_the_calls_still_to_make_and_a_strike_gives_all_back(desk, page, calls):
    desk.control("Due in, call 2").fill("40")
    expect(calls.last).to_contain_text("in time")
    desk.roll_at_the_table("We roll them all")
    desk.throw("Roll 2d6", 6, 6)
    desk.throw("Roll 1d4", 1)
    # Off course on the way back, with no star between the ends: at Clinker again after the leg's 6 days.
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 3, 3, 4)
    desk.throw("Roll 1d4", 1)
    expect(page.locator("#run li b")).to_have_text(["1. Bellows"])
    # 10 days and 6, two entries of 30 minutes, and 30 minutes of bleed-off between them.
    assert desk.body("planRoute")["calls"][0]["deadlineMinutes"] == 24 * 1440 - 90
    desk.press("Strike from the log")
    expect(page.locator("#run li b")).to_have_text(["1. Clinker", "2. Bellows"])
    expect(desk.control("Due in, call 2")).to_have_value("40")


def test_a_run_whose_legs_are_adjusted_still_makes_its_calls(desk, page, calls):
    desk.field("/houseRules/noRollBelow").fill("10")
    expect(page.locator("#run .figures").first).to_contain_text("100%")
    desk.press("Adjust the legs")
    page.locator("#legs summary").nth(1).click()
    page.locator("#legs > ol > li").last.get_by_role("button", name="Remove this leg").click()
    desk.press("Roll these legs")
    expect(desk.status).to_contain_text("at Clinker")
    expect(page.locator("#run li b")).to_have_text(["1. Bellows"])


def test_a_double_click_drops_one_call_and_undo_brings_it_back(desk, page, calls):
    desk.button("Drop the call at Clinker").dblclick(delay=50)
    expect(page.locator("#run li b")).to_have_text(["1. Bellows"])
    desk.click("dross")
    desk.press("Undo calls")
    expect(page.locator("#run li b")).to_have_text(["1. Bellows"])
    desk.press("Undo dropping a call")
    expect(page.locator("#run li b")).to_have_text(["1. Clinker", "2. Bellows"])


def test_a_call_that_is_dropped_by_keyboard_leaves_the_focus_in_the_run(desk, page, calls):
    for name in ("Clinker", "Bellows"):
        desk.button(f"Drop the call at {name}").press("Enter")
        expect(desk.button(f"Drop the call at {name}")).to_have_count(0)
        expect(page.locator("#run :focus")).to_have_count(1)


def test_another_unit_shows_the_same_deadline(desk, calls):
    desk.control("Due in, call 1: unit").select_option("minutes")
    desk.control("Due in, call 1").fill("28800")
    desk.control("Due in, call 1: unit").select_option("days")
    expect(desk.control("Due in, call 1")).to_have_value("20")
    expect(calls.first).to_contain_text("in time")
    assert desk.body("planRoute")["calls"][0]["deadlineMinutes"] == 28800


def test_calls_are_numbered_as_flown_also_while_a_die_is_awaited(desk, page, calls):
    desk.control("In the best order").check()
    expect(page.locator("#run li b")).to_have_text(["1. Bellows", "2. Clinker"])
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Calls: 1. Bellows · 2. Clinker")
    marks = "all => all.sort((a, b) => a.getCTM().f - b.getCTM().f).map(mark => mark.textContent)"
    # From the top of the chart down.
    assert page.locator(".marks .tag").evaluate_all(marks) == ["1", "2"]
