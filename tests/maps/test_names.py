import pytest

from tests.support import call, place, refusal

MAP = {
    "systems": [
        {
            "id": "hob",
            "name": "Hob’s  Rest",
            "regions": [{"id": "p", "name": "Prime", "sites": [{"id": "m", "name": "Moon"}]}],
        },
        {"id": "eta", "name": "Éta", "regions": [{"id": "q", "name": "Prime", "sites": [{"id": "dock"}]}, {"id": "r"}]},
        {"id": "twin", "name": "Gemini"},
        {"id": "Twin", "name": "gemini"},
    ]
}


def trip(where):
    return {"map": MAP, "origin": where, "destination": where}


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ({"system": " HOB'S rest"}, "hob"),
        ({"system": "e\u0301ta"}, "eta"),
        ({"system": "Twin"}, "Twin"),
        ({"region": "R"}, "eta/r"),
        ({"system": "R"}, "eta/r"),
        ({"system": "moon"}, "hob/p/m"),
        ({"system": "r", "site": "Anything"}, "eta/r/Anything"),
        ({"system": "r", "region": "q"}, "eta/q"),
        ({"site": "moon"}, "hob/p/m"),
        ({"system": "eta", "region": "prime"}, "eta/q"),
        ({"region": "prime", "site": "dock"}, "eta/q/dock"),
        ({"region": "r", "site": "Anything"}, "eta/r/Anything"),
        ({"system": "twin", "region": "Anywhere"}, "twin/Anywhere"),
    ],
)
def test_places_as_people_type_them(typed, ids):
    assert place(call("resolveCrossing", "voidGate", **trip(typed))["location"]) == ids


@pytest.mark.parametrize(
    ("typed", "code", "pointer", "words"),
    [
        ({"system": "GEMINI"}, "ambiguousPlace", "/origin/system", 'Gemini (id "twin") and gemini (id "Twin")'),
        ({"region": "prime"}, "ambiguousPlace", "/origin/region", "in Éta"),
        ({"system": "Hobs Rust"}, "unknownPlace", "/origin/system", 'Did you mean "Hob’s  Rest"?'),
        ({"system": "hob", "region": "zzz"}, "unknownPlace", "/origin/region", "Name one of: Prime."),
        ({"system": "hob", "site": "dock"}, "unknownPlace", "/origin/site", "in Hob’s  Rest"),
        ({"system": "Prime"}, "ambiguousPlace", "/origin/system", "Hob’s  Rest/Prime and Éta/Prime"),
        ({"system": "Mooon"}, "unknownPlace", "/origin/system", 'Did you mean "Moon"?'),
        ({}, "invalidTrip", "/origin", "names nothing"),
    ],
)
def test_places_that_do_not_resolve(typed, code, pointer, words):
    error = refusal("planRoute", "voidGate", **trip(typed))
    assert (error.code, error.faults[0].pointer, words in error.detail) == (code, pointer, True)


def line(**fields):
    return {"leyLines": [{"id": "l", "rank": 1, "stops": ["a", "b"], "hopHexes": [1], **fields}]}


AT_ORIGIN = {"col": 0, "row": 0}


