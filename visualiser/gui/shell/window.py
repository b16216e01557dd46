"""The main window: it owns the state, and redraws the widgets when that changes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QMainWindow, QToolTip, QWidget

from visualiser.gui.shell.appearance import apply_language, apply_theme
from visualiser.gui.shell.files import Files, contents
from visualiser.gui.shell.menus import Menus
from visualiser.gui.shell.preferences import Preferences
from visualiser.gui.shell.recovery import Recovery
from visualiser.gui.shell.workspace import Workspace
from visualiser.gui.state.context import Context
from visualiser.gui.state.mode import ADD, Mode, State
from visualiser.gui.widgets.basics import announce
from visualiser.gui.widgets.safety import contained
from visualiser.model.document import Work
from visualiser.model.language import language, tr

if TYPE_CHECKING:
    from visualiser.gui.shell.talk.windows import TalkWindows


class Window(QMainWindow):
    def __init__(self, work: Work, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        mode = Mode(State(theme=preferences.theme, text_sizes=preferences.text_sizes))
        self.context = context = Context.of(work, mode, self._new_timer)
        self.session = session = context.session
        self.files = Files(self, context, preferences)
        self.recovery = Recovery(session, self)
        self.talk: TalkWindows | None = None  # from the first talk on
        self._lesson = context.lesson
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.resize((self.screen().availableSize() - QSize(4, 32)).boundedTo(QSize(1440, 880)))
        self.restoreGeometry(preferences.geometry)
        apply_language(preferences.language, preferences.region)
        apply_theme(context.mode.theme)
        self._build()
        for signal in (session.changed, context.player.changed, context.navigator.changed):
            signal.connect(self.refresh)
        session.changed.connect(QToolTip.hideText)  # a list of terms would hide the next step
        context.mode.changed.connect(self._follow_mode)
        preferences.changed.connect(self._follow_preferences)
        # Through the window, as the widgets are built anew for another language.
        context.player.moved.connect(lambda: self.workspace.figure_area.view.show_frame())
        session.pointed_changed.connect(lambda: self.workspace.figure_area.show_pointed())
        session.noticed.connect(self._show_notice)
        session.noticed.connect(partial(announce, self))
        session.runner.progressed.connect(lambda: self.workspace.transport.show_progress())

    def _new_timer(self, interval: int, call: Callable[[], None]) -> QTimer:
        timer = QTimer(self, interval=interval, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(call)
        return timer

    def _build(self) -> None:
        self._language = language()
        self.menus = Menus(self, self.context, self.files, lambda: self.workspace.figure_area.view)
        self.workspace = Workspace(self.context, self.menus.buttons)
        self.setCentralWidget(self.workspace)
        self.setFocus()
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        if (lesson := self.context.lesson) is not self._lesson:
            self._lesson = lesson
            if isinstance(self.context.mode.now.tool, int):  # it was the other lesson's
                self.context.mode.set(tool=ADD)
        name = session.saved.path.name if session.saved.path else tr("Untitled")
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Stepscope")
        self.setWindowModified(session.modified)
        self.menus.actions.refresh()
        self.workspace.refresh()
        if self.talk and self.talk.presenter:
            self.talk.presenter.refresh()

    def _show_notice(self, text: str) -> None:
        presenter = self.talk.presenter if self.talk else None
        (presenter or self.workspace.figure_area).show_notice(text)

    def _follow_preferences(self) -> None:
        preferences = self.preferences
        if preferences.language != self._language:
            apply_language(preferences.language, preferences.region)
            if self.talk:
                self.talk.withdraw()
            self.menus.retire()
            self._build()
        self.context.mode.set(theme=preferences.theme, text_sizes=preferences.text_sizes)
        if self.context.mode.now.presenting:  # the audience's screen may be another
            self._follow_mode()

    def _follow_mode(self) -> None:
        mode = self.context.mode
        apply_theme(mode.theme)
        if mode.now.presenting and self.talk is None:
            from visualiser.gui.shell.talk.windows import TalkWindows

            self.talk = TalkWindows(self)
        if self.talk:
            self.talk.follow()
        self.refresh()

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()  # text follows the height

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if not self._pass_to_audience(event):
                self.hold_back(event, self.focusWidget())
            return True
        return super().event(event)

    def hold_back(self, event: QKeyEvent, focused: QWidget | None) -> None:
        """In a text box, Backspace and Delete act on the text, whatever is held with them."""
        deletes = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        event.setAccepted(deletes and isinstance(focused, QLineEdit))

    def _pass_to_audience(self, event: QKeyEvent) -> bool:
        """Keys work whichever window has the focus, unless a control here has them."""
        audience = self.talk.audience if self.talk else None
        if audience is None or self.focusWidget() not in (self, None):
            return False
        audience.take_key(event)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._pass_to_audience(event):
            self.press_key(event, self.focusWidget())

    def press_key(self, event: QKeyEvent, focused: QWidget | None) -> None:
        """Space plays, so Enter is what presses a box or a button that has the focus."""
        practice = self.context.navigator.practice
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif isinstance(focused, QAbstractButton):
            focused.click()
        elif practice and practice.over:
            self.context.navigator.forward()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(contents(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        # Later, so that the program it came from is not held up by our dialogs.
        QTimer.singleShot(0, self, partial(self.files.take, *contents(event.mimeData())))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        if not self.context.mode.now.presenting:
            self.preferences.set("geometry", self.saveGeometry())
        self.context.mode.set(presenting=False)  # or the audience's window would outlive this one
        self.context.player.stop()
        self.session.runner.stop()
        self.session.runner.forget()
        self.recovery.close()
