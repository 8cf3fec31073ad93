"""Made-up results in journals' styles. Each p is worked out afresh with scipy.stats."""

import math
import random

import pytest
from scipy import stats

from engine.effects.printed import Assumed, Units, read_passage
from engine.errors import InputError
from engine.tools.bias.settings import Calculator
from tests.engine.running import run


def t(value, df):
    return 2 * stats.t.sf(value, df)


def z(value):
    return 2 * stats.norm.sf(value)


def f(value, df):
    return stats.f.sf(value, 1, df)


def chi(value):
    return stats.chi2.sf(value, 1)


def r(value, n):
    return 2 * stats.beta.sf(value, n / 2 - 1, n / 2 - 1, loc=-1, scale=2)


def ci(estimate, low, high, level=0.95):
    return z(abs(estimate) * 2 * stats.norm.isf((1 - level) / 2) / (high - low))


def ratio(*printed, level=0.95):
    return ci(*map(math.log, printed), level)


HR = -1, ratio(0.71, 0.52, 0.97)
FORMS = [
    ("t(38) = 2.15, p = .038", 1, t(2.15, 38)),
    ("t(38)=-2.15,p=.038", -1, t(2.15, 38)),
    ("t (38) = −2.15, p < .05", -1, t(2.15, 38)),
    ("t(38) = – 2.15", -1, t(2.15, 38)),
    ("t(38) = \xad2.15", -1, t(2.15, 38)),
    ("t(38) =\n2.15, p =\r\n.038", 1, t(2.15, 38)),
    ("t(38) = 2,15; p = ,038", 1, t(2.15, 38)),
    ("t(27,4) = 2,31, p = 0,029", 1, t(2.31, 27.4)),
    ("Welch's t(27.43) = 2.31, p = .029", 1, t(2.31, 27.43)),
    ("t(1,204) = 2.50, p = .013", 1, t(2.5, 1204)),
    ("t38 = 2.15, P = 0.038", 1, t(2.15, 38)),
    ("t₃₈ = 2.15", 1, t(2.15, 38)),
    ("t[38] = 2.15", 1, t(2.15, 38)),
    ("t(df = 38) = 2.15", 1, t(2.15, 38)),
    ("t = 2.15, df = 38, p-value = 0.03797", 1, t(2.15, 38)),
    ("(t = 2.15, d.f. = 38, P = 0.04)", 1, t(2.15, 38)),
    ("t = 2.15 with 38 degrees of freedom", 1, t(2.15, 38)),
    ("𝑡(38)\u2009=\u20092.15, 𝑝\xa0=\xa0.038", 1, t(2.15, 38)),
    ("*t*(38) = 2.15, *p* = .038", 1, t(2.15, 38)),
    ("t(38) ¼ 2:15, p ¼ 0:038", 1, t(2.15, 38)),
    ("t(38) = 2. 15, p = . 038", 1, t(2.15, 38)),
    ("t(38) = 1.80, p = .04, one-tailed", 1, t(1.8, 38)),
    ("t(38) = 1.80, p = .040", 1, t(1.8, 38)),
    ("t(38) = 0.84, ns", 1, t(0.84, 38)),
    ("t(38) = 0.00, p = 1.00", 1, 1),
    ("t(98) = 5.20, p = .000", 1, t(5.2, 98)),
    ("t(98) = 5.20, p = 1.1 × 10⁻⁶", 1, t(5.2, 98)),
    ("t(98) = 5.20, p = 1.1e-06", 1, t(5.2, 98)),
    ("t(38) = −2.15, p = .038, d = 0.68, 95% CI [0.04, 1.31]", -1, t(2.15, 38)),
    (
        "Primed readers (M = 5.21, SD = 1.10, n = 20) were slower than the rest (M = 4.43, SE ="
        " 0.26, n = 20), t(38) = 2.15, p = .038, Cohen’s d = 0.68.",
        1,
        t(2.15, 38),
    ),
    ("t(38) = 2’15", 1, t(2.15, 38)),
    ("t(38) = 2,\n15", 1, t(2.15, 38)),
    ("as predicted.t(38) = 2.15", 1, t(2.15, 38)),
    ("ΔF(1, 38) = 14.\n62", 1, f(14.62, 38)),
    ("χ2(1,90) = 5.12", 1, chi(5.12)),
    ("b = 0.45, SE = 0.18, β = .21, p = .012", 1, z(2.5)),
    ("HR 0.71 per 10 kg of weight lost (95% CI 0.52-0.97)", *HR),
    ("F(1, 38) = 4.62, p = .038", 1, f(4.62, 38)),
    ("F(1,38)=4.62", 1, f(4.62, 38)),
    ("F(1,380) = 4.62, p = .032", 1, f(4.62, 380)),
    ("F(1, 1,204) = 4.62, p = .032", 1, f(4.62, 1204)),
    ("F(1,\n38) = 4,62, p = 0,038", 1, f(4.62, 38)),
    ("F(1; 38) = 4,62", 1, f(4.62, 38)),
    ("F1,38 = 4.62, P = 0.038", 1, f(4.62, 38)),
    ("F(1, 38) = 4.62, MSE = 1.90, p = .038, ηp² = .11", 1, f(4.62, 38)),
    ("F(1, 38) = 4.62, η2p = .11, p = .038", 1, f(4.62, 38)),
    ("F = 4.62; df = 1, 38; P = .04", 1, f(4.62, 38)),
    ("F=4.62, df=1,380, p=0.03", 1, f(4.62, 380)),
    ("χ²(1, N = 90) = 5.12, p = .024", 1, chi(5.12)),
    ("χ2 (1, N = 1,204) = 5.12", 1, chi(5.12)),
    ("X2(1) = 5.12, p = .02", 1, chi(5.12)),
    ("χ21 = 5.12; P = .02", 1, chi(5.12)),
    ("chi-\nsquare(1) = 5.12", 1, chi(5.12)),
    ("X-squared = 5.12, df = 1, p-value = 0.02365", 1, chi(5.12)),
    ("χ² = 5.12, 1 df, P = 0.024", 1, chi(5.12)),
    ("χ² = 5.12, p = .024", 1, chi(5.12)),
    ("B = −0.74, SE = 0.33, Wald χ²(1) = 5.12, p = .024, OR = 0.48", -1, chi(5.12)),
    ("z = 2.31, p = .021", 1, z(2.31)),
    ("Z = −2.31 (P = 0.02)", -1, z(2.31)),
    ("U = 120.5, z = -2.31, p = .021", -1, z(2.31)),
    ("r = .31, N = 48", 1, r(0.31, 48)),
    ("r(46) = −.31, p = .032", -1, r(0.31, 48)),
    ("r = 0,31 (n = 48), p < 0,05", 1, r(0.31, 48)),
    ("In the full sample (N = 1,204), the two were related, r = .08.", 1, r(0.08, 1204)),
    ("a correlation of .31 among 48 students", 1, r(0.31, 48)),
    ("rs = .60, n = 12, p = .039", 1, r(0.6, 12)),
    ("r = .31, p = .032", 1, 0.032),
    ("r = .31, 95% CI [.03, .55]", 1, ci(*map(math.atanh, (0.31, 0.03, 0.55)))),
    ("d = 0.50, n1 = 30, n2 = 40", 1, t(0.5 / math.sqrt(1 / 30 + 1 / 40), 68)),
    ("d = −0.50, N = 80", -1, t(0.5 * math.sqrt(20), 78)),
    ("Cohen's d = 0.5 with 40 participants per group", 1, t(0.5 * math.sqrt(20), 78)),
    ("dz = 0.45, N = 30", 1, t(0.45 * math.sqrt(30), 29)),
    ("d = 0.45, N = 30, p = .020", 1, t(0.45 * math.sqrt(30), 29)),
    ("d = 0.45, 95% CI [0.10, 0.80]", 1, ci(0.45, 0.1, 0.8)),
    ("Hedges’ g = −0.45, 95% CI [−0.80, −0.10]", -1, ci(0.45, 0.1, 0.8)),
    ("g = 0.45, SE = 0.18", 1, z(2.5)),
    ("SMD −0·45 (95% CI −0·80 to −0·10)", -1, ci(0.45, 0.1, 0.8)),
    ("d = 0.95, 95% CI [0.60, 1.34]", 1, ci(0.95, 0.6, 1.34)),
    ("b = 0.45, SE = 0.18, p = .012", 1, z(2.5)),
    ("β = −.45 (SE .18)", -1, z(2.5)),
    ("B = 0.45 (0.18)", 1, z(2.5)),
    ("b (SE) = 0.45 (0.18)", 1, z(2.5)),
    ("beta = 0.45, s.e. = 0.18", 1, z(2.5)),
    ("β = 0.45 ± 0.18", 1, z(2.5)),
    ("b = 0.45, SE = 0.18, t(96) = 2.50, p = .014", 1, t(2.5, 96)),
    ("b = 0.03, SE = 0.01, t(96) = 2.61, p = .010", 1, t(2.61, 96)),
    ("b = 1,250, SE = 500, p = .012", 1, z(2.5)),
    ("b = 1,250, SE = 0,500", 1, z(2.5)),
    ("a coefficient of -0.45 (standard error, 0.18)", -1, z(2.5)),
    ("HR 0.71 (0.52 to 0.97)", *HR),
    ("HR = 0.71, 95% CI [0.52, 0.97], p = .03", *HR),
    ("hazard ratio, 0.71; 95% confidence interval [CI], 0.52 to 0.97; P=0.03", *HR),
    ("(hazard ratio for death at 5 years, 0.71; 95% CI, 0.52 to 0.97; P = 0.03)", *HR),
    ("hazard ratio [HR] 0·71, 95% CI 0·52–0·97; p=0·031", *HR),
    ("HR, 0.71 [95% CI, 0.52-0.97]; P = .03", *HR),
    ("aOR=0.71; 95%CI=0.52—0.97", *HR),
    ("adjusted odds ratio 0.71, 0.52 to 0.97; P=0.03", *HR),
    ("The relative\nrisk was 0.71 (95 percent con-\nﬁdence interval, 0.52 to\n0.97).", *HR),
    ("RR 0,71 (IC 95 % : 0,52–0,97)", *HR),
    ("OR = 0,71, 95%-KI [0,52; 0,97]", *HR),
    ("OR (95% CI): 0.71 (0.52, 0.97)", *HR),
    ("IRR: 0.71, CI95%: 0.52 - 0.97", *HR),
    ("Exp(B) = 0.71, 95% CI = [0.52,0.97]", *HR),
    ("The odds ratio of 30-day mortality was 0.71 (95% CI 0.52–\n0.97)", *HR),
    ("0.71 (95% CI 0.52 to 0.97)", *HR),
    ("OR 2.10 (90% CI 1.20–3.68)", 1, ratio(2.1, 1.2, 3.68, level=0.9)),
    ("RR 0.80, 97.5% CI 0.66 to 0.97", -1, ratio(0.8, 0.66, 0.97, level=0.975)),
    ("HR 0.85 (0.72–1.00), p = 0.048", -1, 0.048),
    ("HR 0.71, p = 0.03", -1, 0.03),
    ("RR 0.71 (0.52 to 0.97); I² = 45%, p = 0.30", *HR),
    ("mean difference −3.2 mm Hg (95% CI −5.1 to −1.3)", -1, ci(3.2, 1.3, 5.1)),
    ("difference, −3.2 percentage points; 95% CI, −5.1 to −1.3", -1, ci(3.2, 1.3, 5.1)),
    ("MD -3.2 (-5.1--1.3)", -1, ci(3.2, 1.3, 5.1)),
    ("MD −1.9 (95% CI −5.1–1.3)", -1, ci(1.9, -5.1, 1.3)),
    ("risk difference 3.2% (95% CI 1.3%-5.1%)", 1, ci(3.2, 1.3, 5.1)),
    ("The difference in median survival was 3.2 months (95% CI 1.3 to 5.1)", 1, ci(3.2, 1.3, 5.1)),
    ("Sensitivity rose by 3.2% (95% CI 1.3 to 5.1)", 1, ci(3.2, 1.3, 5.1)),
    ("median survival 14 months (95% CI 12 to 16) (HR 0.71; 95% CI 0.52 to 0.97)", *HR),
    ("It lasted 14 months (95% CI 12 to 16) (HR 0.71; 95% CI 0.52 to 0.97)", *HR),
    ("Vaccine efficacy was 29% (95% CI, 3 to 48)", *HR),
    ("relative risk reduction 29% (95% CI 3% to 48%)", *HR),
    ("indirect effect = 0.12, 95% bootstrap CI [0.02, 0.27]", 1, ci(0.12, 0.02, 0.22)),
    ("t(45) 5 2.31, p 5 .026", 1, t(2.31, 45)),
    ("0.134** (0.056)", 1, z(0.134 / 0.056)),
    ("b = 0.134** (0.056)", 1, z(0.134 / 0.056)),
    ("−0.042∗∗∗\n(0.015)", -1, z(0.042 / 0.015)),
    ("raises earnings by 8.2 percent (s.e. = 3.1)", 1, z(8.2 / 3.1)),
]


