"""A layout that is worked out off the event loop, before it is needed."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QRectF

from visualiser.drawing.figure import Figure
from visualiser.drawing.layout import laid_out
from visualiser.gui.state.job import Job

_thread = ThreadPoolExecutor(1, "stepscope-layout")


class LayoutAhead:
    def __init__(self, figure: Figure, page: QRectF) -> None:
        self.figure, self._page = figure, page
        self.job = Job(_thread, partial(laid_out, figure, page))

    def suits(self, wanted: Figure, page: QRectF) -> bool:
        figure = self.figure
        return figure.runs is wanted.runs and figure.kind == wanted.kind and page == self._page
