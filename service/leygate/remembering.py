"""Methods and properties that work each answer out once."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar, cast
from weakref import ref

MethodT = TypeVar("MethodT", bound=Callable[..., Any])
ValueT = TypeVar("ValueT")


class remembered_property(Generic[ValueT]):  # noqa: N801
    """At its first use on an object, it puts its value on that object, which hides it from then on.

    In Python 3.11, `functools.cached_property` has one lock for all objects, so a large job would hold up small ones.
    """

    def __init__(self, method: Callable[..., ValueT]) -> None:
        self._method = method

    def __get__(self, owner: Any, _: type) -> ValueT:
        if owner is None:
            # As when `help` looks through the class.
            return cast(ValueT, self)
        value = self._value_for(owner)
        # Once `vars` has been asked for an object's dictionary, all its attributes are slower to read.
        setattr(owner, self._method.__name__, value)
        return value

    def _value_for(self, owner: Any) -> ValueT:
        return self._method(owner)


class _RememberedMethod(remembered_property[Any]):
    def _value_for(self, owner: Any) -> Any:
        # With a strong reference, only the garbage collector could free a request's map, which takes far longer.
        method, weak_owner = self._method, ref(owner)
        return cache(lambda *arguments: method(weak_owner(), *arguments))


def remembered(method: MethodT) -> MethodT:
    """Each object has a cache of its own. One on the class would keep every request's map for ever.

    Call it with positional arguments, on an object that something else still holds.
    """
    return cast(MethodT, _RememberedMethod(method))


def forget(owner: Any) -> None:
    """Empty the caches of its methods."""
    for name, value in vars(type(owner)).items():
        if isinstance(value, _RememberedMethod):
            vars(owner).pop(name, None)
