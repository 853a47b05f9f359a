"""A figure is changed in its one place, and the roll, the odds and the choice of route all follow."""

from leygate.rulesets.aether import checks, jumps
from leygate.rulesets.void_gate import gates
from tests.support import DAY, call

ENDS = {"origin": {"system": "a"}, "destination": {"system": "b"}}


def line(name, stops, rank, hexes, source):
    return {"id": name, "stops": list(stops), "rank": rank, "hopHexes": [hexes], "rutter": {"source": source}}


def aether(*lines, **options):
    trip = {"map": {"systems": [{"id": name} for name in "abc"], "leyLines": list(lines)}, **ENDS, **options}
    (route,) = call("planRoute", "aether", **trip)["routes"]
    voyage = call("resolveCrossing", "aether", **trip, seed="s", rolls=[{"id": "legs.0.check", "total": 12}])
    return route, voyage


def test_the_modifier_for_trimming(monkeypatch, fresh_counts):
    # Trimmed, the rank-2 line takes 4 days at difficulty 6 + 2. The rank-1 line takes 6 days, at 6.
    lines = line("wide", "ab", 2, 4, "survey"), line("strong", "ab", 1, 6, "survey")
    route, voyage = aether(*lines, trim=True, navigator={"skill": 2})
    assert (route["legs"][0]["line"], route["checks"][0]["chance"]["fraction"]) == ("wide", "13/18")
    assert voyage["checks"][0]["target"] == 8

    monkeypatch.setattr(checks, "TRIM", 6)
    fresh_counts()
    route, _ = aether(*lines, trim=True, navigator={"skill": 2})
    assert route["legs"][0]["line"] == "strong"
    route, voyage = aether(lines[0], trim=True, navigator={"skill": 2})
    # 10 or more on 2d6.
    assert (route["checks"][0]["chance"]["fraction"], voyage["checks"][0]["target"]) == ("1/6", 12)


def test_the_time_to_enter_the_aether(monkeypatch, fresh_counts):
    lines = (
        line("first", "ac", 1, 1, "survey"),
        line("second", "cb", 1, 1, "survey"),
        line("long", "ab", 1, 3, "survey"),
    )
    sure = {"navigator": {"autoSuccessUpTo": 10}}
    assert aether(*lines, **sure)[0]["systems"] == ["a", "c", "b"]

    monkeypatch.setitem(jumps.ENTRIES, "outer", (2 * DAY, "slowly"))
    fresh_counts()
    route, voyage = aether(*lines, **sure)
    assert (route["systems"], route["minutes"]["mean"], voyage["minutes"]) == (["a", "b"], 5 * DAY, 5 * DAY)


def test_the_fee_factor_of_a_gate(monkeypatch, fresh_counts):
    listed = [{"between": ["a", "b"], "time": 3, "unit": "weeks"}, {"between": ["a", "b"], "time": 2, "unit": "months"}]
    trip = {"map": {"systems": [{"id": "a"}, {"id": "b"}], "gates": listed}, **ENDS}
    trip |= {"objective": "cheapest", "ship": {"driveRating": 1}}
    assert call("planRoute", "voidGate", **trip)["routes"][0]["costCredits"] == 3000

    monkeypatch.setitem(gates._UNIT_FACTORS, "months", 1)
    fresh_counts()
    (route,) = call("planRoute", "voidGate", **trip)["routes"]
    assert (route["legs"][0]["unit"], route["costCredits"]) == ("months", 2000)
    assert call("resolveCrossing", "voidGate", **trip)["costCredits"] == 2000
