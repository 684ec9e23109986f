from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import nnviz
from nnviz.i18n import language
from nnviz.tables.read import as_table, read_table
from nnviz.tables.reshape import choose_columns, find_repeats, keep_rows, one_row_per
from nnviz.tables.reshape.dates import to_dates
from nnviz.tables.samples import SAMPLES


def purchases(seed=0, rows=400):
    rng = np.random.default_rng(seed)
    customer = rng.integers(30, size=rows)
    return pd.DataFrame(
        {
            "customer_id": [f"C{number:03}" for number in customer],
            "town": np.array(["Solo", "Bogor", "Kudus"])[customer % 3],
            "day": pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(900, size=rows), "D"),
            "kind": rng.choice(["food", "toys", "tools", "books"], rows, p=[0.6, 0.3, 0.07, 0.03]),
            "amount": np.where(rng.random(rows) < 0.05, np.nan, rng.gamma(2, 30, rows).round(2)),
        }
    )


def read(frame, **options):
    return read_table(frame.to_csv(index=False, **options).encode())


def exported(table, tmp_path):
    rows = nnviz.find_clusters(table, clusters=2).placement
    for name in ("out.csv", "out.xlsx"):
        rows.write(tmp_path / name)
    labelled = pd.read_csv(tmp_path / "out.csv")
    pd.testing.assert_frame_equal(pd.read_excel(tmp_path / "out.xlsx", engine="calamine"), labelled, check_dtype=False)
    return labelled


@pytest.mark.parametrize(
    ("seed", "written"), [*enumerate(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y 14:30", "%d-%b-%y", "%B %d, %Y"])]
)
def test_one_row_for_each_customer_is_recency_frequency_and_money(seed, written):
    frame = purchases(seed)
    table = one_row_per(read(frame, date_format=written), "customer_id")
    groups = frame.groupby("customer_id", sort=False)
    expected = {
        "town": groups["town"].first(),
        "count": groups.size(),
        "sum of amount": groups["amount"].sum(),
        "mean of amount": groups["amount"].mean(),
        "days since last day": (frame["day"].max() - groups["day"].max()).dt.days,
    }
    pd.testing.assert_frame_equal(table.frame, pd.DataFrame(expected).reset_index(), check_dtype=False)
    assert table.features == ["count", "sum of amount", "days since last day"]
    assert table.name_column == "customer_id"
    assert "“kind”" in table.notes[-1]


@pytest.mark.parametrize("kind", ["serial", "run together", "workbook", "frame"])
def test_days_are_counted_however_the_dates_are_stored(kind):
    frame, workbook = purchases().rename(columns={"day": "date"}), BytesIO()
    frame.to_excel(workbook, index=False)
    table = {
        "serial": lambda: read(frame.assign(date=(frame["date"] - pd.Timestamp("1899-12-30")).dt.days)),
        "run together": lambda: read(frame, date_format="%Y%m%d"),
        "workbook": lambda: read_table(workbook.getvalue()),
        "frame": lambda: frame,
    }[kind]()
    expected = (frame["date"].max() - frame.groupby("customer_id", sort=False)["date"].max()).dt.days
    assert one_row_per(table, "customer_id").frame["days since last date"].tolist() == expected.tolist()


@pytest.mark.parametrize(("summary", "absent"), [("sum", 0), ("mean", None)])
def test_a_category_is_spread_across_columns(summary, absent):
    frame = purchases().dropna()
    table = one_row_per(read(frame), "customer_id", across="kind", summary=summary)
    expected = frame.pivot_table("amount", "customer_id", "kind", summary, fill_value=absent).rename_axis(columns=None)
    found = table.frame.set_index("customer_id")[table.features].sort_index()
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)


def test_years_are_averaged_and_a_missing_year_is_unknown():
    frame = SAMPLES["gapminder"].load().iloc[1:]
    table = read(frame)
    repeats = find_repeats(table)
    assert (repeats.column, repeats.count, repeats.period) == ("country", 142, "year")
    assert one_row_per(table, "country").features[0] == "mean of life expectancy"
    wide = one_row_per(table, "country", across="year").frame.set_index("country")
    expected = frame.pivot(index="country", columns="year", values="population")
    np.testing.assert_allclose(wide.loc[expected.index, [f"population {year}" for year in expected]], expected)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "gapminder"])
def test_kinds_and_provinces_are_not_taken_for_repeating_names(name):
    assert find_repeats(as_table(SAMPLES[name].load())) is None


