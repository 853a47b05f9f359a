"""Seeded runs of actions, reloads and second tabs, beside a plain model of what the campaign must then hold."""

import random
import re
from dataclasses import dataclass, replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.desk import SYSTEMS

STARS = [system["id"] for system in SYSTEMS[:3]]
# Each gate is quicker than any two, so a trip takes the one that joins its ends. With drive 1, a week costs 1,000.
PAIRS = list(combinations(STARS, 2))
WEEKS = (4, 5)
STEPS = 30


@dataclass(frozen=True)
class Model:
    credits: int = 900_000
    place: str = "anvil"
    names: tuple = ("Anvil", "Bellows", "Clinker")
    weeks: tuple = (4, 4, 4)
    # Each as where it began and what it cost.
    voyages: tuple = ()


class Session:
    """Each action does one thing to the page, and the same to the model."""

    def __init__(self, desk, seed):
        self.random = random.Random(seed)
        self.desk, self.other = desk, None
        self.model, self.past, self.future = Model(), [], []

    def commit(self, **changes):
        self.past, self.future = [*self.past, self.model], []
        self.model = replace(self.model, **changes)

    def fly(self):
        here, there = self.model.place, self.random.choice([star for star in STARS if star != self.model.place])
        fee = 1000 * self.model.weeks[PAIRS.index(tuple(sorted((here, there))))]
        self.desk.control("To system").select_option(there)
        self.desk.press("Roll route A")
        self.commit(place=there, credits=self.model.credits - fee, voyages=(*self.model.voyages, (here, fee)))

    def strike_a_voyage(self):
        if self.model.voyages:
            *voyages, (origin, fee) = self.model.voyages
            if self.desk.button("Show earlier entries").count():
                self.desk.press("Show earlier entries")
            self.desk.page.get_by_role("button", name="Read: ").first.click()
            self.desk.press("Strike from the log")
            self.commit(place=origin, credits=self.model.credits + fee, voyages=tuple(voyages))

    def pay_the_crew(self):
        credits = self.model.credits + self.random.randint(1, 999)
        self.desk.outfit(credits=credits)
        self.commit(credits=credits)

    def undo_an_open_form(self):
        self.desk.mode("Stars")
        self.desk.control("Star").select_option(self.random.choice(STARS))
        self.desk.editor.locator("form").get_by_label("Name").fill("Never saved")
        self.desk.press("Undo star")
        self.leave_the_editor()
        # Redo brings back the form, and the map is as it was.
        self.future = [self.model]

    def rename_a_star(self):
        at, names = self.random.randrange(3), list(self.model.names)
        names[at] = f"Star {self.random.randrange(10**9)}"
        self.desk.mode("Stars")
        self.desk.control("Star").select_option(STARS[at])
        self.desk.editor.locator("form").get_by_label("Name").fill(names[at])
        self.leave_the_editor()
        self.commit(names=tuple(names))

    def retime_a_gate(self):
        at, weeks = self.random.randrange(3), list(self.model.weeks)
        weeks[at] = sum(WEEKS) - weeks[at]
        self.desk.mode("Gates")
        self.desk.editor.locator(".things button").nth(at).click()
        expect(self.desk.button("Delete gate")).to_be_visible()
        self.desk.editor.get_by_role("spinbutton").fill(str(weeks[at]))
        self.leave_the_editor()
        self.commit(weeks=tuple(weeks))

    def leave_the_editor(self):
        if self.random.random() < 0.3:
            self.desk.page.reload()
        self.desk.mode("Plan a trip")

    def undo(self):
        if self.past:
            self.desk.page.get_by_role("button", name="Undo").click()
            self.future.append(self.model)
            self.model = self.past.pop()

    def redo(self):
        if self.future:
            self.desk.press("Redo")
            self.past.append(self.model)
            self.model = self.future.pop()

    def reload(self):
        self.desk.page.reload()

    def change_tabs(self):
        stored = self.desk.page.evaluate("localStorage['leygate.2.voidGate.campaign']")
        self.desk, self.other = self.other or self.desk.second_tab(), self.desk
        self.desk.page.bring_to_front()
        # The browser hands storage from tab to tab in less time than a person needs to change tabs.
        self.desk.page.wait_for_function("text => localStorage['leygate.2.voidGate.campaign'] === text", arg=stored)

    def check(self):
        name = self.model.names[STARS.index(self.model.place)]
        expect(self.desk.status).to_contain_text(re.compile(rf"at {name}Day.*{self.model.credits:,} credits"))
        expect(self.desk.page.locator("#chart .star > title")).to_have_text(list(self.model.names))
        # The newest line that has a balance agrees with the purse.
        expect(self.desk.log.filter(has_text="Credits: ").first).to_contain_text(f"{self.model.credits:,}")
        times = [re.compile(f": {weeks} weeks$") for weeks in self.model.weeks]
        expect(self.desk.page.locator("#chart .connection > title")).to_have_text(times)


ACTIONS = ["fly", "fly", "strike_a_voyage", "pay_the_crew", "rename_a_star", "retime_a_gate"]
ACTIONS += ["undo", "undo", "redo", "redo", "undo_an_open_form", "reload", "change_tabs", "change_tabs"]


@pytest.mark.parametrize("seed", range(3))
def test_no_credit_place_or_map_edit_is_ever_lost(desk, seed):
    session = Session(desk, seed)
    gates = [{"between": pair, "time": 4, "unit": "weeks"} for pair in PAIRS]
    desk.load({"systems": SYSTEMS[:3], "gates": gates})
    desk.click("anvil")
    desk.outfit(credits=session.model.credits)
    for action in session.random.choices(ACTIONS, k=STEPS):
        print(action)
        getattr(session, action)()
        session.check()
