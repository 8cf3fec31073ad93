"""Tables as papers print them and as reviewers code them."""

import numpy as np
import pytest

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tables import Measure, Role, Wishes, paste_sheet
from engine.tables.document import Document
from tests.engine.tables.test_readings import (
    LOG_OR,
    N1,
    N2,
    SE,
    SE_LOG_OR,
    A,
    C,
    D,
    N,
    candidates,
    gives,
    read,
    table,
)

M1, M2, SD = 20 + 5 * D, np.full(6, 20.0), np.array([5.1, 4.2, 6.3, 4.8, 5.5, 4.9])
SE_MD = SD * np.sqrt(1 / N1 + 1 / N2)
MD = Wishes(measure=Measure.MD)


def printed(form, *columns):
    return [form.format(*row) for row in zip(*columns, strict=True)]


@pytest.mark.parametrize("name", ["n/N", "events/total"])
def test_events_over_totals_in_one_cell(name):
    cells = printed("{}/{}", C, N2), printed("{} / {} (9%)", A, N1)
    assert gives(read(table(f"Placebo {name},Drug {name}", *cells)), LOG_OR, SE_LOG_OR)


def test_a_title_may_stand_above_fractions():
    rows = printed("{}/{}\t{}/{}", A, N1, C, N2)
    sheet = paste_sheet("\n".join(["Table 2", "Drug n/N\tPlacebo n/N", *rows]))
    assert gives(read(sheet), LOG_OR, SE_LOG_OR)


def test_groups_of_fractions_can_be_swapped():
    sheet = table("Drug n/N,Placebo n/N", printed("{}/{}", A, N1), printed("{}/{}", C, N2))
    swapped = Document(sheet, "Table").settle(Wishes()).with_role("Drug n/N", Role.EVENTS_2)
    swapped = swapped.with_role("Placebo n/N", Role.EVENTS_1)
    assert gives(read(sheet, swapped.wishes), -LOG_OR, SE_LOG_OR)


def test_the_date_that_a_spreadsheet_makes_of_a_fraction_is_skipped():
    drug = ["45363", *printed("{}/{}", A, N1)[1:]]
    studies = read(table("Drug n/N,Placebo n/N", drug, printed("{}/{}", C, N2)))
    assert gives(studies, LOG_OR[1:], SE_LOG_OR[1:])
    assert "not the two numbers" in studies.skipped[0].reason


@pytest.mark.parametrize(("name", "form"), [("Mean (SD)", "{} ({})"), ("M ± SD", "{} ± {}")])
def test_means_with_their_sds_in_one_cell(name, form):
    cells = printed(form, M1.round(2), SD), N1, printed(form, M2, SD), N2
    sheet = table(f"Drug {name},Drug n,Control {name},Control n", *cells)
    assert gives(read(sheet, MD), M1 - M2, SE_MD)


def test_a_waiting_list_is_the_control():
    sheet = table("M_WL,SD_WL,N_WL,M_CBT,SD_CBT,N_CBT", M2, SD, N2, M1, SD, N1)
    assert gives(read(sheet, MD), M1 - M2, SE_MD)


def test_x_beside_its_sem_is_a_mean():
    sheet = table("Xe,SEMe,Ne,Xc,SEMc,Nc", M1, SD / N1**0.5, N1, M2, SD / N2**0.5, N2)
    assert gives(read(sheet, MD), M1 - M2, SE_MD)


def test_a_forest_plots_own_column_says_which_measure_it_is():
    log_rr, se = np.log(A / N1 / (C / N2)), np.sqrt(1 / A - 1 / N1 + 1 / C - 1 / N2)
    ends = np.exp([log_rr, log_rr - 1.959964 * se, log_rr + 1.959964 * se])
    cells = A, N1, C, N2, printed("{:.6f} [{:.6f}, {:.6f}]", *ends)
    studies = read(table("Events 1,Total 1,Events 2,Total 2,M-H Fixed 95% CI", *cells))
    assert gives(studies, log_rr, se)
    assert studies.measure is Measure.RR


def test_a_dummy_named_like_a_ratio_does_not_make_g_one():
    studies = read(table("g,SE,OR", D, SE, [0, 1, 0, 1, 1, 1]))
    assert gives(studies, D, SE)
    assert studies.scale is Scale.PLAIN


def test_limits_may_have_a_digit_less_than_their_estimate():
    assert not read(table("SMD,lower,upper", [0.204], [-0.03], [0.43])).skipped


def test_d_with_the_size_of_each_group():
    assert gives(read(table("d,n per group", D, N)), D, np.sqrt(2 / N + D**2 / (4 * N)))


def test_d_with_a_total_size_is_of_equal_groups_only_if_the_user_says_so():
    sheet = table("d,N", D, N)
    (wishes,) = candidates(sheet)
    assert wishes.column == {Role.N: "N"}
    assert gives(read(sheet, wishes), D, np.sqrt(4 / N + D**2 / (2 * N)))
    assert len(read(table("d,SE,N", D, ["", *SE[1:]], N)).skipped) == 1


def test_statas_se_of_a_ratio_is_asked_about():
    sheet = table("Odds Ratio,Std. Err.", np.exp(D), np.exp(D) * SE)
    own, of_logs = candidates(sheet)
    assert gives(read(sheet, own), D, SE)
    assert gives(read(sheet, of_logs), D, np.exp(D) * SE)


def test_the_se_of_a_log_shows_that_the_effects_are_ratios():
    sheet = table("_ES,_selogES", np.exp(D), SE)
    for wishes in (None, Wishes(se="_selogES")):
        assert gives(read(sheet, candidates(sheet, wishes)[0]), D, SE)


@pytest.mark.parametrize(
    ("header", "kept", "dropped"), [("Include", "yes", "no"), ("Excluded", "", "x")]
)
def test_rows_marked_as_left_out_are_not_pooled_unasked(header, kept, dropped):
    sheet = table(f"g,se,{header}", D, SE, [kept] * 4 + [dropped] * 2)
    only, every = candidates(sheet)
    assert gives(read(sheet, only), D[:4], SE[:4])
    assert gives(read(sheet, every), D, SE)


def test_signs_in_a_column_of_their_own_are_not_ignored():
    words, signs = ["positive"] * 5 + ["negative"], np.array([1] * 5 + [-1])
    with pytest.raises(InputError, match="row 7 runs the other"):
        read(table("g,se,Direction", D, SE, words))
    assert gives(read(table("g,se,Direction", D * signs, SE, words)), D * signs, SE)
    assert gives(read(table("g,se,Direction", D, SE, words), Wishes(estimate="g")), D, SE)


@pytest.mark.parametrize(
    ("headers", "columns", "reason"),
    [
        ("Drug events (%),Drug N,Control events (%),Control N", (A, N1, C, N2), "percentages"),
        ("Events 1,Person-years 1,Events 2,Person-years 2", (A, N1, C, N2), "person-time"),
        ("Effect size (eta squared),p", (D / 2, SE), "has no sign"),
        ("Median 1,IQR 1,n1,Median 2,IQR 2,n2", (M1, SD, N1, M2, SD, N2), "medians"),
        ("t,n1,n2", (D / SE, N1, N2), "not an effect"),
    ],
)
def test_numbers_that_are_not_yet_effects_are_refused_with_the_reason(headers, columns, reason):
    with pytest.raises(InputError, match=reason):
        read(table(headers, *columns))
