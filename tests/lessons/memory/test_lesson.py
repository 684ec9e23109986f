import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.learn.memory import TIES
from nnviz.lessons.memory.drawings import DRAWINGS, gallery, returning_frames, store
from nnviz.lessons.memory.frames import memory_frames
from nnviz.lessons.memory.task import PRESETS, MemoryTask
from nnviz.worked.marking import mark_sheet
from tests.web.apps import opened, texts

HOPFIELD = PRESETS["hopfield"]


@settings(max_examples=40, deadline=None)
@given(st.randoms(), st.integers(1, 5), st.sampled_from([0, -1]), st.sampled_from(TIES), st.booleans(), st.booleans())
def test_the_formulas_give_the_algorithms_values_in_any_problem(rng, width, off, tie, external, is_pairs):
    def patterns(count, length):
        return tuple(tuple(rng.choices([1, off], k=length)) for _pattern in range(count))

    count = 3 if is_pairs else width
    order = tuple(rng.sample(range(count), count))
    task = MemoryTask(
        patterns(3, width), patterns(3, 3) if is_pairs else None, *patterns(1, width), order, tie, external
    )
    sheet = task.sheet()
    for place, formula in sheet.formulas.items():
        assert formula.compute(*formula.arguments(sheet.values)) == sheet.values[place]
    assert "calls back" in memory_frames(task)[-1]


@pytest.mark.parametrize(
    ("task", "place", "text", "said"),
    [
        (HOPFIELD, (1, "w₂₂"), "1", "the diagonal stays 0"),
        (HOPFIELD, (1, "w₁₄"), "0", "Turn each 0 into −1"),
        (HOPFIELD, (2, "u₄"), "-1", "Old values are used"),
        (HOPFIELD, (2, "u₃"), "1", "Old values are used"),
        (HOPFIELD, (3, "u₃"), "2", "external input is left out"),
        (HOPFIELD, (2, "y₄"), "-1", "doesn't fire gives 0"),
        (HOPFIELD, (2, "E"), "-7", "½ is left out"),
        (PRESETS["pairs"], (2, "w₁₁"), "1", "earlier patterns are left out"),
        (PRESETS["pairs"], (5, "y₂"), "1", "net input of 0"),
        (MemoryTask(((1, 1, -1),), None, (-1, 1, 1), (0, 1, 2)), (2, "y₁"), "1", "net input of 0"),
    ],
)
def test_a_slip_is_named(task, place, text, said):
    sheet = task.sheet()
    first = mark_sheet(sheet, {box: sheet.text(box) for box in sheet.boxes} | {place: text}).mistakes[0]
    assert first.place == place and said in first.slip


@pytest.mark.parametrize(
    ("cue", "said"), [((1, 1, 1, -1, -1, 1), "is pattern 1"), ((-1, -1, -1, 1, 1, -1), "opposite of pattern 1")]
)
def test_the_last_frame_names_what_came_back(cue, said):
    assert said in memory_frames(replace(PRESETS["two"], cue=cue))[-1]


def test_exercises_keep_their_kind_and_their_cue_is_mended():
    for preset in PRESETS.values():
        task = preset.at_random(random.Random(1))
        assert bool(task.targets) == bool(preset.targets) and task.cue not in task.patterns
        assert task.train()[1].pattern == (task.targets or task.patterns)[0]


def test_a_few_drawings_return_and_too_many_spoil_one_another():
    few, scribble = dict(list(DRAWINGS.items())[:3]), "1" * 7 + DRAWINGS["A"][7:]
    assert "Drawing A is back" in returning_frames(store(few), few, scribble)[-1]
    assert "never stored" in returning_frames(store(DRAWINGS), DRAWINGS, scribble)[-1]
    assert [gallery(store(each), each).count('class="wrong"') for each in (few, DRAWINGS)] == [0, 6]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"cue": "1 -1 1 1"}, "only 0 and 1"),
        ({"order": "1 1 2 3"}, "from 1 to 4 once"),
        ({"patterns": "1 2"}, "only 1 and 0"),
        ({"kind": "pairs", "targets": "1\n0"}, "one line for each pattern"),
    ],
)
def test_a_bad_problem_is_named(query, said):
    assert said in texts(opened("memory", **query))
