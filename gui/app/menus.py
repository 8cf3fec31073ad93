"""The menus, and with them every shortcut."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from engine import __version__
from engine.lessons import TOUR, built_in
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named
from gui.app.appearance import APPEARANCES
from gui.app.window import Window
from gui.dialogs.messages import message

ABOUT = (
    f"File Drawer {__version__}\n\nSee what publication bias does to what we believe.\n\n"
    "Free software under the MIT licence. It uses Qt under the LGPL, and never uses the network."
)


class Menus(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self.actions = window, dict[str, QAction]()
        builders = {
            "&File": self._file,
            "&Edit": self._edit,
            "&Run": self._run,
            "&View": self._view,
            "&Lessons": self._lessons,
            "&Help": self._help,
        }
        for title, build in builders.items():
            build(window.menuBar().addMenu(title))

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], keys: str = "") -> QAction:
        action = menu.addAction(text)
        # A Mac's menu shows only the first, and its function keys belong to the system.
        ordered = sorted(keys.split(), key=lambda key: sys.platform == "darwin" and "+" not in key)
        action.setShortcuts([QKeySequence(key) for key in ordered])
        action.triggered.connect(lambda: act())
        self._window.addAction(action)  # so that it works while the menu bar is hidden
        self.actions[text.replace("&", "").rstrip("…")] = action
        return action

    def _file(self, menu: QMenu) -> None:
        window, tabs = self._window, self._window.tabs
        self._add(menu, "&New table", window.files.new_table, "Ctrl+N")
        self._add(menu, "&Open…", window.files.ask_and_open, "Ctrl+O")
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self._add(menu, "&Paste a table", window.files.paste, "Ctrl+V")
        self._add(menu, "&Save scenario…", window.files.save, "Ctrl+S")
        self._add(menu, "Save ta&ble…", window.files.save_table)
        menu.addSeparator()
        self._add(menu, "&Export figure…", lambda: tabs.current.export_figure(), "Ctrl+E")
        self._add(menu, "Export &table…", lambda: tabs.current.export_table(), "Ctrl+T")
        self._add(menu, "&Copy figure", lambda: tabs.current.copy_figure(), "Ctrl+Shift+C")
        self._add(menu, "Copy as te&xt", lambda: tabs.current.copy_text(), "Ctrl+Shift+X")
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._window.preferences.recent:
            self.recent.addAction(
                str(path).replace("&", "&&"), partial(self._window.files.open, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)
        else:
            self.recent.addSeparator()
            self.recent.addAction("Clear this list", self._window.preferences.clear_recent)

    def _edit(self, menu: QMenu) -> None:
        window, tabs = self._window, self._window.tabs
        self._add(menu, "&Undo", lambda: tabs.current.undo(), "Ctrl+Z")
        self._add(menu, "&Redo", lambda: tabs.current.redo(), "Ctrl+Shift+Z Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "Edit the &table", window.files.edit_table, "F4")

    def _run(self, menu: QMenu) -> None:
        tabs = self._window.tabs
        self._add(menu, "&Run or pause", lambda: tabs.current.player.play(), "F5 Ctrl+R")
        self._add(menu, "S&tep", lambda: tabs.current.player.step(), "F6 Ctrl+J")
        self._add(menu, "&Stop", lambda: tabs.current.player.stop(), "F7 Ctrl+.")
        self._add(menu, "&New seed", lambda: tabs.current.new_seed(), "F8 Ctrl+G")
        menu.addSeparator()
        self._add(menu, "Reset to &defaults", lambda: tabs.current.reset())

    def _view(self, menu: QMenu) -> None:
        window, tabs = self._window, self._window.tabs
        for number, (name, entry) in enumerate(TOOLS.items(), 1):
            self._add(menu, entry.title, partial(self._bring_up, name), f"Ctrl+{number}")
        menu.addSeparator()
        self.projector = self._add(menu, "&Projector mode", window.toggle_projector, "F11 Ctrl+P")
        self.forms = self._add(menu, "Show the &form", window.toggle_forms, "F9 Ctrl+L")
        for action in (self.projector, self.forms):
            action.setCheckable(True)
        self.forms.setChecked(True)
        window.projector_toggled.connect(self.projector.setChecked)
        window.forms_toggled.connect(self.forms.setChecked)
        for key, forwards in (("PgDown", True), ("PgUp", False)):  # elsewhere, they scroll
            clicker = QShortcut(QKeySequence(key), window, partial(window.click_on, forwards))
            clicker.setEnabled(False)
            window.projector_toggled.connect(clicker.setEnabled)
        panels = menu.addMenu("&Enlarge")
        for index in range(5):
            self._add(
                panels,
                f"Panel {index + 1} alone",
                partial(window.enlarge, index),
                f"Alt+{index + 1}",
            )
        self._add(panels, "All panels, or leave projector mode", window.step_back, "Esc")
        self._add(menu, "Reset &zoom", lambda: tabs.current.results.chart.reset_zoom(), "Ctrl+0")
        looks, group = menu.addMenu("&Appearance"), QActionGroup(window)
        for name, title in APPEARANCES.items():
            action = group.addAction(self._add(looks, title, partial(window.set_appearance, name)))
            action.setCheckable(True)
            action.setChecked(name == (window.preferences.text("appearance") or "system"))

    def _bring_up(self, name: str) -> None:
        self._window.tabs.bring_up(tool_named(name))

    def _self_test(self) -> None:
        from gui.app.self_test import self_test_for

        self_test_for(self._window)

    def _lessons(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "Two-minute &tour", partial(window.open_lesson, TOUR))
        menu.addSeparator()
        for number, (title, path) in enumerate(built_in().items(), 1):
            self._add(menu, f"&{number}  {title}", partial(window.open_lesson, path))
        menu.addSeparator()
        self._add(menu, "&Next step", partial(window.turn_lesson, True), "Alt+Right")
        self._add(menu, "&Previous step", partial(window.turn_lesson, False), "Alt+Left")
        menu.addSeparator()
        self._add(menu, "&Open a lesson of your own…", window.files.ask_and_open)

    def _help(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Manual", partial(window.show_manual, "window.md"), "F1")
        self._add(menu, "&Glossary", partial(window.show_manual, "glossary.md"))
        self._add(menu, "&Keyboard shortcuts", partial(window.show_manual, "shortcuts.md"))
        self._add(menu, "Sources to &cite", partial(window.show_manual, "sources.md"))
        menu.addSeparator()
        self._add(menu, "&Self-test", self._self_test)
        self._add(menu, "&About", partial(message, window, ABOUT))
