"""The engines that can be measured. Each command runs the files after it in one global scope."""

import shutil

from runners.bench.programs import SCRIPTS
from runners.project import TIERS

PEERS = {
    "node": ["node", "--no-warnings", f"{SCRIPTS}/hosts/node.js"],
    "bun": ["bun", f"{SCRIPTS}/hosts/node.js"],
    "jsc": ["jsc"],
    "jsc-no-ftl": ["jsc", "--useFTLJIT=0"],
    "jsc-baseline": ["jsc", "--useDFGJIT=0"],
    "jsc-interpreter": ["jsc", "--useJIT=0"],
    "qjs": ["qjs", "--std", "--stack-size", "7M", f"{SCRIPTS}/hosts/qjs.js"],
}
FASTEST_PEERS = ["node", "bun", "jsc"]

OWN_TIERS = {"skipjack" if tier == "default" else f"skipjack-{tier}": flags
             for tier, flags in TIERS.items()}
# Many times slower than the rest, so it runs only when it is named.
VERIFIED = "skipjack-verified"
OWN_TIERS[VERIFIED] = ["--verifyJIT=1"]
# With the usual thresholds, as a host would run it. Each program brings its own limit.
LIMITED = "skipjack-limited"
OWN_TIERS[LIMITED] = []

# These run only when they are asked for.
OWN_TOOLS = {
    "skipjack-baseline": ["--useDFGJIT=0"],
    "skipjack-no-stencils": ["--useStencils=0"],
    "skipjack-avx2": ["--useAVX512=0"],
    "skipjack-sample": ["--sample"],
}
OTHER_BUILD = "other-build"


def find_peers() -> list[str]:
    return [name for name, command in PEERS.items() if shutil.which(command[0])]


def find_commands(shell: list[str]) -> dict[str, list[str]]:
    return {**{name: [*shell, *flags] for name, flags in {**OWN_TIERS, **OWN_TOOLS}.items()},
            **{name: PEERS[name] for name in find_peers()}}


def without_host_script(command: list[str]) -> list[str]:
    return command[:1] if command[-1].startswith(f"{SCRIPTS}/hosts/") else command
