"""The stage or a graph, with its legend, as PNG, SVG or GIF."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from odegui.lab.playback import Playback
from odegui.lab.shown import Moment
from odegui.progress import Report

_FRAME_MS, _LAST_FRAME_MS = 40, 800
_MOST_FRAMES, _MOST_PIXELS = 500, 300_000_000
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


def _palette_of(pixels: NDArray[np.uint8]) -> Image.Image:
    """The first pixel has the colour of the background, which must stay exact beside a white page."""
    palette, corner = Image.fromarray(pixels).quantize(255, Image.Quantize.MAXCOVERAGE), pixels[:1, :1]
    index = np.asarray(Image.fromarray(corner).quantize(palette=palette, dither=Image.Dither.NONE)).item()
    colours = palette.getpalette() or []
    colours[3 * index : 3 * index + 3] = corner.ravel().tolist()
    palette.putpalette(colours)
    return palette


def gif(
    exhibit: Exhibit, clock: Playback, report: Report, sharpness: float = 1, most_frames: int = _MOST_FRAMES
) -> bytes:
    """The whole run at the clock's speed, or faster if that would take over 20 s. `report` cancels by raising."""
    size, seconds = exhibit.size * sharpness, (clock.t_end - clock.t_start) / (clock.rate * clock.speed)
    smooth = max(
        min(round(1000 * seconds / _FRAME_MS), _MOST_FRAMES, _MOST_PIXELS // (size.width() * size.height())), 2
    )
    count = min(smooth, most_frames)
    times = np.linspace(clock.t_start, clock.t_end, count).tolist()

    def frame(t: float) -> Image.Image:
        image = replace(exhibit, moment=clock.moment(t)).image(sharpness)
        return Image.frombytes("RGB", size.toTuple(), bytes(image.constBits()), "raw", "BGRX", image.bytesPerLine())

    def frames(palette: Image.Image) -> Iterator[Image.Image]:
        for index, t in enumerate(times):
            report(index / count)
            yield frame(t).quantize(palette=palette, dither=Image.Dither.NONE)

    # One palette for all frames is written far faster, and at half the size.
    samples = np.vstack([np.asarray(frame(t)) for t in times[:: 1 + count // 4]])
    rest, data = frames(_palette_of(samples)), io.BytesIO()
    durations = [_FRAME_MS * min(round(smooth / count), 3)] * (count - 1) + [_LAST_FRAME_MS]
    next(rest).save(data, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return data.getvalue()
