"""Importing, merging and keeping a map."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, export


def workbook(*rows):
    """The least that an OpenDocument spreadsheet is."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    sheet = f'<table:table table:name="Stars">{table}</table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return data.getvalue()


def test_an_export_opens_in_the_editor_with_its_report(desk, page):
    desk.load(export())
    expect(desk.editor).to_contain_text("no ley-lines yet")
    expect(page.locator("#report")).to_contain_text("4 systems, 1 region, 1 site")
    expect(page.locator("#report")).to_contain_text("is habitable where the region is a planet: Hearth")


def test_a_workbook_is_read(desk):
    desk.pick(workbook(["Name", "Hex"], ["Côte", "0102"]), "sector.ods")
    desk.drawn()
    assert [(star["name"], star["hex"]) for star in desk.download()["systems"]] == [("Côte", {"col": 1, "row": 2})]


@pytest.mark.parametrize(("ruleset", "sheet"), [("Aether", "ley-lines"), ("Void Gate", "gates")])
def test_the_start_screen_has_the_manual_and_sample_sheets_that_import(desk, page, ruleset, sheet):
    desk.mode(ruleset)
    sheets = []
    for name in ("systems", sheet):
        text = desk.downloaded(page.get_by_role("link", name=name, exact=True).click)
        sheets.append({"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()})
    page.get_by_role("link", name="the manual").click()
    expect(page.get_by_role("heading", name="Hidden things")).to_be_visible()
    page.go_back()
    expect(desk.button("Choose files")).to_be_visible()
    page.locator("#files").set_input_files(sheets)
    expect(page.locator("#chart .connection").first).to_be_attached()


def test_a_dropped_sheet_merges_and_an_export_can_replace(desk, page):
    desk.load(AETHER)
    desk.outfit(credits=500)
    sheet = "\ufeffName;Rank;Stops\r\nCôte;4;Anvil > Dross\r\n"
    script = "text => { const drag = new DataTransfer(); drag.items.add(new File([text], 'lines.csv')); return drag }"
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(script, sheet)})
    desk.press("Merge")
    expect(page.locator("#report")).to_contain_text("2 ley-lines")
    assert [line["name"] for line in desk.download()["leyLines"]] == ["Forge Road", "Côte"]
    desk.pick(export())
    desk.press("Replace")
    expect(page.locator("#report")).to_contain_text("0 ley-lines")
    desk.mode("Plan a trip")
    expect(desk.status).to_contain_text("500 credits")


def test_merging_an_earlier_download_keeps_a_line_drawn_since(desk, page):
    desk.load(export())
    desk.click("anvil", "bellows")
    desk.save("ley-line")
    earlier = desk.download()
    desk.press("Change Ley-line 1")
    desk.press("Delete ley-line")
    desk.click("clinker", "dross")
    desk.save("ley-line")
    desk.pick(earlier)
    desk.press("Merge")
    expect(page.locator("#report")).to_contain_text("2 ley-lines")
    assert [line["stops"] for line in desk.download()["leyLines"]] == [["clinker", "dross"], ["anvil", "bellows"]]


def test_a_merge_asks_before_it_reveals(desk, page):
    sheet = b"Name,Rank,Stops,Hidden\nForge Road,4,Anvil > Bellows > Clinker,no\n"
    desk.load(AETHER)
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.control("Hidden").check()
    desk.save("ley-line")
    desk.pick(sheet, "lines.csv")
    desk.press("Merge")
    expect(page.get_by_role("dialog")).to_contain_text("Reveal what is hidden?")
    assert "Forge" not in page.content()
    desk.press("Keep it hidden")
    expect(desk.button("Undo import")).to_be_visible()
    assert "Forge" not in page.content()
    assert desk.download()["leyLines"] == [FORGE_ROAD | {"rank": 4, "hidden": True}]
    assert "revealed" not in [remark["code"] for remark in desk.download("campaign")["report"]]
    desk.pick(sheet, "lines.csv")
    desk.press("Merge")
    desk.press("Reveal it")
    expect(page.locator("#chart .connection")).to_have_count(1)


def test_a_bad_file_is_named_and_the_map_stays(desk, page):
    desk.load(AETHER)
    desk.pick(b"Name,Rank,Stops\nAsh Way,2,Anvil > Nowhere\nElm Way,many,Anvil > Dross\n", "lines.csv")
    desk.press("Merge")
    expect(page.locator("#import-status")).to_contain_text("lines.csv, row")
    assert desk.download() == AETHER


def test_the_example_asks_before_it_puts_a_voyage_away_and_can_be_undone(desk, page):
    desk.press("Open an example")
    desk.click("tallow", "beacon")
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Your roll")
    desk.menu("Example")
    desk.press("Cancel")
    expect(desk.voyage).to_contain_text("Your roll")
    desk.menu("Example")
    desk.press("Replace")
    expect(desk.voyage).to_have_count(0)
    page.reload()
    desk.press("Undo example")
    expect(desk.voyage).to_contain_text("Your roll")


