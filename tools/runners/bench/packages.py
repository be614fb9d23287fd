"""Fetches the benchmarks' code and input, and other engines, into the build folder."""

import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from runners.project import BUILD

FOLDER = BUILD / "benchmarks"

# Each package is unpacked into the folder that its key names.
PACKAGES = {
    "octane": "benchmark-octane@1.0.1",
    "typescript": "typescript@5.6.3",
    "babel": "@babel/standalone@7.26.4",
    "marked": "marked@15.0.4",
    "lodash": "lodash@4.17.21",
    "acorn": "acorn@8.14.0",
    "js-yaml": "js-yaml@4.1.0",
    "pako": "pako@2.1.0",
}
CONDA_PEERS = {"quickjs": "quickjs", "nodejs": "nodejs=26"}
BUN_PACKAGES = {"x86_64": "@oven/bun-linux-x64@1.5.0", "aarch64": "@oven/bun-linux-aarch64@1.5.0"}


def fetch_from_npm(name: str, package: str) -> bool:
    if (FOLDER / name).exists():
        return True
    print(f"Fetching {package}", flush=True)
    # The folder takes its name last, so an interrupted fetch is not taken for a whole one.
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        command = 'npm pack --loglevel=error --fetch-retries=0 "$0" >/dev/null && tar -xzf ./*.tgz'
        if subprocess.call(["sh", "-c", command, package], cwd=scratch) != 0:
            print(f"Could not fetch {package} with npm.")
            return False
        (Path(scratch) / "package").rename(FOLDER / name)
    return True


def fetch_missing() -> bool:
    """Returns whether every package is there."""
    return all(fetch_from_npm(name, package) for name, package in PACKAGES.items())


def fetch_from_conda_forge(name: str, package: str) -> None:
    if not (FOLDER / name).exists() and shutil.which("micromamba"):
        print(f"Fetching {package}", flush=True)
        subprocess.call(["micromamba", "create", "--quiet", "--yes", "--prefix", str(FOLDER / name),
                         "--override-channels", "--channel", "conda-forge", package],
                        stdout=subprocess.DEVNULL)


def fetch_peers() -> None:
    """Debian has none of these, or an old one. Those that can be fetched go first on the PATH."""
    for name, package in CONDA_PEERS.items():
        fetch_from_conda_forge(name, package)
    if platform.machine() in BUN_PACKAGES:
        fetch_from_npm("bun", BUN_PACKAGES[platform.machine()])
    folders = [str(FOLDER / name / "bin") for name in (*CONDA_PEERS, "bun")]
    os.environ["PATH"] = os.pathsep.join([*folders, os.environ["PATH"]])
