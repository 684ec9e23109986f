from nnviz.i18n import _
from nnviz.lessons.neuron.page_problem import take_problem_from_hebb
from nnviz.lessons.rules import page
from nnviz.web import controls, shell

with shell.page("rules"):
    take_problem_from_hebb()
    controls.tabs(
        "tab",
        {
            "compare": (_("Side by side"), page.comparison_tab),
            "table": (_("Row by row"), page.table_tab),
            "practice": (_("Practice"), page.practice_tab),
        },
    )