@pytest.mark.parametrize(("text", "sign", "p"), FORMS)
def test_a_printed_result_gives_its_direction_and_p(text, sign, p):
    found = run("bias", result=text).summary
    assert found["p"] == pytest.approx(p, rel=2e-3)
    assert math.copysign(1, found["z"]) == sign
    (result,) = read_passage(text).results
    assert result.strength.p == pytest.approx(p, rel=1e-6, abs=2e-4)


@pytest.mark.parametrize(
    ("text", "units", "estimate", "n", "assumed"),
    [
        ("t(38) = -2.15", Units.R, -0.3293, 40, {Assumed.N_FROM_DF}),
        ("F(1, 38) = 4.62", Units.R, 0.3292, 40, {Assumed.N_FROM_DF, Assumed.POSITIVE}),
        ("t(38) = 2.15, n1 = 10, n2 = 30", Units.D, 0.7851, 40, set()),
        ("t(29) = 2.46, dz = 0.45", Units.D, 0.45, 30, {Assumed.PAIRED}),
        ("χ²(1, N = 90) = 5.12", Units.R, 0.2385, 90, {Assumed.POSITIVE}),
        ("χ²(1) = 4", Units.SE, 2, None, {Assumed.POSITIVE}),
        ("z = 1.8, p = .036", Units.SE, 1.8, None, {Assumed.ONE_SIDED}),
        ("d = 0.5, N = 80", Units.D, 0.5, 80, {Assumed.EQUAL_GROUPS}),
        ("0.71 (0.52 to 0.97)", Units.OWN, 0.71, None, {Assumed.RATIO}),
        ("It struck 120 of 1000 patients (OR 2, 1.1 to 3.6)", Units.OWN, 2, None, set()),
        ("They scored 4.1 (SE = 0.4), t(38) = 2.15", Units.R, 0.3293, 40, {Assumed.N_FROM_DF}),
        ("efficacy of 29% (95% CI 3 to 48)", Units.OWN, 0.71, None, {Assumed.PREVENTED}),
        ("b = 12, SE = 5, N = 300", Units.OWN, 12, 300, set()),
    ],
)
def test_it_says_what_it_works_in_and_what_it_assumed(text, units, estimate, n, assumed):
    (result,) = read_passage(text).results
    assert (result.units, result.n, set(result.assumed)) == (units, n, assumed)
    assert result.estimate == pytest.approx(estimate, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t(38) = 2.15, p = .003", r"p = 0\.003.*p = 0\.038"),
        ("t(38) = 2.15, p = .041", r"p = 0\.041.*p = 0\.038"),
        ("t(38) = 1.20, p < .05", r"p < 0\.05.*p = 0\.238"),
        ("t(38) = 3.20, p > .05", r"p > 0\.05.*p = 0\.00277"),
        ("F(1, 38) = 4.62, ηp2 = .11, p < .001", "gives p = 0.038"),
        ("r = .31, N = 48, p = .30", "gives p = 0.032"),
        ("b = 0.45, SE = 0.18, p = .20", "gives p = 0.0124"),
        ("HR 0.71 (0.52 to 0.97), p < 0.001", "gives p = 0.0313"),
        ("F(3, 80) = 4.62, p = .005", "no single direction"),
        ("F(1.6, 61.2) = 4.62", "no single direction"),
        ("F(1,6, 61,2) = 4,62", "no single direction"),
        ("F = 4.62, df = 2, 80", "no single direction"),
        ("χ²(2, N = 90) = 7.1", "no single direction"),
        ("χ² = 7.1, df = 12", "no single direction"),
        ("χ² = 7.1, p = .029", "degrees of freedom"),
        ("F = 4.62", "both of its degrees"),
        ("F(1, 38) < 1", "only a bound"),
        ("F(1, 38) = -4", "negative"),
        ("t(0) = 2", "at least 1"),
        ("r = .31", "needs its N"),
        ("r = 1.31, N = 48", "between −1 and 1"),
        ("d = 0.5", "group sizes"),
        ("b = 0.4, SE = 0", "above 0"),
        ("b = 1,250, SE = 500", "decimals or thousands"),
        ("OR 1.9 (0.52 to 0.97)", "outside its own interval"),
        ("OR 0.55 (0.52 to 1.97)", "lopsided"),
        ("OR 0.7 (-0.2 to 1.6)", "above 0"),
        ("AUC 0.62 (95% CI 0.53–0.71)", "0 does not mean no effect"),
        ("sensitivity was 85% (95% CI 79 to 91)", "0 does not mean no effect"),
        ("0.134** (2.39)", "stars leave it unclear"),
        ("1.45** (0.21)", "stars leave it unclear"),
        ("p = .03", "alone is not enough"),
        ("t(38) = 2.15, p = 3.8", "between 0 and 1"),
        ("U = 120, p = .03", "cannot be read"),
        ("The effect was large.", "holds no result"),
        pytest.param("x" * 100_001, "100,000 characters", id="too long"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        Calculator.of(result=text)
    assert caught.value.field == "result"


def test_a_paragraph_keeps_each_number_with_its_own_result():
    passage = read_passage(
        "Mood differed by group, F(2, 87) = 5.10, p = .008. The warm group (M = 5.2, SE = 0.2) beat"
        " the cold, t(58) = 2.40, p = .020, d = 0.62, but not the neutral (p = .41). It went with"
        " trust, r(88) = .25, p = .017, r(88) = −.22, p = .037. Median survival was 12.3 months"
        " (95% CI 10.1–14.5). The hazard ratio was 0.71 (0.52–0.97) for death and 0.80 (0.65–0.98)"
        " for stroke.\nz = 2.0, p = .046\nb = 3, SE = 1"
    )
    assert [each.estimate for each in passage.results] == [0.62, 0.25, -0.22, 0.71, 0.8, 2, 3]
    assert [each.ratio for each in passage.results[3:5]] == [True, True]
    assert [each.text for each in passage.unread] == [
        "F(2, 87) = 5.10, p = .008",
        "p = .41",
        "12.3 months (95% CI 10.1-14.5)",
    ]


def test_a_comma_elsewhere_does_not_make_a_decimal_of_thousands_of_df():
    results = read_passage("First, F = 4.62, df = 1,38. Then t(1,204) = 2.50.").results
    assert [each.strength.df for each in results] == [38, 1204]


def test_mangled_text_is_read_or_refused_and_never_crashes():
    rng = random.Random(1)
    junk = [*"0019.,-=<()[]%; \n\0eχ¼٣²", "1e999", "1e-999", "0.0000", "9" * 14, " N = 0", " to "]
    for _ in range(3000):
        text = list(rng.choice(FORMS)[0] + rng.choice(["", ", " + rng.choice(FORMS)[0]]))
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(text))
            text[place : place + rng.randint(0, 1)] = [rng.choice([*junk, "", ""])]
        try:
            report = Calculator.of(result="".join(text))
        except InputError:
            continue
        assert 0 <= report.implied_p <= 1
