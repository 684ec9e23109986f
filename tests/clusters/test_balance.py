import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from nnviz import InputError, find_clusters


def cloud(rows=1000, columns=3):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("x")


@pytest.mark.parametrize("share", [0.03, 0.2, 0.5])
def test_an_unrelated_flag_makes_no_cluster(share):
    flag = np.random.default_rng(1).random(1000) < share
    result = find_clusters(cloud().assign(complained=flag.astype(int), extra=cloud(columns=4)["x3"]))
    assert "complained" in result.mapped.table.features
    assert not result.natural
    assert pd.Series(flag).groupby(result.labels).mean().tolist() == pytest.approx([share] * result.count, abs=0.12)


@pytest.mark.parametrize(("rows", "columns", "share"), [(2000, 30, 0.5), (300, 30, 0.3), (1000, 100, 0.5)])
def test_a_gap_in_one_of_many_columns_is_found(rows, columns, share):
    frame, kind = cloud(rows, columns), np.arange(rows) < share * rows
    frame["x7"] += 12 * kind
    assert adjusted_rand_score(kind, find_clusters(frame).labels) > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_a_thin_group_stays_whole(seed):
    rng, kind = np.random.default_rng(seed), np.repeat([0, 1, 2], [120, 100, 80])
    frame = pd.DataFrame({"age": rng.normal(25 + 20 * kind, 2.6), "spend": rng.lognormal(3 + 3 * kind, 0.4)}).round()
    assert adjusted_rand_score(kind, find_clusters(frame).labels) == 1


def test_kinds_of_answer_are_found_and_unrelated_answers_are_no_groups():
    rng, kind = np.random.default_rng(0), np.arange(600) % 3
    favourite = np.where(rng.random((600, 10)) < 0.75, kind[:, None], rng.integers(3, size=(600, 10)))
    answers = np.array(["red", "green", "blue"])
    result = find_clusters(pd.DataFrame(answers[favourite]).add_prefix("q"))
    assert result.natural
    assert adjusted_rand_score(kind, result.labels) > 0.95
    assert not find_clusters(pd.DataFrame(rng.choice(answers, (600, 6))).add_prefix("q")).natural


def test_memory_grows_in_step_with_many_category_columns():
    frame = pd.DataFrame(np.random.default_rng(0).choice(list("abcdefgh"), (300, 600))).add_prefix("q")
    tracemalloc.start()
    result = find_clusters(frame)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * result.mapped.data.nbytes
    with pytest.raises(InputError, match="inputs"):
        find_clusters(frame.join(frame.add_prefix("more ")))
