"""No click in a plot moves that plot."""

from helpers import model_of
from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtWidgets import QApplication

from odegui.tools.phase.options import PhaseOptions

SWING = "x' = y; y' = -sin(x) - y/5; x(0) = 1; y(0) = 0"


def place(plot):
    return QRect(plot.mapTo(plot.window(), QPoint()), plot.size())


def settle(teacher):
    """A change of size climbs through the layouts, by one in each round of events."""
    for _ in range(5):
        teacher.wait()


def phase(open_window, *tools):
    teacher = open_window(model_of(SWING))
    teacher.press("Space")
    view = teacher.open_view("phase")
    for tool in tools:
        teacher.click(view.tools[tool])
    settle(teacher)
    return teacher, view, view.portrait.plot


def leave(teacher, plot):
    QApplication.sendEvent(plot, QEvent(QEvent.Type.Leave))
    settle(teacher)


def test_the_first_added_orbit_moves_no_switch_and_no_plot(open_window):
    teacher, view, plot = phase(open_window, "more_orbits")
    before = [place(each) for each in (plot, *view.tools.values())]
    teacher.click(plot)
    leave(teacher, plot)
    assert teacher.page.document.options(PhaseOptions).orbits
    assert [place(each) for each in (plot, *view.tools.values())] == before


def test_an_added_orbit_leaves_the_axes_alone(open_window):
    teacher, _, plot = phase(open_window, "more_orbits")
    before = plot.lens().point(0.5, 0.5)
    teacher.click(plot, plot.lens().area.topLeft().toPoint() + QPoint(12, 12))
    assert plot.lens().point(0.5, 0.5) == before


def test_what_grows_round_a_clicked_plot_waits_until_the_pointer_leaves(open_window):
    teacher, view, plot = phase(open_window)
    before = place(plot)
    teacher.click(plot)
    teacher.page.document.choose(PhaseOptions, equilibria=True)
    teacher.wait()
    assert place(plot) == before
    assert view.table.visibleRegion().isEmpty()
    leave(teacher, plot)
    assert place(plot).bottom() < place(view.table).top() < before.bottom()


def test_a_clicked_plot_still_follows_the_window(open_window):
    teacher, _, plot = phase(open_window)
    teacher.click(plot)
    before = plot.height()
    teacher.window.resize(1366, teacher.window.height() + 60)
    teacher.wait()
    assert plot.height() == before + 60


def test_a_page_that_was_hidden_during_a_click_opens_in_its_place(open_window):
    teacher = open_window(model_of("x' = -k x; x(0) = 1; k = 1"))
    view = teacher.open_view("sweep")
    teacher.click(view.runs.outcome.plot)
    teacher.click(view.buttons[1])
    assert place(view.diagram) == place(view.diagram.parentWidget())
