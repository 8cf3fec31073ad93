"""Fonts for a figure: matplotlib's own, and the computer's for any letters that it lacks."""

import os
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    usual = font_manager.get_font(font_manager.findfont(USUAL))
    lacking = {
        each for each in set(text) if each.isprintable() and not usual.get_char_index(ord(each))
    }
    return [USUAL, *_covering(frozenset(lacking)), "sans-serif"]  # the last is for an SVG's reader


@cache
def _covering(letters: frozenset[str]) -> list[str]:
    if not letters:
        return []
    os.environ.pop("MPL_IGNORE_SYSTEM_FONTS", None)
    lacking, families = set(letters), []
    for path in sorted(font_manager.findSystemFonts(), key=len):  # plain faces have short names
        with suppress(RuntimeError, OSError, NotImplementedError):  # a font that cannot be used
            font = FT2Font(path)
            if font.scalable and (found := {c for c in lacking if font.get_char_index(ord(c))}):
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                lacking -= found
        if not lacking:
            break
    return families
