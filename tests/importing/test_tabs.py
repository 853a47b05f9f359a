"""A GM's other tabs. A note's tables take the same road as a workbook's, and need no process of their own."""

import pytest

from tests.importing.files import error_of, errors_of, export, imported, outline, result_of
from tests.importing.test_workbooks import xlsx

SYSTEMS = "Name,Hex,Hidden\nAsh,0101,\nBirch,0102,yes"


def note(**tables):
    text = ""
    for heading, table in tables.items():
        header, *rows = [f"|{row.replace(',', '|')}|" for row in table.splitlines()]
        text += "\n".join([f"## {heading.replace('_', ' ')}", header, "|-|-|", *rows, "\n"])
    return text


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Faction_assets", "Name,Hex,HP\nStrike Fleet,0101,8"),
        ("Star_fleets", "Name,Hex\nStrike Fleet,0303"),
        ("Sheet2", "Name,Hex,Hidden\nStrike Fleet,0303,no"),
        ("Ship_systems", "Name,HP\nSensors,3"),
        ("Posts", "Officer,Hex\nPurser,0505\nCook,0606"),
        ("Sheet3", "Id,Role\n1,Purser\n2,Cook"),
        ("Contacts", "Name,System\nA broker,Ash"),
        ("Patrols", "System,Fleet,Hidden\nBirch,Strike Fleet,no"),
        ("Rumours", "System,Rumour,Hidden\nAsh,A wreck,yes"),
        ("Star_bases", "Name,Hex\nFort Iron,0101"),
        ("Map_markers", "Name,Hex\nA wreck,0303"),
        ("Worlds", "Name,Hex\nAsh,0101\nBirch,0102\nRock,0102"),
        ("Fleets", "Name,Hex,Hidden\nBirch,0505,no"),
        ("Fleet_moves", "Name,From,To,Rank\nStrike Fleet,Ash,Birch,1"),
        ("Guilds", "Name,Parent\nMiners,The Empire"),
        ("Party", "Name,UPP\nThe pilot,789A87"),
    ],
)
def test_beside_a_tab_of_systems_another_is_left_out(title, table, step):
    chart, report = imported(note(**dict([("Systems", SYSTEMS), (title, table)][::step])))
    assert chart == imported(SYSTEMS)[0]
    assert any(code == "leftOut" and "call it Systems" in text for code, _, text in report)


@pytest.mark.parametrize("table", ["Name,Hex,HP\nStrike Fleet,0101,8", "Name,Role\nA broker,Spy"])
def test_tabs_with_no_telling_title_are_told_by_their_columns(table):
    assert imported(note(Sheet1=SYSTEMS, Sheet2=table))[0] == imported(SYSTEMS)[0]


def test_tabs_may_come_as_a_file_each():
    table = "Name,Hex\nCinder,0303"
    assert imported(SYSTEMS, ("Kiln - Faction assets.csv", table))[0] == imported(SYSTEMS)[0]
    assert outline(SYSTEMS, ("faction map.csv", table))[2:] == outline(("fleets.csv", table)) == ["Cinder 0303"]


def test_tabs_that_are_all_of_systems_are_all_read():
    north, south = "Name,Hex\nAsh,0101", "Name,Hex\nBirch,0909"
    for titles in (("North", "South"), ("Core_systems", "Rim_worlds"), ("Sector", "Rim_systems")):
        tables = dict(zip(titles, (north, south), strict=True))
        assert outline(note(**tables, Fleets="Name,Hex\nStrike Fleet,0101")) == ["Ash 0101", "Birch 0909"]


@pytest.mark.parametrize("table", ["Name,Why,Hidden\nAsh,A lair,yes", "System,Hidden,Why\nAsh,yes,A lair"])
def test_a_tab_may_say_more_of_the_same_systems(table):
    chart, _ = imported(note(Systems=SYSTEMS, Plot=table))
    assert [system["hidden"] for system in chart["systems"]] == [True, True]


def test_a_tab_of_secrets_is_not_passed_over():
    assert "Give it a Hidden column" in error_of(note(Systems=SYSTEMS, Hidden_systems="System,Why\nAsh,A lair"))


def test_no_tab_reveals_what_another_hides():
    assert imported(note(Systems=SYSTEMS, Garrisons="Name,Troops,Hidden\nBirch,50,no"))[0] == imported(SYSTEMS)[0]


