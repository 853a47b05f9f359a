"""Methods that work each answer out once."""

from collections.abc import Callable
from functools import cache
from types import MethodType
from typing import Any, TypeVar, cast

MethodT = TypeVar("MethodT", bound=Callable[..., Any])


class _Remembered:
    """At its first use on an object, it puts a cached method on that object, which hides it from then on."""

    def __init__(self, method: Callable[..., Any]) -> None:
        self._method = method

    def __get__(self, owner: Any, _: type) -> Any:
        cached = vars(owner)[self._method.__name__] = cache(MethodType(self._method, owner))
        return cached


def remembered(method: MethodT) -> MethodT:
    """Each object has a cache of its own. One on the class would keep every request's map for ever."""
    return cast(MethodT, _Remembered(method))


def forget(owner: Any) -> None:
    for name, value in vars(type(owner)).items():
        if isinstance(value, _Remembered):
            vars(owner).pop(name, None)
