"""A slide's words beside a live preview."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from visualiser.data.media import images
from visualiser.export.pages import Page, pages_of
from visualiser.export.request import Request
from visualiser.export.stills import paint_page
from visualiser.gui.dialogs.file_choosers import file_to_open
from visualiser.gui.dialogs.lecture.wording import Wording, as_typed, text_in, titled
from visualiser.gui.dialogs.messages import Button, message_box
from visualiser.gui.dialogs.progress import run_with_progress
from visualiser.gui.widgets.basics import button, describe, dialog_buttons, label
from visualiser.gui.widgets.layouts import column, holding, padded, row
from visualiser.gui.widgets.preview import PagePreview
from visualiser.model.document import END, Scene
from visualiser.model.language import explain, shown, tr
from visualiser.model.picture.theme import Theme
from visualiser.model.slide import TextSlide
from visualiser.scenes.runs import SceneRuns
from visualiser.scenes.slides.markup import faults_in

TYPING_MS = 120


class SlideEditor(QDialog):
    def __init__(self, scene: Scene, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Slide"))
        self._before, self._theme = scene, theme
        self._slide = slide = scene.slide if isinstance(scene.slide, TextSlide) else TextSlide()
        self.text = describe(QPlainTextEdit(tabChangesFocus=True), tr("Text"), "")
        self.text.setPlainText(shown(slide.text))
        name, tip = tr("Reveal lists a press at a time"), tr("Otherwise the slide opens whole.")
        self.revealing = describe(QCheckBox(name), name, tip)
        self.revealing.setChecked(scene.positions.get(scene.tab) != END)
        self.picture = button("", tr("It goes beside the text."), pressed=self._change_picture)
        help_ = label(
            tr(
                "Start a line with - or 1. for a list, and with # for a heading. Write **bold**, "
                "$x^2$ for a formula, and $$x^2$$ for one on a line of its own."
            ).replace("$$", "$\N{WORD JOINER}$"),
            "muted",
            wrap=True,
        )
        body = titled(self.text), help_, holding(row(self.revealing, None, self.picture))
        self.wording = Wording(*body)
        self.wording.show_scene(scene)
        self.preview, self.problem = PagePreview(), label(role="warning", wrap=True)
        sides = row(self.wording, column(self.preview, self.problem), spacing=16)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        self.setLayout(padded(column(sides, dialog_buttons(self), spacing=10), 14))
        for widget in body:
            widget.setVisible(isinstance(scene.slide, TextSlide))
        self.typing = QTimer(self, interval=TYPING_MS, singleShot=True)
        self.typing.timeout.connect(self._refresh)
        for changed in (self.text.textChanged, self.wording.title.textChanged):
            changed.connect(lambda: self.typing.start())
        self.wording.title.setFocus()
        self.resize(min(1180, parent.width() - 20), min(640, parent.height() - 20))
        self._refresh()

    def scene(self) -> Scene:
        scene = self.wording.applied(self._before)
        if not isinstance(scene.slide, TextSlide):
            return scene
        slide = replace(self._slide, text=as_typed(self._slide.text, text_in(self.text)))
        scene = replace(scene, slide=slide)
        return replace(scene, positions={}) if self.revealing.isChecked() else scene.at(END)

    def _refresh(self) -> None:
        scene = self.scene()
        runs = SceneRuns.of(scene)
        (page,) = pages_of([(scene, runs)], Request(theme=self._theme))
        self.preview.draw_with(lambda painter, box: _paint(painter, box, page), *page.size[:2])
        problems = list(map(explain, faults_in(runs.blocks)[:3]))
        if page.layout.left_out:
            problems.append(tr("The text does not fit. Shorten it, or go on in another slide."))
        self.problem.setText("\n".join(problems))
        has_picture = bool(self._slide.picture)
        self.picture.setText(tr("Remove the picture") if has_picture else tr("Add a picture…"))

    def _change_picture(self) -> None:
        picture: bytes | None = b""
        patterns = " ".join(f"*{suffix}" for suffix in images.SUFFIXES)
        if not self._slide.picture:
            path = file_to_open(self, "", tr("Pictures ({patterns})", patterns=patterns))
            if path:
                picture = run_with_progress(
                    self, tr("Opening…"), lambda: images.slide_picture(path)
                )
        self._slide = replace(self._slide, picture=picture or b"")
        self._refresh()

    def reject(self) -> None:
        if self.scene().at(0) == self._before.at(0) or self._may_discard():
            super().reject()

    def _may_discard(self) -> bool:
        box = message_box(self, tr("Discard your changes to this slide?"), Button.Yes | Button.No)
        box.setDefaultButton(Button.No)
        return box.exec() == Button.Yes


def _paint(painter: QPainter, box: QRectF, page: Page) -> None:
    painter.scale(*[box.width() / page.size.width] * 2)
    paint_page(painter, page, transparent=False)
