"""The map's gates, checked, and the systems that have none."""

from functools import cached_property

from leygate.plugin import Chart, Refusal, phrases
from leygate.rulesets.void_gate.gates import require_long_unit
from leygate.rulesets.void_gate.maps import Gate, VoidGateMap, VoidGateSystem


class GateMap:
    def __init__(self, chart: Chart[VoidGateSystem], source: VoidGateMap | None) -> None:
        self._chart = chart
        self.gates: list[tuple[Gate, list[str]]] = []
        """Each with the ids of its ends."""
        self._reach: dict[str, set[str | None]] = {}
        if source is None:
            return
        limited = [(at, each) for at, each in enumerate(source.systems) if each.reachable_from is not None]
        chart.require_few(len(source.gates) + sum([len(each.reachable_from or ()) for _, each in limited]), "/map")
        for position, gate in enumerate(source.gates):
            if chart.shows(gate):
                self._join(gate, f"/map/gates/{position}")
        for position, system in limited:
            if chart.shows(system):
                others = chart.stops(system.reachable_from or (), f"/map/systems/{position}/reachableFrom")
                self._reach[system.id] = set(others)

    def is_gateless(self, system: str) -> bool:
        return system not in self._gated

    def jumps(self, gateless: str) -> list[str]:
        """The systems that a plan may jump between and this gateless one."""
        found = []
        for other in self._districts[district_of(self._chart[gateless])]:
            if other != gateless and self._allows(gateless, other) and self._allows(other, gateless):
                found.append(other)
        return found

    def _allows(self, system: str, other: str) -> bool:
        return system not in self._reach or not self.is_gateless(system) or other in self._reach[system]

    @cached_property
    def _gated(self) -> set[str]:
        return {end for _, ends in self.gates for end in ends}

    @cached_property
    def _districts(self) -> dict[str, list[str]]:
        districts: dict[str, list[str]] = {}
        for system in self._chart.systems:
            districts.setdefault(district_of(system), []).append(system.id)
        return districts

    def _join(self, gate: Gate, pointer: str) -> None:
        first, second = self._chart.stops(gate.between, pointer + "/between")
        if first is None or second is None:
            return
        if first == second:
            raise Refusal("invalidMap", f"{pointer}/between/1", "A gate joins two different systems. Mend one end.")
        require_long_unit(gate.unit, gate.inter_district, "invalidMap", pointer)
        self.gates.append((gate, [first, second]))


def district_of(system: VoidGateSystem) -> str:
    return phrases.fold(system.district or "")


def require_one_district(origin: VoidGateSystem | None, destination: VoidGateSystem, pointer: str) -> None:
    if origin and district_of(origin) != district_of(destination):
        detail = f"{origin.title} and {destination.title} are in different districts, which only a gate joins."
        raise Refusal("outOfReach", pointer, f"{detail} Use planRoute to look for a way.")
