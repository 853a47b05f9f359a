"""Hidden things stay hidden, and a GM's text stays text."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, FORGE_ROAD, SYSTEMS, export
from tests.support import call, example_map

MARKUP = "<img src=x onerror=alert(1)>"
VAULT = {"id": "secret-vault", "name": "Secret Vault", "hex": {"col": 2, "row": 3}, "hidden": True}
REGIONS = [
    {"id": "hearth", "sites": [{"id": "ember"}, {"id": "secret-dock", "hidden": True}]},
    {"id": "secret-rock", "hidden": True},
]
WITH_SECRETS = {
    "systems": [SYSTEMS[0] | {"regions": REGIONS}, *SYSTEMS[1:], VAULT],
    "leyLines": [
        {"id": "secret-way", "rank": 1, "stops": ["anvil", "dross"], "hidden": True},
        {"id": "secret-spur", "rank": 1, "stops": ["dross", "secret-vault"]},
        FORGE_ROAD | {"stops": ["anvil", "bellows", "secret-vault", "clinker"]},
    ],
}


def assert_no_secret(desk):
    desk.drawn()
    commands = [desk.curl(name) for name in desk.calls()]
    assert "secret" not in " ".join([desk.page.content(), *commands]).lower()


def fly_to_the_vault(desk):
    desk.load(WITH_SECRETS)
    desk.page.get_by_label("Show hidden").check()
    desk.click("anvil", "secret-vault")
    desk.roll_at_the_table()
    desk.throw("Roll 2d6", 6, 6)
    expect(desk.status).to_contain_text("at Secret Vault")


def test_hidden_things_show_only_while_the_switch_is_on(desk, page):
    desk.load(WITH_SECRETS)
    desk.click("anvil", "clinker")
    desk.control("From region").select_option("hearth")
    # 2 hexes to Bellows, then 2 to the vault and 3 from it.
    expect(desk.cards).to_contain_text("7 hexes, rank 2")
    assert_no_secret(desk)

    page.get_by_label("Show hidden").check()
    desk.control("From site").select_option("secret-dock")
    desk.control("To system").select_option("secret-vault")
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Secret Vault")
    assert "secret-rock" in desk.curl("importMap")
    desk.mode("Ley-lines")
    desk.press("Change secret-way")
    desk.control("Rank").fill("4")

    page.get_by_label("Show hidden").uncheck()
    assert_no_secret(desk)
    for mode in ("Stars", "Plan a trip"):
        desk.mode(mode)
        desk.click("anvil")
        assert_no_secret(desk)


def test_a_ship_at_a_hidden_star_is_there_after_a_reload(desk, page):
    fly_to_the_vault(desk)
    page.reload()
    expect(page.get_by_label("Show hidden")).not_to_be_checked()
    expect(desk.status).to_contain_text("at a hidden place")
    desk.click("clinker")
    assert_no_secret(desk)
    assert "secret" not in desk.downloaded(lambda: desk.press("Export as Markdown")).lower()
    page.get_by_label("Show hidden").check()
    expect(desk.control("From system")).to_have_value("secret-vault")
    expect(desk.cards.first.locator(".path")).to_have_text("Secret Vault › Clinker")


def test_no_curl_text_has_the_seed_of_a_pending_voyage(desk):
    desk.load(AETHER)
    desk.click("anvil", "clinker")
    desk.roll_at_the_table()
    expect(desk.voyage).to_contain_text("Your roll")
    seed = desk.download("campaign")["log"][-1]["request"]["seed"]
    assert seed not in " ".join([desk.page.content(), *map(desk.curl, desk.calls())])
    desk.throw("Roll 2d6", 6, 6)
    assert desk.body("resolveCrossing")["seed"] == seed


def test_the_players_screen_follows_the_voyage_and_is_sent_no_secret_and_no_seed(desk, page):
    desk.load(WITH_SECRETS)
    screen = desk.players_screen()
    expect(screen.locator(".star")).to_have_count(4)
    screen.evaluate("window.sent = []; new BroadcastChannel('leygate.players').onmessage = (m) => sent.push(m.data); 0")
    page.bring_to_front()
    page.get_by_label("Show hidden").check()
    desk.click("anvil", "bellows")
    desk.roll_at_the_table()
    expect(screen.locator(".log")).to_contain_text("Roll 2d6")
    desk.throw("Roll 2d6", 6, 6)
    expect(screen.locator(".log")).to_contain_text("Arrives at Bellows")
    page.reload()
    page.get_by_label("Show hidden").check()
    desk.click("secret-vault")
    desk.press("Roll route A")
    desk.throw("Roll 2d6", 6, 6)
    expect(screen.locator("#players")).to_contain_text("Off the chart")
    seeds = [entry["request"]["seed"] for entry in desk.download("campaign")["log"] if "request" in entry]
    sent = screen.evaluate("JSON.stringify(sent)")
    assert "Arrives at Bellows" in sent
    assert [word for word in ["secret", *seeds] if word in sent.lower()] == []

    desk.mode("Stars")
    desk.click("secret-vault")
    desk.control("Hidden").uncheck()
    desk.save("star")
    expect(screen.locator(".log")).to_contain_text("Arrives at Secret Vault")


def test_editing_a_line_keeps_its_hidden_stops(desk):
    desk.load(WITH_SECRETS)
    desk.mode("Ley-lines")
    desk.press("Change Forge Road")
    desk.click("bellows", "dross")
    assert_no_secret(desk)
    desk.save("ley-line")
    changed = FORGE_ROAD | {"stops": ["anvil", "secret-vault", "clinker", "dross"]}
    assert desk.download() == WITH_SECRETS | {"leyLines": [*WITH_SECRETS["leyLines"][:2], changed]}


def test_a_line_that_the_gm_hides_leaves_the_earlier_calls_too(desk, page):
    desk.load(AETHER | {"leyLines": [FORGE_ROAD | {"name": "Secret Road"}]})
    desk.click("anvil", "clinker")
    expect(desk.cards).to_contain_text("Secret Road")
    desk.click("dross")
    page.get_by_label("Show hidden").check()
    desk.mode("Ley-lines")
    desk.press("Change Secret Road")
    desk.control("Hidden").check()
    desk.save("ley-line")
    page.get_by_label("Show hidden").uncheck()
    assert_no_secret(desk)


def test_an_import_names_nothing_hidden(desk, page):
    belts = {
        "a": {"name": "Secret  (Belt)", "parent": "Dross", "parentEntity": "system", "isHidden": True},
        "b": {"name": "Secret Stray", "parent": "gone", "parentEntity": "system", "isHidden": True},
    }
    desk.load(export(asteroidBelt=belts))
    expect(page.locator("#report")).to_contain_text("1 region")
    assert_no_secret(desk)
    page.get_by_label("Show hidden").check()
    expect(page.locator("#report")).to_contain_text("Secret (Belt)")
    expect(page.locator("#report")).to_contain_text("Secret Stray")


@pytest.mark.parametrize(
    "sheet",
    [
        b"Name,Rank,Stops\nAsh Way,2,Anvil > Secrt Vault\n",
        b"Name,Rank,Stops,Hidden\nSecret Lane,2,Anvil > Secret Nowhere,yes\n",
        b"Name,Hex,Hidden\nSecret Star,secret hex,yes\n",
    ],
)
def test_a_refused_import_quotes_and_suggests_nothing_hidden(desk, page, sheet):
    desk.load(WITH_SECRETS)
    desk.pick(sheet, "lines.csv")
    desk.press("Merge")
    expect(page.locator("#import-status")).to_contain_text("lines.csv, row 2")
    assert_no_secret(desk)


@pytest.mark.parametrize(
    ("ruleset", "example", "ends"),
    [("aether", "lantern-reach", ("saltpetre", "corposant")), ("voidGate", "ledger-districts", ("threshold", "echo"))],
)
def test_the_map_that_is_sent_plans_as_the_whole_map_does(desk, ruleset, example, ends):
    desk.load(example_map(example))
    desk.click(*ends)
    expect(desk.cards.first).to_be_visible()
    body = desk.body("planRoute")
    assert "hidden" not in json.dumps(body)
    assert body.pop("ruleset") == ruleset
    assert call("planRoute", ruleset, **body) == call("planRoute", ruleset, **body | {"map": example_map(example)})


def test_markup_in_names_stays_text(desk, page):
    odd = {"id": '"]><b>', "name": MARKUP, "hex": {"col": 0, "row": 1}, "regions": [{"id": "r", "name": MARKUP}]}
    line = {"id": "l", "name": MARKUP, "rank": 1, "stops": ["anvil", odd["id"]]}
    desk.pick({"name": MARKUP, "systems": [*SYSTEMS, odd], "leyLines": [line], "$schema": "x"}, f"{MARKUP}.json")
    desk.click("anvil")
    page.locator("#chart").get_by_role("button", name=MARKUP).press("Enter")
    desk.control("To region").select_option(label=MARKUP)
    expect(desk.cards).to_contain_text(MARKUP)
    desk.press("Roll route A")
    for part in ("#chart > svg", "#trip", "#log", "#voyage", "#report"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    desk.mode("Ley-lines")
    desk.press(f"Change {MARKUP}")
    expect(page.locator(".stops")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_curl_survives_the_shell_and_is_copied_without_the_clipboard_api(desk, page, server):
    name = 'O\'Hare "$HOME" `pwd` \\ é\nJSON\n!'
    desk.load(AETHER | {"name": name})
    desk.click("anvil", "clinker")
    expect(desk.cards).to_have_count(1)
    command = desk.curl("planRoute")
    # A function of the same name shows what curl itself would be given.
    script = 'curl() { printf "%s\\n" "$@"; cat; }\n' + command
    *arguments, body = subprocess.check_output(["sh"], input=script, encoding="utf-8").splitlines()
    header = "content-type: application/json"
    assert arguments == ["-sS", f"{server.url}/v1/planRoute", "-H", header, "--data-binary", "@-"]
    assert json.loads(body)["map"]["name"] == name

    page.context.grant_permissions(["clipboard-read"])
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    desk.press("Copy")
    expect(page.locator("#calls")).to_contain_text("Copied.")
    assert page.evaluate("clipboard.readText()") == command


def test_a_card_does_not_name_a_hidden_line_whose_rutter_the_ship_holds(desk, page):
    desk.load(WITH_SECRETS)
    page.get_by_label("Show hidden").check()
    desk.unfold("Ship and navigator")
    desk.press("Add a rutter")
    expect(desk.field("/ship/rutters/0/line")).to_have_value("secret-way")
    page.get_by_label("Show hidden").uncheck()
    desk.click("anvil", "bellows")
    expect(desk.cards).to_have_count(1)
    assert_no_secret(desk)


def test_the_players_keep_their_ship_in_a_restored_campaign_and_their_screen_beside_a_second_tab(desk, page):
    desk.load(AETHER)
    desk.unfold("Ship and navigator")
    desk.press("Add another ship")
    desk.control("The players' ship").check()
    saved = desk.download("campaign")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.reload()
    desk.load(saved)
    screen = desk.players_screen()
    expect(screen.locator("h1")).to_have_text("Ship 2")
    other = desk.second_tab()
    other.mode("Void Gate")
    other.press("Open an example")
    other.click("tally")
    expect(other.status).to_contain_text("at Tally")
    assert (screen.locator("h1").inner_text(), screen.locator(".star").count()) == ("Ship 2", 4)


def test_the_players_screen_goes_on_with_another_tab_when_its_own_is_closed(desk, page):
    desk.load(AETHER)
    other = desk.second_tab()
    screen = other.players_screen()
    expect(screen.locator(".star")).to_have_count(4)
    other.page.close()
    desk.click("bellows")
    expect(screen.locator(".side")).to_contain_text("Bellows")


def test_no_curl_text_names_a_hidden_star_that_was_deleted(desk, page):
    desk.load(AETHER | {"systems": [*SYSTEMS, VAULT]})
    page.get_by_label("Show hidden").check()
    desk.click("anvil")
    desk.control("Routes may use hidden things").uncheck()
    desk.click("secret-vault")
    expect(page.locator("#routes .problem")).to_be_visible()
    desk.mode("Stars")
    desk.click("secret-vault")
    desk.press("Delete star")
    desk.press("Delete")
    page.get_by_label("Show hidden").uncheck()
    assert_no_secret(desk)
