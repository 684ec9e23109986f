from nnviz.cli import app

app(prog_name="nnviz")
