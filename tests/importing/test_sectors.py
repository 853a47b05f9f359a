import json

import pytest

from tests.importing.files import error_of, export, imported, outline
from tests.support import call

EXPECTED = {
    "name": "Kiln Verge",
    "systems": [
        {
            "id": "clinker",
            "name": "Clinker",
            "hex": {"col": 0, "row": 0},
            "colonized": True,
            "regions": [
                {"id": "grog", "name": "Grog", "zone": "outer", "sites": []},
                {
                    "id": "slip",
                    "name": "Slip",
                    "zone": "habitable",
                    "sites": [{"id": "cone", "name": "Cone"}, {"id": "cone-2", "name": "Cone"}],
                },
            ],
        },
        {"id": "kv-9", "name": "KV-9", "hex": {"col": 1, "row": 4}, "regions": []},
        {
            "id": "oriels-lamp",
            "name": "Oriel’s Lamp",
            "hex": {"col": 3, "row": 1},
            "regions": [
                {
                    "id": "bisque",
                    "name": "Bisque",
                    "hidden": True,
                    "zone": "habitable",
                    "sites": [{"id": "shard", "name": "Shard", "hidden": True}],
                },
                {"id": "glaze", "name": "Glaze", "zone": "habitable", "sites": []},
                {"id": "slip", "name": "Slip", "zone": "habitable", "sites": []},
            ],
        },
        {
            "id": "veil",
            "name": "Veil",
            "hidden": True,
            "hex": {"col": 5, "row": 5},
            "regions": [{"id": "far-kiln", "name": "Far Kiln", "hidden": True, "zone": "deep", "sites": []}],
        },
    ],
}
LINES = "Name,Rank,Stops\nFlue,2,Clinker > oriel's lamp\n"


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_every_generation_gives_the_same_map(generation):
    result, report = imported(export(generation))
    assert result == EXPECTED
    # One for colonies and one for each zone of a visible region, then the zones of the two hidden regions.
    assert [code for code, _, _ in report].count("guess") == 1 + 2 + 2
    assert any("note" in text for code, _, text in report if code == "leftOut")
    assert not any(word in json.dumps([result, report]) for word in ("account-7", "Tag prose", "tagKey"))


def test_the_order_of_an_export_changes_nothing():
    shuffled = {kind: dict(reversed(table.items())) for kind, table in reversed(export().items())}
    assert imported(shuffled)[0] == EXPECTED


def test_an_export_and_a_sheet_make_a_map_to_fly_on():
    chart, _ = imported(LINES, export())
    trip = {"origin": {"region": "grog"}, "destination": {"system": "Oriel's Lamp"}, "navigator": {"skill": 7}}
    # 0000 to 0301 is three hexes.
    assert call("resolveCrossing", "aether", map=chart, **trip)["minutes"] == 30 + 6 * 1440


def test_void_gate_takes_the_same_stars_without_guesses():
    result, report = imported(export(), ruleset="voidGate")
    assert [system["id"] for system in result["systems"]] == ["clinker", "kv-9", "oriels-lamp", "veil"]
    assert {code for code, _, _ in report} == {"leftOut"}


def test_a_newer_export_keeps_the_gms_work():
    mine, _ = imported(export(), LINES)
    mine["systems"][0]["regions"][0] |= {"zone": "deep", "arrivalArea": True}
    del mine["systems"][0]["colonized"]
    mine["systems"][1]["hidden"] = True
    newer = export()
    newer["system"]["s2"]["name"] = "Oriel"
    newer["system"]["s1"]["x"] = 2
    newer["system"]["s4"] = {"name": "Anneal", "x": 1, "y": 9}
    del newer["system"]["s3"]
    merged, report = imported(mine, newer)
    clinker, hole, oriel, veil, anneal = merged["systems"]
    assert merged["leyLines"] == [{"id": "flue", "name": "Flue", "rank": 2, "stops": ["clinker", "oriels-lamp"]}]
    assert clinker == {**mine["systems"][0], "hex": {"col": 1, "row": 0}}
    assert (oriel["id"], oriel["name"], hole["hidden"], veil, anneal["id"]) == (
        "oriels-lamp",
        "Oriel",
        True,
        mine["systems"][3],
        "anneal",
    )
    texts = " ".join(text for _, _, text in report)
    for said in (
        "`name` is now Oriel",
        "the export shows them: KV-9",
        "the later export lacks them: Veil",
        "no star of the export: Far Kiln",
    ):
        assert said in texts


