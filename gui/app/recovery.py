"""Copies of unsaved work, which outlast a crash and nothing else.

Each window has a folder that only its user can read, and holds a lock on it while it lives. A
folder whose lock can be taken was left by a window that died.
"""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from engine.errors import InputError
from engine.files.atomic import replacing
from engine.tools.scenarios import Scenario, parse_scenario, scenario_text


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root, self._folder = root, root / _new_name()
        self._lock = _lock_on(self._folder)
        self._copies: dict[Path, Scenario] = {}  # only the writer touches it, once it has started
        self._writer = ThreadPoolExecutor(1)  # a long table takes seconds
        self._latest: Future[None] | None = None

    def adopt(self) -> list[Scenario]:
        """Take over what dead windows left, the oldest first. Call this before `keep`."""
        for folder in self._root.glob("*/"):
            if (lock := _lock_on(folder)).tryLock(0):
                with suppress(OSError):
                    for path in folder.glob("*.toml"):
                        self._adopt(path)
                    if not any(folder.glob("*.toml")):  # or a newer version left it
                        shutil.rmtree(folder)
                lock.unlock()
        return [self._copies[path] for path in sorted(self._copies, key=os.path.getmtime)]

    def keep(self, scenarios: Sequence[Scenario]) -> None:
        """These, and no others."""
        if self._latest:
            self._latest.cancel()
        self._latest = self._writer.submit(self._write, scenarios)

    def wait(self) -> bool:
        """Until the copies are up to date. False if they could not be made."""
        return not (self._latest and self._latest.exception())

    def close(self) -> None:
        self._writer.shutdown(cancel_futures=True)
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.unlock()

    def _adopt(self, path: Path) -> None:
        with suppress(InputError, UnicodeError):
            scenario = parse_scenario(path.read_text(encoding="utf-8"))
            self._copies[path.rename(self._new_path())] = scenario

    def _write(self, scenarios: Sequence[Scenario]) -> None:
        """An old copy goes only once the new ones are whole."""
        try:
            for scenario in scenarios:
                if scenario not in self._copies.values():
                    with replacing(path := self._new_path()) as file:
                        Path(file.name).chmod(0o600)
                        file.write(scenario_text(scenario.tool, scenario.settings).encode())
                    self._copies[path] = scenario
            for path in [path for path, kept in self._copies.items() if kept not in scenarios]:
                path.unlink(missing_ok=True)
                del self._copies[path]
        except (OSError, InputError):
            self.failed.emit(
                f"File Drawer cannot write in {self._root}, so unsaved work would not survive a"
                " crash. Save it often."
            )
            raise

    def _new_path(self) -> Path:
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise PermissionError(self._folder)
        self._folder.mkdir(0o700, exist_ok=True)
        return self._folder / f"{_new_name()}.toml"


def _new_name() -> str:
    return os.urandom(8).hex()


def _lock_on(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # a lock goes stale when its process dies, and never by age
    return lock
