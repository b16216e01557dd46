"""Explains the terms and symbols that are painted on screen: one on hover, or all from a key."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QPointF, QTimer
from PySide6.QtGui import QHelpEvent, QPainter, QPicture
from PySide6.QtWidgets import QToolTip, QWidget

from visualiser.drawing.text import Written, written_by
from visualiser.gui.dialogs.explanation import definitions
from visualiser.gui.state.session import Session
from visualiser.gui.views.painted import Painted
from visualiser.lessons.api.explanation import Term
from visualiser.model.language import tr

_OPENING_MS = 400


class _HoldOpen(QObject):
    """A tip that opens under the mouse makes it leave the window, which would close the tip."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        if app := QCoreApplication.instance():
            app.installEventFilter(self)  # after the tip's own, and so before it in turn
        QTimer.singleShot(_OPENING_MS, self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.Leave


class TermTips(QObject):
    """A view with no tip of its own passes the request up to the workspace, which this watches."""

    def __init__(self, session: Session, workspace: QWidget) -> None:
        super().__init__(workspace)
        self.session, self.workspace = session, workspace
        workspace.installEventFilter(self)

    def _terms(self) -> list[Term]:
        pages = (side.lesson.explanation for side in self.session.runs.sides)
        return list(dict.fromkeys(term for page in pages if page for term in page.terms))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return False
        view = self.workspace.childAt(event.pos())
        if isinstance(view, Painted):
            at = QPointF(view.mapFrom(self.workspace, event.pos())) / view.zoom
            pointed = [(line.text, line.index_at(at)) for line in written_on(view)]
            terms = [
                term
                for text, index in pointed
                if index is not None
                for term in self._terms()
                if any(start <= index < end for start, end in term.spans(text))
            ]
            QToolTip.showText(event.globalPos(), definitions(terms[:1]), view)
        return True

    def show_all(self) -> None:
        views = (view for view in self.workspace.findChildren(Painted) if view.isVisible())
        text = "\n".join(line.text for view in views for line in written_on(view))
        terms = [term for term in self._terms() if any(term.spans(text))]
        at = self.workspace.mapToGlobal(QPoint(self.workspace.width() // 4, 60))
        tip = definitions(terms) or tr("No term on screen needs explaining.")
        QToolTip.showText(at, tip, self.workspace)
        _HoldOpen(self)


def written_on(view: Painted) -> list[Written]:
    unseen = QPicture()
    with QPainter(unseen) as painter:
        return written_by(lambda: view.paint(painter))
