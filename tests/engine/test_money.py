"""The purse and the rutters in a journey's figures and in its rolls, worked by hand."""

import pytest

from benchmarks import bodies
from leygate.engine import tuning
from tests.rulesets.aether.voyages import plan, trip
from tests.support import call, codes

# A survey makes the difficulty 6, which 26 throws in 36 pass. Of the 216 mishap rolls 46 repeat the check, 1 is a
# wreck, 9 are a shear surge and 104 a drift.
EACH_MISHAP = 10 / 36 / 216 / (1 - 10 / 36 * 46 / 216)
WRECKED = EACH_MISHAP
# From a, both of these lead to c. A power spike that throws the ship clear leaves it at a.
THROWN_ASIDE = (9 + 104) * EACH_MISHAP
# Of the 46 power spikes, 21 in 36 miss the recovery at 8.
THROWN_BACK = 46 * 21 / 36 * EACH_MISHAP
DRIFT = [{"id": "legs.0.check", "total": 2}, {"id": "legs.0.mishap", "total": 10}]
PASSES = [{"id": f"legs.{number}.check", "total": 12} for number in (1, 2, 3)]


def line(stops, fee=None, hexes=2):
    """With a fee it is in no atlas."""
    terms = {"rutter": {"source": "survey", "feeCredits": fee or 0}, "inAtlas": False}
    return {"id": stops, "rank": 3, "stops": list(stops), "hopHexes": [hexes], **terms}


def a_to_b(*lines, credits=None):
    stars = sorted({star for each in lines for star in each["stops"]})
    chart = {"systems": [{"id": star} for star in stars], "leyLines": list(lines)}
    return trip("a", "b", map=chart, ship={"credits": credits}, carryOn=True)


def after_a_drift(request):
    return call("resolveCrossing", "aether", **request, rolls=DRIFT + PASSES, seed="s")


def test_a_crew_that_cannot_pay_to_go_on_is_stranded():
    request = a_to_b(line("ab", 500), line("ac", 500), credits=500)
    journey = plan(**request)["journey"]
    expected = [chance / (1 - THROWN_BACK) for chance in (THROWN_ASIDE, WRECKED)]
    assert [journey["stranded"], journey["crippled"]] == pytest.approx(expected, abs=1e-4)
    assert journey["meanCostCredits"] == 500
    voyage = after_a_drift(request)
    assert (voyage["status"], voyage["attempts"], voyage["location"]["system"]) == ("halted", 1, "c")
    assert "cannotPay" in codes(voyage)
    assert "short of 500 credits" in voyage["summary"]


@pytest.mark.parametrize("credits", [None, 1300, 10**6])
def test_each_rutter_is_paid_for_once_and_the_summary_gives_the_mean(credits):
    route = plan(**a_to_b(line("ab", 300), line("ac", 1000), credits=credits))
    mean = 300 + 1000 * THROWN_ASIDE / (1 - THROWN_BACK)
    assert (route["journey"]["meanCostCredits"], route["journey"]["stranded"]) == (pytest.approx(mean, abs=0.2), 0)
    assert f"300 credits ({mean:.0f} credits on average" in route["summary"]


def test_the_summary_leaves_out_a_mean_that_is_near_the_routes_own_cost():
    assert "300 credits." in plan(**a_to_b(line("ab", 300), line("ac", 100)))["summary"]


@pytest.mark.parametrize(("credits", "spent", "stars"), [(900, 900, "acb"), (899, 500, "acab")])
def test_a_crew_looks_for_another_way_only_if_it_cannot_pay(credits, spent, stars):
    """The other way is cheaper only for a crew that holds the first rutter already."""
    voyage = after_a_drift(a_to_b(line("ab", 500), line("ac"), line("cb", 400, hexes=3), credits=credits))
    assert (voyage["status"], voyage["costCredits"], voyage["systems"]) == ("arrived", spent, list(stars))


@pytest.mark.parametrize("credits", [500, None])
def test_what_a_long_run_leaves_out_hardly_moves_its_figures(credits, monkeypatch):
    """A poor navigator comes back to every line, and the purse does not cover all their rutters."""
    run = bodies.sector("aether", 5, 4) | {
        "navigator": {"skill": -1},
        "ship": {"credits": credits},
        "carryOn": True,
        "trim": True,
    }
    run["calls"] = [{"place": {"system": star}} for star in ("s4-0", "s0-3", "s2-1")]
    for number, each in enumerate(run["map"]["leyLines"][1:7]):
        each |= {"rutter": {"source": "readings", "feeCredits": 100 + 25 * number}, "inAtlas": False}
    del run["ruleset"]
    route = plan(**run)
    for name, value in {"SMALL_CHAIN": 10**6, "PLENTY": 1e6}.items():
        monkeypatch.setattr(tuning, name, value)
    journey, whole = route["journey"], plan(**run, legs=route["legs"])["journey"]
    assert (whole["attempts"] > 5, whole["stranded"] > 0.05) == (True, credits is not None)
    assert journey["stranded"] == pytest.approx(whole["stranded"], abs=0.003)
    assert journey["meanCostCredits"] == pytest.approx(whole["meanCostCredits"], rel=0.01)
