"""Build this system's bundle and its archive in dist/. Run with Python 3.12, from anywhere."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PINS = ROOT / ".ci" / "constraints.txt"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
MACHINE = "x86_64" if SYSTEM == "windows" else platform.machine()
WORK = ROOT / "build" / SYSTEM
DIST = ROOT / "dist" / SYSTEM

# Left alone, pip takes the wheels made for the newest system that the build machine satisfies.
OLDEST_PLATFORMS = {
    "linux": [f"manylinux_2_28_{MACHINE}", f"manylinux2014_{MACHINE}"],
    "windows": ["win_amd64"],
    "macos": [f"macosx_12_0_{MACHINE}"],
}[SYSTEM]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def pinned_environment() -> Path:
    """Install the pinned packages in an environment of their own, and return its Python."""
    python = WORK / "venv" / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    if not python.exists():
        venv.create(WORK / "venv", with_pip=True, symlinks=os.name != "nt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wheels = WORK / "wheels"
    platforms = [f"--platform={name}" for name in OLDEST_PLATFORMS]
    pip = [python, "-m", "pip", "--quiet"]
    # Only pinned wheels are fetched, so a dependency without a pin stops the build.
    run(*pip, "download", "--no-deps", "--only-binary=:all:", *platforms, "-r", PINS, "-d", wheels)
    wanted = [*project["dependencies"], "pyinstaller"]
    run(*pip, "--isolated", "install", "--no-index", "-f", wheels, "-c", PINS, *wanted)
    return python


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def pack(name: str) -> Path:
    stem = DIST.parent / name
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(stem), "zip", DIST, "File Drawer"))
    if SYSTEM == "macos":
        # Python's zip writer would lose the symlinks and with them the app's signature.
        run("ditto", "-c", "-k", "--keepParent", DIST / "File Drawer.app", f"{stem}.zip")
        return Path(f"{stem}.zip")
    with tarfile.open(f"{stem}.tar.xz", "w:xz", preset=3) as archive:
        archive.add(DIST / "File Drawer", "File Drawer", filter=without_owner)
    return Path(f"{stem}.tar.xz")


if __name__ == "__main__":
    if sys.version_info[:2] != (3, 12):
        sys.exit("The bundles are pinned for Python 3.12: run this script with it.")
    places = [f"--workpath={WORK}", f"--distpath={DIST}"]
    options = ["--clean", "--noconfirm", "--log-level=WARN"]
    run(pinned_environment(), "-m", "PyInstaller", *places, *options, "filedrawer.spec")
    version = runpy.run_path(str(ROOT / "engine" / "__init__.py"))["__version__"]
    packed = pack(f"filedrawer-{version}-{SYSTEM}-{MACHINE}")
    print(f"{packed.relative_to(ROOT)}: {packed.stat().st_size / 2**20:.1f} MiB")
