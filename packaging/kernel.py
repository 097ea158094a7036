"""Build the engine's kernel from its C sources. The result is committed, so that users need no compiler.

python packaging/kernel.py          build resources/engine/kernel.wasm
python packaging/kernel.py --check  fail unless that file is what the sources give

It needs the extra "kernel" of pyproject.toml, in the version that constraints.txt pins.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from odegui.model.symbolic.wasm_text import LENT_FUNCTIONS

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "odegui" / "solve" / "native" / "kernel"
KERNEL = ROOT / "resources" / "engine" / "kernel.wasm"

COMPILING = ["--target=wasm32-wasi", "-O2", "-msimd128", "-ffp-contract=off", "-Wall", "-Wextra", "-Werror"]
# A model's module shares the kernel's memory, calls its maths, and adds its own functions to its table.
LINKING = ["-s", "-mexec-model=reactor", "-Wl,--export-table", "-Wl,--growable-table", "-Wl,-z,stack-size=1048576"]
IN_THE_SOURCES = ("sin", "cos")


def build() -> bytes:
    exports = [f"-Wl,--export={name}" for name in sorted(LENT_FUNCTIONS) if name not in IN_THE_SOURCES]
    sources = sorted(path.name for path in SOURCES.glob("*.c"))
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / KERNEL.name
        command = [sys.executable, "-m", "ziglang", "cc", *COMPILING, f"-I{KERNEL.parent}", *LINKING, *exports]
        subprocess.run([*command, *sources, "-o", str(built)], cwd=SOURCES, check=True)
        return built.read_bytes()


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        KERNEL.write_bytes(build())
    elif build() != KERNEL.read_bytes():
        sys.exit(f"{KERNEL.name} does not match its sources. Run python packaging/kernel.py.")