def test_a_hidden_namesake_does_not_show_in_a_visible_id():
    sector = export()
    sector["system"]["s1"] |= {"name": "Twin", "isHidden": True}
    sector["system"]["s2"]["name"] = "Twin"
    assert [system["id"] for system in imported(sector)[0]["systems"][:3:2]] == ["twin-0000", "twin"]


def test_a_star_without_a_hex_is_named():
    sector = export()
    del sector["system"]["s1"]["x"]
    assert error_of(("kiln.json", sector)).startswith("kiln.json, Clinker: The star has no whole `x`")


@pytest.mark.parametrize(
    ("failed", "peopled", "level"),
    [
        ("Gescheiterte Kolonie", "Außenposten", "T4+"),
        ("Colonia fracasada", "Base Fronteriza", "NT4"),
        ("Colonie avortée", "Base", "T5"),
        ("מושבה שכשלה", "מוצב", 'ר"ט 4'),
        ("Upadła kolonia", "Przyczółek", "PT4"),
        ("Неудачная колонизация", "Аванпост", "ТУ6"),
        ("Misslyckad koloni", "Utpost", "T4"),
    ],
)
def test_a_failed_colony_is_none_in_any_language(failed, peopled, level):
    sector = export()
    sector["planet"]["p1"]["attributes"] = {"population": peopled, "techLevel": level}
    sector["planet"]["p2"]["attributes"] = {"population": failed, "techLevel": level}
    assert imported(sector)[0] == EXPECTED


EXPORT_ALL = """\
"Name","Entity Type","Location","Children","Neighbors","Parent","Occupation","Situation","Tags"
"Cone Deep","Moon Base","0000","","","Cone","Miners","",""
"Cone","Moon","0000","1","","Slip","","",""
"Shard","Moon","0301","","","Slip","","",""
"Slip","Planet","0000","1","","Clinker","","","Desert World, Hatred"
"Slip","Planet","0301","1","","Oriel","","",""
"Oriel","Planet","0301","","","Oriel","","",""
"Memo","Note","0000","","","Clinker","","",""
"Far Kiln","Deep Space Station","0104","","","KV-9","","",""
"KV-9","Black Hole","0104","1","","Kiln Verge","","",""
"Oriel","System","0301","2","","Kiln Verge","","",""
"Clinker","System","0000","2","","Kiln Verge","","",""
"""
GERMAN = {
    '"Entity Type","Location","Children","Neighbors","Parent"': '"Itemtyp","Ort","Kinder","Nachbarn","Mutterobjekt"',
    '"Black Hole"': '"Schwarzes Loch"',
    '"Deep Space Station"': '"Tiefraumstation"',
    '"Moon"': '"Mond"',
    '"Note"': '"Notiz"',
}
SYSTEMS_LIST = "Name,Location,Children,Neighbors\nClinker,0000,1,\nOriel,0301,1,\nBare,0505,0,"
PLANETS_LIST = """\
Name,Location,Children,Parent,Atmosphere,Population,Tech Level,Tags
Slip,0000,1,Clinker,Inert gas,Outpost,TL4,
Glaze,0301,0,Oriel,Corrosive,Failed colony,TL5,
"""
MOONS_LIST = ("Kiln Verge - Moons.csv", "Name,Location,Children,Parent\nCone,undefined,0,Slip")


