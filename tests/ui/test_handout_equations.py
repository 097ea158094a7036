"""The notes and the factors of one step, in a handout."""

from helpers import model_of

from odegui.setup.setup import Setup
from odegui.ui.handout.making import handout_of

REST = """
parameters = { s = { value = 1, hidden = true } }
presets = [{ name = "Flipped", values = { s = -1 } }]
equation_notes = [{ under = "x'", caption = "<b>Decay</b>" }]
"""


def test_a_handout_has_the_note_as_text_and_the_factor_in_its_step_alone(qapp):
    page = handout_of(Setup.of(model_of("x' = -s x; x(0) = 1", rest=REST)), "en", is_worksheet=False).text
    opening, step = page.split("</main>")[0].split("1. Flipped")
    assert "&lt;b&gt;Decay&lt;/b&gt;" in opening
    assert "<mi>s</mi>" not in opening
    assert "<mi>s</mi>" in step
