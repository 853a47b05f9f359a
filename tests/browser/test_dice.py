"""Dice from the seed, and dice thrown at the table."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, SYSTEMS


@pytest.fixture
def awaiting(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Roll 2d6")


def test_the_dice_are_those_of_the_seed_shown_and_each_voyage_has_a_new_one(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.press("Roll route A")
    seed = desk.voyage.get_by_text("Seed ").inner_text().removeprefix("Seed ")
    digests = [hashlib.sha256(f"{seed}\nlegs.0.check\n{die}".encode()).digest() for die in (0, 1)]
    faces = [str(1 + int.from_bytes(digest[:8], "big") % 6) for digest in digests]
    expect(desk.voyage.locator(".rolls li").first.locator(".die")).to_have_text(faces)
    desk.press("Undo voyage")
    desk.press("Roll route A")
    expect(desk.voyage.get_by_text("Seed ")).not_to_contain_text(seed)


@pytest.mark.usefixtures("awaiting")
def test_a_mishap_and_two_rerolls(desk):
    desk.throw("Roll 2d6", 1, 2)
    desk.throw("Roll 3d6", 3, 3, 4)
    expect(desk.status).to_contain_text("at Bellows")
    desk.press("Re-roll Leg 1: check")
    desk.throw("Re-roll 2d6", 1, 1)
    desk.press("Re-roll Leg 1: check, re-roll")
    desk.control("or their total").fill("8")
    desk.press("Use this roll")
    expect(desk.voyage).to_contain_text("Arrives at Clinker after 10 days 30 minutes")
    expect(desk.voyage).to_contain_text("Leg 1: check, re-roll 2")
    expect(desk.voyage.locator(".notice")).to_have_count(0)
    expect(desk.status).to_contain_text("Day 11, 00:30")


@pytest.mark.usefixtures("awaiting")
def test_dice_that_cannot_be_right_get_a_message(desk):
    desk.throw("Roll 2d6", 7, 1)
    expect(desk.voyage.get_by_role("alert")).to_have_text("Die 1 must be a whole number from 1 to 6.")
    desk.throw("Roll 2d6", 1, 2, 11)
    expect(desk.voyage.get_by_role("alert")).to_contain_text("The dice make 3, but the total says 11.")
    assert desk.download("campaign")["log"][-1]["result"]["rolls"] == []


@pytest.mark.usefixtures("awaiting")
def test_a_die_is_taken_back_beside_the_dice_after_a_reload(desk, page):
    desk.throw("Roll 2d6", 1, 2)
    expect(desk.voyage).to_contain_text("Roll 3d6")
    page.reload()
    desk.voyage.locator(".rolls").get_by_role("button", name="Take back").click()
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.status).to_contain_text("at Clinker")


def test_a_pending_roll_is_in_sight(desk, page):
    page.set_viewport_size({"width": 390, "height": 700})
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    expect(desk.control("Die 1")).to_be_in_viewport()
    expect(desk.control("Die 1")).to_be_focused()
    page.reload()
    desk.drawn()
    expect(desk.control("Die 1")).to_be_in_viewport()
    desk.mode("Stars")
    desk.press("Go to the roll")
    desk.drawn()
    expect(desk.control("Die 1")).to_be_in_viewport()


def test_a_d100_takes_00(desk):
    desk.load({"systems": SYSTEMS, "gates": [{"between": ["bellows", "dross"], "time": 2, "unit": "weeks"}]})
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    desk.throw("d100", "00")
    expect(desk.voyage.locator(".rolls li").first).to_contain_text("1d100 = 100, fumble")


def test_a_specialists_dice_are_named_in_plain_words(desk, page):
    desk.load(AETHER)
    desk.field("/navigator/pool").select_option(label="3d6 (best 2)")
    desk.click("anvil", "clinker")
    expect(desk.cards).to_contain_text("3d6 (best 2)+1 against 9")
    desk.roll_at_the_table()
    desk.throw("3d6", 6, 1, 5)
    expect(desk.voyage.locator(".rolls li").first).to_contain_text("3d6 (best 2) = 11")
    expect(page.locator("main")).not_to_contain_text(re.compile(r"kh\d"))


@pytest.mark.usefixtures("awaiting")
def test_a_prompt_says_which_leg_it_is_for_and_what_the_last_mishap_did(desk):
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 4, 4, 5)
    expect(desk.voyage.locator(".so-far")).to_contain_text("For leg 1: Forge Road to Clinker")
    expect(desk.voyage.locator(".so-far .notice")).to_contain_text("a drift that is caught early")


def test_a_throw_can_be_taken_back_after_leygate_has_rolled_the_rest(desk):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    desk.roll_at_the_table("We roll them all")
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.voyage.locator(".outcome")).to_contain_text("Roll 1d4")
    desk.press("Let Leygate roll the rest")
    expect(desk.voyage.locator("h3")).to_have_text(["Timeline", "Dice"])
    expect(desk.voyage.locator(".rolls b")).to_have_text(["Leg 1: check", "Leg 1: charge to bleed off"])
    desk.press("Take back Leg 1: check")
    expect(desk.voyage.locator(".outcome")).to_contain_text("Roll 2d6")


def test_the_prompt_after_a_mishap_names_the_leg_that_it_fell_on_and_where_the_ship_came_out(desk):
    lines = [
        {"id": "one", "rank": 2, "stops": ["anvil", "bellows"]},
        {"id": "two", "rank": 2, "stops": ["bellows", "clinker"]},
    ]
    desk.load(AETHER | {"leyLines": lines})
    desk.click("anvil", "clinker")
    desk.control("Carry on after a mishap").check()
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 3, 3, 4)
    expect(desk.voyage.locator(".outcome")).to_contain_text("Roll 2d6")
    timeline = desk.download("campaign")["log"][-1]["result"]["timeline"]
    drift = next(step for step in timeline if "drifts" in step["text"])
    star = timeline[-1]["location"]["system"].title()
    expect(desk.voyage.locator(".so-far")).to_contain_text(f"For leg {drift['leg'] + 2}, from {star}")
    expect(desk.voyage.locator(".so-far .notice")).to_contain_text(f"on leg {drift['leg'] + 1}.")
    expect(desk.voyage.locator(".so-far .notice")).to_contain_text(f"out at {star}")
