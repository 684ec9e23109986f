"""Run the examples in the README and the docs."""

import re
import shlex
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from typer.testing import CliRunner

from nnviz.cli import app
from tests.clusters.customers import customers
from tests.web.apps import opened

PROJECT = Path(__file__).parents[1]
TEXTS = {path: path.read_text(encoding="utf-8") for path in [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]}
PYTHON, COMMAND = r"(?s)```python\n(.*?)```", r"(?m)^nnviz ((?:cluster|assign) .*?)(?: +#.*)?$"


@pytest.mark.parametrize(
    "path",
    [p for p, text in TEXTS.items() if re.search(f"```python|{COMMAND[4:]}", text, re.M)],
    ids=lambda path: path.name,
)
def test_code_and_commands_run(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    customers().to_csv("customers.csv", index=False)
    customers(seed=1).to_csv("new.csv", index=False)
    for command in re.findall(COMMAND, TEXTS[path]):
        result = CliRunner().invoke(app, shlex.split(command))
        assert result.exit_code == 0, result.output
    names = {}
    for code in re.findall(PYTHON, TEXTS[path]):
        exec(code, names)
        promised = re.findall(r"(?m)^print\(.*\)  # (.*)", code)
        assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize(
    "link", sorted({link for text in TEXTS.values() for link in re.findall(r"`(/\w+\?\S+)`", text)})
)
def test_links_to_lessons_open(link):
    parts = urlsplit(link)
    assert not opened(parts.path[1:], **dict(parse_qsl(parts.query))).warning


def test_links_between_pages_lead_somewhere():
    targets = [
        (path, target) for path, text in TEXTS.items() for target in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert [target for path, target in targets if not (path.parent / target).exists()] == []
