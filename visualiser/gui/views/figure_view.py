"""The figure on screen. It paints the words, and puts a view where the layout has each part."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QMouseEvent, QNativeGestureEvent, QPainter, QResizeEvent

from visualiser.drawing.figure import Figure
from visualiser.drawing.layout import Layout, hero, laid_out
from visualiser.drawing.medium import SLIDE, WINDOW
from visualiser.drawing.page import chip_boxes, paint_captions, paint_heading, paint_surroundings
from visualiser.drawing.style import Style
from visualiser.gui.state.context import Context
from visualiser.gui.state.job import POLL_MS
from visualiser.gui.views.editable_canvas import EditableCanvas
from visualiser.gui.views.ink_view import InkView
from visualiser.gui.views.layout_ahead import LayoutAhead
from visualiser.gui.views.next_scene import NextScene
from visualiser.gui.views.painted import Painted, PartView
from visualiser.gui.views.panel_view import PanelView
from visualiser.lessons.api.run import Moment
from visualiser.model.document import Work
from visualiser.model.language import shown
from visualiser.model.picture.marks import Mark
from visualiser.model.picture.panel import Listing, Panel
from visualiser.model.picture.table import Table
from visualiser.scenes.runs import USUAL_PARTS, SceneRuns
from visualiser.scenes.settings_line import settings_of

SETTLING_MS = 150  # after an edit, until the parts are measured again
_PROGRESS_HEIGHT = 3.0
_FINGER = QMarginsF(3, 6, 3, 6)  # by which a tap may miss a chip


class FigureView(Painted):
    def __init__(self, context: Context) -> None:
        super().__init__(context.mode)
        self.context, self.session = context, context.session
        self.canvases = [EditableCanvas(self.session, self.mode, side) for side in range(2)]
        self.panels: list[list[PanelView]] = [[], []]
        for side, canvas in enumerate(self.canvases):
            self._adopt(canvas, side, 0)
        self.extra_marks: Sequence[Mark] = ()
        self.figure = self._measured = self._wanted()  # the layout may be a moment behind
        self.arrangement = Layout(QRectF())
        self._laid_out_for: object = None
        self.ink = InkView(self)
        self.next_scene = NextScene(context, self.figure_of, self)
        self.remeasured: LayoutAhead | None = None  # while it settles
        self.settling = QTimer(self, singleShot=True)
        self.settling.timeout.connect(self._settle)
        self.setMinimumSize(470, 240)

    @property
    def zoom(self) -> float:
        """In the window, a slide is a small copy of what the room will see."""
        if self.session.runs.slide and not self.mode.now.presenting:
            return min(self.width() / 960, self.height() / 540)
        return super().zoom

    @property
    def _scale(self) -> float:
        return self.zoom * self.devicePixelRatioF()

    def _adopt(self, view: PartView, side: int, part: int) -> None:
        view.setParent(self)
        view.double_clicked.connect(lambda: self.enlarge(side, part))

    def _wanted(self) -> Figure:
        return self.figure_of(self.session.work, self.session.runs, self.context.navigator.secret)

    def figure_of(self, work: Work, runs: SceneRuns, secret: bool) -> Figure:
        scene, presenting = work.current, self.mode.now.presenting
        parts = {*USUAL_PARTS, "buttons"} - (set() if presenting else {"settings"})
        if presenting and scene.pseudocode:
            parts.add("pseudocode")
        # Otherwise the caption is in the bar below, with the player or the question.
        if scene.practising or not (presenting or runs.comparing):
            parts -= {"rule", "caption"}
        note = "" if secret and work.hides_note else shown(scene.note)
        place = "" if work.origin is None else f"{work.origin + 1} / {len(work.scenes)}"
        medium = SLIDE if presenting else WINDOW
        return Figure(
            scene,
            runs,
            self.mode.theme,
            frozenset(parts),
            medium,
            shown(scene.title),
            note,
            place,
        )

    def refresh(self) -> None:
        """After an edit the parts hold still: a drag is quick, and nothing moves under it."""
        wanted, runs = self._wanted(), self.session.runs
        counts = (
            [len(wanted.panels(side, Moment(0))) for side in range(len(runs.sides))]
            if runs is not self.figure.runs
            else None
        )
        self.figure, kind = wanted, wanted.kind
        if self.remeasured and not self.remeasured.suits(wanted, self.page):
            self.remeasured.job.cancel()
            self.remeasured = None
        others = (
            counts not in (None, list(map(len, self._measured.side_views)))
            and not self.session.runner.busy
        )
        # The first steps of a long run come unasked, so only a talk waits for their layout.
        opens = runs.last and self._awaited
        if kind != self._laid_out_for or (self.mode.now.presenting if opens else others):
            self._laid_out_for, self._measured = kind, wanted
            self.settling.stop()
            self._lay_out()
        elif self.page != self.arrangement.page:
            self._lay_out()
        if runs is not self._measured.runs and counts is not None:
            self.settling.start(0 if opens else SETTLING_MS)
        self.show_frame(whole=True)
        self.ink.refresh()
        self.next_scene.follow(self.page, self._scale)
        self.update()

    @property
    def _awaited(self) -> bool:
        """Whether the layout is for the bare points."""
        runs = self._measured.runs
        return not (runs.last or runs.sides[0].refusal)

    def _settle(self) -> None:
        disturbed = self.session.runner.busy or QGuiApplication.mouseButtons()
        if disturbed and not (self._awaited and self.figure.runs.last):
            self.settling.start(SETTLING_MS)
        elif self.remeasured is None:
            self.remeasured = LayoutAhead(self.figure, self.page, self._scale)
            self.settling.start(POLL_MS)
        elif not self.remeasured.job.finished():
            self.settling.start(POLL_MS)
        else:
            self._laid_out_for = None
            self.refresh()

    def _lay_out(self) -> None:
        zoom = self.zoom
        for ahead in filter(None, (self.remeasured, self.next_scene.layout)):
            if ahead.suits(self._measured, self.page) and ahead.job.finished():
                self._measured, self.arrangement = ahead.figure, ahead.job.result()
                break
        else:
            self.arrangement = laid_out(self._measured, self.page)
        self.remeasured = None
        for side, parts in enumerate([*self.arrangement.parts, {}][:2]):
            while len(self.panels[side]) < max(parts, default=0):
                self.panels[side].append(PanelView(self.session, self.mode, side))
                self._adopt(self.panels[side][-1], side, len(self.panels[side]))
            for part, view in enumerate([self.canvases[side], *self.panels[side]]):
                view.setVisible(part in parts)
                view.setEnabled(part in parts)  # hidden in mid-drag, it would keep the mouse
                if part in parts:
                    box = parts[part].box
                    view.setGeometry(
                        QRectF(box.topLeft() * zoom, box.size() * zoom).toAlignedRect()
                    )

    def show_frame(self, whole: bool = False) -> None:
        """In mid-motion only the pictures change, so the tables are left as they are."""
        figure, position = self.figure, self.session.position
        moment = resting = self.context.navigator.moment()
        if moment.position != position:  # going back: the table is there already
            resting = replace(moment, position=position, fraction=1.0)
        for index, (side, parts) in enumerate(
            zip(figure.runs.sides, self.arrangement.parts, strict=True)
        ):
            self.canvases[index].show_moment(side, moment, self.extra_marks)
            panels = dict(enumerate(figure.panels(index, resting), 1))
            for part in parts.keys() - {0}:
                panel = panels.get(part, Panel("chart", "", None))
                if whole or not isinstance(panel.content, Table | Listing):
                    view, step = self.panels[index][part - 1], (side.lesson, resting.position)
                    view.show_panel(panel, parts[part].fit, figure.style(index), step)

    def paint(self, painter: QPainter) -> None:
        position, secret = self.session.position, self.context.navigator.secret
        paint_heading(painter, self.figure, self.arrangement)
        if slide := self.arrangement.slide:
            slide.paint(painter, Style(self.mode.theme), position, self.figure.place)
        paint_surroundings(
            painter, self._measured, self.arrangement, Moment(position, secret=secret)
        )
        paint_captions(painter, self.figure, self.arrangement, position)
        if self.mode.now.presenting and not secret and (last := self.figure.runs.last):
            page, height = self.page, _PROGRESS_HEIGHT
            done = QRectF(0, page.bottom() - height, page.width() * position / last, height)
            painter.fillRect(done, self.mode.theme.accent)

    def event(self, event: QEvent) -> bool:
        """A pinch on a trackpad zooms the canvas under it."""
        if not isinstance(event, QNativeGestureEvent):
            return super().event(event)
        for canvas in self.canvases:
            at = canvas.mapFromGlobal(event.globalPosition())
            pinch = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
            if pinch and canvas.isVisible() and canvas.rect().contains(at.toPoint()):
                canvas.zoom_by(math.exp(event.value()), at / canvas.zoom)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def setting_at(self, at: QPointF) -> tuple[int, str] | None:
        """The side and the field that a chip or a side's heading tells ("" for any)."""
        figure, layout, side = self._measured, self.arrangement, self.context.side_index
        chips = chip_boxes(figure, band) if (band := layout.bands.get("settings")) else []
        for text, chip in zip(figure.settings, chips, strict=False):
            if chip.marginsAdded(_FINGER).contains(at):
                fields = (settings_of(each).get(text) for each in figure.runs.sides)
                names = {index: field.name for index, field in enumerate(fields) if field}
                side = side if side in names else min(names, default=side)
                return side, names.get(side, "")
        for index, column in enumerate(layout.columns if figure.runs.comparing else ()):
            top = min((box.top() for box, _ in layout.parts[index].values()), default=0)
            if column.contains(at) and at.y() < top:
                return index, ""
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.mode.now.presenting and (found := self.setting_at(self.on_page(event))):
            again = found == (self.context.side_index, self.mode.now.adjusting)
            self.mode.set(side=found[0], adjusting=None if again else found[1])
        else:
            event.ignore()

    def enlarge(self, side: int, part: int) -> None:
        """Give a part the whole figure, or give it back."""
        scene, names = self.session.scene, self._measured.part_names(side)
        self.session.turn_view(
            replace(scene, enlarged="" if scene.enlarged in names else names[part])
        )

    def enlarge_nearest(self) -> None:
        """The part that has the focus, or the mouse, or else that matters most."""
        views = [
            (view.hasFocus() and part > 0, view.underMouse(), side, part)
            for side, parts in enumerate(self.arrangement.parts)
            for part in parts
            for view in [self.panels[side][part - 1] if part else self.canvases[side]]
        ]
        focused, pointed, side, part = max(views, default=(False, False, 0, 0))
        if not (focused or pointed):
            side, part = 0, self._measured.part_names(0).index(hero(self._measured))
        self.enlarge(side, part)

    def enlarge_next(self) -> None:
        """Each part in turn, those that had no room too, and then all of them again."""
        scene, names = self.session.scene, ["", *self._measured.part_names(0)]
        after = names.index(scene.enlarged) + 1 if scene.enlarged in names else 1
        self.session.turn_view(replace(scene, enlarged=names[after % len(names)]))
