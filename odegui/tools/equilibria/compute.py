"""A search for equilibria and their branches, all at once and in the model's own units."""

from contextlib import suppress
from dataclasses import dataclass, replace

from odegui.model.format.schema import Range
from odegui.model.runtime.track import Run
from odegui.problem import Problem, joined, tr
from odegui.progress import Report, unwatched
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.setup.solving import preview_options
from odegui.solve.outcome import Outcome
from odegui.steady.balance import Balance
from odegui.steady.branches import Bifurcation, Branch, Branching, find_branches
from odegui.steady.ranges import Ranges, ranges_round
from odegui.steady.search import Equilibrium, Found, find_equilibria
from odegui.tools.equilibria.options import EquilibriaOptions

_SHARES_OF_THE_SPAN = 0.5, 0.02, 1.0
"""Where runs are tried. The first end is often zero, which many a model does not allow."""


@dataclass(frozen=True)
class Equilibria:
    """All its fields are public."""

    states: list[str]
    equilibria: list[Equilibrium]
    branches: list[Branch]
    bifurcations: list[Bifurcation]
    within: dict[str, Range]
    """The range of each state that was searched."""
    warnings: list[str]


class BranchSurvey:
    """The branches over one value, for the window and the command. A few runs across it tell where to search."""

    def __init__(self, setup: Setup, name: str, span: Range, report: Report) -> None:
        """Raises Problem if the rates depend on the time."""
        self._span, self._report = span, report
        self.balance = Balance(pipeline.pose(setup, lambda _: report(0)).bound, name, setup.values)
        self._runs: list[Run] = []
        for share in _SHARES_OF_THE_SPAN:
            with suppress(Problem):
                own = setup.with_values({name: span[0] + share * (span[1] - span[0])})
                self._runs.append(pipeline.run(replace(own, solver=preview_options(own.solver)), lambda _: report(0)))

    def ranges(self, *others: Run) -> dict[str, Range]:
        return ranges_round([*others, *self._runs], self.balance.bound)

    def find(self, ranges: Ranges, is_quick: bool = False) -> Branching:
        return find_branches(self.balance, self._runs, ranges, self._span, self._report, is_quick)


def equilibria_of(setup: Setup, options: EquilibriaOptions) -> Equilibria:
    """A state that `within` leaves out is searched round its slider and the runs."""
    given, posed = dict(options.within), pipeline.pose(setup)
    balance = Balance(posed.bound)
    survey = next((BranchSurvey(setup, name, span, unwatched) for name, span in options.vary.items()), None)
    run = posed.solve()
    ranges = (survey.ranges(run) if survey else ranges_round([run], run.bound)) | given
    can_rest = balance.can_rest_within(given)
    found = find_equilibria(run, ranges, lambda: None) if can_rest else Found([], {}, [])
    branching = survey.find(ranges) if survey and can_rest else Branching([], [], [])
    searched = {name: ranges[name] for name in setup.model.states if name in balance.names or name in given}
    warnings = list(dict.fromkeys([*setup.model.warnings, *found.notes, *branching.notes]))
    if left := [name for name in branching.left_ranges if name not in given]:
        warnings.append(
            tr("A branch leaves the searched range of {names}. Search within a wider one.", names=", ".join(left))
        )
    elif not (found.equilibria or found.notes) and can_rest and set(balance.names) - set(given):
        warnings.append(tr("None was found. Search within wider ranges."))
    if run.outcome is Outcome.FAILED and set(balance.names) - set(given):
        warnings.append(joined(run.message, tr("So the ranges that were searched leave the run out.")))
    states = list(setup.model.states)
    return Equilibria(states, found.equilibria, branching.branches, branching.bifurcations, searched, warnings)
