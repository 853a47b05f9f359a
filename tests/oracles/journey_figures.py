"""Compares the stated figures of a journey and of its calls with those of a chain."""

import numpy as np
import pytest

from tests.oracles.journeys import Undecided

A_POINT = 0.01


def is_end(name):
    return lambda node: node == name


def assert_journey(route, journey):
    """Solved chances are held to a tenth of the promised point, since that is more than most chances of a wreck."""
    chain, stated = journey.chain(), route["journey"]
    start = chain.number[journey.start]
    ends = {end: chain.visits(is_end(end))[start] for end in ("wrecked", "crippled", "stranded", "unexplored")}
    if ends["unexplored"] > A_POINT / 4:
        raise Undecided
    arrives, mean = (figure[start] for figure in chain.chance_and_mean(is_end("arrived")))
    due = {
        "arrives": arrives,
        "crippled": ends["wrecked"] + ends["crippled"],
        "wrecked": ends["wrecked"],
        "stranded": ends["stranded"],
        "undamaged": chain.undamaged(is_end("arrived"))[start],
    }
    assert {name: stated[name] for name in due} == pytest.approx(due, abs=A_POINT / 10 + ends["unexplored"]), due
    assert stated["arrives"] + stated["crippled"] + stated["stranded"] == pytest.approx(1, abs=1e-4)
    assert stated["minutes"]["mean"] == pytest.approx(mean, rel=0.01, abs=0.05)
    assert stated["meanCostCredits"] == pytest.approx(chain.mean_credits()[start], rel=0.05, abs=0.5)
    due["attempts"] = bool(route["legs"]) + chain.visits(journey.starts_an_attempt)[start]
    if "calls" not in journey.trip:
        assert stated["attempts"] == pytest.approx(due["attempts"], rel=0.01)
    curve = [(point["minutes"], point["chance"]) for point in stated["arrivalBy"]]
    assert curve[-1][1] >= 0.99 * stated["arrives"] - 1e-4
    if "deadlineMinutes" in journey.trip:
        curve.append((journey.trip["deadlineMinutes"], stated["byDeadline"]))
    _assert_times(chain, journey.start, is_end("arrived"), stated["minutes"], curve, arrives)
    return due


def assert_calls(route, journey):
    chain, calls = journey.chain(), journey.trip["calls"]
    start = chain.number[journey.start]
    unexplored = chain.visits(is_end("unexplored"))[start]
    assert [stated["index"] for stated in route["calls"]] == list(range(len(calls)))
    for stated, call in zip(route["calls"], calls, strict=True):
        is_there = journey.at_call(stated["index"])
        arrives, mean = (figure[start] for figure in chain.chance_and_mean(is_there))
        assert stated["arrives"] == pytest.approx(arrives, abs=A_POINT / 10 + unexplored)
        assert stated["minutes"]["mean"] == pytest.approx(mean, rel=0.01, abs=0.05)
        assert (stated["byDeadline"] is None) == ("deadlineMinutes" not in call)
        curve = [(call["deadlineMinutes"], stated["byDeadline"])] if "deadlineMinutes" in call else []
        _assert_times(chain, journey.start, is_there, stated["minutes"], curve, arrives)


def _assert_times(chain, start, goal, quantiles, curve, arrives):
    """A few walkers settle a clear case. A close one gets so many that their own error no longer counts."""
    for walkers, allowed in ((20_000, 0.6 * A_POINT), (100_000, 0.7 * A_POINT), (1_000_000, A_POINT)):
        times = chain.walk(start, goal, walkers)

        def chance_by(minutes, times=times):
            return arrives * np.searchsorted(times, minutes, side="right") / max(1, len(times))

        gaps = {f"by {minutes}": abs(chance - chance_by(minutes)) for minutes, chance in curve}
        for name, share in (("median", 0.5), ("p90", 0.9)):
            late, early = chance_by(quantiles[name] * 0.99 - 1), chance_by(quantiles[name] * 1.01)
            gaps[name] = max(late - share * arrives, share * arrives - early)
        if max(gaps.values()) <= allowed:
            return
    raise AssertionError(f"Over a point out: { ({name: gap for name, gap in gaps.items() if gap > A_POINT}) }")