@pytest.mark.parametrize("words", [{}, GERMAN], ids=["English", "German"])
def test_the_sites_csv_of_everything(words):
    text = EXPORT_ALL
    for english, translated in words.items():
        text = text.replace(english, translated)
    assert outline(text) == [
        "Clinker 0000: Slip (Cone, Cone Deep)",
        "KV-9 0104: Far Kiln",
        "Oriel 0301: Oriel, Slip (Shard)",
    ]
    chart, report = imported(text)
    assert (chart["name"], chart["systems"][1]["regions"][0]["zone"]) == ("Kiln Verge", "deep")
    assert any("does not say what is hidden" in text for _, _, text in report)


def test_the_sites_list_of_planets_makes_their_parents_the_systems():
    assert outline(PLANETS_LIST) == ["Clinker 0000: Slip", "Oriel 0301: Glaze"]
    assert ["colonized" in system for system in imported(PLANETS_LIST)[0]["systems"]] == [True, False]


@pytest.mark.parametrize("step", [1, -1])
def test_the_sites_lists_join_in_any_order(step):
    lists = [SYSTEMS_LIST, PLANETS_LIST, MOONS_LIST][::step]
    assert outline(*lists) == ["Clinker 0000: Slip (Cone)", "Oriel 0301: Glaze", "Bare 0505"]


def test_a_list_of_moons_alone_makes_no_systems_of_their_planets():
    assert "Add the lists of systems and planets" in error_of(MOONS_LIST)


def test_the_sites_csv_reveals_nothing_of_an_earlier_map():
    mine = {"systems": [{"id": "oriel", "name": "Oriel", "hidden": True}]}
    for text in (EXPORT_ALL, PLANETS_LIST):
        assert imported(mine, text)[0]["systems"][0]["hidden"]


@pytest.mark.parametrize("name", ['The "Rock"', '"Rock"', 'A 5" Gun', 'The "Big", "Bad" Rock'])
@pytest.mark.parametrize("quote", ['"', '""'], ids=["as the site writes it", "as a spreadsheet saves it"])
def test_quotes_in_the_sites_csv(name, quote):
    text = EXPORT_ALL.replace("Slip", name.replace('"', quote))
    assert outline(text)[0] == f"Clinker 0000: {name} (Cone, Cone Deep)"


@pytest.mark.parametrize("ruleset", ["aether", "spikeDrill"])
def test_a_visible_refuelling_station_sells_fuel(ruleset):
    def sellers(file):
        return [each["id"] for each in imported(file, ruleset=ruleset)[0]["systems"] if each.get("sellsFuel")]

    sector = export()
    sector["refuelingStation"] = {
        "r1": {"name": "Open", "parent": "a1"},
        "r2": {"name": "Secret", "parent": "b1", "isHidden": True},
        "r3": {"name": "Of a hidden planet", "parent": "p4"},
    }
    assert sellers(sector) == ["clinker"]
    assert sellers(EXPORT_ALL.replace("Deep Space Station", "Refueling Station")) == ["kv-9"]


def test_an_export_adds_fuel_sellers_to_a_map_unless_that_hides_the_station_or_says_no():
    sector = export()
    sector["refuelingStation"] = {"r1": {"name": "Pump", "parent": "a1"}}
    mine, _ = imported(export())
    clinker = mine["systems"][0]
    merged, report = imported(mine, sector)
    assert merged["systems"][0]["sellsFuel"] is True
    assert ("guess", None, "`sellsFuel` is true where there is a refuelling station: Clinker.") in report
    assert imported(mine | {"systems": [clinker | {"sellsFuel": False}]}, sector)[0]["systems"][0]["sellsFuel"] is False
    grog = clinker["regions"][0]
    for hiding in ({"hidden": True}, {"sites": [{"id": "pump", "hidden": True}]}):
        clinker["regions"][0] = grog | hiding
        assert "sellsFuel" not in imported(mine, sector)[0]["systems"][0]
