"""A layout that is worked out off the event loop, before it is needed."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QRectF

from visualiser.drawing.figure import Figure
from visualiser.drawing.layout import Layout, laid_out
from visualiser.gui.state.job import Job

_thread = ThreadPoolExecutor(1, "stepscope-layout")


def _ready_to_paint(figure: Figure, page: QRectF, scale: float) -> Layout:
    layout = laid_out(figure, page)
    if layout.slide:
        from visualiser.drawing.slide.layout import PdfLayout

        if isinstance(layout.slide, PdfLayout):
            layout.slide.image(scale)
    return layout


class LayoutAhead:
    def __init__(self, figure: Figure, page: QRectF, scale: float) -> None:
        """`scale` is the screen's pixels to a figure pixel."""
        self.figure, self._page = figure, page
        self.job = Job(_thread, partial(_ready_to_paint, figure, page, scale))

    def suits(self, wanted: Figure, page: QRectF) -> bool:
        figure = self.figure
        return figure.runs is wanted.runs and figure.kind == wanted.kind and page == self._page
