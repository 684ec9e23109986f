from nnviz.ui import shell

with shell.page("letters"):
    pass
