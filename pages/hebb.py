from nnviz.i18n import _
from nnviz.lessons.hebb import page
from nnviz.lessons.hebb.page_pixels import pattern_lesson
from nnviz.web import controls, shell

with shell.page("hebb"):
    controls.tabs(
        "tab",
        {
            "lesson": (_("Lesson"), page.lesson_tab),
            "practice": (_("Practice"), page.practice_tab),
            "pixels": (_("Pixels"), pattern_lesson),
            "gates": (_("All gates"), page.overview_tab),
            "worksheets": (_("Worksheets"), page.worksheets_tab),
        },
    )
