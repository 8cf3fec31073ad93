"""A short version. MONKEY_ACTIONS=20000 gives the long one, and -s shows its memory."""

import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.gui.monkey import Monkey

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", "200"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))


def test_random_use_leaves_nothing_stale_or_lost(launch, monkeypatch, tmp_path):
    monkey = Monkey(launch, monkeypatch, tmp_path, SEED)
    for count in range(1, ACTIONS + 1):
        monkey.act()
        if count % 500 == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            widgets = len(QApplication.allWidgets())
            print(f"{count} actions: {pages * 4096 / 1e6:.0f} MB, {widgets} widgets", flush=True)
