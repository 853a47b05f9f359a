"""All that a ruleset may import. `docs/writing-a-ruleset.md` is its manual."""

from pydantic import Field

from leygate.budget import Budget
from leygate.dice.exact import chance_that, outcomes
from leygate.dice.models import DiceFields
from leygate.dice.pools import Check, Dice, Option, Outcome, Pool
from leygate.dice.spread import Spread, total_of
from leygate.dice.table import AwaitingRoll
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Drawing, DrawRequest, Stroke, Style
from leygate.maps.drawing.operation import draw_operation
from leygate.maps.hexes import hex_distance
from leygate.maps.importing import cells
from leygate.maps.importing.formats import Column, MapFormat
from leygate.maps.importing.models import ImportedMap, ImportRequest
from leygate.maps.importing.operation import import_operation
from leygate.maps.lookup import Lookup
from leygate.maps.models import MAX_CONNECTIONS, MAX_SYSTEMS, Hex, Map, Named, Place, Region, System
from leygate.names import fold
from leygate.phrases import DAY, HOUR, count, duration, percent
from leygate.refusals import Refusal, within_limit
from leygate.routing.network import Change, Link, Network, Ride, ride_time
from leygate.ruleset import Operation, Rule, Ruleset, read_rules
from leygate.voyage.crossings import Crossing, Rolled
from leygate.voyage.forecast import Forecast, Timetable
from leygate.voyage.hops import Hop, HopOdds, hop_odds, planned_check
from leygate.voyage.logbook import Logbook
from leygate.voyage.operations import VOYAGE_RULE, travel_operations
from leygate.voyage.plans import GateQuote, OutcomeChance, Plan, PlannedCheck, Route
from leygate.voyage.requests import Leg, Ship, Trip
from leygate.voyage.travel import Displaced, LegKind, Stretch, Travel
from leygate.wire import (
    MAX_INT,
    Amount,
    Chance,
    HouseRules,
    Model,
    Modifier,
    Name,
    Notice,
    Part,
    Request,
    all_defaults,
)

__all__ = [
    "DAY",
    "HOUR",
    "MAX_CONNECTIONS",
    "MAX_INT",
    "MAX_SYSTEMS",
    "VOYAGE_RULE",
    "Amount",
    "AwaitingRoll",
    "Budget",
    "Chance",
    "Change",
    "Chart",
    "Check",
    "Column",
    "Crossing",
    "Dice",
    "DiceFields",
    "Displaced",
    "DrawRequest",
    "Drawing",
    "Field",
    "Forecast",
    "GateQuote",
    "Hex",
    "Hop",
    "HopOdds",
    "HouseRules",
    "ImportRequest",
    "ImportedMap",
    "Leg",
    "LegKind",
    "Link",
    "Logbook",
    "Lookup",
    "Map",
    "MapFormat",
    "Model",
    "Modifier",
    "Name",
    "Named",
    "Network",
    "Notice",
    "Operation",
    "Option",
    "Outcome",
    "OutcomeChance",
    "Part",
    "Place",
    "Plan",
    "PlannedCheck",
    "Pool",
    "Refusal",
    "Region",
    "Request",
    "Ride",
    "Rolled",
    "Route",
    "Rule",
    "Ruleset",
    "Ship",
    "Spread",
    "Stretch",
    "Stroke",
    "Style",
    "System",
    "Timetable",
    "Travel",
    "Trip",
    "all_defaults",
    "cells",
    "chance_that",
    "count",
    "draw_operation",
    "duration",
    "fold",
    "hex_distance",
    "hop_odds",
    "import_operation",
    "outcomes",
    "percent",
    "planned_check",
    "read_rules",
    "ride_time",
    "total_of",
    "travel_operations",
    "within_limit",
]
