import pytest

from tests.importing.files import error_of, export, imported

AB = "Name\nA\nB"
SECRET = {"between": ["a", "b"], "time": 1, "unit": "weeks", "hidden": True}
PUBLIC = {"between": ["a", "b"], "time": 5, "unit": "weeks"}


def gates(old, sheet):
    return imported(AB, {"gates": old}, f"From,To,Time,Hidden,One way\n{sheet}", ruleset="voidGate")[0]["gates"]


@pytest.mark.parametrize("sheet", ["a,b,5 weeks,no", "a,b,5 weeks\na,b,1 week,yes", "a,b,1 week"])
def test_a_gate_matches_its_like_whatever_the_order(sheet):
    assert gates([SECRET, PUBLIC], sheet) == [SECRET, PUBLIC]


def test_a_gate_can_become_one_way_and_the_way_back_is_another_gate():
    there = gates([PUBLIC], "a,b,5 weeks,,yes")
    assert there == [{**PUBLIC, "oneWay": True}]
    assert gates(there, "b,a,5 weeks,,yes") == [*there, {**there[0], "between": ["b", "a"]}]


@pytest.mark.parametrize("old", [[SECRET, PUBLIC], [SECRET]])
def test_a_gate_that_may_be_new_or_changed_is_refused(old):
    assert "may be a new gate" in error_of(
        AB, {"gates": old}, "From,To,Time,Hidden\na,b,9 weeks,no", ruleset="voidGate"
    )


def test_a_secret_gate_with_another_time_does_not_replace_a_public_one():
    secret = "From,To,Time,Hidden\na,b,1 week,yes"
    assert "may be a new gate" in error_of(AB, {"gates": [PUBLIC]}, secret, ruleset="voidGate")
    assert gates([PUBLIC], "a,b,5 weeks,yes") == [PUBLIC | {"hidden": True}]


def test_a_name_that_fits_two_earlier_stars_is_refused_unless_its_hex_tells():
    twins = "Name,Hex,Hidden\nAsh,0101,yes\nAsh,0707,"
    assert "fits more than one place" in error_of(twins, "Name,Hidden\nAsh,no")
    first, second = imported(twins, "Name,Hex,Colonized\nAsh,0707,yes")[0]["systems"]
    assert ("colonized" in first, first["hidden"], second["colonized"]) == (False, True, True)


def test_a_name_matches_before_an_id_and_an_id_renames_nothing():
    systems = [{"id": "ash", "name": "Brine"}, {"id": "other", "name": "Ash"}]
    for typed, hidden in (("Ash", "other"), ("OTHER", "other"), ("Brine", "ash")):
        merged = imported({"systems": systems}, f"Name,Hidden\n{typed},yes")[0]["systems"]
        assert merged == [{**each, "hidden": True} if each["id"] == hidden else each for each in systems]


@pytest.mark.parametrize("step", [1, -1])
def test_the_gms_own_id_outlives_an_export_in_either_order(step):
    files = [export(), {"systems": [{"id": "s1", "name": "Clinker"}]}][::step]
    assert imported(*files, "Rank,From,To\n2,s1,KV-9")[0]["leyLines"][0]["stops"] == ["s1", "kv-9"]


LINE = {"id": "amber", "name": "Amber", "rank": 2, "stops": ["a", "b"], "hopHexes": [1]}
LINE["rutter"] = {"source": "survey", "feeCredits": 5}


@pytest.mark.parametrize(
    ("patch", "change"),
    [
        ("Name,Rutter,Age\nAmber,readings,2", {"rutter": {"source": "readings", "ageYears": 2, "feeCredits": 5}}),
        ("Name,Age\nAmber,2", {"rutter": LINE["rutter"] | {"ageYears": 2}}),
        ("Line,Fee\nAmber,9", {"rutter": LINE["rutter"] | {"feeCredits": 9}}),
        ("Name,Hidden\nAmber,yes", {"hidden": True}),
        ("Id,Rank\namber,4", {"rank": 4}),
        ("Name,Rank,Stops\nAmber,4,", {"rank": 4}),
        ({"leyLines": [{"id": "amber", "rutter": {"ageYears": 2}}]}, {"rutter": LINE["rutter"] | {"ageYears": 2}}),
        ("leyLines:\n  - {name: Amber, hidden: yes}", {"hidden": True}),
    ],
)
def test_a_file_may_only_update_a_line(patch, change):
    merged, _ = imported(AB, {"leyLines": [LINE]}, patch)
    assert merged["leyLines"] == [LINE | change]
    assert len(merged["systems"]) == 2


