from nnviz.i18n import _
from nnviz.lessons.memory import page
from nnviz.lessons.memory.page_pixels import pixels_tab
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("memory"):
    work = Homework(page.choose_task, solution="steps", choose_kind=page.choose_kind)
    steps = (_("Step by step"), work.lesson(page.steps_view))
    controls.tabs("tab", {"steps": steps, "pixels": (_("Drawings"), pixels_tab), **work.tabs()})
