"""A copy of unsaved work, for the next start after a crash.

Each window has its own copy and a lock beside it. A copy whose lock no living process holds
was left behind.
"""

import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from algorithms.refusal import Refused
from visualiser.gui.session import Session
from visualiser.model import saved
from visualiser.model.document import Work
from visualiser.model.language import explain, tr

DELAY_MS = 500

_writer = ThreadPoolExecutor(1, "stepscope-recovery")  # one, so that writes and removals keep order


def folder() -> Path:
    base = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(base, "Stepscope", "recovery")


class Copy:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._origin = path.with_suffix(".origin")
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only a dead process makes it stale, never its age

    @property
    def origin(self) -> Path | None:
        """The file that the work came from."""
        name = self._origin.read_text(encoding="utf-8") if self._origin.exists() else ""
        return Path(name) if name else None

    def write(self, work: Work, origin: Path | None) -> None:
        saved.save(work, self.path)
        self._origin.write_text(str(origin.resolve()) if origin else "", encoding="utf-8")

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._origin.unlink(missing_ok=True)


def left_behind() -> list[Copy]:
    """Newest first. Each comes locked, so that no other start offers it too."""
    copies = [Copy(path) for path in folder().glob(f"[!.]*{saved.SUFFIX}")]
    free = [copy for copy in copies if copy.lock.tryLock(0) and copy.path.exists()]
    return sorted(free, key=lambda copy: -copy.path.stat().st_mtime)


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.copy = Copy(folder() / f"{uuid.uuid4().hex}{saved.SUFFIX}")
        self._copied: object = None
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, interval=DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._update)
        session.changed.connect(self._notice_change)

    def adopt(self, copy: Copy) -> None:
        """Go on with a copy that was left behind, so that the work is never without one."""
        self.close()
        self.copy = copy

    def _wanted(self) -> object:
        session = self.session
        return (session.document, session.work.scenes, session.path) if session.modified else None

    def _notice_change(self) -> None:
        if self._wanted() != self._copied and not self._timer.isActive():
            self._timer.start()

    def _update(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
            return
        failure, self._writing = self._writing and self._writing.exception(), None
        if failure:
            cause = explain(failure) if isinstance(failure, Refused) else str(failure)
            self.session.noticed.emit(tr("No recovery copy can be kept. {cause}", cause=cause))
        if (wanted := self._wanted()) != self._copied:
            self._copied = wanted
            work = self.session.work if wanted else None
            self._writing = _writer.submit(self._keep, work, self.session.path)
            self._timer.start()  # to hear how it went

    def _keep(self, work: Work | None, origin: Path | None) -> None:
        if work is None:
            self.copy.remove()
            return
        self.copy.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.copy.lock.isLocked():
            self.copy.lock.tryLock(0)
        self.copy.write(work, origin)

    def close(self) -> None:
        self._timer.stop()
        _writer.submit(self.copy.remove).exception()
        self.copy.lock.unlock()
