"""Colours, type size and the style sheet, in light and dark."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from odegui.bundled import resource

Paint = str | float
"""A colour's name, or a place from 0 to 1 on the colour scale."""


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    colours: dict[str, str]
    scale: tuple[str, ...]
    """It grows steadily lighter, so that it also reads without colour."""


# The data colours follow Okabe and Ito's palette, adjusted for contrast with each background.
LIGHT = Theme(
    "light",
    {
        "window": "#e9edf2",
        "card": "#ffffff",
        "inset": "#ffffff",
        "field": "#f4f6f9",
        "line": "#cdd4de",
        "grid": "#e8ecf1",
        "ink": "#1b2430",
        "muted": "#566273",
        "accent": "#0b63b6",
        "on_accent": "#ffffff",
        "wash": "#dcebfa",
        "shade": "#a5c8ec",
        "alert": "#b3261e",
        "blue": "#0072b2",
        "orange": "#e08e00",
        "green": "#009268",
        "red": "#d1480e",
        "purple": "#b04f96",
        "sky": "#3aa0dc",
        "yellow": "#d4b500",
        "brown": "#8a5a2b",
        "grey": "#7d8896",
    },
    ("#2c1f85", "#8a2a9b", "#d84f68", "#f5a524"),
)
DARK = Theme(
    "dark",
    {
        "window": "#11151b",
        "card": "#1c222b",
        "inset": "#1c222b",
        "field": "#272f3b",
        "line": "#3d4858",
        "grid": "#272f3a",
        "ink": "#eef2f7",
        "muted": "#a6b1c0",
        "accent": "#5db0f7",
        "on_accent": "#0c1620",
        "wash": "#203a55",
        "shade": "#3c6590",
        "alert": "#ff9a8f",
        "blue": "#3f9df0",
        "orange": "#f5ac2a",
        "green": "#2cc595",
        "red": "#ff7440",
        "purple": "#e08cc6",
        "sky": "#8fd4fa",
        "yellow": "#f0e442",
        "brown": "#c08d58",
        "grey": "#98a3b2",
    },
    ("#5a5fd8", "#bd5cc4", "#f7816c", "#fbe35a"),
)


def _recoloured(theme: Theme, **colours: str) -> Theme:
    return Theme(theme.name, theme.colours | colours, theme.scale)


_SPACE = _recoloured(DARK, card="#0b1426", grid="#1b2842", ink="#ffffff", zenith="#0b1426", horizon="#0b1426")
_BACKDROPS = {
    ("space", "light"): _SPACE,
    ("space", "dark"): _SPACE,
    ("sky", "light"): _recoloured(
        LIGHT, card="#d9edfc", grid="#b7d3ea", zenith="#bfe0fb", horizon="#f1f8fe", grass="#8cc766"
    ),
    ("sky", "dark"): _recoloured(
        DARK, card="#1a2c44", grid="#2c425e", zenith="#111d33", horizon="#24405c", grass="#3c6e35"
    ),
}


def _mixed(front: QColor, back: QColor, strength: float) -> QColor:
    channels = ((front.red(), back.red()), (front.green(), back.green()), (front.blue(), back.blue()))
    red, green, blue = (round(b + strength * (a - b)) for a, b in channels)
    return QColor(red, green, blue)


@lru_cache(maxsize=2000)
def _colour(theme: Theme, paint: Paint, opacity: float) -> QColor:
    if isinstance(paint, str):
        colour = QColor(theme.colours[paint])
    else:
        index = min(int(along := paint * (len(theme.scale) - 1)), len(theme.scale) - 2)
        colour = _mixed(QColor(theme.scale[index + 1]), QColor(theme.scale[index]), along - index)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=2000)
def _faded(theme: Theme, paint: Paint, strength: float) -> QColor:
    return _mixed(_colour(theme, paint, 1), _colour(theme, "card", 1), strength)


@lru_cache(maxsize=200)
def _as_text(theme: Theme, paint: Paint) -> QColor:
    return _mixed(_colour(theme, paint, 1), _colour(theme, "ink", 1), 0.8)


@lru_cache(maxsize=200)
def _font(pixels: int, bold: bool) -> QFont:
    font = QApplication.font()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


class Look(QObject):
    """The current theme. Whatever paints with its colours redraws on `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.em = 14
        """The height of ordinary text, in pixels. Other sizes follow from it."""

    def install(self, application: QApplication) -> None:
        application.setStyle("Fusion")
        # Without a screen, Windows and bare servers have no fonts at all, though Qt may still list some names.
        if not QFontMetrics(application.font()).inFontUcs4(ord("A")):
            number = QFontDatabase.addApplicationFontFromData((files("ziafont.fonts") / "DejaVuSans.ttf").read_bytes())
            application.setFont(QFont(QFontDatabase.applicationFontFamilies(number)))
        self.theme = DARK if application.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT

    def use(self, theme: Theme, em: int | None = None) -> None:
        """Widgets that exist keep their sizes when `em` changes."""
        self.theme, self.em = theme, em or self.em
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setStyleSheet("")  # under a sheet, a new font or palette is many times slower to spread
        application.setFont(self.font())
        role = QPalette.ColorRole
        palette = QPalette(self.colour("field"), self.colour("window"))
        for name, roles in {
            "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
            "card": (role.Base, role.ToolTipBase),
            "accent": (role.Highlight, role.Accent, role.Link),
            "on_accent": (role.HighlightedText,),
            "muted": (role.PlaceholderText,),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(name))
        application.setPalette(palette)
        sizes = {
            "em": self.em,
            "title": round(1.5 * self.em),
            "knob": self.em + self.em % 2,
            "knob_radius": (self.em + 1) // 2,
        }
        sizes["knob_margin"] = (4 - sizes["knob"]) // 2
        sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
        pictures = resource("pictures").as_posix()
        application.setStyleSheet(sheet.substitute(theme.colours | sizes, pictures=pictures, theme=theme.name))
        self.changed.emit()

    def theme_on(self, backdrop: str) -> Theme:
        """The colours that stand out from a scene's backdrop."""
        return _BACKDROPS.get((backdrop, self.theme.name), self.theme)

    @contextmanager
    def painting_in(self, theme: Theme) -> Iterator[None]:
        """For one picture. No widget is told."""
        usual, self.theme = self.theme, theme
        try:
            yield
        finally:
            self.theme = usual

    def colour(self, paint: Paint, opacity: float = 1.0) -> QColor:
        """Like the fonts, it is shared, and must not be changed."""
        return _colour(self.theme, paint, opacity)

    def faded(self, paint: Paint, strength: float) -> QColor:
        """Mixed with the card's colour. Unlike a translucent line, it does not darken where it overlaps itself."""
        return _faded(self.theme, paint, strength)

    def as_text(self, paint: Paint) -> QColor:
        """A line's colour, a little nearer to the ink, since letters are thinner."""
        return _as_text(self.theme, paint)

    def font(self, scale: float = 1.0, bold: bool = False) -> QFont:
        return _font(round(self.em * scale), bold)

    def px(self, ems: float) -> int:
        return round(ems * self.em)


look = Look()
