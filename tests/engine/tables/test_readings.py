"""Which reading is chosen, when the reader asks, and where each of its candidates leads."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tables import Measure, Role, Sheet, UnclearTable, Wishes, find_reading, read_studies

D = np.array([0.62, 0.15, 0.48, 0.91, 0.05, 0.33])
SE = np.array([0.374, 0.183, 0.306, 0.448, 0.141, 0.252])
N = np.array([30, 120, 44, 22, 200, 64])
OTHER = np.array([0.5, 0.62, 0.41, 0.35, 0.7, 0.55])
LOW, HIGH = D - 1.959964 * SE, D + 1.959964 * SE
A, C = np.array([4, 6, 3, 12, 33, 18]), np.array([11, 29, 11, 15, 47, 16])
N1, N2 = N + 10, N + 20
LOG_OR = np.log(A / (N1 - A) / (C / (N2 - C)))
SE_LOG_OR = np.sqrt(1 / A + 1 / (N1 - A) + 1 / C + 1 / (N2 - C))


def table(headers, *columns):
    rows = zip(*(np.asarray(column).tolist() for column in columns), strict=True)
    return Sheet.of("Table", headers.split(","), [[str(cell) for cell in row] for row in rows])


def read(sheet, wishes=None):
    wishes = wishes or Wishes()
    return read_studies(sheet, find_reading(sheet, wishes), sheet.rows_where(wishes.only))


def candidates(sheet, wishes=None):
    with pytest.raises(UnclearTable) as caught:
        find_reading(sheet, wishes)
    return [candidate.wishes for candidate in caught.value.candidates]


def gives(studies, estimate, se):
    return np.allclose([studies.estimate, studies.se], [estimate, se], rtol=1e-4)


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        ("_meta_es,_meta_se,_meta_cil,_meta_ciu", (D, SE, LOW, HIGH)),
        ("_ES,_seES,_LCI,_UCI", (D, SE, LOW, HIGH)),
        ("Std diff in means,Standard error,Variance,Z-Value", (D, SE, SE**2, D / SE)),
        ("Effect Size,Effect Size Standard Error", (D, SE)),
        ("effectSize,standardError", (D, SE)),
        ("TE,seTE,n.e,n.c", (D, SE, N1, N2)),
        ("GIV Mean,GIV SE,Experimental mean", (D, SE, 0 * N)),
        ("estimate,std.error,statistic,conf.low,conf.high", (D, SE, D / SE, LOW, HIGH)),
        ("estimate,conf.low,conf.high", (D, LOW, HIGH)),
        ("adjusted beta,Robust SE", (D, SE)),
        ("Effect size (Hedges g),Standard Error (SE)", (D, SE)),
        ("diff,SE (bootstrap)", (D, SE)),
        ("Estimate,2.5 %,97.5 %", (D, LOW, HIGH)),
        ("g,LLCI,ULCI", (D, LOW, HIGH)),
        ("gain,gain_lower,gain_upper", (D, LOW, HIGH)),
        ("d,se,r,n", (D, SE, OTHER, N)),
        ("corr,n,gain,var_gain", (OTHER, N, D, SE**2)),
        ("coef,se,T", (D, SE, [8, 25, 12, 30, 5, 40])),
        ("d,se,p", (D, SE, np.roll(OTHER, 1))),
        ("d,se,age,age_se", (D, SE, 40 * OTHER, OTHER)),
        ("effect_id,es,se", (range(6), D, SE)),
        ("d,Effect,se,lower,upper", (D, 9 + D, SE, LOW, HIGH)),
        ("d,P(Q),z", (D, OTHER, D / SE)),
        ("d,se,R2,n", (D, SE, OTHER, N)),
    ],
)
def test_the_effect_is_found_with_its_own_uncertainty(headers, columns):
    studies = read(table(headers, *columns))
    assert gives(studies, D, SE)
    assert studies.scale is Scale.PLAIN


@pytest.mark.parametrize(
    "headers",
    [
        "ai,n1i,ci,n2i",
        "event.e,n.e,event.c,n.c",
        "Ee,Ne,Ec,Nc",
        "Events 1,Total 1,Events 2,Total 2",
        "Experimental cases,Experimental N,Control cases,Control N",
        "Treated Events,Treated Total N,Control Events,Control Total N",
        "Events,Total,Events,Total",
        "Deaths (aspirin),N (aspirin),Deaths (placebo),N (placebo)",
        "events_treatment,n_treatment,events_control,n_control",
        "Events in treatment group,Number in treatment group,Control deaths,Control patients",
        "e1,n1,e0,n0",
        "r1,n1,r2,n2",
        "xt,nt,xc,nc",
    ],
)
def test_events_and_totals(headers):
    studies = read(table(headers, A, N1, C, N2))
    assert gives(studies, LOG_OR, SE_LOG_OR)
    assert (studies.scale, studies.measure) == (Scale.RATIO, Measure.OR)
    assert (studies.events.tolist(), studies.sizes.total.tolist()) == ([[*A], [*C]], [*N1 + N2])


@pytest.mark.parametrize(
    "headers", ["a,b,c,d", "tdeath,tnodeath,cdeath,cnodeath", "npost,nnegt,nposc,nnegc"]
)
def test_the_four_cells(headers):
    assert gives(read(table(headers, A, N1 - A, C, N2 - C)), LOG_OR, SE_LOG_OR)


def test_controls_come_second_wherever_they_stand_and_the_comparison_is_said():
    studies = read(table("control events,control n,statin events,statin n", C, N2, A, N1))
    assert gives(studies, LOG_OR, SE_LOG_OR)
    assert "above 1 means more events in the group of “statin events” than" in studies.comparison
    assert studies.comparison in studies.notes


@pytest.mark.parametrize(
    "headers",
    [
        "m1i,sd1i,n1i,m2i,sd2i,n2i",
        "mean.e,sd.e,n.e,mean.c,sd.c,n.c",
        "Xe,Se,Ne,Xc,Sc,Nc",
        "Me,Se,Ne,Mc,Sc,Nc",
        "Mean 1,SD 1,Total 1,Mean 2,SD 2,Total 2",
        "Group-A Mean,Group-A Std-Dev,Group-A Sample size,Group-B Mean,Group-B Std-Dev,Group-B N",
        "tmean,tsd,tsample,cmean,csd,csample",
        "M_exp,SD_exp,N_exp,M_ctrl,SD_ctrl,N_ctrl",
    ],
)
def test_means(headers):
    sheet = table(headers, 10 + D, 1 + SE, N1, 10 + 0 * D, 1 + OTHER, N2)
    se = np.sqrt((1 + SE) ** 2 / N1 + (1 + OTHER) ** 2 / N2)
    assert gives(read(sheet, Wishes(measure=Measure.MD)), D, se)
    assert read(sheet).measure is Measure.SMD
    with pytest.raises(InputError, match="cannot be OR"):
        read(sheet, Wishes(measure=Measure.OR))


def test_a_groups_se_is_not_its_sd():
    sheet = table("exp_mean,exp_se,exp_n,con_mean,con_se,con_n", D, SE, N1, 0 * D, OTHER, N2)
    assert gives(read(sheet, Wishes(measure=Measure.MD)), D, np.hypot(SE, OTHER))


def test_impossible_counts_are_skipped_with_the_reason():
    studies = read(table("ai,n1i,ci,n2i", [4, 50, 0.4], [40] * 3, [5] * 3, [40] * 3))
    assert [reason.split(" (")[0] for _, reason in studies.skipped] == [
        "events must be from 0 to the size of their group",
        "events must be whole numbers",
    ]


def test_d_keeps_its_value_and_n_is_the_total():
    se = np.sqrt(1 / N1 + 1 / N2 + D**2 / (2 * (N1 + N2)))
    assert gives(read(table("g,n_treatment,n_control,p", D, N1, N2, OTHER)), D, se)
    studies = read(table("world,d,se,n", [1] * 6, D, SE, N), Wishes(by="world", independent=True))
    assert gives(studies, D, SE)
    assert (studies.sizes.total.tolist(), studies.se_depends_on_effect) == ([*N], True)
    with pytest.raises(InputError, match="both groups' sizes"):
        read(table("d,n_men,n_women", D, N1, N2))


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        ("Mean,CI start,CI end", np.exp([D, LOW, HIGH])),
        ("exp(b),Std. Err.,z", (np.exp(D), SE * np.exp(D), D / SE)),
        ("or,or.lb,or.ub,yi,vi", (*np.exp([D, LOW, HIGH]), D, SE**2)),
        ("lnHR,selnHR", (D, SE)),
        ("logOR,varlogOR", (D, SE**2)),
        ("log[Odds Ratio],SE", (D, SE)),
        ("measure,yi,vi", (["RR"] * 6, D, SE**2)),
    ],
)
def test_a_ratio_is_never_pooled_unlogged(headers, columns):
    studies = read(table(headers, *columns))
    assert gives(studies, D, SE)
    assert studies.scale is Scale.RATIO


def test_counts_show_that_an_effect_is_a_ratio():
    sheet = table("es,se,ai,n1i,ci,n2i", np.exp(LOG_OR), SE_LOG_OR, A, N1, C, N2)
    assert gives(read(sheet), LOG_OR, SE_LOG_OR)


@pytest.mark.parametrize(
    ("headers", "columns", "answers"),
    [
        ("beta,se_beta,beta_adj,se_beta_adj", (D, SE, OTHER, 2 * SE), [(D, SE), (OTHER, 2 * SE)]),
        ("Hedges's g,Std Err,MD,Std Err", (D, SE, 9 * D, 8 * SE), [(D, SE), (9 * D, 8 * SE)]),
        ("d,se,v", (D, SE, OTHER), [(D, SE), (D, OTHER**0.5)]),
        ("coef,SE_L,p", (D, SE, OTHER), [(D, SE)]),
        ("premium,variance", (D, SE**2), [(D, SE)]),
        ("corr,n,premium,SE", (OTHER, N, 9 * D, 9 * SE), [(9 * D, 9 * SE)]),
        ("es,se,type", (np.exp(D), SE, ["OR"] * 6), [(D, SE), (np.exp(D), SE)]),
        ("RR,se", (-D, SE), [(-D, SE)]),
    ],
)
def test_what_is_unclear_is_asked_and_each_candidate_leads_to_its_answer(headers, columns, answers):
    sheet = table(headers, *columns)
    found = [read(sheet, wishes) for wishes in candidates(sheet)]
    assert len(found) >= len(answers)
    for studies, answer in zip(found, answers, strict=False):
        assert gives(studies, *answer)


def test_one_estimate_does_not_take_anothers_se():
    assert candidates(table("beta,se,beta_adj", D, SE, OTHER), Wishes(estimate="beta_adj"))
    with pytest.raises(InputError, match="uncertainty of “g”") as caught:
        read(table("d,se_d,g", D, SE, OTHER), Wishes(estimate="g"))
    assert not caught.value.candidates


def test_columns_with_unknown_headers_can_be_picked():
    roles = (Role.EVENTS_1, Role.N_1, Role.EVENTS_2, Role.N_2)
    wishes = Wishes(column=dict(zip(roles, "wxyz", strict=True)))
    assert gives(read(table("w,x,y,z", A, N1, C, N2), wishes), LOG_OR, SE_LOG_OR)


def test_a_reading_spelled_out_survives_a_mistyped_row():
    reading = find_reading(table("study,OR,se,v", list("ABCDEF"), np.exp(D), SE, SE**2))
    mistyped = table("study,OR,se,v", list("ABCDEF"), [-1, *np.exp(D[1:])], SE, OTHER)
    assert find_reading(mistyped, Wishes(column=reading.columns)) == reading


def test_counts_of_several_outcomes_side_by_side_are_asked_about():
    headers = "p2y12.stroke,p2y12.death,p2y12.total,aspirin.stroke,aspirin.death,aspirin.total"
    sheet = table(headers, A, C, N1, C, A, N2)
    _, stroke = candidates(sheet)
    assert gives(read(sheet, stroke), LOG_OR, SE_LOG_OR)


def test_outcomes_are_not_pooled_unasked():
    sheet = table("study,outcome,d,se", list("AABBCC"), ["pain", "sleep"] * 3, D, SE)
    pain, sleep, by, together = candidates(sheet)
    assert gives(read(sheet, pain), D[::2], SE[::2])
    assert gives(read(sheet, sleep), D[1::2], SE[1::2])
    assert by.by == "outcome"
    assert read(sheet, together).cluster_count == 3


@pytest.mark.parametrize(
    ("header", "values"), [("Outcome Number", [1, 1, 1, 2, 2, 2]), ("measure", ["SMD", "MD"] * 3)]
)
def test_analyses_and_measures_are_never_pooled(header, values):
    sheet = table(f"{header},es,se", values, D, SE)
    first, second = candidates(sheet, Wishes(all_outcomes=True, independent=True))
    assert (len(read(sheet, first).se), len(read(sheet, second).se)) == (3, 3)


@pytest.mark.parametrize(
    ("headers", "columns", "reason"),
    [
        ("xi,ni", (A, N1), "proportions in single groups"),
        ("study,trt,xi,ni", (list("AABBCC"), list("pqprqr"), A, N1), "one arm of a study"),
        ("TE,seTE,treat1,treat2", (D, SE, list("ppqqpq"), list("qrrsss")), "network"),
        ("x1i,t1i,x2i,t2i", (A, N1, C, N2), "person-time"),
        ("O-E,V", (D, SE), "O − E"),
    ],
)
def test_what_is_out_of_scope_is_told_so(headers, columns, reason):
    with pytest.raises(InputError, match=reason):
        read(table(headers, *columns))


@pytest.mark.parametrize(
    ("headers", "columns", "clusters"),
    [
        ("study,id", ([1, 1, 2, 2, 2, 3], range(6)), [0, 0, 1, 1, 1, 2]),
        ("author,year", (list("AAABBC"), [2001, 2001, 2005, 2001, 2001, 2001]), [0, 0, 1, 2, 2, 3]),
        ("paper_id,study", ([7, 7, 8, 8, 9, 9], [1, 2] * 3), [0, 0, 1, 1, 2, 2]),
        ("author,study", (list("ABCDEF"), [1, 2] * 3), [0, 1, 2, 3, 4, 5]),
        ("study,country", (["A", "", "", "a", "NA", "NA"], ["US"] * 6), [0, 1, 2, 0, 3, 4]),
    ],
)
def test_rows_of_one_study_are_a_cluster(headers, columns, clusters):
    sheet = table(f"{headers},d,se", *columns, D, SE)
    assert read(sheet).clusters.tolist() == clusters
    assert read(sheet, Wishes(independent=True)).cluster_count == 6


def test_a_column_to_group_by_is_no_cluster_and_any_column_can_be_named_one():
    sheet = table("study,lab,d,se", [1, 1, 1, 2, 2, 2], list("xyzxyz"), D, SE)
    assert read(sheet, Wishes(by="study")).cluster_count == 6
    assert read(sheet, Wishes(cluster="LAB")).clusters.tolist() == [0, 1, 2, 0, 1, 2]


def test_an_absurd_se_is_named():
    notes = read(table("study,d,se", list("ABCDEF"), D, [*SE[:5], 1e-9])).notes
    assert any(note.startswith("Check row 7 (“F”)") for note in notes)
    assert not any("Check" in note for note in read(table("d,se", D, SE)).notes)


def test_an_empty_table_has_a_reading_but_no_studies():
    sheet = Sheet.of("New", ["study", "year", "estimate", "se"])
    assert set(find_reading(sheet).columns) == {Role.LABEL, Role.YEAR, Role.ESTIMATE, Role.SE}
    with pytest.raises(InputError, match="No row"):
        read(sheet)


def test_degrees_of_freedom_are_kept():
    assert read(table("d,t,df", D, D / SE, N - 2)).take(np.array([1])).degrees.tolist() == [118]


HEADERS = (
    "study,year,d,g,es,OR,logOR,r,z,Mean,se,se,v,se_d,g_var,lower,upper,CI,t,p,df,n,n1,n2,ai,ci"
    ",bi,di,m1,m2,sd1,sd2,outcome,measure,Q,level,trt,Outcome Number,other,"
)
CELLS = [
    "",
    "0",
    "1",
    "3",
    "40",
    "0.2",
    "0.5",
    "-0.4",
    "1.7",
    "1e400",
    "OR",
    "A",
    "0.1 to 0.9",
    "(1)",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(HEADERS.split(",")), min_size=1, max_size=9), st.randoms())
def test_any_table_gives_studies_or_a_message_and_no_candidate_asks_the_same_again(headers, random):
    body = [random.choices(CELLS, k=len(headers)) for _ in range(random.randrange(7))]
    sheet = Sheet.of("Table", headers, body)
    result = attempt(sheet, Wishes())
    for candidate in getattr(result, "candidates", ()):
        assert str(attempt(sheet, candidate.wishes)) != str(result)
    if not isinstance(result, InputError):
        assert np.isfinite(result.estimate).all()
        assert (result.se > 0).all()


def attempt(sheet, wishes):
    try:
        return read(sheet, wishes)
    except InputError as error:
        return error
