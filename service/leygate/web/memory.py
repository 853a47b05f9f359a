"""Giving a worker's memory back to the system after a large job."""

import ctypes
import gc
import sys
from functools import lru_cache
from typing import Any

_COLLECTIONS_A_FULL_ONE = 60
# A job that leaves so many objects has taken about a second, and 50 MB.
_VERY_MANY_OBJECTS = 300_000
_CACHE = type(lru_cache(abs))
_caches: list[Any] = []


def finish_start_up() -> None:
    """What start-up made lives for ever, so no collection need look at it again."""
    gc.collect()
    # A cache with a limit is built to lose its entries. This finds those of plugins too.
    _caches.extend(each for each in gc.get_objects() if type(each) is _CACHE and each.cache_info().maxsize)
    gc.freeze()


def collect(generation: int = 0) -> None:
    """Free the cycles that hold the last large job's map. All that the job made is still young."""
    if gc.get_count()[0] >= _VERY_MANY_OBJECTS:
        # Python frees a megabyte at a time, and what the job put in the caches is strewn over all that it used.
        for cache in _caches:
            cache.cache_clear()
        generation = 2
    gc.collect(generation)


def tidy_up() -> None:
    """Once a large job is over."""
    # To look through the caches too takes 0.1 s, so that is seldom done.
    collect(2 if gc.get_count()[1] >= _COLLECTIONS_A_FULL_ONE else 0)
    gc.enable()
    # glibc keeps what was freed, until it is asked. Other C libraries have no such call.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
