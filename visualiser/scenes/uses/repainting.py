"""A picture in the colours of its clusters."""

from functools import cached_property
from pathlib import Path

import numpy as np

from algorithms.numeric import Integers, looked_up
from algorithms.refusal import Refused
from visualiser.data.media.images import write_indexed
from visualiser.lessons.api.capabilities import HasCentres
from visualiser.lessons.api.run import Run
from visualiser.model.cache import cached
from visualiser.model.material import Bytes, Photo
from visualiser.scenes.uses.use import grouping_at

_OUTLINED_SIDE = 450  # pixels along the longer side, for each pixel of an outline's width
_BLACK, _WHITE, _CLEAR = np.array([(0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)], np.uint8)


def _painted(palette: Bytes, indices: Integers) -> Bytes:
    """`palette[indices]`, five times faster for taking a colour as one number."""
    pixels = looked_up(np.ascontiguousarray(palette).view(np.uint32)[:, 0], indices)
    return pixels[..., None].view(np.uint8)


class Repainting:
    """Get it from `repainting_at`. A pixel that has no cluster yet keeps its colour."""

    def __init__(self, run: Run, position: int, photo: Photo) -> None:
        self.photo, self.grouping = photo, grouping_at(run, position)
        self._carried = run.carried(position) if isinstance(run, HasCentres) else None
        self.palette = photo.colours_of(self.grouping.centres)

    @cached_property
    def colours(self) -> Bytes:
        """An RGBA row a point."""
        grouping, photo = self.grouping, self.photo
        if grouping.complete:
            return _painted(self.palette, grouping.labels)
        colours = photo.colours if self._carried is None else photo.colours_of(self._carried)
        if len(grouping):
            colours = colours.copy()
            colours[grouping.members] = self.palette[grouping.labels]
        return colours

    def _as_picture(self, values: np.ndarray, in_holes: int) -> np.ndarray:
        photo = self.photo
        if photo.has_holes:
            everywhere = np.full((photo.size, *values.shape[1:]), in_holes, values.dtype)
            everywhere[photo.seen] = values
            values = everywhere
        return values.reshape(photo.height, photo.width, *values.shape[1:])

    @cached_property
    def rgba(self) -> Bytes:
        return self._as_picture(self.colours, 0)

    @property
    def indices(self) -> Integers:
        """Each pixel's place in the palette, where transparency comes last."""
        return self._as_picture(self.grouping.labels, len(self.palette))

    @cached_property
    def outlined(self) -> Bytes:
        """Enlarged if it is small, so that the lines are thin. They are dark on light colours."""
        if not self.grouping.complete:
            return self.rgba
        indices, longer = self.indices, max(self.photo.width, self.photo.height)
        if (times := _OUTLINED_SIDE // longer) > 1:
            indices = indices.repeat(times, axis=0).repeat(times, axis=1)
        width = max(longer // _OUTLINED_SIDE, 1)
        edges = np.zeros(indices.shape, bool)
        edges[width:] = indices[width:] != indices[:-width]
        edges[:, width:] |= indices[:, width:] != indices[:, :-width]
        fills = np.vstack([self.palette, _CLEAR])
        inks = np.where(fills[:, :3].mean(axis=1, keepdims=True) > 170, _BLACK, _WHITE)
        return _painted(np.vstack([fills, inks]), indices + edges * len(fills))

    @property
    def entries(self) -> int:
        return len(self.palette) + self.photo.has_holes

    @property
    def index_bits(self) -> int:
        return (self.entries - 1).bit_length()

    @property
    def bits(self) -> int:
        """An index for every pixel, and the palette."""
        return self.photo.size * self.index_bits + self.entries * colour_bits(self.photo)

    def save(self, path: Path) -> None:
        if not self.grouping.complete and self.grouping.position == self.grouping.run.last:
            raise Refused("Some pixels are noise, and have no colour in the palette.")
        if not self.grouping.complete:
            raise Refused("At this step, some pixels have no cluster yet. Choose a later one.")
        palette = np.vstack([self.palette, _CLEAR])[: self.entries]
        write_indexed(path, self.indices, palette, self.grouping.data.sources)


def colour_bits(photo: Photo) -> int:
    """Eight for each channel, and any transparency is one."""
    return 8 * len({*photo.channels, *([3] if photo.has_holes else [])})


@cached
def repainting_at(run: Run, position: int) -> Repainting:
    if (photo := run.space.data.photo) is None:
        raise Refused("Only a picture can be saved as an indexed PNG. Open a PNG or a JPEG.")
    return Repainting(run, position, photo)
