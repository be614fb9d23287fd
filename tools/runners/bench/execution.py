"""Runs one program on one engine, and checks what it printed."""

import json
import re
import shlex
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from typing import Optional

from runners import process
from runners.bench import engines, packages
from runners.bench.programs import SCRIPTS, Program

FIGURE = re.compile(r"^figure (\S+) (\S+)\n", re.MULTILINE)
REMARK = re.compile(r"^verifyJIT: (.*)\n", re.MULTILINE)
SAMPLE_REPORT = re.compile(r"(?<=^finished\n)(\d+ samples? in |No samples).*", re.MULTILINE | re.DOTALL)
SHOWN_OUTPUT = 3000


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Run:
    figures: dict[str, float]
    output: str
    seconds: float
    megabytes: Optional[float]
    remarks: list[str]


def run_measured(command: list[str], timeout: float) -> tuple[process.Outcome, Optional[float]]:
    """Also gives the peak memory, if GNU time is there: a child of Python would count Python's."""
    if not shutil.which("time"):
        return process.run(command, timeout, packages.FOLDER), None
    with tempfile.NamedTemporaryFile("r") as report:
        outcome = process.run(["time", "--quiet", "--format=%M", f"--output={report.name}", *command],
                              timeout, packages.FOLDER, own_group=True)
        return outcome, int(report.read() or 0) / 1024


def write_settings(program: Program, is_check: bool) -> str:
    rounds = program.checked_rounds if is_check else program.timed_rounds
    settings = json.dumps({"name": program.name, "isCheck": is_check, "rounds": rounds})
    name = f"{program.suite.name}-{program.name}-{'check' if is_check else 'timed'}.js"
    (packages.FOLDER / name).write_text(f"var benchmarkSettings = {settings};\n")
    return name


def execute(program: Program, engine: list[str], is_check: bool, timeout: float) -> Run:
    command = [*engine, write_settings(program, is_check), f"{SCRIPTS}/prelude.js",
               *program.files, f"{SCRIPTS}/{program.suite.driver}"]
    outcome, megabytes = run_measured(command, timeout)
    output = SAMPLE_REPORT.sub("", REMARK.sub("", outcome.output))
    if outcome.status != 0 or not output.endswith("finished\n"):
        raise Failure(f"{outcome.ending()}\n{outcome.output[:SHOWN_OUTPUT].rstrip()}\n"
                      f"(cd {shlex.quote(str(packages.FOLDER))} && {shlex.join(command)})")
    figures = {name: float(value) for name, value in FIGURE.findall(output)}
    if program.suite.times_process:
        figures = {program.name: 1000 * outcome.seconds}
    return Run(figures, FIGURE.sub("", output), outcome.seconds, megabytes,
               REMARK.findall(outcome.output))


@cache
def expected_output(program: Program, peer: str, timeout: float) -> str:
    return execute(program, engines.PEERS[peer], True, timeout).output


def compare_output(program: Program, engine_name: str, output: str, timeout: float) -> None:
    peers = engines.find_peers()
    if not peers and not program.suite.is_fetched:
        return  # These check themselves too.
    if not peers:
        raise Failure("there is no node, jsc or qjs to compare the output with")
    expected = expected_output(program, peers[0], timeout)
    if output != expected:
        ours = packages.FOLDER / f"{program.name}.{engine_name}.txt"
        theirs = packages.FOLDER / f"{program.name}.expected.txt"
        ours.write_text(output, encoding="utf-8")
        theirs.write_text(expected, encoding="utf-8")
        raise Failure(f"the output is not that of {peers[0]}: diff {theirs} {ours}")


def run_program(program: Program, engine_name: str, engine: list[str], is_check: bool,
                timeout: float) -> Run:
    if engine_name == engines.LIMITED:
        engine = [*engine, f"--memoryLimit={program.megabytes}"]
    run = execute(program, engine, is_check, timeout)
    if program.suite.times_process or program.suite.compares_output:
        compare_output(program, engine_name, run.output, timeout)
    return run
