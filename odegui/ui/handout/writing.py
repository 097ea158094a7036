"""The page's HTML, which reads as a still handout by itself. It refers to nothing outside."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from odegui.bundled import resource
from odegui.model.format.schema import PresetTable
from odegui.model.symbolic.expr import variables_in
from odegui.model.typeset.sheet import sheet
from odegui.page.steps import PageStep
from odegui.problem import tr
from odegui.setup.change_tables import change_in_words
from odegui.setup.idle_factors import idle_factors
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.tools.graphs.options import GraphsOptions
from odegui.ui.handout.live import live_parts, policy
from odegui.viewing.pins import changes_from
from odegui.viewing.view_state import ViewState

_MOST_VALUES = 60


@dataclass(frozen=True)
class Image:
    name: str
    data: bytes
    """A PNG."""
    size: tuple[int, int]

    @property
    def tag(self) -> str:
        (width, height), address = self.size, f"data:image/png;base64,{base64.b64encode(self.data).decode()}"
        return f'<img alt="{escape(self.name)}" width="{width}" height="{height}" src="{address}">'


@dataclass(frozen=True)
class HandoutStep:
    number: int
    """It is 0 for the opening."""
    preset: PresetTable | None
    solved: Solved
    still: Image
    graphs: list[Image]
    fit: str = ""
    note_on_fit: str = ""
    sought: tuple[str, ...] = ()
    """The values that a worksheet asks the student to find from the points."""


def _element(name: str, text: str, role: str = "") -> str:
    """Nothing, for an empty text."""
    opening = f"{name} class={role}" if role else name
    return text and f"<{opening}>{escape(text)}</{name}>"


def _formula(line: list[str]) -> str:
    """Each piece is a formula of its own, so that a narrow screen can break a line between them."""
    return "<p>" + "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in line) + "</p>"


def _note(text: str) -> str:
    return _element("div", text, "changes")


def _equations(solved: Solved) -> list[str]:
    parts = []
    for paragraph in sheet(solved.setup.model, None, idle_factors(solved.setup)):
        parts += ["<div class=formulas>", _element("h3", paragraph.heading), *map(_note, paragraph.strays)]
        for place, line in enumerate(paragraph.lines):
            parts += [_formula(line), *map(_note, paragraph.notes.get(place, ()))]
        parts += [_element("p", "…" if paragraph.omitted else ""), "</div>"]
    return parts


def _own_equations(step: HandoutStep, first: HandoutStep) -> list[str]:
    """Those that hold a factor which only this step has."""
    if idle_factors(step.solved.setup) == idle_factors(first.solved.setup):
        return []
    usual = _equations(first.solved)
    return ["<div class=formulas>", *(part for part in _equations(step.solved) if part not in usual), "</div>"]


def _secrets(step: HandoutStep, is_worksheet: bool) -> set[str]:
    """What a worksheet leaves to be found: the values that are ticked for a fit, and the starts that follow from them.

    A step that puts the measurements away is about something else, and tells its values.
    """
    file = step.solved.setup.model.file
    if not (is_worksheet and file.data and (step.preset is None or step.preset.measurements)):
        return set()
    views = [ViewState().with_table(table) for table in (file.current, *file.presets)]
    secrets = {name for view in views for name in GraphsOptions.of(step.solved.setup.model, view).free}
    for start, value in step.solved.run.bound.compiled.start_values.items():
        if any(each.spelling in secrets for each in variables_in([value])):
            secrets.add(start.spelling)
    return secrets


def _values(step: HandoutStep, secrets: set[str]) -> list[str]:
    model, values, rows = step.solved.setup.model, step.solved.run.bound.values, []
    shown = [name for name in values if not model.quantities[name].hidden]
    for name in shown[:_MOST_VALUES]:
        quantity = model.quantities[name]
        number = "______" if name in secrets else f"{values[name] * quantity.factor:z.6g}".replace("-", "−")
        cells = quantity.label or " ", model.value_symbol(name), f"{number} {quantity.shown_unit}"
        rows.append(f"<tr>{''.join(_element('td', each) for each in cells)}</tr>")
    for t, changed in step.solved.setup.changes.listed()[:_MOST_VALUES]:
        cells = tr("Change"), f"t = {t:g}", change_in_words(model, changed)
        rows.append(f"<tr>{''.join(_element('td', each) for each in cells)}</tr>")
    return ["<table>", *rows, "</table>", _element("p", "…" if len(shown) > _MOST_VALUES else "")]


def _caption(text: str, step: HandoutStep, is_worksheet: bool) -> str:
    """As in Predict, only a question is no answer."""
    if not is_worksheet or text.endswith(("?", "？")):
        return text
    if step.sought:
        symbols = map(step.solved.setup.model.value_symbol, step.sought)
        return tr("Find {names} from the points.", names=", ".join(symbols))
    return tr("What will happen? Sketch it, and say why.")


def _name(number: int, preset: PresetTable, is_worksheet: bool) -> str:
    """A step's name often tells how it ends."""
    return tr("Question {number}", number=number) if is_worksheet else f"{number}. {preset.name}"


