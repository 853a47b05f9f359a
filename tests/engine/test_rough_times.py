"""Times that are added up in floats, against the same sums in fractions."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from leygate.budget import Budget
from leygate.engine.odds.amounts import Timing
from leygate.engine.odds.rough import RoughTimes
from leygate.engine.rules.harm import HARDY


def added_up(legs):
    times = RoughTimes.at_start(HARDY)
    for leg in legs:
        floats = Timing({minutes: float(chance) for minutes, chance in leg.items()})
        times = times.then(RoughTimes.of([{HARDY: floats}]), Budget())
    return dict(zip(times.minutes.tolist(), times.chances.ravel().tolist(), strict=True))


def exactly(legs):
    times = {0: Fraction(1)}
    for leg in legs:
        sums = Counter()
        for first, chance in times.items():
            for second, other_chance in leg.items():
                sums[first + second] += chance * other_chance
        times = sums
    return times


def leg_of(rng, gap, most_gaps, times):
    least = rng.randrange(20_000)
    weights = {least + gap * gaps: rng.randint(1, 36) for gaps in rng.sample(range(most_gaps), rng.randint(1, times))}
    return {minutes: Fraction(weight, sum(weights.values())) for minutes, weight in weights.items()}


@pytest.mark.parametrize(
    ("gaps", "most_gaps"),
    [([1], 8), ([60], 8), ([60, 1440, 432], 8), ([1], 500_000), ([1, 10**8], 7)],
    ids=["minutes", "hours", "unlike gaps", "far apart", "centuries apart"],
)
def test_a_few_times_are_all_kept_with_their_chances(gaps, most_gaps):
    rng = random.Random(f"{gaps} {most_gaps}")
    for _ in range(20):
        legs = [leg_of(rng, rng.choice(gaps), most_gaps, times=6) for _ in range(3)]
        found, exact = added_up(legs), exactly(legs)
        assert list(found) == sorted(exact)
        assert found == pytest.approx({minutes: float(chance) for minutes, chance in exact.items()})


@pytest.mark.parametrize("gap", [1, 60])
def test_many_times_keep_their_mean_and_their_ends(gap):
    rng = random.Random(gap)
    legs = [leg_of(rng, gap, most_gaps=400, times=175) for _ in range(30)]
    found = added_up(legs)
    mean = sum(minutes * chance for leg in legs for minutes, chance in leg.items())
    assert sum(minutes * chance for minutes, chance in found.items()) == pytest.approx(float(mean), rel=1e-9)
    assert (min(found), max(found)) == (sum(map(min, legs)), sum(map(max, legs)))


def test_the_least_time_is_kept_though_its_chance_is_too_small_for_a_float():
    rare = Fraction(1, 10**200)
    assert added_up([{60: rare, 120: 1 - rare}] * 2) == pytest.approx({120: 0, 180: 0, 240: 1})
