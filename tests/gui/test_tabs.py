import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QToolTip

from tests.catalogues import ROOT
from visualiser.gui.views.term_tips import written_on
from visualiser.lessons.catalogue import TABS

START = """
import sys
from PySide6.QtWidgets import QApplication
from tests.gui.driver import Driver, Work
from visualiser.cli.main import main
from visualiser.scenes.work.sources import opening_scene

app = QApplication([])
user = Driver(Work(opening_scene()), language="fr")
user.keys("Right")
user.type(user.controls["k"].box, "3")
print(user.settings["k"], *sys.modules)
user.dispose()
"""


def test_a_click_opens_a_tab_and_one_alone_is_marked(open_window):
    user = open_window()
    tabs = user.window.workspace.header.tabs
    for name in (*TABS, "kmeans", "kmeans"):
        user.press(tabs[name])
        assert [user.session.scene.tab] == [n for n in tabs if tabs[n].isChecked()] == [name]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_nothing_is_squeezed_in_a_small_window(open_window, language):
    header = open_window(language=language, size=(1024, 700)).window.workspace.header
    parts = [*header.findChildren(QPushButton), *header.findChildren(QLabel)]
    assert all(part.width() >= part.sizeHint().width() for part in parts if part.isVisible())
    assert sum(not part.isVisible() for part in parts) <= 1


def test_a_tab_that_is_not_opened_is_not_imported(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-c", START], cwd=ROOT, capture_output=True, text=True, check=True
    )
    k, *modules = done.stdout.split()
    loaded = {
        name for name in TABS if {f"visualiser.lessons.{name}", f"algorithms.{name}"} & {*modules}
    }
    assert (k, loaded) == ("3", {"kmeans"})


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_proof_is_never_cut_short_in_a_small_window(open_window, language):
    user = open_window("overlap", language=language, size=(1020, 736))
    lines = [line.text for view in user.panels for line in written_on(view)]
    assert sum(line.endswith(("≤ 0", "> 0")) for line in lines) == 6
    assert not any(line.endswith("…") for line in lines)


def test_the_terms_stay_up_under_the_mouse_until_the_next_step(open_window, qtbot):
    user = open_window("or")
    user.keys("?")
    QApplication.sendEvent(user.window.windowHandle(), QEvent(QEvent.Type.Leave))
    qtbot.wait(500)  # Qt closes a tip 0.3 s after the mouse has left
    assert QToolTip.isVisible()
    user.keys("Right")
    qtbot.waitUntil(lambda: not QToolTip.isVisible())
