"""Reading a user's file, within the size limit."""

from pathlib import Path

from engine.errors import InputError

MAX_FILE_BYTES = 50_000_000
# Unicode, and the code pages that spreadsheets on Windows save in.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252",
    "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "cp932", "cp949", "gb18030", "big5",
)  # fmt: skip


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than the limit of 50 MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise InputError("This is not text in a known encoding. Save it as UTF-8.")
    return data.decode(found["encoding"], errors="replace")
