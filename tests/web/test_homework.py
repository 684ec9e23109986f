"""What every lesson with a sheet owes to the shared parts."""

import random
from urllib.parse import urlencode

import pytest

from nnviz.course import LESSONS
from nnviz.web.homework import Homework
from nnviz.worked.attempt import Attempt
from nnviz.worked.class_marks import against_worksheets, mark_class
from nnviz.worked.exercises import MAX_STUDENTS, different_tasks
from nnviz.worked.hand_ins import read_hand_ins
from nnviz.worked.marking import Mark, mark_sheet
from nnviz.worked.transfer import read_pasted, to_csv, to_latex, to_markdown
from tests.web.apps import PROJECT, opened, texts

PAGES = [lesson.page for lesson in LESSONS if ".tabs()" in (PROJECT / lesson.script).read_text("utf-8")]


@pytest.fixture(scope="module", params=PAGES)
def lesson(request):
    """A page's name and its Homework."""
    made, tabs = [], Homework.tabs
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Homework, "tabs", lambda self: made.append(self) or tabs(self))
        opened(request.param, tab="marks")
    return request.param, made[0]


def test_the_lessons_with_sheets_are_found():
    assert {"hebb", "rules", "som_steps"} <= set(PAGES)


def test_a_whole_class_gets_different_problems_that_their_links_open(lesson):
    _page, work = lesson
    kind = work.read({})
    tasks = different_tasks(kind.at_random, MAX_STUDENTS, seed=7)
    assert len({str(task.link()) for task in tasks}) == MAX_STUDENTS
    assert different_tasks(kind.at_random, 5, seed=7) == tasks[:5]
    assert [work.read(task.link()) for task in [kind, *tasks]] == [kind, *tasks]


def test_a_class_that_hands_in_the_rounded_key_gets_full_marks(lesson):
    page, work = lesson
    tasks, rows = different_tasks(work.read({}).at_random, 20, seed=3), []
    for task in tasks:
        sheet = task.sheet()
        key = Attempt.of(sheet, [f"{float(sheet.values[place]):.{sheet.decimals}f}" for place in sheet.boxes])
        rows.append([f"https://nnviz.example/{page}?{urlencode(task.link() | key.link(sheet))}"])
    results = against_worksheets(mark_class(read_hand_ins(rows), page, work.read, lambda task: None), tasks)
    assert [(each.score, each.sheet, each.remark) for each in results] == [(100, n, "") for n in range(1, 21)]


def test_wild_answers_are_marked_and_a_downloaded_table_can_be_pasted_back(lesson):
    sheet, rng = lesson[1].read({}).sheet(), random.Random(0)
    for _attempt in range(20):
        wild = {place: rng.choice(["9e99", "-9e99", "0", "-1", "1e-99", "x", "", "1/3"]) for place in sheet.boxes}
        assert mark_sheet(sheet, wild).mistakes
    for pasted in (to_csv(sheet).decode("utf-8-sig"), to_markdown(sheet), to_latex(sheet)):
        assert set(mark_sheet(sheet, read_pasted(pasted, sheet)).marks.values()) == {Mark.RIGHT}


@pytest.mark.parametrize("tab", ["practice", "worksheets"])
def test_the_shared_tabs_open_in_indonesian(lesson, tab):
    assert ":material/error:" not in texts(opened(lesson[0], tab=tab, lang="id"))
