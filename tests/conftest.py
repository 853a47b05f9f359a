import httpx
import pytest
from hypothesis import HealthCheck, settings

from leygate.engine.journeys.chain import _alike
from leygate.engine.odds.counts import branches_under, count, cover_odds, fates_of, times_under
from leygate.engine.search.costs import cost_of_a_check
from tests.support import running_server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture
def fresh_counts():
    """For a test that changes a rule: what was counted under the one must not serve under the other."""

    def forget():
        for cached in (count, cover_odds, fates_of, times_under, branches_under, cost_of_a_check, _alike):
            cached.cache_clear()

    forget()
    yield forget
    forget()


@pytest.fixture(scope="session")
def server():
    """One real server with default settings."""
    with running_server() as running:
        yield running


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:
        yield client
