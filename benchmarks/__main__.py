"""Prints a Markdown table. Needs Linux, and wrk for the HTTP parts."""

import os
import platform
import sys

from benchmarks import browser, command_line, from_the_page, in_process, jumps, memory, ordinary, over_http

PARTS = {
    "process": in_process.measure,
    "jumps": jumps.measure,
    "ordinary": ordinary.measure,
    "page": from_the_page.measure,
    "command": command_line.measure,
    "http": over_http.measure,
    "memory": memory.measure,
    "browser": browser.measure,
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
print("| Work | Measured |\n|---|---|")
for part in sys.argv[1:] or PARTS:
    for work, measured in PARTS[part]():
        print(f"| {work} | {measured} |", flush=True)
