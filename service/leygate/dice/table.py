"""One request's dice: from the seed, unless the table threw them or wants to."""

import hashlib
import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from leygate.dice.models import DiceFields, PendingRoll, Roll, TableRoll
from leygate.dice.pools import pool_of
from leygate.names import nearest
from leygate.phrases import count, listing
from leygate.refusals import Refusal
from leygate.wire import Notice

Option = tuple[str, str]
"""The id and the name of something that a die may choose."""


def seeded_face(seed: str, roll_id: str, die: int, sides: int) -> int:
    digest = hashlib.sha256(f"{seed}\n{roll_id}\n{die}".encode()).digest()
    return 1 + int.from_bytes(digest[:8], "big") % sides


class AwaitingRoll(Exception):
    """Stops the rules at the first roll that the table has yet to throw."""

    def __init__(self, pending: PendingRoll) -> None:
        super().__init__(pending.id)
        self.pending = pending
        self.record: Mapping[str, Any] = {}
        """The fields of a `Rolled` result so far."""


class Table:
    def __init__(self, request: DiceFields, purposes: Collection[str]) -> None:
        if request.seed is None and (request.ask_for or request.rerolls):
            detail = "`askFor` and `rerolls` need a `seed`, or the other dice would change. Add any text as one."
            raise Refusal("invalidRoll", "/seed", detail)
        self.seed = secrets.token_hex(16) if request.seed is None else request.seed
        self.rolls: list[Roll] = []
        self._asked = request.ask_for
        self._rerolls = dict.fromkeys(request.rerolls)
        self._thrown: dict[str, tuple[int, TableRoll]] = {}
        for index, roll in enumerate(request.rolls):
            if roll.id in self._thrown:
                raise Refusal("invalidRoll", f"/rolls/{index}/id", f"{roll.id} is given twice. Keep one.")
            if roll.faces is None and roll.total is None:
                raise Refusal("invalidRoll", f"/rolls/{index}", f"Give {roll.id} its `faces` or its `total`.")
            self._thrown[roll.id] = index, roll
        # One list may serve several rulesets, so only what looks like a slip is refused.
        known = [*purposes, "check", "all"]
        for index, purpose in enumerate(request.ask_for):
            if purpose not in known and (meant := nearest(purpose, known, cutoff=0.7)):
                detail = f'No roll has the purpose "{purpose}". Did you mean "{meant}"?'
                raise Refusal("invalidRoll", f"/askFor/{index}", detail)

    def throw(
        self,
        prefix: str,
        purpose: str,
        dice: str,
        about: str,
        bonus: int | None = None,
        target: int | None = None,
        options: Sequence[Option] = (),
    ) -> Roll:
        """The roll that stands, after any re-rolls."""
        roll_id, pool = prefix + purpose, pool_of(dice)
        ids = [option_id for option_id, _ in options] or None
        purpose = purpose.partition(".")[0]
        while True:
            if roll_id in self._thrown:
                faces, total = self._take(roll_id, dice)
                roll = Roll(id=roll_id, dice=dice, faces=faces, total=total, source="table", options=ids)
            elif self._is_asked(purpose, is_check=bonus is not None):
                raise AwaitingRoll(
                    PendingRoll(
                        id=roll_id,
                        purpose=purpose,
                        dice=dice,
                        count=pool.number,
                        sides=pool.sides,
                        keep=pool.keep,
                        bonus=bonus,
                        target=target,
                        options=ids,
                        text=_prompt(roll_id, dice, about, bonus, target, options),
                    )
                )
            else:
                faces = [seeded_face(self.seed, roll_id, die, pool.sides) for die in range(pool.number)]
                total = pool.total(faces)
                roll = Roll(id=roll_id, dice=dice, faces=faces, total=total, source="seed", options=ids)
            self.rolls.append(roll)
            if roll_id not in self._rerolls:
                return roll
            del self._rerolls[roll_id]
            roll_id += ".reroll"

    def unused(self) -> list[Notice]:
        texts = [f"The roll {roll_id} was never needed." for roll_id in self._thrown]
        texts += [f"{roll_id} was never rolled, so it was not re-rolled." for roll_id in self._rerolls]
        return [Notice(code="unusedRoll", text=text) for text in texts]

    def _is_asked(self, purpose: str, is_check: bool) -> bool:
        return purpose in self._asked or "all" in self._asked or (is_check and "check" in self._asked)

    def _take(self, roll_id: str, dice: str) -> tuple[list[int] | None, int]:
        pool = pool_of(dice)
        index, roll = self._thrown.pop(roll_id)

        def refuse(field: str, advice: str) -> Refusal:
            return Refusal("invalidRoll", f"/rolls/{index}/{field}", f"{roll_id} is {dice}: {advice}.")

        if roll.faces is None:
            lowest, highest = pool.keep, pool.keep * pool.sides
            if roll.total is None or not lowest <= roll.total <= highest:
                raise refuse("total", f"give a total from {lowest} to {highest}, without modifiers")
            return None, roll.total
        if len(roll.faces) != pool.number:
            raise refuse("faces", f"give {count(pool.number, 'face')}, not {len(roll.faces)}")
        for die, face in enumerate(roll.faces):
            if not 1 <= face <= pool.sides:
                raise refuse(f"faces/{die}", f"give a face from 1 to {pool.sides}, not {face}")
        total = pool.total(roll.faces)
        if roll.total not in (None, total):
            raise refuse("total", f"these faces make {total}, so mend `total` or leave it out")
        return roll.faces, total


def _prompt(
    roll_id: str, dice: str, about: str, bonus: int | None, target: int | None, options: Sequence[Option]
) -> str:
    text = f"{'Re-roll' if roll_id.endswith('.reroll') else 'Roll'} {dice} for {about}"
    if bonus:
        text += f" ({bonus:+} is added for you)"
    if target is not None:
        text += f", against {target}"
    if options:
        text += ": " + listing([f"{face} is {name}" for face, (_, name) in enumerate(options, 1)], most=20)
    return text + "."
