"""The one shape that every kind of test takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Optional

# A program that exits with this could not run here, and has printed why.
SKIPPED_STATUS = 77


class Skipped(str):
    """What a test returns when it could not run here: the reason."""


@dataclass(frozen=True)
class Case:
    name: str
    run: Callable[[float], Optional[str]]  # Takes a time limit; returns what went wrong, if any.
