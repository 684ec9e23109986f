import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from nnviz.lessons.lvq.frames import lvq_frames
from nnviz.lessons.lvq.plane import region
from nnviz.lessons.lvq.task import PRESETS, LvqTask
from nnviz.worked.marking import Mark, mark_sheet
from tests.web.apps import opened, texts


def student(task, slip=None):
    """Works the table on paper, rounding every square and product to two decimals."""
    weights, rate, cells = [list(map(float, line[:-1])) for line in task.start], float(task.rate), []
    for number, (*x, target) in enumerate([*task.rows * task.epochs, (*task.new, None)], 1):
        squares = [sum(round((a - b) ** 2, 2) for a, b in zip(x, w, strict=True)) for w in weights]
        j = squares.index(min(squares))
        cells += [*squares, j + 1, task.start[j][-1]]
        if target is not None:
            share = round(rate, 2) * (1 if task.start[j][-1] == target or slip == "push" else -1)
            weights[j] = [round(w + round(share * (a - w), 2), 2) for a, w in zip(x, weights[j], strict=True)]
            cells += [w for line in weights for w in line]
        if number % len(task.rows) == 0 and slip != "decay":
            rate *= float(task.decay)
    return {place: f"{float(cell):.2f}" for place, cell in zip(task.sheet().boxes, cells, strict=True)}


def test_a_student_who_rounds_at_every_step_is_right():
    rng = random.Random(0)
    for task in [*PRESETS.values(), *(LvqTask.at_random(rng) for _task in range(100))]:
        assert set(mark_sheet(task.sheet(), student(task)).marks.values()) == {Mark.RIGHT}


@pytest.mark.parametrize(("slip", "row", "said"), [("push", 3, "moved the wrong way"), ("decay", 4, "been reduced")])
def test_a_slip_is_named(slip, row, said):
    task = replace(PRESETS["fausett"], epochs=2)
    first = mark_sheet(task.sheet(), student(task, slip)).mistakes[0]
    assert first.place[0] == row and said in first.slip


@given(st.integers(0), st.integers(1, 6))
def test_each_point_lies_in_the_region_of_its_nearest_prototype(seed, count):
    rng = np.random.default_rng(seed)
    places, points = 45.0 * rng.integers(-2, 3, (count, 2)), rng.uniform(-119, 119, (50, 2))
    nearest = ((points[:, None] - places) ** 2).sum(axis=2).argmin(axis=1)
    for unit in range(count):
        corners = region(unit, places)
        inside = Path(corners).contains_points(points) if corners else np.zeros(50, bool)
        assert inside.tolist() == (nearest == unit).tolist()


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_problem_in_which_everything_coincides_is_drawn(width):
    row = (Fraction(1),) * (width + 1)
    frames = lvq_frames(LvqTask((row,), (row, row), Fraction(1), Fraction(0), 2, row[:-1]))
    assert "gets class 1" in frames[-1] and "nan" not in "".join(frames)


def test_own_rows_start_from_the_first_of_each_class_and_a_class_needs_a_prototype():
    app = opened("lvq", rows="1 1 1 5\n2 2 2 3\n0 0 0 5", tab="practice")
    assert "the classes 3, 5, in that order" in texts(app)
    assert "Class 2 has no prototype" in texts(opened("lvq", start="0 0 1"))
