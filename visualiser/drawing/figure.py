"""A whole figure: canvas, side views and caption, arranged for a page of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from visualiser.drawing.chart import ChartLayout
from visualiser.drawing.panel import TITLE_HEIGHT, PanelLayout, paint_title
from visualiser.drawing.plot import Plot
from visualiser.drawing.style import Style
from visualiser.drawing.text import LINE_HEIGHT, draw_paragraph
from visualiser.lessons.run import Moment
from visualiser.lessons.showing import Showing
from visualiser.model.document import Scene
from visualiser.model.picture import Ink
from visualiser.model.theme import LIGHT, Theme

PARTS = ("canvas", "table", "dendrogram", "chart", "caption")
MARGIN, GAP = 16.0, 20.0
CAPTION_SIZE, SIDE_CAPTION_SIZE, NOTE_SIZE = 21, 15, 12


@dataclass(frozen=True, eq=False)
class Figure:
    scene: Scene
    showing: Showing
    theme: Theme = LIGHT
    parts: Sequence[str] = PARTS

    def paint(self, painter: QPainter, page: QRectF, moment: Moment) -> None:
        """Draw in figure pixels, on whatever background the painter's device has."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = page.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        if "caption" in self.parts:
            caption = self.showing.narration(moment.position).caption
            self._paint_below(painter, box, caption, CAPTION_SIZE)
        count = len(self.showing.sides)
        for index, column in enumerate(_divided(box, [1.0] * count, across=True)):
            self._paint_side(painter, column, moment, index)

    def _paint_side(self, painter: QPainter, box: QRectF, moment: Moment, index: int) -> None:
        showing, side = self.showing, self.showing.sides[index]
        style = Style(self.theme, side.recolour)
        if showing.comparing:
            paint_title(painter, style, box, showing.title(index))
            box.setTop(box.top() + TITLE_HEIGHT)
            if "caption" in self.parts:
                caption = side.narration(moment.position).caption
                self._paint_below(painter, box, caption, SIDE_CAPTION_SIZE)
        panels = [panel for panel in showing.panels(index, moment) if panel.part in self.parts]
        wide = box.width() > 1.15 * box.height() and not showing.comparing
        if "canvas" in self.parts:
            share = side.lesson.side_share
            canvas, box = _divided(box, [1 - share, share], wide) if panels else (box, box)
            if note := side.space.note():
                self._paint_below(painter, canvas, note, NOTE_SIZE, lines=1, ink=Ink.MUTED)
            plot = Plot(side.axes(self.scene), canvas)
            ChartLayout(plot, side.canvas(moment, plot.visible)).paint(painter, style)
        in_a_row = box.width() > 1.6 * box.height()
        boxes = _divided(box, [panel.weight for panel in panels], in_a_row)
        for panel, panel_box in zip(panels, boxes, strict=True):
            PanelLayout(panel, panel_box).paint(painter, style)

    def _paint_below(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        size: float,
        lines: int = 2,
        ink: Ink = Ink.TEXT,
    ) -> None:
        """Take a strip off the box for the text. Its height is fixed, so steps do not jump."""
        narrow = lines > 1 and box.width() < 40 * size
        height = (lines + narrow) * size * LINE_HEIGHT
        strip = QRectF(box.left(), box.bottom() - height, box.width(), height)
        draw_paragraph(painter, strip, text, Style(self.theme).text_colour(ink), size)
        box.setBottom(strip.top() - size / 2)


def _divided(box: QRectF, weights: Sequence[float], across: bool) -> list[QRectF]:
    room = (box.width() if across else box.height()) - GAP * (len(weights) - 1)
    parts, start = [], box.left() if across else box.top()
    for weight in weights:
        size = room * weight / sum(weights)
        parts.append(
            QRectF(start, box.top(), size, box.height())
            if across
            else QRectF(box.left(), start, box.width(), size)
        )
        start += size + GAP
    return parts
