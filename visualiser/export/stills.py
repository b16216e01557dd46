"""One step as a picture."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from visualiser.drawing.figure import Figure
from visualiser.lessons.run import Moment


def image_of(figure: Figure, moment: Moment, width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(figure.theme.paper))
    scale = math.sqrt(width * height / (1280 * 720))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        figure.paint(painter, QRectF(0, 0, width / scale, height / scale), moment)
    return image
