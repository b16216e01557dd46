"""Many lines or sprites in one call. Import it late: pyqtgraph takes 0.1 s to load."""

from typing import Any

from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap

from algorithms.numeric import Floats, Integers


def draw_lines(painter: QPainter, starts: Floats, ends: Floats) -> None:
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(starts))
    columns = lines.ndarray()
    columns[:, :2], columns[:, 2:] = starts, ends
    painter.drawLines(*lines.drawargs())


def draw_sprites(
    painter: QPainter, page: Floats, sheet: QPixmap, sprites: Integers, scale: float
) -> None:
    """The sheet is a row of squares, with `scale` of its pixels to a figure pixel."""
    side = sheet.height()
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(page))
    columns = fragments.ndarray()
    columns[:, 0:2] = page
    columns[:, 2] = sprites * side
    columns[:, 3:] = 0, side, side, 1 / scale, 1 / scale, 0, 1
    arguments: tuple[Any, ...] = (*fragments.drawargs(), sheet)
    painter.drawPixmapFragments(*arguments)
