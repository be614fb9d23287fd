"""Runs JetStream 3's JavaScript programs with its own driver, beside Bun and Node.js."""

import os
import re
import shlex
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from runners import process
from runners.bench import engines, packages
from runners.bench.everyday import FASTER_PEER, PEERS
from runners.bench.execution import SHOWN_OUTPUT, Failure
from runners.bench.programs import SCRIPTS
from runners.bench.report import Table

# Octane's programs are measured on their own, and the rest need WebAssembly, workers or Intl.
PROGRAMS = """
    Air Basic ML Babylon cdjs UniPoker FlightPlanner OfflineAssembler WSL ai-astar hash-map
    gaussian-blur lazy-collections js-tokens async-fs sync-fs doxbee-promise doxbee-async
    bigint-noble-ed25519 proxy-vue proxy-mobx mobx-startup prismjs-startup-es6 jsdom-d3-startup
    web-ssr validatorjs threejs json-parse-inspector json-stringify-inspector
    first-inspector-code-load multi-inspector-code-load raytrace-public-class-fields
    raytrace-private-class-fields stanford-crypto-aes stanford-crypto-pbkdf2 stanford-crypto-sha256
    Sunspider acorn-wtb babel-minify-wtb babylon-wtb chai-wtb espree-wtb esprima-next-wtb
    postcss-wtb prettier-wtb
""".split()
NAMES = {f"jetstream/{program}": program for program in PROGRAMS}
DRIVER = "cli.js"
SCORE = re.compile(r"^Overall Score +([\d.]+)", re.MULTILINE)


def mirror_with_files_inflated(checkout: Path) -> Path:
    """The driver would need WebAssembly to inflate them. The checkout is left as it is."""
    if not (checkout / DRIVER).exists():
        raise SystemExit(f"{checkout} has no {DRIVER}, so it is no checkout of WebKit/JetStream.")
    folder = packages.FOLDER / "jetstream"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(checkout.resolve(), folder, copy_function=os.symlink,
                    ignore=shutil.ignore_patterns(".git", "node_modules"))
    for packed in folder.rglob("*.js.z"):
        if not packed.with_suffix("").exists():
            packed.with_suffix("").write_bytes(zlib.decompress(packed.read_bytes()))
    return folder


def run_program(program: str, engine: str, command: list[str], folder: Path,
                timeout: float) -> float:
    if engine in PEERS:
        command = [*engines.without_host_script(command), f"{SCRIPTS}/hosts/node-jetstream.js"]
    command = [*command, DRIVER, "--", "--no-prefetch", f"--test={program}"]
    outcome = process.run(command, timeout, folder)
    score = SCORE.search(outcome.output)
    if outcome.status != 0 or not score:
        raise Failure(f"(cd {shlex.quote(str(folder))} && {shlex.join(command)}) "
                      f"{outcome.describe()[:SHOWN_OUTPUT]}")
    return float(score[1])


def measure(checkout: Path, commands: dict[str, list[str]], is_selected: Callable[[str], bool],
            timeout: float) -> list[Table]:
    commands = {engine: command for engine, command in commands.items()
                if engine not in engines.PEERS or engine in PEERS}
    selected = list(filter(is_selected, NAMES))
    if not selected:
        return []
    folder = mirror_with_files_inflated(checkout)
    table = Table("JetStream 3, scores", higher_is_better=True)
    for name in selected:
        print(name, flush=True)
        table.rows[NAMES[name]] = {
            engine: run_program(NAMES[name], engine, command, folder, timeout)
            for engine, command in commands.items()}
    if set(PEERS) <= set(commands):
        table.add_best(FASTER_PEER, PEERS)
    table.add_mean(list(next(iter(table.rows.values()))))
    return [table]
