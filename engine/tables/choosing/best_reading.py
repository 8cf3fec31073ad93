"""Choosing how to read a sheet: the clearly best reading, or else a question with its answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.errors import InputError, quote
from engine.tables.cells import Checkpoint, count_numbers, paced
from engine.tables.choosing import marked_rows, unpoolable
from engine.tables.choosing.column_inventory import Inventory
from engine.tables.choosing.named_by_user import proposals_for, spelled_out, with_true_headers
from engine.tables.choosing.other_designs import certain_design
from engine.tables.choosing.proposals import Naming, Proposal
from engine.tables.choosing.questions import as_error, question_about
from engine.tables.choosing.ranking import ranked
from engine.tables.extracting.routes_to_se import listed
from engine.tables.extracting.row_kinds import identify_rows
from engine.tables.extracting.rows_to_studies import read_studies
from engine.tables.extracting.study_ids import find_cluster, label_and_year
from engine.tables.headers.meanings import Meaning
from engine.tables.headers.two_groups import Columns
from engine.tables.reading import Reading, UnclearTable, Wishes
from engine.tables.roles import Role
from engine.tables.sheets import Sheet

_SET_ASIDE = re.compile(
    r"(?<![a-z])(?:excluded|old|example|template|backup)(?![a-z])", re.IGNORECASE
)


@np.errstate(all="ignore")  # missing and impossible values travel as NaN
def find_reading(
    sheet: Sheet, wishes: Wishes | None = None, checkpoint: Checkpoint | None = None
) -> Reading:
    """Raises `UnclearTable` if the user must choose, and `InputError` if nothing would help."""
    wishes = with_true_headers(sheet, wishes or Wishes())
    names = label_and_year(sheet)
    names |= {role: h for role, h in wishes.column.items() if role in (Role.LABEL, Role.YEAR)}
    inventory = _inventory(sheet, wishes, names)
    cluster = (
        (wishes.cluster,) if wishes.cluster else find_cluster(inventory.sheet, names, wishes.by)
    )
    if reading := spelled_out(inventory):
        if Role.LABEL in wishes.column:  # then nothing was left to the headers
            names = {role: h for role, h in names.items() if role in wishes.column}
    else:
        reading = _choose(inventory, cluster, checkpoint).reading
    columns = {**names, **reading.columns}
    return replace(reading, columns=columns, cluster=() if wishes.independent else cluster)


def first_usable(sheets: Sequence[Sheet]) -> int:
    """The first sheet that holds studies, or else the one with most numbers.

    One that is named as set aside, such as "Excluded studies", is tried last.
    """
    by_name = sorted(enumerate(sheets), key=lambda each: bool(_SET_ASIDE.search(each[1].name)))
    for index, sheet in by_name if len(sheets) > 1 else ():
        if _holds_studies(sheet.with_only(np.arange(len(sheet.body)) < 200)):
            return index
    return max(range(len(sheets)), key=lambda at: sum(map(count_numbers, sheets[at].body[:100])))


def _holds_studies(sheet: Sheet) -> bool:
    try:
        read_studies(sheet, find_reading(sheet))
    except InputError as error:
        return isinstance(error, UnclearTable) and bool(error.candidates)
    return True


def _inventory(sheet: Sheet, wishes: Wishes, names: Columns) -> Inventory:
    """Of just the rows that are wanted and are studies, which must be of one outcome."""
    wanted = sheet.with_only(sheet.rows_where(wishes.only))
    if sheet.body and not wanted.body:
        name = wishes.only[0][0]
        values = listed(list(dict.fromkeys(sheet.texts(name)))[:12])
        raise InputError(f"leaves no rows. The column {quote(name)} holds {values}", "only")
    labels, _, not_studies = identify_rows(wanted, names)
    counted = wanted.all_but(not_studies)
    if len(labels) > 5 and all(labels[:-3]):  # a total's columns need not agree
        counted[-3:] &= [bool(label) for label in labels[-3:]]
    studies = wanted.with_only(counted)
    unpoolable.check_one_outcome(wanted, studies, labels, wishes)
    marked_rows.check_included(studies, wishes)
    unpoolable.check_no_network(studies)
    return Inventory(studies, wishes, next(iter(unpoolable.kinds_named(wanted)[1]), Meaning()))


def _choose(
    inventory: Inventory, cluster: Sequence[str], checkpoint: Checkpoint | None
) -> Proposal:
    proposals, rivals = ranked(
        inventory, list(paced(proposals_for(inventory), checkpoint, every=1))
    )
    wishes = inventory.wishes
    if not (wishes.estimate or wishes.column):
        found = any(each.count and each.naming > Naming.GUESS for each in proposals)
        if not any(each.count and each.reading.measure for each in proposals):
            unpoolable.check_no_arms(inventory.sheet, cluster, found)
        if not found and (design := certain_design(inventory.sheet)):
            raise InputError(design)
    if question := question_about(inventory, proposals, rivals):
        raise as_error(inventory, question, proposals, rivals)
    best = proposals[0]
    if wishes.estimate or wishes.column:
        return best
    if best.header:
        marked_rows.check_signs(inventory.sheet, best.header, best.main.estimate)
    else:
        marked_rows.check_groups(inventory.sheet, best.reading, best.main.estimate, wishes)
    return best
