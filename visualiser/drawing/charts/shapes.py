"""Every kind of mark but the dots and the text."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from algorithms.numeric import LARGEST, Floats
from visualiser.drawing.charts.dots import paint_dots, shape
from visualiser.drawing.charts.plot import Plot
from visualiser.drawing.style import Style, is_raster
from visualiser.model.geometry import Area, unit_circle
from visualiser.model.picture.marks import (
    Arrow,
    Bitmap,
    Circles,
    Dots,
    Heat,
    Ink,
    Lines,
    Mark,
    Markers,
    Region,
)

MOST_MARKERS = 3000
MOST_JOINED = 200  # segments: Qt strokes one long path far slower than its parts
MOST_WIDE = 1200


def paint_mark(painter: QPainter, style: Style, plot: Plot, mark: Mark) -> None:
    match mark:
        case Dots():
            paint_dots(painter, style, mark, plot)
        case Markers(grip=True) | Lines(grip=True) if not style.grips:
            pass
        case Markers():
            _paint_markers(painter, style, mark, plot.page(mark.xy[:MOST_MARKERS]))
        case Lines():
            _paint_lines(painter, style, mark, plot.page(mark.xy))
        case Arrow():
            _paint_arrow(painter, style, mark, plot.page(np.array([mark.start, mark.end])))
        case Region():
            _paint_region(painter, style, mark, plot.page(mark.xy))
        case Circles():
            _paint_circles(painter, style, mark, plot)
        case Heat():
            _paint_bitmap(painter, plot, _heat_pixels(style, mark), mark.area)
        case Bitmap():
            painter.setOpacity(mark.opacity)
            _paint_bitmap(painter, plot, mark.rgba, mark.area)
            painter.setOpacity(1.0)


def _path(page: Floats) -> QPainterPath:
    """A row of NaN lifts the pen. Qt reads the whole path at once, in its own stream format."""
    drawn = np.isfinite(page[:, 0] + page[:, 1])
    joined = np.zeros(len(page) + 1, bool)  # to the corner before
    joined[1:-1] = drawn[:-1] & drawn[1:]
    kept = joined[:-1] | joined[1:]
    corners = np.empty(np.count_nonzero(kept), [("joined", ">i4"), ("xy", ">f8", 2)])
    corners["joined"], corners["xy"] = joined[:-1][kept], page[kept].clip(-LARGEST, LARGEST)
    path, streamed = QPainterPath(), len(corners).to_bytes(4) + corners.tobytes() + bytes(8)
    QDataStream(QByteArray(streamed)) >> path
    return path


def _paint_markers(painter: QPainter, style: Style, markers: Markers, page: Floats) -> None:
    colours = markers.colour
    each = colours.tolist() if isinstance(colours, np.ndarray) else [colours] * len(page)
    radii = np.broadcast_to(markers.radius, len(markers.xy)).tolist()
    painter.setOpacity(markers.opacity)
    pen, ring = cache(style.pen), markers.symbol == "ring"
    for index, ((x, y), colour, radius) in enumerate(zip(page.tolist(), each, radii, strict=False)):
        if markers.symbol == "centre":
            group = 0 if isinstance(colour, Ink) else style.group(colour)
            outline = shape(group, radius).translated(x, y)
            painter.strokePath(outline, style.pen(Ink.PAPER, 0.6 * radius))
            painter.setPen(style.pen(Ink.TEXT, 0.24 * radius))
            painter.setBrush(style.colour(colour))
            painter.drawPath(outline)
            painter.fillPath(shape(0, radius / 4).translated(x, y), style.colour(Ink.PAPER))
        elif markers.symbol == "cross":
            painter.setPen(pen(colour, min(2.2, radius / 2.5)))
            arm = 0.7 * radius
            painter.drawLines([QLineF(x - arm, y - d, x + arm, y + d) for d in (arm, -arm)])
        else:
            painter.setPen(pen(colour, min(2.0, radius / 5)) if ring else Qt.PenStyle.NoPen)
            painter.setBrush(Qt.BrushStyle.NoBrush if ring else style.colour(colour))
            if markers.fills is not None:
                painter.setBrush(QColor(*markers.fills[index].tolist()))
            painter.drawEllipse(QPointF(x, y), radius, radius)
    painter.setOpacity(1.0)


def _paint_lines(painter: QPainter, style: Style, lines: Lines, page: Floats) -> None:
    drawn = np.isfinite(page[:, 0])
    starts = np.flatnonzero(drawn[:-1] & drawn[1:])
    if len(starts) == 0:
        return
    width = lines.width if len(starts) <= MOST_WIDE else min(lines.width, 1.0)
    pen = style.pen(lines.colour, width, lines.opacity, lines.dashed)
    if len(starts) <= MOST_JOINED or lines.dashed or not is_raster(painter):
        painter.strokePath(_path(page), pen)
        return
    from visualiser.drawing.charts.batches import draw_lines

    pen.setCapStyle(Qt.PenCapStyle.SquareCap if lines.opacity == 1 else Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    draw_lines(painter, page[starts], page[starts + 1])


def _paint_arrow(painter: QPainter, style: Style, arrow: Arrow, page: Floats) -> None:
    start, end = (QPointF(*row) for row in page.tolist())
    length = QLineF(start, end).length()
    if length < 1:
        return
    along = (end - start) * (min(4 * arrow.width + 4, length) / length)
    across = QPointF(-along.y(), along.x()) * 0.42
    painter.setPen(style.pen(arrow.colour, arrow.width, arrow.opacity))
    painter.drawLine(start, end - along)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.colour(arrow.colour, arrow.opacity))
    painter.drawPolygon(QPolygonF([end, end - along + across, end - along - across]))


def _paint_region(painter: QPainter, style: Style, region: Region, page: Floats) -> None:
    if len(page) == 0:
        return
    colour = style.colour(region.colour, region.opacity)
    if region.padding > 0:
        # A convex shape grown by a disc is the hull of its corners' discs.
        disc = region.padding * unit_circle(32)[:-1]
        page = _grown(page[np.isfinite(page[:, 0])], disc)
    painter.fillPath(_path(page), colour)


def _grown(corners: Floats, disc: Floats) -> Floats:
    """The Minkowski sum of a convex polygon and a regular one: their edges, in order of angle."""
    around = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]
    edges = np.concatenate([np.roll(ring, -1, axis=0) - ring for ring in (corners, disc)])
    outline = edges[np.argsort(np.arctan2(edges[:, 1], edges[:, 0]))].cumsum(axis=0)
    placed: Floats = outline - outline.min(axis=0) + corners.min(axis=0) + disc.min(axis=0)
    return placed


def _paint_circles(painter: QPainter, style: Style, circles: Circles, plot: Plot) -> None:
    rim = style.pen(circles.colour, circles.width, circles.opacity, circles.dashed)
    painter.setPen(rim if circles.opacity > 0 and circles.width > 0 else Qt.PenStyle.NoPen)
    inside = style.colour(circles.colour, circles.fill)
    painter.setBrush(inside if circles.fill > 0 else Qt.BrushStyle.NoBrush)
    across, up = (min(circles.radius * scale, 1e6) for scale in plot.scale)
    for x, y in plot.page(circles.xy[:MOST_MARKERS]).tolist():
        painter.drawEllipse(QPointF(x, y), across, up)


def _heat_pixels(style: Style, heat: Heat) -> NDArray[np.uint8]:
    rgba = np.empty((*heat.values.shape, 4), np.uint8)
    colour = style.colour(heat.colour)
    rgba[..., :3] = colour.red(), colour.green(), colour.blue()
    rgba[..., 3] = heat.values.clip(0, 1) * 255
    return rgba


def _paint_bitmap(painter: QPainter, plot: Plot, rgba: NDArray[np.uint8], area: Area) -> None:
    rgba = np.ascontiguousarray(rgba)
    height, width = rgba.shape[:2]
    image = QImage(rgba.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    target = plot.page_box(area)
    # Cells stay crisp when enlarged, and photographs stay smooth when reduced.
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, target.width() < width)
    painter.drawImage(target, image if is_raster(painter) else image.copy())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
