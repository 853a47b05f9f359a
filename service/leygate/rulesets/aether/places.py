"""Where a leg leaves the ship."""

from leygate.plugin import Chart, Refusal
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import AetherSystem, Entry
from leygate.rulesets.aether.schema import AetherLeg, AetherPlace


def on_surface(place: AetherPlace | None) -> bool:
    return place is not None and place.surface


def entry_from(chart: Chart[AetherSystem], place: AetherPlace | None) -> Entry:
    if place and place.between:
        return "deep"
    region = chart.region(place) if place else None
    return (region and region.zone) or "outer"


def arrival_region(chart: Chart[AetherSystem], system: str | None, bound_for: str | None) -> str | None:
    """The region that a ship is bound for if it is an arrival area, else the system's first, if there is one."""
    if system not in chart.numbers:
        return None
    areas = [region.id for region in chart.visible(chart[system].regions) if region.arrival_area]
    return bound_for if bound_for in areas else next(iter(areas), None)


def arrival_area(chart: Chart[AetherSystem], bound_for: AetherPlace) -> AetherPlace | None:
    """Likewise, as a place."""
    region = arrival_region(chart, bound_for.system, bound_for.region)
    if region is None:
        return None
    return bound_for if region == bound_for.region else AetherPlace(system=bound_for.system, region=region)


def implied_end(start: AetherPlace | None, leg: AetherLeg) -> AetherPlace | None:
    """As much as a leg without a destination leaves known."""
    if start is None or leg.kind == "leyLine":
        return None
    if leg.kind == "betweenRegions":
        return AetherPlace(system=start.system) if start.system else None
    if leg.kind == "withinRegion" and not start.between:
        return AetherPlace(system=start.system, region=start.region)
    return start


def stretch_end(
    lines: LeyLines, line: Line, start: AetherPlace | None, end: AetherPlace | None, leg: AetherLeg, pointer: str
) -> tuple[AetherPlace | None, int | None, dict[str, float]]:
    """For a leg along a line of the map: where it ends, its hexes, and the stars that it passes."""
    first, last = _mark(lines, line, start, f"{pointer}/origin"), _mark(lines, line, end, f"{pointer}/destination")
    toward = lines.mark_of_stop(line, leg.toward, f"{pointer}/toward") if leg.toward else None
    if first is None:
        return end, leg.hexes, {}
    if first == last:
        detail = "This ley-line leg ends at the star where it starts. Name another stop."
        raise Refusal("invalidTrip", f"{pointer}/destination", detail)
    if toward == first or (toward is not None and last is not None and (toward > first) != (last > first)):
        raise Refusal("invalidTrip", f"{pointer}/toward", "`toward` must be a stop that lies ahead. Name another.")
    if last is not None:
        return end, leg.hexes or Refusal.limit(abs(last - first), "hexes"), line.passes(first, last)
    if leg.hexes is None:
        return None, None, {}
    length = line.marks[line.stops[-1]]
    if toward is None and first in (0, length):
        toward = length - first
    room = max(first, length - first)
    if toward is not None:
        room = length - first if toward > first else first
    if leg.hexes > room:
        detail = f'The ley-line "{line.source.title}" ends after {room:,} of these hexes. Lower `hexes`.'
        raise Refusal("invalidTrip", f"{pointer}/hexes", detail)
    if toward is None:
        return None, leg.hexes, {}
    last = first + leg.hexes if toward > first else first - leg.hexes
    return line.place_at(last, toward > first), leg.hexes, line.passes(first, last)


def _mark(lines: LeyLines, line: Line, place: AetherPlace | None, pointer: str) -> int | None:
    if place and place.system:
        return lines.mark_of_stop(line, place.system, pointer)
    if place and place.between and place.between.line != line.source.id:
        detail = f'This point is on another line than "{line.source.title}". Sail its own line to a star first.'
        raise Refusal("invalidTrip", pointer, detail)
    return line.mark(place)
