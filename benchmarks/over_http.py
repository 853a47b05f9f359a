"""Requests a second of one worker with default settings, against an echo with CORS. Both get an `Origin`."""

from collections.abc import Iterator

from benchmarks.bodies import ONE_LEG, QUOTE, Row, encoded, from_surface
from benchmarks.load import BASELINE, LEYGATE, load, started

_SECONDS, _ROUNDS = 2, 5
_QUERY = "query($i: QuoteGateJumpInput!) { quoteGateJump(input: $i) { costCredits time unit minutes } }"
WORK = (
    ("REST `quoteGateJump`", "/v1/quoteGateJump", {"ruleset": "voidGate", **QUOTE}),
    ("REST `resolveCrossing`, one leg", "/v1/resolveCrossing", ONE_LEG),
    ("REST `planRoute` with odds, 80 systems", "/v1/planRoute", from_surface()),
    ("GraphQL `quoteGateJump`", "/graphql", {"query": _QUERY, "variables": {"i": {"voidGate": QUOTE}}}),
)


def measure() -> Iterator[Row]:
    with started(LEYGATE) as leygate, started(BASELINE) as baseline:
        for work, path, body in WORK:
            # In turns, and the best of each, since a busy moment of the machine only ever slows a round.
            rounds = [
                [load(each.url + path, encoded(body), _SECONDS) for each in (leygate, baseline)] for _ in range(_ROUNDS)
            ]
            ours, theirs = (max(counts) / _SECONDS for counts in zip(*rounds, strict=True))
            measured = f"{ours / theirs:.2f} of the echo ({ours:,.0f} a second against {theirs:,.0f})"
            yield work, measured
