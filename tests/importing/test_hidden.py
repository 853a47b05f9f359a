"""With its hidden rows removed, a file gives players the same drawing and the same plans."""

import random
from itertools import combinations

import pytest

from leygate.refusals import Refusal
from tests.importing.files import errors_of, export, imported, result_of
from tests.support import call

NAMES = ["Ash", "Birch", "Cinder", "Dross", "Ember", "Flux"]


def sheets(ruleset, with_systems, chance):
    """Each as its header and its rows, whose last cell says whether they are hidden."""
    hexes = chance.sample([f"{col:02}{row:02}" for col in range(5) for row in range(5)], len(NAMES))
    secret = set(chance.sample(NAMES, 2)) if with_systems else set()
    systems = [f"{name},{at},{'yes' if name in secret else ''}" for name, at in zip(NAMES, hexes, strict=True)]
    # A hidden namesake of a visible star, in the hex of another.
    twin = chance.choice([name for name in NAMES if name not in secret])
    systems.insert(chance.randrange(6), f"{twin},{hexes[NAMES.index(twin) - 1]},yes")
    rows = []
    for number, ends in enumerate(chance.sample(list(combinations(NAMES, 2)), 9)):
        hidden = bool(secret.intersection(ends)) or (number > 1 and chance.random() < 0.4)
        if hidden and with_systems and twin in ends:
            continue
        stops = ",".join(name.upper() if hidden else name for name in ends)
        terms = f"{chance.randint(1, 5)},2" if ruleset == "aether" else f"{chance.randint(1, 5)} weeks"
        rows.append(f"{stops},{terms},{'yes' if hidden else ''}")
    chance.shuffle(rows)
    header = "From,To,Rank,Hexes,Hidden" if ruleset == "aether" else "From,To,Time,Hidden"
    connections = [(header, rows[:4]), (header, rows[4:])]
    return [("Name,Hex,Hidden", systems), *connections] if with_systems else connections


def seen_by_players(files, ruleset):
    chart, _ = imported(*files, ruleset=ruleset)
    seen = [call("drawMap", ruleset, map=chart)["svg"]]
    for origin, destination in [*zip(NAMES, NAMES[2:], strict=False), ("Ash", "Nowhere")]:
        trip = {"origin": {"system": origin}, "destination": {"system": destination}}
        ship = {"driveRating": 1} if ruleset == "voidGate" else {}
        try:
            seen.append(call("planRoute", ruleset, map=chart, ship=ship, **trip))
        except Refusal as refusal:
            seen.append(refusal.detail)
    return seen


@pytest.mark.parametrize("with_systems", [True, False])
@pytest.mark.parametrize("ruleset", ["aether", "voidGate"])
def test_hidden_rows_change_nothing_for_players(ruleset, with_systems):
    routes = 0
    for seed in range(15):
        made = sheets(ruleset, with_systems, random.Random(seed))
        whole = ["\n".join([header, *rows]) for header, rows in made]
        bare = ["\n".join([header, *[row for row in rows if not row.endswith("yes")]]) for header, rows in made]
        seen = seen_by_players(whole, ruleset)
        assert seen == seen_by_players(bare, ruleset)
        routes += sum(isinstance(each, dict) and bool(each["routes"]) for each in seen)
    assert routes > 5


NOTES = {
    "a secret gate beside a public one": (
        "From,To,Time,Hidden\nAsh,Cinder,5 weeks,",
        "From,To,Time,Hidden\nAsh,Cinder,1 week,yes",
    ),
    "a public gate beside a secret one": (
        "From,To,Time,Hidden\nAsh,Cinder,1 week,yes",
        "From,To,Time,Hidden\nAsh,Cinder,5 weeks,",
    ),
    "a namesake in an earlier table": ("Name,Hex,Hidden\nAsh,0101,yes", "Name,Hex,Hidden\nAsh,0303,"),
    "the only tick": ("Name,Mapped,Hidden\nAsh,,\nLair,x,yes",),
    "names beside counts": ("Name,Planets,Hidden\nAsh,3,\nLair,Den,yes",),
    "the only planet": ("Name,Location,Children,Neighbors\nAsh,0101,,", "Name,Parent,Hidden\nDen,Ash,yes"),
}


