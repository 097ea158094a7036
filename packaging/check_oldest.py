"""Run the tests with the oldest version of each library that pyproject.toml allows."""

import re
import tomllib

from build import run
from start import PINS, ROOT, create_environment

TOOLS = ["hatchling", "hypothesis", "pytest", "pytest-qt", "pytest-xdist"]


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]
    python = create_environment(ROOT / "build" / "oldest")
    run(python, "-m", "pip", "install", "--quiet", "--constraint", PINS, *TOOLS)
    run(python, "-m", "pip", "install", "--quiet", *oldest, "control")
    run(python, "-m", "pytest", "-q", "--numprocesses=2", "--dist=worksteal", cwd=ROOT)


if __name__ == "__main__":
    main()
