"""Which columns say what a row is called, when it appeared, and which study it comes from."""

import re
from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints
from engine.tables.cells import is_numeric
from engine.tables.extracting.totals import YEAR
from engine.tables.headers.meanings import letters, meaning_of
from engine.tables.headers.two_groups import Columns
from engine.tables.roles import Role
from engine.tables.sheets import Sheet

_ID = "(?:id|no|nr|num|number|code|key|identifier)"
_NAME = f"(?:{_ID}|name|label)"
# From the widest unit down: "study" may count within a paper, and "id" within a study.
_IDENTIFIERS = (
    f"{_ID}?(?:cluster|paper|article|publication|manuscript){_NAME}?|(?:pub|report|ref){_ID}"
    f"|record{_ID}?|doi|pmid|pubmed{_ID}?|(?:nct|(?:trial)?regist(?:ration|ry)){_ID}",
    "(?:first)?authors?(?:name|(?:and)?year)?|(?:short|long|full)?cit(?:e|ation)|reference",
    f"{_ID}?(?:study|trial){_NAME}?|studies|studlab|slab|studyorsubgroup",
    f"id|sample{_ID}",
)
_BLANKS = {
    "", "na", "n/a", "nan", "-", "–", "—", "?", "nr", "none", "no doi", "unknown", "missing",
    "not available", "not reported", "not registered", "unpublished",
}  # fmt: skip
_CATEGORY = re.compile(
    "[01yn]|yes|no|true|false|(?:un)?published|(?:journal ?)?(?:article)?|thesis|dissertation"
    "|preprint|report|conference|book|chapter|(?:working )?paper|gr[ae]y"
)
_PUNCTUATION = str.maketrans(".,()", "    ")


def label_and_year(sheet: Sheet) -> Columns:
    """Names before serial numbers, and a known header before any column of varied words."""
    roles = {header: meaning_of(header).role for header in sheet.headers}
    named = [header for header, role in roles.items() if role is Role.LABEL]
    unknown = [header for header, role in roles.items() if role is None]
    labels = (
        [header for header in named if _holds_names(sheet, header)]
        or named
        or [header for header in unknown if _holds_names(sheet, header, varied=True)]
    )
    years = [header for header, role in roles.items() if role is Role.YEAR]
    return {role: found[0] for role, found in ((Role.LABEL, labels), (Role.YEAR, years)) if found}


def identifiers(sheet: Sheet) -> list[str]:
    """The columns that are headed as naming a paper or a study, the widest unit first."""
    return [header for unit in _IDENTIFIERS for header in sheet.headed(unit)]


def find_cluster(sheet: Sheet, columns: Columns, by: str | None = None) -> tuple[str, ...]:
    """Of the identifiers, and the label with its year, the one that ties most rows together."""
    year = (columns[Role.YEAR],) if Role.YEAR in columns else ()
    headers = [header for header in identifiers(sheet) if not _holds_categories(sheet, header)]
    label = columns.get(Role.LABEL)
    if label and label not in headers:
        headers.append(label)
    keys: list[tuple[str, ...]] = []
    for header in (header for header in headers if header != by):
        is_id = re.search(f"{_ID}$|^id|doi", letters(header))
        dated = all(YEAR.search(text) for text in sheet.texts(header)[:100])
        if _holds_names(sheet, header) and not (is_id or dated):
            key: tuple[str, ...] = (header, *year)  # Smith 1999 is not Smith 2004
        else:
            key = (header,)
        if not any(_counts_within(sheet, header, wider[0]) for wider in keys):
            keys.append(key)
    if len(keys) < 2:
        return keys[0] if keys else ()
    counts = {key: int(cluster_codes(sheet, key).max(initial=0)) + 1 for key in keys}
    return min(keys, key=lambda key: (counts[key] == 1, counts[key]))


def cluster_codes(sheet: Sheet, cluster: Sequence[str]) -> Ints:
    """A row with no identifier is a study of its own."""
    if not cluster:
        return np.arange(len(sheet.body))
    if len(set(_as_compared(sheet, cluster[0]))) == len(sheet.body):
        return np.arange(len(sheet.body))
    keys = zip(*(_as_compared(sheet, header) for header in cluster), strict=True)
    codes: dict[object, int] = {}
    own = (index if key[0] in _BLANKS else key for index, key in enumerate(keys))
    return np.array([codes.setdefault(key, len(codes)) for key in own], dtype=np.int64)


def _as_compared(sheet: Sheet, header: str) -> list[str]:
    """Here "Cho et al. (2008)" is "cho et al 2008"."""

    def spelled() -> list[str]:
        text = "\n".join(sheet.texts(header)).casefold()  # one string is quicker than 100,000
        bare = text.translate(_PUNCTUATION)
        lines = bare.split("\n")[: len(sheet.body)]
        return lines if bare == text else [" ".join(line.split()) for line in lines]

    return sheet.remembered(("compared", header), spelled)


def _holds_categories(sheet: Sheet, header: str) -> bool:
    """As "Publication" does if it says journal or thesis, and "Cluster" if it says yes or no."""
    return all(_CATEGORY.fullmatch(text.casefold()) for text in sheet.texts(header)[:200])


def _holds_names(sheet: Sheet, header: str, varied: bool = False) -> bool:
    at = sheet.find(header, "column")
    cells = [row[at] for row in sheet.body[:100] if varied or row[at] != ""]
    names = [cell for cell in cells if cell != "" and not is_numeric(cell)]
    return len(set(names) if varied else names) > len(cells) / 2


def _counts_within(sheet: Sheet, header: str, wider: str) -> bool:
    """Whether its values start again in each wider unit, as "Study 1" does in each paper."""
    pairs = zip(sheet.texts(header), sheet.texts(wider), strict=True)
    owners = {(text, name.split()[0]) for text, name in pairs if text and name}
    return len(owners) > 1.5 * len({text for text, _ in owners})
