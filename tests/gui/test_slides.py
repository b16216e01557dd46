"""Making a lecture of one's own slides, and drawing on it."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.export.pdfs import pdf_file
from tests.gui.driver import (
    LEFT,
    RIGHT,
    in_next_dialog,
    name_in_next_dialog,
    pixels,
    press_in_next_box,
    wait_until,
)
from visualiser.drawing.layout import laid_out
from visualiser.drawing.slide import layout as slide_layout
from visualiser.gui.views.term_tips import written_on
from visualiser.model.document import Work
from visualiser.model.language import shown
from visualiser.model.saving import saved
from visualiser.scenes.work.sources import example_named


@pytest.fixture
def talk(tmp_path):
    path = tmp_path / "talk.pdf"
    path.write_bytes(pdf_file(["One", "Two", "Three"], chapters=[(1, "Middle")]))
    return path


def titles(app):
    return [scene.title for scene in app.session.work.scenes]


def on_screen(app):
    return [line.text for line in written_on(app.figure_area.view)]


def in_dialog(app, keys, act):
    found = in_next_dialog(act)
    app.keys(keys)
    app.focus()
    return found[0]


def keep_as(app, title):
    in_dialog(app, "Ctrl+K", lambda dialog: (dialog.wording.title.setText(title), dialog.accept()))


def in_window(app, at, view=None):
    view = view or app.figure_area.canvas
    return view.mapTo(app.window, at if isinstance(at, QPoint) else app.pixel(*at, view))


def sweep(app, *places, button=LEFT, view=None):
    """Through the window, so that whatever lies on top gets the mouse."""
    handle, points = app.window.windowHandle(), [in_window(app, at, view) for at in places]
    QTest.mousePress(handle, button, pos=points[0])
    for at in points[1:]:
        QTest.mouseMove(handle, at)
    QTest.mouseRelease(handle, button, pos=points[-1])
    app.settle()


def presenting(app):
    app.keys("F5")
    app.focus()
    app.settle()
    return app


def test_live_scenes_go_between_a_pdfs_pages_which_outlive_it(open_window, talk, tmp_path):
    app = open_window()
    app.window.files.open(talk)
    assert titles(app) == ["One", "Two", "Three"] and not app.window.workspace.sidebar.isVisible()
    app.menu("Examples", "k-means", "Seven points, by hand")
    keep_as(app, "Example")
    app.keys("Ctrl+PgDown", "Ctrl+1")
    keep_as(app, "Mine")
    assert titles(app) == ["One", "Example", "Two", "Mine", "Three"]
    name_in_next_dialog(path := tmp_path / "mine.stepscope")
    app.keys("Ctrl+S")
    talk.unlink()
    again, blue = presenting(open_window(str(path), "--scene", "1")), {}
    while True:
        picture = pixels(again.figure_area.view)
        blue[again.session.scene.title] = (picture[..., :3] == (255, 0, 0)).all(
            axis=2
        ).mean() > 0.01
        if not again.context.navigator.can_go_on:
            break
        again.keys("PgDown")
    assert blue == {"One": True, "Example": False, "Two": True, "Mine": False, "Three": True}
    assert not again.session.modified


def test_a_pdf_opened_in_a_lecture_follows_the_open_scene(open_window, talk):
    app = open_window(str(talk), "--scene", "2")
    talk.write_bytes(pdf_file(["A", "B"]))
    name_in_next_dialog(talk)
    app.menu("Lecture", "Insert the pages of a PDF")
    assert titles(app) == ["One", "Two", "A", "B", "Three"] and app.session.scene.title == "A"
    app.keys("Ctrl+Z")
    talk.write_bytes(pdf_file(["A"], locked=True))
    said = press_in_next_box("OK")
    app.window.files.open(talk)
    assert "password" in said[0] and titles(app) == ["One", "Two", "Three"]


def test_a_text_slide_is_written_with_a_preview_and_revealed_by_presses(open_window, tmp_path):
    app = open_window()
    Image.new("RGB", (40, 30), "green").save(photo := tmp_path / "photo.png")

    def write(editor):
        blank = pixels(editor.preview)
        QTest.keyClicks(editor.wording.title, "Plan")
        editor.text.setPlainText("- first\n- $\\fraq$")
        wait_until(editor.problem.text)
        assert "\\fraq" in editor.problem.text() and (pixels(editor.preview) != blank).any()
        editor.text.setPlainText("- first\n- second $x^2$")
        wait_until(lambda: not editor.problem.text())
        name_in_next_dialog(photo)
        editor.picture.click()
        editor.accept()

    app.context.navigator.built_in = app.session.document
    in_dialog(app, "Ctrl+Shift+K", write)
    seen = [on_screen(app)]
    for _ in range(2):
        app.keys("PgDown")
        seen.append(on_screen(app))
    assert [sum(text.startswith(("first", "second")) for text in each) for each in seen] == [
        0,
        1,
        2,
    ]
    assert app.session.scene.slide.picture and app.session.modified

    in_dialog(app, "F2", lambda editor: (editor.text.setPlainText("Other"), editor.accept()))
    assert "Other" in on_screen(app) and app.session.work.scenes[0].slide.text == "Other"
    app.keys("Ctrl+Z")
    assert app.session.work.scenes[0].slide.text.startswith("- first")


def test_closing_the_editor_asks_before_dropping_words(open_window, talk):
    def write(editor):
        editor.wording.private_note.setPlainText("Long notes")
        in_next_dialog(lambda box: QTest.keyClick(box, Qt.Key.Key_Return))  # which keeps them
        editor.reject()
        still_open = editor.isVisible()
        editor.accept()
        return still_open

    app = open_window(str(talk))
    assert in_dialog(app, "F2", write) and app.session.work.scenes[0].private_note == "Long notes"


def test_the_editor_leaves_untouched_french_as_it_was(open_window):
    app = open_window("perceptron-lecture", "--scene", "8", language="fr")
    kept = app.session.work.scenes[7]
    assert "\N{NO-BREAK SPACE}" in shown(kept.slide.text)
    in_dialog(app, "F2", lambda editor: editor.accept())
    assert app.session.work.scenes[7].slide == kept.slide and not app.session.modified


def test_removing_a_chapters_first_scene_keeps_the_chapter(open_window, talk):
    app = open_window(str(talk), "--scene", "2")
    in_dialog(app, "Ctrl+L", lambda dialog: (dialog.remove.click(), dialog.accept()))
    assert [(s.title, s.chapter) for s in app.session.work.scenes] == [
        ("One", ""),
        ("Three", "Middle"),
    ]
    app.keys("Ctrl+PgUp")
    app.menu("Lecture", "Go to scene", "Middle", "2. Three")
    assert app.session.scene.title == "Three"


@pytest.mark.parametrize("key", ["C", "Q", "N", "X", "F", "Z", "Ctrl+Backspace", "Ctrl+T", "Space"])
def test_no_key_of_a_live_scene_harms_a_slide(open_window, talk, key):
    app = open_window(str(talk))
    kept = app.session.work.scenes
    app.keys(key, "Ctrl+PgDown")
    assert app.session.work.scenes == kept and app.session.scene.title == "Two"


def test_in_a_talk_the_mouse_draws_and_edits_only_when_asked(open_window):
    app = presenting(open_window())
    points = app.points.copy()
    sweep(app, (5, 5))
    sweep(app, (7, 3), (6, 2), (5, 1))
    assert np.array_equal(app.points, points) and len(app.session.scene.ink) == 1
    assert app.session.scene.ink[0].places[-1] == pytest.approx((5, 1), abs=0.05)
    app.keys("A")
    sweep(app, (5, 5))
    assert len(app.points) == len(points) + 1
    app.keys("A")
    sweep(app, (4, 4))
    assert len(app.points) == len(points) + 1
    app.keys("Esc")
    sweep(app, (4, 4))
    assert len(app.points) == len(points) + 2


def test_the_pointer_is_a_dot_that_also_rings_the_point_under_it(open_window):
    app = presenting(open_window())
    app.hover(7, 3)
    at = in_window(app, (7, 3))
    blue, green, red, _ = pixels(app.window)[at.y(), at.x()]
    assert app.session.pointed == {5} and red > 150 > 50 > max(blue, green)


def test_ink_stays_with_its_scene_and_can_be_undone(open_window, talk, tmp_path):
    app, stroke = presenting(open_window(str(talk))), (QPoint(300, 300), QPoint(400, 330))
    view = app.figure_area.view
    clean = pixels(view)
    sweep(app, *stroke, view=view)
    app.keys("PgDown")
    assert not app.session.scene.ink
    app.keys("PgUp")
    view.ink.pointer = None
    assert (pixels(view) != clean).any() and app.session.modified
    saved.save(app.session.work, path := tmp_path / "inked.stepscope")
    assert [len(scene.ink) for scene in saved.load(path).scenes] == [1, 0, 0]
    for remove in (
        lambda: app.keys("Shift+W"),
        lambda: sweep(app, stroke[0], button=RIGHT, view=view),
    ):
        remove()
        assert not app.session.work.scenes[0].ink
        app.keys("Ctrl+Z")
        assert len(app.session.scene.ink) == 1


def test_an_author_adds_an_arrow_and_a_label_in_the_window(open_window):
    app = open_window()
    app.keys("V")
    sweep(app, (5, 6), (6, 5), (7, 3))
    app.keys("Shift+V")
    for text, key in (("<b>here", "Return"), ("!", "Return"), ("dropped", "Esc")):
        sweep(app, (5, 6))
        QTest.keyClicks(app.figure_area.view.ink.box, text, Qt.KeyboardModifier.NoModifier)
        app.keys(key)
    arrow, label = app.session.scene.ink
    assert np.allclose(arrow.places, [(5, 6), (7, 3)], atol=0.05) and label.text == "<b>here!"
    assert len(app.points) == 8 and app.session.modified
    app.keys("Shift+E")
    sweep(app, (0, 0), (6, 4.5))
    assert app.session.scene.ink == (label,)


def test_a_click_still_answers_a_question_in_a_talk(open_window):
    app = presenting(open_window("five-numbers"))
    app.keys("Q")
    sweep(app, (7, 0))
    sweep(app, (10, 0))
    assert app.context.navigator.practice.over and not app.session.scene.ink


def test_the_next_scene_is_laid_out_ahead_as_it_would_be_on_the_spot(open_window):
    scenes = tuple(example_named(name) for name in ("or", "seven-points", "five-objects"))
    user = open_window(Work(scenes[0], scenes, 0))
    user.keys("F5")
    view = user.figure_area.view
    for theme in ("light", "dark"):  # another theme makes what was foreseen useless
        wait_until(lambda: view.next_scene.layout and view.next_scene.layout.job.finished())
        foreseen = view.next_scene.layout.job.result()
        user.window.preferences.set("theme", theme)
        user.context.navigator.turn_scene(1)
        assert (view.arrangement is foreseen) == (theme == "light")
        user.settle()
        afresh = laid_out(replace(view.figure), view.page)
        assert (view.arrangement.parts, view.arrangement.bands) == (afresh.parts, afresh.bands)


def test_the_next_page_of_a_pdf_is_drawn_ahead(open_window, talk, monkeypatch):
    app = open_window(str(talk))
    app.keys("F5")
    view = app.figure_area.view
    first = pixels(view)
    wait_until(lambda: view.next_scene.layout and view.next_scene.layout.job.finished())
    monkeypatch.setattr(slide_layout, "page_pixels", lambda *_: np.zeros((1, 1, 3), np.uint8))
    app.keys("PgDown")
    assert (pixels(view) != first).any()
    assert view.arrangement.slide.image(view.zoom).width() > 100
