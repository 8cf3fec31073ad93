"""Remakes the pictures in docs/images from the real window. Needs a display."""

import tempfile
from pathlib import Path

from engine import ROOT
from engine.lessons import built_in
from gui.app.appearance import set_appearance
from gui.app.application import application
from gui.app.preferences import Preferences
from gui.app.window import Window
from tests.gui.user import User, pause

IMAGES = ROOT / "docs" / "images"
EXAMPLES = {
    "simulation": ("simulate", 2),
    "drawer": ("simulate", 7),
    "calculator": ("bias", 0),
    "studies": ("analyse", 1),
    "worlds": ("worlds", 0),
}


def shoot(user, name):
    user.settle()
    pause(300)
    user.window.grab().save(str(IMAGES / f"{name}.png"))


def main(folder):
    application()
    set_appearance("light")
    window = Window(Preferences(folder / "window.ini"))
    window.resize(1366, 768)
    window.show()
    user = User(window)
    for name, (tool, example) in EXAMPLES.items():
        examples = user.go_to(tool).examples
        user.pick(examples, examples.itemText(example))
        shoot(user, name)
    window.open_lesson(built_in()[0])
    window.lessons.turn_to(2)
    user.click(window.lessons.page.prediction.buttons[1])
    user.click(window.lessons.page.go)
    shoot(user, "lesson")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
