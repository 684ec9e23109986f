from nnviz.ui import shell

with shell.page("rules"):
    pass
