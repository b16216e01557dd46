"""Ways for the user's own data to come in: the preview, the data table and the matrix editor."""

from visualiser.gui.importing.data_table import DataTable
from visualiser.gui.importing.matrix_dialog import MatrixDialog
from visualiser.gui.importing.preview import PreviewDialog

__all__ = ["DataTable", "MatrixDialog", "PreviewDialog"]
