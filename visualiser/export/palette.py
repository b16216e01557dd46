"""A GIF's 256 colours. One palette serves every frame, so nothing flickers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from algorithms.progress import report

Pixels = NDArray[np.uint32]  # 0xAARRGGBB

COLOURS = 255  # the last index is for pixels that are as in the frame before
_MOST_CANDIDATES = 20_000
_RGB = 0xFFFFFF


class Palette:
    def __init__(self, samples: Iterable[Pixels]) -> None:
        # Every third pixel is plenty to find the colours.
        pixels = np.concatenate([sample.ravel()[::3] & _RGB for sample in samples])
        self._chosen = _representatives(pixels.astype(np.uint32, copy=False))
        self.colours = np.zeros(256, np.uint32)
        self.colours[: len(self._chosen)] = self._chosen | 0xFF000000
        self._known = np.zeros(_RGB + 1, np.uint8)  # each colour's index + 1, once it has been met
        self._before: Pixels | None = None
        self._indices = np.empty(0, np.uint8)

    def indexed(self, frame: Pixels) -> NDArray[np.uint8]:
        """The nearest colour to each pixel. Only those that changed are looked up."""
        pixels = frame.ravel()
        if self._before is None:
            self._indices = self._nearest(pixels)
        else:
            changed = np.flatnonzero(pixels != self._before)
            self._indices[changed] = self._nearest(pixels[changed])
        self._before = pixels
        return self._indices.reshape(frame.shape)

    def _nearest(self, pixels: Pixels) -> NDArray[np.uint8]:
        colours = pixels & _RGB
        new = np.unique(colours[self._known[colours] == 0])
        chosen = _channels(self._chosen)
        lengths = (chosen**2).sum(axis=1)
        for start in range(0, len(new), 4096):
            some = new[start : start + 4096]
            # einsum, since a matrix product would wake threads for a sum of three terms.
            gaps = lengths - 2 * np.einsum("ik,kj->ij", _channels(some), chosen.T.copy())
            self._known[some] = gaps.argmin(axis=1) + 1
        indices: NDArray[np.uint8] = self._known[colours] - 1
        return indices


def _channels(colours: Pixels) -> NDArray[np.float32]:
    return np.column_stack([colours >> 16, colours >> 8 & 255, colours & 255]).astype(np.float32)


def _representatives(pixels: Pixels) -> Pixels:
    """Again and again, the colour that is most missed: common, and far from those taken."""
    colours, counts = np.unique(pixels, return_counts=True)
    commonest = np.argsort(-counts)[:_MOST_CANDIDATES]
    colours, weights = colours[commonest], counts[commonest].astype(np.float32)
    channels = _channels(colours).T.copy()
    gaps = np.full(len(colours), 1e6, np.float32)
    taken = []
    for _ in range(min(COLOURS, len(colours))):
        report()
        taken.append(int((gaps * weights).argmax()))
        gaps = np.minimum(gaps, ((channels - channels[:, taken[-1:]]) ** 2).sum(axis=0))
    return colours[taken]
