from nnviz.i18n import _
from nnviz.ui import controls, letters, shell
from nnviz.ui.letters_own import own_tab

with shell.page("letters"):
    network = letters.recogniser()
    controls.tabs(
        "tab",
        {
            "names": (_("Neurons' names"), lambda: letters.names_tab(network)),
            "own": (_("My letters"), own_tab),
            "method": (_("How it works"), letters.method_tab),
        },
    )
