"""Choosing steps, refusing, and leaving the disk as it was."""

import errno
from pathlib import Path

import pytest

from algorithms.progress import reporting_to
from algorithms.refusal import Refused
from tests.export.views import export, view
from visualiser.cli.main import main
from visualiser.export.request import Request, Size
from visualiser.export.steps import LONG_RUN, chosen_steps
from visualiser.export.writing import paths_for, write
from visualiser.model.saving.saved import load

pytestmark = pytest.mark.usefixtures("qapp")

SMALL = Size(320, 180)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_steps_and_ranges():
    runs = view("seven-points")[1]
    assert chosen_steps("0, 2-3 ; 6-last", "sequence", runs) == [0, 2, 3, 6, 7]
    assert chosen_steps("", "figure", runs) == [7]
    assert chosen_steps("", "slides", runs) == [*range(8)]
    assert chosen_steps("changes", "slides", runs) == [0, 1, 2, 3, 4, 7]


def test_a_long_run_shows_only_its_changes_unless_told():
    runs = view("overlap")[1]
    assert runs.last > LONG_RUN
    assert chosen_steps("", "animation", runs) == runs.key_positions()
    assert len(chosen_steps("all", "animation", runs)) > len(runs.key_positions())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.bmp", "is not known"),
        ("a.png --step 99", "no step 99"),
        ("a.png --step 3-1", "not a step"),
        ("a.png --step x", "not a step"),
        ("a.png --size big", "not a size"),
        ("a.png --size 0x0", "from 100 to"),
        ("a.png --size 90000x90000", "from 100 to"),
        ("a.png --size 8000x100", "times the other"),
        ("a.png --parts frame", "no part"),
        ("a.png --parts dendrogram", "would be empty"),
        ("a.mp4 --size 3840x2160", "2560×1440"),
        ("a.gif --transparent", "transparent"),
        ("a.gif --seconds 0", "must last"),
        ("a.gif --seconds 30 --step " + ",".join(["0-last"] * 20), "120 minutes"),
        ("a.pdf --step " + ",".join(["0-last"] * 80), "1,000 steps"),
        ("a.png --storyboard --step 0-last,0-last", "24 steps"),
        ("a.gif --storyboard", "pdf, png, svg"),
        ("a.pdf --lecture", "no scenes"),
        ("a.pdf --lecture --storyboard", "either"),
        ("missing/a.mp4", "does not exist"),
        ("a.csv --algorithm kmeans --set k=9", "9"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_one_line_and_writes_nothing(words, cause, tmp_path, capsys):
    name, *options = words.split()
    assert main(["export", "or", "--lang", "en", "-o", str(tmp_path / name), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("kind", "form"),
    [("sequence", form) for form in ("png", "svg", "pdf")]
    + [("animation", "gif"), ("animation", "mp4"), ("slides", "pptx")],
)
def test_cancelling_half_way_changes_nothing(kind, form, tmp_path):
    views, request = [view("or")], Request(kind, form, "0-4", SMALL, seconds=0.2)
    paths_for(views, request, tmp_path / f"a.{form}")[0].write_bytes(b"old")
    before = contents(tmp_path)

    def cancel(done):
        if done and done > 0.5:
            raise KeyboardInterrupt

    with reporting_to(cancel), pytest.raises(KeyboardInterrupt):
        write(views, request, tmp_path / f"a.{form}")
    assert contents(tmp_path) == before


def test_a_disk_that_fills_during_a_sequence_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "a-0.png").write_bytes(b"old")
    write_bytes = Path.write_bytes

    def until_full(path, content):
        if len(contents(tmp_path)) > 3:
            raise OSError(errno.ENOSPC, "")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(Refused, match=r"a-2\.png.*disk is full"):
        write([view("or")], Request(steps="0-4", size=SMALL), tmp_path / "a.png")
    assert contents(tmp_path) == {"a-0.png": b"old"}


def test_a_folder_in_the_way_stops_the_whole_sequence(tmp_path):
    (tmp_path / "a-1.png").mkdir()
    with pytest.raises(Refused, match="a folder or a device has that name"):
        write([view("or")], Request(steps="0-2", size=SMALL), tmp_path / "a.png")
    assert [path.name for path in tmp_path.iterdir()] == ["a-1.png"]


def test_a_saved_file_opens_at_the_step_with_its_settings(tmp_path):
    scene = load(export("or", tmp_path / "a.stepscope", "--set", "rate=2", "--step", "3")).current
    assert (scene.position(99), scene.setups[0].settings["rate"]) == (3, 2)
