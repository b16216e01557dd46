"""What is printed, what is kept back, and the two files."""

import errno
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from visualiser.cli.main import main
from visualiser.export.worksheet import pages
from visualiser.export.worksheet.graphs import Graph
from visualiser.export.worksheet.paper import MARGIN, PAPERS, WIDTH
from visualiser.export.worksheet.problems import LEVELS, from_scene, generated
from visualiser.export.worksheet.ruled import Ruled
from visualiser.export.worksheet.sheets import sheets
from visualiser.export.worksheet.source import latex_document
from visualiser.lessons.api.capabilities import Classifying
from visualiser.lessons.catalogue import LESSONS
from visualiser.model.dataset import Dataset
from visualiser.model.language import set_language
from visualiser.model.parameters.edit import Edit
from visualiser.model.picture.marks import Dots, Lines, Text
from visualiser.model.picture.table import Cell
from visualiser.scenes.work.editing import edited, new_scene
from visualiser.scenes.work.sources import example_named

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = [*((name, {}) for name in LESSONS), ("hierarchical", {"direction": "divisive"})]


def sheet_of(scene, solved=False, **changes):
    scene = example_named(scene) if isinstance(scene, str) else scene
    return next(sheets(from_scene(edited(scene, Edit(changes))), solved))


def blocks(sheet, kind):
    return {b.title: b for shelf in sheet.shelves for b in shelf if isinstance(b, kind)}


def texts(lines):
    return [[cell.text for cell in line] for line in lines]


def marks(chart, kind):
    return [mark for mark in chart.layer.marks if isinstance(mark, kind)]


def paint(page):
    image = QImage(80, 113, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        page.paint(painter, QRectF(image.rect()))


def painted_text(page, monkeypatch):
    written = []
    monkeypatch.setattr(pages, "draw_text", lambda p, x, y, text, *a, **k: written.append(text))
    paint(page)
    return written


def test_the_course_or_example_is_solved_in_13_steps_and_set_with_more_rows():
    solved = texts(blocks(sheet_of("or", solved=True), Ruled)["Table of steps"].body)
    assert len(solved) == 13 and solved[-1][-3:] == ["0", "1", "1"]
    blank = texts(blocks(sheet_of("or"), Ruled)["Table of steps"].body)
    assert blank[0] == ["1", "0", "1", "−1", "1", "0", "0", "", "", "0", "", "", ""]
    assert blank[15] == ["16", "", "", "", "1", "1", "1", "", "", "1", "", "", ""]


def test_a_matrix_is_given_and_its_merges_are_not():
    sheet = sheet_of("five-objects")
    tables = blocks(sheet, Ruled)
    assert texts(tables["Distance matrix"].body)[4] == ["5", "1", "3", "6", "8", "0"]
    later = tables["After merge 1"]
    assert texts([*later.head, *later.body]) == [[""] * 5] * 5
    assert len(set(later.widths)) == 1
    assert tables["Merges"].widths[1] == tables["Merges"].widths[2]
    assert not any(cell.mark for table in tables.values() for line in table.body for cell in line)
    (tree,) = blocks(sheet, Graph).values()
    ruling, drawn = tree.charts
    assert not drawn.layer.marks
    assert not [text for text in marks(ruling, Text) if text.side == "below"]


def test_the_solution_has_the_course_merges_and_their_tree():
    sheet = sheet_of("five-objects", solved=True)
    merges = texts(blocks(sheet, Ruled)["Merges"].body)
    assert [row[1:] for row in merges[:3]] == [
        ["1", "5", "1"],
        ["3", "4", "2"],
        ["(1,5)", "2", "4"],
    ]
    ruling, drawn = blocks(sheet, Graph)["Dendrogram"].charts
    assert [text.text for text in marks(ruling, Text) if text.side == "below"] == list("15234")
    assert max(np.nanmax(lines.xy[:, 1]) for lines in marks(drawn, Lines)) == 9


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "changes"), KINDS)
def test_blank_tables_are_alike_in_every_variant_and_hold_each_solution(name, changes, level):
    worksheet = generated(LESSONS[name], changes, level, 8, seed=1)
    shapes = set()
    for blank, solved in zip(sheets(worksheet, False), sheets(worksheet, True), strict=True):
        given, worked = blocks(blank, Ruled), blocks(solved, Ruled)
        shapes.add(tuple((title, len(table.body)) for title, table in given.items()))
        assert all(len(given[t].body) >= len(worked[t].body) for t in given.keys() & worked)
        assert sum(len(given[t].body) for t in given.keys() - worked) >= sum(
            len(worked[t].body) for t in worked.keys() - given
        )
        drawn = blocks(blank, Graph)["The points"].charts[1]
        assert not marks(drawn, Lines)
        groups = marks(drawn, Dots)[0].groups
        assert (
            isinstance(LESSONS[name], Classifying)
            or groups is None
            or len(set(groups.tolist())) in (1, len(groups))
        )
    assert len(shapes) == 1


