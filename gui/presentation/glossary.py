"""What a term means, for the pointer that rests on it. The manual's glossary is the source."""

import re
from functools import cache
from itertools import pairwise

from engine import ROOT

MOST_AT_ONCE = 4
_ROW = re.compile(r"^\| \*\*(.+?)\*\*(?: \((.+?)\))? \| (.+) \|$", re.MULTILINE)


@cache
def _entries() -> dict[str, str]:
    """Each way of writing a term, in lower case, with its heading and meaning."""
    from engine.literature.methods import METHODS  # not before it is needed: it is slow to import

    page = (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8")
    methods = [(method.title, "", method.meaning) for method in METHODS.values()]
    return {
        spelling.casefold(): f"{term}: {meaning}"
        for term, others, meaning in (*_ROW.findall(page), *methods)
        for spelling in (term, *filter(None, others.split(", ")))
    }


@cache
def _any_term() -> re.Pattern[str]:
    longest_first = sorted(_entries(), key=len, reverse=True)
    return re.compile(
        rf"(?<![\w'’-])({'|'.join(map(re.escape, longest_first))})s?(?![\w-])", re.IGNORECASE
    )


def _meaning(term: str) -> str:
    return _entries().get(term.casefold(), "")


def meanings(text: str) -> list[str]:
    """Of the terms in a text, in order."""
    found = dict.fromkeys(_meaning(term) for term in _any_term().findall(text))
    return list(found)[:MOST_AT_ONCE]


def split_at_terms(text: str) -> list[str]:
    """Plain stretches and terms in turn."""
    cuts = [0, *(end for match in _any_term().finditer(text) for end in match.span()), len(text)]
    return [text[start:stop] for start, stop in pairwise(cuts)]


def meaning_at(text: str, position: int) -> str:
    """Of the term that covers this character, if any does."""
    matches = _any_term().finditer(text)
    return next((_meaning(m[1]) for m in matches if m.start() <= position <= m.end()), "")
