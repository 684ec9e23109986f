import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.lessons.hebb.diagnosis import failure_cause
from nnviz.lessons.hebb.threshold import by_hand_test, threshold_test
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.rules import DELTA, HEBB, PERCEPTRON, RULES
from nnviz.lessons.neuron.task import FAUSETTS_PERCEPTRON, NeuronTask, TypedRows, parse_rows
from nnviz.lessons.rules.comparison import StopLimits, compare_rules
from nnviz.lessons.rules.frames import comparison_frames
from nnviz.worked.marking import mark_sheet


def task_on(rows, rule, rate=1, epochs=1):
    start, order = (Fraction(0),) * len(rows.lines[0]), tuple(range(1, len(rows.lines) + 1))
    return NeuronTask(rows, start, Fraction(rate), order, epochs, rule)


@pytest.mark.parametrize(("rule", "weights"), [(HEBB, (2, 1, 1)), (PERCEPTRON, (0.5, 2, 0)), (DELTA, (2, 1, 1))])
def test_typed_targets_are_used_as_typed_except_by_the_perceptron(rule, weights):
    assert task_on(parse_rows("2 1 2\n1 -3 0"), rule, rate="1/2").train().weights == weights


def test_the_perceptron_runs_until_its_weights_repeat():
    task = task_on(parse_rows("1 1 1 1\n1 1 0 -1\n1 0 1 -1\n0 1 1 -1"), replace(PERCEPTRON, dead_band=Fraction(1, 10)))
    assert task.rule.usual_epochs(task.problem, task.rate, task.start) == 26
    xor = task_on(parse_rows("1 1 -1\n1 -1 1\n-1 1 1\n-1 -1 -1"), PERCEPTRON)
    assert PERCEPTRON.usual_epochs(xor.problem, xor.rate, xor.start) == 1
    assert "for ever" in PERCEPTRON.ending(xor.train())


def test_a_seed_gives_the_exercise_that_is_printed_on_older_worksheets():
    link = replace(FAUSETTS_PERCEPTRON, rule=HEBB).at_random(random.Random(1)).link()
    assert (link["gate"], link["start"], link["rate"], link["order"]) == ("x2_or_not_x1", "-1 1 1", "0.5", "3 1 2 4")


def test_rows_need_a_target_and_runaway_weights_are_refused():
    with pytest.raises(InputError, match="then its target"):
        parse_rows("1\n0")
    with pytest.raises(InputError, match="too large"):
        task_on(parse_rows("1000 1000 1\n" * 16), DELTA, rate=1000, epochs=5).train()


def test_the_delta_rule_may_be_worked_to_two_decimals_with_large_inputs():
    sheet = task_on(parse_rows("4 0.35"), DELTA, rate="0.1").sheet()
    assert not mark_sheet(sheet, {(1, "Δw₁"): "0.16"}).mistakes  # α·(t − u) = 0.035, rounded up, times 4
    assert mark_sheet(sheet, {(1, "Δw₁"): "0.04"}).mistakes


numbers = st.one_of(st.sampled_from([-1, 0, 1]).map(Fraction), st.fractions(-1000, 1000, max_denominator=100))
any_rows = st.integers(2, 4).flatmap(lambda length: st.lists(st.tuples(*[numbers] * length), min_size=1, max_size=5))


@settings(max_examples=40, deadline=None)
@given(any_rows, st.sampled_from(list(RULES.values())))
def test_any_rows_go_through_their_link_and_into_every_picture(lines, rule):
    task = task_on(TypedRows(tuple(lines)), rule, rate="0.1")
    assert parse_rows(task.link()["rows"]) == task.rows
    run, theta = task.train(), Fraction(0)
    pictures = [
        *training_frames(task, theta),
        threshold_test(run.problem, run.weights, theta),
        by_hand_test(run.problem, (*run.weights[:-1], theta), theta),
        comparison_frames(task.problem, compare_rules(task, None, StopLimits(epochs=2), 0), "")[-1],
        failure_cause(run) or "",
    ]
    assert not any(word in picture for picture in pictures for word in ('"nan', " nan", "(nan", '"inf', "(inf"))
