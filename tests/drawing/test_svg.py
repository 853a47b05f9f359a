from itertools import combinations
from math import dist, sqrt
from xml.etree import ElementTree

import pytest

from tests.support import call, refusal
from tests.trips import MAPS

SVG = "{http://www.w3.org/2000/svg}"


def draw(chart, ruleset="aether", **fields):
    return ElementTree.fromstring(call("drawMap", ruleset, map=chart, **fields)["svg"])


def stars(root):
    groups = root.findall(".//*[@data-system]")
    return {
        each.get("data-system"): tuple(float(each.find(f"{SVG}circle").get(c)) for c in ("cx", "cy")) for each in groups
    }


@pytest.mark.parametrize("ruleset", MAPS)
@pytest.mark.parametrize("with_hexes", [1, 0, 0.5])
def test_every_visible_star_has_a_hex_of_its_own_inside_the_picture(ruleset, with_hexes):
    systems = MAPS[ruleset]["systems"]
    systems = [each if at < len(systems) * with_hexes else {**each, "hex": None} for at, each in enumerate(systems)]
    chart = {**MAPS[ruleset], "systems": systems}
    if ruleset == "aether":
        chart["leyLines"] = [{**line, "hopHexes": [1] * (len(line["stops"]) - 1)} for line in chart["leyLines"]]
    root = draw(chart, ruleset)
    left, top, width, height = map(float, root.get("viewBox").split())
    found = stars(root)
    assert list(found) == [system["id"] for system in systems if not system.get("hidden")]
    assert all(left < x < left + width and top < y < top + height for x, y in found.values())
    assert min(dist(*pair) for pair in combinations(found.values(), 2)) > 80


@pytest.mark.parametrize(
    ("layout", "col", "row", "across", "down"),
    [
        ("oddQ", 1, 0, sqrt(3) / 2, 0.5),
        ("evenQ", 1, 0, sqrt(3) / 2, -0.5),
        ("oddR", 0, 1, 0.5, sqrt(3) / 2),
        ("evenR", 0, 1, -0.5, sqrt(3) / 2),
    ],
)
def test_layouts_shift_the_right_columns_or_rows(layout, col, row, across, down):
    systems = [{"id": "a", "hex": {"col": 0, "row": 0}}, {"id": "b", "hex": {"col": col, "row": row}}]
    (x0, y0), (x1, y1) = stars(draw({"systems": systems, "hexLayout": layout})).values()
    step = dist((x0, y0), (x1, y1))
    assert ((x1 - x0) / step, (y1 - y0) / step) == pytest.approx((across, down), abs=0.01)


def test_names_stay_text():
    name = '<img src=x onerror=alert(1)>"&'
    systems = [{"id": name, "name": name}, {"id": "bell\x07"}]
    line = {"id": "l", "name": "]]><script>", "rank": 1, "stops": [name, "bell\x07"], "hopHexes": [1]}
    root = draw({"name": "</svg>", "systems": systems, "leyLines": [line]})
    assert not {each.tag for each in root.iter()} & {f"{SVG}img", f"{SVG}script"}
    assert name in stars(root)
    assert name in [title.text for title in root.iter(f"{SVG}title")]


def test_a_route_is_picked_out_hop_by_hop():
    root = draw(MAPS["voidGate"], "voidGate", route=["Tally", "reckon", "windfall"])
    assert len(root.find(".//*[@class='route']")) == 2
    assert {"3 wk", "2 yr"} <= {text.text for text in root.iter(f"{SVG}text")}
    assert refusal("drawMap", "voidGate", map=MAPS["voidGate"], route=["unsaid"]).code == "unknownPlace"


@pytest.mark.parametrize("ruleset", MAPS)
def test_of_two_connections_between_the_same_stars_the_one_taken_is_picked_out(ruleset):
    lines = [{"id": str(rank), "rank": rank, "stops": ["a", "b"], "hopHexes": [1]} for rank in (5, 2)]
    gates = [{"between": ["b", "a"], "time": time, "unit": "weeks"} for time in (5, 2)]
    chart = {
        "systems": [{"id": "a"}, {"id": "b"}],
        **({"leyLines": lines} if ruleset == "aether" else {"gates": gates}),
    }
    ship = {} if ruleset == "aether" else {"driveRating": 1}
    (route,) = call("planRoute", ruleset, map=chart, origin={"system": "a"}, destination={"system": "b"}, ship=ship)[
        "routes"
    ]
    root = draw(chart, ruleset, route=route["systems"], legs=route["legs"])
    slow, quick = (each.find(f"{SVG}path").get("d") for each in root.findall(".//*[@class='connection']"))
    assert root.find(".//*[@class='route']")[0].get("d") == quick != slow


