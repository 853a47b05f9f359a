"""Choosing a trip, and comparing its routes."""

import re

from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, VOID_GATE
from tests.support import call, example_map

SLAG_RUN = {"id": "slag", "name": "Slag Run", "rank": 3, "stops": ["anvil", "clinker"]}
HEARTH = {"id": "hearth", "zone": "habitable", "sites": [{"id": "ember"}]}


def test_the_chosen_route_stays_chosen_and_is_the_one_flown(desk, page):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.field("/houseRules/noRollBelow").fill("10")
    desk.click("anvil", "clinker")
    # 5 hexes at ranks 2 and 3.
    expect(desk.cards.locator(".time")).to_have_text(["10 d 30 min always", "15 d 30 min always"])
    expect(page.locator(".plot .curve")).to_have_count(2)
    desk.mode("Route B")
    assert [leg["line"] for leg in desk.body("planRoute")["legs"]] == ["slag"]
    desk.outfit(credits=77)
    expect(desk.button("Roll route B")).to_be_enabled()
    page.reload()
    desk.press("Roll route B")
    expect(desk.voyage).to_contain_text("Arrives at Clinker after 15 days 30 minutes")


def test_the_cheapest_route_has_a_card_though_three_others_are_quicker(desk):
    def gate(first, second, time, unit):
        return {"between": [first, second], "time": time, "unit": unit}

    # With drive 1, a gate costs 1,000 for each week and 2,000 for each month, and takes one unit less.
    quick = [gate("anvil", "dross", weeks, "weeks") for weeks in (5, 6, 7)]
    desk.load(
        {
            "systems": SYSTEMS,
            "gates": [*quick, gate("anvil", "bellows", 1, "months"), gate("bellows", "dross", 1, "months")],
        }
    )
    desk.click("anvil", "dross")
    expect(desk.cards.locator(".wins")).to_have_text(["BestFastestSafest", "Cheapest", "Another way"])
    expect(desk.cards.locator("tr", has_text="Credits").locator("td")).to_have_text(["5,000", "4,000", "6,000"])


def test_a_missed_deadline_says_by_how_much(desk):
    desk.load(VOID_GATE)
    desk.outfit(driveRating=3)
    desk.field("/ship/rechargeMinutes").fill("0.5")
    desk.click("anvil", "dross")
    desk.field("/deadlineMinutes").fill("21")
    expect(desk.cards).to_contain_text("Its quickest voyage takes 21 d 12 h: 12 h past the deadline.")


def test_a_name_can_be_typed_into_a_list(desk, page):
    desk.load(example_map("ledger-districts"))
    desk.click("tally")
    desk.control("To system").focus()
    page.keyboard.type("Escrow", delay=60)
    expect(desk.control("To system")).to_have_value("escrow")
    expect(desk.control("To system")).to_be_focused()


def test_swapping_the_ends_keeps_site_and_surface(desk, page):
    desk.load(AETHER | {"systems": [SYSTEMS[0] | {"regions": [HEARTH]}, *SYSTEMS[1:]]})
    desk.click("anvil", "bellows")
    desk.control("From region").select_option("hearth")
    desk.field("/origin/surface").check()
    desk.control("From site").select_option("ember")
    desk.field("/destination/surface").check()
    expect(desk.cards.locator("tr", has_text="Fuel").locator("td")).to_have_text("2")
    desk.press("Swap the ends")
    expect(desk.cards.locator(".path")).to_have_text("Bellows › Anvil")
    body = desk.body("planRoute")
    assert body["origin"] == {"system": "bellows", "surface": True}
    assert body["destination"] == {"system": "anvil", "region": "hearth", "site": "ember", "surface": True}


def test_options_change_the_routes(desk):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.click("anvil", "clinker")
    desk.unfold("Options")
    desk.control("Avoid").select_option("bellows")
    expect(desk.cards.locator(".path")).to_have_text(["Anvil › Clinker"])
    desk.field("/trim").check()
    expect(desk.cards).to_contain_text("Slag Run to Clinker (5 hexes, rank 3, trimmed)")


