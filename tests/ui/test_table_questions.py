"""What the window asks about a table: its sheet, and its time."""

import pytest
from helpers import model_of
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from workbooks import save_workbook

from odegui import loads
from odegui.setup.data.matching import matched_in
from odegui.ui.panels.table_dialog import TableDialog

DECAY = model_of("x' = -x; x(0) = 1", rest='time_unit = "h"')


def dialog_of(teacher):
    teacher.wait()
    return teacher.page.findChildren(TableDialog)[-1]


def saved_times(teacher):
    return [each.t.tolist() for each in matched_in(loads(teacher.page.open_model.text_to_save())).compared]


def test_a_dropped_workbook_offers_its_sheets_and_is_kept_in_the_model(open_window, tmp_path):
    sheets = {
        name: [["When", "x"], [f"2024-05-06 {hour}:00", 1], ["2024-05-07 1:00", 0.5]]
        for name, hour in [("A", 23), ("B", 22)]
    }
    path, teacher = save_workbook(tmp_path / "a.xlsx", {"Notes": [["none"]], **sheets}), open_window(DECAY)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(str(path))])
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    teacher.window.dropEvent(drop)
    dialog = dialog_of(teacher)
    assert dialog.sheet.count() == 2
    teacher.choose(dialog.sheet, "B")
    teacher.click(dialog.use)
    assert saved_times(teacher) == [[0, 3]]


@pytest.mark.parametrize(
    ("text", "time", "times"),
    [("a,b,x\n1,500,8\n2,503,7\n3,506,6", 2, [500, 503, 506]), ("Date,x\n01/06/2024,8\n02/06/2024,7", 3, [0, 24])],
)
def test_a_time_in_doubt_is_asked_for(open_window, text, time, times):
    teacher = open_window(DECAY)
    teacher.page.show_table(text)
    dialog = dialog_of(teacher)
    assert not dialog.use.isEnabled()
    assert "Which column is the time?" in dialog.note.text()
    teacher.choose(dialog.choices[time], "the time (h)")
    assert dialog.shift.isChecked() == (times[0] > 0)
    teacher.click(dialog.use)
    assert saved_times(teacher) == [times]


def test_runs_that_take_their_times_by_position_keep_them_when_they_are_matched_anew(open_window):
    table = 'data = { table = "a,x,t,y\\n0,8,0,1\\n2,7,5,2\\n", time = 0, match = { x = "x", y = "y" } }'
    teacher = open_window(model_of("x' = -x; x(0) = 1; y = x", rest=table))
    teacher.page.show_table()
    teacher.click(dialog_of(teacher).use)
    assert saved_times(teacher) == [[0, 2], [0, 5]]
