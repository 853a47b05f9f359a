"""From a file to a rolled voyage."""

import hashlib
import re

from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, export


def roll_at_the_table(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.control("Dice").select_option(label="We roll checks and mishaps")
    desk.press("Roll route A")


def test_an_export_becomes_an_aether_voyage(desk, page):
    desk.load(export())
    expect(page.locator("#editor")).to_contain_text("no ley-lines yet")
    expect(page.locator("#report")).to_contain_text("4 systems, 1 region, 1 site")
    expect(page.locator("#report")).to_contain_text("zone is habitable where the region is a planet: Hearth")
    desk.click("anvil", "bellows", "clinker")
    desk.control("Rank (days per hex)").fill("2")
    desk.press("Save ley-line")
    desk.press("Plan a trip")
    desk.click("anvil", "clinker")
    # 5 hexes at rank 2. An atlas makes it difficulty 9, and 2d6 shows 8 or more in 15 of 36.
    expect(desk.cards.locator(".time")).to_have_text("10 d typical")
    expect(desk.cards).to_contain_text("2d6+1 against 9, passes 41.7%")
    expect(page.locator("#chart .route path")).to_have_count(2)
    desk.press("Roll route A")
    expect(desk.voyage.locator("h2")).to_have_text(re.compile("Arrived|Off course"))
    seed = desk.body("resolveCrossing")["seed"]
    digests = [hashlib.sha256(f"{seed}\nlegs.0.check\n{die}".encode()).digest() for die in (0, 1)]
    faces = [str(1 + int.from_bytes(digest[:8], "big") % 6) for digest in digests]
    expect(desk.voyage.locator(".rolls li").first.locator(".die")).to_have_text(faces)
    desk.press("Roll route A")
    assert desk.body("resolveCrossing")["seed"] != seed


def test_an_export_becomes_a_void_gate_voyage_that_goes_on(desk, page):
    desk.mode("Void Gate")
    desk.load(export())
    desk.click("anvil", "dross")
    desk.control("Standard time").fill("5")
    # Leaving the editor saves the gate.
    desk.mode("Plan a trip")
    desk.unfold("Ship and navigator")
    desk.control("Drive rating").fill("2")
    desk.control("Credits").fill("25000")
    desk.click("anvil", "dross")
    desk.press("Roll route A")
    # 5 weeks less the drive's 2, for 1,000 x 5 x 2.
    expect(desk.voyage).to_contain_text("Arrives at Dross after 21 days. It cost 10,000 credits.")
    desk.press("Go on from here")
    expect(desk.control("Credits")).to_have_value("15000")
    expect(desk.control("From system")).to_have_value("dross")
    desk.click("anvil")
    # The drive first recharges for 2 days.
    expect(desk.cards.locator(".time")).to_have_text("23 d")


def test_going_on_keeps_what_the_gm_changed_after_the_roll(desk):
    roll_at_the_table(desk)
    desk.throw("Roll 2d6", 6, 6)
    desk.unfold("Ship and navigator")
    desk.control("Credits").fill("5000")
    desk.press("Go on from here")
    expect(desk.control("From system")).to_have_value("clinker")
    expect(desk.control("Credits")).to_have_value("5000")


def test_table_dice_a_mishap_and_a_reroll(desk):
    roll_at_the_table(desk)
    desk.throw("Roll 2d6", 1, 2)
    seed = desk.body("resolveCrossing")["seed"]
    # 10 is off course, and Bellows is the only star between the ends.
    desk.throw("Roll 3d6", 3, 3, 4)
    expect(desk.voyage).to_contain_text("off course at Bellows after 10 days 30 minutes")
    desk.press("Re-roll Leg 1: check")
    desk.control("or their total").fill("8")
    desk.press("Use this roll")
    expect(desk.voyage).to_contain_text("Arrives at Clinker after 10 days 30 minutes")
    expect(desk.voyage).to_contain_text("8 + 1 = 9 against 9")
    expect(desk.voyage.locator(".notice")).to_have_count(0)
    assert desk.body("resolveCrossing")["seed"] == seed


def test_a_ship_off_course_goes_on_to_the_same_place_with_less_time(desk):
    desk.load(AETHER)
    desk.unfold("Options")
    desk.control("Deadline (days)").fill("30")
    desk.click("anvil", "clinker")
    desk.control("Dice").select_option(label="We roll them all")
    desk.press("Roll route A")
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 3, 3, 4)
    desk.throw("Roll 1d4", 4)
    desk.press("Go on from here")
    expect(desk.cards.locator(".path")).to_have_text("Bellows › Clinker")
    # 2 hours of charge and 30 minutes to enter, then 3 hexes at rank 2.
    expect(desk.cards.locator(".time")).to_have_text("6 d 2 h typical")
    assert desk.body("planRoute")["deadlineMinutes"] == 20 * 1440 - 30


