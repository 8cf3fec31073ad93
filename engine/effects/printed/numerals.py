"""Numbers as they come out of a PDF, and how far rounding may have moved them."""

import re
import unicodedata
from dataclasses import dataclass

from engine.errors import InputError, quote

NUMBER = (
    r"(?:[-+] ?)?(?:\d{1,3}(?:,\d{3}){1,4}\.\d{1,20}|\d{1,3}(?:,\d{3}){2,4}"
    r"|\d{1,15}(?:[.,]\d{1,20})?|[.,]\d{1,20})(?!\.?\d)"
    r"(?:[eE][-+]?\d{1,3}(?!\d)| ?[x×*] ?10 ?\^? ?[-+] ?\d{1,3}(?!\d))?"
)
COUNT = r"(?:\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?!\.?\d)"

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–—‒‐‑―⁃˗➖", "-")
    | dict.fromkeys("·∙⋅•‧٫", ".")
    | dict.fromkeys("’‘′`", "'")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff")
    | dict.fromkeys("≤⩽≦", "<")
    | dict.fromkeys("≥⩾≧", ">")
    | {"≈": "=", "ß": "β", "Χ": "χ", "∗": "*", "⁎": "*"}
)
_NO_COUNT = r"(?<![Nnf])(?<![Nnf] )"  # a number split at its mark is mended, unless an N or df
_REPAIRS = (
    (re.compile(r"\xad(?=\.?\d)"), "-"),
    (re.compile(r"\xad\s*|(?<=[a-z]{2})-[\r\n]+(?=[a-z]{2})"), ""),  # a word broken over lines
    (re.compile(rf"{_NO_COUNT}([=<>] ?-?\d{{1,3}},)[\r\n]+(?=\d{{1,3}}(?![\d.%]))"), r"\1"),
    (re.compile(r"\s+"), " "),
    (re.compile(r"(?<=\d)'(?=\d\d?\b)"), "."),
    (re.compile(r"(?<![\w%])[*_]{1,2}([A-Za-zβχ]{1,3})[*_]{1,2}"), r"\1"),  # italics in Markdown
    (re.compile(rf"{_NO_COUNT}([=<>] ?-?\d{{0,4}}) ?\. ?(?=\d)"), r"\1."),
)
_EXPONENT = re.compile(r"[eE]|[x×*]10\^?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DECIMAL_POINT = re.compile(r"\.\d")
_DECIMAL_COMMA = re.compile(r"[=<>] ?-?\d{0,9},(?:\d\d?|\d{4,9})(?![\d.])|\b0,\d|[=<>] ?,\d")


def tidied(text: str) -> str:
    """On one line, with one kind of space, dash and raised point."""
    if "¼" in text:  # some publishers' fonts give this for "=", and a colon for the point
        text = re.sub(r"(?<=\d):(?=\d)", ".", text.replace("¼", "="))
    if "=" not in text and re.search(r"\b[pP] 5 0?\.\d", text):  # and others give a 5
        text = re.sub(r"(\)|\b[A-Za-z]{1,2}) 5 (?=[-−]?\.?\d)", r"\1 = ", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text.strip()


@dataclass(frozen=True)
class Rounded:
    value: float
    slack: float  # half of the last digit's place

    @property
    def sizes(self) -> tuple[float, float]:
        """The least and the most that its size was before rounding."""
        return max(abs(self.value) - self.slack, 0), abs(self.value) + self.slack


def decimal(printed: str) -> Rounded:
    """A number too small to have thousands, so that a comma is its decimal mark."""
    digits, *exponent = _EXPONENT.split(printed.replace(" ", ""))
    grouped = "." in digits or digits.count(",") > 1
    digits, power = digits.replace(",", "" if grouped else "."), int(*exponent or [0])
    places = len(digits.partition(".")[2])
    value = float(f"{digits}e{power}")
    if abs(value) > 1e30:
        raise InputError(f"The number {quote(printed)} is too large to be a result.")
    return Rounded(value, float(f"0.5e{min(power - places, 30)}"))


def count(printed: str) -> int:
    return int(re.sub(r"\D", "", printed))


class Numerals:
    """The rest of a text tells whether 1,234 is about one or about a thousand."""

    def __init__(self, text: str) -> None:
        self._commas = bool(_DECIMAL_COMMA.search(text))
        self._points = bool(_DECIMAL_POINT.search(text))

    def read(self, printed: str) -> Rounded:
        if not _MAYBE_THOUSANDS.fullmatch(printed.replace(" ", "")):
            return decimal(printed)
        if self._commas == self._points:
            raise InputError(
                f"The comma in {quote(printed)} could mark decimals or thousands. Write it with a"
                " point, or without the comma."
            )
        return decimal(printed if self._commas else printed.replace(",", ""))

    def degrees(self, printed: str) -> float:
        """Degrees of freedom, which run to thousands more often than to three decimals."""
        printed = printed.replace(" ", "")
        if _MAYBE_THOUSANDS.fullmatch(printed) and (self._points or not self._commas):
            return count(printed)
        return decimal(printed).value
