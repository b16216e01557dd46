"""Whole processes: the time to start, and the peak memory (as Linux counts it)."""

import os
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np

from tests.benchmarks.measure import Row, timed

ENDS_WHEN_PAINTED = """
import os
from PySide6.QtCore import QTimer
def leave_after_painting(widget_class, ready=lambda widget: True):
    paint = widget_class.paintEvent
    def painted(widget, event):
        paint(widget, event)
        if ready(widget):
            QTimer.singleShot(0, lambda: os._exit(0))
    widget_class.paintEvent = painted
"""
OURS = f"""
from visualiser.cli.main import main
{ENDS_WHEN_PAINTED}
from visualiser.gui.views.canvas import Canvas
leave_after_painting(Canvas, lambda canvas: canvas.side.run)
main([])
"""
BARE = f"""
import pyqtgraph
{ENDS_WHEN_PAINTED}
leave_after_painting(pyqtgraph.PlotWidget)
plot = pyqtgraph.plot([1, 2], [3, 4])
pyqtgraph.exec()
"""
# Not `ru_maxrss`, which starts at that of the parent process.
PEAK = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1024)"
PLAYED = """
from tests.benchmarks.window import SCREEN, Driver, Work, scene_of, start_application, worst_seek
start_application({folder!r})
user = Driver(Work(scene_of({size}, {tab!r}, {settings!r})), size=SCREEN)
worst_seek(user)
"""
SLID = """
import time
from pathlib import Path
from tests.benchmarks.window import SCREEN, Driver, Work, start_application, wait_until
from visualiser.data.media.images import read_image
from visualiser.model.parameters.edit import Edit
from visualiser.scenes.work.editing import new_scene
start_application({folder!r})
user = Driver(Work(new_scene(read_image(Path({folder!r}, "photo.png"))[0], "kmeans")), size=SCREEN)
user.keys("End")
for k in [*range(2, 33), *range(32, 8, -1)]:
    user.session.apply(Edit(dict(k=k)))
    until = time.monotonic() + 0.2
    wait_until(lambda: time.monotonic() > until and (k % 4 or not user.session.runner.busy), 200)
"""


def rows():
    from tests.benchmarks.images import write_photograph
    from tests.benchmarks.window import LARGE

    with tempfile.TemporaryDirectory() as folder:
        own = {**os.environ, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}

        own.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers' bytecode is compiled, so ours must be

        def python(*words):
            return subprocess.check_output(
                [sys.executable, *words], env=own, stderr=subprocess.PIPE
            )

        def seconds(*words):
            return timed(lambda: python(*words), 7)

        # In turn, as the machine's speed drifts.
        starts = [[timed(partial(python, "-c", c), 1) for c in (OURS, BARE)] for _ in range(11)]
        ours, bare = np.median(starts, axis=0)
        yield Row("Start, to a painted window", ours, "pyqtgraph", bare)
        trace, numpy = seconds("-m", "visualiser", "trace", "or"), seconds("-c", "import numpy")
        yield Row("`stepscope trace or`", trace, "`import numpy`", numpy)
        export = "-m", "visualiser", "export", "or", "-o", f"{folder}/or.png"
        yield Row("`stepscope export or -o or.png`", seconds(*export))
        for name, size, tab, settings in [("mean shift", 200, "meanshift", {}), *LARGE]:
            played = PLAYED.format(size=size, tab=tab, settings=settings, folder=folder)
            peak = python("-c", played + PEAK)
            yield Row(f"Peak memory, {name}, {size:,} points", float(peak), unit="MB")
        write_photograph(f"{folder}/photo.png")
        peak = python("-c", SLID.format(folder=folder) + PEAK)
        yield Row("Peak memory, sliding k on a megapixel", float(peak), unit="MB")
