"""Asking where a file is, or where it should go."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

_last_folder: list[Path] = []


def start_in(folder: Path) -> None:
    _last_folder[:] = [folder]


def _folder() -> str:
    """Never the working folder, which is inside the bundle on Windows, and / from Finder."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return str(next(filter(Path.is_dir, (*_last_folder, Path(documents))), QDir.homePath()))


def to_open(parent: QWidget, kinds: Mapping[str, Sequence[str]]) -> Path | None:
    dialog = QFileDialog(parent, "Open", _folder(), fileMode=QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([*map(_filter, kinds.items()), "All files (*)"])
    return _chosen(dialog)


def to_save(parent: QWidget, kind: str, name: str) -> Path | None:
    """A path that ends like the suggested `name`."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, "Save", _folder(), acceptMode=QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_filter((kind, [suffix])))
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() == suffix:
        return path
    # A name such as "rho 0.5" seems to have an ending. Its completed form has not been approved.
    completed = path.with_name(path.name + suffix)
    return to_save(parent, kind, str(completed)) if completed.exists() else completed


def _filter(kind: tuple[str, Sequence[str]]) -> str:
    return f"{kind[0]} ({' '.join(f'*{suffix}' for suffix in kind[1])})"


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    if path:
        start_in(path.parent)
    dialog.deleteLater()
    return path
