"""The Accuracy view."""

from odegui.ui.views.accuracy.view import AccuracyView

VIEW = AccuracyView
