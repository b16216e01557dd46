"""Text marks, placed so that they hide neither each other nor the points."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from algorithms.numeric import Floats
from visualiser.drawing.plot import Plot
from visualiser.drawing.style import Style
from visualiser.drawing.text import draw_text, text_width
from visualiser.model.picture import Ink, Text

GAP = 11.0
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}
# In order of preference; the second round stands further off.
_NEAR = np.array([(-1, -1), (1, -1), (0, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, 1)] * 2, float)
_NEAR_GAPS = _NEAR / np.hypot(*_NEAR.T)[:, None] * np.repeat([GAP, 2.4 * GAP], 8)[:, None]


def label_boxes(plot: Plot, texts: Sequence[Text], obstacles: Floats) -> list[tuple[Text, QRectF]]:
    """Where each text that is in sight goes. `obstacles` are points on the page to keep clear."""
    box = plot.box
    low, high = np.array([box.left(), box.top()]), np.array([box.right(), box.bottom()])
    # Each row is a middle and half a size.
    taken = np.zeros((len(obstacles) + len(texts), 4))
    taken[: len(obstacles), :2], taken[: len(obstacles), 2:] = obstacles, 7.0
    count = len(obstacles)
    placed = []
    for text in sorted(texts, key=lambda text: text.side == "near"):
        at = plot.page(np.array(text.at))[0]
        if not plot.axes.diagram and not ((low - 1 <= at) & (at <= high + 1)).all():
            continue
        half = np.array([text_width(text.text, text.size, text.bold) / 2 + 1, text.size * 0.55])
        if text.side == "near":
            middles = at + _NEAR * half + _NEAR_GAPS
        else:
            middles = at + np.array([_SIDES[text.side]]) * (half + 5)
        if not plot.axes.diagram:
            middles = np.maximum(np.minimum(middles, high - half), low + half)
        overlap = half + taken[:count, 2:] - np.abs(middles[:, None] - taken[:count, :2])
        middle = middles[overlap.clip(0).prod(axis=2).sum(axis=1).argmin()]
        taken[count] = *middle, *half
        count += 1
        placed.append((text, QRectF(*(middle - half), *(2 * half))))
    return placed


def paint_labels(
    painter: QPainter, style: Style, plot: Plot, texts: Sequence[Text], obstacles: Floats
) -> None:
    for text, box in label_boxes(plot, texts, obstacles):
        if text.bold and not plot.axes.diagram and text.colour is not Ink.PAPER:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(Ink.PAPER, 0.75 * text.opacity))
            painter.drawRoundedRect(box.adjusted(-2, -1, 2, 1), 4, 4)
        colour = style.text_colour(text.colour, text.opacity)
        middle = box.center()
        draw_text(painter, middle.x(), middle.y(), text.text, colour, text.size, text.bold)
