"""By keyboard, on a phone, by a screen reader, and behind a path prefix."""

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, Desk, export, skip_unless_in_ci
from tests.support import ROOT

AXE = ROOT / "clients" / "node_modules" / "axe-core" / "axe.min.js"
OVERFLOWING = """[...document.querySelectorAll("html, #chart, .cards, .card, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.id || box.className || box.tagName)"""
SMALL_TARGETS = """[...document.querySelectorAll("button, select, summary, .check, .switch label, input[type=number]")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 43)
    .map((each) => each.outerHTML)"""


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {target}.")


def test_a_line_is_drawn_and_flown_by_keyboard(desk, page):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    def star(name):
        return page.locator("#chart").get_by_role("button", name=name)

    with page.expect_file_chooser():
        tab_to(page, desk.button("Choose files"))
        keys("Enter")
    desk.load(export())
    tab_to(page, star("Anvil"))
    keys("Enter", "ArrowDown", "Space")
    tab_to(page, desk.control("Rank"))
    keys("2", "Enter")
    tab_to(page, desk.button("Plan a trip"))
    keys("Enter")
    expect(desk.status).to_be_visible()
    desk.drawn()
    tab_to(page, star("Bellows"), "Shift+Tab")
    keys("Enter", "ArrowUp", "Enter")
    expect(desk.cards.locator(".path")).to_have_text("Bellows › Anvil")
    desk.drawn()
    expect(star("Anvil")).to_be_focused()
    tab_to(page, page.locator("#routes").get_by_label("Dice"))
    keys("ArrowDown", "Tab", "Enter")
    expect(desk.control("Die 1")).to_be_focused()
    keys("6", "Tab", "5", "Enter")
    # 2 hexes at rank 2.
    expect(desk.voyage).to_contain_text("Arrives at Anvil after 4 days 30 minutes")
    keys("Tab", "Enter")
    expect(desk.control("To system")).to_be_focused()


def tour(desk):
    """Stops at each screen of the page, with everything on it unfolded."""

    def unfolded():
        desk.drawn()
        desk.page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")

    expect(desk.button("Choose files")).to_be_visible()
    yield "start"
    desk.press("Open an example")
    desk.click("tallow", "beacon")
    expect(desk.cards).to_have_count(3)
    unfolded()
    yield "routes"
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 1, 1)
    expect(desk.voyage).to_contain_text("Roll 3d6")
    yield "roll"
    desk.throw("Roll 3d6", 3, 3, 4)
    desk.control("Trading run: click the calls").check()
    desk.click("marrow", "noon")
    expect(desk.cards.first.locator(".calls li")).to_have_count(2)
    desk.press("Adjust the legs")
    expect(desk.button("Roll these legs")).to_be_enabled()
    unfolded()
    yield "legs"
    desk.mode("Stars")
    desk.click("tallow")
    expect(desk.button("Save star")).to_be_visible()
    unfolded()
    yield "stars"
    desk.mode("Ley-lines")
    desk.press("Change The Lamplighter")
    expect(desk.button("Delete ley-line")).to_be_visible()
    yield "lines"


def test_all_fits_on_a_phone_and_is_easy_to_tap(desk, page):
    page.set_viewport_size({"width": 390, "height": 800})
    for screen in tour(desk):
        assert (screen, page.evaluate(OVERFLOWING)) == (screen, [])
        assert (screen, page.evaluate(SMALL_TARGETS)) == (screen, [])


@pytest.mark.parametrize("ruleset", ["Aether", "Void Gate"])
def test_on_a_phone_the_names_can_be_read_and_a_tap_near_a_star_picks_it(desk, page, ruleset):
    page.set_viewport_size({"width": 390, "height": 800})
    desk.mode(ruleset)
    desk.press("Open an example")
    desk.drawn()
    assert page.evaluate(OVERFLOWING) == []
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.locator("#chart .name").first.evaluate(size) >= 10
    star = page.locator("#chart .target").first
    box = star.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 20)
    expect(desk.status).to_contain_text(f"at {star.get_attribute('aria-label')}")


def test_on_a_phone_the_form_of_a_tapped_star_comes_into_sight(desk, page):
    page.set_viewport_size({"width": 390, "height": 700})
    desk.load(AETHER)
    desk.mode("Stars")
    desk.click("anvil")
    expect(desk.editor.locator("form").get_by_label("Name").first).to_be_in_viewport()


def test_on_a_phone_an_empty_list_of_stars_has_room_for_its_prompt(desk, page):
    page.set_viewport_size({"width": 390, "height": 700})
    desk.load(AETHER)
    stars = desk.control("To system")
    given = stars.bounding_box()["width"]
    stars.evaluate("select => select.style.cssText = 'width: max-content; max-width: none; flex: none'")
    assert given >= stars.bounding_box()["width"]


def test_long_names_do_not_run_off_the_side_of_a_small_phone(desk, page):
    page.set_viewport_size({"width": 340, "height": 700})
    desk.load(AETHER | {"systems": [system | {"name": system["name"] * 12} for system in AETHER["systems"]]})
    desk.click("anvil", "clinker")
    expect(desk.cards).to_have_count(1)
    assert page.evaluate(OVERFLOWING) == []
    desk.press("Roll route A")
    expect(desk.voyage.locator(".timeline")).to_be_visible()
    assert page.evaluate(OVERFLOWING) == []


def test_axe_finds_nothing_serious(desk, page):
    if not AXE.exists():
        skip_unless_in_ci("axe-core is not installed: run `npm ci` in clients/.")

    def violations(window):
        window.evaluate(f"window.axe || (() => {{ {AXE.read_text(encoding='utf-8')} }})(); 0")
        found = window.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"]]

    for screen in tour(desk):
        assert (screen, violations(page)) == (screen, [])
    players = desk.players_screen()
    expect(players.locator(".star").first).to_be_visible()
    assert violations(players) == []


def test_all_the_pages_work_behind_a_path_prefix(page, server):
    strays = []

    def proxy(route):
        path = route.request.url.removeprefix(server.url)
        if not path.startswith("/table/"):
            strays.append(path)
        route.continue_(url=server.url + path.removeprefix("/table"))

    page.context.route("**/*", proxy)
    page.goto("/table/")
    desk = Desk(page)
    desk.press("Open an example")
    desk.click("tallow", "snuff")
    expect(desk.cards.first).to_be_visible()
    assert f"{server.url}/table/v1/planRoute" in desk.curl("planRoute")
    expect(desk.players_screen().locator(".star").first).to_be_visible()
    page.get_by_role("link", name="REST reference").click()
    expect(page.locator(".servers select")).to_have_value(f"{server.url}/table")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("link", name="GraphQL", exact=True).click()
    assert strays == []
