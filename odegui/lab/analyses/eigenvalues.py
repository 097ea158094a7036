"""The eigenvalues of the LTV model along the run."""

from odegui.lab.analyses.analysis import Analysis, Situation
from odegui.lab.analyses.comparison import COMPARISON, Compared
from odegui.linear.spectrum import Spectrum, spectrum
from odegui.progress import Report

EIGENVALUE_PAGES = ("matrices", "eigenvalues")
"""The pages of the Linear view that show them."""


class Eigenvalues(Analysis[Compared, Spectrum]):
    def question(self, situation: Situation) -> Compared | None:
        is_wanted = situation.view.choice("linear", "page", "") in EIGENVALUE_PAGES
        return situation.answers.get(COMPARISON) if is_wanted else None

    def work(self, question: Compared, earlier: Spectrum | None, report: Report) -> Spectrum:
        return spectrum(question.comparison, report)


EIGENVALUES = Eigenvalues()
