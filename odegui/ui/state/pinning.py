"""Pin a document's run, and take pins away."""

from dataclasses import replace

from odegui.ui.state.document import Document
from odegui.viewing.pins import Pin, free_slot, is_pinned


def can_pin(document: Document) -> bool:
    solved, pins = document.results.live.result, document.now.pins
    if solved is None:
        return False
    return free_slot(pins) is not None and not is_pinned(solved, pins, document.results.pinned.runs)


def pin_run(document: Document) -> None:
    now, solved = document.now, document.results.live.result
    if can_pin(document) and solved and (slot := free_slot(now.pins)) is not None:
        pin = Pin(solved.setup, slot)
        if not solved.is_preview:  # Otherwise it is solved exactly, once the drag is over.
            document.results.pinned.runs[pin] = solved
        document.record(replace(now, pins=(*now.pins, pin)))


def pin_as_attempt(document: Document) -> None:
    """In place of the attempt before it. It joins the next step for Undo."""
    now, exact = document.now, document.results.exact
    others = tuple(pin for pin in now.pins if not pin.is_attempt)
    if all(pin.setup != now.setup for pin in now.pins) and (slot := free_slot(others)) is not None:
        pin = Pin(now.setup, slot, is_attempt=True)
        if exact and exact.setup == now.setup:
            document.results.pinned.runs[pin] = exact
        document.show(replace(now, pins=(*others, pin)))


def unpin(document: Document, *pins: Pin) -> None:
    document.record(replace(document.now, pins=tuple(pin for pin in document.now.pins if pin not in pins)))
