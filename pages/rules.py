from nnviz.i18n import _
from nnviz.ui import controls, rules, shell
from nnviz.ui.neuron_task import take_problem_from_hebb

with shell.page("rules"):
    take_problem_from_hebb()
    controls.tabs(
        "tab",
        {
            "compare": (_("Side by side"), rules.comparison_tab),
            "table": (_("Row by row"), rules.table_tab),
            "practice": (_("Practice"), rules.practice_tab),
        },
    )
