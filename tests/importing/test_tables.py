"""Traveller's files and Markdown notes."""

import pytest

from tests.importing.files import error_of, imported, outline
from tests.support import call

TRAVELLER = {
    "tabs": (
        "#Name: Kiln\n"
        "Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tStars\t{Ix}\t(Ex)\t[Cx]\tNobility\tWorlds\n"
        "Kiln\tA\t0303\tAsh\tB564500-9\tN\tAg, Ni\tA\t101\tG2 V\t{ 1 }\t(845+1)\t[1615]\tB\t8\n"
        "Kiln\tA\t0402\tFar Birch\tC310200-8\t\tLo\t\t200\tM1 V\t{ -2 }\t(510-4)\t[1113]\tB\t11\t\textra\n"
        "Kiln\tA\t0404\t\tX???????-?\n"
    ),
    "columns": """\
# Made for a test
# Name: Kiln

Hex  Name      UWP       Remarks {Ix}   N B Z W  A    Stellar
---- --------- --------- ------- ------ - - - -- ---- -------
0303 Ash       B564500-9 Ag Ni   { 1 }  B N A 8  ImDd G2 V
# The far side
0402 Far Birch C310200-8 Lo      { -2 } B - - 11 ImDd M1 V D
0404           X??????-?
""",
    "columns, one too narrow": """\
Name    Hex  UWP
------- ---- ---------
Ash     0303 B564500-9
Far Birch 0402 C310200-8
        0404 X??????-?
""",
    "no header, name first": """\
Stars
 1-14: Name
15-18: HexNbr
....+....1....+....2....+....3
Ash           0303 B564500-9  N Ag Ni       A  101 Im G2 V
Far Birch     0402 C310200-8    Lo             200 Im M1 V
              0404 X000000-0    Ba             000 --
""",
    "no header, hex first": "0303 Ash  B564500-9 Ag\n0402 Far Birch  C310200-8 Lo\n0404  X000000-0\n",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("text", TRAVELLER.values(), ids=TRAVELLER)
def test_a_traveller_sector(text, ending):
    sector = "kiln.sec", text.replace("\n", ending)
    assert outline(sector) == ["Ash 0303", "Far Birch 0402", "0404 0404"]
    chart, report = imported(sector, "Rank,From,To\n1,Ash,Far Birch\n1,Ash,0404")
    assert any(code == "guess" and "evenQ" in text for code, _, text in report)
    # Even columns sit lower, so 0303 touches 0402 and 0403, and not 0404.
    for end, hexes in (("Far Birch", 1), ("0404", 2)):
        trip = {"origin": {"system": "Ash"}, "destination": {"system": end}, "navigator": {"skill": 9}}
        assert call("resolveCrossing", "aether", map=chart, **trip)["minutes"] == 30 + hexes * 1440


@pytest.mark.parametrize("line", ["{name:14}{at} X000000-0", "{at} {name:14} X000000-0"])
def test_a_name_with_figures_is_no_hex(line):
    stars = {"Ash": "0101", "1138": "0102", "2001 Drift": "0103", "Zone 2001": "0104"}
    text = "\n".join(line.format(name=name, at=at) for name, at in stars.items())
    assert outline(text) == [f"{name} {at}" for name, at in stars.items()]


NOTE = """\
---
systems: [kiln]
---
[[Home]] | [[Index]]

## Cast
| Name | World |
|---|---|
| A broker | Ash |

## Stars
| **System** | Hex | Planets | Hidden |
|:--|:-:|--:|---|
| [[Systems/Ash]] | `0101` | [[One]] [[Planets/Second\\|Two]] | |
| *Birch* ![[birch.png]] | 0301 | [Three](three.md)<br>Four \\| Five | ❌ |
| **[[c|Cinder A*]]**[^1] | 0501 | Salt &amp; Ice | ✅ |

Some prose, with a comma.

> [!note] Lines
> Line | Rank | Stops
> --- | --- | ---
> ==Amber== | 2 | [[Ash]] -> [[Birch]]
"""


def test_a_markdown_note():
    note = "kiln.md", NOTE
    assert outline(note) == ["Ash 0101: One, Two", "Birch 0301: Three, Four | Five", "Cinder A* 0501: Salt & Ice"]
    chart, report = imported(note)
    assert ["hidden" in system for system in chart["systems"]] == [False, False, True]
    assert chart["leyLines"] == [{"id": "amber", "name": "Amber", "rank": 2, "stops": ["ash", "birch"]}]
    assert report[0][:2] == ("leftOut", 7)


def test_what_a_note_hides_stays_hidden():
    note = """\
| Name | Hidden |
|---|---|
| [[Stars/Ash.md]] | <input type="checkbox"> |
<!-- | Den | | -->
| Lair | <input type="checkbox" checked> |

%%
| System | Hex |
|---|---|
| Nest | 0909 |
%%
"""
    assert imported(note)[0]["systems"] == [
        {"id": "ash", "name": "Ash"},
        {"id": "lair", "name": "Lair", "hidden": True},
    ]
    assert "Hidden must be yes or no" in error_of("| Name | Hidden |\n|-|-|\n| Lair | ![[eye.png]] |")


def test_namesakes_in_two_tables_of_one_file_stay_apart():
    table = "| Name | Hex |\n|---|---|\n| Ash | {} |\n\n"
    assert outline(table.format("0101") + table.format("0909")) == ["Ash 0101", "Ash 0909"]
