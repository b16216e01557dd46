"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from algorithms.refusal import Refused


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write; it takes the place of `path` only if all goes well."""
    target = path.resolve()  # through a link, so that the link stays one
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}{target.suffix}")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> Refused:
    if error.errno == errno.ENOSPC:
        return Refused("“{file}” was not written: the disk is full.", file=path)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Refused("“{file}” was not written: it or its folder is read-only.", file=path)
    if error.errno == errno.ENOENT:
        return Refused("“{file}” was not written: its folder does not exist.", file=path)
    return Refused("“{file}” was not written: {cause}.", file=path, cause=error.strerror or error)
