"""Methods that work each answer out once."""

from collections.abc import Callable
from functools import cache, cached_property
from types import MethodType
from typing import Any, TypeVar, cast

MethodT = TypeVar("MethodT", bound=Callable[..., Any])


def remembered(method: MethodT) -> MethodT:
    """Each object has a cache of its own. One on the class would keep every request's map for ever."""
    return cast(MethodT, cached_property(lambda self: cache(MethodType(method, self))))