@pytest.mark.parametrize("name", LESSONS)
def test_the_grid_is_square_with_a_line_at_every_whole_number(name):
    for sheet in sheets(generated(LESSONS[name], {}, 3, 4, seed=2), solved=False):
        ruling, drawn = blocks(sheet, Graph)["The points"].charts
        across, up = drawn.plot.scale
        assert across == pytest.approx(up) and across > 15
        uprights, rows = (lines.xy for lines in marks(ruling, Lines)[:2])
        xy = marks(drawn, Dots)[0].xy
        assert set(xy[:, 0]) <= set(uprights[:, 0]) and set(xy[:, 1]) <= set(rows[:, 1])


@pytest.mark.parametrize("factor", [1e-9, 1e-3, 1e9])
def test_the_points_stay_on_the_grid_at_any_scale(factor):
    data = Dataset.of(factor * np.array([[1, 2], [2, 1], [7, 8], [9, 5]]))
    sheet = sheet_of(new_scene(data, "hierarchical"), solved=True)
    drawn = blocks(sheet, Graph)["Final figure"].charts[1]
    assert all(drawn.plot.box.contains(*at) for at in drawn.plot.page(data.points).tolist())
    coordinates = re.findall(r"\((-?[\d.e+]+),(-?[\d.e+]+)\)[ ;\n]", latex_document([sheet], "a4"))
    assert 1 < np.abs(np.array(coordinates, float)).max() < 1000


def test_the_data_is_printed_in_full():
    sheet = sheet_of(new_scene(Dataset.of([1.2345, 2, 7.5]), "hierarchical"))
    assert texts(blocks(sheet, Ruled)["The data"].body) == [["x₁", "1.2345", "2.0000", "7.5000"]]


@pytest.mark.parametrize("paper", PAPERS)
def test_a_long_table_breaks_and_loses_no_row(paper, monkeypatch):
    sheet = sheet_of(new_scene(Dataset.of([4, 5], [0, 1]), "perceptron"), solved=True)
    table = blocks(sheet, Ruled)["Table of steps"]
    named = [[line[0]._replace(text=f"row {i}"), *line[1:]] for i, line in enumerate(table.body)]
    laid_out = pages.pages_of(replace(sheet, shelves=[[replace(table, body=named)]]), paper)
    assert len(laid_out) > 1
    written = [painted_text(page, monkeypatch) for page in laid_out]
    rows = [text for page in written for text in page if text.startswith("row ")]
    assert rows == [f"row {i}" for i in range(len(named))]
    assert {"Table of steps (continued)", "Inputs"} <= set(written[1])
    for page in laid_out:
        assert all(y + piece.height <= page.height - MARGIN for y, piece in page.pieces)


def test_a_narrow_table_keeps_its_columns_over_a_page_break(monkeypatch):
    table = Ruled("Long", [[Cell("n")]], [[Cell("row")]] * 55, [40.0], 20.0)
    sheet = replace(sheet_of("or"), paragraphs=[], shelves=[[table]])
    places = []
    monkeypatch.setattr(pages, "draw_text", lambda p, x, y, text, *a, **k: places.append((text, x)))
    laid_out = pages.pages_of(sheet, "a4")
    for page in laid_out:
        paint(page)
    assert len(laid_out) == 2
    assert [x for text, x in places if text == "row"] == [WIDTH / 2] * 55


def test_a_french_sheet_is_french(monkeypatch):
    set_language("fr")
    sheet = next(sheets(generated(LESSONS["meanshift"], {}, 2, 1, 0), solved=False))
    written = " ".join(painted_text(pages.pages_of(sheet, "a4")[0], monkeypatch))
    assert all(part in written for part in ("Variante 1", "Nom", "2,5", "Les données"))
    assert " the " not in written


def worksheet(*words):
    return main(["worksheet", "--lang", "en", *map(str, words)])