def test_rushing_is_offered_only_while_a_charge_is_left(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    expect(page.locator('[name="/trim"]')).to_have_count(1)
    expect(page.locator('[name="/rushed"]')).to_have_count(0)
    desk.outfit(chargeMinutes=1)
    desk.field("/rushed").check()
    expect(desk.cards).to_contain_text("against 12")
    desk.outfit(chargeMinutes=0)
    expect(desk.cards).to_contain_text("against 9")


def test_a_refusal_speaks_of_labels_and_leads_to_its_field(desk, page):
    gate = {"between": ["anvil", "dross"], "time": 3, "unit": "months", "interDistrict": True}
    desk.load({"systems": SYSTEMS, "gates": [gate]})
    desk.click("anvil", "dross")
    problem = page.locator("#routes .problem")
    expect(problem).to_contain_text("“Cryo tubes”")
    expect(problem).not_to_contain_text(re.compile("cryoTubes|`"))
    desk.press("Change: Cryo tubes")
    expect(desk.control("Cryo tubes")).to_be_focused()


def test_a_gate_is_quoted_under_the_house_rules(desk, page):
    desk.load({"systems": SYSTEMS, "gates": [{"between": ["anvil", "dross"], "time": 3, "unit": "months"}]})
    desk.unfold("Quote a gate")
    desk.control("Gate").select_option(label="Anvil – Dross, 3 months")
    # 1,000 x 2 for months x 3, with drive 1.
    expect(page.locator("#quote")).to_contain_text("6,000 credits for 2 months")
    desk.field("/houseRules/feeBasis").select_option(label="Actual time")
    expect(page.locator("#quote")).to_contain_text("4,000 credits for 2 months")


def test_the_route_of_an_overtaken_plan_cannot_be_rolled(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    expect(desk.cards).to_have_count(1)
    held = []
    page.route("**/v1/planRoute", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/planRoute"):
        desk.control("To system").select_option("dross")
    expect(desk.button("Roll route A")).to_be_disabled()
    desk.control("To system").select_option("clinker")
    expect(desk.cards.locator(".path")).to_have_text("Anvil › Bellows › Clinker")
    held[0].continue_()
    expect(desk.button("Roll route A")).to_be_enabled()


def test_picking_an_origin_shades_how_far_the_ship_can_get(desk, page):
    desk.load(AETHER)
    desk.click("anvil")
    shaded = page.locator("#chart .reach polygon")
    # No line leads to Dross.
    expect(shaded).to_have_count(2)
    desk.control("Within").fill("5")
    expect(shaded).to_have_count(1)
    desk.press("Plan a trip to Bellows")
    expect(desk.cards.locator(".path")).to_have_text("Anvil › Bellows")
    expect(shaded).to_have_count(0)


def test_a_card_has_the_figures_of_the_journey_and_of_each_leg(desk):
    desk.load({"systems": SYSTEMS[:2], "leyLines": [{"id": "l", "rank": 3, "stops": ["anvil", "bellows"]}]})
    desk.field("/navigator/skill").fill("0")
    desk.click("anvil", "bellows")
    expect(desk.cards).to_contain_text("on average")
    journey = call("planRoute", **desk.body("planRoute"))["routes"][0]["journey"]
    days, hours = divmod(round(journey["minutes"]["mean"] / 60), 24)
    expect(desk.cards.locator(".time")).to_have_text(f"{days} d {hours} h on average")
    expect(desk.cards.locator("tr", has_text="Arrives").locator("td")).to_have_text(f"{journey['arrives']:.1%}")
    desk.mode("Void Gate")
    desk.load(VOID_GATE)
    desk.outfit(driveRating=3)
    desk.click("anvil", "dross")
    expect(desk.cards.locator("ol li")).to_have_text("Gate to Dross (6 weeks) 21 d, 18,000 credits")


def test_a_card_gives_the_mean_cost_where_later_attempts_add_much(desk):
    main = {"id": "main", "rank": 3, "stops": ["anvil", "bellows"]}
    side = main | {"id": "side", "stops": ["anvil", "dross"], "inAtlas": False}
    mean = desk.cards.locator("tr", has_text="Average cost")
    desk.load({"systems": SYSTEMS, "leyLines": [main, side | {"rutter": {"source": "survey", "feeCredits": 1000}}]})
    desk.click("anvil", "bellows")
    # Only a crew that is thrown to Dross buys the rutter.
    expect(mean.locator("td")).to_have_text(re.compile(r"^\d{3}$"))
    desk.click("anvil", "dross")
    expect(desk.cards).to_contain_text("1,000")
    expect(mean).to_have_count(0)


def test_a_deadline_brings_a_card_that_trims_to_make_it_and_that_card_is_flown(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    # 5 hexes take 10 days, or 5 if trimmed.
    desk.field("/deadlineMinutes").fill("6")
    expect(desk.cards.locator(".wins")).to_have_text([re.compile("Safest"), re.compile("On time")])
    expect(desk.cards.last.locator(".particulars")).to_have_text("Trims leg 1")
    desk.page.locator("#routes").get_by_label("Dice").select_option("check mishap")
    desk.press("Roll route B")
    desk.throw("against 11", 6, 6)
    expect(desk.status).to_contain_text(re.compile("at Clinker.*Day 6, 00:30"))


def test_carrying_on_rolls_every_attempt_as_one_entry(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    page.get_by_label("Carry on after a mishap").check()
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 1, 1)
    desk.throw("Roll 3d6", 3, 3, 4)
    expect(desk.voyage.locator(".so-far")).to_contain_text(
        re.compile("For leg 2, from Bellows.*on leg 1.*nobody caught")
    )
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.status).to_contain_text("at Clinker")
    expect(desk.voyage).to_contain_text("in 2 voyages")
    expect(page.get_by_role("button", name="Read: ")).to_have_count(1)


def test_clicking_the_destination_again_keeps_its_region(desk):
    desk.load(AETHER | {"systems": [SYSTEMS[0] | {"regions": [HEARTH]}, *SYSTEMS[1:]]})
    desk.click("bellows", "anvil")
    desk.control("To region").select_option("hearth")
    desk.click("anvil")
    expect(desk.cards.locator("li").last).to_contain_text(re.compile("hearth, Anvil.* on average"))


def test_the_keyboards_focus_stays_clear_of_the_roll_bar(desk, page):
    page.set_viewport_size({"width": 1280, "height": 520})
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.click("anvil", "clinker")
    desk.cards.first.get_by_role("radio").focus()
    for _ in range(6):
        page.keyboard.press("Tab")
        focus = page.locator(":focus").bounding_box()
        assert focus["y"] + focus["height"] <= page.locator("#roll").bounding_box()["y"] + 1


def test_all_the_cards_come_from_one_request_and_the_roll_has_the_chosen_legs(desk, page):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.click("anvil")
    plans = []
    page.route("**/v1/planRoute", lambda route: (plans.append(route.request), route.continue_()))
    desk.click("clinker")
    expect(desk.cards.first).to_contain_text("At first try")
    desk.mode("Route B")
    with page.expect_request("**/v1/resolveCrossing") as roll:
        desk.press("Roll route B")
    (plan,) = plans
    assert [leg["line"] for leg in roll.value.post_data_json["legs"]] == ["slag"]
    assert plan.post_data_json["compare"]


def test_a_ship_that_cannot_fly_its_card_is_offered_the_cure(desk, page):
    desk.load(AETHER)
    desk.click("anvil", "bellows")
    desk.field("/origin/surface").check()
    desk.outfit(fuel=0)
    for system in (0, 1):
        desk.field(f"/ship/systems/{system}/state").select_option("destroyed")
    main = page.locator("#routes[aria-busy=false] #roll .primary")
    expect(main).to_have_text("Repair all")
    main.click()
    expect(desk.control("Repair cost")).to_be_focused()
    desk.press("Repair")
    # An ascent burns 1, at 50 credits a unit.
    expect(main).to_have_text("Buy 1 fuel for 50 credits")
    main.click()
    expect(main).to_have_text("Roll route A")
    expect(desk.status).to_have_text(re.compile("fuel 1/10$"))


def test_a_tag_from_the_editor_is_on_the_chart_and_can_be_avoided(desk, page):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.mode("Stars")
    desk.click("bellows")
    desk.control("Tags").press_sequentially("Pirates, plague")
    desk.control("Sells fuel").select_option(label="Yes")
    desk.mode("Plan a trip")
    assert desk.download()["systems"][1] == SYSTEMS[1] | {"tags": ["Pirates", "plague"], "sellsFuel": True}
    expect(page.locator("#chart .system-tags")).to_contain_text("Pirates")
    expect(page.locator("#chart .star .sign")).to_have_count(1)
    desk.click("anvil", "clinker")
    desk.unfold("Options")
    desk.control("Pirates").check()
    expect(desk.cards.locator(".path")).to_have_text(["Anvil › Clinker"])
