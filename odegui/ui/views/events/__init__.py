"""The event functions with their crossings, a close-up of the chosen event, and the table of all."""

from odegui.ui.views.events.view import EventsView

VIEW = EventsView
