import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.i18n import language
from nnviz.lessons.hebb.threshold import threshold_verdict
from nnviz.lessons.kohonen.task import PRESETS, KohonenTask
from nnviz.lessons.neuron.rules import RULES
from nnviz.lessons.neuron.task import Gate, NeuronTask
from nnviz.worked.marking import Mark, mark_sheet
from nnviz.worked.sheet_html import marking_text
from nnviz.worked.transfer import read_pasted, to_csv, to_latex, to_markdown
from tests.worked.students import kohonen_student, neuron_student

OR = NeuronTask(Gate("1110", "binary"), (0, 0, 0), Fraction(1), (1, 2, 3, 4))
BIPOLAR_AND = NeuronTask(Gate("1000", "bipolar"), (0, 0, 0), Fraction(1), (1, 2, 3, 4))
KINDS = [PRESETS["fausett"], *(replace(OR, rule=rule) for rule in RULES.values())]
exercises = st.builds(lambda kind, seed: kind.at_random(random.Random(seed)), st.sampled_from(KINDS), st.integers(0))
sheets = st.one_of(exercises, st.sampled_from(list(PRESETS.values()))).map(lambda task: task.sheet())


def key(sheet):
    return {place: sheet.text(place) for place in sheet.formulas}


def worked_by_a_student(sheet, slip=None, decimals=12):
    """Each cell from the student's own earlier ones, rounded as they go. `slip` is a place and what goes there."""
    values = dict(sheet.values)
    for place, formula in sheet.formulas.items():
        values[place] = slip[1] if slip and place == slip[0] else formula.compute(*formula.arguments(values))
        values[place] = round(float(values[place]), decimals)
    return {place: f"{values[place]:.{decimals}f}".rstrip("0") for place in sheet.formulas}


def on_paper(task, decimals):
    if isinstance(task, KohonenTask):
        return kohonen_student(task.sheet(), decimals)
    rule = next(name for name, rule in RULES.items() if rule == task.rule)
    return neuron_student(task.sheet(), rule, task.rate, decimals)


@given(exercises)
def test_values_and_formulas_give_what_the_textbooks_rule_gives(task):
    sheet, paper = task.sheet(), {place: float(text) for place, text in on_paper(task, 14).items()}
    for place, formula in sheet.formulas.items():
        from_paper = formula.compute(*formula.arguments({**sheet.values, **paper}))
        assert [float(sheet.values[place]), float(from_paper)] == pytest.approx([paper[place]] * 2, abs=1e-9)


@pytest.mark.parametrize("kind", KINDS, ids=["kohonen", *RULES])
def test_two_decimals_at_every_step_are_right(kind):
    for task in (kind.at_random(random.Random(seed)) for seed in range(201)):
        assert set(mark_sheet(task.sheet(), on_paper(task, 2)).marks.values()) == {Mark.RIGHT}, task


@pytest.mark.parametrize("kind", [*KINDS, replace(OR, start=(1, 1, 1))])
def test_with_a_tiny_rate_weights_that_never_move_are_wrong(kind):
    task = replace(kind, rate=Fraction(1, 1000))
    assert mark_sheet(task.sheet(), on_paper(task, 2)).mistakes
    assert not mark_sheet(task.sheet(), on_paper(task, task.sheet().decimals)).mistakes


def test_a_guess_at_the_last_cell_is_not_answered_with_its_value():
    guessed = marking_text(mark_sheet(OR.sheet(), {(4, "b"): "9"}), None)
    assert "fill that in first" in guessed and "= 3" not in guessed
    assert "b = 3 + 0 = 3" in marking_text(mark_sheet(OR.sheet(), key(OR.sheet()) | {(4, "b"): "9"}), None)


@given(sheets)
def test_the_key_is_marked_right(sheet):
    assert set(mark_sheet(sheet, key(sheet)).marks.values()) == {Mark.RIGHT}


@given(sheets, st.data(), st.sampled_from([-1, 1, 0.05, -0.3, 7]))
def test_any_one_spoiled_cell_is_the_cell_reported(sheet, data, error):
    place = data.draw(st.sampled_from(list(sheet.formulas)))
    spoiled = float(sheet.values[place]) + error
    for answers in (key(sheet) | {place: f"{spoiled:.6f}"}, worked_by_a_student(sheet, (place, spoiled))):
        assert [mistake.place for mistake in mark_sheet(sheet, answers).mistakes] == [place]


