"""Data points, by whichever means suits their number: paths, sprites, or pixels."""

import math
from functools import cache, lru_cache
from itertools import starmap

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QPolygonF

from algorithms.numeric import Booleans, Floats, Integers
from algorithms.progress import blocks
from visualiser.drawing.charts.plot import Plot
from visualiser.drawing.style import Style, is_raster
from visualiser.model.picture.marks import NO_GROUP, Dots, Form, Ink
from visualiser.model.picture.theme import Theme, channels

MOST_PATHS = 80
MOST_VECTOR_PATHS = 10_000  # in an SVG or a PDF; more become one bitmap
MOST_SPRITES = 12_000
MOST_BLENDED = 600  # points of mixed colours, each of which is a path
_PURE = 0.98  # of one colour, past which the others cannot be seen
SIZES = {Form.FULL: 1.0, Form.SMALL: 0.64, Form.HOLLOW: 0.78}
SHAPES = 7
LOOKS = 56  # 7 shapes and 8 colours give this many pairs before one returns


def dot_radius(dots: Dots, box: QRectF) -> float:
    """Smaller the more they are, and a crowd's the less room it has."""
    count, side = max(len(dots.xy), 1), math.sqrt(box.width() * box.height())
    sizes = {20: 8.0, 100: 6.0, 300: 4.8, 2_000: 3.2, 12_000: 2.0, 100_000: 1.0, 400_000: 0.5}
    radius = np.interp(math.log(count), np.log(list(sizes)), list(sizes.values()))
    room = np.interp(side, [90, 200, 560] if count > 20 else [40, 110, 160], [0.35, 0.7, 1.0])
    return float(radius * room * dots.size)


def paint_dots(painter: QPainter, style: Style, dots: Dots, plot: Plot) -> None:
    count, box = len(dots.xy), plot.box
    radius = dot_radius(dots, box)
    groups = np.broadcast_to(NO_GROUP, count) if dots.groups is None else style.groups(dots.groups)
    fading = dots.before is not None and dots.fraction < 1
    before = style.groups(dots.before) if fading and dots.before is not None else groups
    as_paths = count <= (MOST_PATHS if is_raster(painter) else MOST_VECTOR_PATHS)
    mixed = np.zeros(count, bool) if dots.blend is None else dots.blend.max(axis=0) < _PURE
    many = count > MOST_SPRITES or (is_raster(painter) and mixed.sum() > MOST_BLENDED)
    if dots.colours is not None or (many and not as_paths):
        if fading:  # too small to blend, so each point turns at a moment of its own
            groups = np.where(_moments(count) < dots.fraction, groups, before)
        rgb = dots.colours if dots.blend is None else blended(style, dots.blend)
        colours = _palette(style, groups) if rgb is None else _packed(rgb)
        _stamp(painter, plot, dots.xy, colours, radius)
        return
    page = plot.page(dots.xy)
    x, y = page.T
    seen = (x > box.left() - 20) & (x < box.right() + 20) & (y > box.top() - 20)
    seen &= y < box.bottom() + 20
    mixed &= seen
    seen &= ~mixed
    forms = np.zeros(count, int) if dots.forms is None else dots.forms
    forms_before = dots.forms_before if fading and dots.forms_before is not None else forms
    changing = seen & ((before != groups) | (forms_before != forms))
    paint = paint_shapes if as_paths or not is_raster(painter) else _paint_sprites

    def draw(chosen: Booleans, groups: Integers, forms: Integers) -> None:
        for form in np.flatnonzero(np.bincount(forms[chosen])).tolist():
            some = chosen & (forms == form)
            paint(painter, style.theme, page[some], groups[some], radius, form=Form(form))

    draw(seen & ~changing, groups, forms)
    for looks, share in (
        ((before, forms_before), 1 - dots.fraction),
        ((groups, forms), dots.fraction),
    ):
        painter.setOpacity(min(1.0, 2 * share))
        draw(changing, *looks)
    painter.setOpacity(1.0)
    if dots.blend is not None:
        fills = blended(style, dots.blend[:, mixed])
        paint_shapes(painter, style.theme, page[mixed], groups[mixed], radius, fills)


def blended(style: Style, blend: NDArray[np.float32]) -> NDArray[np.uint8]:
    """An RGB row a point."""
    groups = (NO_GROUP, *range(len(blend)))
    rgb = np.array([channels(style.colour(group).name()) for group in groups], np.float32)
    return np.asarray((rgb[1:] - rgb[0]).T @ blend + (rgb[:1].T + 0.5), np.uint8).T


def _star(points: int, outer: float, inner: float, turn: float = 0.0) -> list[QPointF]:
    angles = turn + np.arange(2 * points) * math.pi / points
    radii = np.tile([outer, inner], points)
    return list(map(QPointF, radii * np.sin(angles), -radii * np.cos(angles)))


@lru_cache(maxsize=256)
def shape(group: int, radius: float) -> QPainterPath:
    """A group's symbol around the origin; all look about as large as the circle."""
    path = QPainterPath()
    index = max(group, 0) % SHAPES
    if index == 0:
        path.addEllipse(QPointF(), radius, radius)
        return path
    corners, reach, waist, turn = (
        (4, 1.3, 0.707, math.pi / 4),  # square
        (3, 1.4, 0.5, 0.0),  # triangle
        (4, 1.3, 0.707, 0.0),  # diamond
        (3, 1.4, 0.5, math.pi),  # triangle, upside down
        (5, 1.45, 0.52, 0.0),  # star
        (4, 1.55, 0.42, math.pi / 4),  # cross
    )[index - 1]
    path.addPolygon(QPolygonF(_star(corners, radius * reach, radius * reach * waist, turn)))
    path.closeSubpath()
    return path


