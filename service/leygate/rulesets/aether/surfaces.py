"""The ground: which body a place is on, and how hard that body pulls."""

from leygate.plugin import Chart
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.schema import AetherPlace


def lies_on_main_body(chart: Chart[AetherSystem], place: AetherPlace) -> bool:
    """Whether the place is at a site that the map marks `onSurface`."""
    site = chart.site(place)
    return site is not None and bool(site.on_surface)


def orbit(chart: Chart[AetherSystem], place: AetherPlace) -> AetherPlace:
    """Where a ship is once it has lifted off from a place. Two places on one body have the same."""
    if not place.surface:
        return place
    site = None if lies_on_main_body(chart, place) else place.site
    return AetherPlace(system=place.system, region=place.region, site=site)


def has_low_gravity(chart: Chart[AetherSystem], place: AetherPlace) -> bool:
    """Whether the place or the map says so."""
    site, region = chart.site(place), chart.region(place)
    if place.low_gravity or (site and site.low_gravity):
        return True
    return bool(region and region.low_gravity and (not place.site or lies_on_main_body(chart, place)))


def ground(chart: Chart[AetherSystem], place: AetherPlace) -> AetherPlace:
    """The place on the surface, with its gravity."""
    return place.model_copy(update={"surface": True, "low_gravity": has_low_gravity(chart, place)})