def _pictures(step: HandoutStep, is_worksheet: bool) -> list[str]:
    graphs = (each.tag for each in step.graphs)
    parts = ["<div class=pictures><div>", step.still.tag, "</div><div class=graphs>", *graphs, "</div></div>"]
    parts += [_element("p", step.fit, "fit"), _element("p", step.note_on_fit, "fit")]
    return [*parts, "<div class=lines><hr><hr><hr></div>"] if is_worksheet else parts


def _step(number: int, step: HandoutStep, first: HandoutStep, is_worksheet: bool) -> list[str]:
    assert step.preset is not None
    secrets = _secrets(step, is_worksheet)
    changes = [text for name, text in changes_from(first.solved, step.solved).items() if name not in secrets]
    return [
        f"<section id=still-{step.number}>",
        _element("h2", _name(number, step.preset, is_worksheet)),
        _element("p", _caption(step.preset.caption, step, is_worksheet)),
        _element("p", ", ".join(changes[:_MOST_VALUES]), "changes"),
        *_own_equations(step, first),
        *_pictures(step, is_worksheet),
        "</section>",
    ]


def _live(setup: Setup, steps: list[HandoutStep], prepared: Sequence[PageStep]) -> list[str]:
    """Steps that have the same equations share them."""
    model, headings = setup.model, []
    names: dict[str, str] = {}
    for place, step in enumerate(steps):
        equations, preset = "".join(_equations(step.solved)), step.preset
        name = _name(place, preset, is_worksheet=False) if preset else model.title
        caption = (preset.caption or preset.name) if preset else model.file.lesson or model.title
        template = names.setdefault(equations, f"equations-{len(names)}")
        headings.append({"number": step.number, "name": name, "caption": caption, "equations": template})
    templates = [f"<template id={name}>{equations}</template>" for equations, name in names.items()]
    return [*templates, *live_parts(setup, list(zip(headings, prepared, strict=True)))]


def page_of(setup: Setup, steps: list[HandoutStep], prepared: Sequence[PageStep] | None, language: str) -> str:
    """The first step shows the `setup`. A worksheet has nothing `prepared`, and so no script and no run."""
    first, *lesson = steps
    model, is_worksheet = first.solved.setup.model, prepared is None
    sheets = ["still.css"] if is_worksheet else ["still.css", "live.css"]
    styles = (resource("page", name).read_text("utf-8") for name in sheets)
    parts = [
        f'<!doctype html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy(has_script=not is_worksheet)}">',
        _element("title", model.title),
        f"<style>\n{''.join(styles)}</style>\n</head>\n<body>\n<main>",
        "<section id=still-0>",
        _element("h1", model.title),
        _element(
            "noscript", "" if is_worksheet else tr("Open this page in a web browser, and it comes to life."), "changes"
        ),
        _element("p", tr("Name:") if is_worksheet else "", "name"),
        _element("p", _caption(model.file.lesson, first, is_worksheet)),
        *_pictures(first, is_worksheet),
        "</section>\n<div class=model><div>",
        _element("h2", tr("Equations")),
        *_equations(first.solved),
        "</div><div>",
        _element("h2", tr("Values")),
        *_values(first, _secrets(first, is_worksheet)),
        "</div></div>",
        *(line for number, step in enumerate(lesson, start=1) for line in _step(number, step, first, is_worksheet)),
        _element("footer", tr("Made with odegui.")),
        "</main>",
        *(() if prepared is None else _live(setup, steps, prepared)),
        "</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts))
