"""Many runs at once: a fan and an outcome, a bifurcation diagram, or a map."""

from odegui.ui.views.sweep.view import SweepView

VIEW = SweepView
