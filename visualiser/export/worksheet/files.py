"""The two documents: the sheets, and their solutions beside them."""

from pathlib import Path

from algorithms.progress import part
from algorithms.refusal import Refused
from visualiser.export.request import Size
from visualiser.export.stills import pdf_of
from visualiser.export.worksheet.pages import pages_of
from visualiser.export.worksheet.paper import PAPERS
from visualiser.export.worksheet.problems import Worksheet
from visualiser.export.worksheet.sheets import sheets
from visualiser.export.worksheet.source import latex_document
from visualiser.export.writing import refuse_folders
from visualiser.model.files import replacing

SUFFIXES = (".pdf", ".tex")


def solutions_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-solutions{path.suffix}")


def check_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise Refused("A worksheet’s file must end in .pdf or .tex, unlike “{file}”.", file=path)
    refuse_folders([path, solutions_path(path)])


def write_worksheet(worksheet: Worksheet, path: Path, paper: str) -> Path:
    """Write both files or neither, and return the solutions' path."""
    check_path(path)
    render = _pdf if path.suffix.lower() == ".pdf" else _latex
    documents = []
    for solved in False, True:
        with part(solved, 2):
            documents.append(render(worksheet, solved, paper))
    with replacing(path) as exercises:
        exercises.write_bytes(documents[0])
        with replacing(solutions_path(path)) as solutions:
            solutions.write_bytes(documents[1])
    return solutions_path(path)


def _latex(worksheet: Worksheet, solved: bool, paper: str) -> bytes:
    return latex_document(sheets(worksheet, solved), paper).encode()


def _pdf(worksheet: Worksheet, solved: bool, paper: str) -> bytes:
    pages = [page for sheet in sheets(worksheet, solved) for page in pages_of(sheet, paper)]
    return pdf_of(pages, Size(*PAPERS[paper]))
