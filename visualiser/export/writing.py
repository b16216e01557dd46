"""Carrying out a request. Its files appear whole and all together, or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from algorithms.progress import part
from algorithms.refusal import Refused
from visualiser.export.animation import write_gif, write_mp4
from visualiser.export.data import data_lines
from visualiser.export.pages import Page, View, pages_of
from visualiser.export.request import Request
from visualiser.export.stills import pdf_of, png_of, svg_of
from visualiser.export.tables import table_lines, titled_tables
from visualiser.lessons.showing import Showing
from visualiser.model.files import replacing

TEXT_KINDS = ("tables", "data")
_STILLS = {"png": png_of, "svg": svg_of}
_ANIMATIONS = {"gif": write_gif, "mp4": write_mp4}
_TABLES = {"tex": "latex", "md": "markdown", "csv": "csv"}


def text_of(showing: Showing, request: Request) -> Iterator[str]:
    if request.kind == "data":
        return data_lines(showing)
    return table_lines(titled_tables(showing), _TABLES[request.form])


def paths_for(views: Sequence[View], request: Request, path: Path) -> list[Path]:
    """Several stills are numbered by their steps, so that the names sort in order."""
    steps = [page.position for page in pages_of(views, request)] if request.form in _STILLS else []
    if len(steps) < 2:
        return [path]
    digits = len(str(max(steps)))
    return [path.with_stem(f"{path.stem}-{step:0{digits}}") for step in steps]


def refuse_folders(paths: Iterable[Path]) -> None:
    for folder in filter(os.path.isdir, paths):
        raise Refused("“{file}” was not written: a folder has that name.", file=folder)


def write(views: Sequence[View], request: Request, path: Path) -> list[Path]:
    """Gives the files that were written."""
    paths = paths_for(views, request, path)
    refuse_folders(paths)
    pages = [] if request.kind in TEXT_KINDS else pages_of(views, request)
    with ExitStack() as drafts:
        for index, target in enumerate(paths):
            draft = drafts.enter_context(replacing(target))
            with part(index, len(paths)):
                if pages:
                    _draw(pages[index : index + 1] if len(paths) > 1 else pages, request, draft)
                else:
                    # Excel reads UTF-8 only after a byte-order mark.
                    encoding = "utf-8-sig" if request.form == "csv" else "utf-8"
                    with draft.open("w", encoding=encoding) as file:
                        file.writelines(text_of(views[0][1], request))
    return paths


def _draw(pages: Sequence[Page], request: Request, draft: Path) -> None:
    form, size, transparent = request.form, request.size, request.transparent
    if form in _ANIMATIONS:
        _ANIMATIONS[form](pages, size, request.seconds, draft)
    elif form in _STILLS:
        draft.write_bytes(_STILLS[form](pages[0], size, transparent))
    elif form == "pdf":
        draft.write_bytes(pdf_of(pages, size, "" if transparent else request.theme.paper))
    else:
        from visualiser.export.slides import deck_of  # python-pptx is slow to import

        draft.write_bytes(deck_of(pages, size, transparent))
