"""The programs that are measured, and the files that make up each."""

from dataclasses import dataclass
from typing import Optional

from runners.project import MEMORY_LIMIT_MEGABYTES, ROOT

SCRIPTS = ROOT / "benchmarks"


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    driver: str
    higher_is_better: bool = False
    times_process: bool = False  # And compares its output with a peer's. Otherwise it prints figures.
    is_fetched: bool = False
    has_mean: bool = True
    compares_output: bool = False  # With a peer's, although it prints figures.
    rivals: Optional[tuple[str, ...]] = None  # Engines that take the place of the peers.


BUNDLED = Suite("bundled", "Bundled suites, milliseconds", "workload-driver.js", times_process=True)
FRAMES = Suite("frames", "Frames of a game, milliseconds", "frame-driver.js", has_mean=False)
LOOPS = Suite("loops", "Typed-array loops over 16K elements, nanoseconds", "loop-driver.js",
              compares_output=True)
SHORT_LOOPS = Suite("short-loops", "The same loops over 8 elements, nanoseconds", "loop-driver.js",
                    compares_output=True, rivals=("skipjack-no-stencils",))
KERNELS = Suite("kernels", "Converting 16K elements, gigabytes read a second", "kernel-driver.js",
                higher_is_better=True, has_mean=False, rivals=("skipjack-no-stencils",))
OCTANE = Suite("octane", "Octane 2, scores", "octane-driver.js", higher_is_better=True,
               is_fetched=True)
LIBRARIES = Suite("libraries", "Libraries, milliseconds", "workload-driver.js", times_process=True,
                  is_fetched=True)


@dataclass(frozen=True)
class Program:
    suite: Suite
    name: str
    files: tuple[str, ...]  # Absolute, or below the fetched packages.
    timed_rounds: int = 1  # Octane chooses its own.
    checked_rounds: int = 1
    megabytes: Optional[int] = None  # A memory limit that it must run under.

    @property
    def full_name(self) -> str:
        return f"{self.suite.name}/{self.name}"


def bundled(name: str, rounds: int, suite: Suite = BUNDLED,
            megabytes: int = MEMORY_LIMIT_MEGABYTES) -> Program:
    files = (f"{SCRIPTS}/suites/common.js", f"{SCRIPTS}/suites/{name}.js")
    return Program(suite, name, files, timed_rounds=rounds, megabytes=megabytes)


def element_wise(suite: Suite, count: int) -> Program:
    files = tuple(f"{SCRIPTS}/{name}.js" for name in ("suites/common", "suites/loops", "timing"))
    return Program(suite, str(count), files, timed_rounds=20)


def octane(name: str, *parts: str, checked_rounds: int = 1) -> Program:
    files = tuple(f"octane/lib/octane/{part}.js" for part in ("base", *(parts or [name])))
    return Program(OCTANE, name, files, checked_rounds=checked_rounds)


def library(name: str, browser_build: str, rounds: int,
            megabytes: int = MEMORY_LIMIT_MEGABYTES) -> Program:
    files = (f"{name}/{browser_build}", f"{SCRIPTS}/libraries/{name}.js")
    return Program(LIBRARIES, name, files, timed_rounds=rounds, megabytes=megabytes)


PROGRAMS = [
    bundled("entities", rounds=5),
    bundled("templating", rounds=5),
    bundled("json", rounds=10),
    bundled("pipelines", rounds=10),
    bundled("parser", rounds=4),
    bundled("collections", rounds=4),
    bundled("signals", rounds=8),
    bundled("entities", rounds=1, suite=FRAMES, megabytes=32),
    element_wise(LOOPS, 16384),
    element_wise(SHORT_LOOPS, 8),
    element_wise(KERNELS, 16384),
    octane("richards"),
    octane("deltablue"),
    octane("crypto"),
    octane("raytrace"),
    octane("earley-boyer"),
    octane("regexp"),
    octane("splay"),
    octane("navier-stokes", checked_rounds=15),  # It checks only its fifteenth frame.
    octane("pdfjs"),
    octane("mandreel"),
    octane("gameboy", "gbemu-part1", "gbemu-part2"),
    octane("code-load"),
    octane("box2d"),
    octane("zlib", "zlib", "zlib-data"),
    octane("typescript", "typescript", "typescript-input", "typescript-compiler"),
    library("typescript", "lib/typescript.js", rounds=2, megabytes=96),
    library("babel", "babel.js", rounds=3, megabytes=48),
    library("marked", "lib/marked.umd.js", rounds=5),
    library("lodash", "lodash.js", rounds=5),
    library("acorn", "dist/acorn.js", rounds=10, megabytes=32),
    library("js-yaml", "dist/js-yaml.js", rounds=10),
    library("pako", "dist/pako.js", rounds=2),
]
