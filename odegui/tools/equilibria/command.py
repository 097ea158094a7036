"""`odegui equilibria`."""

from typing import Any

from odegui.files.table.writing import Rows
from odegui.numbers import complex_list
from odegui.tools.command import Command, json_pairs, text_table
from odegui.tools.equilibria.compute import Equilibria, equilibria_of
from odegui.tools.equilibria.options import EquilibriaOptions


def _cells(state: dict[str, float]) -> list[str]:
    return [f"{value:.9g}" for value in state.values()]


class EquilibriaCommand(Command[EquilibriaOptions, Equilibria]):
    options_kind = EquilibriaOptions

    def compute(self) -> Equilibria:
        return equilibria_of(self.setup, self.options)

    def as_json(self) -> dict[str, Any]:
        found = self.result
        return {
            "states": found.states,
            "equilibria": [
                {
                    "state": it.state,
                    "eigenvalues": json_pairs(it.eigenvalues),
                    "stability": it.stability,
                    "kind": it.kind,
                }
                for it in found.equilibria
            ],
            "branches": [{"values": it.values, "state": it.state, "stability": it.stability} for it in found.branches],
            "bifurcations": [{"kind": it.kind, "value": it.value, "state": it.state} for it in found.bifurcations],
            "within": found.within,
            "warnings": found.warnings,
        }

    def as_lines(self) -> list[str]:
        found = self.result
        ranges = ", ".join(f"{name}={low:g}..{high:g}" for name, (low, high) in found.within.items())
        lines = [f"Searched within {ranges}. Equilibria: {len(found.equilibria)}."]
        rows = [[*_cells(it.state), it.stability, it.kind, complex_list(it.eigenvalues, 6)] for it in found.equilibria]
        if rows:
            lines += text_table([[*found.states, "stability", "kind", "eigenvalues"], *rows])
        if self.options.vary:
            lines += ["", f"Branches: {len(found.branches)}. Bifurcations: {len(found.bifurcations)}."]
        if rows := [[each.kind, f"{each.value:.9g}", *_cells(each.state)] for each in found.bifurcations]:
            lines += text_table([["kind", *self.options.vary, *found.states], *rows])
        return lines

    def as_rows(self) -> Rows:
        return self._branch_rows() if self.options.vary else self._equilibrium_rows()

    def _equilibrium_rows(self) -> Rows:
        count = max((len(each.eigenvalues) for each in self.result.equilibria), default=0)
        parts = [f"eigenvalue {place + 1} {part}" for place in range(count) for part in ("re", "im")]
        yield [*self.result.states, "stability", "kind", *parts]
        for each in self.result.equilibria:
            eigenvalues = [part for value in each.eigenvalues for part in (value.real, value.imag)]
            yield [*each.state.values(), each.stability, each.kind, *eigenvalues]

    def _branch_rows(self) -> Rows:
        yield ["branch", *self.options.vary, *self.result.states, "stability"]
        for place, branch in enumerate(self.result.branches, start=1):
            for value, *state, stability in zip(branch.values, *branch.state.values(), branch.stability, strict=True):
                yield [place, value, *state, stability]

    def warnings(self) -> list[str]:
        return self.result.warnings