def test_full_storage_is_said_and_the_map_can_still_be_downloaded(desk, page):
    page.evaluate("""() => {
        for (let size = 2 ** 23, key = 0; size >= 1; ) {
            try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
        }
    }""")
    desk.load(AETHER)
    expect(page.locator("#warnings")).to_contain_text("storage is full")
    desk.mode("Void Gate")
    desk.mode("Aether")
    assert desk.download() == AETHER


def test_an_export_suggests_spike_drills_and_opens_ready_to_fly(desk, page):
    desk.pick(export())
    expect(page.get_by_role("dialog")).to_contain_text("Stars Without Number")
    desk.press("Use Spike Drill")
    expect(page.get_by_role("radio", name="Spike Drill")).to_be_checked()
    expect(page.locator("#hint")).to_have_text("Click the star where the ship is.")


def test_a_merge_asks_before_it_hides_and_its_report_goes_with_an_undo(desk, page):
    desk.load(AETHER)
    page.get_by_label("Show hidden").check()
    desk.pick(b"Name,Hex,Hidden,Smell\nDross,0301,yes,sulphur\n", "stars.csv")
    desk.press("Merge")
    desk.press("Keep it revealed")
    expect(page.locator("#report")).to_contain_text("Smell")
    assert desk.download()["systems"] == SYSTEMS
    desk.press("Undo import")
    expect(page.locator("#report")).not_to_contain_text("Smell")


def test_replacing_the_map_asks_before_it_reveals(desk, page):
    desk.load(AETHER | {"systems": [*SYSTEMS[:3], SYSTEMS[3] | {"hidden": True}]})
    desk.pick(AETHER)
    desk.press("Replace")
    desk.press("Keep it hidden")
    expect(desk.button("Undo import")).to_be_visible()
    assert desk.download()["systems"][3]["hidden"]


def test_an_imports_error_is_in_sight_on_a_page_that_is_scrolled(desk, page):
    page.set_viewport_size({"width": 390, "height": 600})
    desk.load(AETHER)
    page.locator("footer").scroll_into_view_if_needed()
    desk.pick(b"{", "broken.json")
    desk.press("Merge")
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator("#import-status .problem")).to_be_in_viewport()


def test_an_opened_campaign_shows_the_players_ship(desk):
    desk.load(AETHER)
    desk.unfold("Ship and navigator")
    desk.press("Add another ship")
    desk.control("The players' ship").check()
    desk.control("Ship").select_option(label="The ship")
    desk.pick(desk.download("campaign"), "campaign.json")
    desk.press("Replace")
    expect(desk.control("Ship").locator(":checked")).to_have_text("Ship 2")


def test_replacing_asks_also_about_stars_and_gates_whose_ids_have_changed(desk):
    gate = {"time": 4, "unit": "weeks"}
    stars = [SYSTEMS[0], SYSTEMS[1], SYSTEMS[3] | {"hidden": True}]
    desk.mode("Void Gate")
    desk.load({"systems": stars, "gates": [gate | {"between": ["anvil", "bellows"], "hidden": True}]})
    renamed = [{"id": f"new-{star['id']}", "name": f"New {star['name']}", "hex": star["hex"]} for star in stars]
    desk.pick({"systems": renamed, "gates": [gate | {"between": ["new-bellows", "new-anvil"]}]})
    desk.press("Replace")
    desk.press("Keep it hidden")
    expect(desk.button("Undo import")).to_be_visible()
    kept = desk.download()
    assert [thing.get("hidden", False) for thing in kept["systems"] + kept["gates"]] == [False, False, True, True]


@pytest.mark.parametrize("secret", ["region", "site"])
def test_replacing_asks_about_a_new_region_that_may_be_a_hidden_one_renamed(desk, secret):
    def sector(name, hidden):
        site = {"id": f"{name} vault", "hidden": hidden == "site"}
        regions = [{"id": "hearth"}, {"id": name, "sites": [site], "hidden": hidden == "region"}]
        return {"systems": [SYSTEMS[0] | {"regions": regions}, SYSTEMS[1]]}

    desk.load(sector("cinder", secret))
    desk.pick(sector("ash", None))
    desk.press("Replace")
    desk.press("Keep it hidden")
    expect(desk.button("Undo import")).to_be_visible()
    assert [region.get("hidden", False) for region in desk.download()["systems"][0]["regions"]] == [False, True]


def test_replacing_with_another_sector_asks_nothing_about_the_old_ones_secrets(desk):
    desk.load({"systems": [{"id": "anvil"}, {"id": "vault", "hidden": True}]})
    desk.pick({"systems": [{"id": "tally"}, {"id": "reckon"}]})
    desk.press("Replace")
    expect(desk.button("Undo import")).to_be_visible()
    assert [star.get("hidden", False) for star in desk.download()["systems"]] == [False, False]
