import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif

import nnviz
from nnviz.clusters.description.columns import left_out
from nnviz.clusters.description.moves import Panel, find_panel
from nnviz.clusters.description.statistics import ranking, statistics
from nnviz.clusters.description.tables import members_table, shares_table
from tests.clusters.customers import customers

PANDAS_NAMES = {"std": "deviation", "min": "least", "5%": "p5", "25%": "lower", "50%": "median"}
PANDAS_NAMES |= {"75%": "upper", "95%": "p95", "max": "greatest"}


def clustered(frame, count=3, **roles):
    return nnviz.find_clusters(nnviz.read_table(frame, roles=roles), clusters=count)


@settings(max_examples=6, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.floats(0, 0.9), st.integers(2, 5))
def test_statistics_are_those_of_pandas(seed, blank_share, count):
    rng, frame = np.random.default_rng(seed), customers(seed).head(60)
    frame["age"] = np.where(rng.random(60) < blank_share, np.nan, rng.normal(40, 9, 60))
    result = clustered(frame, count, age="category")
    found = statistics(result)
    for column in ("income", "spending", "age"):
        both = pd.concat([frame[column], frame[column]]).groupby(np.append(0 * result.labels, result.labels))
        expected = both.describe(percentiles=[0.05, 0.25, 0.5, 0.75, 0.95]).rename(columns=PANDAS_NAMES)
        assert found.loc[column].to_numpy() == pytest.approx(expected[found.columns].to_numpy(), nan_ok=True)


def test_numbers_are_ranked_by_the_eta_squared_of_an_analysis_of_variance():
    frame = customers().assign(age=np.random.default_rng(0).normal(40, 9, 300))
    result = clustered(frame, age="category")
    columns = ["income", "spending", "age"]
    ratio = f_classif(frame[columns], result.labels)[0] * 2 / 297
    ranked = ranking(result)
    assert ranked.loc[columns, "explained"].to_numpy() == pytest.approx(ratio / (1 + ratio))
    assert ranked.index[[0, -1]].tolist() == ["class", "age"]
    assert set(ranked.index[ranked["trained"]]) == {"income", "spending"}


def test_a_category_is_ranked_by_the_variance_of_its_indicators():
    frame = customers()
    frame["shop"] = np.where(frame["income"] + np.random.default_rng(0).normal(0, 30, 300) > 80, "north", "south")
    frame.loc[::9, "shop"] = "west"
    result, indicators = clustered(frame, shop="category"), pd.get_dummies(frame["shop"], dtype=float)
    between = indicators.groupby(result.labels).transform("mean").var().sum()
    assert ranking(result).loc["shop", "explained"] == pytest.approx(between / indicators.var().sum())


@pytest.mark.parametrize("role", ["category", "feature"])
def test_a_share_counts_all_of_a_clusters_rows(role):
    frame = customers()
    students = frame.index[frame["class"] == "student"]
    frame["card"] = pd.Series("gold", students[:20]).combine_first(pd.Series("plain", frame.index.drop(students)))
    result = clustered(frame.drop(columns="class"), card=role)
    expected = pd.crosstab(frame["card"].fillna(""), result.labels, normalize="columns")
    quoted = [(n, t) for n, p in enumerate(result.profiles, 1) for t in p.traits + p.categories if t.category]
    assert quoted
    for number, trait in quoted:
        assert trait.value == pytest.approx(expected.loc[trait.category, number])
    shares = shares_table(result, ["card"]).set_index("Value").iloc[:, 2:]
    assert shares.to_numpy() == pytest.approx(100 * expected.loc[shares.index].to_numpy())


def test_a_share_counts_rows_whose_values_are_too_rare_to_be_tallied():
    frame = pd.concat([customers(seed) for seed in range(3)], ignore_index=True).drop(columns="id")
    shops = np.where(frame["class"] == "student", np.arange(900) + 1000, np.arange(900) % 300)
    shops[frame.index[frame["class"] == "student"][:6]] = 999
    result = clustered(frame.drop(columns="class").assign(shop=[f"S{shop}" for shop in shops]), shop="category")
    assert [profile.categories for profile in result.profiles] == [(), (), ()]


def test_a_mean_of_zero_is_zero_but_a_tiny_column_keeps_its_values():
    frame = customers()
    frame["debt"] = np.where(frame["class"] == "student", 0, frame["income"] * 0.37)
    frame["change"] = frame["spending"] - frame["spending"].mean()
    frame["mass"] = frame["income"] * 1e-17
    result = clustered(frame)
    found = statistics(result)["mean"]
    assert (found["debt", 3], found["change", 0]) == (0, 0)
    assert found["mass", 0] == pytest.approx(frame["mass"].mean(), abs=0)
    quoted = {(t.column, text) for p in result.profiles for t in p.traits for text in t.figures().values()}
    assert not [text for column, text in quoted if column != "mass" and "×" in text]


def test_a_number_that_only_describes_is_told_by_its_mean():
    frame = customers()
    frame["age"] = np.where(frame["class"] == "student", 20, 45) + np.arange(300) % 20
    students = clustered(frame, age="category").profiles[2]
    assert [(trait.phrase(), trait.value) for trait in students.untrained] == [
        ("low age", pytest.approx(frame.query("`class` == 'student'")["age"].mean()))
    ]
    assert "age" not in [trait.column for trait in students.traits + students.categories]


def test_every_column_is_trained_on_or_has_a_reason():
    result = nnviz.find_clusters(customers(), weights={"income": 0})
    reasons = left_out(result.mapped)
    assert reasons["a weight of 0"] == ["income"]
    assert sorted(name for names in reasons.values() for name in names) == ["class", "id", "income"]


def test_members_skip_rows_that_are_set_aside():
    frame = customers()
    result = nnviz.find_clusters(nnviz.read_table(frame, set_aside=[0, 7]), clusters=3).named(["a", "b", "c"])
    members = members_table(result, 2)
    assert members["Member"].tolist() == frame["id"][result.labels == 2].tolist()
    assert members["Row"].tolist() == (np.flatnonzero(result.labels == 2) + 1).tolist()
    assert set(members["Cluster name"]) == {"b"}


def test_moves_follow_each_name_in_the_order_of_time():
    years = [customers(seed).head(40).assign(year=2020 + seed) for seed in range(3)]
    frame = pd.concat(years, ignore_index=True).drop(columns="class").rename(columns={"id": "name"})
    frame = frame.assign(name="shop " + frame["name"]).drop(index=45).sample(frac=1, random_state=0, ignore_index=True)
    result = nnviz.find_clusters(frame, clusters=3)
    panel = find_panel(result.mapped.table)
    assert panel == Panel("name", "year")

    expected = np.zeros((3, 3), int)
    for _name, rows in frame.assign(cluster=result.labels - 1).sort_values("year").groupby("name"):
        np.add.at(expected, (rows["cluster"].to_numpy()[:-1], rows["cluster"].to_numpy()[1:]), 1)
    assert panel.moves(result).to_numpy().tolist() == expected.tolist()
    assert panel.path(result, "shop 00005")["period"].tolist() == ["2020", "2022"]
    assert set(members_table(result)["Member"]) == set(frame["name"] + " " + frame["year"].astype(str))
    assert find_panel(nnviz.read_table(customers())) is None