def paint_shapes(
    painter: QPainter,
    theme: Theme,
    page: Floats,
    groups: Integers,
    radius: float,
    fills: NDArray[np.uint8] | None = None,
    form: Form = Form.FULL,
) -> None:
    style = Style(theme)
    colours = (
        map(style.colour, groups.tolist()) if fills is None else starmap(QColor, fills.tolist())
    )
    painter.setPen(style.pen(Ink.PAPER, radius / 6) if radius > 2.5 else Qt.PenStyle.NoPen)
    for (x, y), group, colour in zip(page.tolist(), groups.tolist(), colours, strict=True):
        if form is Form.CROSS:
            arm = 0.62 * radius
            painter.setPen(style.pen(Ink.MUTED, 0.27 * radius))
            painter.drawLines([QLineF(x - arm, y - d, x + arm, y + d) for d in (arm, -arm)])
            continue
        if form is Form.HOLLOW:
            painter.setPen(style.pen(group, 0.3 * radius))
        painter.setBrush(style.colour(Ink.PAPER) if form is Form.HOLLOW else colour)
        painter.drawPath(shape(group, radius * SIZES[form]).translated(x, y))


def _looks(groups: Integers) -> Integers:
    """Each group's place among the distinct looks, with the neutral one last."""
    return np.where(groups < 0, LOOKS, groups % LOOKS)


@lru_cache(maxsize=16)
def _sprite_sheet(theme: Theme, radius: float, scale: float, form: Form) -> QPixmap:
    side = math.ceil(3.4 * radius * scale) + 2
    sheet = QImage(side * (LOOKS + 1), side, QImage.Format.Format_ARGB32_Premultiplied)
    sheet.fill(0)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        middles = np.column_stack([np.arange(LOOKS + 1) + 0.5, np.full(LOOKS + 1, 0.5)])
        groups = np.append(np.arange(LOOKS), NO_GROUP)
        paint_shapes(painter, theme, middles * side / scale, groups, radius, form=form)
    return QPixmap.fromImage(sheet)


def _paint_sprites(
    painter: QPainter, theme: Theme, page: Floats, groups: Integers, radius: float, form: Form
) -> None:
    from visualiser.drawing.charts.batches import draw_sprites

    scale = painter.deviceTransform().m11()
    sheet = _sprite_sheet(theme, round(radius * 4) / 4, scale, form)
    draw_sprites(painter, page, sheet, _looks(groups), scale)


@lru_cache(maxsize=2)
def _moments(count: int) -> NDArray[np.float32]:
    return np.random.default_rng(0).random(count, dtype=np.float32)


@cache
def _theme_pixels(theme: Theme) -> NDArray[np.uint32]:
    return np.array([int(name[1:], 16) | 0xFF000000 for name in theme.groups], np.uint32)


def _palette(style: Style, groups: Integers) -> NDArray[np.uint32]:
    table = np.resize(_theme_pixels(style.theme), int(groups.max(initial=0)) + 2)
    table[-1] = style.colour(NO_GROUP).rgba()
    return table[groups]


def _packed(rgb: NDArray[np.uint8]) -> NDArray[np.uint32]:
    pixels = np.full((len(rgb), 4), 255, np.uint8)
    for channel in range(3):
        pixels[:, 2 - channel] = rgb[:, channel]
    return pixels.view("<u4")[:, 0]


def _stamp(
    painter: QPainter, plot: Plot, xy: Floats, colours: NDArray[np.uint32], radius: float
) -> None:
    """Write every point straight into an image's pixels."""
    box = plot.box
    scale = painter.deviceTransform().m11() if is_raster(painter) else 2.0
    size = max(1, round(2 * radius * scale))
    # A border, never shown, takes the points that are out of sight: that is faster than masking.
    width, height = (math.ceil(side * scale) for side in (box.width(), box.height()))
    stride = width + 2 * size
    start = size / 2 + 0.5
    pixels = np.zeros((height + 2 * size) * stride, np.uint32)
    disc = [
        pixels[down * stride + across :]
        for down, across in np.ndindex(size, size)
        if math.hypot(down - (size - 1) / 2, across - (size - 1) / 2) <= size / 2
    ]
    for rows in blocks(*xy.shape):
        x, y = plot.page(xy[rows]).T
        column = ((x - box.left()) * scale + start).clip(0, width + size).astype(np.intp)
        row = ((y - box.top()) * scale + start).clip(0, height + size).astype(np.intp)
        corners = row * stride + column
        for shifted in disc:
            shifted[corners] = colours[rows]
    inside = pixels[size * stride + size :]
    image = QImage(
        inside.data, width, height, 4 * stride, QImage.Format.Format_ARGB32_Premultiplied
    )
    target = QRectF(box.left(), box.top(), width / scale, height / scale)
    painter.drawImage(target, image if is_raster(painter) else image.copy())
