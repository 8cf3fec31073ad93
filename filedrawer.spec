"""The PyInstaller recipe for all three systems. Build with `python3.12 .ci/bundle/build.py`."""

import runpy
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

ROOT = Path(CONF["specpath"])
PARTS = ROOT / ".ci" / "bundle"
sys.path.insert(0, str(PARTS))

import left_out  # noqa: E402
from notices import notices  # noqa: E402

NAME = "File Drawer"
VERSION = runpy.run_path(str(ROOT / "engine" / "__init__.py"))["__version__"]
ICON = str(ROOT / "assets" / "icon.png")

SOURCES = [path for package in ("engine", "gui") for path in sorted((ROOT / package).rglob("*.py"))]
# Some are imported by name, where the analysis cannot see it.
OWN_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in SOURCES
]

if needs := left_out.uses(SOURCES):
    sys.exit("\n".join(["Do without these, or take them out of .ci/bundle/left_out.py:", *needs]))

UNUSED_FILES = [
    "PySide6/*translations/*",
    "PySide6/*plugins/egldeviceintegrations/*",
    "PySide6/*plugins/generic/*",
    "PySide6/*plugins/iconengines/*",
    "PySide6/*plugins/imageformats/*",  # PNG is built into Qt.
    "PySide6/*plugins/xcbglintegrations/*",
    *(
        f"PySide6/*plugins/platforms/*q{name}*"
        for name in ("direct2d", "eglfs", "linuxfb", "minimal", "vkkhr", "vnc")
    ),
    *(f"*Qt*{name}*" for name in ("EglFS", "EglFs", "Network")),
    "*opengl32sw.dll",
    "matplotlib/mpl-data/images/*",
    "matplotlib/mpl-data/sample_data/*",
    # Windows 10 has its own C runtime, and ignores a copy.
    "api-ms-win-*",
    "ucrtbase.dll",
]

# Every Linux desktop has its own display, font, GLib and C++ libraries. The build machine's would
# clash with its drivers and ask for a newer glibc. Only these come along.
LINUX_LIBRARIES = [
    *("libpython*", "libexpat.*", "libffi.*", "libz.*"),
    *("libxcb-cursor.*", "libxcb-icccm.*", "libxcb-image.*", "libxcb-keysyms.*"),
    *("libxcb-render-util.*", "libxcb-shape.*", "libxcb-util.*"),
]

# Not every library: stripping can damage those that a wheel's maker has patched.
WITH_DEBUG_SYMBOLS = ["libpython*", "python3*/lib-dynload/*", "fontTools/*", "kiwisolver/*"]


def matches(name, patterns):
    return any(fnmatch(Path(name).as_posix(), pattern) for pattern in patterns)


def used(entries):
    return [entry for entry in entries if not matches(entry[0], UNUSED_FILES)]


def for_any_linux(binaries):
    for name, source, kind in binaries:
        if kind != "BINARY" or Path(source).is_relative_to(sys.prefix):
            yield name, source, kind
        elif matches(name, LINUX_LIBRARIES):
            # The analysis may find the system's copy of a library that linux-python.yml brings.
            pythons = Path(sys.base_prefix, "lib", name)
            yield name, str(pythons) if pythons.exists() else source, kind


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    names = dict.fromkeys(("ProductName", "FileDescription"), NAME)
    names |= dict.fromkeys(("ProductVersion", "FileVersion"), VERSION)
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in names.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )


found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / folder), folder) for folder in ("assets", "docs")],
    hiddenimports=OWN_MODULES,
    excludes=left_out.MODULES,
    hookspath=[str(PARTS / "hooks")],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    runtime_hooks=[str(PARTS / "hooks" / "no_console.py")],
)
binaries, datas = used(found.binaries), used(found.datas)

licences = Path(CONF["workpath"]) / "Licences.txt"
licences.write_text(notices(ROOT, VERSION, [*found.pure, *binaries]), "utf-8")
modules = PYZ(found.pure)


def program(name, **options):
    # UTF-8 mode, or a pipe on Windows could not take a Greek letter.
    flags = [("X utf8", None, "OPTION")]
    return EXE(modules, found.scripts, flags, exclude_binaries=True, name=name, **options)


if sys.platform == "darwin":
    datas.append((licences.name, str(licences), "DATA"))
    BUNDLE(
        COLLECT(program("filedrawer", console=False), binaries, datas, name=NAME),
        name=f"{NAME}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="org.filedrawer.FileDrawer",
        # scipy's wheels for Apple silicon set the oldest macOS.
        info_plist={"LSMinimumSystemVersion": "12.3", "NSPrincipalClass": "NSApplication"},
    )
elif sys.platform == "win32":
    # A Windows program either has a console or has none: one to double-click, one to type.
    looks = {"icon": ICON, "version": windows_version()}
    programs = [program(NAME, console=False, **looks), program("filedrawer", **looks)]
    shutil.copy(licences, COLLECT(*programs, binaries, datas, name=NAME).name)
else:
    binaries = list(for_any_linux(binaries))
    folder = Path(COLLECT(program("filedrawer"), binaries, datas, name=NAME).name)
    heavy = [name for name, _, _ in binaries if matches(name, WITH_DEBUG_SYMBOLS)]
    subprocess.run(["strip", "--strip-debug", *heavy], check=True, cwd=folder / "_internal")
    shutil.copy(licences, folder)
    shutil.copy(PARTS / f"{NAME}.desktop", folder)
