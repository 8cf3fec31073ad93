"""Sheets as reviewers keep them: names written once, marks beside the numbers, totals below."""

from dataclasses import replace

import numpy as np
import pytest

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tables import Measure, Role, Sheet, UnclearTable, Wishes, first_usable, paste_sheet
from engine.tables.document import Document
from engine.tools.analyse.stored import TableKind
from tests.engine.tables.test_habits import M1, M2, MD, SD, SE_MD
from tests.engine.tables.test_readings import (
    HIGH,
    LOG_OR,
    LOW,
    N1,
    N2,
    SE,
    SE_LOG_OR,
    A,
    C,
    D,
    candidates,
    gives,
    read,
    table,
)

NAMES = ["Ames 2001", "Bell 2002", "Cho 2003", "Diaz 2004", "Eze 2005", "Fox 2006"]
ONCE = ["Ames 2001", "", "Bell 2002", "Cho 2003", "", ""]
RUNS = [0, 0, 1, 2, 2, 2]
MEANS = "m1,sd1,n1,m2,sd2,n2", M1, SD, N1, M2, SD, N2


def pasted(headers, *columns, foot=()):
    rows = [headers.split(","), *zip(*columns, strict=True), *foot]
    return paste_sheet("\n".join("\t".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("blank", ["", "”", "ditto"])
def test_a_name_written_once_is_that_of_the_rows_below(blank):
    studies = read(pasted("Study,g,SE", [name or blank for name in ONCE], D, SE))
    assert studies.clusters.tolist() == RUNS
    assert (studies.labels[-1], studies.years[-1]) == ("Cho 2003", 2003)
    assert any("in 3 of the rows. The first is row 3" in note for note in studies.notes)


def test_the_year_is_filled_in_with_the_author():
    sheet = pasted("Author,Year,g,SE", [n[:-5] for n in ONCE], [n[-4:] for n in ONCE], D, SE)
    assert read(sheet).clusters.tolist() == RUNS


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        ("Author,Year", ([name[:-5] for name in ONCE], range(2001, 2007))),
        ("Author,DOI", (NAMES, ["10.1/a", "", "10.1/b", "", "", "10.1/c"])),
        ("Author,DOI", (NAMES, ["NR", "10.1/a", "NR", "not available", "not available", "NR"])),
        ("Author,Publication", (NAMES, ["Journal", "Thesis"] * 3)),
        ("Author,Cluster", (NAMES, ["yes", "no", "no"] * 2)),
        ("Study ID,Author", (range(6), [NAMES[0], "", *NAMES[2:]])),
        ("Study", ([*NAMES[:4], "", ""],)),
    ],
)
def test_gaps_and_categories_tie_no_rows_together(headers, columns):
    assert read(pasted(f"{headers},g,SE", *columns, D, SE)).cluster_count == 6


@pytest.mark.parametrize(
    ("header", "ids"),
    [
        ("PMID", np.add(RUNS, 1234500)),
        ("NCT number", [f"NCT0{run}" for run in RUNS]),
        ("Study", ["A 01", "a 01", "B 02", "C et al. 03", "C et al 03", "C et al., (03)"]),
    ],
)
def test_rows_of_one_study_are_found(header, ids):
    assert read(pasted(f"{header},g,SE", ids, D, SE)).clusters.tolist() == RUNS


def test_an_outcome_written_once_chooses_all_its_rows():
    sheet = pasted("Outcome,Study,g,SE", ["Pain", "", "", "Sleep", "", ""], NAMES, D, SE)
    assert gives(read(sheet, candidates(sheet)[1]), D[3:], SE[3:])


def test_a_total_does_not_pass_for_one_more_row_of_the_last_study():
    sheet = pasted("Study,e1,n1,e2,n2", ONCE, A, N1, C, N2, foot=[["", *map(sum, (A, N1, C, N2))]])
    assert gives(read(sheet), LOG_OR, SE_LOG_OR)


def with_subtotals(headers, columns, summary, title, grand):
    rows = []
    for part in (slice(0, 3), slice(3, 6)):
        own = [column[part] for column in columns]
        rows += [*title, *zip(NAMES[part], *own, strict=True), ["", *summary(*own)]]
    rows += [["", *summary(*columns)]] * grand
    return pasted(headers, foot=rows)


