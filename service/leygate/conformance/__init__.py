"""The checks that every ruleset must pass. `leygate check-ruleset NAME` runs them all."""

from leygate.conformance.hidden import hidden_is_as_if_absent, hidden_stays_hidden
from leygate.conformance.odds import journeys_match_rolls, odds_match_rolls, runs_match_rolls, tight_purses_match_rolls
from leygate.conformance.rankings import routes_are_ranked
from leygate.conformance.trials import Nonconforming
from leygate.conformance.voyages import contracts_hold, replays, timelines_add_up

__all__ = ["CHECKS", "Nonconforming"]

CHECKS = (
    contracts_hold,
    replays,
    timelines_add_up,
    odds_match_rolls,
    journeys_match_rolls,
    tight_purses_match_rolls,
    runs_match_rolls,
    routes_are_ranked,
    hidden_stays_hidden,
    hidden_is_as_if_absent,
)
