"""Runs and lays out a lecture's next scene while this one is shown, so that turning is quick."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF, QTimer

from visualiser.drawing.figure import Figure
from visualiser.gui.state.context import Context
from visualiser.gui.views.layout_ahead import LayoutAhead
from visualiser.model.document import Work
from visualiser.model.slide import TextSlide
from visualiser.scenes.runs import SceneRuns

_WAIT_MS = 100


class NextScene(QObject):
    def __init__(
        self, context: Context, figure_of: Callable[[Work, SceneRuns, bool], Figure], view: QObject
    ) -> None:
        super().__init__(view)
        self._context, self._figure_of = context, figure_of
        self._index: int | None = None
        self._page, self._scale = QRectF(), 1.0
        self.layout: LayoutAhead | None = None
        self._timer = QTimer(self, interval=_WAIT_MS, singleShot=True)
        self._timer.timeout.connect(self._prepare)

    def follow(self, page: QRectF, scale: float) -> None:
        """Once for each scene and size, so that it never competes with a drag."""
        index, self._scale = self._context.navigator.scene_after(1), scale
        if (index, page) != (self._index, self._page):
            self._index, self._page, self.layout = index, page, None
            self._timer.start()

    def _prepare(self) -> None:
        session, index = self._context.session, self._index
        if index is None or session.work.origin is None:
            return
        if (runs := session.runner.ahead(session.work.scenes[index])) is None:
            self._timer.start()
        elif not isinstance(runs.slide, TextSlide):  # which is quick once it has been read
            work = session.work.turned_to(index)
            figure = self._figure_of(work, runs, work.current.practising)
            self.layout = LayoutAhead(figure, self._page, self._scale)