def test_a_map_too_large_to_draw_is_refused_and_a_wide_empty_one_is_not():
    assert (
        refusal("drawMap", "aether", map={"systems": [{"id": str(n)} for n in range(20_000)]}).code == "limitExceeded"
    )
    far = [{"id": str(n), "hex": {"col": n, "row": -n}} for n in (-1_000_000, 1_000_000)]
    assert len(call("drawMap", "aether", map={"systems": far})["svg"]) < 5000


@pytest.mark.parametrize("many", [2, 3, 9])
def test_systems_that_share_a_hex_are_all_drawn_in_it(many):
    at = {"col": 2, "row": 3}
    (centre,) = stars(draw({"systems": [{"id": "alone", "hex": at}]})).values()
    systems = [{"id": str(number), "hex": at} for number in range(many)]
    gates = [{"between": ["0", "1"], "time": 1, "unit": "weeks", "oneWay": True}]
    found = stars(draw({"systems": systems, "gates": gates}, "voidGate")).values()
    assert len(set(found)) == many
    # A hex of radius 48 holds a circle of radius 41.
    assert all(dist(centre, point) < 41 for point in found)


def test_every_font_list_ends_with_one_that_a_bare_server_has():
    fonts = [each.get("font-family") for each in draw(MAPS["aether"] | {"name": "Title"}).findall(".//*[@font-family]")]
    assert [font.split(", ")[-1] for font in fonts] == ["DejaVu Sans"] * 2


def corners(polygon):
    return [tuple(map(float, pair.split(","))) for pair in polygon.get("points").split()]


def middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def ship(root):
    return tuple(map(float, root.find(".//*[@class='ship']").get("transform")[len("translate(") : -1].split()))


@pytest.mark.parametrize("layout", ["oddQ", "evenR"])
def test_the_hexes_in_reach_are_shaded_and_the_ship_is_marked(layout):
    chart = MAPS["voidGate"] | {"hexLayout": layout}
    root = draw(chart, "voidGate", reach=["Reckon", "escrow", "escrow"], shipAt={"system": "TALLY"})
    shaded = [middle(corners(each)) for each in root.find(".//*[@class='reach']")]
    assert shaded == [pytest.approx(stars(root)[system], abs=1) for system in ("reckon", "escrow")]
    assert ship(root) == pytest.approx(stars(root)["tally"], abs=1)
    assert draw(chart, "voidGate").find(".//*[@class='ship']") is None


@pytest.mark.parametrize("marks", [{"reach": ["unsaid"]}, {"shipAt": {"system": "unsaid"}}])
def test_a_hidden_star_cannot_be_marked(marks):
    assert refusal("drawMap", "voidGate", map=MAPS["voidGate"], **marks).code == "unknownPlace"


def crowded():
    """One-way gates down a column and along a row of neighbouring hexes, where names leave the least room."""
    hexes = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    systems = [{"id": f"Harbour {at}", "hex": {"col": col, "row": row}} for at, (col, row) in enumerate(hexes)]
    ends = [(f"Harbour {at}", f"Harbour {at + 1}") for at in range(len(hexes) - 1)]
    return {
        "systems": systems,
        "gates": [{"between": list(pair), "time": 12, "unit": "weeks", "oneWay": True} for pair in ends],
    }


@pytest.mark.parametrize("chart", [MAPS["voidGate"], crowded()])
def test_no_name_covers_a_gates_time_or_its_arrow(chart):
    root = draw(chart, "voidGate")
    names, marks = [], []
    for text in root.findall(".//*[@class='name']"):
        x, baseline = float(text.get("x")), float(text.get("y")) + 16 * float(text.get("dy").removesuffix("em"))
        # A letter of 16 px is about 9 wide, and reaches 12 above its baseline and 3 below.
        names.append((x - 4.5 * len(text.text), baseline - 12, x + 4.5 * len(text.text), baseline + 3))
    for rect in root.findall(f".//*[@class='label']/{SVG}rect"):
        x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
        marks.append((x, y, x + width, y + height))
    for arrow in root.iter(f"{SVG}polygon"):
        x, y = middle(corners(arrow))
        marks.append((x - 4, y - 4, x + 4, y + 4))
    assert len(marks) > len(chart["gates"]) - 3

    def overlap(one, other):
        return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]

    assert [(name, mark) for name in names for mark in marks if overlap(name, mark)] == []
    assert [pair for pair in combinations(marks, 2) if overlap(*pair)] == []


