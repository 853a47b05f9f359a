"""The page as a GM works it, and a small sector to work on."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

# Anvil, Bellows and Clinker share a column, so the hexes between them are the difference of their rows.
STARS = {"Anvil": (0, 0), "Bellows": (0, 2), "Clinker": (0, 5), "Dross": (3, 1)}
SYSTEMS = [{"id": name.lower(), "name": name, "hex": {"col": col, "row": row}} for name, (col, row) in STARS.items()]
FORGE_ROAD = {"id": "forge", "name": "Forge Road", "rank": 2, "stops": ["anvil", "bellows", "clinker"]}
AETHER = {"name": "Kiln Marches", "systems": SYSTEMS, "leyLines": [FORGE_ROAD]}
# With drive 3 the gate takes 6 - 3 weeks, and costs 1,000 x 6 x 3.
VOID_GATE = {"systems": SYSTEMS, "gates": [{"between": ["anvil", "dross"], "time": 6, "unit": "weeks"}]}


def skip_unless_in_ci(reason):
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        pytest.fail(reason)
    pytest.skip(reason)


def export(**more):
    """The sector as Sectors Without Number writes it."""
    stars = {
        name: {"name": name, "x": col + 1, "y": row + 1, "parent": "kiln", "parentEntity": "sector"}
        for name, (col, row) in STARS.items()
    }
    return {
        "sector": {"kiln": {"name": "Kiln Marches"}},
        "system": stars,
        "planet": {"p": {"name": "Hearth", "parent": "Anvil", "parentEntity": "system"}},
        "moon": {"m": {"name": "Ember", "parent": "p", "parentEntity": "planet"}},
        **more,
    }


class Desk:
    def __init__(self, page):
        self.page = page
        self.cards = page.locator("#routes[aria-busy=false] .card")
        self.voyage = page.locator("#voyage")
        self.status = page.locator("#status")
        self.editor = page.locator("#editor")
        self.log = page.locator("#log li")

    def pick(self, content, name="sector.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        # The rulesets have to be known first.
        expect(self.page.get_by_role("radiogroup", name="Ruleset")).to_be_visible()
        self.page.locator("#files").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def load(self, content):
        self.pick(content)
        ruleset = self.page.get_by_role("radiogroup", name="Ruleset").locator("label:has(:checked)").inner_text()
        if "sector" in content and ruleset != "Spike Drill":
            self.press(f"Use {ruleset}")
        self.drawn()

    def drawn(self):
        expect(self.page.locator("#chart[aria-busy=false] > svg")).to_be_visible()

    def star(self, system):
        return self.page.locator(f'.star[data-system="{system}"] .target')

    def look(self):
        """A tab in the background is drawn once a second, which slows every click."""
        if len(self.page.context.pages) > 1:
            self.page.bring_to_front()

    def click(self, *systems):
        self.look()
        for system in systems:
            self.drawn()
            self.star(system).click(force=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.look()
        self.button(name).click()

    def menu(self, item):
        self.press("Files ▾")
        self.press(item)

    def unfold(self, title):
        summary = self.page.locator("summary", has_text=title).first
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    def control(self, label):
        """By its label, whatever unit follows in brackets."""
        return self.page.get_by_label(re.compile(rf"^{re.escape(label)}( \(.*\))?$")).and_(
            self.page.locator("input, select, textarea")
        )

    def field(self, pointer):
        """By its place in a request."""
        control = self.page.locator(f'[name="{pointer}"]')
        control.evaluate("control => control.closest('details')?.setAttribute('open', '')")
        return control

    def outfit(self, **ship):
        for name, value in ship.items():
            self.field(f"/ship/{name}").fill(str(value))
        self.page.locator(":focus").blur()

    def mode(self, name):
        self.look()
        radio = self.page.get_by_role("radio", name=name)
        radio.click()
        expect(radio).to_be_checked()

    def save(self, noun):
        self.press(f"Save {noun}")
        expect(self.button("Cancel")).to_have_count(0)

    def wait(self, days):
        self.unfold("Between voyages")
        self.control("Time to wait").fill(str(days))
        self.press("Let time pass")

    def pay(self, credits, note=""):
        self.unfold("Between voyages")
        self.control("Note").fill(note)
        self.control("Credits gained").fill(str(credits))
        self.press("Write in the log")

    def roll_at_the_table(self, dice="We roll checks and mishaps"):
        self.page.locator("#routes").get_by_label("Dice").select_option(label=dice)
        self.press("Roll route A")

    def throw(self, prompt, *faces):
        expect(self.voyage.locator(".outcome")).to_contain_text(prompt)
        for die, face in enumerate(faces):
            self.voyage.locator("input").nth(die).fill(str(face))
        self.press("Use this roll")

    def downloaded(self, action):
        with self.page.expect_download() as started:
            action()
        return started.value.path().read_text(encoding="utf-8")

    def download(self, what="map"):
        return json.loads(self.downloaded(lambda: self.menu(f"Download {what}")))

    def calls(self):
        self.unfold("Copy a call as curl")
        expect(self.control("Call")).to_be_visible()
        return self.control("Call").locator("option").all_text_contents()

    def curl(self, operation):
        self.calls()
        self.control("Call").select_option(operation)
        expect(self.control("curl command")).to_have_value(re.compile(f"/v1/{operation.split(',')[0]}'"))
        return self.control("curl command").input_value()

    def body(self, operation):
        return json.loads(self.curl(operation).splitlines()[1])

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto("/")
        return Desk(page)

    def players_screen(self):
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("link", name="Players' screen").click()
        return opened.value
