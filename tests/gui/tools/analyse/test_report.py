import re
from base64 import b64decode
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_pdf import RendererPdf

from engine import __version__
from engine.effects.reported import Scale
from engine.errors import InputError
from gui.export.report import save_report
from gui.export.report.document import CaptionedFigure, CaptionedTable, Items, Paragraph, Report
from gui.export.report.sheets import MARGIN, WIDTH, Typeface
from gui.presentation.commentary import Table
from gui.tools.analyse.report import report, write_report
from tests.gui.frames import finished, table_of
from tests.gui.tools.analyse.hand_made import LABS, analysed, fit, literature, real, typed

MARKUP = '<script>alert("x")</script> & $y$'


class WebPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.sources = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.sources += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def blocks(shown, kind):
    return [block for block in report(shown).blocks if isinstance(block, kind)]


def paragraphs(shown):
    """Those of the methods and the results."""
    return [block.text for block in blocks(shown, Paragraph)[-2:]]


def test_the_web_page_holds_its_figures_and_keeps_a_users_text_as_text(tmp_path):
    studies = literature()
    studies = replace(studies, labels=(MARKUP, *studies.labels[1:]), source=MARKUP)
    write_report(tmp_path / "report.html", analysed(studies, axis="<b>Gain</b>"))
    page = WebPage(tmp_path / "report.html")
    assert page.tags.isdisjoint({"script", "b", "link"})
    assert MARKUP in page.texts
    assert any(__version__ in text for text in page.texts)
    assert all(source.startswith("data:image/svg+xml;base64,") for source in page.sources)
    figures = [b64decode(source.partition(",")[2]) for source in page.sources]
    drawn = {text for svg in figures for text in ElementTree.fromstring(svg).itertext()}
    assert {"Funnel plot", "Forest plot", "p-curve", "<b>Gain</b>", "Study L"} <= drawn


def test_the_paragraphs_give_the_numbers_of_the_analysis():
    # metafor: 0.2189 with τ² = 0.0224 and Q = 47.498.
    methods, results = paragraphs(finished("analyse", table="passive_smoking"))
    assert f"We analysed 37 studies with File Drawer {__version__}." in methods
    assert "has not been peer-reviewed" in methods
    assert "the pooled effect of 37 studies is 1.245 (95% CI" in results
    assert "τ = 0.150" in results
    assert "Q = 47.5" in results
    assert "(7 of 37)" in results
    assert "publication to favour results above 1" in methods


def test_the_results_keep_the_face_value_and_the_model_average_apart():
    shown = real()
    fits = {**shown.now.fits, "averaged": fit(0.1, -0.15, 0.35)}
    _, results = paragraphs(replace(shown, now=replace(shown.now, fits=fits)))
    assert "the model average is 0.10 (95% credible interval −0.15 to 0.35)" in results


def test_the_methods_claim_only_what_was_done():
    methods, _ = paragraphs(analysed(literature(2)))
    assert "model average" not in methods
    assert "PET" not in methods
    assert "three-level" not in methods
    nested = replace(real(), now=replace(real().now, clusters=5))
    assert "three-level" in paragraphs(nested)[0]


def test_the_report_accounts_for_every_row():
    shown = analysed(typed(LABS), without=("Ames",))
    notes = " ".join(blocks(shown, Items)[0].texts)
    assert "Used 3 studies." in notes
    assert "Skipped 1 row. Row 6: " in notes
    assert ".." not in notes
    assert "Left out by choice: “Ames”." in notes
    assert "We left out a further 1 row" in paragraphs(shown)[0]
    northern = analysed(typed(LABS), only=(("lab", "North"),), first=1)
    notes = " ".join(blocks(northern, Items)[0].texts)
    assert "lab = North, which leaves out 3 rows. Used only the first 1 of 2 rows." in notes


def test_the_results_give_each_group():
    shown = analysed(typed(LABS), by="lab")
    assert "For “North” (2 studies) the face value is 0.40" in paragraphs(shown)[1]


