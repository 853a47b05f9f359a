"""Telling the GM when a file is for another ruleset."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from leygate.maps.importing.formats import MapFormat

if TYPE_CHECKING:
    from leygate.ruleset import Ruleset


def others(form: MapFormat) -> Iterator[tuple["Ruleset", MapFormat]]:
    # Imported late, because the registry is made of operations such as this one.
    from leygate.registry import installed

    for ruleset in installed().rulesets.values():
        if ruleset.map_format is not None and ruleset.map_format is not form:
            yield ruleset, ruleset.map_format


def switch_to(ruleset: "Ruleset") -> str:
    return f'To read it, switch to {ruleset.title} (the ruleset "{ruleset.name}").'
