"""`avoidTags`, and the path that a voyage really flew."""

import pytest

from tests.engine.drawn import RULESETS, drawn_trip
from tests.engine.test_journeys import DRIFT, THROWN_TO_D, journey, roll
from tests.rulesets.aether.voyages import MAP, along, changed, fly, line, trip
from tests.rulesets.spike_drill import voyages as drills
from tests.support import call, codes, refusal

STARS = [drills.star("a", 0, tags=["red"]), drills.star("b", 1, tags=["Amber", "Red"])]
STARS += [drills.star("round", 1, tags=["amber"]), drills.star("c", 2, tags=["RED"])]


def plan(**fields):
    return drills.plan(**drills.trip("a", "c", map={"systems": STARS}, ship={"fuelCapacity": 9}, **fields))


@pytest.mark.parametrize(
    ("tags", "through"), [([], "b"), (["red"], "round"), (["rEd", "none"], "round"), (["re"], "b")]
)
def test_a_tag_in_any_case_is_avoided_but_at_the_trips_own_ends(tags, through):
    assert plan(avoidTags=tags)["systems"] == ["a", through, "c"]


@pytest.mark.parametrize("stop", [{"calls": [{"place": {"system": "b"}}]}, {"via": ["b"]}])
def test_a_stop_is_exempt(stop):
    assert plan(avoidTags=["red", "amber"], **stop)["systems"] == ["a", "b", "c"]


def test_a_tagged_star_is_not_passed_either():
    error = refusal("planRoute", "aether", **trip("a", "c", map=changed("b", tags=["red"]), avoidTags=["x", "Red"]))
    assert (error.code, error.faults[0].pointer, "`avoidTags`" in error.detail) == ("noRoute", "/avoidTags/1", True)


def test_a_reach_keeps_clear_of_tags():
    request = {"map": changed("c", tags=["red"]), "origin": {"system": "a"}, "avoidTags": ["RED"]}
    assert [each["system"] for each in call("findReach", "aether", **request)["systems"]] == ["b"]


@pytest.mark.parametrize(
    ("tags", "pointer"),
    [("red", "/avoidTags"), ([""], "/avoidTags/0"), ([3], "/avoidTags/0"), (["x"] * 101, "/avoidTags")],
)
def test_bad_tags_name_their_field(tags, pointer):
    error = refusal("planRoute", "aether", **trip("a", "b", avoidTags=tags))
    assert (error.code, error.faults[0].pointer) == ("invalidRequest", pointer)


@pytest.mark.parametrize(
    ("ends", "totals", "systems"),
    [
        (("a", "north"), {"0.check": 12}, "a b c north"),
        (("a", "a"), {}, "a"),
        (("a", "b"), DRIFT, "a"),
        (("a", "e"), DRIFT | {"0.star": 5}, "a b c south"),
        (("a", "b"), THROWN_TO_D, "a d"),
    ],
)
def test_a_voyage_has_the_path_that_it_really_flew(ends, totals, systems):
    voyage = roll(trip(*ends), totals)
    assert voyage["systems"] == systems.split()
    assert "<svg" in call("drawMap", "aether", map=MAP, route=voyage["systems"])["svg"]


def test_the_path_runs_through_every_attempt():
    assert journey(trip("a", "b"), THROWN_TO_D | {"1.check": 12})["systems"] == ["a", "d", "c", "b"]


def test_the_path_ends_where_the_ship_halts_or_waits_for_a_roll():
    request = drills.trip("a", "c")
    assert drills.roll(drills.PASS, **request)["systems"] == ["a", "b"]
    request |= {"ship": {"fuelCapacity": 2}, "askFor": ["check"]}
    assert drills.roll(drills.PASS, **request)["systems"] == ["a", "b"]


def test_the_path_of_written_legs_has_what_they_name():
    assert fly([line()], {"0.check": 12})["systems"] == []
    assert fly([along("main", "a", "c")], {"0.check": 12}, map=MAP)["systems"] == ["a", "b", "c"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_tag_that_no_visible_system_has_is_told(ruleset):
    trip = drawn_trip(ruleset, 0) | {"avoidTags": ["RED", "Zh", "secret"]}
    trip["map"]["systems"].append({"id": "den", "hidden": True, "tags": ["secret"]})
    for answer in (call("planRoute", ruleset, **trip)["routes"][0], call("resolveCrossing", ruleset, **trip, seed="s")):
        (text,) = [notice["text"] for notice in answer["notices"] if notice["code"] == "unusedTag"]
        assert '"Zh" or "secret"' in text
    assert "unusedTag" not in codes(call("planRoute", ruleset, **trip | {"avoidTags": ["red"]})["routes"][0])
