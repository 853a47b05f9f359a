"""Runs the docs' examples. In an expected output, `...` stands for any text."""

import doctest
import os
import re
import runpy
import subprocess
from itertools import count
from pathlib import Path

import pytest

from leygate.catalogue import describe
from leygate.settings import PREFIX, Settings
from tests.support import LEYGATE, REGISTRY, ROOT, code_blocks

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language):
    return [(path.name, block) for path in PAGES for block in code_blocks(path, language)]


def command_and_output(example):
    """A command goes on while one of its quotes is open."""
    lines = example.split("\n")
    end = next(number for number in count(1) if "".join(lines[:number]).count("'") % 2 == 0)
    return "\n".join(lines[:end]), "\n".join(lines[end:])


COMMANDS = [
    pytest.param(*command_and_output(example), id=name)
    for name, block in blocks("console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]
# The blocks of that page make one module, which the tests of plugins install.
PYTHON = [(name, source) for name, source in blocks("python") if name != "writing-a-ruleset.md"]


@pytest.mark.parametrize(("command", "expected"), COMMANDS)
def test_a_command_prints_what_the_page_shows(server, command, expected):
    environment = os.environ | {"PATH": f"{Path(LEYGATE).parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
    typed = ["bash", "-o", "pipefail", "-c", command.replace("http://127.0.0.1:8000", server.url)]
    printed = subprocess.run(typed, cwd=ROOT, env=environment, capture_output=True, text=True, check=True).stdout
    assert doctest.OutputChecker().check_output(expected.strip(), printed.strip(), doctest.ELLIPSIS), printed


@pytest.mark.parametrize(("name", "source"), PYTHON, ids=lambda value: value[:24])
def test_a_python_example_holds(name, source, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert " in source
    exec(source, {})


def test_the_guides_evening_goes_as_it_is_told(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    session = "\n".join(code_blocks("docs/guide.md", "pycon")).replace("http://127.0.0.1:8000", server.url)
    evening = doctest.DocTestParser().get_doctest(session, {}, "the guide", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(evening)
    assert (failed, tried) == (0, session.count(">>> "))


def test_the_bot_passes_on_refusals_and_loses_no_voyage_to_them(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    reply = runpy.run_path(str(ROOT / "examples/bot.py"))["Channel"](server.url).reply
    assert reply("!roll 1 1").startswith("Say `!plan")
    assert 'Did you mean "Rushlight"?' in reply("!go Rushlihgt")
    assert reply("!go Rushlight").startswith("Roll 2d6")
    assert "not 9" in reply("!roll 9 1")
    for slip in ("!go Beacon", "!roll 3 x 4", f"!roll {'9' * 5000}"):
        assert reply(slip).startswith("A voyage waits")
    assert reply("!roll 6,6").startswith("Arrives at Rushlight")
    assert reply("!plan Tallow").startswith("Reed Gate to Tallow")


def anchors(text):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", text)}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target.read_text(encoding="utf-8")), f"{file}#{anchor}"


def test_every_setting_and_house_rule_is_listed():
    hosting = PAGES[ROOT / "docs/deployment.md"] + PAGES[ROOT / "docs/limits.md"]
    assert set(re.findall(rf"`{PREFIX}(\w+)`", hosting)) == {name.upper() for name in Settings.model_fields}
    listed = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `(\w+)`", PAGES[ROOT / "docs/house-rules.md"], re.MULTILINE)
    rules = [(name, rule) for name in REGISTRY.rulesets for rule in describe(REGISTRY, name).house_rules]
    assert listed == [(name, rule.name, str(rule.default)) for name, rule in rules]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/requests/*.json")), ids=lambda path: path.stem)
def test_a_ready_request_succeeds(http, path):
    assert http.post(f"/v1/{path.stem.partition('-')[2]}", content=path.read_bytes()).status_code == 200
