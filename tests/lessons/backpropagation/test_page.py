import pytest

from tests.web.apps import opened, texts


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"rows": "1\n0"}, "at least one input"),
        ({"rows": "1 1 1 1 1 0"}, "up to 5 numbers"),
        ({"hidden": "1 2"}, "should be 3 numbers"),
        ({"output": "1 2 3 4\n1 2 3 4"}, "one line for each output"),
        ({"momentum": "1"}, "below 1"),
        ({"rate": "0"}, "above 0"),
        ({"rows": "1 x 0 1", "hidden": "1 1 1 1", "output": "1 1"}, "“x” is not a number"),
    ],
)
def test_a_bad_problem_gets_one_sentence(query, said):
    shown = texts(opened("backpropagation", **query))
    assert said in shown and shown.count("Your text is kept") == 1


@pytest.mark.parametrize("start", ["given", "random", "nguyen"])
@pytest.mark.parametrize("tab", ["steps", "training"])
def test_own_rows_of_any_width_get_starting_weights(start, tab):
    query = {"rows": "1 0 1 0 1 0\n0 1 0 1 0 1", "targets": "2", "start": start, "epoch_limit": "5"}
    app = opened("backpropagation", tab=tab, **query)
    assert not app.warning and "Your text is kept" not in texts(app)


def test_typed_weights_outlast_a_random_start_but_not_a_reset():
    app = opened("backpropagation", output="1 2 3 4", start="random")
    assert "output" in app.query_params
    app.button(key="reset").click().run()
    assert not app.query_params
