"""The Graphs view."""

from odegui.ui.views.graphs.view import GraphsView

VIEW = GraphsView
