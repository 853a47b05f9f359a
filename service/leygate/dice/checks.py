"""A roll against a target, and the 2d6 skill check that several games share."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field
from typing_extensions import TypeAliasType

from leygate.wire import Model

Outcome = TypeAliasType("Outcome", Literal["critical", "success", "failure", "fumble"])
STARFARER_PASSES_UP_TO = 10

Modifier = Annotated[int, Field(ge=-100, le=100)]
PASSES = ("critical", "success")


def meet_or_beat(total: int, target: int) -> Outcome:
    return "success" if total >= target else "failure"


class Check(NamedTuple):
    """A roll against a target. A plan lists the first check of each move, with its odds."""

    title: str
    rule: str
    dice: str
    bonus: int
    parts: tuple[tuple[str, int], ...]
    """Labels and numbers that add up to the target."""
    judge: Callable[[int, int], Outcome] = meet_or_beat
    """Sees the total with its bonus, and the target."""
    no_roll_below: int | None = None
    """Under this target the check passes without a roll."""
    rows: tuple[str, ...] = ()
    """The rows of the mishap table that a failure leads to, if there is one."""
    aside: Callable[[int, int], str | None] | None = None
    """Words for a result that would surprise a reader."""

    @property
    def target(self) -> int:
        return sum([value for _, value in self.parts])

    @property
    def is_rolled(self) -> bool:
        return self.no_roll_below is None or self.target >= self.no_roll_below

    @property
    def working(self) -> str:
        """The difficulty as a sentence, for a target whose first part is its base."""
        (_, base), *others = self.parts
        items = "".join([f", {label} {value:+}" for label, value in others])
        return f"Difficulty {self.target}: base {base}{items}."

    def against(self, *parts: tuple[str, int]) -> "Check":
        """The same check, with this target."""
        return Check(self.title, self.rule, self.dice, self.bonus, parts, *self[5:])


class Roller(Model):
    """Someone who makes a skill check."""

    model_config = ConfigDict(frozen=True)

    skill: Modifier = 0
    """-1 if untrained."""
    attribute: Modifier = 0
    modifier: Modifier = Field(default=0, title="Other modifier")
    """Any other bonus or penalty."""
    pool: Literal["2d6", "3d6kh2", "4d6kh2"] = Field(default="2d6", title="Dice thrown")
    """`2d6`, or `3d6kh2` or `4d6kh2` for a Specialist."""

    def check(self, title: str, rule: str, no_roll_below: int, rows: tuple[str, ...] = ()) -> Check:
        """This roller's check, to meet or beat a difficulty that `against` gives."""
        bonus = self.skill + self.attribute + self.modifier
        return Check(title, rule, self.pool, bonus, (), meet_or_beat, no_roll_below, rows)


class Navigator(Roller):
    """Who makes the Int/Pilot checks."""

    auto_success_up_to: Modifier | None = Field(default=None, title="Always passes up to")
    """Checks for a jump pass without a roll up to this difficulty."""
    starfarer: int = Field(default=0, ge=0, le=2, title="Starfarer level")
    """The level of the Starfarer focus."""

    def pilot_check(self, no_roll_below: int, rows: tuple[str, ...]) -> Check:
        """The check for a jump, under the rule `pilotCheck`, with the rows of its mishap table."""
        if self.auto_success_up_to is not None:
            no_roll_below = max(no_roll_below, self.auto_success_up_to + 1)
        if self.starfarer:
            no_roll_below = max(no_roll_below, STARFARER_PASSES_UP_TO + 1)
        check = self.check("Pilot check", "pilotCheck", no_roll_below, rows)
        return check._replace(bonus=check.bonus + max(0, self.skill)) if self.starfarer == 2 else check