@pytest.mark.parametrize("grand", [0, 1])
@pytest.mark.parametrize("title", [[], [["A subgroup"]], [[""]]])
def test_nameless_subtotals_are_no_studies(title, grand):
    def pooled(estimate, se):
        return f"{np.average(estimate, weights=se**-2):.3f}", f"{np.sum(se**-2) ** -0.5:.3f}"

    def sums(*counts):
        return map(sum, counts)

    assert gives(read(with_subtotals("Study,g,SE", (D, SE), pooled, title, grand)), D, SE)
    counts = with_subtotals("Study,e1,n1,e2,n2", (A, N1, C, N2), sums, title, grand)
    assert gives(read(counts), LOG_OR, SE_LOG_OR)


def test_a_subtotal_of_counts_is_known_though_a_count_above_is_missing():
    sheet = with_subtotals("Study,e1,n1,e2,n2", (A, N1, C, N2), lambda *own: map(sum, own), [], 0)
    edited = Document(sheet, "Table").with_cells(0, [1], [[""]])
    assert gives(read(edited.sheet), LOG_OR[1:], SE_LOG_OR[1:])


def test_a_record_column_ties_rows_together():
    assert read(table("Record,g,SE", [7, 7, 12, 30, 30, 30], D, SE)).clusters.tolist() == RUNS


@pytest.mark.parametrize("label", ["D+L Overall", "M-H Overall (I-squared = 3%)", ""])
def test_a_pooled_row_from_another_program_is_no_study(label):
    assert gives(read(pasted("Study,g,SE", NAMES, D, SE, foot=[[label, 0.5, 0.13]])), D, SE)


def test_a_total_stays_one_through_edits_and_saving_until_it_is_named():
    sheet = pasted("Study,g,SE", NAMES, D, SE, foot=[["", D.mean(), SE.mean()]])
    edited = Document(sheet, "Table").settle(Wishes()).with_cells(0, [1], [["6.2"]])
    edited = TableKind().accept(TableKind().stored(edited.without_rows([3])))
    assert read(edited.sheet).rows.tolist() == [2, 4, 5, 6, 7]
    assert read(edited.with_cells(5, [0], [["Gil 2007"]]).sheet).rows[-1] == 8


@pytest.mark.parametrize("header", ["SE squared", "se_sq", "se2", "SE^2"])
def test_a_squared_se_is_a_variance(header):
    assert gives(read(table(f"g,{header}", D, SE**2)), D, SE)


@pytest.mark.parametrize("header", ["1/SE", "inv_se", "1/var", "Inverse variance", "precision"])
def test_a_precision_is_never_offered_or_taken_as_an_se(header):
    sheet = table(f"g,{header}", D, 1 / SE)
    assert candidates(sheet) == []
    with pytest.raises(InputError, match="a weight or a precision"):
        read(sheet, Wishes(se=header))


@pytest.mark.parametrize("others", ["% variance explained,quality", "Age SE,Age mean"])
def test_other_spreads_do_not_get_in_the_way(others):
    studies = read(table(f"d,n1,n2,{others}", D, N1, N2, SE, M1))
    assert gives(studies, D, np.sqrt(1 / N1 + 1 / N2 + D**2 / (2 * (N1 + N2))))


def test_a_log_to_another_base_is_not_shown_as_a_ratio():
    assert read(table("log10 OR,SE", D, SE)).scale is Scale.PLAIN


def test_one_header_may_span_both_limits():
    assert gives(read(table("ES,95% CI,", D, LOW, HIGH)), D, SE)


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        ("Unvaccinated cases,Unvaccinated N,Vaccinated cases,Vaccinated N", (C, N2, A, N1)),
        ("Conventional events,Conventional N,Intensive events,Intensive N", (C, N2, A, N1)),
        ("Control n,Control N,Treatment n,Treatment N", (C, N2, A, N1)),
        ("Drug dead,Drug alive,Control dead,Control alive", (A, N1 - A, C, N2 - C)),
        (
            "exposed cases,unexposed cases,exposed controls,unexposed controls",
            (A, C, N1 - A, N2 - C),
        ),
        ("Placebo events,Placebo N,Vitamin C events,Vitamin C N", (C, N2, A, N1)),
        ("Vitamin C events,Vitamin C N,Water events,Water N", (A, N1, C, N2)),
        ("a,b,c,d,n1,n2", (A, N1 - A, C, N2 - C, N1, N2)),
    ],
)
def test_counts_compare_the_treated_with_the_controls(headers, columns):
    assert gives(read(table(headers, *columns)), LOG_OR, SE_LOG_OR)


