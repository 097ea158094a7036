"""What a widget can ask the page or the window to do for it."""

from PySide6.QtCore import QObject, Signal


class Requests(QObject):
    card = Signal(str)
    """The user wants to change how the quantity of that name is shown."""
    table = Signal()
    """The user wants to change how the table of measurements is matched."""
    new_table = Signal()
    entries = Signal(object)
    """The user wants these entries written into the model's file, by their keys."""
