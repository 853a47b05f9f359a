"""All that a ruleset may import. `docs/writing-a-ruleset.md` is its manual."""

from leygate import phrases
from leygate.dice.checks import Check, Navigator, Roller
from leygate.dice.models import DiceFields
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.tally import outcomes
from leygate.engine.rules.log import Log
from leygate.engine.rules.moves import InTurn, Landings, Move, Passage, SharedCheck, State, Stopover, Way, Waypoint
from leygate.engine.voyages.refuel import Refuel
from leygate.engine.voyages.travel import Travel
from leygate.engine.wire.crossings import Rolled
from leygate.engine.wire.plans import Times
from leygate.engine.wire.trips import FuelFields, Leg, Ship, Trip
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Stroke
from leygate.maps.importing import cells
from leygate.maps.importing.formats import MapFormat
from leygate.maps.models import FuelSystem, Hex, Map, Named, Place, Region, System
from leygate.maps.runs import Runs
from leygate.refusals import Refusal
from leygate.ruleset import Operation, Ruleset
from leygate.wire import Amount, Chance, Model, Name, Notice, Part, Request, Result

__all__ = [
    "Amount",
    "Chance",
    "Chart",
    "Check",
    "DiceFields",
    "Forecast",
    "FuelFields",
    "FuelSystem",
    "Hex",
    "InTurn",
    "Landings",
    "Leg",
    "Log",
    "Map",
    "MapFormat",
    "Model",
    "Move",
    "Name",
    "Named",
    "Navigator",
    "Notice",
    "Operation",
    "Part",
    "Passage",
    "Place",
    "Refuel",
    "Refusal",
    "Region",
    "Request",
    "Result",
    "Rolled",
    "Roller",
    "Ruleset",
    "Runs",
    "SharedCheck",
    "Ship",
    "State",
    "Stopover",
    "Stroke",
    "System",
    "Times",
    "Travel",
    "Trip",
    "Way",
    "Waypoint",
    "cells",
    "outcomes",
    "phrases",
]
