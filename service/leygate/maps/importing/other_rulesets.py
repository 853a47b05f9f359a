"""Telling the GM when a file is for another ruleset."""

from collections.abc import Iterator
from functools import cache

from leygate.maps.importing.formats import MapFormat
from leygate.registry import Registry
from leygate.ruleset import Ruleset


def others(form: MapFormat) -> Iterator[tuple[Ruleset, MapFormat]]:
    for ruleset in _installed():
        if ruleset.map_format is not None and ruleset.map_format is not form:
            yield ruleset, ruleset.map_format


def switch_to(ruleset: Ruleset) -> str:
    return f'To read it, switch to {ruleset.title} (the ruleset "{ruleset.name}").'


@cache
def _installed() -> list[Ruleset]:
    return list(Registry.installed().rulesets.values())
