"""What points can come from, other than a table: a picture, or texts."""

import io
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from algorithms.numeric import Floats, Integers, frozen
from visualiser.model.language import Message

Bytes = NDArray[np.uint8]

MOST_PIXELS = 1_000_000
_CHANNELS = (Message("Red"), Message("Green"), Message("Blue"), Message("Opacity"))


def size_within(width: int, height: int, most: int) -> tuple[int, int]:
    """The largest size of the same shape that has at most so many pixels."""
    scale = min(math.sqrt(most / (width * height)), 1.0)
    across = min(max(int(width * scale), 1), most)
    return across, min(max(int(height * scale), 1), most // across)


@dataclass(frozen=True, eq=False)
class Photo:
    """Each pixel is a point, in reading order, unless it is wholly transparent."""

    rgba: Bytes  # row, column, channel

    def __post_init__(self) -> None:
        frozen(self.rgba)

    @property
    def width(self) -> int:
        return int(self.rgba.shape[1])

    @property
    def height(self) -> int:
        return int(self.rgba.shape[0])

    @property
    def size(self) -> int:
        return self.width * self.height

    @cached_property
    def seen(self) -> Integers:
        """Each point's place among the pixels."""
        return frozen(np.flatnonzero(self.rgba[..., 3]))

    @property
    def has_holes(self) -> bool:
        return len(self.seen) < self.size

    @cached_property
    def colours(self) -> Bytes:
        """An RGBA row a point."""
        rows = self.rgba.reshape(-1, 4)
        return frozen(rows.take(self.seen, axis=0)) if self.has_holes else rows

    @cached_property
    def channels(self) -> list[int]:
        """Those that become columns: one for greys, and the opacity only if it is ever partial."""
        red, green, blue, opacity = self.colours.T
        grey = np.array_equal(red, green) and np.array_equal(red, blue)
        return ([0] if grey else [0, 1, 2]) + ([3] if (opacity < 255).any() else [])

    def columns(self, placed: bool) -> tuple[str, ...]:
        first, *others = (_CHANNELS[channel] for channel in self.channels)
        return first if 1 in self.channels else Message("Grey"), *others, *("xy" if placed else "")

    def points(self, position: float = 0.0) -> Floats:
        """With a `position` of 1, x and y span the longer side as a channel spans 0 to 255."""
        count = len(self.channels)
        points = np.empty((len(self.seen), count + (2 if position else 0)))
        for column, channel in enumerate(self.channels):
            points[:, column] = self.colours[:, channel]
        if position:
            unit = position * 255 / max(self.width, self.height)
            down, across = np.divmod(self.seen, self.width)
            points[:, count], points[:, count + 1] = across * unit, down * unit
        return points

    def colours_of(self, points: Floats) -> Bytes:
        """The nearest RGBA colour to each of these places in the points' space."""
        levels = points[:, : len(self.channels)].round().clip(0, 255).astype(np.uint8)
        colours = np.full((len(points), 4), 255, np.uint8)
        colours[:, :3] = levels[:, :1]
        colours[:, self.channels] = levels
        return colours

    def reduced(self, most: int) -> Self:
        from PIL import Image

        size = size_within(self.width, self.height, most)
        rgba = np.array(Image.fromarray(self.rgba).resize(size, Image.Resampling.BOX))
        if self.has_holes and 3 not in self.channels:  # sharp edges stay sharp
            opacity = rgba[..., 3]
            rgba[..., 3] = np.where(opacity > opacity.max() // 2, 255, 0)
        return type(self)(rgba)

    @cached_property
    def png(self) -> bytes:
        from PIL import Image

        with io.BytesIO() as file:
            Image.fromarray(self.rgba).save(file, "PNG", compress_level=3)
            return file.getvalue()

    @classmethod
    def from_png(cls, png: bytes) -> Self:
        """The inverse of `png`; anything else is a ValueError."""
        from PIL import Image, PngImagePlugin

        try:
            with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
                if image.mode != "RGBA" or image.width * image.height > MOST_PIXELS:
                    raise ValueError(image)
                return cls(np.array(image))
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise ValueError from error


@dataclass(frozen=True, eq=False)
class Texts:
    """A document a point. Their titles are the points' names, and their words the columns."""

    bodies: tuple[str, ...]


Material = Photo | Texts
