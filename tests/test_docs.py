"""The manual's links lead somewhere, and its examples work as printed."""

import re
import shlex
import shutil

import pytest

from engine import ROOT
from engine.files.documents import parse_document
from engine.lessons import built_in
from engine.lessons.lesson import lesson_from, read_lesson
from engine.stream import finish
from engine.tools.registry import TOOLS
from engine.tools.scenarios import scenario_from
from gui.lessons.text import filled
from main import main

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def summary_of(scenario):
    return scenario.tool.summary(scenario.settings, finish(scenario.tool.start(scenario.settings)))


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert [page.name for page in pages if f"(docs/{page.name})" not in PAGES[readme]] == []


def test_the_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "assets", "assets")
    example = rf"(?:^|`)filedrawer ((?:{'|'.join(TOOLS)}) [^`\n]*)"
    commands = re.findall(example, "\n".join(PAGES.values()), re.MULTILINE)
    assert len(commands) > 8
    assert [words for words in commands if main(shlex.split(words)) != 0] == []


def test_the_files_open():
    files = re.findall(r"```toml\n(.*?)```", "\n".join(PAGES.values()), re.DOTALL)
    assert len(files) > 2
    for document in map(parse_document, files):
        if "step" in document:
            (step,) = lesson_from(document).steps
            assert re.search(r"\d\.\d\d", filled(step.explanation, summary_of(step.scenario)))
        else:
            assert summary_of(scenario_from(document))


def test_the_answer_key_has_the_lessons_own_answers():
    key = (ROOT / "teaching" / "answers.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d\.\d) \| (.+?) \|", key, re.MULTILINE)
    assert dict(rows) == {
        f"{path.stem[0]}.{number}": step.choices[step.answer - 1]
        for path in built_in().values()
        for number, step in enumerate(read_lesson(path).steps, 1)
        if step.answer
    }