@pytest.mark.parametrize("tables", NOTES.values(), ids=NOTES)
def test_hidden_rows_change_nothing_in_the_other_rows(tables):
    def visible(keep):
        note = ""
        for table in tables:
            header, *rows = table.replace(",", "|").splitlines()
            note += "\n".join([header, "-|-", *filter(keep, rows), "\n"])
        return without_hidden(imported(note, ruleset="voidGate")[0])

    assert visible(lambda row: True) == visible(lambda row: not row.endswith("yes"))


def without_hidden(value):
    if isinstance(value, dict):
        return {key: without_hidden(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_hidden(item) for item in value if not (isinstance(item, dict) and item.get("hidden"))]
    return value


@pytest.mark.parametrize(
    "text",
    [
        "Name,Status\nAsh,Open\nLair,Hidden",
        "Name,Discovered\nAsh,x\nLair,",
        'Name,Tags\nAsh,Ruins\nLair,"Pirates, secret"',
        "Name,Tags\nLair,Pirates; Hidden",
        "Name,Tag\nLair,#pirates #gm-only",
        "Name,Visible to players\nAsh,yes\nLair,no",
        "## Secret systems\n| Name | Hex |\n|-|-|\n| Lair | 0101 |",
    ],
)
def test_secrets_marked_in_another_way_are_not_shown(text):
    (error,) = errors_of(text)
    assert "a Hidden column" in error


def test_a_column_that_only_sounds_like_a_mark_is_left_out():
    assert imported("Name,Discovered\nAsh,2871")[0] == {"systems": [{"id": "ash", "name": "Ash"}]}


def test_a_line_added_later_leaves_no_gap_for_a_hidden_one():
    systems = "Name,Hex,Hidden\nA,0101,\nB,0301,\nC,0501,\nD,0701,yes"
    first, _ = imported(systems, "Stops,Rank,Hidden\nA>C,1,yes\nA>D,1,\nA>B,1,")
    lines = imported(first, "Stops,Rank\nB>C,1")[0]["leyLines"]
    assert [line["name"] for line in lines] == ["Secret ley-line 1", "Secret ley-line 2", "Ley-line 1", "Ley-line 2"]


def test_a_later_file_that_hides_a_gate_hides_the_system_that_only_it_names():
    files = "From,To,Time\nA,B,1 week\nA,Lair,1 week", "From,To,Hidden\nA,Lair,yes"
    assert ["hidden" in each for each in imported(*files, ruleset="voidGate")[0]["systems"]] == [False, False, True]


STARS = "Name,Hex,Hidden\nAsh,0101,\nBirch,0202,\nLair,0202,yes\nLair Two,,yes"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Hex,Hidden\nDen,Lair,yes",
        "Name,Hidden\nDen,Lair",
        "Name,Hex,Visible\nAsh,0101,x\nDen,Lair,",
        "Name,Hex,Planet,Hidden\nDen,0909,One,yes\nDen,Lair,Two,",
        "Name,Colonized,Hidden\nLair Three,yes,yes\nLair Three,no,",
        "Id,Rank,Stops,Hidden\nlair-run,1,Ash > Lairr,yes",
        "Name,Rank,Stops,Hidden\nLair Run,1,Ash > Birch > Ash,yes",
        "Name,Rank,Stops,Hidden\nLair Run,1,Birch > Lair,yes",
        "Name,Rank,Stops\nOpen Run,1,Birch > Lair",
        "Name,Rank,Stops\nOpen Run,1,Ash > Lair Two",
        "Name,Rank,Hidden\nLair Run,1,yes",
        {"systems": [{"id": "lair-x", "hidden": True}, {"id": "lair-x"}]},
        {"system": {"s": {"name": "Lair Four", "isHidden": True}}},
    ],
)
def test_no_error_quotes_a_hidden_row(text):
    errors = errors_of(STARS, text)
    assert all(error.startswith("file1, ") for error in errors)
    assert "lair" not in " ".join(errors).lower()


def test_a_remark_on_a_hidden_thing_says_so():
    later = "Name,Hex\nVeil,0000", "Name,Regions\nVeil,Far Kiln", "Rank,Stops,Hidden\n1,Veil > KV-9,yes"
    report = result_of(export(), *later).report
    secret = [
        remark for remark in report if any(name in remark.text for name in ("Veil", "Far Kiln", "Bisque", "Secret"))
    ]
    assert len(secret) == 5
    assert secret == [remark for remark in report if remark.hidden]
