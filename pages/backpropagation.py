from nnviz.i18n import _
from nnviz.lessons.backpropagation import page
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("backpropagation"):
    work = Homework(page.choose_task, solution="steps", choose_kind=page.choose_activation)
    controls.tabs(
        "tab",
        {
            "steps": (_("Step by step"), work.lesson(page.steps_view)),
            "training": (_("Keep training"), page.training_tab),
            **work.tabs(),
        },
    )
