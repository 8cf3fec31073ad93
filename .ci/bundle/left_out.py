"""The modules that bundles leave out, for their size and their start-up."""

import ast
import pkgutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import scipy

MODULES = [
    # scipy.special loads scipy.linalg.
    *(
        f"scipy.{module.name}"
        for module in pkgutil.iter_modules(scipy.__path__)
        if module.ispkg and module.name not in ("_lib", "linalg", "special")
    ),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
    *("matplotlib.pyplot", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *("_bz2", "_hashlib", "_lzma", "_ssl", "_uuid", "_wmi", "bz2", "lzma", "ssl"),
    *("curses", "pydoc_data", "readline", "setuptools", "sqlite3", "tkinter", "tzdata"),
]


def uses(sources: Iterable[Path]) -> list[str]:
    """Where these need such a module. That works from source, and fails in a bundle alone."""
    return [
        f"{path}:{line} needs {module}"
        for path in sources
        for line, name in _dotted_names(ast.parse(path.read_bytes()))
        for module in MODULES
        if f"{name}.".startswith(f"{module}.")
    ]


def _dotted_names(tree: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                yield from ((node.lineno, each.name) for each in names)
            case ast.ImportFrom(module=module, names=names, level=0):
                yield from ((node.lineno, f"{module}.{each.name}") for each in names)
            case ast.Attribute(value=ast.Name(id="scipy"), attr=name):  # scipy imports on demand
                yield node.lineno, f"scipy.{name}"
