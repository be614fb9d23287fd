"""Measures the collector: pauses, the cost of live data, and what groups cost each other."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median

from runners.bench import engines, packages
from runners.bench.execution import FIGURE, Failure, run_measured
from runners.bench.programs import SCRIPTS
from runners.bench.report import Table
from runners.project import ROOT

RUNS = 5
SOURCES = SCRIPTS / "heap"
JSC_LIBRARY = "javascriptcoregtk-4.1"

SCRIPT_TITLES = {
    "pauses": "Allocation beside 4 million live objects, milliseconds",
    "garbage": "Short-lived garbage, milliseconds",
}
HOST_TITLES = {
    "quiet": "A quiet tenant beside a 750 MB neighbour, milliseconds",
    "idle": "A busy group, alone and beside idle ones, milliseconds",
}
NAMES = [f"heap/{name}" for name in (*SCRIPT_TITLES, *HOST_TITLES)]


def run_once(command: list[str], timeout: float) -> dict[str, float]:
    outcome, megabytes = run_measured(command, timeout)
    if outcome.status != 0 or not outcome.output.endswith("finished\n"):
        raise Failure(f"{shlex.join(command)} {outcome.describe()}")
    figures = {name: float(value) for name, value in FIGURE.findall(outcome.output)}
    return {**figures, "peak megabytes": megabytes} if megabytes else figures


def measure_medians(title: str, commands: dict[str, list[str]], timeout: float) -> Table:
    print(title, flush=True)
    # In rounds, so that a busy moment slows every engine alike.
    rounds = [{engine: run_once(command, timeout) for engine, command in commands.items()}
              for _ in range(RUNS)]
    table = Table(title)
    for engine, figures in rounds[0].items():
        for name in figures:
            table.rows.setdefault(name, {})[engine] = median(each[engine][name] for each in rounds)
    return table


def library_flags(engine: str, command: list[str]) -> list[str]:
    """How to link a host with the engine. Empty if it has no library here."""
    if engine == "jsc" and shutil.which("pkg-config"):
        return subprocess.run(["pkg-config", "--silence-errors", "--cflags", "--libs", JSC_LIBRARY],
                              stdout=subprocess.PIPE, text=True, check=False).stdout.split()
    folder = Path(command[0]).parent
    if engine in ("skipjack", engines.OTHER_BUILD) and (folder / "libskipjack.so").exists():
        return [f"-I{ROOT}/api/include", f"-L{folder}", f"-Wl,-rpath,{folder}", "-lskipjack"]
    return []


def build_hosts(commands: dict[str, list[str]]) -> dict[str, str]:
    hosts = {}
    for engine, command in commands.items():
        if flags := library_flags(engine, command):
            hosts[engine] = str(packages.FOLDER / f"tenants-{engine}")
            subprocess.check_call([os.environ.get("CC", "cc"), "-O2", "-pthread",
                                   SOURCES / "tenants.c", "-o", hosts[engine], *flags])
    return hosts


def measure(commands: dict[str, list[str]], is_selected: Callable[[str], bool],
            timeout: float) -> list[Table]:
    """Leaves out the slower peers, which would take minutes."""
    commands = {engine: command for engine, command in commands.items()
                if engine not in engines.PEERS or engine in engines.FASTEST_PEERS}
    tables = [measure_medians(title, {engine: [*command, str(SOURCES / f"{name}.js")]
                                      for engine, command in commands.items()}, timeout)
              for name, title in SCRIPT_TITLES.items() if is_selected(f"heap/{name}")]
    modes = [mode for mode in HOST_TITLES if is_selected(f"heap/{mode}")]
    hosts = build_hosts(commands) if modes else {}
    return tables + [measure_medians(HOST_TITLES[mode],
                                     {engine: [host, mode] for engine, host in hosts.items()}, timeout)
                     for mode in modes if hosts]
