"""`quoteGateJump`: one gate's price and time."""

from typing import Generic, TypeVar

from pydantic import Field

from leygate.plugin import Chart, Model, Name, Notice, Part, Refusal, Request, Result, Times, outcomes, phrases
from leygate.rulesets.void_gate.drive import why_no_district_gate
from leygate.rulesets.void_gate.gate_map import GateMap
from leygate.rulesets.void_gate.gates import gate_jump, require_long_unit
from leygate.rulesets.void_gate.maps import GateTerms, VoidGateMap
from leygate.rulesets.void_gate.realspace import approach_minutes
from leygate.rulesets.void_gate.schema import VoidGateHouseRules, VoidGatePlace, VoidGateShip

HouseRulesT = TypeVar("HouseRulesT", bound=Model)
_APPROACH_TIMES = Times.of(outcomes(approach_minutes))


class QuoteRequest(Request[VoidGateHouseRules]):
    """Either `gate`, or `map` with `origin` and `destination`."""

    ship: VoidGateShip = Field(default_factory=VoidGateShip)
    gate: GateTerms | None = None
    map: VoidGateMap | None = None
    """The first of its gates that leads from `origin` to `destination` is quoted."""
    include_hidden: bool = False
    """Use what the map marks `hidden`. For the GM's eyes."""
    discovered: list[Name] = Field(default_factory=list, max_length=1000)
    """Hidden things that this crew knows of. They count as on the map."""
    origin: VoidGatePlace | None = None
    destination: VoidGatePlace | None = None


class GateQuote(Result[HouseRulesT], Generic[HouseRulesT], interface=True):
    """The price and the time of one gate."""

    summary: str
    cost_credits: int
    factors: list[Part]
    """They multiply to the fee."""
    shortfall_credits: int | None
    """Null without `ship.credits`."""
    time: int
    """In `unit`, after the drive."""
    unit: str
    minutes: int
    recharge_minutes: int
    approach_minutes: Times | None
    """The run to or from a district gate, on each side. Null for other gates."""
    notices: list[Notice]

    def details(self) -> list[str]:
        factors = " × ".join(f"{factor.value:,} ({factor.label})" for factor in self.factors)
        return [self.summary, f"Fee: {factors}", *[f"Note: {notice.text}" for notice in self.notices]]


class VoidGateQuote(GateQuote[VoidGateHouseRules]):
    """The price and the time of one gate."""


def quote_gate_jump(request: QuoteRequest) -> VoidGateQuote:
    gate, ship = _gate(request), request.ship
    jump = gate_jump(gate.time, gate.unit, gate.inter_district, ship, request.house_rules)
    fee = phrases.count(jump.credits, "credit")
    summary = f"{fee} for {jump.time_in_words} in the gate, then {jump.recharge.words} to recharge."
    notices = []
    if why := ship.crippling():
        notices.append(Notice(code="shipCrippled", text=f"The ship cannot jump until it is repaired: {why}."))
    if gate.inter_district:
        summary += f" The approach takes about {phrases.duration(_APPROACH_TIMES.mean)} on each side."
        if no_tubes := why_no_district_gate(ship, ship.fittings()):
            notices.append(Notice(code=no_tubes.code, text=no_tubes.detail))
    shortfall = None if ship.credits is None else max(0, jump.credits - ship.credits)
    if shortfall:
        summary += f" The ship is {phrases.count(shortfall, 'credit')} short."
    return VoidGateQuote(
        summary=summary,
        cost_credits=Refusal.limit(jump.credits, "credits"),
        factors=[Part(label=label, value=value) for label, value in jump.factors],
        shortfall_credits=shortfall,
        time=jump.time,
        unit=jump.unit,
        minutes=Refusal.limit(jump.minutes, "minutes"),
        recharge_minutes=jump.recharge.minutes,
        approach_minutes=_APPROACH_TIMES if gate.inter_district else None,
        notices=notices,
    )


def _gate(request: QuoteRequest) -> GateTerms:
    either = "A quote takes either `gate`, or `map` with `origin` and `destination`."
    if request.gate:
        if request.origin or request.destination:
            raise Refusal("invalidTrip", "/origin" if request.origin else "/destination", f"{either} Remove one.")
        require_long_unit(request.gate.unit, request.gate.inter_district, "invalidTrip", "/gate")
        return request.gate
    if not (request.map and request.origin and request.destination):
        lacking = "gate" if not request.map else "destination" if request.origin else "origin"
        raise Refusal("invalidTrip", f"/{lacking}", f"{either} Add `{lacking}`.")
    chart = Chart.of(request)
    gates = GateMap(chart, request.map).gates
    ends = [
        chart.locate(place, pointer).system or ""
        for place, pointer in ((request.origin, "/origin"), (request.destination, "/destination"))
    ]
    joining = [(gate, its_ends) for gate, its_ends in gates if its_ends in (ends, ends[::-1])]
    for gate, its_ends in joining:
        if its_ends == ends or not gate.one_way:
            return gate
    first, second = map(chart.name, ends)
    why = f"The gate is one-way, from {second} to {first}." if joining else f"No gate joins {first} and {second}."
    raise Refusal("noRoute", "/destination", f"{why} Use planRoute to look for a longer way.")