@pytest.mark.parametrize(
    ("ruleset", "fields", "pointer"),
    [
        ("aether", {"systems": [{"id": "a"}, {"id": "a"}]}, "/systems/1/id"),
        ("aether", {"systems": [{"id": "a", "regions": [{"id": "r"}, {"id": "r"}]}]}, "/systems/0/regions/1/id"),
        ("aether", {"leyLines": line()["leyLines"] * 2}, "/leyLines/1/id"),
        ("aether", line(stops=["a", "z"]), "/leyLines/0/stops/1"),
        ("aether", line(stops=["a", "b", "A"], hopHexes=[1, 1]), "/leyLines/0/stops/2"),
        ("aether", line(hopHexes=[1, 1]), "/leyLines/0/hopHexes"),
        ("aether", line(hopHexes=None), "/leyLines/0/hopHexes"),
        (
            "aether",
            {**line(hopHexes=None), "systems": [{"id": n, "hex": AT_ORIGIN} for n in "ab"]},
            "/leyLines/0/hopHexes",
        ),
        ("voidGate", {"gates": [{"between": ["a", "A"], "time": 1, "unit": "weeks"}]}, "/gates/0/between/1"),
        (
            "voidGate",
            {"gates": [{"between": ["a", "b"], "time": 1, "unit": "weeks", "interDistrict": True}]},
            "/gates/0/unit",
        ),
        ("voidGate", {"systems": [{"id": "a", "reachableFrom": ["z"]}]}, "/systems/0/reachableFrom/0"),
    ],
)
def test_maps_that_cannot_be_used(ruleset, fields, pointer):
    error = refusal("planRoute", ruleset, legs=[], map={"systems": [{"id": "a"}, {"id": "b"}], **fields})
    assert (error.code, error.faults[0].pointer) == ("invalidMap", f"/map{pointer}")


def sector(*more):
    gyda = {"id": "gyda", "sites": [{"id": "Gyda"}, {"id": "Highport"}, {"id": "Lair", "hidden": True}]}
    systems = [
        {"id": "a", "hex": {"col": 0, "row": 0}},
        {"id": "b", "hex": {"col": 0, "row": 1}, "regions": [gyda, {"id": "Vault", "hidden": True}]},
        {"id": "c", "hex": {"col": 1, "row": 0}, "regions": [{"id": "a"}]},
        {"id": "d", "hex": {"col": 1, "row": 1}},
        *more,
    ]
    ends = {"origin": {"system": "0000"}, "destination": {"system": "0101"}}
    return {"map": {"systems": systems}, "ship": {"fuelCapacity": 4}, "navigator": {"autoSuccessUpTo": 20}, **ends}


@pytest.mark.parametrize("name", ["Gyda", "highport", "0001"])
def test_via_and_avoid_take_the_system_of_a_region_a_site_or_a_hex(name):
    assert call("planRoute", "spikeDrill", **sector(), via=[name])["routes"][0]["systems"] == ["a", "b", "d"]
    assert call("planRoute", "spikeDrill", **sector(), avoid=[name])["routes"][0]["systems"] == ["a", "c", "d"]


@pytest.mark.parametrize(("name", "ids"), [("a", "a"), ("Gyda", "b/gyda"), ("0100", "c")])
def test_a_system_goes_before_a_region_and_a_region_before_its_own_site(name, ids):
    ends = {"origin": {"system": name}, "destination": {"system": name}}
    assert place(call("resolveCrossing", "spikeDrill", **sector() | ends)["location"]) == ids


@pytest.mark.parametrize("name", ["Lair", "Lairr", "Vault", "Vaultt", "Den", "0505"])
def test_what_is_hidden_fits_no_name_and_is_never_suggested(name):
    secret = {"id": "x", "hidden": True, "hex": {"col": 5, "row": 5}, "regions": [{"id": "Den"}, {"id": "Highport"}]}
    error = refusal("planRoute", "spikeDrill", **sector(secret), via=["Highport", name])
    assert error.faults[0].pointer == "/via/1"
    assert error.detail == f'No system on the map is called "{name}". Name one of: a, b, c or d.'


def test_a_hex_with_two_stars_is_ambiguous():
    error = refusal("planRoute", "spikeDrill", **sector({"id": "e", "hex": {"col": 1, "row": 1}}))
    assert (error.code, "d and e" in error.detail) == ("ambiguousPlace", True)


def test_namesakes_are_told_apart_by_their_hexes():
    twins = [{"id": f"j{row}", "name": "Junction", "hex": {"col": 3, "row": row}} for row in (1, 2)]
    error = refusal("planRoute", "spikeDrill", **trip({"system": "Junction"}) | {"map": {"systems": twins}})
    assert 'Junction (id "j1", in hex 0301) and Junction (id "j2", in hex 0302)' in error.detail
