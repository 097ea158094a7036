"""A tool as the command line and Python ask for it: its options, its one computation, and how its result is told."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from odegui.arrays import Array
from odegui.files.table.writing import Rows, csv_bytes
from odegui.files.writing import write_atomically
from odegui.model.model import Model
from odegui.options.declaring import Option, Options
from odegui.setup.options import SetupOptions
from odegui.tools.options import ToolOptions

Own = TypeVar("Own", bound=ToolOptions)
Result = TypeVar("Result")
Declaring = TypeVar("Declaring", bound=Options)
Writer = tuple[Path, Callable[[Path], None]]


class Command(Generic[Own, Result]):
    """Making one checks its options, and solves nothing. Python takes its `result`, and the command line tells it."""

    options_kind: type[Own]
    more_flags: ClassVar[tuple[type[Options], ...]] = ()
    """Other options of the set-up that it takes."""
    endings: ClassVar[tuple[str, ...]] = (".csv",)
    only_writes: ClassVar[bool] = False

    def __init__(self, model: Model, given: Mapping[str, object], called: Callable[[str], str] = str) -> None:
        """`given` goes by the names of the fields, and `called` gives each name as the user knows it."""
        self._given, self._called = given, called
        self.setup_options = self.as_given(model, SetupOptions())
        self.setup = self.setup_options.setup_of(model)
        self.options = self.as_given(self.setup.model, self.options_kind(self.setup.model))

    @classmethod
    def flags(cls) -> dict[str, Option]:
        kinds: list[type[Options]] = [SetupOptions, *cls.more_flags, cls.options_kind]
        return {name: each for kind in kinds for name, each in kind.declared().items() if each.flag}

    def as_given(self, model: Model, options: Declaring) -> Declaring:
        own = {name: value for name, value in self._given.items() if name in options.declared()}
        return options.changed(model, own, self._called)

    @cached_property
    def result(self) -> Result:
        return self.compute()

    def compute(self) -> Result:
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        """It is strict: a quantity that has no value is null."""
        raise NotImplementedError

    def as_lines(self) -> list[str]:
        """What follows the model's title."""
        return []

    def as_rows(self) -> Rows:
        raise NotImplementedError

    def warnings(self) -> list[str]:
        raise NotImplementedError

    def failure(self) -> str | None:
        return None

    def inputs(self) -> list[Path]:
        """The files that it reads, besides the model's."""
        return [self.setup_options.path] if self.setup_options.path else []

    def writers(self, output: Path | None) -> list[Writer]:
        return [(output, self.write)] if output else []

    def write(self, path: Path) -> None:
        write_atomically(path, csv_bytes(self.as_rows()))


def json_numbers(values: Array | float) -> Any:
    if isinstance(values, float):
        return float(values) if math.isfinite(values) else None
    return np.where(np.isfinite(values), np.asarray(values, dtype=object), np.array(None)).tolist()


def json_pairs(values: Iterable[complex]) -> Any:
    return json_numbers(np.array([(each.real, each.imag) for each in values]))


def text_table(rows: Sequence[Sequence[str]]) -> list[str]:
    """It begins with an empty line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
