"""The page knows a ruleset by its schema alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.desk import SYSTEMS, Desk
from tests.support import ROOT, running_server


@pytest.fixture
def desk_with_plugin(browser, tmp_path):
    (tmp_path / "skip-1.dist-info").mkdir()
    (tmp_path / "skip-1.dist-info" / "METADATA").write_text("Name: skip\nVersion: 1\n")
    (tmp_path / "skip-1.dist-info" / "entry_points.txt").write_text(
        "[leygate.rulesets]\nskipDrive = skip_drive:RULESET\n"
    )
    with (
        running_server(PYTHONPATH=f"{tmp_path}:{ROOT / 'examples' / 'skip-drive'}") as server,
        browser.new_context(base_url=server.url) as context,
    ):
        page = context.new_page()
        page.goto("/")
        yield Desk(page)


def test_the_example_plugin_has_its_forms_and_is_flown(desk_with_plugin):
    desk = desk_with_plugin
    desk.mode("Skip Drive")
    desk.press("Open an example")
    expect(desk.star("pebble")).to_be_visible()
    desk.pick({"systems": SYSTEMS})
    desk.press("Replace")
    desk.click("anvil", "bellows")
    desk.outfit(credits=1000)
    desk.control("Range").fill("1")
    expect(desk.page.locator("#routes .problem")).to_be_visible()
    desk.control("Range").fill("2")
    expect(desk.cards.first.locator(".path")).to_have_text("Anvil › Bellows")
    desk.roll_at_the_table()
    desk.throw("2d6", 6, 6)
    # 100 credits for each of 2 hexes.
    expect(desk.status).to_contain_text("at Bellows")
    expect(desk.status).to_contain_text("800 credits")
