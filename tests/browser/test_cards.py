"""The cards as a comparison, and the buttons that they offer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, VOID_GATE

RUN = ["rushlight", "verdigris", "amaranth", "cresset", "beacon", "quench"]


@pytest.mark.parametrize(("calls", "deadlines"), [([], 0), (RUN[:4], 0), (RUN[:4], 2), (RUN, 2)])
def test_the_cards_have_the_same_rows_at_the_same_heights_and_fit_the_screen(desk, page, calls, deadlines):
    page.set_viewport_size({"width": 1280, "height": 800})
    desk.press("Open an example")
    desk.click("tallow")
    desk.control("Trading run: click the calls").set_checked(bool(calls))
    desk.click(*calls or ["amaranth"])
    if deadlines:
        desk.unfold(f"{len(calls)} calls")
        for number in range(deadlines):
            desk.control(f"Due in, call {number + 2}").fill(str(60 + 30 * number))
        page.locator("#run > details > summary").click()
    expect(desk.cards.last.locator(".calls li", has_text="in time")).to_have_count(deadlines)
    expect(desk.cards).to_have_count(3)
    expect(desk.cards.last.locator(".calls li")).to_have_count(len(calls))
    assert page.evaluate("scrollY") == 0
    rows = "card => [...card.querySelectorAll(':scope > table th')].map(th => [th.innerText, th.getClientRects()[0].y])"
    first, *others = (card.evaluate(rows) for card in desk.cards.all())
    assert len(first) > 3
    assert others == [first, first]
    box = desk.cards.last.bounding_box()
    assert box["y"] + box["height"] <= page.locator("#roll").bounding_box()["y"]


def test_a_gates_card_has_its_fees_and_waits_and_no_row_of_certainties(desk):
    second = {"between": ["dross", "clinker"], "time": 5, "unit": "weeks"}
    desk.mode("Void Gate")
    desk.load(VOID_GATE | {"gates": [*VOID_GATE["gates"], second]})
    desk.click("anvil", "clinker")
    desk.outfit(driveRating=3)
    # 1,000 x the weeks x the drive, and a day for each rating of the drive.
    told = ["Gate to Dross: 18,000", "Gate to Clinker: 15,000", "Waits 3 d for recharge"]
    expect(desk.cards.locator(".particulars li")).to_have_text(told)
    expect(desk.cards).not_to_contain_text("100%")


def test_a_deadline_is_a_date_and_selects_the_card_that_is_most_often_in_time(desk, page):
    desk.press("Open an example")
    desk.click("tallow", "amaranth")
    desk.field("/deadlineMinutes").fill("30")
    expect(page.locator("#trip summary")).to_contain_text("due Day 31")
    expect(desk.cards.filter(has=page.locator(":checked")).locator(".wins")).to_contain_text("On time")
    desk.wait(days=45)
    expect(page.locator("#trip summary")).to_contain_text("missed by 15 d")


def test_advice_leads_to_its_field(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.cards.first.get_by_text("Advice").click()
    desk.cards.first.get_by_role("button", name=re.compile("Change: Trim")).click()
    expect(page.locator('[name="/trim"]')).to_be_focused()


def test_one_click_avoids_red_zones(desk):
    desk.mode("Jump Space")
    stars = [SYSTEMS[0], SYSTEMS[1] | {"tags": ["red"]}, SYSTEMS[2] | {"hex": {"col": 0, "row": 4}}]
    desk.load({"systems": stars})
    desk.click("anvil", "clinker")
    desk.cards.first.get_by_role("button", name="Avoid red zones").click()
    expect(desk.page.locator("#trip summary")).to_contain_text("red")


def test_a_card_says_that_it_buys_a_stale_rutter_again(desk):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD | {"rutter": {"source": "survey", "feeCredits": 400}}]})
    desk.click("anvil", "bellows")
    desk.unfold("Between voyages")
    desk.press("Buy the rutter")
    desk.control("Time to wait").fill("400")
    desk.press("Let time pass")
    expect(desk.cards.first.locator(".particulars")).to_have_text("Buys its rutter again to Bellows: 400 credits")
