"""A designed controller, written in the model's own language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from odegui.model.language.tokens import statements
from odegui.model.model import Model
from odegui.model.symbolic.expr import variables_in
from odegui.problem import NOWHERE, Key, Problem, tr
from odegui.tools.plant.feedback import StateFeedback
from odegui.viewing.estimate import estimate_name

_DIGITS = 8


@dataclass(frozen=True)
class Controller:
    laws: dict[Key, str]
    """What the file's equations and forces become, but for the values of the gains."""
    gains: dict[str, float]

    def entries(self, gains: dict[str, float]) -> dict[Key, str]:
        added = "; ".join(f"{name} = {value:.{_DIGITS}g}" for name, value in gains.items()) + "\n"
        return {**self.laws, ("equations",): self.laws["equations",] + added}


def _sum(terms: Iterable[tuple[float, str]]) -> str:
    """Of factors times texts, of which an empty one stands for 1."""
    parts = []
    for factor, text in terms:
        size = f"{abs(factor):.10g}"
        if factor:
            parts += ["-" if factor < 0 else "+", text if size == "1" and text else f"{size} {text}".strip()]
    return re.sub("^- ", "-", " ".join(parts).removeprefix("+ ")) or "0"


def _less(name: str, value: float) -> str:
    return f"({_sum([(1, name), (-value, '')])})" if value else name


def _with_added(text: str, name: str, added: str) -> str:
    """With (name + added) for each use of that name. Its own value, as in name = 2, stays."""
    spans = []
    for tokens, _ in statements(text, NOWHERE):
        for at, token in enumerate(tokens):
            following = [each.text for each in tokens[at + 1 : at + 4]]
            if token.text == name and token.kind == "name" and (at or following[:1] != ["="]):
                spans.append((token.span[0], tokens[at + 3 if following == ["(", "t", ")"] else at].span[1]))
    for first, last in reversed(spans):
        text = f"{text[:first]}({name} + {added}){text[last:]}"
    return text


def _check(design: StateFeedback) -> None:
    model, name = design.point.bound.model, design.options.shown_input
    if not design.point.is_equilibrium:
        raise Problem(tr("A controller holds the plant at rest. Linearise it “at rest” to try this one."))
    lagrangian = model.scope.declared.lagrangian
    fixed = [*model.starts.values(), *([model.scope.lower(lagrangian.function)] if lagrangian else [])]
    if name in {each.name for each in variables_in(fixed)} or name not in (*model.inputs, *model.parameters):
        raise Problem(
            tr("A controller can act only through a force or a rate, and {name} is more than that.", name=name)
        )
    if design.L is not None and any(estimate_name(each) in model.quantities for each in model.states):
        raise Problem(tr("This model has an observer already."))


def _free(model: Model, stem: str, ends: Iterable[object] = ("",)) -> list[str]:
    """Names that the model does not use yet."""
    ends = list(ends)
    trials = ([f"{stem}{'_' * extra}{end}" for end in ends] for extra in count())
    return next(names for names in trials if model.quantities.keys().isdisjoint(names))


def controller_of(design: StateFeedback) -> Controller:
    _check(design)
    point, model, name = design.point, design.point.bound.model, design.options.shown_input
    rest = [float(f"{point.x[model.states.index(each)]:.10g}") for each in point.states]
    known = point.states if design.L is None else list(map(estimate_name, point.states))
    offsets, [feedback] = list(map(_less, known, rest)), _free(model, "feedback")
    gains = dict(zip(_free(model, "K", range(1, len(rest) + 1)), design.K.tolist(), strict=True))
    law = " + ".join(map("{} {}".format, gains, offsets))
    lines = ["# " + tr("State feedback"), f"{feedback} = -({law})"]
    if design.L is not None:
        names = _free(model, "L", range(1, len(rest) + 1))
        gains |= dict(zip(names, design.L.tolist(), strict=True))
        lines += _observer(design, known, rest, feedback, names)
    if design.options.observer == "kalman":
        [shake] = _free(model, "shake")
        lines.append(f"{shake} = {design.options.input_noise:.{_DIGITS}g} noise(t)")
        feedback = f"{feedback} + {shake}"
    laws: dict[Key, str] = {
        ("forces", key): _with_added(str(text), name, feedback) for key, text in model.file.forces.items()
    }
    equations = _with_added(model.file.equations, name, feedback).rstrip("\n")
    return Controller({**laws, ("equations",): "\n".join([equations, "", *lines, ""])}, gains)


def _observer(design: StateFeedback, hats: list[str], rest: list[float], feedback: str, gains: list[str]) -> list[str]:
    point, plant, options, model = design.point, design.plant, design.options, design.point.bound.model
    u, y = (_less(it, float(f"{point.quantity(it):.10g}")) for it in (options.shown_input, options.shown_output))
    signals, [miss] = [*map(_less, hats, rest), f"({u} + {feedback})"], _free(model, "miss")
    noise = [(options.sensor_noise, "noise(t)")] if options.observer == "kalman" else []
    expected = zip((-plant.whole[-1]).tolist(), signals, strict=True)
    lines = ["# " + tr("Observer"), f"{miss} = {_sum([(1, y), *noise, *expected])}"]
    for hat, row, gain in zip(hats, plant.whole.tolist(), gains, strict=False):
        lines.append(f"{hat}' = {_sum([*zip(row, signals, strict=True), (1, f'{gain} {miss}')])}")
    return [*lines, "; ".join(f"{hat}({model.t_start:.15g}) = {x:.10g}" for hat, x in zip(hats, rest, strict=True))]
