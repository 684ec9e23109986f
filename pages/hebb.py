from nnviz.i18n import _
from nnviz.ui import controls, hebb, shell
from nnviz.ui.patterns import pattern_lesson

with shell.page("hebb"):
    controls.tabs(
        "tab",
        {
            "lesson": (_("Lesson"), hebb.lesson_tab),
            "practice": (_("Practice"), hebb.practice_tab),
            "pixels": (_("Pixels"), pattern_lesson),
            "gates": (_("All gates"), hebb.overview_tab),
            "worksheets": (_("Worksheets"), hebb.worksheets_tab),
        },
    )