def test_a_file_may_only_update_a_gate():
    patch = {"gates": [{"between": ["a", "b"], "hidden": True}]}
    assert imported(AB, {"gates": [PUBLIC]}, patch, ruleset="voidGate")[0]["gates"] == [PUBLIC | {"hidden": True}]


@pytest.mark.parametrize("patch", ["Name,Rutter\nAmbr,survey", "Name,Age\nAmbr,2", {"leyLines": [{"id": "Ambr"}]}])
def test_an_update_of_no_line_is_refused(patch):
    assert error_of(AB, {"leyLines": [LINE]}, patch).endswith('is called "Ambr". Did you mean "Amber"?')


def test_a_star_with_no_name_matches_by_its_hex():
    merged, _ = imported("Hex,Name\n0101,Ash\n0202,", "Hex,Colonized\n0101,yes", "Name,Hex\nBirch,0202")
    assert [(each["name"], "colonized" in each) for each in merged["systems"]] == [("Ash", True), ("Birch", False)]


@pytest.mark.parametrize("shift", [0, 1])
def test_another_sectors_export_is_refused(shift):
    other = export()
    other["sector"]["S"]["name"] = "Elsewhere"
    for key, star in (other["system"] | other["blackHole"]).items():
        star |= {"name": "Veil" if key == "s3" else f"Far {key}", "x": star["x"] + shift}
    assert "of another sector" in error_of(imported(export())[0], other)


def test_hiding_and_revealing_are_reported():
    revealed, report = imported(export(), "Name,Hidden\nVeil,no")
    assert ("revealed", 2, "No longer hidden: Veil.") in report
    assert ("kept", 2, "What is marked hidden inside Veil stays hidden.") in report
    assert ("changed", None, "Veil: `hidden` is now true.") in imported(revealed, export())[1]


@pytest.mark.parametrize(("column", "fields"), [("Revealed", {"hidden": True}), ("Mapped", {"mapped": False})])
def test_a_blank_beside_ticks_means_no(column, fields):
    result, report = imported(f"Name,{column}\nAsh,x\nLair,-", ruleset="voidGate")
    assert result["systems"] == [{"id": "ash", "name": "Ash"}, {"id": "lair", "name": "Lair", **fields}]
    assert [(code, row) for code, row, _ in report] == [("guess", 3)]


def test_an_error_names_the_file_that_set_the_field_and_nothing_hidden():
    systems = "Name,Hex,Hidden\nAsh,0101,\nBirch,0102,\nPirate Lair,0202,yes"
    lines = ("first.csv", "Name,Rank,Stops\nL,0,Ash > Birch"), ("second.csv", "Name,Fee,Stops\nL,5,Ash > Birch")
    assert error_of(systems, *lines).startswith("first.csv, row 2: Rank")
    assert error_of(systems, "From,To,Rank\nAsh,Pirate,2").endswith("Name one of: Ash or Birch.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Planets,,\nAsh,Prime,Second,Third", "row 2: The row has more cells"),
        (
            "System,Planet,Hidden\nAsh,Prime,\nAsh,Lair,yes",
            "row 3: The same name is on row 2 too, where it is not hidden",
        ),
        ("Rank,Stops,Age (months)\n1,A > B,6", "must be in years"),
        ("Rank,Stops,Distance (ly)\n1,A > B,12", "must be in hexes"),
        ("Name,Hex,To\nAsh,0101,Birch", 'The column "To" is for ley-lines'),
        ("Name,Hex\nAsh,0101\n\nRank,Stops\n1,A > B", "row 4: A second header starts here"),
        ('Name,Hex\n"Ash,0101\nBrine,0202\n"Cinder,0303', "row 2: A quotation mark is never closed"),
        ('{"systems": [{"id": "a"}], "systems": []}', 'The key "systems" is given twice'),
        ("Name\na" + "\u0301" * 15_000 + "\u0316" * 15_000, "past the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_would_be_misread_is_refused(text, words):
    assert words in error_of(text)
