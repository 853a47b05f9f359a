"""Methods and properties that work each answer out once."""

from collections.abc import Callable
from functools import cache
from types import MethodType
from typing import Any, Generic, TypeVar, cast

MethodT = TypeVar("MethodT", bound=Callable[..., Any])
ValueT = TypeVar("ValueT")


class remembered_property(Generic[ValueT]):  # noqa: N801
    """At its first use on an object, it puts its value on that object, which hides it from then on.

    In Python 3.11, `functools.cached_property` has one lock for all objects, so a large job would hold up small ones.
    """

    def __init__(self, method: Callable[[Any], ValueT]) -> None:
        self._method = method

    def __get__(self, owner: Any, _: type) -> ValueT:
        value = vars(owner)[self._method.__name__] = self._method(owner)
        return value


class _RememberedMethod(remembered_property[Any]):
    def __get__(self, owner: Any, _: type) -> Any:
        cached = vars(owner)[self._method.__name__] = cache(MethodType(self._method, owner))
        return cached


def remembered(method: MethodT) -> MethodT:
    """Each object has a cache of its own. One on the class would keep every request's map for ever."""
    return cast(MethodT, _RememberedMethod(method))


def forget(owner: Any) -> None:
    """Empty the caches of its methods."""
    for name, value in vars(type(owner)).items():
        if isinstance(value, _RememberedMethod):
            vars(owner).pop(name, None)
