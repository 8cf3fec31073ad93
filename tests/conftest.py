import os
import sys
from pathlib import Path

from hypothesis import settings

# The tests bring their own screen. Its path is relative, since Qt would split one at "C:".
SCREEN = os.path.relpath(Path(__file__).parent / "gui" / "screen.json")
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREEN}"
if sys.platform == "win32":  # where that screen finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
