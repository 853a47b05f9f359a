"""Making and changing a map."""

import networkx
import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, export
from tests.support import example_map

SLAG_RUN = {"id": "slag", "name": "Slag Run", "rank": 3, "stops": ["anvil", "clinker"]}


def click_hex(desk, col, row):
    """In the drawing, a hex has a radius of 48, and odd columns sit lower."""
    desk.drawn()
    script = """(svg, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    at = [72 * col, 48 * 3**0.5 * (row + col % 2 / 2)]
    desk.page.mouse.click(*desk.page.locator("#chart > svg").evaluate(script, at))


def without_ids(things):
    return [{key: value for key, value in thing.items() if key != "id"} for thing in things]


def test_a_blank_sector_gets_stars_regions_and_a_line_and_is_flown(desk, page):
    desk.press("Start a blank sector")
    form = desk.editor.locator("form")
    click_hex(desk, 1, 1)
    page.keyboard.type("Ash")
    form.get_by_label("Colonized").check()
    desk.press("Add a region")
    form.get_by_label("Name").nth(1).fill("Hob")
    form.get_by_label("Zone").select_option("habitable")
    desk.press("Add a site")
    form.get_by_label("Name").nth(2).fill("Dock")
    # A click on another hex saves the first star.
    click_hex(desk, 4, 7)
    expect(form.get_by_label("Name").first).to_have_value("Star 0407")
    desk.press("Move on the chart")
    click_hex(desk, 1, 4)
    expect(form).to_have_count(0)
    ash, other = desk.download()["systems"]
    assert (ash["name"], ash["hex"], ash["colonized"]) == ("Ash", {"col": 1, "row": 1}, True)
    assert (ash["regions"][0]["zone"], without_ids(ash["regions"][0]["sites"])) == ("habitable", [{"name": "Dock"}])
    assert other["hex"] == {"col": 1, "row": 4}
    desk.mode("Ley-lines")
    desk.click(ash["id"], other["id"])
    # Leaving the editor saves the line.
    desk.mode("Plan a trip")
    desk.click(ash["id"], other["id"])
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 6, 6)
    # 3 hexes at rank 3.
    expect(desk.voyage).to_contain_text("Arrives at Star 0407 after 9 days 30 minutes")


def test_a_deleted_star_leaves_its_lines_whole(desk, page):
    spur = {"id": "spur", "rank": 1, "stops": ["bellows", "dross"]}
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, spur]})
    desk.mode("Stars")
    desk.click("bellows")
    desk.press("Delete star")
    expect(page.get_by_role("dialog")).to_contain_text("With it go: 1 ley-line. 1 ley-line will run past it.")
    desk.press("Delete")
    changed = desk.download()
    assert [system["id"] for system in changed["systems"]] == ["anvil", "clinker", "dross"]
    assert changed["leyLines"] == [FORGE_ROAD | {"stops": ["anvil", "clinker"]}]


def test_a_star_is_revealed_alone_or_with_all_inside_it(desk, page):
    rock = {"id": "rock", "hidden": True, "sites": [{"id": "cave", "hidden": True}]}
    desk.load(AETHER | {"systems": [*SYSTEMS[:3], SYSTEMS[3] | {"hidden": True, "regions": [rock]}]})
    page.get_by_label("Show hidden").check()
    desk.mode("Stars")
    desk.click("dross")
    desk.editor.get_by_label("Hidden").first.uncheck()
    desk.save("star")
    assert desk.download()["systems"][3] == SYSTEMS[3] | {"regions": [rock]}
    desk.click("dross")
    desk.press("Reveal Dross and all inside it")
    desk.save("star")
    assert desk.download()["systems"][3] == SYSTEMS[3] | {"regions": [{"id": "rock", "sites": [{"id": "cave"}]}]}


@pytest.mark.parametrize(("ruleset", "field"), [("Aether", "leyLines"), ("Void Gate", "gates")])
def test_a_starter_network_joins_every_star_and_follows_its_seed(desk, ruleset, field):
    stars = [{"id": each["id"], "hex": each["hex"]} for each in example_map("lantern-reach")["systems"]]
    desk.mode(ruleset)
    desk.load({"systems": stars})

    def network(seed):
        desk.control("Seed").fill(seed)
        desk.press("Make a starter network")
        desk.drawn()
        made = without_ids(desk.download()[field])
        desk.press("Undo network")
        return made

    first = network("lamp")
    assert network("wick") != first == network("lamp")
    graph = networkx.Graph()
    for connection in first:
        networkx.add_path(graph, connection.get("stops") or connection["between"])
    assert len(graph) == len(stars)
    assert networkx.is_connected(graph)


def test_a_line_is_changed_deleted_and_brought_back(desk, page):
    desk.load(AETHER)
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.click("bellows", "dross")
    desk.press("Move Dross earlier")
    desk.editor.get_by_label("Source").select_option("survey")
    desk.save("ley-line")
    changed = FORGE_ROAD | {"stops": ["anvil", "dross", "clinker"], "rutter": {"source": "survey"}}
    assert desk.download() == AETHER | {"leyLines": [changed]}
    desk.drawn()
    page.locator(".grip").dispatch_event("click")
    desk.press("Delete ley-line")
    assert desk.download() == AETHER | {"leyLines": []}
    desk.press("Undo deletion")
    # These begin a new line, and do not extend the one that is back.
    desk.click("bellows", "dross")
    desk.save("ley-line")
    assert [line["stops"] for line in desk.download()["leyLines"]] == [changed["stops"], ["bellows", "dross"]]


def test_a_change_that_is_undone_is_not_saved_again(desk):
    desk.load(AETHER)
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.control("Rank").fill("5")
    desk.save("ley-line")
    desk.press("Undo ley-line")
    desk.mode("Plan a trip")
    assert desk.download() == AETHER


def test_opening_another_line_saves_the_first(desk):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD, SLAG_RUN]})
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.control("Rank").fill("5")
    desk.press("Change Slag Run")
    expect(desk.control("Name")).to_have_value("Slag Run")
    assert desk.download()["leyLines"] == [FORGE_ROAD | {"rank": 5}, SLAG_RUN]


def test_a_click_in_another_tab_loses_neither_the_draft_nor_the_history(desk):
    desk.load(AETHER)
    other = desk.second_tab()
    other.drawn()
    desk.mode("Ley-lines")
    desk.click("bellows", "dross")
    desk.save("ley-line")
    desk.click("anvil", "dross")
    other.click("clinker")
    expect(desk.button("Undo move")).to_be_visible()
    expect(desk.editor.locator(".stops b")).to_have_text(["1. Anvil", "2. Dross"])
    desk.save("ley-line")
    assert len(desk.download()["leyLines"]) == 3
    for step in ("ley-line", "move", "ley-line", "ley-line"):
        other.press(f"Undo {step}")
    assert other.download() == AETHER


def test_a_map_without_hexes_takes_the_lengths_typed(desk):
    desk.load({"systems": [{"id": "anvil"}, {"id": "dross"}]})
    desk.click("anvil", "dross")
    desk.control("Hexes to dross").fill("4")
    desk.mode("Plan a trip")
    desk.click("anvil", "dross")
    expect(desk.cards).to_contain_text("4 hexes, rank 3")


def test_a_gate_that_the_rules_forbid_is_not_saved(desk, page):
    desk.mode("Void Gate")
    desk.load({"systems": SYSTEMS})
    desk.click("dross", "bellows", "anvil")
    desk.editor.get_by_label("district").check()
    desk.control("Unit").select_option("weeks")
    page.get_by_role("radio", name="Plan a trip").click()
    expect(desk.editor.get_by_role("alert")).to_contain_text("months")
    expect(page.get_by_role("radio", name="Gates")).to_be_checked()
    desk.control("Unit").select_option("months")
    desk.save("gate")
    gate = {"between": ["dross", "anvil"], "time": 4, "unit": "months", "interDistrict": True}
    assert desk.download()["gates"] == [gate]


def test_each_ruleset_keeps_its_map_and_draft_across_a_reload(desk, page):
    desk.load(export())
    desk.click("anvil")
    desk.mode("Void Gate")
    desk.press("Open an example")
    expect(desk.star("tally")).to_be_visible()
    page.reload()
    expect(desk.star("tally")).to_be_visible()
    desk.mode("Aether")
    expect(page.locator(".stops b")).to_have_text(["1. Anvil"])


@pytest.mark.parametrize(
    ("layout", "hexes"),
    # From column 0, row 0 to column 1, row 1: a neighbour only where the even column or row is the shifted one.
    [("oddQ", "2"), ("evenQ", "1"), ("oddR", "2"), ("evenR", "1")],
)
def test_the_editor_finds_and_measures_hexes_in_the_maps_layout(desk, page, layout, hexes):
    systems = [{"id": name, "hex": {"col": at, "row": at}} for at, name in enumerate(["anvil", "dross"])]
    desk.load({"hexLayout": layout, "systems": systems})
    desk.click("anvil", "dross")
    expect(desk.control("Hexes to dross")).to_have_value(hexes)
    desk.mode("Stars")
    desk.click("dross")
    # The page places this ring by the star's hex, and the service places the star.
    ring, star = page.locator(".marks circle"), desk.star("dross")
    expect(ring).to_have_count(1)
    boxes = ring.bounding_box(), star.bounding_box()
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    assert centres[0] == pytest.approx(centres[1], abs=1)


def test_undo_takes_back_an_open_form_and_not_the_step_before_it(desk):
    desk.load(AETHER)
    desk.click("anvil")
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.control("Rank").fill("5")
    desk.press("Undo ley-line")
    expect(desk.control("Rank")).to_have_value("2")
    desk.mode("Plan a trip")
    expect(desk.status).to_contain_text("at Anvil")
    desk.press("Redo")
    desk.press("Open it here")
    expect(desk.control("Rank")).to_have_value("5")


def test_a_download_has_the_open_form(desk, page):
    desk.load(AETHER)
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.control("Rank").fill("5")
    saved = desk.download("campaign")
    assert desk.download()["leyLines"] == [FORGE_ROAD | {"rank": 5}]
    desk.pick(saved)
    desk.press("Replace")
    expect(desk.control("Rank")).to_have_value("5")


def test_two_tabs_draw_a_gate_each(desk):
    desk.mode("Void Gate")
    desk.load({"systems": SYSTEMS})
    desk.click("anvil", "bellows")
    other = desk.second_tab()
    expect(other.button("Open it here")).to_be_visible()
    other.click("clinker", "dross")
    other.save("gate")
    expect(desk.editor.locator(".things li")).to_have_count(0)
    desk.save("gate")
    assert [gate["between"] for gate in desk.download()["gates"]] == [["clinker", "dross"], ["anvil", "bellows"]]


def test_a_click_opens_the_course_that_it_is_on_though_another_is_listed_twice(desk, page):
    pairs = [["anvil", "bellows"], ["bellows", "anvil"], ["clinker", "dross"]]
    desk.load({"systems": SYSTEMS, "courses": [{"between": pair} for pair in pairs]})
    desk.mode("Courses")
    desk.drawn()
    page.locator(".connection", has_text="Clinker").locator(".grip").dispatch_event("click")
    expect(desk.editor.locator(".stops b")).to_have_text(["1. Clinker", "2. Dross"])


def test_a_starter_network_joins_districts_by_one_marked_district_gate(desk):
    desk.mode("Void Gate")
    desk.load({"systems": [system | {"district": f"D{at % 2}"} for at, system in enumerate(SYSTEMS)]})
    desk.press("Make a starter network")
    expect(desk.editor.locator(".things li", has_text="between districts")).to_have_count(1)
    districts = {system["id"]: at % 2 for at, system in enumerate(SYSTEMS)}
    for gate in desk.download()["gates"]:
        assert gate.get("interDistrict", False) == (len({districts[end] for end in gate["between"]}) == 2)


def open_anvil_in_two_tabs(desk):
    regions = [{"id": "hearth", "name": "Hearth", "sites": [{"id": "dock", "name": "Dock"}]}]
    desk.load(AETHER | {"systems": [SYSTEMS[0] | {"regions": regions}, *SYSTEMS[1:]]})
    desk.mode("Stars")
    other = desk.second_tab()
    for tab in (desk, other):
        tab.click("anvil")
        tab.unfold("Hearth")
    other.control("Name").nth(2).fill("Ingle")
    desk.look()
    desk.unfold("Dock")
    desk.control("Hidden").nth(2).check()
    return other


def test_two_tabs_edit_one_star_and_both_edits_stay(desk):
    other = open_anvil_in_two_tabs(desk)
    desk.press("Add a region")
    desk.save("star")
    other.save("star")
    regions = other.download()["systems"][0]["regions"]
    assert [region["name"] for region in regions] == ["Ingle", "New region"]
    assert regions[0]["sites"][0]["hidden"]


def test_edits_of_two_tabs_that_clash_are_asked_about_and_reveal_nothing(desk):
    other = open_anvil_in_two_tabs(desk)
    desk.control("Name").nth(2).fill("Grate")
    desk.save("star")
    other.press("Save star")
    other.press("Save my form")
    expect(other.button("Save star")).to_have_count(0)
    [region] = other.download()["systems"][0]["regions"]
    assert (region["name"], region["sites"][0]["hidden"]) == ("Ingle", True)


def test_a_double_click_makes_one_star(desk, page):
    desk.load(AETHER)
    desk.mode("Stars")
    desk.drawn()
    anvil, bellows = (desk.star(star).bounding_box() for star in ("anvil", "bellows"))
    page.mouse.dblclick(anvil["x"] + anvil["width"] / 2, (anvil["y"] + bellows["y"] + anvil["height"]) / 2, delay=50)
    desk.save("star")
    assert len(desk.download()["systems"]) == len(SYSTEMS) + 1
