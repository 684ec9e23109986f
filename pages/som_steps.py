from nnviz.i18n import _
from nnviz.ui import controls, kohonen, shell

with shell.page("som_steps"):
    controls.tabs(
        "tab",
        {
            "steps": (_("Nine steps"), kohonen.steps_tab),
            "unfolding": (_("Unfolding"), kohonen.unfolding_tab),
            "practice": (_("Practice"), kohonen.practice_tab),
            "worksheets": (_("Worksheets"), kohonen.worksheets_tab),
        },
    )
