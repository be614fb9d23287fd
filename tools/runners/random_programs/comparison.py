"""Runs batches of programs in each tier, and compares them with the interpreter."""

import json
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from runners import process
from runners.project import TIERS
from runners.random_programs.program import OBSERVER, random_program

BATCH_SCRIPT = Path(__file__).with_name("batch.js")
BATCH_SIZE = 25
VERIFIED_SHARE = 8
TIMEOUT = 120

REFERENCE = TIERS["interpreter"]
COMPARED = {
    "default": TIERS["default"],
    "baseline": [*TIERS["eager"], "--useOptimizingJIT=0"],
    "eager": TIERS["eager"],
    "exits": TIERS["exits"],
    "background": [*TIERS["eager"], "--forceConcurrentJIT=1"],
}


@dataclass(frozen=True)
class Result:
    """Of one program under one set of options."""
    hashes: Sequence[int] = ()
    reached: Sequence[str] = ()
    missed: Sequence[str] = ()  # Tiers that were there for it to reach.
    failure: str = ""


@dataclass
class Findings:
    problems: dict[int, str] = field(default_factory=dict)  # By seed.
    # By setting and tier.
    reached: Counter[tuple[str, str]] = field(default_factory=Counter)
    missed: Counter[tuple[str, str]] = field(default_factory=Counter)


def settings_for(batch: int, megabytes: int) -> dict[str, list[str]]:
    limited = {f"{name}, limited": [*options, f"--memoryLimit={megabytes}"]
               for name, options in {"interpreter": REFERENCE, **COMPARED}.items() if megabytes}
    verified = {"verified": TIERS["verified"]} if batch % VERIFIED_SHARE == 0 else {}
    return {**COMPARED, **limited, **verified}


def run_programs(command: Sequence[str], programs: Sequence[str]) -> list[Result]:
    """One process runs them all. If a program ends it, another goes on from the next."""
    results: list[Result] = []
    while len(results) < len(programs):
        with tempfile.NamedTemporaryFile("w", suffix=".js") as file:
            file.write(f"const programs = {json.dumps(programs[len(results):])};")
            file.flush()
            outcome = process.run([*command, str(OBSERVER), file.name, str(BATCH_SCRIPT)], TIMEOUT)
        lines = outcome.output.splitlines()
        results += [Result(**json.loads(line)) for line in lines if line.startswith('{"hashes"')]
        if outcome.status != 0:
            message = next((line for line in lines if not line.startswith("{")), "")
            del results[len(programs) - 1:]  # A failure on the way out counts against the last.
            results.append(Result(failure=f"{outcome.ending()} {message}".rstrip()))
    return results


def compare_batch(shell: Sequence[str], seeds: range, megabytes: int) -> Findings:
    programs = [random_program(seed) for seed in seeds]
    expected = run_programs([*shell, *REFERENCE], programs)
    findings = Findings({seed: f"{' '.join(REFERENCE)}: {result.failure}"
                         for seed, result in zip(seeds, expected) if result.failure})
    for name, options in settings_for(seeds[0] // BATCH_SIZE, megabytes).items():
        for seed, wanted, result in zip(seeds, expected, run_programs([*shell, *options], programs)):
            findings.reached.update((name, tier) for tier in result.reached)
            findings.missed.update((name, tier) for tier in result.missed)
            if result.failure or result.hashes != wanted.hashes:
                problem = result.failure or "differs from the interpreter"
                findings.problems.setdefault(seed, f"{' '.join(options) or 'default options'}: {problem}")
    return findings


def split_into_batches(seeds: range) -> list[range]:
    """They start at multiples of the size, so that a seed always gets the same settings."""
    starts = range(seeds.start - seeds.start % BATCH_SIZE, seeds.stop, BATCH_SIZE)
    return [range(max(start, seeds.start), min(start + BATCH_SIZE, seeds.stop)) for start in starts]
