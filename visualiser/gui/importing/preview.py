"""Shows how a file or a paste was understood, and lets the user decide otherwise."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressDialog,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from algorithms.progress import reporting_to
from algorithms.refusal import Refused
from visualiser.data.description import summary
from visualiser.data.reading import read_source
from visualiser.data.selection import check, dataset_from, remarks, sift
from visualiser.data.sheet import Sheet
from visualiser.gui.importing.forms import ColumnsForm, ReadingForm
from visualiser.gui.importing.sheet_model import SheetModel
from visualiser.gui.importing.widgets import closing_buttons, compact, described, plain_label
from visualiser.model.dataset import Dataset
from visualiser.model.language import explain, tr

_COLUMNS_FITTED = 40


class _Cancelled(Exception):
    pass


class PreviewDialog(QDialog):
    def __init__(self, sheet: Sheet, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Preview of the data"))
        self._sheet = sheet
        self._unread: Refused | None = None  # why the reading asked for is not the one shown
        self.reading, self.columns = ReadingForm(), ColumnsForm(sheet)
        self.headline = plain_label()
        bold = self.headline.font()
        bold.setBold(True)
        self.headline.setFont(bold)
        self.model = SheetModel(sheet, self)
        self.view = described(
            QTableView(), tr("Data table"), tr("Grey rows and columns are left out")
        )
        self.view.setModel(self.model)
        self.view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.view.setTabKeyNavigation(False)
        self.view.horizontalHeader().setResizeContentsPrecision(30)
        compact(self.view)
        self.remarks = described(
            QPlainTextEdit(readOnly=True), tr("Remarks"), tr("What was assumed or left out")
        )
        self.remarks.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 16)
        self.buttons, self.use_button = closing_buttons(self)
        self._lay_out()
        self.reading.changed.connect(self._read_again)
        self.columns.changed.connect(self._update)
        self.columns.refused.connect(self._explain)
        self._show_sheet()

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(min(380, 42 * self.fontMetrics().averageCharWidth()))
        forms = QVBoxLayout(side)
        forms.setContentsMargins(0, 0, 8, 0)
        forms.setSpacing(18)
        forms.addWidget(self.reading)
        forms.addWidget(self.columns, 1)
        forms.addStretch()
        result = QVBoxLayout()
        result.addWidget(self.headline)
        result.addWidget(self.view, 1)
        result.addWidget(self.remarks)
        both = QHBoxLayout()
        both.addWidget(side)
        both.addLayout(result, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(both, 1)
        layout.addWidget(self.buttons)
        self.resize(980, 620)

    def dataset(self) -> Dataset:
        return dataset_from(self._sheet, self.columns.selection)

    def _show_sheet(self) -> None:
        self.reading.show_sheet(self._sheet)
        self.columns.show_sheet(self._sheet)
        self.columns.setVisible(self._sheet.kind == "points")
        self._update()
        for column in range(min(self.model.columnCount(), _COLUMNS_FITTED)):
            self.view.resizeColumnToContents(column)
            self.view.setColumnWidth(column, min(self.view.columnWidth(column) + 12, 240))
        if any(column.doubt for column in self._sheet.columns):
            self.reading.decimal.setFocus()

    def _update(self) -> None:
        sheet, selection = self._sheet, self.columns.selection
        self.model.show(sheet, selection, sift(sheet, selection)[0])
        said = remarks(sheet, selection)
        self.remarks.setPlainText("\n".join(f"• {remark}" for remark in said))
        self.remarks.setVisible(bool(said))
        fault = self._unread
        try:
            check(sheet, selection)
        except Refused as refusal:
            fault = fault or refusal
        self.headline.setText(explain(fault) if fault else summary(sheet, selection))
        self.use_button.setEnabled(fault is None)

    def _explain(self, refusal: Refused) -> None:
        self.headline.setText(explain(refusal))

    def _read_again(self) -> None:
        progress = QProgressDialog(tr("Reading the data…"), tr("Cancel"), 0, 1000, self)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(200)

        def follow(done: float | None) -> None:
            progress.setValue(int(999 * (done or 0)))  # which lets events through
            if progress.wasCanceled():
                raise _Cancelled

        self._unread = None
        try:
            with reporting_to(follow):
                self._sheet = read_source(self._sheet.source, self.reading.choices())
        except Refused as refusal:
            self._unread = refusal
        except _Cancelled:
            pass  # the forms go back to the sheet that is shown
        finally:
            progress.reset()
            progress.deleteLater()
        if self._unread:
            self._update()
        else:
            self._show_sheet()
