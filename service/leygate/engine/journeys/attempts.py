"""An attempt as a ship goes along it. Each leg knows the next, so attempts that end alike share their legs."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from leygate.engine.journeys.bills import NOTHING_BOUGHT, Bill
from leygate.engine.journeys.policy import Policy, WayOn
from leygate.engine.odds.counts import count_passing
from leygate.engine.odds.forecast import Forecast
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.rules.schedule import joined
from leygate.engine.search.edges import Approach
from leygate.engine.search.stops import stage_after
from leygate.remembering import remembered

_JUMPS_A_MILESTONE = 8


@dataclass(slots=True, eq=False)
class CallAhead:
    call: int
    stage: int
    stay: int
    credits: int
    """For the stay."""
    following: Any
    """In a first attempt, what lies ahead. A later one has yet to choose: it has its approach."""
    needs_drive: bool = False
    """A crippled ship halts here."""


class LegAhead:
    """A leg, and all that follows it until the next call. `following` is None at the destination."""

    def __init__(self, bill: Bill, number: int, following: "Ahead") -> None:
        self.bill = bill
        self.number = number
        """Among the moves of its bill."""
        self.move = move = bill.moves[number]
        self.stage = bill.stage
        self.needs = bill.needs if move.purchase else NOTHING_BOUGHT
        self.counted = count_passing(move)
        self.following = following
        self.refit: Condition | None = None
        self.needs_drive: bool = move.is_driven
        self.own_check = None if move.separately else move.check
        self.check: SharedCheck | None = self.own_check
        """The one that these legs share."""
        self.struck: Any = self if self.own_check else None
        """The leg on which a mishap of that check falls."""
        self.before_struck: frozenset[Move] = frozenset()
        """The moves under that check that come before it."""
        is_timed = move.jumps and self.counted.time.range > 0
        self.timed_jumps: int = is_timed + getattr(following, "timed_jumps", 0)
        """How many of these legs are jumps whose time is rolled."""
        self.is_a_milestone = is_timed and self.timed_jumps % _JUMPS_A_MILESTONE == 0
        """The chain has a node here in any case, as the dice of many jumps are slow to add up."""
        if isinstance(following, LegAhead):
            self.needs_drive |= following.needs_drive
            self.check = joined(self.own_check, following.check)
            later = following.struck
            if later and not (self.own_check and self.own_check.difficulty >= later.own_check.difficulty):
                self.struck = later
                self.before_struck = following.before_struck | {move} if self.own_check else following.before_struck


Ahead = LegAhead | CallAhead | None


def first_attempt(first: Forecast, policy: Policy) -> Ahead:
    """Each of its legs has a bill of its own."""
    stays = first.schedule.stays_by_leg()
    drive_checks = first.schedule.drive_checks()
    bills = []
    stage = 0
    for number, passage in enumerate(first.passages):
        bills.append(Bill(None, stage, [passage.move], [passage].__getitem__, policy.bills.bought_by(passage)))
        stage = stage_after(policy.planner.stops, stage + (number in stays), [passage.end])
    ahead: Ahead = None
    for number, bill in reversed(list(enumerate(bills))):
        if stay := stays.get(number):
            is_wait = stay.arrives == number
            time = count_passing(bill.moves[0]).time.least if is_wait else stay.minutes
            ahead = CallAhead(
                stay.call, bill.stage, time, is_wait * bill.moves[0].credits, ahead, stay.leaves in drive_checks
            )
            if is_wait:
                continue
        ahead = LegAhead(bill, 0, ahead)
        ahead.refit = first.schedule.refits.get(number)
    return ahead


class LaterAttempts:
    @remembered
    def of(self, way: WayOn) -> Ahead:
        return reduce(self._before, reversed(way.bills), None)

    @remembered
    def _before(self, ahead: Ahead, bill: Bill) -> Ahead:
        """What lies ahead of a ship that has yet to fly one more part."""
        stop = bill.part.stop
        if isinstance(bill.part, Approach) and stop.call is not None:
            ahead = CallAhead(stop.call, bill.stage, stop.stay, bill.part.stay_credits, bill.part)
        for number in reversed(range(len(bill.moves))):
            ahead = LegAhead(bill, number, ahead)
        return ahead
