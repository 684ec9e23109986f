from nnviz.i18n import _
from nnviz.lessons.letters import page
from nnviz.lessons.letters.page_own import own_tab
from nnviz.web import controls, shell

with shell.page("letters"):
    network = page.recogniser()
    controls.tabs(
        "tab",
        {
            "names": (_("Neurons' names"), lambda: page.names_tab(network)),
            "own": (_("My letters"), own_tab),
            "method": (_("How it works"), page.method_tab),
        },
    )
