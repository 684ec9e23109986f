import numpy as np
import pandas as pd
import pytest

import nnviz
from nnviz.clusters.categories import category_codes


def test_spellings_of_one_answer_are_one_category_under_the_commonest():
    typed = ["Café", "Café", "cafe\u0301", "CAFÉ.", None, "Tea", "AA", "Aa"]
    codes, names = category_codes(pd.Series(typed))
    assert [names[code] if code >= 0 else None for code in codes] == ["Café"] * 4 + [None, "Tea", "AA", "Aa"]
    assert names[0] == "Café"


def test_a_blank_column_has_no_categories():
    codes, names = category_codes(pd.Series([None, None], dtype="str"))
    assert (codes.tolist(), names) == ([-1, -1], [])


@pytest.mark.parametrize(("columns", "answers"), [(2, ["yes", "no"]), (5, ["red", "green", "blue"])])
@pytest.mark.parametrize("seed", range(3))
def test_random_answers_form_no_groups(columns, answers, seed):
    frame = pd.DataFrame(np.random.default_rng(seed).choice(answers, (200, columns))).add_prefix("question ")
    assert not nnviz.find_clusters(frame).natural


def test_answers_that_go_together_do():
    rng = np.random.default_rng(0)
    kinds = rng.integers(2, size=200)
    frame = pd.DataFrame(np.where((rng.random((200, 6)) < 0.04) ^ kinds[:, None], "yes", "no")).add_prefix("question ")
    result = nnviz.find_clusters(frame)
    assert result.count > 1
    assert pd.crosstab(result.labels, kinds).max(axis=1).sum() >= 195
