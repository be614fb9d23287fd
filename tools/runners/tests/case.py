"""The one shape that every kind of test takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Optional


class Skipped(str):
    """What a test returns when it could not run here: the reason."""


@dataclass(frozen=True)
class Case:
    name: str
    run: Callable[[float], Optional[str]]  # Takes a time limit; returns what went wrong, if any.
