"""Remakes the pictures in docs/images from the real window. Needs a display."""

import tempfile
from pathlib import Path

from engine import ROOT
from engine.lessons import built_in
from gui.app.appearance import set_appearance
from gui.app.application import application
from gui.app.menus import Menus
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.export.page import Page
from gui.export.saving import save_figure
from tests.engine.running import run
from tests.gui.user import User, pause

IMAGES = ROOT / "docs" / "images"
SCENE = {"mu": 0.3, "n": 30, "rho": [0.9], "studies": 600, "view": "scene"}
PICTURES = {
    "simulation": ("simulate", {"power": 0.2, "rho": [0, 0.5, 0.8], "seed": 75}),
    "scene": ("simulate", SCENE | {"outcomes": 2}),
    "calculator": ("bias", {"result": "F(1, 38) = 4.62, p = .038"}),
    "studies": ("analyse", {"table": "red_romance"}),
    "worlds": ("worlds", {}),
}


def shoot(user, name):
    user.settle()
    pause(300)
    user.window.grab().save(str(IMAGES / f"{name}.png"))


def main(folder):
    application()
    set_appearance("light")
    window = Window(Preferences(folder / "window.ini"))
    Menus(window)
    window.resize(1366, 768)
    window.show()
    user = User(window)
    for name, (tool, changes) in PICTURES.items():
        tab = user.go_to(tool)
        tab.load(tab.tool.settings.of(**changes))
        shoot(user, name)
    window.open_lesson(built_in()["The file drawer"])
    window.lessons.turn_to(3)
    user.click(window.lessons.page.prediction.buttons[1])
    user.click(window.lessons.page.go)
    shoot(user, "lesson")
    save_figure(IMAGES / "scene.gif", run("simulate", **SCENE).frame, Page.of(dpi=68))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