@pytest.mark.parametrize(("origin", "toward", "hexes", "row"), [("a", "c", 3, 3), ("c", "b", 1, 5), ("c", "a", 4, 2)])
def test_a_ship_between_stars_is_marked_on_its_line(origin, toward, hexes, row):
    systems = [{"id": name, "hex": {"col": 0, "row": at}} for name, at in (("a", 0), ("b", 2), ("c", 6))]
    chart = {"systems": systems, "leyLines": [{"id": "l", "rank": 1, "stops": ["a", "b", "c"]}]}
    root = draw(chart, shipAt={"between": {"line": "l", "origin": origin, "toward": toward, "hexes": hexes}})
    assert ship(root) == pytest.approx((0, row * stars(root)["c"][1] / 6), abs=1)


def written(root, system, kind):
    return [text.text for text in root.findall(f".//*[@data-system='{system}']/*[@class='{kind}']")]


def legend(root):
    return [text.text for text in root.find(".//*[@class='legend']").iter(f"{SVG}text")]


@pytest.mark.parametrize("ruleset", ["aether", "spikeDrill"])
def test_the_chart_shows_who_sells_fuel(ruleset):
    systems = [{"id": "a", "colonized": True}, {"id": "b", "colonized": True, "sellsFuel": False}]
    systems.append({"id": "c", "sellsFuel": True, "fuelPriceCredits": 1200})
    root = draw({"systems": systems}, ruleset)
    assert [written(root, system, "sign") for system in "abc"] == [["◆"], [], ["◆"]]
    assert legend(root) == ["◆", "sells fuel"]
    assert "sells fuel at 1,200 credits" in [title.text for title in root.iter(f"{SVG}title")]


def test_a_ruleset_marks_its_systems_and_a_hidden_one_adds_nothing_to_the_legend():
    systems = [{"id": "a", "starport": "B", "gasGiant": True}, {"id": "b"}]
    secret = {"id": "c", "starport": "A", "water": True, "tags": ["red", "Lair"], "hidden": True}
    root = draw({"systems": [*systems, secret]}, "jumpSpace")
    assert [written(root, system, "sign") for system in "ab"] == [["B", "●"], []]
    assert ElementTree.tostring(root) == ElementTree.tostring(draw({"systems": systems}, "jumpSpace"))


def test_tags_are_cut_to_fit_and_a_zone_is_a_ring():
    root = draw({"systems": [{"id": "a", "tags": ["Red", "<b>Pirates</b>"]}, {"id": "b", "tags": ["Im"]}]})
    assert [written(root, system, "system-tags") for system in "ab"] == [["<b>Pirates…"], ["Im"]]
    assert [len(written(root, system, "zone")) for system in "ab"] == [1, 0]
    assert "<b>Pirates</b>" in [title.text for title in root.iter(f"{SVG}title")]


def test_sectors_side_by_side_keep_their_own_labels():
    systems = [{"id": "a", "hex": {"col": 0, "row": 0}}, {"id": "b", "hex": {"col": 33, "row": 41}}]
    root = draw({"systems": systems, "labelsBySector": True, "hexLayout": "evenQ"}, "jumpSpace")
    assert [written(root, system, "hex-label") for system in "ab"] == [["3240"], ["0101"]]
    borders = [
        [float(each.get(key)) for key in ("x", "y", "width", "height")]
        for each in root.iterfind(".//*[@class='sector']")
    ]
    for (x, y), (left, top, width, height) in zip(stars(root).values(), borders, strict=True):
        assert left < x < left + width
        assert top < y < top + height


def test_a_ship_in_an_empty_hex_is_marked_inside_the_picture():
    at = {"col": 1, "row": 9}
    chart = {"systems": [{"id": "a", "hex": {"col": 1, "row": 1}}]}
    root = draw(chart, "jumpSpace", shipAt={"hex": at})
    x, y = stars(draw({"systems": [{"id": "there", "hex": at}]}, "jumpSpace"))["there"]
    _, top, _, height = map(float, root.get("viewBox").split())
    assert root.find(".//*[@class='ship']").get("transform") == f"translate({x:.0f} {y:.0f})"
    assert y < top + height