@given(exercises, st.integers(2, 4))
def test_rounding_is_accepted_whether_or_not_it_is_carried_on(task, decimals):
    sheet = task.sheet()
    rounded_key = {place: f"{float(sheet.values[place]):.{decimals}f}".replace(".", ",") for place in sheet.formulas}
    for answers in (rounded_key, worked_by_a_student(sheet, decimals=decimals)):
        assert set(mark_sheet(sheet, answers).marks.values()) == {Mark.RIGHT}


@pytest.mark.parametrize(
    ("task", "place", "given", "working", "slip"),
    [
        (BIPOLAR_AND, (2, "Δw₂"), "-1", "Δw₂ = x₂·t = (−1)·(−1) = 1", "sign"),
        (BIPOLAR_AND, (2, "Δw₁"), "0", "Δw₁ = x₁·t = 1·(−1) = −1", "encoding"),
        (OR, (2, "Δb"), "0", "Δb = t = 1", "bias is forgotten"),
        (OR, (3, "b"), "2", "b = 2 + 1 = 3", "bias is forgotten"),
        (OR, (1, "w₁"), "one", "w₁ = 0 + 1 = 1", "not a number"),
        (PRESETS["fausett"], (1, "J"), "1", "J = the neuron with the smallest of (1.86, 0.98) = 2", "wrong winner"),
        (PRESETS["fausett"], (1, "w₁₁"), "0.68", "w₁₁ = 0.2 + 0·0.6·(1 − 0.2) = 0.2", "wrong neuron"),
    ],
)
def test_the_arithmetic_and_the_likely_slip(task, place, given, working, slip):
    (mistake,) = mark_sheet(task.sheet(), {place: given}).mistakes
    assert mistake.working == working
    assert slip in mistake.slip


@pytest.mark.parametrize(("theta", "right"), [("3", False), ("3,5", True), ("5", True), ("6", False), ("-", False)])
def test_the_threshold_for_or(theta, right):
    assert threshold_verdict(OR.train(), mark_sheet(OR.sheet(), key(OR.sheet())), theta)[0] == right


@pytest.mark.parametrize(
    ("theta", "right", "said"), [("-", True, "No θ works"), ("2", False, "wrong"), ("", False, "to do")]
)
def test_the_threshold_where_none_works(theta, right, said):
    xor = NeuronTask(Gate("0110", "binary"), (0, 0, 0), Fraction(1), (1, 2, 3, 4))
    verdict = threshold_verdict(xor.train(), mark_sheet(xor.sheet(), key(xor.sheet())), theta)
    assert verdict[0] == right
    assert said in verdict[1]


@given(sheets)
def test_a_downloaded_table_can_be_pasted_back(sheet):
    text = to_csv(sheet).decode("utf-8-sig")
    from_a_spreadsheet = text.replace(",", "\t").replace(".", ",")
    for pasted in (text, from_a_spreadsheet, to_markdown(sheet), to_latex(sheet)):
        assert set(mark_sheet(sheet, read_pasted(pasted, sheet)).marks.values()) == {Mark.RIGHT}


def test_pasting_only_the_answers_or_too_few():
    answers = "1 1 1  1 1 1\n(1, 0, 1) (2, 1, 2)\n0 1 1 2 2 3\n0 0 0 2 2 3"
    assert read_pasted(answers, OR.sheet()) == key(OR.sheet())
    with pytest.raises(InputError, match="Row 4 has 5 numbers"):
        read_pasted(answers[:-2], OR.sheet())


def test_with_a_decimal_comma_the_downloads_have_one_and_can_be_pasted_back():
    token = language.set("id")
    try:
        sheet = PRESETS["fausett"].sheet()
        files = to_csv(sheet).decode("utf-8-sig"), to_markdown(sheet), to_latex(sheet)
    finally:
        language.reset(token)
    assert ";1,86;0,98;2;" in files[0]
    for text in files:
        assert "." not in text and not mark_sheet(sheet, read_pasted(text, sheet)).mistakes
