"""Use an unpacked bundle, out of reach of any Python: exercise.py PROGRAM [WINDOWED_PROGRAM]

The commands reach the libraries that load late, and that the self-test leaves alone.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

WORKBOOK = Path(__file__).resolve().with_name("studies.xlsx")
TABLE = "study;estimate;se\nИванова 2001;0,62;0,37\nПетров 2002;0,15;0,18\nСидорова 2003;0,48;0,3\n"
KEPT = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "USERPROFILE", "LOCALAPPDATA", "TEMP")
BARE = {name: os.environ[name] for name in KEPT if name in os.environ} | {"PATH": "/nowhere"}
# Root could write to a read-only folder all the same.
STUDENT = "nobody" if os.name == "posix" and os.geteuid() == 0 else None


def run(*command: str | Path) -> None:
    subprocess.run(
        command, env=BARE, user=STUDENT, cwd=tempfile.gettempdir(), check=True, timeout=1800
    )


def require(path: Path, content: bytes) -> None:
    if content not in path.read_bytes():
        sys.exit(f"{path.name} lacks {content!r}.")


def exercise(program: str, folder: Path) -> None:
    folder.chmod(0o777)
    run(program, "analyse", shutil.copy(WORKBOOK, folder), "--report", pdf := folder / "report.pdf")
    require(pdf, b"%PDF")
    (table := folder / "code page.csv").write_text(TABLE, "cp1251")
    run(program, "analyse", table, "--report", page := folder / "report.html")
    require(page, "Сидорова 2003".encode())
    run(program, "simulate", "--figure", animation := folder / "run.gif", "--dpi", "50")
    require(animation, b"GIF89a")


if __name__ == "__main__":
    programs = [str(Path(name).resolve()) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        exercise(programs[0], Path(folder))
    for program in programs:
        run(program, "self-test")
