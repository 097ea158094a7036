"""The Loop view."""

from odegui.ui.views.loop.view import LoopView

VIEW = LoopView
