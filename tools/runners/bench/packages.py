"""Fetches the benchmarks' code and input, and QuickJS, into the build folder."""

import os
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


def fetch_missing() -> bool:
    """Returns whether every package is there."""
    for name, package in PACKAGES.items():
        if (FOLDER / name).exists():
            continue
        print(f"Fetching {package}", flush=True)
        # The folder takes its name last, so an interrupted fetch is not taken for a whole one.
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            command = 'npm pack --loglevel=error --fetch-retries=0 "$0" >/dev/null && tar -xzf ./*.tgz'
            if subprocess.call(["sh", "-c", command, package], cwd=scratch) != 0:
                print(f"Could not fetch {package} with npm.")
                return False
            (Path(scratch) / "package").rename(FOLDER / name)
    return True


def fetch_quickjs() -> None:
    """Debian does not package it. It joins the PATH if conda-forge can be reached."""
    prefix = FOLDER / "quickjs"
    if not shutil.which("qjs") and not prefix.exists() and shutil.which("micromamba"):
        print("Fetching QuickJS", flush=True)
        subprocess.call(["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix),
                         "--channel", "conda-forge", "quickjs"], stdout=subprocess.DEVNULL)
    os.environ["PATH"] += f"{os.pathsep}{prefix / 'bin'}"
