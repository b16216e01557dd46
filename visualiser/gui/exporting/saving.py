"""Asking for a file, and writing it with progress."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from algorithms.refusal import Refused
from visualiser.export.pages import View
from visualiser.export.request import Request
from visualiser.export.writing import paths_for, write
from visualiser.gui.exporting.clipboard import current_figure
from visualiser.gui.jobs import run_with_progress
from visualiser.gui.messages import Button, message_box, show_refusal
from visualiser.lessons.run import Run
from visualiser.lessons.showing import Showing
from visualiser.lessons.uses.repainting import repainting_at
from visualiser.model.document import Scene
from visualiser.model.language import tr, tr_count
from visualiser.model.theme import Theme

FORMAT_NAMES = {
    "png": "PNG",
    "svg": "SVG",
    "pdf": "PDF",
    "gif": "GIF",
    "mp4": "MP4",
    "pptx": "PowerPoint",
    "tex": "LaTeX",
    "md": "Markdown",
    "csv": "CSV",
}


def save_figure(scene: Scene, showing: Showing, theme: Theme, parent: QWidget) -> list[Path]:
    return save([(scene, showing)], current_figure(scene, showing, theme), parent)


def save_data(scene: Scene, showing: Showing, parent: QWidget) -> list[Path]:
    return save([(scene, showing)], Request("data", "csv"), parent)


def save_picture(run: Run, position: int, parent: QWidget) -> None:
    """As an indexed PNG; from the end of the run, while some pixels have no cluster."""
    repainting = repainting_at(run, position)
    if not repainting.grouping.complete:
        repainting = repainting_at(run, run.last)
    if (chosen := _ask_file(parent, tr("repainted"), "png")) is None:
        return
    path = chosen if chosen.suffix.lower() == ".png" else chosen.with_name(chosen.name + ".png")
    if path == chosen or not path.exists() or _may_replace(parent, [path]):
        run_with_progress(parent, tr("Exporting…"), lambda: repainting.save(path))


def save(views: Sequence[View], request: Request, parent: QWidget) -> list[Path]:
    """The files written: none if the user thought better of it, or was told what went wrong."""
    try:
        if request.kind != "lecture":
            views[0][1].runs()  # raises why there is none
    except Refused as refusal:
        show_refusal(parent, refusal)
        return []
    name = tr("lecture") if request.kind == "lecture" else views[0][0].tab
    chosen = _ask_file(parent, name, request.form)
    if chosen is None:
        return []
    suffix = f".{request.form}"
    path = chosen if chosen.suffix.lower() == suffix else chosen.with_name(chosen.name + suffix)
    # The file dialog has asked only about the name that was typed.
    taken = [file for file in paths_for(views, request, path) if file != chosen and file.exists()]
    if taken and not _may_replace(parent, taken):
        return []
    return run_with_progress(parent, tr("Exporting…"), lambda: write(views, request, path)) or []


def _ask_file(parent: QWidget, name: str, form: str) -> Path | None:
    dialog = QFileDialog(parent, tr("Export"), filter=f"{FORMAT_NAMES[form]} (*.{form})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(form)
    dialog.selectFile(f"{name}.{form}")
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _may_replace(parent: QWidget, taken: Sequence[Path]) -> bool:
    question = tr_count(
        "“{file}” exists already. Replace it?",
        "{n} files exist already, from “{file}” on. Replace them?",
        len(taken),
        file=taken[0].name,
    )
    box = message_box(parent, question, Button.Yes | Button.No)
    box.setDefaultButton(Button.No)
    return box.exec() == Button.Yes
