"""Installing the Foundry module from a running service."""

import io
import json
import tomllib
from zipfile import ZipFile

import pytest

from tests.support import ROOT


def test_the_manifest_leads_to_a_zip_with_all_that_it_names(http, server):
    manifest = http.get("/foundry/module.json").json()
    assert manifest["manifest"] == f"{server.url}/foundry/module.json"
    assert manifest["download"] == f"{server.url}/foundry/leygate.zip"
    archive = ZipFile(io.BytesIO(http.get(manifest["download"]).content))
    assert archive.testzip() is None
    assert json.loads(archive.read("module.json")) == manifest
    named = [*manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"], "templates/card.hbs"]
    assert set(named) < set(archive.namelist())


def test_it_has_the_projects_version_and_shuts_out_no_later_foundry(http):
    manifest = http.get("/foundry/module.json").json()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert manifest["version"] == project["version"]
    assert manifest["compatibility"] == {"minimum": "13"}


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"host": "travel.example:8000"}, "http://travel.example:8000"),
        ({"host": "travel.example", "x-forwarded-proto": "https"}, "https://travel.example"),
        (
            {"x-forwarded-proto": "https", "x-forwarded-host": "club.example:8443", "x-forwarded-prefix": "/a/b/"},
            "https://club.example:8443/a/b",
        ),
        (
            {"x-forwarded-proto": "https, http", "x-forwarded-host": "club.example, inner", "x-forwarded-prefix": "/"},
            "https://club.example",
        ),
    ],
)
def test_the_addresses_are_those_in_front_of_the_proxy(http, headers, address):
    shown = http.get("/foundry/module.json", headers=headers)
    packed = http.get("/foundry/leygate.zip", headers=headers)
    manifest = shown.json()
    assert manifest["manifest"] == f"{address}/foundry/module.json"
    assert manifest["download"] == f"{address}/foundry/leygate.zip"
    assert manifest["flags"] == {"leygate": {"address": address}}
    assert json.loads(ZipFile(io.BytesIO(packed.content)).read("module.json")) == manifest
    assert shown.headers["cache-control"] == packed.headers["cache-control"] == "no-store"
