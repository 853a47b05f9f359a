import itertools
import json
import random
import subprocess
from xml.etree import ElementTree

import pytest

from tests.importing.files import export, imported
from tests.rulesets.spike_drill.voyages import MAP, plan, refused, star, targets, trip
from tests.support import DAY, LEYGATE, call, place

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("destination", "navigator", "rating"), [("e", {}, 2), ("far", {}, 8), ("far", {"starfarer": 2}, 8)]
)
def test_no_route_names_the_least_rating_that_would_do(destination, navigator, rating):
    error = refused(**trip("a", destination, navigator=navigator))
    assert error.code == "noRoute"
    assert f"`driveRating` of {rating} " in error.detail
    assert (
        plan(**trip("a", destination, navigator=navigator, ship={"driveRating": rating}))["systems"][-1] == destination
    )


def test_that_rating_gives_no_hidden_star_away():
    chart = {"systems": [*MAP["systems"], star("veil", 9, hidden=True)]}
    assert "of 8 " in refused(**trip("a", "far", map=chart)).detail
    assert "of 4 " in refused(**trip("a", "far", map=chart, includeHidden=True)).detail


def test_no_route_names_any_other_cause():
    assert "`avoid`" in refused(**trip("a", "c", avoid=["b"])).detail
    assert "from a to e" in refused(**trip("a", "b", via=["e"])).detail
    assert "`hex`" in refused(**trip("a", "lost", map={"systems": [star("a", 0), {"id": "lost"}]})).detail


def test_reach_lists_the_stars_that_drills_lead_to():
    found = call("findReach", "spikeDrill", map=MAP, origin={"system": "b"})["systems"]
    assert [(each["system"], each["hexes"], each["costCredits"]) for each in found] == [
        ("a", 1, 0),
        ("c", 1, 0),
        ("d", 2, 500),
    ]


def test_a_sheet_of_courses():
    systems = "Name,Hex,Colonized\nAsh,0101,yes\nBirch,0102,\nCedar,0103,\n"
    courses = "From,To,Age,Fee,Hidden\nAsh,Birch,2,100,\ncedar,0102,,,yes\n"
    chart, _ = imported(systems, courses, ruleset="spikeDrill")
    assert chart["courses"] == [
        {"between": ["ash", "birch"], "ageYears": 2, "feeCredits": 100},
        {"between": ["cedar", "birch"], "hidden": True},
    ]
    route = plan(**trip("Ash", "Cedar", map=chart, ship={"fuel": 0, "fuelCapacity": 2}))
    assert (targets(route), route["costCredits"]) == ([8, 13], 1100)


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_an_export_plans_at_once(generation):
    chart, _ = imported(export(generation), ruleset="spikeDrill")
    assert [system["name"] for system in chart["systems"] if system.get("colonized")] == ["Clinker"]
    route = plan(**trip("Clinker", "Oriel's Lamp", map=chart, ship={"driveRating": 3}))
    assert (targets(route), route["minutes"]["min"]) == ([8], 30 + 6 * DAY)


def test_an_export_is_rolled_in_one_command(tmp_path):
    file = tmp_path / "sector.json"
    file.write_text(json.dumps(export()), encoding="utf-8")
    flags = ["--from", "Clinker/Slip", "--to", "/Glaze", "--drive", "3", "--skill", "4", "--attribute", "2", "--json"]
    command = [LEYGATE, "resolve", "--ruleset", "spikeDrill", "--map", str(file), *flags]
    voyage = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    # A bonus of 6 cannot miss 8. Two crossings of 16 hours, the entry, and 3 hexes of 2 days.
    assert (place(voyage["location"]), voyage["minutes"]) == ("oriels-lamp/glaze", 2 * 960 + 30 + 6 * DAY)


def joined(chart, **fields):
    root = ElementTree.fromstring(call("drawMap", "spikeDrill", map=chart, **fields)["svg"])
    titles = [title.text for title in root.findall(f".//*[@class='connection']/{SVG}title")]
    return sorted(title.split(":")[0].replace(" and ", "") for title in titles)


