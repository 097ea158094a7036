"""Check the style and the types of the code in the students' page. With --write, mend the style first."""

import shutil
import subprocess
import sys

from start import ROOT, install_system_packages

BIOME, TYPESCRIPT = "@biomejs/biome@2.6.12", "typescript@7.1.2"


def main() -> None:
    if not shutil.which("npx"):
        install_system_packages(["npm"])
    for package, *command in ([BIOME, "biome", "check", "--error-on-warnings", *sys.argv[1:]], [TYPESCRIPT, "tsc"]):
        npx = [shutil.which("npx") or "npx", "--yes", "--package", package]
        if subprocess.run([*npx, *command], cwd=ROOT / "resources" / "page", check=False).returncode:
            sys.exit(1)


if __name__ == "__main__":
    main()
