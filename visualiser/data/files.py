"""What every reader needs of a file."""

from importlib.resources import files
from pathlib import Path

from algorithms.refusal import Refused

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decoded(data: bytes) -> str | None:
    """None if it is not text."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return None if found["encoding"] is None else data.decode(found["encoding"], errors="replace")


def cannot_read(path: Path | str, cause: str | None) -> Refused:
    return Refused("“{file}” cannot be read: {cause}.", file=path, cause=cause)


def bundled_text(name: str) -> str:
    return files("resources").joinpath("data", name).read_text(encoding="utf-8")
