"""Starts the program: its windows, work left by a crash, and unexpected errors."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QAbstractEventDispatcher, QDateTime, QLocale, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from algorithms.refusal import Refused
from visualiser.gui.dialogs.messages import error_box, message_box, show_refusal
from visualiser.gui.dialogs.progress import run_with_progress
from visualiser.gui.shell.appearance import apply_theme
from visualiser.gui.shell.preferences import Preferences
from visualiser.gui.shell.preloading import Preloader
from visualiser.gui.shell.recovery import Copy, left_behind
from visualiser.gui.shell.window import Window
from visualiser.gui.state.job import TURNS
from visualiser.gui.state.saved_state import SavedState
from visualiser.gui.widgets.safety import collect_on_this_thread
from visualiser.model.document import Work
from visualiser.model.files import STOP_SIGNALS
from visualiser.model.language import tr
from visualiser.model.picture.theme import LIGHT
from visualiser.scenes.work.sources import open_saved

Role = QMessageBox.ButtonRole


class Program:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.windows: list[Window] = []
        self._reporting = False

    def open_window(self, work: Work) -> Window:
        self.windows.append(Window(work, self.preferences))
        self.windows[-1].show()
        return self.windows[-1]

    def offer_recovery(self, untouched: Window | None) -> None:
        """The first copy may go into a window that has nothing of the user's; others get theirs."""
        copies = left_behind()
        for index, copy in enumerate(copies, 1):
            work = self._recovered(copy, f"({index}/{len(copies)}) " if len(copies) > 1 else "")
            if work is None:
                copy.lock.unlock()
                continue
            window, untouched = untouched or self.open_window(work), None
            saved = SavedState.recovered(copy.origin, copy.path.stat().st_mtime_ns)
            window.session.start_over(work, saved)
            window.recovery.adopt(copy)

    def _recovered(self, copy: Copy, count: str) -> Work | None:
        parent = self.windows[0]
        text = tr(
            "Stepscope closed with unsaved work in “{file}”, last changed on {date}. Restore it?",
            file=copy.origin.name if copy.origin else tr("Untitled"),
            date=QLocale().toString(
                QDateTime.fromSecsSinceEpoch(int(copy.path.stat().st_mtime)),
                QLocale.FormatType.ShortFormat,
            ),
        )
        box = message_box(parent, count + text, QMessageBox.StandardButton.NoButton)
        restore = box.addButton(tr("Restore"), Role.AcceptRole)
        discard = box.addButton(tr("Discard"), Role.DestructiveRole)
        box.addButton(tr("Ask next time"), Role.RejectRole)
        box.setDefaultButton(restore)
        box.exec()
        if box.clickedButton() is discard:
            copy.remove()
        if box.clickedButton() is not restore:
            return None
        return run_with_progress(parent, tr("Opening…"), lambda: open_saved(copy.path))

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """One box at a time: an error in painting would raise another at every frame."""
        sys.__excepthook__(kind, error, trace)
        if not self._reporting:
            self._reporting = True
            QTimer.singleShot(0, lambda: self._show_error(error))

    def _show_error(self, error: BaseException) -> None:
        for window in self.windows:
            window.context.player.stop()
        active = QApplication.activeWindow() or self.windows[0]
        error_box(getattr(active, "main", active), error).exec()  # never on the audience's screen
        self._reporting = False


def tune_threads() -> object:
    """Returns what must be kept for as long as the program runs."""
    sys.setswitchinterval(0.0005)  # a busy worker thread gives way to the event loop at once
    loop = QAbstractEventDispatcher.instance()
    loop.awake.connect(TURNS.loop_turned.set)
    TURNS.wake_loop = loop.wakeUp
    return collect_on_this_thread()


def refuse_to_start(refusal: Refused) -> None:
    _app = QApplication.instance() or QApplication(["stepscope"])
    for stop in STOP_SIGNALS:  # no Python runs while the box waits, so no handler would
        signal.signal(stop, signal.SIG_DFL)
    apply_theme(LIGHT)
    show_refusal(None, refusal)


def run(
    work: Work, file: tuple[Work, Path] | None, untouched: bool, language: str | None, notice: str
) -> int:
    """`file` is the saved work that this came from, before the command's options changed it."""
    app = QApplication(["stepscope"])
    app.setApplicationName("Stepscope")
    _collector = tune_threads()
    program = Program(Preferences(language))
    window = program.open_window(work)
    sys.excepthook = program.report
    if file:
        window.session.mark_saved(*file)
        program.preferences.remember(file[1])
    if notice:
        QTimer.singleShot(0, window, lambda: window.session.noticed.emit(notice))
    QTimer.singleShot(0, window, lambda: program.offer_recovery(window if untouched else None))
    preloader = Preloader()
    for stop in (signal.SIGINT, *STOP_SIGNALS):  # asks nothing, and leaves the recovery copy
        signal.signal(stop, lambda number, _: app.exit(128 + number))
    status = app.exec()
    preloader.stop()
    for window in program.windows:  # after a signal they are still open, and may be computing
        window.session.runner.stop()
    return status
