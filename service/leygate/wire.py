"""The base of every request and result, and the small values that they share."""

from fractions import Fraction
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

# GraphQL's Int has 32 bits, and REST gives the same answers.
MAX_INT = 2**31 - 1
MAX_NAME = 100

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Amount = Annotated[int, Field(ge=0, le=MAX_INT)]


INTERFACES: set[type["Model"]] = set()


class Model(BaseModel):
    """A strict object whose fields are camelCase on the wire."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        strict=True,
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
        defer_build=True,
    )

    def __init_subclass__(cls, interface: bool = False, generated: bool = False) -> None:
        """GraphQL shows a model with `interface=True` as an interface, which its subclasses implement.

        A field's docstring is its description. A `generated` model, or one such as `Leg[Place]`, inherits those. It has
        no source to read them from, and pydantic's search for one is slow.
        """
        super().__init_subclass__()
        cls.model_config["use_attribute_docstrings"] = not generated and "[" not in cls.__name__
        if interface:
            INTERFACES.add(cls)


ModelT = TypeVar("ModelT", bound=Model)


def all_defaults() -> Any:
    """The default of a field whose model needs no input, whichever model a ruleset puts there."""
    return Field(default_factory=dict, validate_default=True)


HouseRulesT = TypeVar("HouseRulesT", bound=Model)


class Request(Model, Generic[HouseRulesT]):
    """What every operation takes."""

    house_rules: HouseRulesT = all_defaults()
    """The table's own readings of the rules."""


class Result(Model, Generic[HouseRulesT], interface=True):
    """What every operation returns. The registry fills these fields in."""

    ruleset: str = ""
    """The ruleset that answered."""
    rules_version: int = 0
    """Rises whenever the same request and seed would have another outcome."""
    house_rules: HouseRulesT = None  # type: ignore[assignment]
    """The house rules in force, defaults included."""

    def details(self) -> list[str]:
        """The result as lines for the command line. Without any, it prints the JSON."""
        return []


class Chance(Model):
    """An exact probability."""

    model_config = ConfigDict(frozen=True)

    fraction: str
    """In lowest terms, such as `35/36`, `1/1` or `0/1`."""
    value: float
    """The same as a decimal."""

    @classmethod
    def of(cls, chance: Fraction) -> Self:
        top, bottom = chance.as_integer_ratio()
        return cls(fraction=f"{top}/{bottom}", value=top / bottom)


class Part(Model):
    """One item of a sum or a product."""

    label: str
    value: int


class Notice(Model):
    """Something that the GM should know."""

    code: str
    """An open set, such as `gmDecides` or `unusedRoll`."""
    text: str
    leg: int | None = None
    """The leg that it concerns, from 0."""