@pytest.mark.parametrize(
    ("control", "other"),
    [
        ("Healthy", "Patients"),
        ("Ambient", "Warmed"),
        ("Treatment as usual", "CBT"),
        ("Control", "2"),
    ],
)
def test_means_compare_the_others_with_the_controls(control, other):
    headers = ",".join(f"{who} {what}" for who in (control, other) for what in ("mean", "SD", "n"))
    assert gives(read(table(headers, M2, SD, N2, M1, SD, N1), MD), M1 - M2, SE_MD)


def test_one_groups_mean_is_never_offered_as_the_effect():
    assert candidates(table("mean1,var1,n1,mean2,var2,n2", M1, SD**2, N1, M2, SD**2, N2)) == []


@pytest.mark.parametrize(
    ("header", "marks"),
    [
        ("Direction", [1, 1, -1, 1, 1, 1]),
        ("Reverse", ["no", "no", "yes", "no", "no", "no"]),
        ("Error type", ["SD", "SD", "SE", "SD", "SD", "SD"]),
    ],
)
def test_marks_that_change_what_means_say_are_asked_about(header, marks):
    sheet = table(f"{MEANS[0]},{header}", *MEANS[1:], marks)
    with pytest.raises(UnclearTable, match="row 4"):
        read(sheet, MD)
    assert gives(read(sheet, *candidates(sheet, MD)), M1 - M2, SE_MD)


def test_a_direction_that_only_describes_the_results_is_passed_over():
    signs = np.array([1, 1, -1, 1, -1, 1])
    sheet = table(f"{MEANS[0]},Direction", M2 + signs, *MEANS[2:], signs)
    assert gives(read(sheet, Wishes(measure=Measure.MD)), signs, SE_MD)


def test_a_reason_for_exclusion_marks_its_row():
    sheet = table("g,SE,Reason for exclusion", D, SE, [""] * 5 + ["duplicate"])
    assert gives(read(sheet, candidates(sheet)[0]), D[:5], SE[:5])


def test_a_sheet_of_excluded_studies_is_tried_last():
    sheet = table("g,SE", D, SE)
    assert first_usable([replace(sheet, name="Excluded"), replace(sheet, name="Data")]) == 1
    assert first_usable([replace(sheet, name="Excluded"), Sheet.of("Notes", ["a"], [["b"]])]) == 0


def test_an_old_workbook_says_that_its_hidden_rows_are_used(tmp_path):
    document = Document.from_file(tmp_path / "a.XLS", [table("g,SE", D, SE)], 0)
    assert "hides are used" in document.notes[0]


@pytest.mark.parametrize(
    "wishes",
    [
        Wishes(se="t"),
        Wishes(column={Role.T: "t"}),
        Wishes(column={Role.ESTIMATE: "d", Role.T: "t"}),
    ],
)
def test_a_named_test_gives_the_se_in_place_of_the_sizes(wishes):
    assert gives(read(table("d,n1,n2,t", D, N1, N2, D / SE), wishes), D, SE)


def test_a_paper_named_once_holds_its_numbered_experiments():
    experiments = [f"Exp. {number}" for number in (1, 2, 1, 1, 2, 3)]
    assert read(pasted("Study,Paper,g,SE", experiments, ONCE, D, SE)).clusters.tolist() == RUNS


@pytest.mark.parametrize("headers", ["post_mean_t,post_sd_t,n_t", "T change mean,T change SD,T n"])
def test_final_or_change_scores_go_with_their_groups_size(headers):
    controls = headers.replace("_t", "_c").replace("T ", "C ")
    assert gives(read(table(f"{headers},{controls}", *MEANS[1:]), MD), M1 - M2, SE_MD)


def test_beside_means_a_small_n_counts_no_events():
    sheet = table("T mean,T SD,T n,C mean,C SD,C n,T N,C N", *MEANS[1:], N1 + 3, N2 + 3)
    assert read(sheet).measure is Measure.SMD


def test_spaces_inside_cells_do_not_split_a_table_of_tabs():
    sheet = pasted("Study,d (SE)", NAMES, [f"{d} ({se})" for d, se in zip(D, SE, strict=True)])
    assert sheet.headers == ("Study", "d (SE)")
