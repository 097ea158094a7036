"""The stage or a graph, with its legend, as PNG or SVG."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from odegui.viewing.shown import Moment

_DESCRIPTION_KEY = "Description"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Exhibit:
    """A picture that needs no widget to be drawn."""

    name: str
    size: QSize
    paint: Callable[[QPainter, Moment], None]
    moment: Moment
    """What a still picture of it shows."""
    description: str = ""
    """What a file of it records about the run."""

    def image(self, sharpness: float = 1) -> QImage:
        image = QImage(self.size * sharpness, QImage.Format.Format_RGB32)
        image.setText(_DESCRIPTION_KEY, self.description)
        with QPainter(image) as painter:
            painter.scale(sharpness, sharpness)
            self.paint(painter, self.moment)
        return image


def png(exhibit: Exhibit, sharpness: float = 1) -> bytes:
    buffer = QBuffer()
    exhibit.image(sharpness).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(exhibit: Exhibit, sharpness: float = 1) -> bytes:
    buffer, size = QBuffer(), exhibit.size
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The older version cannot clip.
    generator.setSize(size)
    generator.setTitle(exhibit.name)
    generator.setDescription(exhibit.description)
    generator.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInchX()))
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        exhibit.paint(painter, exhibit.moment)
    text = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode(errors="replace"))
    # Whoever opens it may lack this system's font.
    return re.sub(r'font-family="([^"]*)"', r'font-family="\1, sans-serif"', text).encode()


STILLS: dict[str, Callable[[Exhibit, float], bytes]] = {".png": png, ".svg": svg}
