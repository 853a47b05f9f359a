import json

import pytest

from leygate.cli import main
from tests.support import call, place, refusal

SOL = {"id": "sol", "name": "Sun", "hex": {"col": 1, "row": 1}}
SOL["regions"] = [{"id": "terra", "sites": [{"id": "moon"}]}, {"id": "port"}, {"id": "in/out"}, {"id": "mars"}]
SYSTEMS = [SOL, {"id": "acdc", "name": "AC/DC", "regions": [{"id": "amp"}]}, {"id": "odd", "name": "Sun/Mars"}]
MAP = {"systems": SYSTEMS}


def trip(where, chart=MAP):
    return {"map": chart, "origin": where, "destination": where, "seed": "s"}


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("sun/Terra", "sol/terra"),
        ("Sun / terra / moon", "sol/terra/moon"),
        ("sol//moon", "sol/terra/moon"),
        ("/terra", "sol/terra"),
        ("0101/terra", "sol/terra"),
        ("sol/port", "sol/port"),
        ("AC/DC", "acdc"),
        ("ac/dc/amp", "acdc/amp"),
        ("in/out", "sol/in/out"),
        ("sol/in/out", "sol/in/out"),
        ("Sun/Mars", "odd"),
    ],
)
def test_a_path_is_the_same_place_in_a_request_and_on_the_command_line(text, ids, tmp_path, capsys):
    assert place(call("resolveCrossing", "voidGate", **trip({"system": text}))["location"]) == ids
    (tmp_path / "map.json").write_text(json.dumps(MAP))
    flags = ["--map", str(tmp_path / "map.json"), "--from", text, "--to", text, "--json"]
    assert main(["resolve", "--ruleset", "voidGate", *flags]) == 0
    assert place(json.loads(capsys.readouterr().out)["location"]) == ids


@pytest.mark.parametrize(
    ("ruleset", "text", "flag"),
    [
        ("aether", "Sun/terra/Surface", "surface"),
        ("aether", "terra/surface", "surface"),
        ("jumpSpace", "Sun/port", "inPort"),
    ],
)
def test_an_ending_sets_the_rulesets_flag(ruleset, text, flag):
    location = call("resolveCrossing", ruleset, **trip({"system": text}, {"systems": [SOL]}))["location"]
    assert (location["system"], location[flag]) == ("sol", True)


def test_where_a_system_is_asked_for_a_path_means_its_system():
    drawn = [
        call("drawMap", "voidGate", map=MAP, route=[name], shipAt={"system": name}) for name in ("sol", "Sun/terra")
    ]
    assert drawn[0] == drawn[1]
    gates = [{"between": ["sol", end], "time": 1, "unit": "weeks"} for end in ("acdc", "odd")]
    request = trip({"system": "acdc"}, MAP | {"gates": gates}) | {"ship": {"driveRating": 1}}
    assert call("planRoute", "voidGate", **request, via=["Sun/terra"])["routes"][0]["systems"] == [
        "acdc",
        "sol",
        "acdc",
    ]
    request["destination"] = {"system": "odd"}
    assert refusal("planRoute", "voidGate", **request, avoid=["Sun/terra/moon"]).code == "noRoute"


@pytest.mark.parametrize(
    ("where", "code", "words"),
    [
        ({"system": "Sun/tera"}, "unknownPlace", 'Did you mean "terra"?'),
        ({"system": "Sun/terra/surface"}, "unknownPlace", "No site in terra"),
        ({"system": "a/b/c/d"}, "invalidRequest", "too many parts"),
        ({"system": "/"}, "invalidTrip", "names nothing"),
        ({"system": "Sun/terra", "region": "mars"}, "invalidTrip", "Remove one"),
    ],
)
def test_a_fault_points_at_the_path(where, code, words):
    error = refusal("planRoute", "voidGate", **trip(where))
    assert (error.code, error.faults[0].pointer, words in error.detail) == (code, "/origin/system", True)


def test_a_district_gate_is_in_no_region_however_that_is_named():
    for name in ("Sun/terra", "terra"):
        error = refusal("planRoute", "voidGate", **trip({"system": name, "atDistrictGate": True}))
        assert error.faults[0].pointer == "/origin/atDistrictGate"


@pytest.mark.parametrize("text", ["Sun/lair", "Sun/lai", "Sun//den", "Keep/yard", "Keep/yar", "X/Y", "X/Y/surface"])
def test_what_is_hidden_is_refused_like_what_is_not_there(text):
    lair = {"id": "lair", "hidden": True, "sites": [{"id": "den"}]}
    hidden = [{"id": "keep", "hidden": True, "regions": [{"id": "yard"}]}, {"id": "X/Y", "hidden": True}]
    secret = {"systems": [SOL | {"regions": [*SOL["regions"], lair]}, *hidden]}
    errors = [refusal("planRoute", "aether", **trip({"system": text}, chart)) for chart in (secret, {"systems": [SOL]})]
    assert (errors[0].code, errors[0].faults) == (errors[1].code, errors[1].faults)


def test_with_no_map_a_request_takes_a_name_as_it_is_and_the_command_line_cuts_it(capsys):
    legs = [{"kind": "wait", "minutes": 1}]
    assert call("resolveCrossing", "aether", origin={"system": "A/B"}, legs=legs)["location"]["system"] == "A/B"
    assert main(["resolve", "--ruleset", "aether", "--from", "A/B/surface", "--set", "legs=[]", "--json"]) == 0
    location = json.loads(capsys.readouterr().out)["location"]
    assert (location["system"], location["region"], location["surface"]) == ("A", "B", True)
