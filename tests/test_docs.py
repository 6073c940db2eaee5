import doctest
import re
import shlex
from pathlib import Path

import pytest

from simplex.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def holding(text):
    return [pytest.param(page, id=page.name) for page in PAGES if text in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", holding(">>> "))
def test_python_examples_hold(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", holding("\n$ simplex "))
def test_command_line_examples_hold(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for command, shown in re.findall(
        r"^\$ simplex (.*)\n((?:(?![$`]).*\n)*)", page.read_text(encoding="utf-8"), re.M
    ):
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


@pytest.mark.parametrize("page", holding("]("))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
