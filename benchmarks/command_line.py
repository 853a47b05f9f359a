"""The `leygate` command, from its start to its exit."""

import subprocess
from collections.abc import Iterator
from time import perf_counter

from benchmarks.bodies import Row
from benchmarks.load import LEYGATE

COMMANDS = {
    "`leygate quote`": "quote --drive 2 --time 5 --unit weeks",
    "`leygate plan`, a journey on the example map": (
        "plan --ruleset aether --map examples/maps/lantern-reach.json --from Quench --to Verdigris"
    ),
}


def measure() -> Iterator[Row]:
    for work, arguments in COMMANDS.items():
        yield f"{work}, from start to exit", f"{min(_seconds(arguments) for _ in range(7)):.2f} s"


def _seconds(arguments: str) -> float:
    began = perf_counter()
    subprocess.run([LEYGATE[0], *arguments.split()], check=True, capture_output=True)
    return perf_counter() - began
