import pytest

from tests.rulesets.spike_drill.voyages import MAP, PASS, drill, plan, roll, targets, trip
from tests.support import DAY, codes


def charted(*courses, **fields):
    return MAP | {"courses": list(courses), **fields}


def course(ends, **fields):
    return {"between": list(ends), **fields}


def terms(chart, **fields):
    """The cost and the difficulty from a to b."""
    route = plan(**trip("a", "b", map=chart, **fields))
    return route["costCredits"], *targets(route)


@pytest.mark.parametrize(("age", "target"), [(0, 5), (0.083, 5), (0.084, 7), (0.99, 7), (1, 8), (5, 8), (5.01, 9)])
def test_a_rutter_counts_by_its_age(age, target):
    assert targets(plan(legs=[drill(rutter={"ageYears": age})])) == [target]


def test_no_rutter_adds_6():
    route = plan(legs=[drill(uncharted=True)])
    assert (targets(route), codes(route)) == ([13], ["uncharted"])


@pytest.mark.parametrize(
    ("chart", "target"),
    [
        (MAP, 7),
        (charted(), 7),
        (charted(course("ba")), 7),
        (charted(course("ba", ageYears=3)), 8),
        (charted(course("cd")), 13),
        (charted(course("cd"), unlistedCourses="charted"), 7),
        (charted(unlistedCourses="uncharted"), 13),
    ],
)
def test_a_map_that_lists_a_course_leaves_the_others_uncharted(chart, target):
    assert terms(chart) == (0, target)


def test_a_hidden_course_is_neither_used_nor_counted_as_listed():
    assert terms(charted(course("cd", hidden=True))) == (0, 7)
    secret = charted(course("ab", ageYears=0, hidden=True))
    assert terms(secret) == (0, 7)
    assert terms(secret, discovered=["a > b"]) == terms(secret, includeHidden=True) == (0, 5)


def test_a_crew_that_does_not_buy_has_what_it_would_for_an_unlisted_course():
    for_sale = course("ab", ageYears=0, feeCredits=200)
    assert terms(charted(for_sale)) == (200, 5)
    assert terms(charted(for_sale), objective="cheapest", allowUncharted=True) == (0, 13)
    assert terms(charted(for_sale, unlistedCourses="charted"), objective="cheapest") == (0, 7)


def test_a_bought_rutter_is_kept_and_ages():
    chart = charted(course("ab", ageYears=2, feeCredits=200))
    ship = roll(PASS, **trip("a", "b", map=chart, ship={"credits": 300, "fuelCapacity": 2}))["ship"]
    assert ship["credits"] == 100
    assert ship["rutters"] == [{"between": ["a", "b"], "ageYears": pytest.approx(2 + (6 + 30 / DAY) / 365)}]
    assert terms(chart, ship=ship) == (0, 8)


def test_a_fee_is_paid_once_for_there_and_back():
    chart = charted(course("ab", feeCredits=200))
    route = plan(**trip("a", "a", via=["b"], map=chart, ship={"fuelCapacity": 2}))
    assert (route["costCredits"], targets(route)) == (200, [7, 7])


@pytest.mark.parametrize(("asks", "systems"), [({}, "abc"), ({"allowUncharted": True}, "ac")])
def test_an_uncharted_route_ranks_last_unless_asked_for(asks, systems):
    chart = charted(course("ab", feeCredits=10), course("bc"))
    fields = {"ship": {"driveRating": 2, "fuelCapacity": 2}, "navigator": {"skill": 4, "modifier": 9}}
    route = plan(**trip("a", "c", map=chart, **fields, **asks))
    assert route["systems"] == list(systems)