def test_districts_with_names_of_their_own_do_not_repeat():
    letters = [chr(97 + row // 26) + chr(97 + row % 26) for row in range(120)]
    frame = pd.DataFrame({"province name": [f"P{row % 12}" for row in range(120)], "x": np.arange(120) / 7})
    assert find_repeats(as_table(frame)).column == "province name"
    assert find_repeats(as_table(frame.assign(district=letters))) is None


@pytest.mark.parametrize(
    ("options", "query"),
    [
        ({"column": "Town", "values": [" solo", "KUDUS"]}, "town != 'Bogor'"),
        ({"column": "amount", "low": 20, "high": "80"}, "20 <= amount <= 80"),
        ({"column": "amount", "high": 30}, "amount <= 30"),
        ({"column": "day", "low": "2022-03-01"}, "day >= '2022-03-01'"),
    ],
)
def test_rows_that_are_not_kept_stay_in_the_export(options, query, tmp_path):
    frame = purchases().dropna().reset_index(drop=True)
    labelled = exported(keep_rows(read(frame), **options), tmp_path)
    assert labelled["customer_id"].tolist() == frame["customer_id"].tolist()
    assert labelled["cluster"].notna().tolist() == frame.eval(query).tolist()


def test_rows_set_aside_are_not_summed_but_their_names_stay_in_the_export(tmp_path):
    frame = purchases()
    table = one_row_per(keep_rows(read(frame), "kind", "books"), "customer_id")
    labelled = exported(table, tmp_path).set_index("customer_id")
    assert len(labelled) == 30
    counts = labelled.loc[labelled["cluster"].notna(), "count"]
    assert counts.to_dict() == frame.query("kind == 'books'").groupby("customer_id").size().to_dict()


def test_a_number_can_only_describe_and_a_date_can_count(tmp_path):
    frame = purchases().dropna().reset_index(drop=True)
    table = choose_columns(read(frame), add=["day"], describe="amount")
    assert table.features == ["days since day"]
    assert table.left_out["amount"] == "only describes the clusters"
    assert exported(table, tmp_path)["days since day"].tolist() == (frame["day"].max() - frame["day"]).dt.days.tolist()
    new_rows = table.steps[0].apply(read(frame.head(5)))
    assert new_rows.frame["days since day"].tolist() == table.frame["days since day"].head(5).tolist()


def test_the_printed_code_and_a_second_reading_repeat_every_step():
    start = read(purchases())
    table = choose_columns(one_row_per(keep_rows(start, "amount", low=5), "customer_id"), ["count", "mean of amount"])
    names = {"nnviz": nnviz, "table": start}
    exec("\n".join(step.code for step in table.steps), names)
    for again in (names["table"], table.read_again(separator=",", roles={"count": "feature"})):
        pd.testing.assert_frame_equal(again.frame, table.frame)
        assert (again.roles, again.steps) == (table.roles, table.steps)


def test_a_step_is_told_in_the_readers_language():
    words = keep_rows(read(purchases()), "town", "Solo").steps[0].words
    assert words.startswith("Only the rows in which “town” is “Solo” are kept")
    token = language.set("id")
    assert " is " not in str(words)
    language.reset(token)


@pytest.mark.parametrize(
    ("cells", "days", "guessed"),
    [
        (["03/04/2020", "05/04/2020"], ["2020-04-03", "2020-04-05"], True),
        (["03/04/2020", "03/14/2020", "2020-02-01"], ["2020-03-04", "2020-03-14", "2020-02-01"], False),
        (["17 Agustus 1945", "3-Mei-65", None], ["1945-08-17", "1965-05-03", None], False),
        (["2020-02-01T23:59:00+07:00", "soon"], ["2020-02-01", None], True),
    ],
)
def test_dates_are_read_as_their_column_shows(cells, days, guessed):
    dates, notes = to_dates(pd.Series(cells, name="day"))
    assert dates.tolist() == pd.to_datetime(days).tolist()
    assert bool(notes) == guessed


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (keep_rows, {"column": "twon", "values": ["Solo"]}, "no column “twon”. The nearest are “town”"),
        (keep_rows, {"column": "town", "values": ["Solo", "Bogr"]}, "nearest values are “Bogor”"),
        (keep_rows, {"column": "town", "low": 1}, "holds text"),
        (keep_rows, {"column": "town"}, "either the values"),
        (keep_rows, {"column": "amount", "low": 1e9}, "No row is left"),
        (keep_rows, {"column": "day", "low": "March"}, "can't be the end"),
        (one_row_per, {"column": "town", "across": "town"}, "both the rows and the columns"),
        (one_row_per, {"column": "town", "across": "amount"}, "limits are 500 columns"),
        (one_row_per, {"column": "town", "summary": "most"}, "“sum” or “mean”"),
        (one_row_per, {"column": "town", "until": "today-ish"}, "2024-12-31"),
    ],
)
def test_a_slip_is_named(function, options, message):
    with pytest.raises(nnviz.InputError, match=message):
        function(read(purchases(rows=700)), **options)
