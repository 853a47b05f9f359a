"""Dice on the wire."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from leygate.wire import MAX_INT, Model, Name

MAX_ROLLS = 1000

_SeedText = Annotated[str, Field(max_length=1000)]
Seed = Annotated[
    _SeedText,
    BeforeValidator(lambda seed: str(seed) if type(seed) is int else seed, json_schema_input_type=_SeedText | int),
]
# Whether a number fits its dice is a matter of the rules, not of the schema.
_Number = Annotated[int, Field(ge=-MAX_INT, le=MAX_INT)]


class TableRoll(Model):
    """Dice thrown at the table, used in place of the seed's."""

    id: Name
    """The roll's id, such as `legs.0.check`."""
    faces: Annotated[list[_Number], Field(max_length=100)] | None = None
    """What each die shows."""
    total: _Number | None = None
    """The sum of the kept dice, without modifiers. It may stand for `faces`."""


class DiceFields(Model):
    """The part of a request that says where the dice come from."""

    seed: Seed | None = None
    """Fixes every die. Whoever knows it can foresee them. Without one, the service draws 128 random bits."""
    rolls: list[TableRoll] = Field(default_factory=list, max_length=MAX_ROLLS)
    """Dice already thrown at the table."""
    ask_for: list[Name] = Field(default_factory=list, max_length=100)
    """Purposes that the table throws itself, such as `check`, `mishap` or `all`. Needs a `seed`."""
    rerolls: list[Name] = Field(default_factory=list, max_length=MAX_ROLLS)
    """Ids of rolls to replace by `<id>.reroll`. Needs a `seed`."""


class Roll(Model):
    """A roll that was made."""

    id: str
    """Such as `legs.0.check`. It is local to this result: other voyages use it too, so it is no key for a cache."""
    dice: str
    """Such as `2d6` or `3d6kh2`."""
    faces: list[int] | None
    """Null when the table gave only a total."""
    total: int
    """The kept dice, without modifiers."""
    source: Literal["seed", "table"]
    options: list[str] | None
    """For a choice, the ids that faces 1, 2 and so on stand for."""


class PendingRoll(Model):
    """The roll that the table must throw. Add it to `rolls` and send the request again."""

    id: str
    """It is local to this request, so it is no key for a cache."""
    purpose: str
    dice: str
    count: int
    sides: int
    keep: int
    """How many of the highest dice count."""
    bonus: int | None
    """What a check adds to the dice. Leave it out of the total that you send."""
    target: int | None
    options: list[str] | None
    """For a choice, the ids that faces 1, 2 and so on stand for."""
    text: str
