"""What a ruleset offers: typed operations, and an account of its rules."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Generic, TypeVar

from leygate.budget import Budget
from leygate.maps.importing.formats import MapFormat
from leygate.maps.models import Map
from leygate.wire import HouseRules, Model, Request, Result

RequestT = TypeVar("RequestT", bound=Request[Any])
ResultT = TypeVar("ResultT", bound=Result[Any])


class Rule(Model):
    """A rule, in Markdown. Each step of a timeline names one by its `id`."""

    id: str
    title: str
    text: str
    rulings: list[str] = []  # noqa: RUF012
    """How we read a gap or a contradiction in the source, and why."""


def read_rules(package: str) -> list[Rule]:
    """The `[[rule]]` tables of a package's `rules.toml`."""
    text = files(package).joinpath("rules.toml").read_text(encoding="utf-8")
    return [Rule.model_validate(rule) for rule in tomllib.loads(text)["rule"]]


@dataclass(frozen=True)
class Operation(Generic[RequestT, ResultT]):
    """One call. Both doors and their contracts are made from this."""

    name: str
    description: str
    request: type[RequestT]
    result: type[ResultT]
    run: Callable[[RequestT, Budget], ResultT]
    examples: Sequence[Mapping[str, object]]
    """Requests that succeed, as on the wire but without `ruleset`."""


@dataclass(frozen=True)
class Ruleset:
    """The object that an entry point in the group `leygate.rulesets` names."""

    name: str
    title: str
    description: str
    rules_version: int
    map: type[Map[Any]]
    house_rules: type[HouseRules]
    leg_kinds: Sequence[str]
    rules: Sequence[Rule]
    operations: Sequence[Operation[Any, Any]]
    map_format: MapFormat | None = None
    """How its maps are written in sheets. With it, another ruleset can say that a file is for this one."""
