import os
import sys
from importlib.util import find_spec
from pathlib import Path

from hypothesis import settings
from PySide6.QtGui import QFont

# The tests bring their own screen. Its path is relative, since Qt would split one at "C:".
SCREEN = os.path.relpath(Path(__file__).parent / "gui" / "screen.json")
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREEN}"

if sys.platform == "win32":  # where that screen has no fonts, until it is lent matplotlib's
    matplotlib = Path(find_spec("matplotlib").origin).parent
    os.environ["QT_QPA_FONTDIR"] = str(matplotlib / "mpl-data" / "fonts" / "ttf")
    QFont.insertSubstitution("Sans Serif", "DejaVu Sans")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
