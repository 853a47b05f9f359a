"""What a worker lets go of after a large job."""

import subprocess
import sys

import pytest

# It freezes the heap, so it runs in a process of its own.
JOB = """
import gc, sys
from functools import cache, lru_cache
from leygate.web.memory import finish_start_up, tidy_up

limited, unlimited = lru_cache(maxsize=10)(abs), cache(abs)
finish_start_up()
gc.disable()
limited(-1), unlimited(-1)
for _ in range(int(sys.argv[1])):
    cycle = []
    cycle.append(cycle)
del cycle
tidy_up()
print(limited.cache_info().currsize, unlimited.cache_info().currsize, gc.collect() < 100, gc.isenabled())
"""


@pytest.mark.parametrize(("objects", "entries_kept"), [(1000, 1), (400_000, 0)])
def test_only_a_very_large_job_empties_the_caches_and_only_those_with_a_limit(objects, entries_kept):
    printed = subprocess.check_output([sys.executable, "-c", JOB, str(objects)], text=True)
    assert printed.split() == [str(entries_kept), "1", "True", "True"]
