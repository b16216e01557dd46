"""Drop-down lists for a dialog. Unlike the sidebar's, they take the focus and fit their text."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox

from visualiser.gui.widgets import describe
from visualiser.model.language import shown


def choice_box(name: str, tip: str, options: Mapping[Any, str], chosen: object = None) -> QComboBox:
    box = QComboBox()
    describe(box, name, tip)
    for value, text in options.items():
        box.addItem(shown(text), value)
    select(box, chosen)
    return box


def select(box: QComboBox, value: object) -> None:
    """The first option stands in for a value that is not offered."""
    box.setCurrentIndex(max(box.findData(value), 0))
