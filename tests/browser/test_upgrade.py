"""What the pages of earlier releases kept in the browser opens whole. The files are copies of their storage."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.desk import Desk


def stored_by(release):
    return json.loads(Path(__file__).with_name(f"storage-{release}.json").read_text(encoding="utf-8"))


STORAGE = stored_by("0.1.0")


def opened_with(page, texts):
    page.goto("/healthz")
    page.evaluate("texts => Object.assign(localStorage, texts)", texts)
    page.goto("/")
    return Desk(page)


@pytest.fixture
def desk(page):
    return opened_with(page, {key: json.dumps(value) for key, value in STORAGE.items()})


@pytest.mark.parametrize("source", ["storage", "file"])
def test_a_campaign_of_the_third_release_is_as_it_was_and_its_run_goes_on(page, source):
    saved = json.loads(Path(__file__).with_name("campaign-0.3.0.json").read_text(encoding="utf-8"))
    desk = opened_with(page, stored_by("0.3.0") if source == "storage" else {})
    if source == "file":
        desk.pick(saved, "campaign.json")
    # Two hexes at rank 2, and then 250 credits for the mail.
    expect(desk.status).to_contain_text(re.compile("at Bellows.*Day 5, 00:30.*750 credits"))
    assert desk.download("campaign") == saved
    expect(desk.star("dross")).to_have_count(0)
    desk.throw("Roll 2d6", 6, 6)
    desk.press("Go on")
    desk.throw("Roll 2d6", 6, 6)
    # Three hexes out, and five back.
    expect(desk.status).to_contain_text(re.compile("at Anvil.*Day 21"))
    expect(desk.voyage.locator(".made li").last).to_contain_text("in time")


def test_a_campaign_of_the_second_release_keeps_its_books_its_form_its_players_and_its_undo(page):
    lock = {"resolveLock": {"ours": "observer", "values": {"observer": {"skill": 2}, "target": {"hull": "station"}}}}
    desk = opened_with(page, stored_by("0.2.0") | {"leygate.2.aether.encounters": json.dumps(lock)})
    page.reload()
    expect(desk.editor.locator(".stops b")).to_have_text(["1. Bellows", "2. Dross"])
    expect(desk.control("Rank")).to_have_value("5")
    screen = desk.players_screen()
    expect(screen.locator(".side")).to_contain_text(re.compile("WrenBellowsDay 9, 01:00.*250 credits · fuel 4/10"))
    desk.press("Redo")
    expect(screen.locator(".side")).to_contain_text("999 credits")
    for step in ("correction", "correction", "roll"):
        desk.press(f"Undo {step}")
    desk.mode("Plan a trip")
    expect(desk.status).to_contain_text(re.compile("at Anvil.*250 credits · fuel 6/10"))
    expect(desk.voyage).to_contain_text("Roll 3d6")
    desk.press("Strike from the log")
    expect(desk.field("resolveLock/observer/skill")).to_have_value("2")
    expect(desk.field("resolveLock/target/hull")).to_have_value("station")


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
    expect(desk.page.get_by_role("dialog")).to_contain_text("rolled under version 1 of the rules")
    desk.press("Go on")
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