@pytest.mark.parametrize("staff", ["Officer,Hex\nPurser,0505", "Id,Role\n1,Purser"])
def test_a_staff_list_in_a_file_of_its_own_makes_no_nameless_systems(staff):
    assert "No column is called Name" in error_of(SYSTEMS, staff)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Planets", "Name,System\nOne,Ash\nTwo,ash\nThree,Birch"),
        ("Worlds", "System,World,Notes\nAsh,One,dry\n,Two,\n0102,Three,"),
        ("Sheet2", "Planet,Star system\nOne,Ash\nThree,Birch\nTwo,Ash"),
        ("Sheet2", "World,System,Hidden\nOne,Ash,no\nTwo,Ash,no\nThree,Birch,no"),
        ("Planets", "Name,System,UWP\nOne,Ash,B564500-9\nTwo,Ash,\nThree,Birch,"),
    ],
)
def test_a_tab_of_planets_gives_regions(title, table, step):
    text = note(**dict([("Systems", SYSTEMS), (title, table)][::step]))
    assert outline(text) == ["Ash 0101: One, Two", "Birch 0102: Three"]


def test_planets_come_from_a_workbook_or_a_file_of_their_own():
    book = xlsx({"Systems": [["Name", "Hex"], ["Ash", "0101"]], "Planets": [["Name", "System"], ["One", "Ash"]]})
    assert outline(book) == outline("Name,Hex\nAsh,0101", ("planets.csv", "Name,System\nOne,Ash")) == ["Ash 0101: One"]


def test_hidden_in_a_tab_of_planets_is_for_the_planet_alone():
    text = note(Systems=SYSTEMS + "\nCinder,0103,", Planets="System,Planet,Hidden\nAsh,Den,yes\nBirch,Two,no")
    ash, birch, cinder = result_of(text).map.systems
    assert (ash.hidden, ash.regions[0].hidden, birch.hidden) == (False, True, True)
    # Were it None, players could tell it from Ash.
    assert cinder.regions == []


def test_a_planet_of_no_known_system_is_a_mistake():
    assert error_of(note(Systems=SYSTEMS, Planets="Name,System\nOne,Ashh")).endswith('Did you mean "Ash"?')


def test_a_planet_may_have_low_gravity():
    text = note(Systems=SYSTEMS, Planets="Name,System,Low gravity\nOne,Ash,yes\nTwo,Ash,")
    assert [region.low_gravity for region in result_of(text).map.systems[0].regions] == [True, False]


@pytest.mark.parametrize(
    "header", ["Name,System,Zone,Arrival area", "PLANET,system,zone,ArrivalArea", "Region,System,Zone,Drop zone?"]
)
def test_a_planet_may_have_a_zone_and_be_an_arrival_area(header):
    rows = "One,Ash,Habitable,x\nTwo,Ash,,\nThree,Ash,Deep space,TRUE\nFour,Ash, OUTER ,no\nFive,Ash,adrift,Yes"
    planets = f"{header}\n{rows}"
    expected = [("habitable", True), (None, False), ("deep", True), ("outer", False), ("adrift", True)]
    for files in ([note(Systems=SYSTEMS, Planets=planets)], [SYSTEMS, ("planets.csv", planets)]):
        assert [(each.zone, each.arrival_area) for each in result_of(*files).map.systems[0].regions] == expected


def test_a_sheet_of_planets_overrules_the_zone_that_was_guessed_unless_it_is_blank():
    planets = "planets.csv", "Name,System,Zone\nGrog,Clinker,deep\nSlip,Clinker,"
    zones = {each.name: each.zone for each in result_of(export(), planets).map.systems[0].regions}
    assert zones == {"Grog": "deep", "Slip": "habitable"}


def test_a_bad_zone_or_arrival_area_names_its_row():
    assert errors_of(SYSTEMS, ("planets.csv", "Name,System,Zone,Arrival area\nOne,Ash,Amber,\nTwo,Ash,,maybe")) == [
        'planets.csv, row 2: Zone must be habitable, outer, deep or adrift, not "Amber".',
        'planets.csv, row 3: Arrival area must be yes or no, not "maybe".',
    ]


def test_beside_a_uwp_zone_is_the_travel_zone():
    systems = "Name,Hex,UWP,Zone\nAsh,0101,B564500-9,Amber"
    (ash,) = result_of(note(Systems=systems, Planets="Name,System,UWP,Zone\nOne,Ash,B564500-9,Red")).map.systems
    assert (ash.tags, ash.regions[0].zone) == (["amber"], None)


def test_a_sheet_of_systems_is_told_where_the_columns_of_planets_go():
    chart, report = imported("System,Planet,Zone\nAsh,One,Amber")
    assert chart["systems"][0]["regions"] == [{"id": "one", "name": "One"}]
    assert [text.partition(". ")[0] for _, _, text in report] == ['The column "Zone" is read only for planets']
