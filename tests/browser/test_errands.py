"""What a crew does besides flying a plan: shopping, repairs, legs of its own, locks and pursuit."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS


def panel(desk, title):
    desk.unfold(title)
    return desk.page.locator("details", has=desk.page.locator("summary", has_text=title))


def test_fuel_a_rutter_a_repair_and_a_wait_are_paid_for_and_logged(desk):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD | {"rutter": {"source": "survey", "feeCredits": 400}}]})
    desk.click("anvil")
    desk.outfit(credits=2000, fuel=4)
    desk.field("/ship/systems/0/state").select_option("disabled")
    desk.click("clinker")
    expect(desk.cards.first).to_contain_text("cannot be flown")
    desk.unfold("Between voyages")
    desk.control("Fuel to buy").fill("3")
    desk.press("Buy fuel")
    # At 50 a unit.
    expect(desk.status).to_contain_text("1,850 credits · fuel 7/10")
    desk.press("Buy the rutter")
    expect(desk.status).to_contain_text("1,450 credits")
    expect(desk.button("Buy the rutter")).to_be_disabled()
    desk.control("Repair time").fill("2")
    desk.control("Repair cost").fill("300")
    desk.press("Repair")
    expect(desk.status).to_contain_text(re.compile("Day 3, 00:00.*1,150 credits"))
    desk.control("Time to wait: unit").select_option("hours")
    desk.control("Time to wait").fill("5")
    desk.press("Let time pass")
    expect(desk.status).to_contain_text(re.compile("at Anvil.*Day 3, 05:00"))
    expect(desk.page.locator("#port")).to_contain_text("The crew has it.")
    # The survey is the crew's now: 7 - 1, and no fee.
    expect(desk.cards).to_contain_text("against 6")
    expect(desk.cards.locator("tr", has_text="Credits").locator("td")).to_have_text("0")
    expect(desk.log.first).to_contain_text("A wait")


def test_a_wreck_that_lists_no_systems_is_shown_kept_and_repaired(desk, page):
    desk.load(AETHER)
    desk.click("anvil")
    desk.unfold("Ship and navigator")
    for _ in range(3):
        page.locator("#ship").get_by_role("button", name="Remove").first.click()
    desk.click("clinker")
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 1, 1, 1)
    expect(desk.status).to_contain_text("wrecked")
    page.reload()
    expect(desk.status).to_contain_text("wrecked")
    expect(desk.cards.first).to_contain_text("cannot be flown")
    expect(desk.button("Repair all")).to_be_visible()
    desk.unfold("Between voyages")
    # It takes no time and no money, and must still be entered in the log.
    desk.press("Repair")
    expect(desk.status).not_to_contain_text("wrecked")
    expect(desk.button("Roll route A")).to_be_enabled()


def test_a_drift_takes_the_time_of_its_leg_by_a_house_rule(desk):
    desk.load(AETHER)
    desk.field("/houseRules/driftTime").select_option(label="Leg time")
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 3, 3, 4)
    # Bellows is 4 days away, but the leg's 5 hexes at rank 2 take 10.
    expect(desk.status).to_contain_text(re.compile("at Bellows.*Day 11, 00:30"))


def test_a_daring_leg_has_a_check_of_its_own(desk, page):
    spur = {"id": "spur", "name": "Spur", "rank": 3, "stops": ["bellows", "dross"]}
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, spur]})
    desk.click("anvil", "dross")
    desk.press("Adjust the legs")
    desk.field("/legs/1/trim").check()
    desk.field("/legs/1/rollSeparately").check()
    expect(page.locator("#legs .card h4")).to_have_text([re.compile("Leg 1: .* 9,"), re.compile("Leg 2: .* 11,")])
    page.locator("#legs").get_by_label("Dice", exact=True).select_option("check mishap")
    desk.press("Roll these legs")
    desk.throw("against 9", 6, 6)
    desk.throw("against 11", 6, 6)
    expect(desk.status).to_contain_text("at Dross")
    expect(desk.control("To system")).to_have_value("")
    expect(page.locator("#legs")).to_have_count(0)


def test_a_ship_leaves_a_line_early_and_goes_on_from_between_the_stars(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.press("Adjust the legs")
    desk.press("Leave the line early")
    desk.control("Leave after").fill("3")
    page.locator("#legs").get_by_label("Dice", exact=True).select_option("check mishap")
    desk.press("Roll these legs")
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.status).to_contain_text("between Bellows and Clinker")
    desk.press("Go on from here")
    expect(desk.cards).to_contain_text("Forge Road to Clinker (2 hexes")
    expect(page.locator("#chart .ship")).to_have_count(1)
    # With its line gone, the ship has to be placed again.
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.press("Delete ley-line")
    expect(page.get_by_role("dialog")).to_contain_text("The ship is on it")
    desk.press("Delete")
    desk.mode("Plan a trip")
    desk.click("bellows")
    expect(desk.status).to_contain_text("at Bellows")


def test_a_lock_on_another_ship_leaves_ours_as_it_was(desk):
    desk.load(AETHER)
    desk.click("anvil")
    desk.outfit(credits=500, fuel=4)
    lock = panel(desk, "Lock")
    lock.get_by_label("Our ship is").select_option("observer")
    lock.get_by_label("Dice", exact=True).select_option("check mishap")
    desk.press("Roll the lock")
    desk.throw("The ship", 6, 6)
    desk.throw("A stranger", 1, 1)
    expect(desk.voyage).to_contain_text("The ship gains a lock.")
    expect(desk.status).to_contain_text("Has a lock on A stranger")
    expect(desk.status).to_contain_text("500 credits · fuel 4/10")


def test_a_ship_that_rushes_away_from_a_pursuer_pays_for_it_on_the_crossing(desk):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    desk.outfit(chargeMinutes=1)
    pursuit = panel(desk, "Pursuit")
    expect(pursuit.get_by_role("group", name="Quarry").get_by_label("Skill")).to_have_value("1")
    pursuit.get_by_label("Rush the jump").check()
    desk.control("Time to intercept: unit").select_option("hours")
    desk.control("Time to intercept").fill("1")
    desk.press("Roll the pursuit")
    expect(desk.status).to_contain_text(re.compile("at Anvil.*Day 1, 00:30.*in the Aether"))
    # 7, 2 for the atlas and 3 for the rush.
    expect(desk.cards).to_contain_text("against 12")


def test_a_chase_takes_both_ships_as_they_are_and_is_in_both_logs(desk, page):
    desk.load(AETHER)
    desk.click("anvil")
    desk.unfold("Ship and navigator")
    desk.press("Add another ship")
    desk.control("Ship's name").fill("Shrike")
    desk.click("anvil")
    desk.field("/navigator/skill").fill("3")
    desk.control("Ship").select_option(label="The ship")
    desk.wait(days=1)
    expect(desk.status).to_contain_text("Day 2")
    desk.outfit(chargeMinutes=120)
    desk.control("Ship").select_option(label="Shrike")
    pursuit = panel(desk, "Pursuit")
    pursuit.get_by_label("Our ship is").select_option("pursuer")
    expect(pursuit.get_by_role("group", name="Pursuer: Shrike").get_by_label("Skill")).to_have_value("3")
    desk.control("Time to intercept").fill("60")
    pursuit.get_by_label("Dice", exact=True).select_option("check mishap")
    desk.press("Roll the pursuit")
    expect(page.get_by_role("dialog")).to_contain_text("Let Shrike wait 1 d?")
    desk.press("Wait, then roll")
    desk.throw("Shrike", 6, 6)
    desk.throw("The ship", 1, 1)
    expect(desk.status).to_contain_text(re.compile("Day 2, 01:00.*Has caught The ship"))
    desk.control("Ship").select_option(label="The ship")
    expect(desk.status).to_contain_text(re.compile("Day 2, 01:00.*charge left 1 h.*Caught by Shrike"))
    expect(desk.log.first).to_contain_text("Pursuit: Shrike against The ship")


def test_buying_fuel_for_a_full_tank_is_not_logged(desk, page):
    desk.load(AETHER)
    desk.click("anvil")
    desk.unfold("Between voyages")
    desk.press("Buy fuel")
    expect(page.locator("#port .problem")).to_contain_text("That changes nothing")
    expect(desk.log).to_have_count(0)


@pytest.mark.parametrize(("terms", "target"), [({}, 9), ({"ageYears": 0.5}, 7)])
def test_a_rutter_with_no_source_is_bought_as_what_was_on_sale(desk, terms, target):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD | {"inAtlas": False, "rutter": terms | {"feeCredits": 400}}]})
    desk.click("anvil", "bellows")
    desk.outfit(credits=500)
    desk.unfold("Between voyages")
    desk.press("Buy the rutter")
    expect(desk.status).to_contain_text("100 credits")
    # 7, and 2 for an atlas or 0 for fresh readings.
    expect(desk.cards.first).to_contain_text(f"against {target}")


def test_a_pursuit_that_is_refused_logs_no_wait_and_keeps_its_sides(desk, page):
    desk.load(AETHER | {"systems": [SYSTEMS[0] | {"regions": [{"id": "hearth"}, {"id": "rim"}]}, *SYSTEMS[1:]]})
    desk.click("anvil")
    desk.control("From region").select_option("hearth")
    desk.unfold("Ship and navigator")
    desk.press("Add another ship")
    desk.click("anvil")
    desk.control("From region").select_option("rim")
    desk.wait(days=1)
    expect(desk.status).to_contain_text("Day 2")
    pursuit = panel(desk, "Pursuit")
    pursuit.get_by_label("Our ship is").select_option("quarry")
    desk.control("Ship").select_option(label="The ship")
    expect(pursuit.get_by_label("Our ship is")).to_have_value("pursuer")
    desk.control("Time to intercept").fill("60")
    desk.press("Roll the pursuit")
    desk.press("Wait, then roll")
    expect(pursuit.get_by_role("alert")).to_be_visible()
    expect(desk.status).to_contain_text("Day 1")
    expect(page.locator("#log")).not_to_contain_text("A wait")
