"""What `GET /v1/rulesets` says about the installed rulesets."""

import tomllib
from importlib.resources import files
from typing import get_args

from pydantic import Field
from pydantic.alias_generators import to_camel

from leygate.engine.rules.moves import Move
from leygate.engine.voyages.course import move_types
from leygate.refusals import PluginError
from leygate.registry import Registry
from leygate.ruleset import Ruleset
from leygate.wire import Model


class Rule(Model):
    """A rule, in Markdown. Each step of a timeline names one by its `id`."""

    id: str
    title: str
    text: str
    rulings: list[str] = Field(default_factory=list)
    """How we read a gap or a contradiction in the source, and why."""


class HouseRule(Model):
    """A field of `houseRules`."""

    name: str
    description: str
    default: bool | int | float | str | None
    options: list[str] | None
    """The values allowed, if it is not a number or a flag."""


class LegKind(Model):
    """A kind of leg, and the fields that it takes besides its two ends."""

    kind: str
    title: str
    needs: list[str]
    allows: list[str]
    jumps: bool
    """It may end in another system."""


class RulesetInfo(Model):
    """One installed ruleset."""

    name: str
    """The value of `ruleset` in a request."""
    title: str
    description: str
    rules_version: int
    operations: list[str]
    leg_kinds: list[str]
    legs: list[LegKind]
    rules: list[Rule]
    house_rules: list[HouseRule]


class Catalogue(Model):
    """The installed rulesets."""

    rulesets: list[RulesetInfo]


def catalogue(registry: Registry) -> Catalogue:
    return Catalogue(rulesets=[describe(registry, name) for name in registry.rulesets])


def shared_rules() -> list[Rule]:
    return _read(files("leygate.engine").joinpath("rules.toml").read_text(encoding="utf-8"))


def rules_of(ruleset: Ruleset) -> list[Rule]:
    listed = [rule for rule in shared_rules() if rule.id != "repair" or "repair" in move_types(ruleset.travel)]
    try:
        return listed + _read(ruleset.rules)
    except (KeyError, ValueError) as error:
        raise PluginError(f"The `rules` of {ruleset.name} must be `[[rule]]` tables of TOML: {error}") from error


def _read(text: str) -> list[Rule]:
    return [Rule.model_validate(rule) for rule in tomllib.loads(text)["rule"]]


def describe(registry: Registry, name: str) -> RulesetInfo:
    ruleset = registry.rulesets[name]
    house_rules = [
        HouseRule(
            name=field.alias or key,
            description=field.description or "",
            default=field.default,
            options=[option for option in get_args(field.annotation) if isinstance(option, str)] or None,
        )
        for key, field in ruleset.house_rules.model_fields.items()
    ]
    return RulesetInfo(
        name=name,
        title=ruleset.title,
        description=ruleset.description,
        rules_version=ruleset.rules_version,
        operations=[offer.name for offer in registry.offers[name]],
        leg_kinds=list(move_types(ruleset.travel)),
        legs=[_leg_kind(move) for move in move_types(ruleset.travel).values()],
        rules=rules_of(ruleset),
        house_rules=house_rules,
    )


def _leg_kind(move: type[Move]) -> LegKind:
    needs, allows = list(map(to_camel, move.needs)), list(map(to_camel, move.allows))
    return LegKind(kind=move.kind, title=move.title, needs=needs, allows=allows, jumps=move.jumps)
