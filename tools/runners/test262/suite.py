"""Locates test262, and reads its tests' front matter."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from runners.project import BUILD

ARCHIVE = "test262.tar.xz"


@dataclass(frozen=True)
class Test:
    path: Path
    flags: list[str]
    features: list[str]
    includes: list[str]
    error_type: Optional[str]  # What a negative test must throw.


def unpack(archive: Path) -> Path:
    """Unpacks into the build folder, once for each archive."""
    folder = BUILD / "test262"
    stamp = folder / "unpacked-from"
    identity = f"{archive} {archive.stat().st_size} {archive.stat().st_mtime_ns}"
    if not stamp.exists() or stamp.read_text() != identity:
        print(f"Unpacking {archive}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-xf", archive, "-C", folder, "--strip-components=1"], check=True)
        stamp.write_text(identity)
    return folder


def locate(given: Path) -> Path:
    given = given.expanduser().resolve()
    if (given / "harness").is_dir():
        return given
    for archive in (given, given / ARCHIVE):
        if archive.is_file():
            return unpack(archive)
    raise SystemExit(f"{given} is not a test262 checkout, and holds no {ARCHIVE}.")


def list_tests(suite: Path) -> list[str]:
    """The names of the language's tests: their paths below test/."""
    top = suite / "test"
    return sorted(str(path.relative_to(top))
                  for area in ("annexB", "built-ins", "harness", "language")
                  for path in (top / area).rglob("*.js") if "_FIXTURE" not in path.name)


def read_list(front_matter: str, key: str) -> list[str]:
    """Reads a YAML list, written either in brackets or one item a line."""
    match = re.search(rf"^ ?{key}:\s*(?:\[([^\]]*)\]|((?:-.*\n\s*)+))", front_matter, re.MULTILINE)
    return re.findall(r"\w[\w.-]*", match[1] or match[2] or "") if match else []


def read_test(suite: Path, name: str) -> Test:
    path = suite / "test" / name
    source = path.read_text(encoding="utf-8", errors="replace")
    front_matter = source.partition("/*---")[2].partition("---*/")[0]
    negative = re.search(r"^ ?negative:.*?\btype: *(\w+)", front_matter, re.MULTILINE | re.DOTALL)
    return Test(path, read_list(front_matter, "flags"), read_list(front_matter, "features"),
                read_list(front_matter, "includes"), negative[1] if negative else None)
