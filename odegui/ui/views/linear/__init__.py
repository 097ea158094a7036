"""The run beside its linear models: their curves, why they differ, and their matrices."""

from odegui.ui.views.linear.view import LinearView

VIEW = LinearView
