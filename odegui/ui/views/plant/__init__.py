"""The model as a plant: its poles, its step response, its Bode plot and its gain."""

from odegui.ui.views.plant.view import PlantView

VIEW = PlantView
