"""What is left of a request's map once the hidden things are taken off it."""

import itertools
from typing import NamedTuple

from tests.oracles import hexes


class Line(NamedTuple):
    id: str
    rank: int
    rutter: dict | None
    in_atlas: bool
    marks: dict  # Each visible stop, in order, and its hexes from the line's start.


def name_of(thing):
    return thing.get("id") or " > ".join(thing["between"])


def shown(trip, things):
    if trip.get("includeHidden"):
        return things
    return [thing for thing in things if not thing.get("hidden") or name_of(thing) in trip.get("discovered", [])]


def systems(trip):
    return {system["id"]: system for system in shown(trip, trip["map"]["systems"])}


def _hop_lengths(chart, line):
    if "hopHexes" in line:
        return line["hopHexes"]
    at = {system["id"]: (system["hex"]["col"], system["hex"]["row"]) for system in chart["systems"]}
    return [hexes.distance(chart.get("hexLayout", "oddQ"), at[a], at[b]) for a, b in itertools.pairwise(line["stops"])]


def lines(trip):
    stars, found = systems(trip), []
    for line in shown(trip, trip["map"]["leyLines"]):
        lengths = itertools.accumulate(_hop_lengths(trip["map"], line), initial=0)
        marks = {stop: mark for stop, mark in zip(line["stops"], lengths, strict=True) if stop in stars}
        if len(marks) > 1:
            found.append(Line(line["id"], line["rank"], line.get("rutter"), line.get("inAtlas", True), marks))
    return found


def mark_of(line, between):
    """How far a place between stars is from the line's start."""
    behind, ahead = line.marks[between["origin"]], line.marks[between["toward"]]
    return behind + between["hexes"] if ahead > behind else behind - between["hexes"]


def gates(trip):
    stars = systems(trip)
    return [gate for gate in shown(trip, trip["map"]["gates"]) if all(end in stars for end in gate["between"])]
