"""Runs seeded random programs in every tier, and reports those whose results differ."""

import argparse
import shlex

from runners.process import CORES, parallel_map
from runners.project import BUILD, MEMORY_LIMIT_MEGABYTES, executable
from runners.random_programs.comparison import Findings, compare_batch, split_into_batches
from runners.random_programs.program import random_program, standalone_script
from runners.random_programs.reduction import reduce_program

# Of the programs, in each setting, for each tier that it has.
LEAST_SHARE_REACHING = 0.9


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shell", type=executable, default=str(BUILD / "skipjack"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many programs to run")
    parser.add_argument("--memory-limit", type=int, default=MEMORY_LIMIT_MEGABYTES, metavar="MB",
                        help="run each setting again under this limit, unless it is 0 (default: %(default)s)")
    parser.add_argument("--flags", type=shlex.split, default=[], metavar="OPTIONS",
                        help="more shell options for every run, such as --verifyHeap=1")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program and stop")
    parser.add_argument("--reduce", type=shlex.split, metavar="OPTIONS",
                        help="with --show, first shrink it while it fails under these shell options")
    parser.add_argument("-j", "--jobs", type=int, default=CORES)
    return parser.parse_args()


def show(options: argparse.Namespace) -> None:
    program = random_program(options.show)
    if options.reduce is not None:
        program = reduce_program([options.shell, *options.flags], options.reduce, program)
    print(standalone_script(program), end="")


def report_tiers(total: Findings) -> bool:
    """Returns whether enough programs reached each tier."""
    is_enough = True
    for setting, tier in sorted({*total.reached, *total.missed}):
        reached = total.reached[setting, tier]
        count = reached + total.missed[setting, tier]
        is_short = reached < LEAST_SHARE_REACHING * count
        print(f"{setting}: {reached} of {count} got {tier} code" + ", which is too few" * is_short)
        is_enough &= not is_short
    if not total.reached and not total.missed:
        print("The shell has no JIT, or cannot tell which tiers were reached.")
    return is_enough


def main() -> int:
    options = parse_options()
    if options.show is not None:
        show(options)
        return 0
    total = Findings()
    batches = split_into_batches(range(options.first, options.first + options.count))
    shell = [options.shell, *options.flags]
    for findings in parallel_map(lambda seeds: compare_batch(shell, seeds, options.memory_limit),
                                 batches, options.jobs):
        for seed, problem in sorted(findings.problems.items()):
            print(f"seed {seed} under {problem}", flush=True)
        total.problems |= findings.problems
        total.reached += findings.reached
        total.missed += findings.missed
    is_enough = report_tiers(total)
    print(f"{options.count - len(total.problems)} programs agree, {len(total.problems)} do not")
    return 0 if is_enough and not total.problems else 1
