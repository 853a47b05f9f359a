"""Runs the docs' examples. In an expected output, `...` stands for any text."""

import doctest
import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

from leygate.catalogue import describe
from leygate.settings import PREFIX, Settings
from tests.support import LEYGATE, REGISTRY, ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language):
    pattern = rf"^( *)```{language}\n(.*?)^\1```"
    for path, text in PAGES.items():
        for _, block in re.findall(pattern, text, re.MULTILINE | re.DOTALL):
            yield path.name, textwrap.dedent(block)


COMMANDS = [
    pytest.param(*example.split("\n", 1), id=name)
    for name, block in blocks("console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.parametrize(("command", "expected"), COMMANDS)
def test_a_command_prints_what_the_page_shows(server, command, expected):
    environment = os.environ | {"PATH": f"{Path(LEYGATE).parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
    typed = ["bash", "-o", "pipefail", "-c", command.replace("http://127.0.0.1:8000", server.url)]
    printed = subprocess.run(typed, cwd=ROOT, env=environment, capture_output=True, text=True, check=True).stdout
    assert doctest.OutputChecker().check_output(expected.strip(), printed.strip(), doctest.ELLIPSIS), printed


@pytest.mark.parametrize(("name", "source"), list(blocks("python")), ids=lambda value: value[:24])
def test_a_python_example_holds(name, source, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert " in source
    exec(source, {})


def test_every_link_leads_somewhere():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_every_setting_and_house_rule_is_listed():
    hosting = PAGES[ROOT / "docs/deployment.md"] + PAGES[ROOT / "docs/limits.md"]
    assert set(re.findall(rf"`{PREFIX}(\w+)`", hosting)) == {name.upper() for name in Settings.model_fields}
    listed = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `(\w+)`", PAGES[ROOT / "docs/house-rules.md"], re.MULTILINE)
    rules = [(name, rule) for name in REGISTRY.rulesets for rule in describe(REGISTRY, name).house_rules]
    assert listed == [(name, rule.name, str(rule.default)) for name, rule in rules]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/requests/*.json")), ids=lambda path: path.stem)
def test_a_ready_request_succeeds(http, path):
    assert http.post(f"/v1/{path.stem.partition('-')[2]}", content=path.read_bytes()).status_code == 200
