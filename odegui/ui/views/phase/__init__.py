"""One quantity against another, with the phase portrait and a cloud of nearby starts."""

from odegui.ui.views.phase.view import PhaseView

VIEW = PhaseView
