"""The spectra of the graphs that are set to show one."""

from dataclasses import dataclass

from odegui.measures.spectrum import Spectrum, spectrum_of
from odegui.measures.waveform import Waveform
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.runtime.fine_times import TooFast
from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.graphs.options import GraphsOptions
from odegui.viewing.view_state import TIME_AXIS, ViewState


def spectrum_graphs(view: ViewState, model: Model) -> dict[int, tuple[str, ...]]:
    """The quantities of each graph that shows a spectrum, by its index. The view state counts them from 1."""
    chosen = GraphsOptions.of(model, view).spectra
    graphs = enumerate(view.graphs_in(model)) if chosen and not model.is_map else ()
    return {index: names for index, names in graphs if names and index + 1 in chosen}


@dataclass(frozen=True, eq=False)
class Spectra:
    span: Range
    by_name: dict[str, Spectrum]
    """In the units that the window shows."""
    too_fast: list[str]
    """The quantities that have none."""


class GraphSpectra(Analysis[tuple[Run, tuple[str, ...], Range], Spectra]):
    """They are taken over the time that the graphs are zoomed to, which is how a transient is left out."""

    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        run = situation.solved.run
        return run.t_end > run.t_start and bool(spectrum_graphs(situation.view, run.model))

    def question(self, situation: Situation) -> tuple[Run, tuple[str, ...], Range]:
        run = situation.solved.run
        first, last = situation.view.plot(TIME_AXIS).x or (run.t_start, run.t_end)
        first, last = max(first, run.t_start), min(last, run.t_end)
        names = tuple(name for graph in spectrum_graphs(situation.view, run.model).values() for name in graph)
        return run, names, (first, last) if first < last else (run.t_start, run.t_end)

    def work(self, question: tuple[Run, tuple[str, ...], Range], earlier: Spectra | None, report: Report) -> Spectra:
        run, names, span = question
        spectra, too_fast = {}, []
        for done, name in enumerate(names):
            report(done / len(names))
            try:
                spectra[name] = spectrum_of(Waveform(run, name, *span), run.model.quantities[name].factor)
            except TooFast:
                too_fast.append(name)
        return Spectra(span, spectra, too_fast)


SPECTRA = GraphSpectra()
