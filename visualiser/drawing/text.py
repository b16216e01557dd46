"""Measuring and drawing plain text. Nothing here reads markup."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from visualiser.drawing.medium import LINE_HEIGHT, SMALL
from visualiser.drawing.style import font

_MEASURED_AT = 100
# A short bracket, such as (1, 0, 2) or {2, 3}, stays whole, as does the start of “o = 1”.
WORD = re.compile(r"(?:\b\w\S? = )?(?:\([^()]{,20}\)|\{[^{}]{,20}\}|[^ ])+")


@lru_cache(maxsize=4000)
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


class Written(NamedTuple):
    text: str
    size: float
    bold: bool
    from_device: QTransform  # to where its line starts at (0, 0)

    def index_at(self, at: QPointF) -> int | None:
        """Of the character under a point of the painter's device."""
        at = self.from_device.map(at)
        ends = range(1, len(self.text) + 1)
        index = bisect_right(
            ends, at.x(), key=lambda n: text_width(self.text[:n], self.size, self.bold)
        )
        return (
            index if at.x() >= 0 and index < len(ends) and abs(at.y()) < 0.7 * self.size else None
        )


_noted: ContextVar[list[Written] | None] = ContextVar("noted", default=None)


def written_by(paint: Callable[[], object]) -> list[Written]:
    """Each line of text that this painting draws."""
    lines: list[Written] = []
    token = _noted.set(lines)
    try:
        paint()
    finally:
        _noted.reset(token)
    return lines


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
    if (noted := _noted.get()) is not None:
        noted.append(Written(text, size, bold, painter.transform().translate(x, y).inverted()[0]))
    painter.setFont(font(round(size), bold))
    painter.setPen(colour)
    painter.drawText(QPointF(x, y + 0.36 * round(size)), text)


@lru_cache(maxsize=512)
def wrapped(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    lines: list[str] = []
    space = text_width(" ", size, bold)
    for paragraph in text.splitlines():
        line: list[str] = []
        used = -space
        for word in (p for w in WORD.findall(paragraph) for p in word_pieces(w, width, size, bold)):
            length = space + text_width(word, size, bold)
            if line and used + length > width:
                lines.append(" ".join(line))
                line, used = [], -space
            line.append(word)
            used += length
        lines.append(" ".join(line))
    return tuple(lines)


def word_pieces(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    """A word that is longer than a line goes on in the next."""
    while len(word) > 1 and text_width(word, size, bold) > width:
        ends = range(1, min(len(word), 300))
        end = max(bisect_right(ends, width, key=lambda n: text_width(word[:n], size, bold)), 1)
        yield word[:end]
        word = word[end:]
    yield word


def paragraph_height(text: str, width: float, size: float, bold: bool = False) -> float:
    return len(wrapped(text, width, size, bold)) * size * LINE_HEIGHT


def fitting_size(text: str, box: QRectF, size: float, bold: bool = False) -> float:
    """The largest size, from the one given down to the floor, at which a paragraph fits a box."""
    while size > SMALL and paragraph_height(text, box.width(), size, bold) > box.height() + 0.5:
        size -= 1
    return size


def lines_within(text: str, box: QRectF, size: float, bold: bool = False) -> list[str]:
    """Where they do not all fit, the last says so with an ellipsis."""
    lines = list(wrapped(text, box.width(), size, bold))
    room = int((box.height() + 0.5) / (size * LINE_HEIGHT))
    if len(lines) > room > 0:
        lines[room - 1] = elided(lines[room - 1] + " …", box.width(), size, bold)
    return lines[: max(room, 0)]


def draw_paragraph(
    painter: QPainter, box: QRectF, text: str, colour: QColor, size: float, bold: bool = False
) -> None:
    """From the top of the box."""
    size = fitting_size(text, box, size, bold)
    for index, line in enumerate(lines_within(text, box, size, bold)):
        y = box.top() + (index + 0.5) * size * LINE_HEIGHT
        draw_text(painter, box.left(), y, line, colour, size, bold, "left")


def flowed(widths: Iterable[float], room: float, gap: float) -> list[tuple[float, int]]:
    """Where each of these starts, and on which line, when they are set like words."""
    places, x, line = [], 0.0, 0
    for width in widths:
        if x and x + width > room + 0.5:
            x, line = 0.0, line + 1
        places.append((x, line))
        x += width + gap
    return places