@pytest.mark.parametrize(("rating", "pairs"), [(1, "ab bc cd"), (2, "ab ac bc bd cd de")])
def test_the_chart_joins_the_visible_stars_in_range(rating, pairs):
    chart = {"systems": [*MAP["systems"], star("veil", 4, hidden=True)]}
    assert joined(chart, driveRating=rating) == pairs.split()


def test_the_chart_draws_a_course_once_and_no_hidden_one():
    chart = MAP | {"courses": [{"between": ["a", "b"]}, {"between": ["d", "e"], "hidden": True}]}
    assert joined(chart, driveRating=1) == ["ab", "bc", "cd"]


@pytest.mark.parametrize("objective", ["best", "fastest", "cheapest", "safest"])
def test_1000_systems_and_a_tank_of_2_stay_inside_the_work_budget(objective):
    rng = random.Random("a wide sector")
    systems = []
    for col, row in sorted(rng.sample(list(itertools.product(range(50), repeat=2)), 1000)):
        systems.append({"id": f"{col:02}{row:02}", "hex": {"col": col, "row": row}, "colonized": rng.random() < 0.5})
    ends, ship = (systems[0]["id"], systems[-1]["id"]), {"driveRating": 3, "fuelCapacity": 2}
    route = plan(**trip(*ends, map={"systems": systems}, ship=ship, objective=objective))
    assert (route["systems"][0], route["systems"][-1], route["feasible"]) == (*ends, True)
    # 49 columns take at least 17 drills, and all but the first two loads are bought.
    assert route["fuel"] >= 17
    assert route["costCredits"] >= 500 * (route["fuel"] - 2)


def test_the_journey_of_a_ship_with_many_systems_fits_the_budget_on_a_sector():
    rng = random.Random("a sector")
    hexes = sorted(rng.sample(list(itertools.product(range(8), range(10))), 36))
    systems = [{"id": f"{col}{row}", "hex": {"col": col, "row": row}} for col, row in hexes]
    fittings = [{"name": "Spike drive"}, *[{"name": f"Fitting {number}"} for number in range(13)]]
    ship = {"driveRating": 4, "fuelCapacity": 2, "fuelScoops": True, "systems": fittings}
    ends = systems[0]["id"], systems[-1]["id"]
    route = plan(**trip(*ends, map={"systems": systems}, ship=ship, trim=True, carryOn=True))
    # With scoops no ship is stranded, and some need a second attempt.
    assert (route["journey"]["stranded"], route["journey"]["attempts"] > 1) == (0, True)


def test_a_journey_of_hopeless_drills_stays_inside_the_work_budget():
    # Most checks fail, so every drill's time has a long tail.
    stars = [star(name, row, colonized=True) for name, row in zip("abcd", (0, 1, 3, 4), strict=True)]
    chart = {"systems": stars, "courses": [{"between": ["a", "b"]}]}
    ship = {"driveRating": 2, "fuelCapacity": 2, "fuel": 0, "fuelScoops": True}
    navigator = {"modifier": -3, "pool": "4d6kh2"}
    origin = {"system": "a", "region": "home"}
    journey = plan(**trip(origin, "d", map=chart, ship=ship, navigator=navigator, carryOn=True))["journey"]
    # Every star sells fuel and has another in range.
    assert journey["stranded"] == 0


@pytest.mark.parametrize("objective", ["best", "fastest"])
def test_a_route_that_must_run_dry_buys_all_the_fuel_that_it_can_use(objective):
    chart = {"systems": [star("a", 0), star("b", 1, colonized=True), star("c", 2), star("d", 3)]}
    ship = {"driveRating": 1, "fuelCapacity": 3, "fuel": 0}
    route = plan(**trip("a", "d", map=chart, ship=ship, objective=objective))
    # Only the first drill comes before the colony.
    assert (route["costCredits"], route["shortfall"]["fuel"]) == (1000, 1)