@pytest.mark.parametrize(("paper", "box"), [("a4", b"595"), ("letter", b"612")])
def test_each_variant_has_its_own_pages_in_both_files(tmp_path, paper, box):
    def page_counts(variants):
        options = "--algorithm", "perceptron", "--level", 1, "--paper", paper
        assert worksheet(*options, "--variants", variants, "-o", tmp_path / "a.pdf") == 0
        files = [(tmp_path / name).read_bytes() for name in ("a.pdf", "a-solutions.pdf")]
        assert all(b"/MediaBox [0 0 " + box in file for file in files)
        return np.array([len(re.findall(rb"/Type /Page\b", file)) for file in files])

    assert (page_counts(3) == 3 * page_counts(1)).all()


def test_latex_numbers_its_variants_and_is_the_same_each_time(tmp_path):
    for name in "a.tex", "b.tex":
        worksheet("--algorithm", "kmeans", "--variants", 2, "--seed", 5, "-o", tmp_path / name)
    source = (tmp_path / "a.tex").read_text(encoding="utf-8")
    assert source == (tmp_path / "b.tex").read_text(encoding="utf-8")
    assert re.findall(r"^\\sheet\{.*?\}\{(.*?)\}", source, re.MULTILINE) == [
        "Variant 1",
        "Variant 2",
    ]
    assert "converged" not in source
    assert "converged" in (tmp_path / "a-solutions.tex").read_text(encoding="utf-8")


def test_names_stay_text_in_latex():
    data = Dataset.of([[0, 1], [2, 5], [7, 1]], columns=["50%", "a_b"], names=[r"\bye", "}", "&"])
    source = latex_document([sheet_of(new_scene(data, "hierarchical"), solved=True)], "a4")
    assert r"\bye" not in source
    assert all(part in source for part in (r"50\%", r"a\_b", r"\textbackslash{}bye"))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["-o", "a.pdf"], "--algorithm"),
        (["--algorithm", "kmeans", "-o", "a.docx"], ".pdf, .tex or .xml"),
        (["--algorithm", "kmeans", "-o", "a.pdf", "--key", "a.pdf"], "must end in .csv"),
        (["--algorithm", "kmeans", "-o", "a.xml", "--key", "no/a.csv"], "folder does not exist"),
        (["--algorithm", "kmeans", "-o", "nowhere/a.pdf"], "folder does not exist"),
        (["--algorithm", "kmeans", "--columns", "a", "-o", "a.pdf"], "need a SOURCE"),
        (["--algorithm", "kmeans", "--compare", "k=2", "-o", "a.pdf"], "one run"),
        (["or", "--variants", "3", "-o", "a.pdf"], "for generated problems"),
        (["iris", "-o", "a.pdf"], "too many for a pencil"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(words, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert worksheet(*words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line and not list(tmp_path.iterdir())


@pytest.mark.parametrize("obstacle", ["folder", "full disk"])
def test_the_sheets_are_left_alone_when_the_solutions_fail(obstacle, tmp_path, monkeypatch):
    (tmp_path / "a.tex").write_text("old")
    if obstacle == "folder":
        (tmp_path / "a-solutions.tex").mkdir()
    else:
        real = type(tmp_path).write_bytes

        def write_bytes(path, content):
            if b"Perceptron: solution" in content:
                raise OSError(errno.ENOSPC, "")
            return real(path, content)

        monkeypatch.setattr(type(tmp_path), "write_bytes", write_bytes)
    assert worksheet("or", "-o", tmp_path / "a.tex") == 2
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["old"]


@pytest.mark.parametrize("clusters", [2, 6])
def test_a_solution_lists_its_clusters_whole(clusters):
    names = ["Paris", "Marseille", "Strasbourg", "Bordeaux", "Montpellier", "Lille", "Nantes"]
    data = Dataset.of([0, 1, 3, 7, 15, 40, 90], names=names)
    (sheet,) = sheets(from_scene(new_scene(data, "hierarchical", {"clusters": clusters})), True)
    assert [sheet.answer.count(name) for name in names] == [1] * 7


@pytest.mark.parametrize("name", LESSONS)
def test_pdflatex_can_set_every_sign_of_a_lessons_own(name):
    made = generated(LESSONS[name], {}, 3, 1, 0)
    assert "(U+" not in latex_document([*sheets(made, False), *sheets(made, True)], "a4")
