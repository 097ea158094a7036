"""The functions that scripts call. Their keywords are their commands' flags, but for those that print or write."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature
from os import PathLike
from typing import Any, TypeVar

from odegui.cycles.search import Cycle
from odegui.linear.comparison import Comparison
from odegui.model.language.tokens import parted_by_commas
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.problem import with_suggestion
from odegui.tools.command import Command
from odegui.tools.cycle.command import CycleCommand
from odegui.tools.equilibria.command import EquilibriaCommand
from odegui.tools.equilibria.compute import Equilibria
from odegui.tools.fit.command import FitCommand
from odegui.tools.fit.least_squares import Fit
from odegui.tools.linear.command import LinearCommand
from odegui.tools.plant.command import PlantCommand
from odegui.tools.plant.compute import Plant
from odegui.tools.run.command import RunCommand
from odegui.tools.sweep.command import SweepCommand, SweepResult

Values = Mapping[str, float | str]
Asked = TypeVar("Asked", bound=Command[Any, Any])
Call = TypeVar("Call", bound=Callable[..., Any])


def _keywords(command: type[Command[Any, Any]]) -> list[str]:
    return [name for name, option in command.flags().items() if option.is_keyword]


def _with_keywords_of(command: type[Command[Any, Any]]) -> Callable[[Call], Call]:
    """Let help() and editors list them."""

    def named(call: Call) -> Call:
        *own, _ = signature(call).parameters.values()
        others = [name for name in _keywords(command) if name not in signature(call).parameters]
        parameters = [*own, *(Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in others)]
        call.__signature__ = signature(call).replace(parameters=parameters)  # type: ignore[attr-defined]
        return call

    return named


def _ask(command: type[Asked], model: Model, keywords: Mapping[str, object], **arguments: object) -> Asked:
    if not isinstance(model, Model):
        raise TypeError(f"A model is needed, as from odegui.load({model!r}).")
    known = _keywords(command)
    if unknown := [name for name in keywords if name not in known]:
        raise TypeError(with_suggestion(f"There is no keyword {unknown[0]}.", unknown[0], known))
    return command(model, {**keywords, **arguments})


@_with_keywords_of(RunCommand)
def simulate(model: Model, values: Values | None = None, **options: Any) -> Run:
    """Solve a model. `values` sets parameters and starts, as in {"e": 0.8, "y'(0)": 15}.

    Bad input raises Problem. A run that cannot go on is returned, with the outcome FAILED.
    """
    return _ask(RunCommand, model, options, values=values).result


@_with_keywords_of(LinearCommand)
def linearize(model: Model, values: Values | None = None, **options: Any) -> Comparison:
    """Solve a model and its LTV and discrete LTV models, all started `offset` away from the nominal run."""
    return _ask(LinearCommand, model, options, values=values).comparison


@_with_keywords_of(SweepCommand)
def sweep(model: Model, vary: str, numbers: Iterable[float], measure: str, **options: Any) -> list[SweepResult]:
    """One run for each of the `numbers`, and a measure of each, such as "max:x". None where a run has none."""
    return _ask(SweepCommand, model, options, numbers={vary: numbers}, measure=measure).results


@_with_keywords_of(EquilibriaCommand)
def equilibria(model: Model, values: Values | None = None, **options: Any) -> Equilibria:
    """Search `within` ranges such as {"x": (-1, 4)}. With `vary`, as in {"b": (1, 4)}, also follow the branches."""
    return _ask(EquilibriaCommand, model, options, values=values).result


@_with_keywords_of(CycleCommand)
def cycle(model: Model, values: Values | None = None, **options: Any) -> Cycle | None:
    """The periodic orbit nearest to the run, or None if there is none. A driven model needs its `period`."""
    found = _ask(CycleCommand, model, options, values=values).result
    return found if isinstance(found, Cycle) else None


@_with_keywords_of(PlantCommand)
def lti(model: Model, values: Values | None = None, **options: Any) -> Plant:
    """The linear plant from an `input` to an `output`, about the state at the time `at` or the start.

    With `break_` in place of those two, the loop L(s) that is cut at that signal.
    """
    return _ask(PlantCommand, model, options, values=values).result


@_with_keywords_of(FitCommand)
def fit(
    model: Model, table: str | PathLike[str], *, free: Iterable[str], match: Mapping[str, str | int], **options: Any
) -> Fit:
    """Fit the `free` values, such as ["k", "x(0)"], to a table's columns, such as {"x": "Position"}."""
    names = parted_by_commas(free) if isinstance(free, str) else free
    return _ask(FitCommand, model, options, table=table, free=names, match=match).result
