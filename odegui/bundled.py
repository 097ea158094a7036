"""The one door to the resources and the manual: inside the package when installed, beside it in a checkout."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE.parent if (_PACKAGE.parent / "pyproject.toml").is_file() else _PACKAGE
MANUAL = _ROOT / "docs"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath("resources", *parts)


def built_in_names() -> list[str]:
    """The built-in models. The selector keeps this order within each subject, and among the subjects."""
    return list(built_in_captions())


def built_in_captions() -> dict[str, str]:
    """Short enough for the selector. Each model's file translates its own."""
    lines = resource("models", "order.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(maxsplit=1) for line in lines)


def built_in_subject(name: str) -> str:
    """Only that line is read, since parsing every file would delay the window."""
    [subject] = re.findall(r'(?m)^subject = "(.+)"$', resource("models", f"{name}.toml").read_text(encoding="utf-8"))
    return str(subject)
