from nnviz.i18n import _
from nnviz.lessons.kohonen import page
from nnviz.web import controls, shell

with shell.page("som_steps"):
    controls.tabs(
        "tab",
        {
            "steps": (_("Nine steps"), page.steps_tab),
            "unfolding": (_("Unfolding"), page.unfolding_tab),
            "practice": (_("Practice"), page.practice_tab),
            "worksheets": (_("Worksheets"), page.worksheets_tab),
        },
    )
