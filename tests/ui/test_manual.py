import re
from typing import get_args

import pytest
from helpers import model_of
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from waiting import wait_until

from odegui.bundled import MANUAL
from odegui.model.format.schema import ViewName
from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.widgets.theme import DARK, LIGHT, look
from odegui.ui.window.manual import topics
from odegui.ui.window.manual.dialog import Manual
from odegui.ui.window.manual.pages import blocks_of, page_names, place_of, read_into

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def manual(qtbot):
    look.use(LIGHT, 13)
    qtbot.addWidget(box := Manual(None, is_english=True))
    box.open_at("window.md")
    yield box
    look.use(LIGHT)


def shown_manual(teacher):
    [box] = [each for each in teacher.window.findChildren(Manual) if each.isVisible()]
    return box


def line_on_top(manual):
    return manual.reader.cursorForPosition(QPoint(look.px(2), look.px(1))).block().text()


def click_link(manual, words):
    cursor = manual.reader.document().find(words)
    cursor.setPosition(cursor.anchor() + 2)
    manual.reader.setTextCursor(cursor)
    QTest.mouseClick(manual.reader.viewport(), Qt.MouseButton.LeftButton, pos=manual.reader.cursorRect().center())


def test_every_topic_exists():
    assert [link for link in topics.every_topic() if place_of(link) is None] == []


def test_every_view_has_a_topic():
    assert set(get_args(ViewName)) <= set(topics._VIEWS)


@pytest.mark.parametrize("link", ["window.md#no-such-heading", "nothing.md", "../README.md", "gallery.md#baton"])
def test_a_place_that_the_manual_lacks_is_not_found(link):
    assert place_of(link) is None


@pytest.mark.parametrize("page", page_names())
def test_every_link_and_picture_is_inside_the_manual(page):
    read_into(document := QTextDocument(), page)
    runs = [run for block in blocks_of(document) for run in block.textFormats()]
    links = [re.sub("^#", f"{page}#", run.format.anchorHref()) for run in runs if run.format.isAnchor()]
    pictures = {MANUAL / run.format.toImageFormat().name() for run in runs if run.format.isImageFormat()}
    assert [link for link in links if place_of(link) is None] == []
    assert pictures <= set((MANUAL / "pictures").iterdir())


def test_no_page_is_wider_than_its_window(manual):
    for page in page_names():
        manual.open_at(page)
        assert manual.reader.document().size().width() <= manual.reader.viewport().width(), page


def test_links_lead_to_headings_and_pages_and_back_returns(manual):
    assert not manual.back.isEnabled()
    click_link(manual, "Stop at an event")
    assert line_on_top(manual) == "Stop at an event"
    click_link(manual, "in contact")
    assert (manual.contents.currentItem().text(), line_on_top(manual)) == ("Events", "Contact")
    manual.back.click()
    assert (manual.reader.page, line_on_top(manual)) == ("window.md", "Stop at an event")


def test_a_link_to_the_outside_opens_nothing(manual):
    manual.reader.anchorClicked.emit(QUrl("../README.md"))
    assert (manual.reader.page, manual.back.isEnabled()) == ("window.md", False)


def test_a_page_is_chosen_from_the_list(manual):
    [item] = manual.contents.findItems("Solvers", Qt.MatchFlag.MatchExactly)
    at = manual.contents.visualItemRect(item).center()
    QTest.mouseClick(manual.contents.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert manual.reader.page == "solvers.md"


def test_enter_finds_a_word_on_every_page_that_has_it(manual):
    QTest.keyClicks(manual.search, "TUSTIN")
    seen = set()
    for _ in range(manual.contents.count()):
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
        assert manual.reader.textCursor().selectedText().lower() == "tustin"
        assert manual.reader.viewport().rect().contains(manual.reader.cursorRect().center())
        seen.add(manual.reader.page)
    assert seen == {path.name for path in MANUAL.glob("*.md") if "tustin" in path.read_text("utf-8").lower()}


def test_a_word_that_no_page_has_is_said_to_be_missing(manual):
    QTest.keyClicks(manual.search, "(zebra[\r")
    assert (manual.nothing_found.isVisible(), manual.contents.count()) == (True, 0)


def test_the_place_stays_through_a_resize_and_another_theme(manual, qtbot):
    manual.open_at("window.md#stop-at-an-event")
    manual.resize(620, 500)
    qtbot.wait(1)
    look.use(DARK)
    qtbot.wait(1)
    assert line_on_top(manual) == "Stop at an event"
    link = QTextCursor(manual.reader.document().find("in contact"))
    assert link.charFormat().foreground().color() == look.colour("accent")


def test_f1_opens_the_manual_at_what_is_on_show(open_window):
    teacher = open_window("ball")
    teacher.press("F1")
    manual = shown_manual(teacher)
    assert (manual.reader.page, manual.reader.textCursor().selectedText()) == ("demonstrations.md", "ball")
    assert not manual.language_note.isVisible()
    teacher.open_view("accuracy")
    teacher.press("F1")
    assert (shown_manual(teacher), manual.reader.page, line_on_top(manual)) == (manual, "solvers.md", "Accuracy")
    teacher.press("Ctrl+E")
    teacher.click(teacher.window.workspace.editor.tabs[1])
    teacher.press("F1")
    assert line_on_top(manual) == "Add an event"


def test_a_menu_that_takes_the_keys_is_not_lent_the_manual(open_window):
    window = open_window("ball").window
    menu = QMenu(window)
    QApplication.instance().focusChanged.emit(None, menu)
    assert menu.actions() == []


def test_f1_works_over_a_modal_box_and_in_japanese(open_window):
    teacher = open_window(model_of("x' = -x; x(0) = 1"))
    teacher.window.menus.languages["ja"].trigger()
    teacher.wait()
    teacher.page.show_table("t,x\n0,1\n1,0.4\n2,0.1")
    box = teacher.window.findChild(TableDialog)
    box.activateWindow()
    wait_until(lambda: box.focusWidget() is not None and box.focusWidget().hasFocus())
    QTest.keyClick(box.focusWidget(), Qt.Key.Key_F1)
    manual = shown_manual(teacher)
    assert (manual.parent(), line_on_top(manual)) == (box, "Bring a table in")
    assert manual.language_note.isVisible()
    box.close()
