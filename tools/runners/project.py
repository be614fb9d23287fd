"""What every runner knows about the project: its paths, its tiers and how to name its shell."""

import argparse
import os
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"

MEMORY_LIMIT_MEGABYTES = 16

TIERS: dict[str, list[str]] = {
    "interpreter": ["--useJIT=0"],
    "default": [],
    "eager": ["--forceEagerCompilation=1"],
    "exits": ["--forceEagerCompilation=1", "--forceExits=1"],
    "verified": ["--forceEagerCompilation=1", "--verifyJIT=1"],
    "limited": ["--forceEagerCompilation=1", f"--memoryLimit={MEMORY_LIMIT_MEGABYTES}"],
}

UNCAUGHT_EXCEPTION_STATUS = 3


def executable(name: str) -> str:
    """Makes a path or a command's name absolute, so that it works from any folder."""
    path = shutil.which(name)
    if path is None:
        raise argparse.ArgumentTypeError(f"cannot run {name}")
    return os.path.abspath(path)


def add_shell_options(parser: argparse.ArgumentParser, timeout: float) -> None:
    parser.add_argument("--shell", type=executable, default=str(BUILD / "skipjack"),
                        help="the shell to run (default: build/skipjack)")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more options for the shell, as in --flags=--useJIT=0")
    parser.add_argument("--timeout", type=float, default=timeout, metavar="SECONDS",
                        help="the limit for each process (default: %(default)s)")
