"""The eigenvalues of A(t), or of A(t) - B(t) K(t) in a closed loop, along a run."""

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.locus import in_branches
from odegui.linear.comparison import Comparison
from odegui.linear.feedback import affine_inputs
from odegui.progress import Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.linear.comparison import COMPARISON, Compared
from odegui.tools.linear.options import EIGENVALUE_PAGES, ComparisonOptions

Spectrum = tuple[Array, Complexes]
"""Times, and the eigenvalues indexed by time first. Each keeps its place in the row as it moves."""


def spectrum(both: Comparison, report: Report) -> Spectrum:
    snapshots, model = both.snapshots, both.all_snapshots.between(both.options.interpolation)
    times = np.linspace(snapshots.t[0], snapshots.t[-1], 600 if snapshots.A.shape[1] <= 20 else 60)
    rows: list[Complexes] = []
    for t, G in zip(times.tolist(), affine_inputs(both.ltv.bound, times)[1], strict=True):
        report(len(rows) / len(times))
        A, B, *_ = model.at(t)
        rows.append(np.linalg.eigvals(A + B @ G).astype(complex))
    return times, in_branches(np.array(rows))


class Eigenvalues(Analysis[Compared, Spectrum]):
    def question(self, situation: Situation) -> Compared | None:
        is_wanted = situation.options(ComparisonOptions).page in EIGENVALUE_PAGES
        return situation.answers.get(COMPARISON) if is_wanted else None

    def work(self, question: Compared, earlier: Spectrum | None, report: Report) -> Spectrum:
        return spectrum(question.comparison, report)


EIGENVALUES = Eigenvalues()
