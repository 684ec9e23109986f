from fractions import Fraction

import pytest

from nnviz.errors import InputError
from nnviz.lessons.neuron.task import Gate, NeuronTask
from nnviz.worked.class_marks import against_the_rest, against_worksheets, commonest_slips, mark_class, marks_table
from nnviz.worked.hand_ins import pasted_rows, read_hand_ins

TASKS = {
    gate: NeuronTask(Gate(outputs, "binary"), (0, 0, 0), Fraction(1), (1, 2, 3, 4))
    for gate, outputs in {"or": "1110", "and": "1000", "false": "0000"}.items()
}
OR, NO_BIAS, AND = "111111 101212 011223 000223", "111111 100211 011222 000222", "111111 000111 000111 000111"


def link(gate, digits):
    return f"https://nnviz.example/hebb?tab=practice&gate={gate}&answers={'%3B'.join(digits.replace(' ', ''))}"


def marked(*lines):
    hand_ins = read_hand_ins(pasted_rows("\n".join(lines)))
    return mark_class(hand_ins, "hebb", lambda settings: TASKS[settings["gate"]], lambda task: None)


@pytest.mark.parametrize(
    "line",
    [
        *("Siti Aminah {}", "Siti Aminah,{}", "Siti Aminah;{}", "Siti Aminah: {}.", "{} Siti Aminah"),
        *("Siti\tAminah\t{}", "{}&student=Siti+Aminah"),
    ],
)
@pytest.mark.parametrize("written", [link("or", OR), link("or", OR).replace("%3B", ";").replace("&", "&amp;")])
def test_a_name_and_a_link_as_people_paste_them(line, written):
    (result,) = marked("", line.format(written), " ")
    assert (result.hand_in.who, result.score) == ("Siti Aminah", 100)


def test_scores_first_slips_and_the_commonest():
    results = marked(
        *(
            f"{name} {link('or', digits)}"
            for name, digits in [("A", OR), ("B", NO_BIAS), ("C", NO_BIAS), ("D", OR[:6])]
        ),
        "E forgot",
        "F https://nnviz.example/som_steps?tab=practice",
    )
    assert [result.score for result in results] == [100, 95, 95, 25, None, None]  # 23 and 6 of 24 cells
    assert results[1].first_slip.startswith("Row 2: wrote 0 for Δb = t = 1. The bias is forgotten.")
    assert [result.remark for result in results[4:]] == ["There is no link.", "The link is for another page."]
    assert [count for _slip, count in commonest_slips(results)] == [2]


def test_a_forms_columns_are_kept_and_its_sheet_numbers_checked():
    rows = [("007", 1, "or", OR), ("008", 3, "and", AND), ("009", 3, "false", "0" * 24), ("010", "", "or", OR)]
    results = marked("NIM\tNomor lembar\tTautan", *(f"{nim}\t{n}\t{link(gate, text)}" for nim, n, gate, text in rows))
    table = marks_table(against_worksheets(results, [TASKS["or"], TASKS["and"]]))
    assert (table["NIM"], table["Sheet answered"]) == (["007", "008", "009", "010"], [1, 2, None, 1])
    assert table["Remark"] == [
        "The same sheet was handed in by: 010",
        "Answered sheet 2, but was given sheet 3.",
        "This problem is on none of the worksheets.",
        "The same sheet was handed in by: 007 · 1",
    ]


def test_an_easier_problem_than_the_rest_had_is_pointed_out():
    results = against_the_rest(marked(link("or", OR), link("false", "0" * 24), link("or", NO_BIAS)))
    assert [bool(result.remark) for result in results] == [False, True, False]


@pytest.mark.parametrize(("lines", "said"), [(["a", "b"], "no link"), ([link("or", OR)] * 501, "Up to 500")])
def test_no_links_and_too_many(lines, said):
    with pytest.raises(InputError, match=said):
        marked(*lines)
