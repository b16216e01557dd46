"""The bulky parts of saved work: large arrays, pictures and PDF files."""

import base64
import re
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from algorithms.numeric import Floats
from algorithms.progress import slices

Attachment = bytes | Floats

_CHUNK = 3 * 2**18  # bytes, coded at a time so that the window goes on


def _raw(attachment: Attachment) -> "np.ndarray[Any, np.dtype[np.uint8]]":
    if isinstance(attachment, bytes):
        return np.frombuffer(attachment, np.uint8)
    return np.ascontiguousarray(attachment, "<f8").reshape(-1).view(np.uint8)


def attach(attachment: Attachment, among: list[Attachment]) -> int:
    """Its index there. It is added unless the same bytes are there already."""
    for index, other in enumerate(among):
        if other is attachment or np.array_equal(_raw(other), _raw(attachment)):
            return index
    among.append(attachment)
    return len(among) - 1


def inline(attachments: Sequence[Attachment]) -> Iterator[bytes]:
    """The pieces of a JSON list's items."""
    for index, raw in enumerate(map(_raw, attachments)):
        yield b', "' if index else b'"'
        yield from (
            base64.b64encode(raw[at : at + _CHUNK].data) for at in range(0, len(raw), _CHUNK)
        )
        yield b'"'


def read_attachment(saved: Any, path: Path) -> bytes:
    if isinstance(saved, str):
        pieces = slices(len(saved), _CHUNK // 3 * 4)
        return b"".join(base64.b64decode(saved[piece], validate=True) for piece in pieces)
    if not re.fullmatch("[0-9a-f]{32}", saved["file"]):
        raise ValueError(saved)
    return Path(Beside(path).folder, saved["file"]).read_bytes()


class Beside:
    """A folder beside a file that is saved again and again, where each is written only once."""

    def __init__(self, path: Path) -> None:
        self.folder = path.with_suffix(".attachments")
        self._names: dict[int, tuple[Attachment, str]] = {}  # held, so that their ids stay theirs

    def store(self, attachments: Sequence[Attachment]) -> list[dict[str, str]]:
        names = {}
        for each in attachments:
            _, name = self._names.get(id(each), (each, ""))
            if not (name and (self.folder / name).exists()):
                self.folder.mkdir(exist_ok=True)
                (self.folder / (name := uuid.uuid4().hex)).write_bytes(_raw(each).data)
            names[id(each)] = each, name
        self._names = names
        return [{"file": name} for _, name in names.values()]

    def prune(self, everything: bool = False) -> None:
        """Once the file no longer names the others."""
        self._names = {} if everything else self._names
        kept = {name for _, name in self._names.values()}
        for file in self.folder.glob("*"):
            if file.name not in kept:
                file.unlink()
        if not kept and self.folder.exists():
            self.folder.rmdir()
