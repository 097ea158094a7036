"""Build the engine's kernel from its C sources. The result is committed, so that users need no compiler.

python packaging/kernel.py          build resources/engine/kernel.wasm and resources/page/kernel.wasm
python packaging/kernel.py --check  fail unless those files are what the sources give

It needs the extra "kernel" of pyproject.toml, in the version that constraints.txt pins.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from odegui.model.symbolic.wasm_text import LENT_FUNCTIONS

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "odegui" / "solve" / "native" / "kernel"
ENGINE = ROOT / "resources" / "engine"
KERNELS = {ENGINE / "kernel.wasm": "-msimd128", ROOT / "resources" / "page" / "kernel.wasm": "-mcpu=mvp"}
"""Each with its instructions. The students' page uses only those that every browser has."""

COMPILING = ["--target=wasm32-wasi", "-O2", "-ffp-contract=off", "-Wall", "-Wextra", "-Werror"]
# Left to itself, LLVM counts with pointers in loops, and WebAssembly then needs an addition for each load.
COMPILING += ["-mllvm", "-disable-lsr"]
# A model's module shares the kernel's memory, calls its maths, and adds its own functions to its table.
LINKING = ["-s", "-mexec-model=reactor", "-Wl,--export-table", "-Wl,--growable-table", "-Wl,-z,stack-size=1048576"]
IN_THE_SOURCES = ("sin", "cos")


def build(instructions: str) -> bytes:
    exports = [f"-Wl,--export={name}" for name in sorted(LENT_FUNCTIONS) if name not in IN_THE_SOURCES]
    sources = sorted(path.name for path in SOURCES.glob("*.c"))
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "kernel.wasm"
        command = [sys.executable, "-m", "ziglang", "cc", *COMPILING, instructions, f"-I{ENGINE}", *LINKING, *exports]
        subprocess.run([*command, *sources, "-o", str(built)], cwd=SOURCES, check=True)
        return built.read_bytes()


if __name__ == "__main__":
    for kernel, own in KERNELS.items():
        if sys.argv[1:] != ["--check"]:
            kernel.write_bytes(build(own))
        elif build(own) != kernel.read_bytes():
            sys.exit(f"{kernel.relative_to(ROOT)} does not match its sources. Run python packaging/kernel.py.")
