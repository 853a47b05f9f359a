"""What the page of release 0.1.0 kept in the browser opens whole. The file is a copy of that page's storage."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.desk import Desk

STORAGE = json.loads(Path(__file__).with_name("storage-0.1.0.json").read_text(encoding="utf-8"))


@pytest.fixture
def desk(page):
    page.goto("/healthz")
    page.evaluate(
        "items => items.forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)))",
        [list(item) for item in STORAGE.items()],
    )
    page.goto("/")
    return Desk(page)


def test_a_voyage_that_was_not_gone_on_from_counts_with_the_edits_made_since(desk, page):
    # 50,000, less the gate's 18,000, and 1,000 added after the roll.
    expect(desk.status).to_contain_text(re.compile("at Dross.*Day 22.*33,000 credits"))
    expect(desk.field("/ship/thrusterRating")).to_have_value("2")
    expect(desk.field("/navigator/skill")).to_have_value("60")
    expect(desk.field("/gate/time")).to_have_value("9")
    assert desk.download() == STORAGE["leygate.1.voidGate.map"]
    expect(desk.button("Undo")).to_be_disabled()
    desk.outfit(credits=7)
    page.reload()
    expect(desk.status).to_contain_text("7 credits")


def test_a_draft_and_a_voyage_that_waits_for_a_die_go_on(desk):
    desk.mode("Aether")
    expect(desk.editor.locator(".stops b")).to_have_text(["1. Bellows", "2. Dross"])
    desk.press("Go to the roll")
    # 18 is blind luck.
    desk.throw("Roll 3d6", 6, 6, 6)
    expect(desk.status).to_contain_text(re.compile("at Clinker.*Day 11, 00:30.*900 credits"))
    expect(desk.field("/navigator/skill")).to_have_value("2")
    expect(desk.field("/houseRules/fuelPriceCredits")).to_have_value("70")
    campaign, old = desk.download("campaign"), STORAGE["leygate.1.aether.map"]
    assert campaign["log"][0]["request"]["seed"] == STORAGE["leygate.1.aether.voyage"]["request"]["seed"]
    assert campaign["map"]["systems"] == old["systems"]
    *lines, drawn = campaign["map"]["leyLines"]
    assert (lines, drawn["stops"], drawn["rank"]) == (old["leyLines"], ["bellows", "dross"], 5)


def test_a_plan_comes_back_with_its_deadline(desk):
    desk.mode("Aether")
    desk.press("Go to the roll")
    desk.press("Strike from the log")
    expect(desk.cards.first.locator(".path")).to_have_text("Anvil › Bellows › Clinker")
    expect(desk.field("/deadlineMinutes")).to_have_value("30")
    expect(desk.page.locator("#routes").get_by_label("Dice")).to_have_value("check mishap")
