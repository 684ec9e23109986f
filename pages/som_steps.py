from nnviz.i18n import _
from nnviz.lessons.kohonen import page
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("som_steps"):
    work = Homework(page.choose_task, solution="steps")
    controls.tabs(
        "tab",
        {
            "steps": (_("Nine steps"), work.lesson(page.steps_view)),
            "unfolding": (_("Unfolding"), page.unfolding_tab),
            **work.tabs(),
        },
    )
