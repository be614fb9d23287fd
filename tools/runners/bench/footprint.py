"""Measures what an engine costs before it does any work: start-up, memory and size."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from runners.bench.execution import run_measured
from runners.bench.report import Row, Table

START_UPS = 300
PART_OF_THE_SYSTEM = re.compile(r"/lib(c|m|dl|pthread)\.so")


def time_process(command: list[str]) -> float:
    start = time.perf_counter()
    os.waitpid(os.posix_spawnp(command[0], command, os.environ), 0)
    return 1000 * (time.perf_counter() - start)


def measure_start_up(shells: dict[str, list[str]]) -> Table:
    commands = {engine: [*shell, "-e", "1"] for engine, shell in shells.items()}
    # In rounds, so that a busy moment slows every engine alike.
    rounds = [{engine: time_process(command) for engine, command in commands.items()}
              for _ in range(START_UPS)]
    rows: dict[str, Row] = {
        "milliseconds": {engine: median(each[engine] for each in rounds) for engine in commands},
        "peak megabytes": {engine: run_measured(command, timeout=60)[1]
                           for engine, command in commands.items()},
    }
    return Table("Start-up", rows)


def stripped_kilobytes(library: Path) -> float:
    with tempfile.NamedTemporaryFile() as copy:
        shutil.copyfile(library, copy.name)
        subprocess.check_call(["strip", copy.name])
        return os.path.getsize(copy.name) / 1024


def measure_size(library: Path) -> Table:
    linked = re.findall(r"=> (/\S+)", subprocess.check_output(["ldd", library], text=True))
    libraries = [library, *(Path(path) for path in linked if not PART_OF_THE_SYSTEM.search(path))]
    return Table("Stripped size, kilobytes",
                 {each.name: {"skipjack": stripped_kilobytes(each)} for each in libraries})
