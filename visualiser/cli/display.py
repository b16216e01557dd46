"""On Linux, Qt aborts without a display or a library. These checks come first, and explain."""

import ctypes
import os
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from algorithms.refusal import Refused


def missing_library(error: Exception) -> Refused:
    packages = files("resources").joinpath("debian-packages.txt").read_text(encoding="utf-8")
    return Refused(
        "Qt needs the system library {library}. On Debian or Ubuntu, run: {command}",
        library=str(error).partition(":")[0],
        command="sudo apt-get install " + " ".join(packages.split()),
    )


def require_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb")
    if sys.platform != "linux" or platform != "xcb" or os.environ.get("WAYLAND_DISPLAY"):
        return
    if not os.environ.get("DISPLAY"):
        raise Refused(
            "There is no display. Start Stepscope from a desktop, or use “stepscope trace” and "
            "“stepscope export”, which need none."
        )
    spec = find_spec("PySide6")
    plugin = Path(spec.origin or "" if spec else "").parent / "Qt/plugins/platforms/libqxcb.so"
    try:
        if plugin.exists():  # a distribution's own PySide6 keeps it elsewhere
            ctypes.CDLL(str(plugin))
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise missing_library(error) from None
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server whose only client leaves may reset just as Qt comes to connect.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise Refused(
            "The display “{display}” does not answer. Start Stepscope from a desktop, or mend "
            "the DISPLAY variable.",
            display=os.environ["DISPLAY"],
        )