def test_the_comparison_is_stated_wherever_the_result_is():
    compared = "A positive value means more in “drug” than in “placebo”."
    shown = analysed(replace(literature(), comparison=compared, notes=(compared,)))
    assert blocks(shown, Items)[0].texts.count(compared) == 1
    assert compared in paragraphs(shown)[0]
    assert shown.commentary.text().count(compared) == 1


def test_whatever_is_cited_is_among_the_references():
    cited = re.findall(r"[(;] ?([A-Z]\w+)[^();]*, (\d{4})", paragraphs(real())[0])
    references = blocks(real(), Items)[-1].texts
    assert len(cited) > 8
    for author, year in cited:
        assert any(each.startswith(author) and f"({year})" in each for each in references)


def test_a_long_forest_runs_over_pages_and_loses_no_study():
    figures = blocks(analysed(literature(120)), CaptionedFigure)
    parts = [each for each in figures if "square" in each.caption]
    texts = [text for each in parts for text in ElementTree.fromstring(each.draw("svg")).itertext()]
    assert len(parts) == 3
    assert [text for text in texts if re.fullmatch(r"Study \d+", text)] == list(
        literature(120).labels
    )


def test_the_pdf_keeps_every_word_inside_its_margins(tmp_path, monkeypatch):
    drawn, draw_text = [], RendererPdf.draw_text

    def recorded(renderer, pen, x, y, text, font, *rest, **more):
        drawn.append((x, Typeface(font.get_size(), font.get_weight() == 700).width(text), text))
        draw_text(renderer, pen, x, y, text, font, *rest, **more)

    monkeypatch.setattr(RendererPdf, "draw_text", recorded)
    rows = [(f"Row{at} {'long ' * (at % 40)}", "W" * 150, f"{at}.5") for at in range(60)]
    table = Table.of_rows(("Name", "Word", "Value"), rows, prose=("Name", "Word"))
    contents = [
        Paragraph(MARKUP),
        CaptionedTable("Rows", table),
        blocks(real(), CaptionedFigure)[0],
    ]
    save_report(tmp_path / "report.pdf", Report("Title", "Byline", contents))
    data, texts = (tmp_path / "report.pdf").read_bytes(), [text for *_, text in drawn]
    assert data.count(b"/Subtype /Image") >= 1
    assert MARKUP in texts
    assert all(f"{at}.5" in texts for at in range(60))
    assert texts.count("Value") > 1  # the head is repeated on each page
    assert all(MARGIN <= x + 0.01 <= WIDTH - MARGIN - width + 0.02 for x, width, _ in drawn)


def test_a_report_that_fails_leaves_the_old_file(tmp_path):
    def broken(_format):
        raise InputError("No figure.")

    path = tmp_path / "report.html"
    path.write_text("old")
    with pytest.raises(InputError):
        save_report(path, Report("Title", "", [CaptionedFigure("", broken)]))
    with pytest.raises(InputError, match=r"\.html or \.pdf"):
        save_report(tmp_path / "report.docx", Report("Title", "", []))
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("report.html", "old")
    ]


@pytest.mark.parametrize("seed", range(24))
def test_any_literature_gives_finite_panels_and_whole_sentences(seed):
    random = np.random.default_rng(seed)
    count, unit = random.choice([1, 2, 3, 6, 25]), random.choice([1e-12, 1e-3, 1, 1, 40, 1e12])
    se = unit * random.uniform(0.1, random.choice([0.1, 1, 1e4]), count)
    estimate = se * random.normal(random.choice([0, 2, -50]), random.choice([0, 1, 9]), count)
    studies = replace(
        table_of(estimate, se),
        scale=random.choice(np.array(list(Scale), object)) if unit <= 1 else Scale.PLAIN,
        clusters=np.arange(count) // random.choice([1, 1, 3, 99]),
    )
    shown = analysed(studies)
    for panel in shown.chart.only(*shown.chart.titles).panels:
        for axis in (panel.x, panel.y):
            assert np.isfinite([axis.low, axis.high]).all()
            assert axis.low != axis.high
    text = " ".join([shown.commentary.text(), *report(shown).texts()])
    assert not re.search(r"\b(nan|inf|None)\b|[{}]|– to|is –", text)
