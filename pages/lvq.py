from nnviz.i18n import _
from nnviz.lessons.lvq import page
from nnviz.web import controls, shell
from nnviz.web.homework import Homework

with shell.page("lvq"):
    work = Homework(page.choose_task, solution="steps")
    controls.tabs("tab", {"steps": (_("Step by step"), work.lesson(page.steps_view)), **work.tabs()})
