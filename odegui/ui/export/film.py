"""A run as a GIF. It plays at the true speed, or else it shows a clock and the speed."""

import io
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from odegui.numbers import reading, short
from odegui.problem import tr
from odegui.progress import Report
from odegui.ui.export.pictures import Exhibit
from odegui.ui.widgets.theme import look
from odegui.viewing.playback import Playback

_TICK_MS = 10
"""A GIF counts its time in these."""
_SMOOTH_MS, _SLOWEST_MS, _LAST_FRAME_MS = 40, 120, 800
"""How long a frame stays. Above the second, a motion falls apart into stills."""
_BLINK, _SLOWED_SECONDS = 0.25, 2.0
"""A film that would take fewer seconds than the first is slowed down to about the second."""
_MOST_FRAMES, _MOST_PIXELS = 500, 300_000_000
_EXACT_COLOURS = 4
_LEAST_SIDE = 900
"""The least pixels along a film's longer side, so that it can fill a slide."""


@dataclass(frozen=True)
class _Pace:
    frame_ms: int
    frames: int
    rate: float
    """The model's time that passes in a second."""

    @classmethod
    def of(cls, clock: Playback, most_frames: int) -> "_Pace":
        """The clock's own speed, at the cost of longer frames, unless the run is far too long or too short for it."""
        span, rate = clock.t_end - clock.t_start, clock.rate * clock.speed
        longest = (most_frames - 1) * _SLOWEST_MS / 1000
        if span > rate * longest:
            digit = 10.0 ** math.floor(math.log10(span / longest))
            rate = digit * math.ceil(span / longest / digit)
        elif 0 < span < rate * _BLINK:
            rate = float(f"{span / _SLOWED_SECONDS:.1g}")
        milliseconds = 1000 * span / rate
        frame_ms = max(_TICK_MS * math.ceil(milliseconds / (most_frames - 1) / _TICK_MS), _SMOOTH_MS)
        return cls(frame_ms, 1 + max(round(milliseconds / frame_ms), 1), rate)


def _speed_in_words(rate: float, time_unit: str) -> str:
    """Nothing for the true speed."""
    if time_unit == "s":
        return "" if rate == 1 else tr("{speed}× real time", speed=short(rate, 3))
    is_plain = rate == 1 and not time_unit
    return "" if is_plain else tr("{time} per second", time=f"{short(rate, 3)} {time_unit}".strip())


def _stamp(image: QImage, sharpness: float, now: str, widest: str, speed: str) -> None:
    """In the upper right corner, in a box that keeps its size while the digits change."""
    font, pad = look.font(0.95 * sharpness, bold=True), 0.3 * look.em * sharpness
    metrics = QFontMetricsF(font)
    width = max(map(metrics.horizontalAdvance, (widest, speed))) + 2 * pad
    box = QRectF(image.width() - width, 0, width, 2 * metrics.height() + 2 * pad)
    with QPainter(image) as painter:
        painter.fillRect(box, look.colour("card"))
        painter.setFont(font)
        painter.setPen(look.colour("ink"))
        painter.drawText(box.adjusted(pad, pad, 0, 0), Qt.AlignmentFlag.AlignLeft, f"{now}\n{speed}")


def _palette_of(pixels: NDArray[np.uint8]) -> Image.Image:
    """The colours of the largest flat areas stay exact, such as a background beside a white page."""
    whole = Image.fromarray(pixels)
    palette = whole.quantize(255, Image.Quantize.MAXCOVERAGE)
    counted = sorted(whole.getcolors(whole.width * whole.height) or [])[-_EXACT_COLOURS:]
    commonest = np.array([[colour for _, colour in counted]], np.uint8)
    indices = np.asarray(Image.fromarray(commonest).quantize(palette=palette, dither=Image.Dither.NONE))
    colours = palette.getpalette() or []
    for index, colour in zip(indices[0].tolist(), commonest[0].tolist(), strict=True):
        colours[3 * index : 3 * index + 3] = colour
    palette.putpalette(colours)
    return palette


def gif(
    exhibit: Exhibit,
    clock: Playback,
    time_unit: str,
    report: Report,
    sharpness: float = 1,
    most_frames: int = _MOST_FRAMES,
    show_speed: Callable[[str], object] | None = None,
) -> bytes:
    """The whole run. `report` cancels by raising. A picture with a clock of its own gives `show_speed`."""
    size = exhibit.size * sharpness
    pace = _Pace.of(clock, max(min(most_frames, _MOST_PIXELS // (size.width() * size.height())), 2))
    times = np.linspace(clock.t_start, clock.t_end, pace.frames).tolist()
    speed = _speed_in_words(pace.rate, time_unit)
    if show_speed:
        show_speed(speed)

    def clock_face(t: float) -> str:
        return f"t = {reading(t, clock.t_end - clock.t_start, 3)} {time_unit}"

    widest = max(map(clock_face, times), key=len)

    def frame(t: float) -> Image.Image:
        image = replace(exhibit, moment=replace(clock.moment(t), is_running=True)).image(sharpness)
        if speed and not show_speed:
            _stamp(image, sharpness, clock_face(t), widest, speed)
        return Image.frombytes("RGB", size.toTuple(), bytes(image.constBits()), "raw", "BGRX", image.bytesPerLine())

    def frames(palette: Image.Image) -> Iterator[Image.Image]:
        for index, t in enumerate(times):
            report(index / pace.frames)
            yield frame(t).quantize(palette=palette, dither=Image.Dither.NONE)

    # One palette for all frames is written far faster, and at half the size.
    samples = np.vstack([np.asarray(frame(t)) for t in times[:: 1 + pace.frames // 4]])
    rest, data = frames(_palette_of(samples)), io.BytesIO()
    durations = [pace.frame_ms] * (pace.frames - 1) + [_LAST_FRAME_MS]
    next(rest).save(data, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return data.getvalue()


def gif_for_a_slide(exhibit: Exhibit, clock: Playback, time_unit: str, report: Report) -> bytes:
    sharpness = max(1, _LEAST_SIDE / max(exhibit.size.width(), exhibit.size.height()))
    return gif(exhibit, clock, time_unit, report, sharpness)
