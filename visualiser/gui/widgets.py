"""Small pieces that the whole window is built from."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import pairwise

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSlider,
    QStyle,
    QVBoxLayout,
    QWidget,
)

SPACING = 10


def plain_tip(text: str) -> str:
    """Qt reads markup in tooltips, so text must be escaped to stay text."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def plain_caption(text: str) -> str:
    """On a button or in a menu, a single & would mark a shortcut."""
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet selects on."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()
        QCoreApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))  # paddings may differ


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def frame(role: str) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def button(
    text: str, tip: str, role: str = "", pressed: Callable[[], object] | None = None
) -> QPushButton:
    """It takes the focus from the Tab key alone, so that a click leaves the keys to the player."""
    made = QPushButton(plain_caption(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)  # Enter presses it, since Space plays
    describe(made, text, tip)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def menu_button(menu: QMenu, tip: str) -> QPushButton:
    made = button(menu.menuAction().iconText(), tip, "menu")
    made.setMenu(menu)
    return made


def action_button(action: QAction, role: str = "flat", text: str | None = None) -> QPushButton:
    """A button that does what a menu's action does, and follows its state."""
    made = button("", "", role)
    _name_after(made, action)
    if text is not None:
        made.setText(text)
    made.setCheckable(action.isCheckable())
    made.setChecked(action.isChecked())
    made.setEnabled(action.isEnabled())
    made.clicked.connect(action.trigger)
    made.clicked.connect(lambda: made.setChecked(action.isChecked()))
    action.toggled.connect(made.setChecked)
    action.enabledChanged.connect(made.setEnabled)
    return made


def follow_action(made: QPushButton, action: QAction, visible: bool = True) -> None:
    """For an action whose name depends on the lesson."""
    made.setVisible(visible and action.isVisible())
    if action.isVisible():
        _name_after(made, action)


def _name_after(made: QPushButton, action: QAction) -> None:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setText(plain_caption(action.iconText()))
    describe(made, action.iconText(), f"{action.toolTip()} ({keys})" if keys else action.toolTip())


def _filled(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], spacing: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    """None stands for a stretch."""
    layout = QHBoxLayout()
    _filled(layout, items, spacing)
    return layout


def column(*items: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, items, spacing)
    return layout


def holding(layout: QLayout, role: str = "clear", margins: tuple[int, int] = (0, 0)) -> QFrame:
    made = frame(role)
    layout.setContentsMargins(*margins, *margins)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def dialog_buttons(dialog: QDialog) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, dialog)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    buttons.button(kinds.Ok).setDefault(True)
    return buttons


def finish_typing() -> None:
    """A box hands over what was typed when it loses the focus."""
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and box.isModified():
        box.window().setFocus()


def tab_through(first: QWidget, added: Iterable[QWidget]) -> None:
    """Qt puts new widgets last in the order of the Tab key; these follow `first`."""
    inside = (each for widget in added for each in (widget, *widget.findChildren(QWidget)))
    stops = [each for each in inside if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for before, after in pairwise([first, *(s for s in stops if s.window() is first.window())]):
        QWidget.setTabOrder(before, after)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Slider(QSlider):
    """A press anywhere takes the handle there."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        along, span = round(event.position().x()) - 9, self.width() - 18
        self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), along, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class Flow(QLayout):
    """A row that wraps when the window is narrow."""

    def __init__(self, spacing: int = 2) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._arranged(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(100, self.heightForWidth(10_000))

    def wraps_at(self, width: int) -> bool:
        return self.heightForWidth(width) > self.sizeHint().height()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._arranged(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def _arranged(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        placed: list[tuple[QLayoutItem, QRect]] = []
        x = y = 0
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint()
                if x and x + size.width() > width:
                    x, y = 0, max(box.bottom() for _, box in placed) + 1 + self.spacing()
                placed.append((item, QRect(QPoint(x, y), size)))
                x += size.width() + self.spacing()
        return placed
