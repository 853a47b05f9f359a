"""The log that a rule is given: it throws the dice, and records what happens."""

from collections.abc import Callable, Hashable, Sequence
from types import TracebackType
from typing import Any, NamedTuple, Self, TypedDict

from leygate.dice.checks import Check, Outcome
from leygate.dice.models import DiceFields, PendingRoll, Roll
from leygate.dice.table import AwaitingRoll, Option, Table
from leygate.engine.wire.crossings import CheckMade, Damage, Step
from leygate.engine.wire.trips import Ship, ShipSystem, SystemState
from leygate.phrases import duration
from leygate.refusals import Refusal
from leygate.wire import Notice


class Record(TypedDict):
    """The fields of a `Rolled` result."""

    summary: str
    seed: str
    minutes: int
    timeline: list[Step]
    rolls: list[Roll]
    notices: list[Notice]
    pending: PendingRoll | None


class Landing(NamedTuple):
    """Where a ship that strayed came out."""

    where: str
    """Words such as "at Ash"."""
    minutes: int
    """The time that reaching it adds."""


class Log:
    """A rule takes the log as its argument, and has no other source of chance and no other effect.

    This one rolls. To find odds, the engine runs the same rule with a `Tally` on every fall of the dice.
    A `purpose` ends a roll's id. The second roll of one purpose in a leg gets `.2` after it, and so on.
    Inside `with log:`, a roll that the table has yet to throw ends the block and sets `pending`.
    """

    way = ""
    """Words such as " from Ash to Brine" for the leg. Empty while counting."""
    scene: Any = None
    """The passage's `scene`. None while counting, so it may change words but never time or dice."""
    _ship: Ship
    """Whose `systems` it has. Only the log of a voyage has any."""

    def __init__(self, request: DiceFields, purposes: Sequence[str]) -> None:
        self.table = Table(request, purposes)
        self.leg = 0
        self.minutes = 0
        self.pending: PendingRoll | None = None
        self.timeline: list[Step] = []
        self.checks: list[CheckMade] = []
        self.notices: list[Notice] = []
        self.highlights: list[str] = []
        self.damage: list[Damage] = []
        self.systems: list[ShipSystem] = []
        self.damaged = False
        """There has been a damage result, whether or not it struck a listed system."""
        self.wrecked = False
        """A mishap of this voyage has wrecked the ship, even if it has been mended since."""
        self.marked_wrecked = False
        """The ship's own `wrecked`, as it now stands."""
        self.cooldown = 0
        self.place: Any = None
        self.mishaps: list[tuple[int, str]] = []
        """The leg and the row of each."""
        self.fates: dict[int, Any] = {}
        """Of the shared checks, by their struck legs."""
        self.flown = 0
        """How many legs were begun."""
        self._rolling_for: int | None = None
        self._cooled = False
        self._thrown: dict[tuple[int | None, str], int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        return isinstance(error, AwaitingRoll)

    def roll(self, purpose: str, dice: str, about: str, bonus: int | None = None) -> int:
        """The total, with any bonus. A roll with a bonus counts as a check for `askFor`."""
        return self._throw(purpose, dice, about, bonus).total + (bonus or 0)

    def choose(self, purpose: str, options: Sequence[Option], about: str) -> int:
        """The index of one of several ids and names. With a single option nothing is rolled."""
        if len(options) == 1:
            return 0
        return self._throw(purpose, f"1d{len(options)}", about, options=options).total - 1

    def check(self, check: Check, purpose: str = "check") -> Outcome:
        return self._check(check, purpose)[0]

    def missed_by(self, check: Check, purpose: str = "check") -> int:
        """How far a check falls short of its target: 0 for a pass."""
        return max(0, check.target - self._check(check, purpose)[1])

    def margin(self, check: Check, purpose: str = "check") -> int:
        """A check's total less its target: 0 or more for a pass."""
        return self._check(check, purpose)[1] - check.target

    def shared_fate(self) -> tuple[Any, bool]:
        """The fate of the move's shared check, settled at the first asking, and whether this is the struck leg."""
        raise NotImplementedError("Only a move of a voyage can share a check.")

    def step(self, rule: str, minutes: int, text: str) -> None:
        """Spend time, or none, under one of the ruleset's rules."""
        self.timeline.append(
            Step(leg=self.leg, rule=rule, start_minute=self.minutes, minutes=minutes, text=text, location=self.place)
        )
        self.minutes = Refusal.limit(self.minutes + minutes, "minutes")
        if not self._cooled:
            self.cooldown = max(0, self.cooldown - minutes)

    def travel(self, rule: str, minutes: int, text: str, arrives: bool = True) -> None:
        """The step that takes the ship to the leg's end. Without `arrives`, it takes it to where it strays."""
        self.step(rule, minutes, text)

    def wait_out(self, rule: str, reason: str) -> None:
        """Wait for what is left of the cooldown, before the move spends any other time."""
        if self.cooldown:
            self.step(rule, self.cooldown, f"Waits {duration(self.cooldown)} {reason}.")

    def cool(self, minutes: int | Callable[["Log"], int]) -> int:
        """Start a new cooldown as the move ends: so many minutes, or a module's function that rolls them."""
        self.cooldown = minutes if isinstance(minutes, int) else minutes(self)
        self._cooled = True
        return self.cooldown

    def mishap(self, row: str, text: str) -> None:
        """Record a row of a mishap table, which is also the id of its rule."""
        self.mishaps.append((self._rolling_for or 0, row))
        self.step(row, 0, text)

    def stray(self, mishap: Hashable) -> Landing:
        """End the voyage at one of the ruleset's `landings` for this mishap."""
        raise NotImplementedError("Only a move of a voyage can stray.")

    def harm_one(self, rule: str, state: SystemState) -> bool:
        """Harm one working system, chosen by the roll `system`. True if it was essential."""
        working = self._at_risk(f"Pick one of the ship's working systems at random: it is {state}.")
        if not working:
            return False
        options = [(system.key, system.name) for system in working.values()]
        return self._harm(rule, list(working)[self.choose("system", options, f"the system {state}")], state)

    def disable_half(self, rule: str) -> bool:
        """Disable each working system on a 1 of `system.K`, a d2. True if an essential one was."""
        working = self._at_risk("Roll 1d2 for each of the ship's working systems: a 1 disables it.")
        essential = False
        for index, system in working.items():
            if self.roll(f"system.{index}", "1d2", f"{system.name}, which a 1 disables") == 1:
                essential |= self._harm(rule, index, "disabled")
        return essential

    def mark_damaged(self) -> None:
        """Count this result as damage in the odds, though it strikes no listed system."""
        self.damaged = True

    def wreck(self, rule: str) -> None:
        """Destroy every system, or mark a ship that lists none as `wrecked`. That ends a journey."""
        self.damaged = self.wrecked = True
        if not self.systems:
            self.marked_wrecked = True
            self.step(rule, 0, "The ship is wrecked.")
            self.notice(
                "gmDecides", "Every one of the ship's systems is destroyed: mark them so on any list that you keep."
            )
        for index, system in enumerate(self.systems):
            if system.state != "destroyed":
                self._harm(rule, index, "destroyed")

    def mend(self, index: int | None) -> list[str]:
        """Mend one system or, with None, the whole ship. Returns the names of what it mended."""
        mended = []
        if index is None and self.marked_wrecked:
            self.marked_wrecked = False
            mended.append("the wreck")
        for at, system in enumerate(self.systems):
            if at == index or (index is None and system.state != "working"):
                self.systems[at] = system.model_copy(update={"state": "working"})
                mended.append(system.name)
        return mended

    def set_down(self, place: Any) -> None:
        """End the leg elsewhere in its system than planned, and go on from there. Call it before `travel`."""

    def notice(self, code: str, text: str) -> None:
        self.notices.append(Notice(code=code, text=text, leg=self.leg))

    def highlight(self, sentence: str) -> None:
        """Add to the voyage's summary."""
        self.highlights.append(sentence)

    def record(self, summary: str) -> Record:
        """The fields of a `Rolled` result."""
        return Record(
            summary=f"Waiting for the table. {self.pending.text}" if self.pending else summary,
            seed=self.table.seed,
            minutes=self.minutes,
            timeline=self.timeline,
            rolls=self.table.rolls,
            # Whether a roll goes unused may depend on the one that is missing.
            notices=self.notices if self.pending else [*self.notices, *self.table.unused()],
            pending=self.pending,
        )

    def _at_risk(self, by_hand: str) -> dict[int, ShipSystem]:
        """A harm begins: the systems that it may pick, by index. If none is listed, the GM is told what to do."""
        self.damaged = True
        if not self.systems:
            self.notice("gmDecides", by_hand)
        return {index: system for index, system in enumerate(self.systems) if system.state in self._ship.HARMABLE}

    def _harm(self, rule: str, index: int, state: SystemState) -> bool:
        system = self.systems[index] = self.systems[index].model_copy(update={"state": state})
        self.damage.append(Damage(leg=self.leg, system=system.key, state=state))
        self.step(rule, 0, f"{state.capitalize()}: {system.name}.")
        return self._ship.is_essential(system)

    def _check(self, check: Check, purpose: str) -> tuple[Outcome, int]:
        title = check.title
        bonus = check.bonus
        target = check.target
        if not check.is_rolled:
            text = f"The {title} needs no roll: difficulty {target} is too easy for this navigator to fail."
            self.step(check.rule, 0, text)
            return "success", target
        roll = self._throw(purpose, check.dice, f"the {title}", bonus, target)
        total = roll.total + bonus
        outcome = check.judge(total, target)
        self.checks.append(CheckMade(roll_id=roll.id, bonus=bonus, target=target, outcome=outcome))
        added = f" {'+' if bonus > 0 else '-'} {abs(bonus)} = {total}" if bonus else ""
        again = ", re-rolled" if roll.id.endswith(".reroll") else ""
        text = f"{title[:1].upper()}{title[1:]}{again}: {roll.total}{added} against {target}, a {outcome}."
        self.step(check.rule, 0, text)
        if check.aside and (aside := check.aside(total, target)):
            self.step(check.rule, 0, aside)
        return outcome, total

    def _throw(
        self,
        purpose: str,
        dice: str,
        about: str,
        bonus: int | None = None,
        target: int | None = None,
        options: Sequence[Option] = (),
    ) -> Roll:
        leg = self._rolling_for
        while (leg, purpose) in self._thrown:
            self._thrown[leg, purpose] += 1
            purpose += f".{self._thrown[leg, purpose]}"
        self._thrown[leg, purpose] = 1
        prefix = "" if leg is None else f"legs.{leg}."
        try:
            return self.table.throw(prefix, purpose, dice, about, bonus, target, options)
        except AwaitingRoll as awaiting:
            self.pending = awaiting.pending
            awaiting.record = self.record("")
            raise