def test_a_face_that_the_die_lacks_is_not_sent(desk):
    roll_at_the_table(desk)
    desk.throw("Roll 2d6", 7, 1)
    expect(desk.voyage.locator("input:invalid")).to_have_count(1)
    assert desk.body("resolveCrossing")["rolls"] == []


def test_a_reload_keeps_the_roll_in_hand(desk, page):
    roll_at_the_table(desk)
    desk.throw("Roll 2d6", 1, 2)
    expect(desk.voyage).to_contain_text("Roll 3d6")
    seed = desk.body("resolveCrossing")["seed"]
    page.reload()
    expect(desk.cards.locator(".path")).to_have_text("Anvil › Bellows › Clinker")
    # 18 is blind luck.
    desk.throw("Roll 3d6", 6, 6, 6)
    expect(desk.voyage).to_contain_text("Arrives at Clinker")
    assert desk.body("resolveCrossing")["seed"] == seed


def test_routes_stand_side_by_side_and_the_chosen_one_is_flown(desk, page):
    slow = {"id": "slag", "name": "Slag Run", "rank": 3, "stops": ["anvil", "clinker"]}
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, slow]})
    desk.unfold("House rules")
    desk.control("No roll below").fill("10")
    desk.click("anvil", "clinker")
    expect(desk.cards.locator(".time")).to_have_text(["10 d", "15 d"])
    expect(page.locator(".plot .curve")).to_have_count(2)
    desk.mode("Route B")
    desk.press("Roll route B")
    expect(desk.voyage).to_contain_text("Arrives at Clinker after 15 days 30 minutes")
    desk.unfold("Options")
    desk.control("Avoid").select_option("bellows")
    desk.press("Add: Avoid")
    expect(desk.cards.locator(".path")).to_have_text(["Anvil › Clinker"])
    page.get_by_label("Trim the course").check()
    # Rank 3 trimmed to 2.
    expect(desk.cards.locator(".time")).to_have_text(["10 d typical"])


def test_a_trip_from_the_surface_of_a_moon(desk, page):
    hearth = {"id": "hearth", "zone": "habitable", "sites": [{"id": "ember"}]}
    desk.load(AETHER | {"systems": [SYSTEMS[0] | {"regions": [hearth]}, *SYSTEMS[1:]]})
    desk.click("anvil", "bellows")
    desk.control("From region").select_option("hearth")
    desk.control("From site").select_option("ember")
    page.get_by_role("group", name="From").get_by_label("On the surface").check()
    expect(desk.cards.locator("li")).to_have_text(["Ascent: ember", "Forge Road to Bellows: 2 hexes at rank 2"])
    expect(desk.cards.locator("tr", has_text="Fuel").locator("td")).to_have_text("1")


def test_a_gate_is_quoted_under_the_house_rules(desk, page):
    desk.load({"systems": SYSTEMS, "gates": [{"between": ["anvil", "dross"], "time": 3, "unit": "months"}]})
    desk.unfold("Quote a gate")
    desk.control("Gate").select_option(label="Anvil – Dross, 3 months")
    # 1,000 x 2 for months x 3, with drive 1.
    expect(page.locator("#quote")).to_contain_text("6,000 credits for 2 months")
    desk.unfold("House rules")
    desk.control("Fee basis").select_option(label="Actual time")
    expect(page.locator("#quote")).to_contain_text("4,000 credits for 2 months")


def test_a_refusal_leads_to_its_field(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.unfold("Ship and navigator")
    desk.control("Navigation crew").fill("0")
    desk.unfold("Ship and navigator")
    desk.press("Change: Navigation crew")
    expect(desk.control("Navigation crew")).to_be_focused()


def test_an_overtaken_plan_is_never_shown(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    expect(desk.cards).to_have_count(1)
    held = []
    page.route("**/v1/planRoute", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/planRoute"):
        desk.control("To system").select_option("dross")
    expect(desk.cards).to_have_count(0)
    expect(page.locator("#chart[aria-busy=false] .route path")).to_have_count(0)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("planRoute")):
        desk.control("To system").select_option("clinker")
    held[0].continue_()
    expect(desk.cards.locator(".path")).to_have_text("Anvil › Bellows › Clinker")


def test_a_service_that_is_down_is_said_to_be(desk, page):
    desk.load(AETHER)
    page.route("**/v1/planRoute", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), times=1)
    desk.click("anvil", "clinker")
    expect(page.locator("#routes")).to_contain_text("did not answer")
    desk.press("Try again")
    expect(desk.cards).to_have_count(1)
