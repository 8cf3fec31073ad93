"""chardet is compiled with mypyc, so the analysis cannot see what its modules import."""

from importlib import metadata

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

datas = collect_data_files("chardet", includes=["**/*.bin"])
hiddenimports = [
    *collect_submodules("chardet"),
    # The compiled code itself lies outside the package, under a name that changes.
    *(file.name.partition(".")[0] for file in metadata.files("chardet") if "__mypyc" in file.name),
]
