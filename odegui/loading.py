"""Open a model by its built-in name or its path."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from odegui.bundled import built_in_names, resource
from odegui.files.finding import check_exists
from odegui.files.text import advising_on, guess_warning, read_text
from odegui.model.model import Model
from odegui.model.reading.reader import read_model
from odegui.problem import Problem, joined, tr
from odegui.setup.data.matching import matched_in
from odegui.setup.pipeline import compile_model
from odegui.setup.setup import Setup
from odegui.setup.tables import parts_of
from odegui.tools.fields import all_fields
from odegui.tools.registry import check_names, check_tables, misfits
from odegui.tools.sweep.options import SweepOptions


def load(model: str | PathLike[str], *, encoding: str | None = None) -> Model:
    """Read a built-in model, such as "ball", or a model file. `encoding` is for a file that is not Unicode."""
    decoded = read_text(path_of(model), None if model in built_in_names() else encoding)
    with advising_on(decoded):
        return from_text(decoded.text, str(model), warnings=[guess_warning(decoded.guess)] if decoded.guess else [])


def loads(text: str) -> Model:
    """Read a model from the text of its file."""
    return from_text(text.removeprefix("\ufeff"))


def path_of(model: str | PathLike[str]) -> Path:
    check_exists(model)
    return resource("models", f"{model}.toml") if model in built_in_names() else Path(model)


def from_text(
    text: str, file: str | None = None, language: str = "", warnings: Sequence[str] = (), table: str = ""
) -> Model:
    """Everything that can be checked without solving is checked here, presets included.

    `table` is for the text of a draft, which holds only its mark.
    """
    model = read_model(text, file, language, table)
    model = replace(model, warnings=(*warnings, *model.warnings))
    matched_in(model)
    compile_model(model)
    Setup.standard(model)
    with model.source.blaming("sweep"):
        SweepOptions(model).with_table(model, model.file.sweep)
    passed_over = [*_check_presets(model), *_check_current(model)]
    return replace(model, warnings=(*model.warnings, *passed_over)) if passed_over else model


def _check_presets(model: Model) -> Iterator[str]:
    """Gives a warning for each choice that is passed over."""
    fields = list(all_fields(model)) if any(each.sliders for each in model.file.presets) else []
    steps_by_reason: dict[str, list[str]] = {}
    for index, preset in enumerate(model.file.presets):
        setup = Setup.standard(model)
        for key, part in parts_of(model.source.written["presets"][index]):
            with model.source.blaming("presets", index, *key):
                setup = setup.with_table(part)
        check_names(model, preset, fields, "presets", index)
        check_tables(setup.model, preset, "presets", index)
        for reason in misfits(setup.model, preset):
            steps_by_reason.setdefault(reason, []).append(preset.name)
    for reason, (first, *others) in steps_by_reason.items():
        if others:
            message = tr("A choice of “{name}” and {count} more steps is passed over.", name=first, count=len(others))
        else:
            message = tr("A choice of the step “{name}” is passed over.", name=first)
        yield joined(message, reason)


def _check_current(model: Model) -> Iterator[str]:
    sized = Setup.of(model).model
    current = model.file.current
    check_tables(sized, current, "current")
    reasons = list(misfits(sized, current))
    try:
        check_names(sized, current, list(all_fields(sized)) if current.sliders else [], "current")
    except Problem as problem:
        reasons.append(problem.message)
    for reason in reasons:
        yield tr("A choice that the file was saved with is passed over. {reason}", reason=reason)
