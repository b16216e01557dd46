"""Pens, brushes and the font, for a theme."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPaintEngine, QPainter, QPen
from PySide6.QtWidgets import QApplication

from algorithms.numeric import Integers
from visualiser.model.picture.marks import Colour, Ink
from visualiser.model.picture.theme import LIGHT, Theme

FAMILY = "DejaVu Sans"  # bundled: it has every subscript and sign that the lessons use
FONT_FILES = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"


@dataclass(frozen=True)
class Style:
    theme: Theme = LIGHT
    recolour: tuple[int, ...] = ()  # for each group, the one whose colour and shape it takes
    grips: bool = False  # whether to show where things can be dragged

    def group(self, group: int) -> int:
        return self.recolour[group] if 0 <= group < len(self.recolour) else group

    def groups(self, groups: Integers) -> Integers:
        if not self.recolour:
            return groups
        table = np.arange(max(int(groups.max(initial=0)) + 1, len(self.recolour)))
        table[: len(self.recolour)] = self.recolour
        return np.append(table, -1)[groups]

    def colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        return _qcolour(Theme.colour, self.theme, self._matched(colour), opacity)

    def text_colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        return _qcolour(Theme.text_colour, self.theme, self._matched(colour), opacity)

    def tint(self, colour: Colour) -> QColor:
        return QColor(self.theme.tint(self._matched(colour)))

    def pen(
        self, colour: Colour, width: float = 1.0, opacity: float = 1.0, dashed: bool = False
    ) -> QPen:
        """Its width is real, never cosmetic, so that it scales with the figure in every format."""
        pen = QPen(self.colour(colour, opacity), width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
        if dashed:
            pen.setDashPattern([8 / width, 5 / width])
        return pen

    def _matched(self, colour: Colour) -> Colour:
        return colour if isinstance(colour, Ink) else self.group(int(colour))


@lru_cache(maxsize=512, typed=True)
def _qcolour(
    named: Callable[[Theme, Colour], str], theme: Theme, colour: Colour, opacity: float
) -> QColor:
    """It is shared, so it must not be changed."""
    made = QColor(named(theme, colour))
    made.setAlphaF(min(max(opacity, 0.0), 1.0))
    return made


@lru_cache(maxsize=128)
def font(size: int, bold: bool = False) -> QFont:
    _load_fonts()
    chosen = QFont(FAMILY)
    chosen.setPixelSize(max(size, 1))
    chosen.setBold(bold)
    # Unhinted text is as wide at one scale as at another, so a layout holds at any size.
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


@cache
def _load_fonts() -> None:
    for name in FONT_FILES:
        QFontDatabase.addApplicationFontFromData(
            files("resources").joinpath("fonts", name).read_bytes()
        )


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def start_without_display() -> None:
    """Start Qt for drawing into files, unless it is running."""
    if QApplication.instance() is None:
        # Windows' own platform needs no screen, and is the only one there with the system's fonts.
        QApplication(["stepscope", *["-platform", "offscreen"] * (sys.platform != "win32")])
