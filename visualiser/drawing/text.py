"""Measuring and drawing plain text. Nothing here reads markup."""

import re
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from visualiser.drawing.style import font

LINE_HEIGHT = 1.3  # times the size
_MEASURED_AT = 100
_WORD = re.compile(r"(?:\([^()]{,20}\)|[^ ])+")  # a short bracket, such as (1, 0, 2), stays whole


@lru_cache(maxsize=20_000)
def _unit_width(text: str, bold: bool) -> float:
    return QFontMetricsF(font(_MEASURED_AT, bold)).horizontalAdvance(text) / _MEASURED_AT


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _unit_width(text, bold) * round(size)


def elided(text: str, width: float, size: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width + 0.5:
        return text
    return QFontMetricsF(font(round(size), bold)).elidedText(
        text, Qt.TextElideMode.ElideRight, width
    )


def fitted(text: str, width: float, size: int, bold: bool = False) -> tuple[str, int]:
    """A line and its size: it shrinks a little before it is cut short."""
    size = max(min(size, int(width / max(text_width(text, 1, bold), 1e-9))), size - 4)
    return elided(text, width, size, bold), size


def draw_text(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    colour: QColor,
    size: float,
    bold: bool = False,
    align: Literal["left", "centre", "right"] = "centre",
) -> None:
    """One line, centred on `y`."""
    if align != "left":
        x -= text_width(text, size, bold) * (0.5 if align == "centre" else 1.0)
    painter.setFont(font(round(size), bold))
    painter.setPen(colour)
    painter.drawText(QPointF(x, y + 0.36 * round(size)), text)


@lru_cache(maxsize=256)
def wrapped(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        line, *words = _WORD.findall(paragraph) or [""]
        for word in words:
            if text_width(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}"
        lines.append(line)
    return tuple(elided(line, width, size, bold) for line in lines)


def paragraph_height(text: str, width: float, size: float, bold: bool = False) -> float:
    return len(wrapped(text, width, size, bold)) * size * LINE_HEIGHT


def fitting_size(text: str, box: QRectF, size: float, bold: bool = False) -> float:
    """The largest size, up to the one given, at which a paragraph stays inside a box."""
    while size > 8 and paragraph_height(text, box.width(), size, bold) > box.height() + 0.5:
        size -= 1
    return size


def draw_paragraph(
    painter: QPainter, box: QRectF, text: str, colour: QColor, size: float, bold: bool = False
) -> None:
    """Wrapped, shrunk if need be, and centred on the box's height."""
    size = fitting_size(text, box, size, bold)
    lines = wrapped(text, box.width(), size, bold)
    for index, line in enumerate(lines):
        y = box.center().y() + (index - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        draw_text(painter, box.left(), y, line, colour, size, bold, "left")
