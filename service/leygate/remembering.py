"""Methods and properties that work each answer out once."""

from collections.abc import Callable
from functools import wraps
from sys import intern
from typing import Any, Generic, TypeVar, cast

MethodT = TypeVar("MethodT", bound=Callable[..., Any])
ValueT = TypeVar("ValueT")

_ANSWERS = "answers of "
_UNKNOWN = object()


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
        value = self._method(owner)
        # Once `vars` has been asked for an object's dictionary, all its attributes are slower to read.
        setattr(owner, self._method.__name__, value)
        return value


def remembered(method: MethodT) -> MethodT:
    """Each object keeps its own answers. A cache on the class would keep every request's map for ever.

    Call it with positional arguments.
    """
    name = intern(_ANSWERS + method.__qualname__)

    @wraps(method)
    def recall(owner: Any, *arguments: Any) -> Any:
        answers = getattr(owner, name, None)
        if answers is None:
            setattr(owner, name, answers := {})
        answer = answers.get(arguments, _UNKNOWN)
        if answer is _UNKNOWN:
            answer = answers[arguments] = method(owner, *arguments)
        return answer

    return cast(MethodT, recall)


def forget(owner: Any) -> None:
    """Drop the answers of its methods."""
    for name in [name for name in vars(owner) if name.startswith(_ANSWERS)]:
        delattr(owner, name)
