"""The dialog that makes exercise sheets."""

from visualiser.gui.worksheets.dialog import WorksheetDialog

__all__ = ["WorksheetDialog"]
