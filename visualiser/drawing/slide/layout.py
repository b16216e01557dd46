"""A slide on a page: a PDF's page as large as fits, or text at the largest size that does."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from visualiser.data.media.pdf import page_pixels, page_size
from visualiser.drawing.medium import SMALL, SMALL_LINE
from visualiser.drawing.slide.words import SetBlock
from visualiser.drawing.style import Style, is_raster
from visualiser.drawing.text import draw_text, paragraph_height
from visualiser.model.language import tr
from visualiser.model.picture.marks import Ink
from visualiser.model.slide import PdfPage
from visualiser.scenes.slides.markup import Block

_TITLE, _OPENING_TITLE, _LARGEST = 28, 40, 24
_MARGIN = 0.045  # of the width
_MOST_AIR = 0.7  # in ems, added between blocks
_PICTURE_SHARE = 0.42  # of the width, beside text
_PRINTED_PIXELS = 3840  # across a PDF's page, where the device does not say


class Region(NamedTuple):
    """Something on a slide that ink can be tied to, and the lengths of its own units."""

    name: str
    box: QRectF
    unit: QSizeF


def _fitted(size: QSizeF, room: QRectF) -> QRectF:
    box = QRectF(QPointF(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(room.center())
    return box


class PdfLayout:
    def __init__(self, page: PdfPage, room: QRectF) -> None:
        self.page, self.box = page, _fitted(QSizeF(*page_size(page)), room)
        self._drawn = 0, QImage()

    def regions(self) -> Iterator[Region]:
        yield Region("page", self.box, self.box.size())

    def image(self, scale: float) -> QImage:
        """Drawn anew for each size, a pixel to a pixel."""
        if (width := max(round(self.box.width() * scale), 1)) != self._drawn[0]:
            pixels = page_pixels(self.page, width)
            rows, columns, _ = pixels.shape
            image = QImage(pixels.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
            self._drawn = width, image.convertToFormat(QImage.Format.Format_RGB32)
        return self._drawn[1]

    def paint(self, painter: QPainter, style: Style, position: int, place: str) -> None:
        scale = painter.deviceTransform().m11()
        if not is_raster(painter):
            scale = _PRINTED_PIXELS / max(self.box.width(), self.box.height())
        image = self.image(scale)
        painter.drawImage(QRectF(self.box.topLeft(), QSizeF(image.size()) / scale), image)


class TextLayout:
    def __init__(self, title: str, blocks: Sequence[Block], picture: bytes, page: QRectF) -> None:
        margin = _MARGIN * page.width()
        self.room = room = page.adjusted(margin, 0.55 * margin, -margin, -SMALL_LINE - 8)
        self.image = QImage.fromData(picture)
        opening = not picture and [b.kind for b in blocks] in ([], ["paragraph"])
        opening &= all(len(block.plain) < 120 and not block.marker for block in blocks)
        self.title_size = _OPENING_TITLE if opening else _TITLE
        while self.title_size > SMALL and self._title_height(title) > room.height() / 3:
            self.title_size -= 2
        top = room.top() + room.height() / 4 * opening
        self.title = QRectF(room.left(), top, room.width(), self._title_height(title))
        body = QRectF(room)
        body.setTop(self.title.bottom() + 0.6 * self.title_size * bool(title))
        self.picture = self._take_picture(body, bool(blocks)) if picture else QRectF()
        for size in range(_LARGEST, SMALL - 1, -1):
            self.blocks = list(_stacked(blocks, body, size))
            if len(self.blocks) == len(blocks):
                break
        self.whole = len(self.blocks) == len(blocks)
        _air(self.blocks, body)
        self._unwritten = False

    def without_plain_words(self) -> Self:
        """For a deck, which has them as text."""
        other = copy(self)
        other._unwritten = True
        return other

    def _title_height(self, title: str) -> float:
        return paragraph_height(title, self.room.width(), self.title_size, bold=True)

    def _take_picture(self, body: QRectF, with_text: bool) -> QRectF:
        """Beside the text, or under it on an upright page."""
        room = QRectF(body)
        if with_text and body.width() > body.height():
            room.setLeft(body.right() - _PICTURE_SHARE * body.width())
            body.setRight(room.left() - _LARGEST)
        elif with_text:
            room.setTop(body.bottom() - _PICTURE_SHARE * body.height())
            body.setBottom(room.top() - SMALL)
        return _fitted(QSizeF(self.image.size()), room)

    def regions(self) -> Iterator[Region]:
        yield Region("title", self.title, QSizeF(self.title_size, self.title_size))
        for index, (block, box) in enumerate(self.blocks):
            own = QRectF(box.left() + block.left, box.top(), block.width, box.height())
            yield Region(f"block {index}", own, QSizeF(block.size, block.size))
        if not self.picture.isEmpty():
            yield Region("picture", self.picture, self.picture.size())

    def paint(self, painter: QPainter, style: Style, position: int, place: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.picture, self.image)
        for block, box in self.blocks:
            if block.block.step <= position:
                block.paint(painter, style, box.topLeft(), not (self._unwritten and block.is_plain))
        room, y = self.room, self.room.bottom() + SMALL_LINE / 2
        if place:
            muted = style.text_colour(Ink.MUTED)
            draw_text(painter, room.right(), y, place, muted, SMALL, align="right")
        if not self.whole:
            remark, colour = tr("No room for the rest of the text."), style.text_colour(Ink.WARNING)
            draw_text(painter, room.left(), y, remark, colour, SMALL, align="left")


def _stacked(blocks: Sequence[Block], body: QRectF, size: int) -> Iterator[tuple[SetBlock, QRectF]]:
    """As many as fit."""
    top = body.top()
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        made = SetBlock(block, body.width(), size)
        if not made.fits or top + made.height > body.bottom():
            return
        yield made, QRectF(body.left(), top, body.width(), made.height)
        top += made.height + size * (0.2 if _belongs(block, after) else 0.5)


def _belongs(block: Block, after: Block | None) -> bool:
    """Whether the next block stays close to this one."""
    return block.kind == "heading" or (after is not None and after.depth > 1)


def _air(blocks: Sequence[tuple[SetBlock, QRectF]], body: QRectF) -> None:
    """Room to spare goes between the blocks, so that few words do not huddle at the top."""
    if len(blocks) < 2:
        return
    last, box = blocks[-1]
    extra, shift = min((body.bottom() - box.bottom()) / len(blocks), _MOST_AIR * last.size), 0.0
    for (before, _), (block, box) in pairwise(blocks):
        shift += 0 if _belongs(before.block, block.block) else extra
        box.translate(0, shift)
