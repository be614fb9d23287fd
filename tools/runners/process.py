"""Runs child processes with a time limit, alone or in parallel."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = os.cpu_count() or 1


@dataclass(frozen=True)
class Outcome:
    status: Optional[int]  # None after a time-out; negative after a signal.
    output: str  # Standard output and standard error, interleaved.
    seconds: float

    @property
    def timed_out(self) -> bool:
        return self.status is None

    @property
    def crashed(self) -> bool:
        return self.status is not None and self.status < 0

    def ending(self) -> str:
        if self.status is None:
            return f"timed out after {self.seconds:.0f} s"
        if self.crashed:
            return f"crashed: {signal.strsignal(-self.status)}"
        return f"exited with {self.status}"

    def describe(self) -> str:
        return f"{self.ending()}\n{self.output}".rstrip()


def run(command: Sequence[str], timeout: float, folder: Optional[Path] = None,
        variables: Optional[Mapping[str, str]] = None, own_group: bool = False) -> Outcome:
    """With `own_group`, a time-out also ends the processes that the command started."""
    start = time.monotonic()
    with subprocess.Popen(command, cwd=folder, start_new_session=own_group,
                          env={**os.environ, **variables} if variables else None,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as child:
        try:
            output, _ = child.communicate(timeout=timeout)
            status: Optional[int] = child.returncode
        except subprocess.TimeoutExpired:
            with contextlib.suppress(ProcessLookupError):
                (os.killpg if own_group else os.kill)(child.pid, signal.SIGKILL)
            output, _ = child.communicate()
            status = None
    return Outcome(status, output.decode(errors="replace"), time.monotonic() - start)


def parallel_map(function: Callable[[Item], Result], items: Iterable[Item],
                 jobs: int) -> Iterator[Result]:
    """Yields the results in order. An interrupt drops the work that has not started."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)
