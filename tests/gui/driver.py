"""Works a real window with mouse and key events, in the data's own coordinates."""

import time

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from visualiser.cli.arguments import parse
from visualiser.cli.source import with_options, work_from
from visualiser.gui.shell.preferences import Preferences
from visualiser.gui.shell.window import Window
from visualiser.gui.state.saved_state import SavedState
from visualiser.lessons.catalogue import TABS
from visualiser.model.dataset import Dataset
from visualiser.model.document import Work
from visualiser.scenes.work.editing import new_scene

LEFT, RIGHT, MIDDLE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.MiddleButton,
)


def tab_key(name):
    return f"Ctrl+{list(TABS).index(name) + 1}"


def three_groups():
    """What a test gets when it names no source, whatever the program itself opens with."""
    points = [(0, 1), (1, 0), (2, 1.5), (1, 6), (2.5, 7), (7, 3), (7.5, 4.5), (9, 3)]
    return new_scene(Dataset.of(points, [0] * 5 + [1] * 3), "kmeans")


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    tick = QTimer(interval=1)  # the loop waits as the program's does, and jobs work meanwhile
    tick.start()
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def pixels(widget):
    image = widget.grab().toImage()
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def in_next_dialog(act):
    """Have `act` work the next modal dialog. The list returned gets what `act` returns."""
    results = []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog.inherits("QProgressDialog"):
            QTimer.singleShot(2, look)
            return
        try:
            results.append(act(dialog))
        except BaseException:
            dialog.reject()
            raise

    QTimer.singleShot(0, look)
    return results


def press_in_next_box(caption):
    """Press a button of the next message box. The list returned gets the box's text."""

    def press(box):
        text = box.text()
        next(b for b in box.buttons() if b.text().replace("&", "") == caption).click()
        return text

    return in_next_dialog(press)


def name_in_next_dialog(path):
    def name(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    in_next_dialog(name)


class Driver:
    def __init__(self, *source, language="en", size=(1280, 800), preferences=None):
        given = source and isinstance(source[0], Work)
        options = None if given else parse(source)[1]
        work = source[0] if given else work_from(options)
        if options and not options.source:
            work = with_options(Work(three_groups()), options)
        self.window = Window(work, preferences or Preferences(language))
        self.context, self.session = self.window.context, self.window.session
        self.window.resize(*size)
        self.window.show()
        self.focus()
        self.settle()

    def focus(self):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)

    def dispose(self):
        self.session.saved = SavedState(self.session.work)
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Finish the computing, the motion and the layout."""
        wait_until(lambda: not self.session.runner.busy)
        if self.context.player.moving and not self.context.player.playing:
            self.context.player.advance(60)
        for view in self.canvases:
            view.morph.setCurrentTime(view.morph.duration())
        view = self.figure_area.view
        for _ in "measure", "lay out":
            if view.settling.isActive():
                view.settling.stop()
                view.settling.timeout.emit()
            if view.remeasured:
                view.remeasured.job.finished(within=20)
        for _ in range(3):
            QApplication.processEvents()

    @property
    def figure_area(self):
        return self.window.workspace.figure_area

    @property
    def canvases(self):
        return self.figure_area.view.canvases

    @property
    def panels(self):
        return [view for side in self.figure_area.view.panels for view in side if view.isVisible()]

    @property
    def transport(self):
        return self.window.workspace.transport

    @property
    def controls(self):
        return self.window.workspace.sidebar.form.controls

    @property
    def caption(self):
        return self.transport.caption.text

    @property
    def points(self):
        return self.session.data.points

    @property
    def settings(self):
        return self.session.scene.setups[0].settings

    @property
    def run(self):
        return self.session.runs.sides[0].run

    def pixel(self, x, y, view=None):
        view = view or self.figure_area.canvas
        plot = view.chart().plot if hasattr(view, "chart") else view.arrangement().content.plot
        return (QPointF(plot.x_at(x), plot.y_at(y)) * view.zoom).toPoint()

    def click(self, x, y, button=LEFT, view=None):
        QTest.mouseClick(view or self.figure_area.canvas, button, pos=self.pixel(x, y, view))
        self.settle()

    def hover(self, x, y, view=None):
        QTest.mouseMove(self.window.windowHandle(), self._in_window(self.pixel(x, y, view), view))

    def _in_window(self, at, view):
        return (view or self.figure_area.canvas).mapTo(self.window, at)

    def drag(self, start, end, button=LEFT, view=None):
        first, last = self.pixel(*start, view), self.pixel(*end, view)
        view = view or self.figure_area.canvas
        QTest.mousePress(view, button, pos=first)
        for at in ((first + last) / 2, last):
            QTest.mouseMove(view, at)
        QTest.mouseRelease(view, button, pos=last)
        self.settle()

    def wheel(self, view, at, notches):
        turn, keys = QPoint(0, round(120 * notches)), Qt.KeyboardModifier.NoModifier
        phase, buttons = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        event = QWheelEvent(at, view.mapToGlobal(at), QPoint(), turn, buttons, keys, phase, False)
        QApplication.sendEvent(view, event)

    def press(self, widget):
        QTest.mouseClick(widget, LEFT)
        self.settle()

    def keys(self, *sequences, settle=True):
        for sequence in sequences:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))
            if settle:
                self.settle()

    def type(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        self.keys("Return")

    def choose(self, box, text):
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        self.settle()

    def menu(self, *path):
        """Choose an entry by the texts that lead to it."""
        menu = self.window.menuBar()
        for text in path:
            action = next(a for a in menu.actions() if a.iconText() == text)
            if submenus := [m for m in menu.findChildren(QMenu) if m.menuAction() is action]:
                menu = submenus[0]
                menu.aboutToShow.emit()
        action.trigger()
        self.focus()
        self.settle()
