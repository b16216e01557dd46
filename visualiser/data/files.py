"""What every reader needs of a file."""

import codecs
import re
from importlib.resources import files
from pathlib import Path

from algorithms.refusal import Refused
from visualiser.model.language import tr

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decoded(data: bytes) -> tuple[str | None, list[str]]:
    """The text, or None if it is not text; and a remark if its encoding can only be guessed."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        return None, []
    text = data.decode(found["encoding"], errors="replace")
    if text.isascii() or codecs.lookup(found["encoding"]).name != "cp1252":
        return text, []
    at = next(re.finditer(r"[^\0-\x7f]", text)).start()
    words = re.findall(r"[^\0-@]*[^\0-\x7f][^\0-@]*", text[max(at - 20, 0) : at + 20])
    guess = tr(
        "The text is read as Windows-1252. If “{word}” looks wrong, save the file as UTF-8.",
        word=words[0],
    )
    return text, [guess]


def cannot_read(path: Path | str, cause: str | None) -> Refused:
    return Refused("“{file}” cannot be read: {cause}.", file=path, cause=cause)


def bundled_text(name: str) -> str:
    return files("resources").joinpath("data", name).read_text(encoding="utf-8")
