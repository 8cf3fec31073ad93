"""What is read, skipped and refused, above all the faults that users of other tools report."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tables import Role, Wishes, find_reading, paste_sheet, read_studies

Z = stats.norm.ppf(0.975)


def read(text, estimate=None, se=None):
    sheet = paste_sheet(text)
    return read_studies(sheet, find_reading(sheet, Wishes(estimate, se)))


def first(studies):
    return studies.estimate[0], studies.se[0]


@pytest.mark.parametrize(
    "text",
    [
        "yi,vi\n-0.5,0.04",
        "TE,seTE\n-.5,2e-1",
        "Hedges' g;Std. Error\n−0,5**;(0,2)",
        "d,v,sed\n-0.5,0.04,0.2",
        "ES\tLower limit\tUpper limit\n-0.5\t-0.892\t-0.108",
        "estimate,90% CI lower,90% CI upper\n-0.5,-0.829,-0.171",
        "d,lower,upper,level\n-0.5,-0.829,-0.171,90%",
        'Effect size (d),95% CI\n-0.5,"[-0.892, -0.108]"',
        "SMD (95% CI),study\n-0.5 (-0.892 to -0.108),A",
        "b,t\n-0.5,2.5",
        "b,p\n-0.5,p = .012419",
        f"b,p,df\n-0.5,{2 * stats.t.sf(2.5, 9)},9",
        "d,se,z,p\n-0.5,0.2,-2.5,0.01",
        "r,se\n-0.5,0.2",
    ],
)
def test_usual_names_and_forms(text):
    studies = read(text)
    assert first(studies) == pytest.approx((-0.5, 0.2), rel=1e-3)
    assert studies.scale is Scale.PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "OR,lower,upper\n2,1.351,2.960",
        "study,HR (95% CI)\nA,2.00 (1.351–2.960)",
        "Effect (RR),SE (log RR)\n2,0.2",
        "logOR,v\n0.69315,0.04",
        "OR,lower,upper,ln OR,se\n2,1.35,2.96,0.69315,0.2",
    ],
)
def test_ratios_are_analysed_as_logs_and_shown_as_ratios(text):
    studies = read(text)
    assert first(studies) == pytest.approx((math.log(2), 0.2), rel=1e-3)
    assert studies.scale.shown(studies.estimate) == pytest.approx([2], rel=1e-4)


@pytest.mark.parametrize(
    "text", ["r,n\n.5,28", "ri,ni,yi,vi\n.5,28,.549306,.04", "r,z,n\n.5,.55,28"]
)
def test_correlations_become_fishers_z(text):
    studies = read(text)
    assert first(studies) == pytest.approx((math.log(3) / 2, 0.2))
    assert studies.scale is Scale.CORRELATION


@pytest.mark.parametrize(
    ("text", "estimates"),
    [
        ("d;se\n0,435;0,1\n1,234;0,2", [0.435, 1.234]),
        ('d,se\n"0,435","0,1"', [0.435]),
        ("d\tse\n1,234\t0,2", [1.234]),
        ("d\tse\n1.234\t1.500", [1.234]),
        ("d\tse\n1,234.5\t100", [1234.5]),
        ("d;se\n1.234,5;100\n2 000;100", [1234.5, 2000]),
    ],
)
def test_decimal_commas_and_thousands(text, estimates):
    assert read(text).estimate.tolist() == estimates


def test_a_sample_size_may_group_its_thousands():
    assert read("r\tn\n0.1\t10,003").se == pytest.approx([0.01])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d\tse\n0.5\t0.1\n1,234\t0.2", "Row 3, column “d”: “1,234” could be a decimal or 1234"),
        ("d;se\n0,5;0,1\n1.234.567;0,2", "Row 3, column “d”.*could be a decimal"),
        ("d,se\n0.5,0.1\n(0.3),0.1", "Row 3.*may be negative"),
        ("d,se\n0.5,0.1\n0.3-,0.1", "Row 3.*may be negative"),
        ("d,se\n0,435,0,1", "Row 2: its cells do not line up"),
        ("d,v,se\n0.5,0.04,0.2\n0.4,0.09,0.09", "Row 3.*0.09 by “se”.*0.3 by “v”"),
        ("d,se,lower,upper\n0.5,0.04,0.11,0.89", "contradict"),
        ("d,t,p\n0.5,6.1,0.2", "contradict"),
        ("d,v,z\n0.5,0.04,12.5\n0.3,,7.5", "0.2 by “v”.*0.04 by “z”"),
        ("es,lower,upper\n0.87,0.75,1.01\n0.92,0.80,1.06", "probably holds ratios"),
        ("measure,es,se\nOR,0.8,0.1\nOR,1.3,0.2", "“es” may hold the ratios or their logs"),
        ("d,lower,upper,level\n0.5,0.17,0.83,90%\n0.5,0.1,0.9,95%", "the same level"),
        ("d,Effect,se\n2.31,4.19,0.1", "“d” and “Effect”"),
        ("OR,se\n0.4,0.1\n-0.2,0.1", "Row 3, column “OR”.*logs"),
        ("es,lower,upper\n1.02,1.01,1.03\n1.8,1.1,2.95", "probably holds ratios"),
        ("logOR,lower,upper\n0.69,1.35,2.96", "outside its own interval"),
        ("d,sd\n0.5,1.1", "An SD is not an SE"),
        ("0.5,0.04\n0.3,0.09", "No column is known to hold the estimates"),
        ("d,se\n0.5,0.1\nse,d\n0.1,0.5", "Row 3 starts a second table"),
        ('study,d,se\n"A,0.5,0.1\nB,0.4,0.2\nC,0.3,0.1', "Row 2.*not closed"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


RIVALS = "d;v;SE;CI - L;CI - U;;sed;Effect\n1.1;0.04;0.4;1.42;2.98;;0.2;2.2"


@pytest.mark.parametrize(
    ("estimate", "se", "expected"),
    [("d", "v", (1.1, 0.2)), ("effect", "se", (2.2, 0.4)), (None, "sed", (1.1, 0.2))],
)
def test_a_named_column_wins_and_a_variance_stays_a_variance(estimate, se, expected):
    assert first(read(RIVALS, estimate, se)) == pytest.approx(expected)


@pytest.mark.parametrize(("estimate", "se", "field"), [("x", None, "estimate"), ("d", "d", "se")])
def test_a_wrong_name_marks_its_parameter(estimate, se, field):
    with pytest.raises(InputError) as caught:
        read(RIVALS, estimate, se)
    assert caught.value.field == field


def test_every_row_is_kept_or_explained():
    studies = read(
        "study,d,se,lower,upper,p\n"
        "A,0.5,0.2,,,\n"
        "\n"
        "B,0.5,,0.108,0.892,\n"
        "C,0.5,,,,0.012419\n"
        "D,0.5,,,,p < .05\n"
        "E,1.5,0.2,0.108,0.892,\n"
        "F,n/a,0.2,,,\n"
        "G,0.5,-0.2,,,0.012419\n"
        "study,d,se,lower,upper,p\n"
        "H,0,5,0.2,,,\n"
    )
    assert studies.rows.tolist() == [2, 4, 5]
    assert studies.se == pytest.approx([0.2] * 3, rel=1e-3)
    causes = ["a bound", "outside its own", "“n/a”", "above 0", "repeats the header", "line up"]
    assert [row for row, _ in studies.skipped] == list(range(6, 12))
    for (_, reason), cause in zip(studies.skipped, causes, strict=True):
        assert cause in reason
    assert "Used “p” for 1 of the 3 studies." in studies.notes


def test_statas_se_of_a_ratio_is_known_by_the_other_columns():
    for text in ("OR,se,z\n2,0.4,3.47", "OR,se,lower,upper\n2,0.4,1.351,2.960"):
        assert first(read(text)) == pytest.approx((math.log(2), 0.2))


def test_a_z_that_two_columns_contradict_fills_no_gap():
    studies = read("d,v,se,z\n0.5,0.04,0.2,12.5\n0.3,,,7.5")
    assert studies.rows.tolist() == [2]


def test_a_named_test_column_keeps_its_role():
    assert first(read("d,v,z\n0.5,0.04,12.5", se="z")) == pytest.approx((0.5, 0.04))


def test_a_code_for_a_missing_value_is_no_estimate():
    studies = read("d,se\n0.5,0.2\n-99,0.2\n0.3,999\n0.1,0.1")
    assert studies.rows.tolist() == [2, 5]
    assert all("code for a missing value" in reason for _, reason in studies.skipped)
    assert read("MD,se\n80,20\n99,30").estimate.tolist() == [80, 99]


def test_a_repeated_row_counts_and_is_pointed_out():
    studies = read("study,d,se\nA,0.5,0.2\nB,0.1,0.1\nA,0.5,0.2")
    assert len(studies.se) == 3
    assert "Row 4 repeats row 2. Both are used." in studies.notes


BODY = [(0.112, 0.151), (0.934, 0.253), (0.387, 0.122), (-0.21, 0.304), (0.655, 0.187)]


def with_last_row(label, estimate, se):
    rows = [f"Author {letter},{d},{s}" for letter, (d, s) in zip("ABCDE", BODY, strict=True)]
    return read("\n".join(["study,d,se", *rows, f"{label},{estimate},{se}"]))


@pytest.mark.parametrize(
    "label",
    [
        "Total",
        "TOTAL (95% CI)",
        "Overall (I² = 40%)",
        "RE Model",
        "Weighted mean",
        "Gesamt",
        "合计",
    ],
)
def test_a_labelled_total_is_no_study(label):
    assert [row for row, _ in with_last_row(label, 9, 9).skipped] == [7]


@pytest.mark.parametrize(
    "label",
    ["Totaro 2004", "Overall & Smith 1999", "Overall (1999)", "Min et al.", "", "=A1", "<b>"],
)
def test_a_study_stays_whatever_its_name(label):
    assert with_last_row(label, 0.7, 0.2).labels[-1] == (label or "Row 7")


def test_a_year_shows_that_overall_is_a_surname():
    assert read("author,year,d,se\nOverall,1999,.5,.2\nOverall,,.5,.2").rows.tolist() == [2]


# The last three are metafor's rma(method = "EE"), "DL" and "REML".
@pytest.mark.parametrize(
    "last", [(1.878, 1.017), (0.376, 0.203), (0.373, 0.078), (0.387, 0.156), (0.386, 0.174)]
)
def test_an_unlabelled_total_is_known_by_its_numbers(last):
    assert [row for row, _ in with_last_row("", *last).skipped] == [7]
    assert len(with_last_row("Lee 2010", *last).se) == 6
    assert len(read("d,se\n" + "\n".join(f"{d},{se}" for d, se in [*BODY, last])).se) == 5


def test_a_round_study_that_happens_to_be_average_stays():
    assert len(read("d,se\n0.1,0.1\n0.3,0.1\n0.2,0.1\n0.2,0.1").se) == 4


def test_years_come_from_their_column_or_the_label():
    assert read("study,year,d,se\nA 1990,2004a,.5,.2").years.tolist() == [2004]
    np.testing.assert_array_equal(read("id,d,se\nA (1990),.5,.2\n2001,.4,.2").years, [1990, np.nan])


def test_roles_can_be_set_where_there_is_no_header():
    sheet = paste_sheet("Ames\t0.5\t0.04\nBell\t0.3\t0.09")
    wishes = Wishes(column={Role.ESTIMATE: "Column 2", Role.VARIANCE: "column 3"})
    studies = read_studies(sheet, find_reading(sheet, wishes))
    assert (studies.labels, studies.se.tolist()) == (("Ames", "Bell"), [0.2, 0.3])


@given(
    st.lists(st.tuples(st.floats(-50, 50), st.floats(0.001, 50)), min_size=1, max_size=8),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("\t", "."), ("|", "."), (" ", ".")]),
)
def test_any_dialect_reads_back_exactly(pairs, dialect):
    separator, mark = dialect
    rows = [(f"S{i}", f"{d:.4f}", f"{se:.4f}") for i, (d, se) in enumerate(pairs)]
    lines = [separator.join(row).replace(".", mark) for row in [("study", "d", "se"), *rows]]
    studies = read("\n".join(lines))
    assert studies.estimate.tolist() == [float(row[1]) for row in rows]
    assert studies.se.tolist() == [float(row[2]) for row in rows]
