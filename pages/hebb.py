from nnviz.i18n import _
from nnviz.lessons.hebb import page
from nnviz.lessons.hebb.page_by_hand import by_hand_view
from nnviz.lessons.hebb.page_pixels import pattern_lesson
from nnviz.lessons.hebb.threshold import threshold_question
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("hebb"):
    work = Homework(page.choose_task, solution="lesson", question=threshold_question)
    homework = work.tabs()
    controls.tabs(
        "tab",
        {
            "lesson": (_("Lesson"), work.lesson(page.lesson_view)),
            "practice": homework.pop("practice"),
            "by_hand": (_("Weights by hand"), lambda: by_hand_view(work.problem())),
            "pixels": (_("Pixels"), pattern_lesson),
            "gates": (_("All gates"), page.overview_tab),
            **homework,
        },
    )
