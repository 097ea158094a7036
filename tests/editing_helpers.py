from PySide6.QtCore import Qt


def new_model(open_window, text):
    teacher = open_window(None)
    teacher.click(teacher.window.workspace.selector.new)
    editor = teacher.window.workspace.editor
    type_in(teacher, editor.box, text)
    return teacher, editor


def type_in(teacher, field, text):
    for number, line in enumerate(text.split("\n")):
        if number:
            teacher.bot.keyClick(field, Qt.Key.Key_Return)
        teacher.bot.keyClicks(field, line)
    teacher.wait()


def underlined(editor):
    return "".join(each.cursor.selectedText() for each in editor.box.extraSelections())


def offered(editor):
    return [button.text() for button in editor.advice.offers if button.isVisible()]
