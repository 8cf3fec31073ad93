"""Writing a file so that it is either whole or untouched."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import InputError

_drafts: set[Path] = set()  # being written now


def clean_up_when_ended() -> None:
    """Being told to end, or losing the terminal, runs no `finally`. It must leave no draft."""

    def end(number: int, _frame: object) -> None:
        for draft in list(_drafts):
            with suppress(OSError):
                draft.unlink()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, end)


def check_writable(path: Path) -> None:
    """Refuse before a long run what would fail after it."""
    with _draft_for(path):
        pass


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    with _draft_for(path) as (draft, target):
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file has no mode to keep, nor has one on a USB stick
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    try:
        target = path.resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is a folder, or it is protected.")
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        _drafts.add(draft)
        try:
            draft.touch(exist_ok=False)
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
            _drafts.discard(draft)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
