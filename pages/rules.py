from nnviz.i18n import _
from nnviz.lessons.rules import page
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("rules"):
    page.take_rows_from_hebb()
    work = Homework(page.choose_task, solution="table", choose_kind=page.choose_rule)
    controls.tabs(
        "tab",
        {
            "compare": (_("Side by side"), page.comparison_tab),
            "table": (_("Row by row"), work.lesson(page.table_view)),
            **work.tabs(),
        },
    )
