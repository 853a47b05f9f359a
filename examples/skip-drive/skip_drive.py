"""Skip Drive: jump to any star in range. A long skip is quick for its distance, but easy to botch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from leygate import plugin as lg

RULES = """
[[rule]]
id = "skip"
title = "A skip"
text = '''A skip of n hexes costs 100n credits and takes 2 days plus 1d6 × 4 hours. The navigator rolls 2d6 + skill
against 3 + 2n. A miss doubles the time, and a miss by 4 or more leaves the ship where it began.'''
"""
FARE = 100


class HouseRules(lg.Model):
    base_days: int = Field(default=2, ge=0, le=100, description="The fixed part of a skip's time.")


class System(lg.System[lg.Region]): ...


class Map(lg.Map[System]): ...


class Place(lg.Place): ...


class Ship(lg.Ship):
    range: int = Field(default=3, ge=1, le=6, description="The longest skip, in hexes.")


class Navigator(lg.Model):
    skill: int = Field(default=0, ge=-100, le=100)


class Leg(lg.Leg[Place]):
    kind: Literal["skip"]
    hexes: int = Field(ge=1, le=6)


class Trip(lg.Trip[Map, Leg, Place, Ship, HouseRules]):
    navigator: Navigator = Field(default_factory=Navigator)


State = lg.State[Place, Ship]


@dataclass(frozen=True, kw_only=True)
class Skip(lg.Move):
    """The whole rule. The engine rolls it, counts its odds, and weighs routes by them."""

    kind, title, needs, jumps = "skip", "the skip", ["hexes"], True

    hexes: int
    skill: int
    base_days: int

    def fly(self, log: lg.Log) -> None:
        target = ("base", 3), ("2 for each hex", 2 * self.hexes)
        missed_by = log.missed_by(lg.Check("skip check", "skip", "2d6", self.skill, target))
        minutes = self.base_days * lg.phrases.DAY + log.roll("time", "1d6", "the skip's time") * 4 * lg.phrases.HOUR
        if missed_by:
            minutes *= 2
        text = f"Skips{log.way}"
        if missed_by >= 4:
            log.stray("fellBack")
            text = "Falls back to where the skip began"
        log.travel("skip", minutes, f"{text}: {lg.phrases.duration(minutes)}.")


class SkipDrive(lg.Travel[Trip]):
    trip_type, move_types, purposes = Trip, [Skip], ["time"]

    def skip(self, hexes: int) -> Skip:
        base_days = self.trip.house_rules.base_days
        return Skip(hexes=hexes, skill=self.trip.navigator.skill, base_days=base_days, credits=FARE * hexes)

    def take(self, state: State, leg: Leg, end: Place | None, pointer: str) -> lg.Passage:
        if leg.hexes > state.ship.range:
            raise lg.Refusal("outOfRange", f"{pointer}/hexes", "The skip is past the ship's range. Split it.")
        return lg.Passage(state, leg, self.skip(leg.hexes), end)

    def ways(self, origin: Place, stops: Sequence[str]) -> Iterator[lg.Way]:
        for system in self.chart.systems:
            for other in self.chart.within(system.id, self.trip.ship.range):
                if system.id < other:
                    yield lg.Way((system.id, other), kind=self.chart.hexes(system.id, other) or 1)

    def moves(self, state: State, way: lg.Way, hexes: int) -> list[Skip]:
        return [self.skip(way.kind)]

    def leg(self, state: State, way: lg.Way, move: Skip, destination: Place) -> Leg:
        return Leg(kind="skip", hexes=move.hexes, origin=state.place, destination=destination)


STARS = [{"id": name, "hex": {"col": 0, "row": row}} for row, name in enumerate(["pebble", "ripple", "wake", "shore"])]
EXAMPLE = {"map": {"systems": STARS}, "origin": {"system": "pebble"}, "destination": {"system": "shore"}}

RULESET = lg.Ruleset(
    name="skipDrive",
    title="Skip Drive",
    description="Plain jump-drive travel, as an example of a ruleset.",
    rules_version=1,
    rules=RULES,
    travel=SkipDrive,
    examples={"planRoute": [EXAMPLE]},
)
